/* Groups sampled texels into classes (biomes, or else color bins), and merges the classes into a few regions,
 * each of which is drawn in one base color. */
#include "render/shaders/stylized/map-analysis.h"
#include "render/shaders/stylized/quantize.h"
#include "render/shaders/stylized/region-assignment.h"
#include "render/shaders/stylized/sample-grid.h"

/* Classes whose merge would cost less than this share a region. */
constexpr float MIN_BIOME_MERGE_COST = 1e-5f;
constexpr float MIN_COLOR_MERGE_COST = 6e-4f;
/* Emission above this fraction of the peak counts as fully bright. */
constexpr float FULL_BRIGHTNESS = 0.8f;
/* The mean emission byte above which a biome is drawn as emission instead of as a region. */
constexpr int EMISSIVE_THRESHOLD = 70;
/* A thin biome that covers more of the sphere than this is a line network. */
constexpr float MIN_LINE_FRACTION = 0.02f;

/* Coasts are embossed if seas cover more of the sphere than this. */
constexpr float MIN_SEA_FRACTION = 0.15f;
/* Terrain has at most this many regions times the minimum feature size, in radii. */
constexpr float REGION_FEATURE_PRODUCT = 0.155f;
/* Each row of samples is jittered over this many latitudes, or else a thin zonal line would be missed. */
constexpr int N_JITTER_STEPS = 13;

/* Texels that are spread evenly over the sphere. */
typedef struct
{
  guint32 indices[ORR_MAX_SAMPLES]; /* of texels */
  int n_samples;
  int feature_texels; /* the size of the smallest drawn detail, in texels */
} TexelSamples;

/* Sums over the samples of one class: a biome or a color bin. */
typedef struct
{
  int class_index, count;
  int albedo_specular[4], emission; /* sums of stored bytes; EMISSION is of the largest channel */
  int n_interior; /* samples with the same biome one feature size to the east and to the south */
} ClassStats;

/* Fills SAMPLES with the texel indices of the equal-area grid in sample-grid.h. */
static void
choose_samples (TexelSamples *samples, const OrrTextureSet *textures)
{
  samples->n_samples = 0;
  for (int row = 0; row < ORR_N_SAMPLE_ROWS; row++)
    for (int i = 0, n_columns = orr_get_row_sample_count (row); i < n_columns; i++)
      {
        int y = (row * N_JITTER_STEPS + i * 5 % N_JITTER_STEPS) * (textures->width / 2)
                / (ORR_N_SAMPLE_ROWS * N_JITTER_STEPS);

        samples->indices[samples->n_samples++] = y * textures->stride + i * textures->width / n_columns;
      }
}

static int
get_byte (guint32 texel, int byte)
{
  return texel >> 8 * byte & 255;
}

static int
get_max_channel (guint32 texel)
{
  return MAX (get_byte (texel, 0), MAX (get_byte (texel, 1), get_byte (texel, 2)));
}

static OrrColor
get_mean_color (const ClassStats *stats)
{
  float scale = 1 / (255.f * stats->count);

  return orr_decode_stored_color (stats->albedo_specular[0] * scale, stats->albedo_specular[1] * scale,
                                  stats->albedo_specular[2] * scale);
}

static bool
is_water (const ClassStats *stats)
{
  return stats->albedo_specular[3] > ORR_GLOSSY_THRESHOLD * 255 * stats->count;
}

static int
compare_by_descending_count (const void *first, const void *second)
{
  const ClassStats *a = first, *b = second;

  return a->count != b->count ? b->count - a->count : a->class_index - b->class_index;
}

/* Whether the texels DISTANCE to the east and to the south of INDEX have its biome. */
static bool
is_biome_interior (const OrrTextureSet *textures, int index, int distance)
{
  const guint32 *texels = textures->texels[ORR_TEXTURE_SLOPE_HEIGHT_BIOME];
  int x = index % textures->stride, y = index / textures->stride;
  int east = index - x + (x + distance) % textures->width,
      south = MIN (y + distance, textures->width / 2 - 1) * textures->stride + x;

  return texels[east] >> 24 == texels[index] >> 24 && texels[south] >> 24 == texels[index] >> 24;
}

/* Fills the ORR_N_COLOR_BINS zeroed STATS, and moves the nonempty classes to the front by descending count.
 * Returns their number, up to ORR_MAX_QUANTIZER_ENTRIES. */
static int
accumulate_class_stats (ClassStats *stats, const TexelSamples *samples, const OrrSurfaceMaps *maps,
                        bool uses_biomes)
{
  const OrrTextureSet *textures = &maps->textures;
  int n_classes = 0;

  for (int i = 0; i < samples->n_samples; i++)
    {
      guint32 index = samples->indices[i], albedo = textures->texels[ORR_TEXTURE_ALBEDO_SPECULAR][index];
      int class_index = uses_biomes ? textures->texels[ORR_TEXTURE_SLOPE_HEIGHT_BIOME][index] >> 24
                                    : ORR_GET_COLOR_BIN (albedo);
      ClassStats *entry = &stats[class_index];

      entry->class_index = class_index;
      entry->count++;
      entry->n_interior += uses_biomes && is_biome_interior (textures, index, samples->feature_texels);
      if (maps->available & ORR_MAP_GLOW)
        entry->emission += get_max_channel (textures->texels[ORR_TEXTURE_EMISSION_CLOUD][index]);
      for (int byte = 0; byte < 4; byte++)
        entry->albedo_specular[byte] += get_byte (albedo, byte);
    }
  for (int i = 0; i < ORR_N_COLOR_BINS; i++)
    if (stats[i].count > 0)
      stats[n_classes++] = stats[i];
  qsort (stats, n_classes, sizeof *stats, compare_by_descending_count);
  return MIN (n_classes, ORR_MAX_QUANTIZER_ENTRIES);
}

/* Returns −1 if WORLD has no biome of ROLE, or is nullptr. */
static int
find_biome (const OrrWorld *world, OrrBiomeRole role)
{
  for (int i = 0; world && i < world->n_biomes; i++)
    if (world->biomes[i].role == role)
      return i;
  return -1;
}

/* Zeroes the weight in ENTRIES of the biomes that must not be merged into regions: depressions, ejecta,
 * emissive ones, and thin lines, which would break up into dashes.  Returns the emissive and line biomes as a
 * bit mask. */
static unsigned
exclude_biomes (const OrrMapAnalysis *analysis, const OrrWorld *world, OrrQuantizerEntry *entries,
                const ClassStats *stats, int n_classes, int n_samples)
{
  bool is_cratered = find_biome (world, ORR_BIOME_HIGHLAND) >= 0;
  unsigned mask = 0;

  for (int i = is_cratered ? 1 : 2; i < n_classes; i++)
    {
      const ClassStats *biome = &stats[i];
      bool is_emissive = analysis->circuit_biome >= 0 ? biome->class_index == analysis->circuit_biome
                                                      : biome->emission > EMISSIVE_THRESHOLD * biome->count;
      bool is_line_network = !is_cratered && !analysis->has_depression_relief && !is_emissive
                             && biome->albedo_specular[3] < 128 * biome->count
                             && biome->count > MIN_LINE_FRACTION * n_samples
                             && 3 * biome->n_interior < biome->count;

      if (is_emissive || is_line_network || world->biomes[biome->class_index].role == ORR_BIOME_EJECTA
          || world->biomes[biome->class_index].role == ORR_BIOME_DEPRESSION)
        entries[i] = (OrrQuantizerEntry){ entries[0].color, 0, .group = entries[0].group };
      mask |= (is_emissive || is_line_network) << biome->class_index;
    }
  return mask;
}

/* Merges the classes of SAMPLES into at most MAX_REGIONS, and fills ANALYSIS's regions and
 * region_by_class. */
static void
find_regions (OrrMapAnalysis *analysis, const TexelSamples *samples, const OrrSurfaceMaps *maps,
              int max_regions)
{
  g_autofree ClassStats *stats = g_new0 (ClassStats, ORR_N_COLOR_BINS);
  bool uses_biomes = analysis->uses_biomes;
  int n_classes = accumulate_class_stats (stats, samples, maps, uses_biomes), n_samples = samples->n_samples;
  OrrQuantizerEntry entries[ORR_MAX_QUANTIZER_ENTRIES];
  float specular_sums[ORR_MAX_REGIONS] = {};
  OrrBiomeMasks masks = {};

  /* The square root preserves a small area of a distinct color, such as a storm or a brush stroke. */
  for (int i = 0; i < n_classes; i++)
    entries[i] = (OrrQuantizerEntry){ uses_biomes ? maps->world->biomes[stats[i].class_index].color
                                                  : get_mean_color (&stats[i]),
                                      sqrtf ((float) stats[i].count / n_samples),
                                      .group = uses_biomes && is_water (&stats[i]) };

  for (int i = 0; uses_biomes && i < n_classes; i++)
    {
      masks.sampled_biomes |= 1U << stats[i].class_index;
      masks.water_biomes |= entries[i].group << stats[i].class_index;
    }
  masks.excluded_biomes =
      uses_biomes ? exclude_biomes (analysis, maps->world, entries, stats, n_classes, n_samples) : 0;
  int depression_biome = find_biome (uses_biomes ? maps->world : nullptr, ORR_BIOME_DEPRESSION);
  orr_quantize_colors (entries, n_classes, max_regions - (depression_biome >= 0),
                       uses_biomes ? MIN_BIOME_MERGE_COST : MIN_COLOR_MERGE_COST);
  for (int i = 0; i < n_classes; i++)
    if (entries[i].representative == i)
      {
        masks.water_regions |= entries[i].group << analysis->n_regions;
        analysis->regions[analysis->n_regions++] =
            (OrrRegion){ entries[i].color, .is_marking = uses_biomes
                                                         && maps->world->biomes[stats[i].class_index].role
                                                                == ORR_BIOME_MARKING };
      }
  if (uses_biomes)
    orr_assign_biomes (analysis, maps->world, masks);
  else
    orr_assign_color_bins (analysis);
  /* Its outline becomes relief, so a depression never shares its region with a biome of a similar color. */
  analysis->depression_region = depression_biome >= 0 ? analysis->n_regions++ : -1;
  if (depression_biome >= 0)
    {
      analysis->regions[analysis->depression_region].color = maps->world->biomes[depression_biome].color;
      analysis->region_by_class[depression_biome] = analysis->depression_region;
    }
  for (int i = 0; i < n_classes; i++)
    {
      int region = analysis->region_by_class[stats[i].class_index];

      analysis->regions[region].area_fraction += (float) stats[i].count / n_samples;

      specular_sums[region] += stats[i].albedo_specular[3] / (255.f * n_samples);
    }
  for (int i = 0; i < analysis->n_regions; i++)
    analysis->regions[i].specular = specular_sums[i] / MAX (analysis->regions[i].area_fraction, 1e-6f);
}

/* Sets ANALYSIS's mean_color and lightness_deviation from its regions. */
static void
measure_region_colors (OrrMapAnalysis *analysis)
{
  OrrOklab mean = {};
  float mean_square = 0;

  for (const OrrRegion *region = analysis->regions; region < analysis->regions + analysis->n_regions;
       region++)
    {
      OrrOklab color = orr_oklab_from_color (region->color);
      float weight = region->area_fraction;

      mean = (OrrOklab){ mean.l + color.l * weight, mean.a + color.a * weight, mean.b + color.b * weight };
      mean_square += color.l * color.l * weight;
    }
  analysis->mean_color = mean;
  analysis->lightness_deviation = sqrtf (MAX (mean_square - mean.l * mean.l, 0));
}

/* Sets ANALYSIS's water_fraction and sunken_regions. */
static void
find_sunken_regions (OrrMapAnalysis *analysis, const OrrMaterial *material)
{
  unsigned water_regions = 0;

  for (int i = 0; i < analysis->n_regions; i++)
    if (analysis->regions[i].specular > ORR_GLOSSY_THRESHOLD)
      {
        water_regions |= 1U << i;
        analysis->water_fraction += analysis->regions[i].area_fraction;
      }
  if (analysis->has_depression_relief)
    analysis->sunken_regions = 1U << analysis->depression_region;
  else if (analysis->uses_biomes && !(material->user_maps & (ORR_MAP_HEIGHT | ORR_MAP_NORMAL))
           && material->params.pattern != ORR_PATTERN_PANELS && analysis->water_fraction > MIN_SEA_FRACTION)
    analysis->sunken_regions = water_regions;
}

/* Returns the statistics of the emission texture TEXELS at SAMPLES, with is_night_only false. */
static OrrEmissionStats
measure_emission (const TexelSamples *samples, const guint32 *texels)
{
  int peak = 1;
  float sum[3] = {}, total_weight = 0;

  for (int i = 0; i < samples->n_samples; i++)
    peak = MAX (peak, get_max_channel (texels[samples->indices[i]]));
  for (int i = 0; i < samples->n_samples; i++)
    {
      guint32 texel = texels[samples->indices[i]];
      float brightness = MIN (get_max_channel (texel) / (FULL_BRIGHTNESS * peak), 1);

      total_weight += brightness * brightness;
      for (int byte = 0; byte < 3; byte++)
        sum[byte] += get_byte (texel, byte) * brightness * brightness;
    }

  float scale = 1 / MAX (MAX (sum[0], sum[1]), MAX (sum[2], 1e-6f));
  return (OrrEmissionStats){ orr_decode_stored_color (sum[0] * scale, sum[1] * scale, sum[2] * scale),
                             peak / 255.f, total_weight / samples->n_samples };
}

/* Sets ANALYSIS's has_melt and has_glowing_belts. */
static void
classify_glow (OrrMapAnalysis *analysis, const OrrMaterial *material)
{
  if (!material->has_glow || !material->is_lit || (material->user_maps & ORR_MAP_GLOW)
      || analysis->glow.is_night_only || analysis->circuit_biome >= 0)
    return;
  analysis->has_glowing_belts = material->params.pattern == ORR_PATTERN_BELTS;
  analysis->has_melt =
      !analysis->has_glowing_belts && material->params.pattern != ORR_PATTERN_PANELS && !material->has_seabed;
}

void
orr_map_analysis_init (OrrMapAnalysis *analysis, const OrrBody *body, int max_regions, float min_feature_size)
{
  const OrrMaterial *material = &body->material;
  const OrrTextureSet *textures = &material->maps->textures;
  bool uses_biomes = material->maps->available & ORR_MAP_BIOME;
  const OrrWorld *world = uses_biomes ? material->maps->world : nullptr;
  int depression_biome = find_biome (world, ORR_BIOME_DEPRESSION),
      highland_biome = find_biome (world, ORR_BIOME_HIGHLAND);
  TexelSamples samples;

  *analysis = (OrrMapAnalysis){
    .uses_biomes = uses_biomes,
    .circuit_biome = find_biome (world, ORR_BIOME_CIRCUIT),
    .has_sediment = find_biome (world, ORR_BIOME_SEDIMENT) >= 0,
    .has_depression_relief =
        depression_biome >= 0 && !(material->user_maps & (ORR_MAP_HEIGHT | ORR_MAP_NORMAL)),
  };
  samples.feature_texels = CLAMP (min_feature_size * textures->width / (2 * G_PI), 1, 8);
  choose_samples (&samples, textures);
  /* Land of many colors would hide the form of a small sprite. */
  if (uses_biomes && material->is_lit && material->params.pattern == ORR_PATTERN_TERRAIN)
    max_regions =
        CLAMP ((int) (REGION_FEATURE_PRODUCT / min_feature_size), MIN (3, max_regions), max_regions);
  find_regions (analysis, &samples, material->maps, max_regions);
  measure_region_colors (analysis);
  find_sunken_regions (analysis, material);

  analysis->highland_region = highland_biome >= 0 ? (int) analysis->region_by_class[highland_biome] : -1;

  if (material->has_glow)
    analysis->glow = measure_emission (&samples, textures->texels[ORR_TEXTURE_EMISSION_CLOUD]);
  analysis->glow.is_night_only =
      material->params.glow_fade > 0.9f * analysis->glow.peak * analysis->glow.peak;
  classify_glow (analysis, material);
  if (material->has_night_emission)
    analysis->night = measure_emission (&samples, textures->texels[ORR_TEXTURE_NIGHT_EMISSION]);
  for (int i = 0; body->has_clouds && i < samples.n_samples; i++)
    analysis->mean_cloud_opacity +=
        get_byte (textures->texels[ORR_TEXTURE_EMISSION_CLOUD][samples.indices[i]], 3)
        / (255.f * samples.n_samples);
}

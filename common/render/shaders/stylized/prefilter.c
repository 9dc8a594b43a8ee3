/* Chooses a blurred field (blurred-field.h) for each byte of the prefiltered textures, and scales it so that
 * its shape's edge lies at the fixed threshold in prefilter.h. */
#include "render/shaders/stylized/prefilter.h"
#include "render/shaders/stylized/cumulus.h"
#include "render/shaders/stylized/emission-fields.h"
#include "render/shaders/stylized/regions.h"

constexpr float STEEP_FRACTION = 0.02f; /* of the sphere, that is drawn as a lit or shaded slope */

constexpr float MAX_DEPRESSION_SLOPE = 3.6f * ORR_SLOPE_THRESHOLD;
constexpr float DENSE_DEPRESSION_FRACTION = 0.2f;       /* of the sphere */
constexpr float MAX_DENSE_RELIEF_FEATURE_SIZE = 0.032f; /* radii */

/* Lower bounds of the thresholds, so that a map's faint noise does not become shapes. */
constexpr float MIN_SLOPE = 0.012f;
constexpr float MIN_CLOUD_OPACITY = 0.1f;

constexpr float GRANULE_SPACING = 6.5f;     /* feature sizes */
constexpr float MIN_GRANULE_SPACING = 0.2f; /* radii */

/* Dark lines of the albedo, in radii. Their total length is at most the product over the feature size. */
constexpr float MAX_LINE_HALF_WIDTH = 0.075f;
constexpr float MIN_LINE_EXTENT = 0.62f;
constexpr float LINE_LENGTH_PRODUCT = 1.1f;
constexpr float MIN_LINE_PROMINENCE = 1.3f; /* times the mean contrast */
constexpr float MIN_LINE_CONTRAST = 0.075f; /* in the square root of linear light */

/* The textures are upsampled until a texel spans at most this many pixels, so that contours show no facets.
 */
constexpr float MAX_TEXEL_PIXELS = 7;
constexpr int MAX_PREFILTERED_WIDTH = 4096;

/* The state that the tasks of orr_prefilter_textures() share. */
typedef struct
{
  const OrrScene *scene;
  const OrrMapAnalysis *analysis;
  const OrrTextureSet *source, *target;
  const guint32 *labels; /* each source texel's region */
  float feature_size;    /* radii: the smallest detail that is drawn */
  float line_size;       /* radii: the finer blur of linear features, where there are pixels enough */
  OrrBlurredField fields[ORR_N_TEXTURE_SLOTS][4]; /* for each byte of the target */
  OrrCumulusLayer *cumulus;
  OrrGlowLines glow_lines;
  OrrRidgeNetwork lines; /* of the albedo */
} PrefilterJob;

/* Doubles ROW's width in place, by Chaikin's corner cutting. The row wraps around. SCRATCH holds WIDTH + 2
 * floats. */
static void
upsample_row (float *row, int width, float *scratch)
{
  memcpy (scratch + 1, row, width * sizeof *row);
  scratch[0] = row[width - 1];
  scratch[width + 1] = row[0];
  for (int x = 0; x < width; x += LANES)
    {
      VFloat center = v_load (scratch + x + 1) * 0.75f;

      v_store_interleaved ((guint32 *) row + 2 * x, (VUint) (center + v_load (scratch + x) * 0.25f),
                           (VUint) (center + v_load (scratch + x + 2) * 0.25f), 2 * LANES);
    }
}

/* Quantizes VALUE, 0..1, and shifts it to BYTE of a texel of SLOT. The clouds take bytes 2 and 3. */
VECTOR VUint
pack_field (VFloat value, OrrTextureSlot slot, int byte)
{
  if (slot == ORR_PREFILTERED_NIGHT_CLOUD && byte == 3)
    return v_quantize (value, 255 * 256) << 16;
  return v_quantize (value, 255) << 8 * byte;
}

/* Fills row Y of the target's SLOT from its fields. ROW is one row of scratch memory, and SCRATCH three. */
static void
prefilter_row (const PrefilterJob *job, OrrTextureSlot slot, int y, float *row, float *scratch)
{
  int width = job->target->width;
  guint32 *texels = orr_texture_set_get_row (job->target, slot, 0, y);

  memset (texels, 0, width * sizeof *texels);
  for (int byte = 0; byte < 4; byte++)
    {
      const OrrBlurredField *field = &job->fields[slot][byte];

      if (field->source == ORR_FIELD_NONE)
        continue;
      orr_blurred_field_draw_row (field, (y + 0.5f) * job->source->width / width - 0.5f, row, scratch);
      for (int row_width = job->source->width; row_width < width; row_width *= 2)
        upsample_row (row, row_width, scratch);
      for (int x = 0; x < width; x += LANES)
        v_store_uint (texels + x, v_load_uint (texels + x) | pack_field (v_load (row + x), slot, byte));
    }
}

/* An OrrBandFunc: fills one band of rows of every target texture, and builds its mip levels. */
static void
prefilter_band (gconstpointer data, int top, float *scratch)
{
  const PrefilterJob *job = data;

  for (OrrTextureSlot slot = 0; slot < ORR_N_TEXTURE_SLOTS; slot++)
    if (job->target->texels[slot])
      {
        for (int y = top; y < top + ORR_BAND_HEIGHT; y++)
          prefilter_row (job, slot, y, scratch, scratch + job->target->width);
        orr_texture_set_build_mipmaps (job->target, slot, top, top + ORR_BAND_HEIGHT);
      }
}

/* A field that reads the source's SLOT. */
static OrrBlurredField
create_field (const PrefilterJob *job, OrrFieldSource source, OrrTextureSlot slot, int selector,
              float blur_radius)
{
  return orr_blurred_field_new (job->source, source, job->source->texels[slot], selector, blur_radius);
}

/* Noise that is centered on ½, without detail below BLUR_RADIUS. */
static OrrBlurredField
create_noise_field (const PrefilterJob *job, float blur_radius, float gain)
{
  OrrBlurredField field = orr_blurred_field_new (job->source, ORR_FIELD_NOISE, nullptr, 0, blur_radius);

  field.gain = gain;
  field.offset = 0.5f;
  field.seed = job->scene->body.seed;
  return field;
}

/* Sets JOB's fields for the clouds. Those that keep their shapes are scaled so that they cover an area in
 * proportion to the mean opacity. */
static void
choose_cloud_fields (PrefilterJob *job)
{
  const OrrBody *body = &job->scene->body;
  OrrBlurredField *fields = job->fields[ORR_PREFILTERED_NIGHT_CLOUD];
  float mean_opacity = job->analysis->mean_cloud_opacity;

  if (orr_uses_cumulus (body))
    {
      job->cumulus = g_new (OrrCumulusLayer, 1);
      orr_cumulus_layer_init (job->cumulus, body, mean_opacity, job->feature_size);
      if (job->cumulus->n_clouds == 0)
        return;
      fields[1] = fields[3] = (OrrBlurredField){ job->source, ORR_FIELD_ZERO, .shapes = job->cumulus };
      fields[1].draw_shapes = orr_draw_cumulus_tops_row;
      fields[3].draw_shapes = orr_draw_cumulus_row;
      if (orr_has_growing_clouds (body))
        fields[0] = create_noise_field (job, 0.3f, 1.1f);
      return;
    }
  fields[3] = create_field (job, ORR_FIELD_BYTE, ORR_TEXTURE_EMISSION_CLOUD, 3, 0.9f * job->feature_size);

  float threshold = orr_blurred_field_find_threshold (&fields[3], mean_opacity);
  fields[3].gain = ORR_CLOUD_THRESHOLD / CLAMP (threshold, MIN_CLOUD_OPACITY, 0.6f);
}

/* The east slope, scaled so that a fixed fraction of the land passes the threshold. */
static OrrBlurredField
create_slope_field (const PrefilterJob *job)
{
  OrrBlurredField field =
      create_field (job, ORR_FIELD_SLOPE, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, 0, 1.6f * job->feature_size);
  float land_fraction = 0;

  for (int i = 0; i < job->analysis->n_regions; i++)
    land_fraction += (1 - job->analysis->regions[i].specular) * job->analysis->regions[i].area_fraction;

  /* A small sprite keeps only the steepest slopes. */
  float threshold = orr_blurred_field_find_threshold (
      &field, STEEP_FRACTION * MAX (land_fraction, 0.3f) * MIN (powf (0.022f / job->feature_size, 2), 1));
  field.gain = ORR_SLOPE_THRESHOLD / MAX (threshold, MIN_SLOPE);
  return field;
}

/* The east slope of a step at the outline of the sunken regions, which is more legible than the true slopes
 * of craters or coasts. */
static OrrBlurredField
create_depression_field (const PrefilterJob *job)
{
  OrrBlurredField field =
      orr_blurred_field_new (job->source, ORR_FIELD_STEP_SLOPE, job->labels, 0,
                             job->analysis->has_depression_relief
                                 ? 1.5f * job->feature_size
                                 : MAX (0.85f * job->feature_size, 1.05f * job->scene->camera.pixel_size));

  field.lower_regions = job->analysis->sunken_regions;
  field.gain = MAX_DEPRESSION_SLOPE * field.sigma * sqrtf (2 * (float) G_PI);
  /* Between dense dunes or canyons, a small sprite's slopes would be thinner than a pixel, and flicker. */
  if (job->analysis->has_sediment && job->analysis->has_depression_relief
      && job->feature_size > MAX_DENSE_RELIEF_FEATURE_SIZE
      && job->analysis->regions[job->analysis->depression_region].area_fraction > DENSE_DEPRESSION_FRACTION)
    field.gain *= 0.3f;
  return field;
}

/* Adds to FIELD the longest thin, dark lines of the albedo, such as canyons and fractures. */
static void
add_surface_lines (PrefilterJob *job, OrrBlurredField *field)
{
  float feature_size = job->feature_size, pixel_size = job->scene->camera.pixel_size;
  float min_half_width =
      job->scene->style.style == ORR_STYLE_PIXEL ? ORR_MIN_LINE_HALF_WIDTH * pixel_size : 0.2f * feature_size;
  OrrBlurredField albedo =
      create_field (job, ORR_FIELD_BYTE, ORR_TEXTURE_ALBEDO_SPECULAR, 1, 0.5f * feature_size);
  g_auto (OrrWatershed) grid = {};

  orr_watershed_init (&grid, &albedo);
  /* In a mottled surface, a line must stand out from the mottling. */
  float min_contrast = MAX (MIN_LINE_CONTRAST,
                            MIN_LINE_PROMINENCE * orr_watershed_extract_valleys (&grid, MAX_LINE_HALF_WIDTH));

  orr_ridge_network_init (&job->lines, &grid, powf (MAX (8 * feature_size, 0.19f), 2));
  orr_ridge_network_prune (
      &job->lines,
      MAX (orr_ridge_network_find_threshold (&job->lines, LINE_LENGTH_PRODUCT / MAX (feature_size, 0.025f)),
           min_contrast),
      MIN_LINE_EXTENT);
  /* Stronger lines are wider, like a canyon beside a hairline crack. */
  orr_ridge_network_set_widths (
      &job->lines, min_half_width,
      MAX (MIN (0.002f + 0.09f * job->lines.typical_strength, 0.02f), min_half_width),
      MAX (feature_size, 1.5f * pixel_size), ORR_LINE_THRESHOLD);
  field->draw_shapes = orr_draw_ridge_row;
  field->shapes = &job->lines;
}

/* The noise that roughens the edges of the light bands. On dust it forms streaks along the wind, and on an
 * emissive body granules, since those of the map are smaller than a pixel. */
static OrrBlurredField
create_tone_noise_field (const PrefilterJob *job)
{
  /* A small sprite needs clean bands to read as a sphere. */
  OrrBlurredField field = create_noise_field (job, 4 * job->feature_size,
                                              ORR_TONE_NOISE_CENTER * MIN (0.02f / job->feature_size, 0.85f));

  field.offset = ORR_TONE_NOISE_CENTER;

  field.zonal_stretch = job->scene->body.material.params.pattern == ORR_PATTERN_DUST ? 1.8f : 1;
  if (!job->scene->body.material.is_lit)
    field.dot_frequency = 1 / MAX (GRANULE_SPACING * job->feature_size, MIN_GRANULE_SPACING);
  return field;
}

/* Sets JOB's fields for bytes 0 to 2 of ORR_PREFILTERED_RELIEF_GLOW. */
static void
choose_relief_fields (PrefilterJob *job)
{
  const OrrBody *body = &job->scene->body;
  OrrBlurredField *fields = job->fields[ORR_PREFILTERED_RELIEF_GLOW];

  if (body->material.has_relief)
    {
      fields[0] = job->analysis->sunken_regions ? create_depression_field (job) : create_slope_field (job);
      fields[0].offset = 0.5f;
      fields[1] = fields[0];
      fields[1].selector = 1;
    }
  if (body->material.has_seabed)
    fields[2] = create_field (job, ORR_FIELD_BYTE, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, 2, job->line_size);
  else if (orr_uses_tone_noise (job->scene, job->analysis))
    fields[2] = create_tone_noise_field (job);
  else if (orr_uses_lines (job->scene, job->analysis))
    fields[2] = (OrrBlurredField){ job->source, ORR_FIELD_ZERO };
  if (orr_uses_lines (job->scene, job->analysis))
    add_surface_lines (job, &fields[2]);
}

/* Sets JOB's fields for every feature that the body has. The others remain ORR_FIELD_NONE. */
static void
choose_fields (PrefilterJob *job)
{
  const OrrMapAnalysis *analysis = job->analysis;
  const OrrMaterial *material = &job->scene->body.material;
  OrrEmissionSource emission = { job->scene, analysis, job->feature_size, job->line_size };

  for (int i = 0; i < analysis->n_regions; i++)
    job->fields[i < 4 ? ORR_PREFILTERED_REGIONS_0_3 : ORR_PREFILTERED_REGIONS_4_7][i % 4] =
        orr_create_region_field (material, analysis, job->labels, i, job->feature_size);
  choose_relief_fields (job);
  if (material->has_glow)
    job->fields[ORR_PREFILTERED_RELIEF_GLOW][3] = orr_create_glow_field (&emission, &job->glow_lines);
  if (analysis->has_melt)
    job->fields[ORR_PREFILTERED_RELIEF_GLOW][2] = orr_create_melt_light_field (&emission);
  if (material->has_night_emission)
    job->fields[ORR_PREFILTERED_NIGHT_CLOUD][0] = orr_create_night_field (&emission);
  if (job->scene->body.has_clouds)
    choose_cloud_fields (job);
}

/* A bit for each slot that holds a field. */
static unsigned
get_slot_mask (const PrefilterJob *job)
{
  unsigned mask = 0;

  for (OrrTextureSlot slot = 0; slot < ORR_N_TEXTURE_SLOTS; slot++)
    for (int byte = 0; byte < 4; byte++)
      mask |= (job->fields[slot][byte].source != ORR_FIELD_NONE) << slot;
  return mask;
}

bool
orr_prefilter_textures (OrrTextureSet *prefiltered, OrrScene *scene, const OrrMapAnalysis *analysis,
                        float min_feature_size, GError **error)
{
  const OrrTextureSet *source = &scene->body.material.maps->textures;
  float pixel_size = scene->camera.pixel_size;
  orr_autofree guint32 *labels = orr_segment_regions (&scene->body, analysis, min_feature_size, error);
  PrefilterJob job = { scene,
                       analysis,
                       source,
                       prefiltered,
                       labels,
                       min_feature_size,
                       MAX (0.5f * min_feature_size, MIN (min_feature_size, 1.15f * pixel_size)) };
  int width = source->width;

  if (!labels)
    return false;
  while (2 * width <= MAX_PREFILTERED_WIDTH && 2 * G_PI / width > MAX_TEXEL_PIXELS * pixel_size)
    width *= 2;
  choose_fields (&job);
  if (job.cumulus)
    {
      orr_cumulus_layer_adapt_advection (job.cumulus, &scene->body.evolution.cloud_advection);
      scene->body.has_clouds = job.cumulus->n_clouds > 0;
    }

  bool is_complete = orr_texture_set_init (prefiltered, width, get_slot_mask (&job), error)
                     && orr_run_in_bands (width, prefilter_band, &job, error);
  g_free (job.cumulus);
  orr_ridge_network_clear (&job.glow_lines.trunks);
  orr_ridge_network_clear (&job.glow_lines.branches);
  orr_ridge_network_clear (&job.lines);
  return is_complete;
}

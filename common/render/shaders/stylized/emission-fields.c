#include "render/shaders/stylized/emission-fields.h"

/* Fractions of the sphere. */
constexpr float MAX_LIT_FRACTION = 0.6f;     /* that is drawn as emission */
constexpr float MIN_MOLTEN_FRACTION = 0.15f; /* a glow map with more light has lakes, even without cracks */
constexpr float VENT_FRACTION = 0.03f;       /* that is drawn as lakes, at least */
constexpr float MAX_CITY_FRACTION = 0.06f;   /* a night map with more light is not broken into dots */
/* The fraction of the emissive area that is drawn in the brightest color. */
constexpr float HOT_FRACTION = 0.14f;
/* The fraction of the peak above which the widely blurred glow is a lake. */
constexpr float MIN_LAKE_LEVEL = 0.68f;
/* The lowest threshold, as a fraction of the peak, so that a map's faint noise does not become shapes. */
constexpr float MIN_EMISSION = 0.12f;

/* Blurring dims a night map's isolated lights, more so once its background is removed. The thresholds for
 * cities then follow the level that the brightest cities reach, down to a fraction of the map's peak. */
constexpr float BRIGHTEST_CITIES_FRACTION = 0.001f; /* of the sphere */
constexpr float PEAK_PER_CITY_LEVEL = 3.5f;
constexpr float MIN_PEAK_FRACTION = 0.35f;

constexpr float CITY_SPACING = 4; /* feature sizes */
constexpr float CITY_CONTRAST = 6;

/* A glow map is a network of cracks, or of circuits, if at least this fraction of its ridges glows. */
constexpr float MIN_RIDGE_FRACTION = 0.5f;
constexpr float MIN_CIRCUIT_RIDGE_FRACTION = 0.85f;
/* The square root of the area of the smallest plate between cracks or circuit lines, in feature sizes. */
constexpr float MIN_PLATE_SIZE = 13;
constexpr float MIN_CIRCUIT_PLATE_SIZE = 6.5f;
/* Branches, in feature sizes. Their total length, in radii, is at most the product over the feature size. */
constexpr float MIN_BRANCH_SPACING = 4.5f;
constexpr float MIN_BRANCH_EXTENT = 8;
constexpr float BRANCH_LENGTH_PRODUCT = 1.1f;
/* The fraction of the sphere that melt and its light cover: the first, plus the second times the melt's own.
 */
constexpr float MIN_MELT_LIGHT_FRACTION = 0.2f;
constexpr float MELT_LIGHT_SPREAD = 0.9f;
/* Circuits are traced as lines if the feature size is above this, in radii. Otherwise their mask resolves
 * them. */
constexpr float MIN_TRACED_FEATURE_SIZE = 0.03f;

/* A field that reads SLOT of the body's maps. */
static OrrBlurredField
create_source_field (const OrrEmissionSource *source, OrrFieldSource quantity, OrrTextureSlot slot,
                     int selector, float blur_radius)
{
  const OrrTextureSet *textures = &source->scene->body.material.maps->textures;

  return orr_blurred_field_new (textures, quantity, textures->texels[slot], selector, blur_radius);
}

/* Returns the brightness of the emission texture SLOT, scaled so that the drawn emission covers about the
 * same area as the map's. IS_CITIES breaks it into dots. */
static OrrBlurredField
create_emission_field (const OrrEmissionSource *source, OrrTextureSlot slot, const OrrEmissionStats *stats,
                       bool is_cities)
{
  OrrBlurredField field = create_source_field (source, ORR_FIELD_MAX_CHANNEL, slot, 0,
                                               is_cities ? 1.6f * source->feature_size : source->line_size);

  field.dot_frequency = is_cities ? 1 / (CITY_SPACING * source->feature_size) : 0;
  field.dot_contrast = CITY_CONTRAST;

  float area_fraction = MIN (1.15f * stats->area_fraction + 0.015f, MAX_LIT_FRACTION);
  float threshold = orr_blurred_field_find_threshold (&field, area_fraction);
  float peak = stats->peak;

  if (is_cities && slot == ORR_TEXTURE_NIGHT_EMISSION)
    {
      float city_level = orr_blurred_field_find_threshold (&field, BRIGHTEST_CITIES_FRACTION);

      peak = CLAMP (PEAK_PER_CITY_LEVEL * city_level, MIN_PEAK_FRACTION * peak, peak);
    }
  threshold = CLAMP (threshold, (is_cities ? 0.5f : 1) * MIN_EMISSION * peak, 0.55f * peak);

  float hot_threshold =
      is_cities ? 2.4f * threshold : orr_blurred_field_find_threshold (&field, HOT_FRACTION * area_fraction);
  /* Keeps the dots separate, however bright an area is. */
  field.max_dot_input = 0.85f * threshold;
  field.gain =
      ORR_EMISSION_THRESHOLD / CLAMP (hot_threshold - threshold, 0.15f * peak, threshold + 0.05f * peak);
  field.offset = MIN (ORR_EMISSION_THRESHOLD - threshold * field.gain, 0);
  return field;
}

/* Sets RIDGES to those of FIELD that enclose at least a square of MIN_PLATE_SIDE radii. */
static void
trace_ridges (OrrRidgeNetwork *ridges, const OrrBlurredField *field, float min_plate_side)
{
  g_auto (OrrWatershed) grid = {};

  orr_watershed_init (&grid, field);
  orr_ridge_network_init (ridges, &grid, min_plate_side * min_plate_side);
}

/* Returns the mask of the circuit biome, which is drawn as unbroken lines of an even width in place of the
 * glow map, whose many small lights would merge into blobs. A small sprite traces the lines into RIDGES. */
static OrrBlurredField
create_circuit_field (const OrrEmissionSource *source, OrrRidgeNetwork *ridges)
{
  float feature_size = source->feature_size, pixel_size = source->scene->camera.pixel_size;
  OrrBlurredField field = create_source_field (source, ORR_FIELD_BIOME_MASK, ORR_TEXTURE_SLOPE_HEIGHT_BIOME,
                                               source->analysis->circuit_biome,
                                               MAX (0.65f * feature_size, MIN (feature_size, 0.012f)));

  if (feature_size > MIN_TRACED_FEATURE_SIZE)
    {
      trace_ridges (ridges, &field, MIN_CIRCUIT_PLATE_SIZE * feature_size);
      orr_ridge_network_set_widths (ridges, ORR_MIN_LINE_HALF_WIDTH * pixel_size,
                                    ORR_MIN_LINE_HALF_WIDTH * pixel_size, 1.6f * pixel_size,
                                    ORR_EMISSION_THRESHOLD);
      if (ridges->ridge_fraction >= MIN_CIRCUIT_RIDGE_FRACTION)
        return (OrrBlurredField){ field.textures, ORR_FIELD_ZERO, .draw_shapes = orr_draw_ridge_row,
                                  .shapes = ridges };
    }
  field.gain = 1.5f * ORR_EMISSION_THRESHOLD / MAX (orr_blurred_field_find_threshold (&field, 0.04f), 0.2f);
  return field;
}

/* Traces the glow map's cracks into LINES, and returns whether they form a network. */
static bool
trace_cracks (const OrrEmissionSource *source, OrrGlowLines *lines)
{
  float feature_size = source->feature_size, pixel_size = source->scene->camera.pixel_size;
  bool is_pixel_style = source->scene->style.style == ORR_STYLE_PIXEL;
  float min_half_width =
      is_pixel_style ? ORR_MIN_LINE_HALF_WIDTH * pixel_size : MAX (0.4f * feature_size, 0.6f * pixel_size);
  OrrBlurredField field =
      create_source_field (source, ORR_FIELD_MAX_CHANNEL, ORR_TEXTURE_EMISSION_CLOUD, 0, 0.8f * feature_size);

  float falloff =
      is_pixel_style ? 1.05f * MAX (feature_size, pixel_size) : MAX (feature_size, 1.3f * pixel_size);

  trace_ridges (&lines->trunks, &field, MIN_PLATE_SIZE * feature_size);
  orr_ridge_network_set_widths (&lines->trunks, min_half_width,
                                MAX (0.8f * feature_size, 1.15f * min_half_width), falloff,
                                ORR_EMISSION_THRESHOLD);
  field = create_source_field (source, ORR_FIELD_MAX_CHANNEL, ORR_TEXTURE_EMISSION_CLOUD, 0,
                               0.45f * feature_size);
  trace_ridges (&lines->branches, &field, MIN_BRANCH_SPACING * feature_size);
  orr_ridge_network_prune (
      &lines->branches,
      MAX (orr_ridge_network_find_threshold (&lines->branches, BRANCH_LENGTH_PRODUCT / feature_size),
           MIN_EMISSION * source->analysis->glow.peak),
      MIN_BRANCH_EXTENT * feature_size);
  orr_ridge_network_set_widths (&lines->branches, min_half_width, min_half_width, falloff,
                                ORR_EMISSION_THRESHOLD);
  return lines->trunks.ridge_fraction >= MIN_RIDGE_FRACTION;
}

/* An OrrDrawRowFunc whose DATA is an OrrGlowLines. */
static void
draw_crack_row (gconstpointer data, float latitude, float *row, int width, float *scratch)
{
  const OrrGlowLines *lines = data;

  orr_draw_ridge_row (&lines->trunks, latitude, row, width, scratch);
  orr_draw_ridge_row (&lines->branches, latitude, row, width, scratch);
}

/* Returns the lakes of the glow map, which are the areas that remain bright under a wide blur, with the
 * cracks of LINES drawn over them. */
static OrrBlurredField
create_crack_field (const OrrEmissionSource *source, const OrrGlowLines *lines)
{
  const OrrEmissionStats *glow = &source->analysis->glow;
  OrrBlurredField field = create_source_field (source, ORR_FIELD_MAX_CHANNEL, ORR_TEXTURE_EMISSION_CLOUD, 0,
                                               2 * source->feature_size);
  /* Dense cracks blur to a medium level, which a lake must exceed unless it is one of the hottest vents. */
  float min_threshold =
      MIN (MIN_LAKE_LEVEL * glow->peak, orr_blurred_field_find_threshold (&field, VENT_FRACTION));
  float area_fraction = MIN (4 * glow->area_fraction, 1.2f) * glow->area_fraction;
  float area_threshold =
      orr_blurred_field_find_threshold (&field, CLAMP (area_fraction, VENT_FRACTION, MAX_LIT_FRACTION));
  float threshold = MAX (area_threshold, min_threshold);
  float hot_threshold =
      orr_blurred_field_find_threshold (&field, 0.5f * HOT_FRACTION * powf (glow->area_fraction, 1.5f));

  field.gain = ORR_EMISSION_THRESHOLD / MAX (hot_threshold - threshold, 0.08f * glow->peak);
  field.offset = ORR_EMISSION_THRESHOLD - MAX (threshold, MIN_EMISSION * glow->peak) * field.gain;
  field.draw_shapes = draw_crack_row;
  field.shapes = lines;
  return field;
}

OrrBlurredField
orr_create_glow_field (const OrrEmissionSource *source, OrrGlowLines *lines)
{
  const OrrMapAnalysis *analysis = source->analysis;
  bool is_generated = !(source->scene->body.material.user_maps & ORR_MAP_GLOW);

  if (is_generated && analysis->circuit_biome >= 0)
    return create_circuit_field (source, &lines->trunks);
  if (is_generated && !analysis->glow.is_night_only
      && source->scene->body.material.params.pattern != ORR_PATTERN_BELTS
      && (trace_cracks (source, lines) || analysis->glow.area_fraction > MIN_MOLTEN_FRACTION))
    return create_crack_field (source, lines);
  return create_emission_field (source, ORR_TEXTURE_EMISSION_CLOUD, &analysis->glow,
                                is_generated && analysis->glow.is_night_only);
}

OrrBlurredField
orr_create_melt_light_field (const OrrEmissionSource *source)
{
  const OrrEmissionStats *glow = &source->analysis->glow;
  OrrBlurredField field = create_source_field (source, ORR_FIELD_MAX_CHANNEL, ORR_TEXTURE_EMISSION_CLOUD, 0,
                                               MAX (1.4f * source->feature_size, 0.032f));
  /* The light is less visible on a bright surface, and would hide its color. */
  float visibility = CLAMP (1 - 2.2f * (source->analysis->mean_color.l - 0.48f), 0.5f, 1);
  float threshold = orr_blurred_field_find_threshold (
      &field, visibility * MIN (MIN_MELT_LIGHT_FRACTION + MELT_LIGHT_SPREAD * glow->area_fraction, 0.8f));

  field.gain =
      ORR_MELT_LIGHT_THRESHOLD / CLAMP (threshold, 0.5f * MIN_EMISSION * glow->peak, 0.6f * glow->peak);
  return field;
}

OrrBlurredField
orr_create_night_field (const OrrEmissionSource *source)
{
  const OrrEmissionStats *night = &source->analysis->night;

  return create_emission_field (source, ORR_TEXTURE_NIGHT_EMISSION, night,
                                night->area_fraction < MAX_CITY_FRACTION);
}

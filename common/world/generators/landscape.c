/* Defines the arid and ice-shell generators, and prepares their global features (landscape.h). OrrWorldClass
 * (world/world-class.h) describes the resolve, prepare and clear functions. */
#include "world/generators/landscape.h"
#include "world/stages/terrain.h"

constexpr float NO_DEPTH = 9;              /* exceeds every VProvinceSample.depth */
constexpr float TYPICAL_TONE_STEP = 0.27f; /* between adjacent biomes, on the color ramp */
constexpr float MIN_DUNE_RELIEF = 0.75f; /* of TUNING_DUNES, for the toon and pixel styles to emboss dunes */
constexpr float MIN_CANYON_DEPTH = 0.3f; /* in height map units */

static bool
has_dust_storm (const OrrWorldParams *params)
{
  return params->tunings[TUNING_DUST_STORM] >= 0.5f;
}

/* Takes the automatic values and the appearance from the type's own generator. */
static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  (is_icy (params) ? &orr_ice_class : &orr_desert_class)->resolve (params, appearance);
  orr_resolve_color (&params->accent_color,
                     is_icy (params) ? (OrrColor) ORR_RGB (0x8c5638) : (OrrColor) ORR_RGB (0x4c5628));
  appearance->clouds.has_solid_shapes = has_dust_storm (params);
}

/* Adds the first N_TONES biomes to LANDSCAPE. The lowland's and the highland's tones each lie in the middle
 * of a biome, so that mottling does not break the provinces up. */
static void
add_tone_biomes (LandscapeWorld *landscape)
{
  const float *tunings = landscape->world.params.tunings;
  float darker = MIN (tunings[TUNING_LOWLAND_TONE], tunings[TUNING_HIGHLAND_TONE]),
        difference = fabsf (tunings[TUNING_LOWLAND_TONE] - tunings[TUNING_HIGHLAND_TONE]), positions[N_TONES];
  int n_steps = MIN (lroundf (difference / TYPICAL_TONE_STEP), N_TONES - 1);

  landscape->tone_step = n_steps > 0 ? difference / n_steps : TYPICAL_TONE_STEP;
  landscape->first_tone =
      darker - landscape->tone_step * MIN (floorf (darker / landscape->tone_step), N_TONES - 1 - n_steps);
  for (int i = 0; i < N_TONES; i++)
    positions[i] = landscape->first_tone + i * landscape->tone_step;
  orr_world_add_ramp_biomes (&landscape->world, positions, N_TONES);
}

/* Sets the color ramp, the other colors and the biomes of LANDSCAPE. */
static void
init_colors (LandscapeWorld *landscape)
{
  OrrWorld *world = &landscape->world;
  const OrrWorldParams *params = &world->params;
  OrrColor frost = orr_color_mix (orr_world_sample_color (params, 1), (OrrColor) ORR_RGB (0xf4f4f8), 0.7f),
           water = orr_color_mix ((OrrColor) ORR_RGB (0x0e3a58), params->accent_color, 0.2f);
  bool has_depressions = landscape->has_canyons || landscape->crater_mask.n_caps > 0;

  landscape->has_dune_relief = !has_depressions && params->tunings[TUNING_DUNES] >= MIN_DUNE_RELIEF;
  orr_color_ramp_init (&landscape->ramp, params);
  add_tone_biomes (landscape);
  if (!is_icy (params))
    world->biomes[0].role = ORR_BIOME_SEDIMENT;
  world->biomes[world->n_biomes++].color =
      orr_color_mix (orr_world_sample_color (params, 0.6f), params->accent_color, 0.85f);
  world->biomes[world->n_biomes++] =
      (OrrBiome){ orr_world_sample_color (params, params->tunings[TUNING_HIGHLAND_TONE]
                                                      * (landscape->has_canyons ? 0.4f : 0.7f)),
                  has_depressions ? ORR_BIOME_DEPRESSION : ORR_BIOME_PLAIN };
  if (landscape->has_dune_relief)
    world->biomes[BIOME_DEPRESSION] =
        (OrrBiome){ orr_world_sample_color (params, 0.8f * params->tunings[TUNING_LOWLAND_TONE]),
                    ORR_BIOME_DEPRESSION };
  world->biomes[world->n_biomes++].color = frost;
  if (is_icy (params))
    world->biomes[world->n_biomes++].color = params->accent_color;
  else if (world->maps & ORR_MAP_SPECULAR)
    world->biomes[world->n_biomes++].color = orr_color_adjust (water, 0, 1, 1.8f);
  landscape->accent = orr_color_to_gamma2 (params->accent_color);
  landscape->frost = orr_color_to_gamma2 (frost);
  landscape->water = orr_color_to_gamma2 (water);
  landscape->glow = orr_color_to_linear (params->glow_color);
}

/* The depth beyond which lies FRACTION of the surface of LANDSCAPE; NO_DEPTH on an ice shell. */
static float
get_depth_threshold (const LandscapeWorld *landscape, float fraction)
{
  return fraction > 0 && !is_icy (&landscape->world.params)
             ? orr_field_get_quantile (landscape->provinces.fields + PROVINCE_DEPTH * FIELD_CELLS,
                                       1 - fraction)
             : NO_DEPTH;
}

/* Prepares the weather or the dust storm of LANDSCAPE. Fails when out of memory. */
[[nodiscard]] static bool
prepare_clouds (LandscapeWorld *landscape, guint32 seed, GError **error)
{
  const OrrWorldParams *params = &landscape->world.params;
  OrrWeatherOptions weather = {
    .cover = params->cloud_cover, .belts = 0.3f, .cumulus_amount = 0.2f, .opacity = 0.8f
  };

  if (weather.cover <= 0)
    landscape->world.maps &= ~ORR_MAP_CLOUDS;
  else if (has_dust_storm (params))
    return orr_dust_storm_prepare (&landscape->dust_storm, seed, weather.cover, error);
  return orr_weather_prepare (&landscape->weather, seed, weather, nullptr, error);
}

static bool
prepare (OrrWorld *world, GError **error)
{
  LandscapeWorld *landscape = (LandscapeWorld *) world;
  const OrrWorldParams *params = &world->params;
  const float *tunings = params->tunings;
  OrrRandom random = orr_world_get_random (params, ORR_KEY_GENERATOR + lroundf (tunings[TUNING_LAYOUT]));
  OrrProvinceOptions options = {
    .seed = orr_random_bits (&random),
    .lowland_fraction = is_icy (params) ? params->sea_level : tunings[TUNING_LOWLAND],
    .size = params->continent_size,
    .roughness = params->roughness,
    .elongation = tunings[TUNING_ELONGATION],
    .basin_weight = tunings[TUNING_BASIN],
    .basin_latitude = orr_radians (tunings[TUNING_BASIN_LATITUDE]),
    .channel_width = tunings[TUNING_CHANNELS],
    .ranges_weight = tunings[TUNING_MOUNTAINS],
    .erosion = tunings[TUNING_EROSION],
    .slope_width = tunings[TUNING_SLOPE_WIDTH],
  };

  if (!orr_provinces_prepare (&landscape->provinces, options, error)
      || !prepare_clouds (landscape, orr_random_bits (&random), error))
    return false;
  orr_craters_init (&landscape->craters,
                    (OrrCraterOptions){ .seed = orr_random_bits (&random),
                                        .density = params->craters,
                                        .max_radius = 0.13f,
                                        .min_radius = 0.035f,
                                        .n_rayed = lroundf (tunings[TUNING_RAYED_CRATERS]) });
  orr_crater_mask_select (&landscape->crater_mask, &landscape->craters, 0.07f,
                          MAX_MASK_CRATERS * 0.7f * params->craters);
  orr_lineae_init (&landscape->lineae, &random);
  orr_fractures_init (&landscape->fractures, &random);
  orr_fractures_reduce (&landscape->fractures, lroundf (tunings[TUNING_FRACTURES]),
                        tunings[TUNING_FRACTURE_WIDTH]);
  orr_fractures_set_stripes (&landscape->fractures, &landscape->provinces.basin,
                             lroundf (tunings[TUNING_STRIPES]), &random);
  landscape->has_canyons = options.channel_width > 0 && tunings[TUNING_SLOPE_HEIGHT] >= MIN_CANYON_DEPTH;
  init_colors (landscape);
  landscape->water_depth = get_depth_threshold (landscape, params->sea_level);
  landscape->wet_depth =
      get_depth_threshold (landscape, params->sea_level + 0.5f * params->moisture * params->moisture);
  return true;
}

static void
clear (OrrWorld *world)
{
  LandscapeWorld *landscape = (LandscapeWorld *) world;

  orr_free (landscape->provinces.fields);
  orr_free (landscape->dust_storm.fields);
  orr_weather_clear (&landscape->weather);
}

/* The members that both classes share. */
#define LANDSCAPE_CLASS                                                                                      \
  .tunings = orr_landscape_tunings, .instance_size = sizeof (LandscapeWorld), .resolve = resolve,            \
  .prepare = prepare, .clear = clear, .fill_row = orr_landscape_fill_row
#define LANDSCAPE_USAGE                                                                                      \
  .seed = ORR_USED_ALWAYS, .sea_level = ORR_MAP_SURFACE, .cloud_cover = ORR_MAP_CLOUDS,                      \
  .continent_size = ORR_MAP_SURFACE, .roughness = ORR_MAP_SURFACE, .temperature = ORR_MAP_SURFACE,           \
  .moisture = ORR_MAP_SURFACE, .craters = ORR_MAP_SURFACE, .accent_color = ORR_MAP_SURFACE,                  \
  ORR_COLOR_USAGE (ORR_USED_ALWAYS)

const OrrWorldClass orr_arid_class = {
  .name = "arid",
  .id = 120,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_CLOUDS | ORR_MAP_BIOME,
  .sea_maps = ORR_MAP_SPECULAR,
  .usage = { LANDSCAPE_USAGE },
  LANDSCAPE_CLASS,
};

const OrrWorldClass orr_ice_shell_class = {
  .name = "ice-shell",
  .id = 121,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_CLOUDS | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = { LANDSCAPE_USAGE, .glow_color = ORR_MAP_GLOW },
  LANDSCAPE_CLASS,
};

/* Earth-like worlds: "terran" has continents in a dark sea, and "ocean" has scattered islands in a bright
 * one. OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "world/generators/generator.h"
#include "world/generators/terrestrial-tunings.h"
#include "world/stages/biome-world.h"

static const OrrTuning terran_tunings[N_TUNINGS + 1] = TERRESTRIAL_TUNINGS (false);
static const OrrTuning ocean_tunings[N_TUNINGS + 1] = TERRESTRIAL_TUNINGS (true);

/* The OrrWorldClass.config of each type: its OrrContinentOptions.typical_coast_level. */
static const float terran_coast_level = 0, ocean_coast_level = 0.35f;

/* The low, middle and high colors of each color scheme: sea, plants and bare ground. */
static const guint32 terran_schemes[][3] = {
  { 0x0a2250, 0x4c6220, 0xdfc496 }, { 0x09264e, 0x466022, 0xd9b788 }, { 0x0b2352, 0x526426, 0xe2cda2 },
  { 0x08294f, 0x455f26, 0xd2bd96 }, { 0x0c2554, 0x4d5f24, 0xd8ae7e },
};
static const guint32 ocean_schemes[][3] = {
  { 0x0d3a6e, 0x44702a, 0xdccba0 },
  { 0x0a3c68, 0x4c722a, 0xd8c094 },
  { 0x0b3a6e, 0x3c6c30, 0xe0d2b0 },
};

/* The color of shallow water in a sea of the color SEA: greener and paler, with a limited brightness. */
static OrrColor
get_shallows_color (OrrColor sea)
{
  float gray = MAX ((sea.r + sea.g + sea.b) / 3, 1e-3f);

  return orr_color_adjust (sea, -0.08f, 0.58f, CLAMP (0.4f / gray, 1.2f, 2.15f));
}

/* Resolves the glow color and the accent color, which is that of shallow water, and sets the appearance that
 * both types share. */
static void
resolve_appearance (OrrWorldParams *params, OrrAppearance *appearance, OrrRandom *random)
{
  orr_resolve_color (&params->glow_color, orr_color_jitter ((OrrColor) ORR_RGB (0xffd898), random, 0.5f));
  orr_resolve_color (&params->accent_color, get_shallows_color (params->low_color));
  *appearance = (OrrAppearance){
    .tilt = 15,
    .pitch = 12,
    .clouds.density = 1,
    .atmosphere.density = 1,
    .material.glow = 1,
    .material.relief = 0.8,
    .material.glint = 1,
    .material.glow_fade = 0.5,
    .emitters.lightning = 1,
    .atmosphere.color = orr_color_jitter ((OrrColor) ORR_RGB (0x73a9ff), random, 0.3f),
    .clouds.color = ORR_RGB (0xffffff),
    .rings.color = ORR_RGB (0xcfc4b0),
    .emitters.plume_color = ORR_RGB (0xe8e4de),
  };
}

static void
resolve_terran (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const OrrAutoRanges ranges = { { 0.65f, 0.73f }, { 0.6f, 0.8f },   { 0.42f, 0.6f },
                                        { 0.41f, 0.55f }, { 0.44f, 0.62f }, { 0.27f, 0.36f } };
  OrrRandom random = orr_terrain_resolve (params, &ranges);

  orr_world_resolve_colors (params, terran_schemes, G_N_ELEMENTS (terran_schemes), 0.5f);
  resolve_appearance (params, appearance, &random);
}

static void
resolve_ocean (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const OrrAutoRanges ranges = { { 0.93f, 0.96f }, { 0.3f, 0.5f },  { 0.6f, 0.8f },
                                        { 0.6f, 0.72f },  { 0.58f, 0.7f }, { 0.2f, 0.3f } };
  OrrRandom random = orr_terrain_resolve (params, &ranges);

  orr_world_resolve_colors (params, ocean_schemes, G_N_ELEMENTS (ocean_schemes), 0.45f);
  resolve_appearance (params, appearance, &random);
  appearance->material.pattern = ORR_PATTERN_ISLANDS;
}

static OrrContinentOptions
get_continent_options (const OrrWorld *world)
{
  const float *tunings = world->params.tunings;

  return (OrrContinentOptions){
    .sea_fraction = world->params.sea_level,
    .typical_coast_level = *(const float *) world->klass->config,
    .n_moving_plates = lroundf (tunings[TUNING_PLATES]),
    .n_hotspots = lroundf (tunings[TUNING_HOTSPOTS]),
    .island_arcs = tunings[TUNING_ISLAND_ARCS],
    .shallow_seas = tunings[TUNING_SHALLOW_SEAS],
    .plate_contrast = tunings[TUNING_PLATE_CONTRAST],
    .spreading = tunings[TUNING_SPREADING],
    .rifts = tunings[TUNING_RIFTS],
    .belts = tunings[TUNING_BELTS],
    .supercontinent = tunings[TUNING_SUPERCONTINENT],
    .northern_land = tunings[TUNING_NORTHERN_LAND],
    .fragmentation = tunings[TUNING_FRAGMENTATION],
    .leveling = tunings[TUNING_LEVELING],
    .atolls = tunings[TUNING_ATOLLS],
    .erosion = tunings[TUNING_EROSION],
    .drowning = tunings[TUNING_DROWNING],
  };
}

static OrrWeatherOptions
get_weather_options (const OrrWorldParams *params)
{
  const float *tunings = params->tunings;

  return (OrrWeatherOptions){
    .cover = params->cloud_cover,
    .opacity = 1,
    .n_cyclones = lroundf (tunings[TUNING_CYCLONES]),
    .n_hurricanes = lroundf (tunings[TUNING_HURRICANES]),
    .hurricane_growth = tunings[TUNING_HURRICANE_SIZE] - 1,
    .has_polar_storm = tunings[TUNING_TIDAL_LOCK] > 0.5f,
    .belts = tunings[TUNING_CLOUD_BELTS],
    .cumulus_amount = tunings[TUNING_CUMULUS],
    .veil = tunings[TUNING_VEILS],
    .streaks = tunings[TUNING_CLOUD_STREAKS],
    .patchiness = tunings[TUNING_CLOUD_PATCHINESS],
  };
}

static bool
prepare (OrrWorld *world, GError **error)
{
  OrrBiomeWorld *biome_world = (OrrBiomeWorld *) world;
  const float *tunings = world->params.tunings;

  biome_world->terrain.layout = lroundf (tunings[TUNING_LAYOUT]);
  biome_world->terrain.climate_options = (OrrClimateOptions){
    .tidal_lock = tunings[TUNING_TIDAL_LOCK],
    .polar_cooling = tunings[TUNING_POLAR_COOLING],
    .continentality = tunings[TUNING_CONTINENTALITY],
  };
  biome_world->options = (OrrBiomeOptions){
    .shelf_depth = tunings[TUNING_SHELF_DEPTH],
    .reefs = tunings[TUNING_REEFS],
    .blooms = tunings[TUNING_BLOOMS],
    .floes = tunings[TUNING_FLOES],
    .ice_sheets = tunings[TUNING_ICE_SHEETS],
    .wetlands = tunings[TUNING_WETLANDS],
    .oases = tunings[TUNING_OASES],
    .colonies = tunings[TUNING_COLONIES],
    .flora_hue = tunings[TUNING_FLORA_HUE],
    .bioluminescence = tunings[TUNING_BIOLUMINESCENCE],
    .cities = tunings[TUNING_CITIES],
  };
  return orr_terrain_prepare (&biome_world->terrain, get_continent_options (world),
                              get_weather_options (&world->params), error)
         && orr_biome_world_prepare (biome_world, error);
}

const OrrWorldClass orr_terran_class = {
  .name = "terran",
  .label = N_ ("Terran"),
  .id = 0,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_CLOUDS | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = {
    ORR_TERRAIN_USAGE,
    .glow_color = ORR_MAP_GLOW,
    .accent_color = ORR_MAP_SURFACE,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = terran_tunings,
  .config = &terran_coast_level,
  .instance_size = sizeof (OrrBiomeWorld),
  .resolve = resolve_terran,
  .prepare = prepare,
  .clear = orr_biome_world_clear,
  .fill_row = orr_biome_world_fill_row,
};

const OrrWorldClass orr_ocean_class = {
  .name = "ocean",
  .label = N_ ("Ocean"),
  .id = 1,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_CLOUDS | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = {
    ORR_TERRAIN_USAGE,
    .glow_color = ORR_MAP_GLOW,
    .accent_color = ORR_MAP_SURFACE,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = ocean_tunings,
  .config = &ocean_coast_level,
  .instance_size = sizeof (OrrBiomeWorld),
  .resolve = resolve_ocean,
  .prepare = prepare,
  .clear = orr_biome_world_clear,
  .fill_row = orr_biome_world_fill_row,
};

/* Gas giants, with or without rings or thermal emission: their default parameters and their tunings.
 * stages/banded-world.h generates the maps. */
#include "world/generators/generator.h"
#include "world/stages/banded-world.h"

/* The rows of the tunings that do not concern emission. */
#define CLOUD_TUNINGS                                                                                        \
  [TUNING_BAND_TONE] = { "band-tone", MEAN_BAND_TONE, 0, 1,                                                  \
                         "The bands’ mean position between the low and the high color" },                    \
  [TUNING_BAND_CONTRAST] = { "band-contrast", 1, 0.05, 2, "Scales the contrast between belts and zones" },   \
  [TUNING_BAND_SOFTNESS] = { "band-softness", 1, 0.2, 8, "Scales the width of the borders between bands" },  \
  [TUNING_CALM_BORDERS] = { "calm-borders", 0, 0, 1, "The fraction of the borders that are straight" },      \
  [TUNING_CURLS] = { "curls", 1, 0, 3, "Scales the rotation of the curls along the other borders" },         \
  [TUNING_TURBULENCE] = { "turbulence", 0, 0, 1, "Turbulence that is added at all latitudes" },              \
  [TUNING_STIRRING] = { "stirring", 0, 0, 1.5, "Planet-wide eddies that fold the bands" },                   \
  [TUNING_CYCLONES] = { "cyclones", 0, 0, 150, "The number of spirals at all latitudes" },                   \
  [TUNING_STREAKS] = { "streaks", 1, 0, 3, "Scales the contrast of the fine cloud texture" },                \
  [TUNING_MOTTLING] = { "mottling", 0, 0, 1, "The contrast of large patches within the bands" },             \
  [TUNING_CHEVRONS] = { "chevrons", 0, -1, 1, "How far the equator’s jet bends those patches, in turns" },   \
  [TUNING_BLUE_HAZE] = { "blue-haze", 1, 0, 1, "The blue-gray tint of the poles and of some bands" },        \
  [TUNING_SPOT_SIZE] = { "spot-size", 1, 0.1, 1.3, "Scales the largest oval storm" },                        \
  [TUNING_SPOT_TONE] = { "spot-tone", 0.6, 0.01, 1,                                                          \
                         "That storm’s position between the low and the high color" },                       \
  [TUNING_SPOT_TWIST] = { "spot-twist", 1, 0.05, 2, "Scales the winding of that storm’s spiral" },           \
  [TUNING_OVAL_CHAINS] = { "oval-chains", 1, 0, 2,                                                           \
                           "Scales the number of small ovals that share latitudes" },                        \
  [TUNING_SCATTERED_OVALS] = { "scattered-ovals", 0, 0, 100,                                                 \
                               "The number of further ovals if `storms` is 1" },                             \
  [TUNING_OVAL_CONTRAST] = { "oval-contrast", 1, 0, 1.4,                                                     \
                             "Scales the contrast of small ovals and of all rims" },                         \
  [TUNING_OVAL_OPACITY] = { "oval-opacity", 0.9, 0.3, 1,                                                     \
                            "How much ovals hide the bands that they wind up" },                             \
  [TUNING_CIRRUS] = { "cirrus", 0, 0, 1, "The amount of bright, high cloud" },                               \
  [TUNING_OUTBREAK] = { "outbreak", 0, 0, 1, "A bright storm whose tail circles the planet" },               \
  [TUNING_HOOD] = { "hood", 0, 0, 70, "The radius of the polar hoods, in degrees" },                         \
  [TUNING_HOOD_TONE] = { "hood-tone", 0.9, 0, 1, "The hoods’ position between the low and the high color" }, \
  [TUNING_HOOD_ACCENT] = { "hood-accent", 0, 0, 1, "The weight of the accent color in the hoods" },          \
  [TUNING_HEXAGON] = { "hexagon", 0, 0, 1, "How hexagonal and sharp the hoods’ outline is" }

static const OrrTuning cloud_tunings[] = { CLOUD_TUNINGS, {} };

static const OrrTuning thermal_tunings[] = {
  CLOUD_TUNINGS,
  [TUNING_HEAT] = { "heat", 0.3, 0, 1, "The emission of a band of the mean tone" },
  [TUNING_GAP_HEAT] = { "gap-heat", 1, -3, 3, "How much more the darker bands emit" },
  [TUNING_EQUATOR_HEAT] = { "equator-heat", 0, 0, 1, "How much less the poles emit than the equator" },
  {},
};

/* The low, middle and high colors of each color scheme. The seed selects one scheme. */
static const guint32 gas_schemes[][3] = {
  { 0x7a4630, 0xc99d72, 0xf4ecdc }, { 0x1b3486, 0x4680d4, 0xcfe8f8 }, { 0x74292a, 0xd47c4a, 0xf9e2b8 },
  { 0x1c5560, 0x5fae9f, 0xe6f3dc }, { 0x482c6a, 0xa878b4, 0xf6e0e2 }, { 0x57402f, 0xb0987c, 0xeeeae4 },
  { 0x7a4a1c, 0xdca846, 0xfbf1cc },
};

static const guint32 ringed_schemes[][3] = {
  { 0x8c6848, 0xd4b488, 0xf7ecd6 }, { 0x4a7f9c, 0x8fc5d4, 0xe2f5f2 }, { 0x925548, 0xd69e80, 0xf8e5cf },
  { 0x5e5a94, 0xa6a0cc, 0xefe6f0 }, { 0x60784e, 0xb4bd84, 0xf3f0d2 },
};

/* Derives the storms' color from BELT_COLOR: a warm color becomes redder, and a cool one darker and more
 * violet. */
static OrrColor
get_storm_color (OrrColor belt_color)
{
  return belt_color.r > belt_color.b ? orr_color_adjust (belt_color, -0.024f, 1.6f, 0.95f)
                                     : orr_color_adjust (belt_color, 0.06f, 1.1f, 0.72f);
}

/* Sets the accent color and the appearance that all giants share. */
static void
resolve_appearance (OrrWorldParams *params, OrrAppearance *appearance)
{
  orr_resolve_color (&params->accent_color, get_storm_color (orr_world_sample_color (params, 0.33f)));
  appearance->material.brdf = ORR_BRDF_GAS;
  appearance->material.pattern = ORR_PATTERN_BELTS;
  appearance->atmosphere.density = 0.4;
  appearance->atmosphere.color =
      orr_color_mix (orr_world_sample_color (params, 0.7f), (OrrColor) ORR_RGB (0x8fb4f0), 0.4f);
  appearance->rings.color = orr_color_adjust (orr_world_sample_color (params, 0.75f), 0, 0.75f, 0.97f);
}

static void
resolve_gas_giant (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, GIANT_KEY_PARAMS);

  orr_resolve_random (&params->roughness, &random, 0.55f, 0.75f);
  orr_resolve_random (&params->bands, &random, 0.12f, 0.55f);
  orr_resolve_random (&params->storms, &random, 0.5f, 0.8f);
  orr_world_resolve_colors (params, gas_schemes, G_N_ELEMENTS (gas_schemes), 0.7f);
  resolve_appearance (params, appearance);
  appearance->material.flow = 5;
  appearance->tilt = 8;
  appearance->pitch = 6;
}

static void
resolve_ringed_giant (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, GIANT_KEY_PARAMS);

  orr_resolve_random (&params->roughness, &random, 0.1f, 0.24f);
  orr_resolve_random (&params->bands, &random, 0.45f, 0.7f);
  orr_resolve_random (&params->storms, &random, 0.1f, 0.3f);
  orr_world_resolve_colors (params, ringed_schemes, G_N_ELEMENTS (ringed_schemes), 0.7f);
  resolve_appearance (params, appearance);
  appearance->material.flow = 4;
  appearance->rings.amount = 1;
  appearance->tilt = orr_random_range (&random, 14, 28) * (params->seed & 1 ? 1 : -1);
  appearance->pitch = orr_random_range (&random, 17, 26);
}

static void
resolve_thermal_giant (OrrWorldParams *params, OrrAppearance *appearance)
{
  resolve_gas_giant (params, appearance);
  orr_resolve_color (&params->glow_color, (OrrColor) ORR_RGB (0xff6420));
  appearance->material.glow = 1;
}

/* The members of OrrWorldParamUsage, and the functions of OrrWorldClass, that all giants share. */
#define GIANT_USAGE                                                                                          \
  .seed = ORR_USED_ALWAYS, .roughness = ORR_MAP_SURFACE, .bands = ORR_MAP_SURFACE,                           \
  .storms = ORR_MAP_SURFACE, .accent_color = ORR_MAP_SURFACE, ORR_COLOR_USAGE (ORR_USED_ALWAYS)
#define GIANT_FUNCTIONS                                                                                      \
  .instance_size = sizeof (OrrBandedWorld), .prepare = orr_banded_world_prepare,                             \
  .clear = orr_banded_world_clear, .fill_row = orr_banded_world_fill_row

const OrrWorldClass orr_gas_giant_class = {
  .name = "gas-giant",
  .label = N_ ("Gas giant"),
  .id = 8,
  .maps = ORR_MAP_SURFACE | ORR_MAP_BIOME,
  .usage = { GIANT_USAGE },
  .tunings = cloud_tunings,
  .resolve = resolve_gas_giant,
  GIANT_FUNCTIONS,
};

const OrrWorldClass orr_ringed_giant_class = {
  .name = "ringed-giant",
  .label = N_ ("Ringed giant"),
  .id = 9,
  .maps = ORR_MAP_SURFACE | ORR_MAP_BIOME,
  .usage = { GIANT_USAGE },
  .tunings = cloud_tunings,
  .resolve = resolve_ringed_giant,
  GIANT_FUNCTIONS,
};

const OrrWorldClass orr_thermal_giant_class = {
  .name = "thermal-giant",
  .id = 160,
  .maps = ORR_MAP_SURFACE | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = { GIANT_USAGE, .glow_color = ORR_MAP_GLOW },
  .tunings = thermal_tunings,
  .resolve = resolve_thermal_giant,
  GIANT_FUNCTIONS,
};

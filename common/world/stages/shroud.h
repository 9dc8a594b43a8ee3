/* What the generators of shrouded worlds share: their defaults, their colors and their wind (wind.h). */
#pragma once

#include "world/color-ramp.h"
#include "world/field.h"
#include "world/stages/wind.h"

/* The first field planes (world/field.h) of each such generator, which v3_wind_trace() computes. */
enum : int
{
  SHROUD_WIND,
  N_SHROUD_FIELDS = 3
};

constexpr int N_SHROUD_TONES = 4; /* the first biomes, from dark to light */
constexpr int SHROUD_BIOME_ACCENT = N_SHROUD_TONES;

/* The instance struct, or its first member. */
typedef struct
{
  OrrWorld world;
  OrrColorRamp ramp;
  OrrColor accent_color; /* linear */
  OrrWind wind;
  float *fields;
  guint32 seed;
} OrrShroudedWorld;

/* The members of OrrWorldParamUsage that all shrouded worlds share. STORM_MAP shows the cyclones. */
#define SHROUD_USAGE(storm_map)                                                                              \
  .seed = ORR_USED_ALWAYS, .continent_size = ORR_MAP_SURFACE, .roughness = ORR_MAP_SURFACE,                  \
  .storms = (storm_map), .accent_color = ORR_MAP_SURFACE, ORR_COLOR_USAGE (ORR_USED_ALWAYS)

/* The resolve and clear functions of OrrWorldClass (world/world-class.h). */
void orr_shroud_resolve (OrrWorldParams *params, OrrAppearance *appearance) PER_ISA (orr_shroud_resolve);
void orr_shroud_clear (OrrWorld *world) PER_ISA (orr_shroud_clear);

/* Sets the biomes and the wind of WORLD, and then computes N_FIELDS planes with FUNC, whose data is WORLD.
 * TURBULENCE is that of the wind at a roughness of 1. The largest cyclone has CYCLONE_RADIUS, in body radii.
 * Fails when out of memory. */
bool orr_shroud_prepare (OrrWorld *world, float turbulence, float cyclone_radius, int n_fields,
                         OrrFieldFunc func, GError **error) PER_ISA (orr_shroud_prepare);

/* The factor by which continent_size scales the frequencies of the large features. */
static inline float
orr_shroud_get_frequency_scale (const OrrWorldParams *params)
{
  return exp2f (1 - 2 * (float) params->continent_size);
}

/* The biome of TONE, a position on the color ramp. */
VECTOR VFloat
v_shroud_get_biome (VFloat tone)
{
  return v_floor (v_clamp ((tone - 0.1f) * 5, 0, N_SHROUD_TONES - 1));
}

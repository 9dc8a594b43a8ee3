/* The state of two generators that fill a lowland and a highland (stages/provinces.h) with the landforms that
 * a variant's tunings select. “arid” adds lakes and vegetation, and “ice-shell” snow and glowing fractures.
 */
#pragma once

#include "world/generators/generator.h"
#include "world/stages/crater-mask.h"
#include "world/stages/dust-storm.h"
#include "world/stages/lineae.h"
#include "world/stages/weather.h"

/* The indices of OrrWorldParams.tunings. */
enum : int
{
  TUNING_LAYOUT,
  TUNING_LOWLAND,
  TUNING_ELONGATION,
  TUNING_BASIN,
  TUNING_BASIN_LATITUDE,
  TUNING_CHANNELS,
  TUNING_EROSION,
  TUNING_SLOPE_WIDTH,
  TUNING_SLOPE_HEIGHT,
  TUNING_MOUNTAINS,
  TUNING_LOWLAND_TONE,
  TUNING_HIGHLAND_TONE,
  TUNING_SLOPE_TONE,
  TUNING_OUTCROPS,
  TUNING_MOTTLING,
  TUNING_SPILL,
  TUNING_LOWLAND_ACCENT,
  TUNING_BORDER_ACCENT,
  TUNING_DEPOSITS,
  TUNING_RAYED_CRATERS,
  TUNING_DUNES,
  TUNING_WIND_STREAKS,
  TUNING_STRATA,
  TUNING_STRATA_CONTRAST,
  TUNING_PLAYAS,
  TUNING_CHAOS,
  TUNING_CONVECTION_CELLS,
  TUNING_DIMPLES,
  TUNING_GEYSER_FANS,
  TUNING_FLOW_LINES,
  TUNING_GROOVES,
  TUNING_LINEAE,
  TUNING_FRACTURES,
  TUNING_FRACTURE_WIDTH,
  TUNING_FRACTURE_STAIN,
  TUNING_STRIPES,
  TUNING_DUST_STORM,
  N_TUNINGS
};

extern const OrrTuning orr_landscape_tunings[N_TUNINGS + 1] PER_ISA (orr_landscape_tunings);

/* The values of the biome map. The first N_TONES are evenly spaced on the color ramp. */
enum : int
{
  N_TONES = 4,
  BIOME_ACCENT = N_TONES,
  BIOME_DEPRESSION,
  BIOME_FROST,
  BIOME_WATER,
  BIOME_FRACTURE = BIOME_WATER /* an ice shell has no water */
};

/* The instance struct: the global features, which landscape.c computes and landscape-rows.c reads. */
typedef struct
{
  OrrWorld world;
  OrrProvinces provinces;
  OrrWeather weather;
  OrrDustStorm dust_storm; /* replaces the weather if its fields are not nullptr */
  OrrCraters craters;
  OrrCraterMask crater_mask;
  OrrFractures fractures;
  OrrLineae lineae;
  OrrColorRamp ramp;
  bool has_dune_relief;          /* the depression biome holds the slip faces of dunes */
  float first_tone, tone_step;   /* the ramp positions of the first N_TONES biomes */
  bool has_canyons;              /* the channels are deep enough to be BIOME_DEPRESSION */
  OrrColor accent, frost, water; /* gamma 2 (world/gamma2-color.h) */
  OrrColor glow;                 /* linear */
  float water_depth, wet_depth; /* the depths (VProvinceSample) beyond which there are lakes and vegetation */
} LandscapeWorld;

static inline bool
is_icy (const OrrWorldParams *params)
{
  return params->generator == &orr_ice_shell_class;
}

/* Implements OrrWorldClass.fill_row for a WORLD that is a LandscapeWorld. */
void orr_landscape_fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                             const OrrMapRow *row) PER_ISA (orr_landscape_fill_row);

/* The surface of an Earth-like world's seas (biome-world.h): the water, and the ice that floats on it. */
#pragma once

#include "world/stages/biome-world.h"

/* The state that v_sample_sea_cover() needs for one map row. */
typedef struct
{
  const OrrBiomeWorld *world;
  OrrRowGeometry geometry;
  /* The next two members are used only if the world has currents. */
  OrrFractal filaments;
  OrrFieldRow currents[3];
} OrrSeaRow;

/* Computes WORLD->currents if its options need them, and fails when out of memory. */
[[nodiscard]] bool orr_sea_prepare_currents (OrrBiomeWorld *world, GError **error)
    PER_ISA (orr_sea_prepare_currents);
void orr_sea_row_init (OrrSeaRow *sea_row, const OrrBiomeWorld *world, const OrrRowGeometry *geometry)
    PER_ISA (orr_sea_row_init);
/* The sea at TERRAIN, whose field taps are TAPS. EDDIES is COVER_EDDIES. A user's gradient replaces the color
 * of the water. */
VSurfaceCover v_sample_sea_cover (const OrrSeaRow *sea_row, const VTerrainSample *terrain,
                                  const VFieldTaps *taps, VFloat eddies) PER_ISA (v_sample_sea_cover);

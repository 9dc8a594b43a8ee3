/* The surface of an Earth-like world's land (biome-world.h): rock, vegetation, fresh water and snow. */
#pragma once

#include "world/stages/biome-world.h"

/* The state that v_sample_land_cover() needs for one map row. The noise is band-limited to its resolution. */
typedef struct
{
  const OrrBiomeWorld *world;
  OrrFractal dunes;
  float strata_weight; /* 0..1: fades out the rock strata where the map is too small for them */
  float ring_weight;   /* the same for the rings of colonies */
} OrrLandRow;

OrrLandRow orr_land_row_new (const OrrBiomeWorld *world, const OrrRowGeometry *geometry)
    PER_ISA (orr_land_row_new);
/* The land at TERRAIN. BEDROCK is COVER_BEDROCK. A user's gradient replaces the base color. */
VSurfaceCover v_sample_land_cover (const OrrLandRow *land_row, const VTerrainSample *terrain, VFloat bedrock)
    PER_ISA (v_sample_land_cover);

/* The surface of a volcanic world: the sample that the lava-*.h stages modify in turn, the texture of open
 * melt, and the conversion of a sample to map texels. */
#pragma once

#include "world/antialias.h"
#include "world/color-ramp.h"
#include "world/stages/shears.h"
#include "world/world.h"

constexpr float LAVA_MELT_HEIGHT = 0.3f; /* the height map's value on a lava lake */

/* A vector of texels: the input of each stage. */
typedef struct
{
  const OrrRowGeometry *geometry;
  int x;               /* the first column */
  V3 direction;        /* a unit vector */
  V3 warped;           /* the direction, displaced by noise */
  VFloat detail_noise; /* about −1..1, from 15 cycles per radian down to the texel size */
} VLavaTexels;

/* The surface at a vector of texels. A heat is a position, 0..1, on the emission ramp. */
typedef struct
{
  VFloat heat; /* of cracks and vents */
  VFloat height;
  VFloat rock_position; /* a position on the rock ramp */
  VFloat deposit;       /* 0..1: the coverage of the accent color */
  VFloat irradiance;    /* light received from nearby lava */
  VFloat melt;          /* 0..1: the coverage of open melt */
  VFloat melt_heat;     /* its mean heat */
} VLavaSample;

/* The colors of a volcanic world, in linear light. */
typedef struct
{
  OrrColorRamp rock_ramp, emission_ramp;
  OrrColor deposit_color;
} OrrLavaPalette;

/* The texture of open melt. */
typedef struct
{
  OrrShears currents;
  float skin; /* 0..1: how much of the melt has a dark, cooling skin */
  guint32 seed;
} OrrMeltTexture;

/* Fills RAMP with the linear light that matter emits from heat 0 to 1. GLOW_COLOR is sRGB-encoded. */
void orr_incandescence_ramp_init (OrrColorRamp *ramp, OrrColor glow_color)
    PER_ISA (orr_incandescence_ramp_init);

/* Fills PALETTE from WORLD's parameters, and sets WORLD's biomes. */
void orr_lava_palette_init (OrrLavaPalette *palette, OrrWorld *world) PER_ISA (orr_lava_palette_init);

/* SWIRL scales the currents, and is 1 for an open ocean. SKIN is as in OrrMeltTexture. */
void orr_melt_texture_init (OrrMeltTexture *texture, guint32 seed, float swirl, float skin)
    PER_ISA (orr_melt_texture_init);

/* Composites open melt with the mean heat MELT_HEAT over SAMPLE. COVERAGE is 0..1. */
VECTOR void
v_lava_add_melt (VLavaSample *sample, VFloat coverage, VFloat melt_heat)
{
  sample->melt_heat = v_mix (sample->melt_heat, melt_heat,
                             coverage / v_max (coverage + sample->melt * (1 - coverage), v_splat (1e-6f)));
  sample->melt += coverage * (1 - sample->melt);
}

/* Textures the open melt of SAMPLE, and merges it into SAMPLE's heat. */
void v_lava_resolve_melt (VLavaSample *sample, const OrrMeltTexture *texture, const VLavaTexels *texels)
    PER_ISA (v_lava_resolve_melt);

/* Writes SAMPLE to ROW's surface, glow, height and biome maps. REGION_POSITION is a position on the rock ramp
 * without fine detail, which selects the biome of cool rock. */
void v_lava_store_texels (const OrrLavaPalette *palette, const VLavaSample *sample, VFloat region_position,
                          const VLavaTexels *texels, const OrrMapRow *row) PER_ISA (v_lava_store_texels);

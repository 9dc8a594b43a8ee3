/* The crust of a volcanic world: plates that cracks divide, faults along the shore, and the lava sea. */
#pragma once

#include "world/stages/lava-surface.h"

/* The structure of the crust. */
typedef struct
{
  guint32 seed;
  float plate_frequency; /* the largest plates per radian */
  float temperature;     /* 0..1 */
  float plate_relief;    /* scales the heights and the tones of the plates */
  float rafts;           /* 0..1: how far from the shore pieces of crust float */
  float faults;          /* 0..1: the strength of the scarps that are parallel to the shore */
} OrrLavaCrustOptions;

/* The large-scale state of the crust at a vector of texels. */
typedef struct
{
  VFloat shore_level; /* negative in the sea; it changes by about 2 per radian */
  VFloat strain;      /* about −1..1: opens the cracks */
  VFloat crack_heat;  /* scales the heat of the cracks; 0 where they have solidified */
} VLavaCrustState;

/* Adds the cracks, the faults and the sea to SAMPLE. Returns a random value of 0..1 that is constant on each
 * of the largest plates. */
VFloat v_lava_add_crust (VLavaSample *sample, const OrrLavaCrustOptions *options, const VLavaTexels *texels,
                         const VLavaCrustState *state) PER_ISA (v_lava_add_crust);

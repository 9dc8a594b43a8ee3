/* The large features that distinguish one airless body from another: the rings of an impact basin, parallel
 * faults, packed rubble and dark deposits. */
#pragma once

#include "world/caps.h"

/* The amounts are 0..1, and 0 omits the feature. */
typedef struct
{
  guint32 seed;
  OrrSphericalCap basin; /* the center of the rings; its radius is that of the innermost */
  float basin_rings;
  float faults;
  float fault_frequency;  /* faults per radian */
  float fault_belt_width; /* the half-width of the belt that they occupy, in body radii */
  OrrVec3 fault_normal;   /* of the planes that they lie in */
  float rubble;
  float dark_fraction; /* of the surface, under a deposit around dark_center */
  OrrVec3 dark_center;
} OrrAirlessFeatures;

/* The combined effect of the features at a vector of texels. */
typedef struct
{
  VFloat height;     /* an offset for the height map */
  VFloat brightness; /* an offset of the position on the color ramp */
  VFloat darkness;   /* 0..1: the coverage of the dark deposit */
  VInt is_trough;    /* inside a fault or a ring's trough that is wide enough for the toon and pixel styles */
} VAirlessSample;

/* Samples FEATURES at the direction P. BROAD_NOISE and DETAIL_NOISE are independent fractals of about −1..1.
 * CRATER_HEIGHT is the offset of the craters, whose floors collect the dark deposit. */
VAirlessSample v_airless_features_sample (const OrrAirlessFeatures *features, const OrrRowGeometry *geometry,
                                          V3 p, VFloat broad_noise, VFloat detail_noise, VFloat crater_height)
    PER_ISA (v_airless_features_sample);

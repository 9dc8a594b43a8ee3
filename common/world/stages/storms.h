/* Vortices that warp the cloud layer, and the cloud patterns of cyclones and hurricanes. */
#pragma once

#include "world/caps.h"
#include "world/field.h"

constexpr int MAX_CYCLONES = 16;
constexpr int MAX_HURRICANES = 8;
constexpr int N_EDDIES = 40;

typedef enum : int
{
  ORR_STORM_EDDY,      /* only warps the clouds */
  ORR_STORM_CYCLONE,   /* at middle latitudes, with a trailing front */
  ORR_STORM_HURRICANE, /* tropical, with an eye and spiral arms */
} OrrStormKind;

/* One vortex. */
typedef struct
{
  OrrStormKind kind;
  OrrSphericalCap cap; /* its north vector points to the nearer pole, except for an eddy */
  float twist;         /* the rotation at the center, in counterclockwise turns */
  float slant;         /* the westward curvature of a cyclone's front */
  float maturity;      /* of a cyclone: 0 is an open wave on a long front, and 1 an occluded spiral */
} OrrStorm;

/* The vortices of one cloud layer, in the order in which they are applied. */
typedef struct
{
  OrrStorm storms[MAX_CYCLONES + MAX_HURRICANES + N_EDDIES];
  int n_storms;
} OrrStorms;

/* The combined effect of all storms at a vector of directions. */
typedef struct
{
  V3 origin;         /* the direction before the vortices rotated it */
  VFloat cloud;      /* added to the cloud density: positive in fronts and eyewalls, negative in dry air */
  VFloat convection; /* the amount of cellular convection */
} VStormSample;

/* Places the hurricanes, the cyclones and N_EDDIES eddies at random. N_CYCLONES and N_HURRICANES are limited
 * to MAX_CYCLONES and MAX_HURRICANES. */
void orr_storms_init (OrrStorms *storms, guint32 seed, int n_cyclones, int n_hurricanes)
    PER_ISA (orr_storms_init);
/* Multiplies the radius of each hurricane by SCALE. If IS_FIRST_POLAR, moves the first one to the north pole.
 * CLOUD_BIAS is nullptr or a field plane: each hurricane moves a little east or west, to where that is
 * highest. */
void orr_storms_adjust_hurricanes (OrrStorms *storms, float scale, bool is_first_polar,
                                   const float *cloud_bias) PER_ISA (orr_storms_adjust_hurricanes);
/* Applies the rotation of each storm in turn to the unit vector DIRECTION, and sums the storms' cloud
 * patterns. */
VStormSample v_storms_sample (const OrrStorms *storms, V3 direction) PER_ISA (v_storms_sample);

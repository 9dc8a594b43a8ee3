/* Tidal fractures in an ice shell: long, intersecting arcs with a ridge on each side. */
#pragma once

#include "world/caps.h"

constexpr int N_FRACTURES = 44;

/* An arc of the circle in which a plane cuts the unit sphere. */
typedef struct
{
  OrrVec3 axis;   /* the plane's normal */
  OrrVec3 center; /* the arc tapers with the distance from this direction */
  float offset;   /* the plane's distance from the sphere's center */
  float extent;   /* 1 − cos (the angle from center to either end) */
  float width;    /* at center, in radians */
} OrrFracture;

/* All fractures of a world, from the widest to the narrowest. */
typedef struct
{
  OrrFracture arcs[N_FRACTURES];
  int n_arcs; /* the number in use */
} OrrFractures;

/* Masks of 0..1: the crack, the ridges beside it, and a wider band of discolored ice. The stain is a sum,
 * which can exceed 1 where fractures cross. */
typedef struct
{
  VFloat crack, ridge, stain;
  VFloat height; /* of the ridges and the trough between them, in radians, for slopes of about 1 */
} VFractureSample;

/* An arc of no width at a random position. MAX_OFFSET, below 1, limits its curvature; 0 gives a great
 * circle. */
OrrFracture orr_fracture_new_random (OrrRandom *random, float max_offset) PER_ISA (orr_fracture_new_random);

/* The relative width of FRACTURE near the direction P: 1 at its center, falling to 0 at both ends. */
VECTOR VFloat
v_fracture_get_taper (const OrrFracture *fracture, V3 p)
{
  return v_saturate (1 + (v3_dot_uniform (p, fracture->center) - 1) * (1 / fracture->extent));
}

void orr_fractures_init (OrrFractures *fractures, OrrRandom *random) PER_ISA (orr_fractures_init);
/* Keeps the first N_ARCS arcs of FRACTURES, and multiplies their widths by WIDTH_FACTOR. */
void orr_fractures_reduce (OrrFractures *fractures, int n_arcs, float width_factor)
    PER_ISA (orr_fractures_reduce);
/* Replaces the first N_STRIPES arcs of FRACTURES with wide, parallel ones around the center of REGION, like
 * the tiger stripes of Enceladus. */
void orr_fractures_set_stripes (OrrFractures *fractures, const OrrSphericalCap *region, int n_stripes,
                                OrrRandom *random) PER_ISA (orr_fractures_set_stripes);
/* Combines all FRACTURES at the direction P, antialiased for texels that are TEXEL_SIZE radians wide. */
VFractureSample v_fractures_sample (const OrrFractures *fractures, V3 p, float texel_size)
    PER_ISA (v_fractures_sample);

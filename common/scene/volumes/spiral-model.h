/* The face-on structure of a galaxy's disc, which is the same in every style: a logarithmic spiral that the
 * tunings (world/generators/galaxy.h) give a bar, a ring, a companion or irregular star clouds. Lengths are
 * in the disc's radii. */
#pragma once

#include "core/style-params.h"
#include "shade/noise.h"
#include "world/generators/galaxy.h"
#include "world/world-class.h"

typedef struct
{
  bool is_stylized;
  const float *tunings; /* borrowed from the OrrWorldParams */
  int n_arms;
  float winding;    /* turns that an arm makes while its radius doubles */
  float bar_radius; /* the half-length of the central bar */
  float roughness, dust;
  /* 0..1; fade out the stylized arms and their dust lanes where they would alias along the minor axis. */
  float arm_contrast, lane_contrast;
  OrrFractal arm_warp, clumps, filaments, segments, streaks, star_clouds, hii_regions;
} OrrSpiralModel;

/* The model's fields at a vector of texels. Densities are about 0..1. */
typedef struct
{
  V3 position;
  VFloat radius;            /* distorted by the irregularity and the companion; at least 1 on the rim */
  VFloat arm_phase;         /* an integer along each arm */
  VFloat arms;              /* the density of the arms, or of what replaces them */
  VFloat clumps, filaments; /* noise around 0 */
  VFloat streaks;           /* noise around 0, elongated along the arms; only for the toon and pixel styles */
  VFloat star_formation;    /* 0 in the core and 1 in the disc */
  VFloat ring, bar, shells; /* densities, without the amplitudes of their tunings */
  VFloat bar_lanes;         /* the density of the dust along the bar's leading edges */
  VFloat companion_distance;
} VSpiralSample;

/* Derives a random model from WORLD's seed, without the detail that a disc of RADIUS pixels, foreshortened by
 * SIN_PITCH, cannot resolve. */
OrrSpiralModel orr_spiral_model_new (const OrrWorldParams *world, OrrStyle style, float radius,
                                     float sin_pitch) PER_ISA (orr_spiral_model_new);

/* Evaluates MODEL at the texture coordinates U, V, whose range 0..1 spans the disc's diameter. */
VSpiralSample orr_spiral_model_sample (const OrrSpiralModel *model, VFloat u, VFloat v)
    PER_ISA (orr_spiral_model_sample);

/* 1 along each arm and 0 midway between two. */
VECTOR VFloat
get_arm_density (VFloat arm_phase)
{
  return 0.5f + 0.5f * v_cos (arm_phase);
}

/* Planetary rings in the equatorial plane: their radial profile, and its intersection with view rays. */
#pragma once

#include "simd/color.h"
#include "simd/geometry.h"
#include "world/appearance.h"

constexpr int ORR_N_RING_BINS = 1024; /* samples of the profile, from the inner edge to the outer */

typedef struct
{
  OrrRingParams params;
  float inner_radius, outer_radius; /* in body radii */
  /* Prefix sums from the inner edge outwards, so that a box filter of any width is one subtraction. The
   * brightness, 0..1, is weighted by opacity. */
  float opacity_sums[ORR_N_RING_BINS + 2], brightness_sums[ORR_N_RING_BINS + 2];
  OrrColor dark_albedo, bright_albedo; /* linear, at a brightness of 0 and 1 */
} OrrRings;

/* Where view rays cross the ring plane, and the filtered profile there. */
typedef struct
{
  V3 position; /* in view space, in body radii */
  VFloat opacity, brightness;
} RingHit;

/* Returns the distance from the body's center to the rings' outer edge, in body radii. */
float orr_rings_get_outer_radius (const OrrRingParams *params) PER_ISA (orr_rings_get_outer_radius);
/* Generates the radial profile of opacity and brightness from SEED. */
void orr_rings_init (OrrRings *rings, const OrrRingParams *params, guint32 seed) PER_ISA (orr_rings_init);

/* Interpolates SUMS linearly at the fractional index BIN, which is clamped to 0..ORR_N_RING_BINS. */
VECTOR VFloat
interpolate_prefix_sum (const float *sums, VFloat bin)
{
  VFloat clamped = v_clamp (bin, 0, ORR_N_RING_BINS), index = v_floor (clamped);
  VWordPair pair = v_gather_pair (sums, v_truncate (index));

  return v_mix ((VFloat) pair.first, (VFloat) pair.second, clamped - index);
}

/* The mean of the profile whose prefix sums are SUMS, over WIDTH radii centered on RADIUS. */
VECTOR VFloat
filter_ring_profile (const OrrRings *rings, const float *sums, VFloat radius, VFloat width)
{
  float bins_per_radius = ORR_N_RING_BINS / (rings->outer_radius - rings->inner_radius);
  VFloat center = (radius - rings->inner_radius) * bins_per_radius,
         n_bins = v_max (width * bins_per_radius, v_splat (1));

  return v_saturate ((interpolate_prefix_sum (sums, center + n_bins * 0.5f)
                      - interpolate_prefix_sum (sums, center - n_bins * 0.5f))
                     / n_bins);
}

/* Returns COSINE, between a ray and the ring plane's normal, with its magnitude raised to at least 0.02, so
 * that it can be a divisor. */
static inline float
orr_clamp_grazing_cosine (float cosine)
{
  return copysignf (MAX (fabsf (cosine), 0.02f), cosine);
}

/* Intersects the view rays through X, Y with the ring plane, whose normal is POLE, and filters the profile
 * over one pixel. All are in view space, and X, Y and PIXEL_SIZE are in body radii. */
VECTOR RingHit
intersect_rings (const OrrRings *rings, OrrVec3 pole, VFloat x, VFloat y, float pixel_size)
{
  float dz_dx = -pole.x / orr_clamp_grazing_cosine (pole.z),
        dz_dy = -pole.y / orr_clamp_grazing_cosine (pole.z);
  V3 position = { x, y, x * dz_dx + y * dz_dy };
  VFloat radius = v_max (v_sqrt (v3_dot (position, position)), v_splat (1e-6f));
  VFloat filter_width = v_sqrt (v_square (x + position.z * dz_dx) + v_square (y + position.z * dz_dy))
                        * (0.95f * pixel_size) / radius;
  /* Nearly edge-on, the filter is so wide that it would smear the rings past their bounding box. */
  VFloat bounds_distance = v_min (rings->outer_radius * sqrtf (MAX (1 - pole.x * pole.x, 0)) - v_abs (x),
                                  rings->outer_radius * sqrtf (MAX (1 - pole.y * pole.y, 0)) - v_abs (y));
  VFloat bounds_coverage = v_saturate (bounds_distance * (1 / pixel_size) + 0.499f);
  VFloat opacity = filter_ring_profile (rings, rings->opacity_sums, radius, filter_width);

  return (RingHit) { position, opacity * bounds_coverage,
                     v_saturate (filter_ring_profile (rings, rings->brightness_sums, radius, filter_width)
                                 / v_max (opacity, v_splat (1e-4f))) };
}

/* Returns the linear albedo for HIT's brightness. */
VECTOR VRgb
get_ring_albedo (const OrrRings *rings, const RingHit *hit)
{
  return rgb_mix (rgb_splat (rings->dark_albedo), rgb_splat (rings->bright_albedo), hit->brightness);
}

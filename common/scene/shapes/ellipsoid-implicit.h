/* Evaluates the implicit function of a displaced ellipsoid (ellipsoid.h) along rays. */
#pragma once

#include "scene/shapes/ellipsoid.h"

constexpr float CREASE_ROUNDING = 0.012f; /* added to the squared distance from the crease, to blunt it */

/* The coefficients of the implicit function along a vector of rays, as a function of distance. */
typedef struct
{
  VFloat constant, linear, quadratic; /* of the squared norm */
  VFloat phases[ORR_N_DISPLACEMENT_WAVES], frequencies[ORR_N_DISPLACEMENT_WAVES];
  VFloat crease_start, crease_slope;
} RayCoefficients;

/* TURNS minus the nearest integer. */
VECTOR VFloat
reduce_turns (VFloat turns)
{
  return turns - v_to_float (v_round (turns));
}

/* A piecewise parabolic approximation of sin (2π TURNS), at a third of the cost of v_sin(). */
VECTOR VFloat
approximate_sin (VFloat turns)
{
  VFloat t = reduce_turns (turns);

  return t * (8 - 16 * v_abs (t));
}

/* Transforms P to the space in which the undisplaced ellipsoid is the unit sphere. */
VECTOR V3
transform_to_unit_sphere (const OrrDisplacedEllipsoid *ellipsoid, V3 p)
{
  V3 local = v_basis_to_body (&ellipsoid->axes, p);

  return (V3) { local.x * ellipsoid->inverse_radii.x, local.y * ellipsoid->inverse_radii.y,
                local.z * ellipsoid->inverse_radii.z };
}

/* Computes RAYS for the points ORIGIN + distance × DIRECTION. */
VECTOR void
ray_coefficients_init (RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, V3 origin, V3 direction)
{
  V3 local_origin = transform_to_unit_sphere (ellipsoid, origin),
     local_direction = transform_to_unit_sphere (ellipsoid, direction);

  rays->constant = v3_dot (local_origin, local_origin);
  rays->linear = 2 * v3_dot (local_origin, local_direction);
  rays->quadratic = v3_dot (local_direction, local_direction);
  rays->crease_start = v3_dot_uniform (origin, ellipsoid->crease.gradient) - ellipsoid->crease.offset;
  rays->crease_slope = v3_dot_uniform (direction, ellipsoid->crease.gradient);
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    {
      rays->phases[i] = v3_dot_uniform (origin, ellipsoid->waves[i].wave_vector) + ellipsoid->waves[i].phase;
      rays->frequencies[i] = v3_dot_uniform (direction, ellipsoid->waves[i].wave_vector);
    }
}

/* The norm at DISTANCE along the rays. */
VECTOR VFloat
evaluate_norm (const RayCoefficients *rays, VFloat distance)
{
  return v_sqrt (v_max_zero (rays->constant + distance * (rays->linear + distance * rays->quadratic)));
}

/* The implicit function at DISTANCE along the rays: negative inside. */
VECTOR VFloat
evaluate_implicit (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, VFloat distance)
{
  /* Three partial sums shorten the chain of dependent additions. */
  VFloat sums[3] = { v_splat (-1) };

#pragma GCC unroll 9
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    sums[i % 3] +=
        ellipsoid->waves[i].amplitude * approximate_sin (rays->phases[i] + rays->frequencies[i] * distance);
  if (ellipsoid->crease.depth != 0)
    sums[2] +=
        ellipsoid->crease.depth
        * v_square (v_max_zero (
            1 - v_sqrt (v_square (rays->crease_start + rays->crease_slope * distance) + CREASE_ROUNDING)));
  return (sums[0] + sums[1]) + (sums[2] + evaluate_norm (rays, distance));
}

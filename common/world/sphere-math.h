/* Rotations of directions, and the falloff kernel of features on the sphere. */
#pragma once

#include "simd/math.h"

/* The biweight kernel (1 − x²)², which falls from 1 at x = 0 to exactly 0 at x = 1 and beyond. */
VECTOR VFloat
v_bell (VFloat x_squared)
{
  return v_square (v_max_zero (1 - x_squared));
}

/* Rotates P eastward about the polar (y) axis, by TURNS × 360°. */
VECTOR V3
v3_rotate_east (V3 p, VFloat turns)
{
  VFloat cosine = v_cos (turns), sine = v_sin (turns);

  return (V3) { p.x * cosine + p.z * sine, p.y, p.z * cosine - p.x * sine };
}

/* Rotates P counterclockwise about the unit vector AXIS by TURNS × 360°, with Rodrigues' formula. */
VECTOR V3
v3_rotate (V3 p, V3 axis, VFloat turns)
{
  V3 projection = v3_scale (axis, v3_dot (p, axis));

  return v3_add (v3_add (projection, v3_scale (v3_subtract (p, projection), v_cos (turns))),
                 v3_scale (v3_cross (axis, p), v_sin (turns)));
}

/* Rasterizes discs without antialiasing, for the pixel style. */
#pragma once

#include "simd/math.h"

/* In pixels. Reducing the radius by this rounds the smallest discs, and avoids a single protruding pixel at
 * each of the four extremes. */
constexpr float PIXEL_DISC_MARGIN = 0.1f;

/* The mask of the pixels inside a disc of DIAMETER pixels. X and Y are the offsets of pixel centers from the
 * disc's center. */
VECTOR VInt
v_is_in_pixel_disc (VFloat x, VFloat y, float diameter)
{
  float radius = diameter / 2 - PIXEL_DISC_MARGIN;

  return x * x + y * y <= radius * radius;
}

/* The mask of v_is_in_pixel_disc() without its outline, which is one pixel thick and has no doubled corners.
 */
VECTOR VInt
v_is_in_pixel_disc_interior (VFloat x, VFloat y, float diameter)
{
  return v_is_in_pixel_disc (v_abs (x) + 1, y, diameter) & v_is_in_pixel_disc (x, v_abs (y) + 1, diameter);
}

/* Scalar arithmetic that libm and GLib lack. */
#pragma once

#include <glib.h>
#include <math.h>

/* Ceiling division, for VALUE ≥ 0 and DIVISOR > 0. */
static inline int
orr_divide_up (int value, int divisor)
{
  return (value + divisor - 1) / divisor;
}
static inline int
orr_round_up (int value, int multiple)
{
  return orr_divide_up (value, multiple) * multiple;
}
/* Linear interpolation: A at T = 0, and B at T = 1. */
static inline float
orr_mix (float a, float b, float t)
{
  return a + (b - a) * t;
}
static inline double
orr_radians (double degrees)
{
  return degrees * (G_PI / 180);
}

/* The paint filter's brush: a pattern of taps, the whole-pixel offsets at which a pixel reads its
 * neighbors. */
#pragma once

#include "texture/plane.h"

constexpr int BRUSH_MAX_TAPS = 6;

/* The size and orientation of the tap pattern. */
typedef struct
{
  int n_taps;                     /* 4 or 6; the four-tap brush uses the pattern's first four */
  double half_length, half_width; /* the maximum tap offsets along and across the angle, in px */
  double angle;                   /* degrees, counterclockwise */
} OrrBrush;

/* A brush's offsets in pixels, with y down, in the order of blending. The offset 0, 0 is omitted. */
typedef struct
{
  int n_taps;
  int x[BRUSH_MAX_TAPS], y[BRUSH_MAX_TAPS];
  OrrRect kernel_extent; /* the bounding box of the offsets and 0, 0 */
} OrrTaps;

/* BRUSH's taps at SCALE times its size. A negative SCALE rotates them by 180°. */
OrrTaps orr_brush_get_taps (OrrBrush brush, double scale) PER_ISA (orr_brush_get_taps);

/* The luma of an sRGB-encoded color, by which taps are compared. */
VECTOR VFloat
rgb_get_luma (VRgb color)
{
  return rgb_dot (color, 0.3f, 0.59f, 0.11f);
}

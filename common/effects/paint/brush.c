/* Scales, rotates and rounds the brush's tap pattern. */
#include "effects/paint/brush.h"

/* The taps' offsets, in units of OrrBrush.half_length and half_width, with y up. */
static const double pattern[BRUSH_MAX_TAPS][2] = { { 0, 0.5 }, { 1, -1 },   { 0, -0.5 },
                                                   { 1, 1 },   { -1, 0.5 }, { -1, -0.5 } };

/* Rounds halves away from zero, even if the platform's sin() or cos() is off in the last bit. */
static int
round_offset (double offset)
{
  return lround (offset * (1 + 1e-9));
}

OrrTaps
orr_brush_get_taps (OrrBrush brush, double scale)
{
  double cosine = cos (orr_radians (brush.angle)), sine = sin (orr_radians (brush.angle));
  OrrTaps taps = { .kernel_extent = ORR_POINT_EXTENT };

  for (int i = 0; i < brush.n_taps; i++)
    {
      double along = pattern[i][0] * brush.half_length * scale,
             across = pattern[i][1] * brush.half_width * scale;
      int x = round_offset (along * cosine - across * sine),
          y = -round_offset (along * sine + across * cosine);

      if (x == 0 && y == 0)
        continue;
      taps.x[taps.n_taps] = x;
      taps.y[taps.n_taps++] = y;
      taps.kernel_extent = orr_extent_include_offset (taps.kernel_extent, x, y);
    }
  return taps;
}

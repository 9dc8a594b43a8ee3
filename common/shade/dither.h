/* Ordered dithering for the pixel style. A tone is one color of a ramp (shade/tone-ramp.h), and a level is a
 * fractional tone index. */
#pragma once

#include "simd/math.h"

/* Returns the offsets to add to the levels of the LANES pixels from X, Y on before rounding. WIDTH, 0..1,
 * sets how much of the interval between two tones is dithered. Up to ½, the offsets are a checkerboard of
 * ±WIDTH / 2, which leaves no isolated pixels; above ½, they become a 2 × 2 ordered pattern. */
VECTOR VFloat
v_get_dither_offsets (int x, int y, float width)
{
  float amplitude = MIN (width, 0.5f) / 2, row_offset = MAX (width - 0.5f, 0) / 4;
  float amount = y & 1 ? amplitude - row_offset : amplitude + row_offset;

  return v_select ((v_iota (x + y) & 1) == 0, v_splat (amount), v_splat (-amount));
}

/* Rounds LEVEL + DITHER to a tone index. The clamp only keeps NaN and overflow out of the conversion, so the
 * index may still lie outside a ramp; tone_ramp_lookup() clamps it. */
VECTOR VInt
v_quantize_tone (VFloat level, VFloat dither)
{
  return v_round (v_clamp (level + dither, -MAX_LANES, 2 * MAX_LANES));
}

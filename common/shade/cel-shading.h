/* Cel shading for the toon and pixel styles. A tone is one color of an OrrToneRamp, and a level is a
 * fractional tone index. An effect computes a level, quantizes it, and looks the color up in the ramp. */
#pragma once

#include "core/style-params.h"
#include "shade/dither.h"
#include "shade/palette.h"
#include "shade/pixel-disc.h"
#include "shade/tone-ramp.h"

/* Returns style->outline_color or, if that is auto, a dark tone of BASE; restricted to the style's
 * palette. */
OrrColor orr_get_outline_color (const OrrStyleArgs *style, OrrColor base) PER_ISA (orr_get_outline_color);

/* Rounds LEVEL to whole tones, except in an antialiased border one pixel wide. SLOPE is the magnitude of the
 * change of LEVEL per pixel. */
VECTOR VFloat
v_quantize_toon_level (VFloat level, VFloat slope)
{
  VFloat clamped = v_clamp (level, -MAX_LANES, 2 * MAX_LANES), lower_tone = v_floor (clamped);

  return lower_tone + v_saturate ((clamped - lower_tone - 0.5f) / v_clamp (slope, 1e-4f, 1) + 0.5f);
}

/* The change of LEVEL per pixel, by forward differences. RIGHT_LEVEL and DOWN_LEVEL are its values one pixel
 * to the right and one pixel down. */
VECTOR VFloat
v_get_gradient_magnitude (VFloat level, VFloat right_level, VFloat down_level)
{
  return v_sqrt (v_square (right_level - level) + v_square (down_level - level));
}

/* The fraction of a pixel that a shape covers. SIGNED_DISTANCE is from the edge to the pixel's center, in
 * pixels, and positive inside. */
VECTOR VFloat
v_get_coverage (VFloat signed_distance)
{
  return v_saturate (signed_distance + 0.5f);
}

/* Like v_get_coverage(), but 0 or 1 in the pixel style. */
VECTOR VFloat
v_get_style_coverage (OrrStyle style, VFloat signed_distance)
{
  return style == ORR_STYLE_PIXEL ? v_select_or_zero (signed_distance > 0, v_splat (1))
                                  : v_get_coverage (signed_distance);
}

constexpr float MIN_DITHER_BORDER = 3.5f; /* px; a narrower dithered border looks like a ragged edge */

/* Quantizes LEVEL for tone_ramp_interpolate(); the realistic STYLE leaves it unchanged. SLOPE is its change
 * per pixel. DITHER, from v_get_dither_offsets(), applies to the pixel style only, and only where the
 * dithered border is wider than MIN_DITHER_BORDER. */
VECTOR VFloat
v_quantize_level (OrrStyle style, VFloat level, VFloat slope, VFloat dither)
{
  if (style == ORR_STYLE_PIXEL)
    return v_to_float (
        v_quantize_tone (level, v_select_or_zero (slope * MIN_DITHER_BORDER < 2 * v_abs (dither), dither)));
  return style == ORR_STYLE_TOON ? v_quantize_toon_level (level, slope) : level;
}

/* Composites the straight COLOR, with alpha COVERAGE, over BOTTOM. BOTTOM and the result are
 * premultiplied. */
VECTOR VRgba
rgba_over_color (VRgba bottom, VRgb color, VFloat coverage)
{
  return (VRgba) { rgb_mix (bottom.rgb, color, coverage), bottom.a + (1 - bottom.a) * coverage };
}

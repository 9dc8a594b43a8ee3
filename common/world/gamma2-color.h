/* Colors encoded with a gamma of 2: the square root of linear light. Generators blend in this space
 * because, in linear light, a bright color such as sand would dominate a dark one such as forest. */
#pragma once

#include "world/color-ramp.h"

/* Converts the sRGB-encoded COLOR to an opaque gamma 2 color. */
static inline OrrColor
orr_color_to_gamma2 (OrrColor color)
{
  OrrColor linear = orr_color_to_linear (color);

  return (OrrColor) { sqrtf (linear.r), sqrtf (linear.g), sqrtf (linear.b), 1 };
}

/* Like color_ramp_sample(), but returns a gamma 2 color. */
VECTOR VRgb
color_ramp_sample_gamma2 (const OrrColorRamp *ramp, VFloat position)
{
  VRgb linear = color_ramp_sample (ramp, position);

  return (VRgb) { v_sqrt (linear.r), v_sqrt (linear.g), v_sqrt (linear.b) };
}

/* Decodes COLOR to linear light, clamped to 0..1. */
VECTOR VRgb
gamma2_to_linear (VRgb color)
{
  return rgb_saturate (rgb_multiply (color, color));
}

/* Interpolates from BASE, at a WEIGHT of 0, to COLOR, at 1. */
VECTOR VRgb
mix_gamma2 (VRgb base, OrrColor color, VFloat weight)
{
  return rgb_mix (base, rgb_splat (color), weight);
}

/* The sepia tone, which several filters apply. */
#pragma once

#include "simd/color.h"

/* Mixes the sRGB-encoded COLOR with its tinted Rec. 601 luma, by AMOUNT in 0..1. */
VECTOR VRgb
rgb_sepia (VRgb color, float amount)
{
  VFloat luma = rgb_dot (color, 0.299f, 0.587f, 0.114f);

  return rgb_mix (color, (VRgb) { luma * 1.2f, luma, luma * 0.8f }, v_splat (amount));
}

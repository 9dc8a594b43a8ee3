/* Blending of emitted light. Values are sRGB-encoded, since game engines composite sprites in that space. */
#pragma once

#include "simd/color.h"

/* The screen blend mode: nearly additive for dim colors, and never above white. */
VECTOR VRgb
rgb_screen (VRgb a, VRgb b)
{
  return (VRgb) { a.r + b.r - a.r * b.r, a.g + b.g - a.g * b.g, a.b + b.b - a.b * b.b };
}

/* Exponential tone mapping. Each channel saturates separately, as on film, so a bright source is white with a
 * colored fringe. */
VECTOR VRgb
rgb_expose (VRgb light)
{
  return (VRgb) { 1 - v_exp (-light.r), 1 - v_exp (-light.g), 1 - v_exp (-light.b) };
}

/* Converts the additive LIGHT of a source that occludes the fraction COVERAGE of the background to a
 * straight-alpha color. Alpha is at least the largest channel, so that the light is exact over black, and
 * faint light never darkens a brighter background. */
VECTOR VRgba
rgba_from_emission (VRgb light, VFloat coverage)
{
  light = rgb_saturate (light);
  return rgba_unpremultiply ((VRgba) { light, v_max (v_saturate (coverage), rgb_max_channel (light)) });
}

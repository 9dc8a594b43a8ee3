/* The parameters and decoding of a user's normal map. Normals have x to the right, y up and z toward the
 * viewer. */
#pragma once

#include "texture/pixel-sampler.h"

/* The parameters "normal-map" and "green-down", for an effect whose struct ARGS has the fields normal_map and
 * green_down. PARAM_PAGE is the dialog's tab; the predicate HAS_MAP activates "green-down". */
#define ORR_NORMAL_MAP_PARAMS(Args, param_page, has_map)                                                     \
  { "normal-map",                                                                                            \
    N_ ("Normal map"),                                                                                       \
    N_ ("A layer whose colors give the direction that each pixel faces"),                                    \
    ORR_FIELD (BUFFER, Args, normal_map),                                                                    \
    .page = (param_page),                                                                                    \
    .flags = ORR_PARAM_RAW_DATA | ORR_PARAM_IMAGE_ALIGNED },                                                 \
  {                                                                                                          \
    "green-down", N_ ("Green points down"),                                                                  \
        N_ ("For normal maps made for Unreal or DirectX; in Godot and Unity, green points up"),              \
        ORR_BOOL (Args, green_down, false), .page = (param_page), .is_sensitive = (has_map)                  \
  }

/* Decodes TEXEL to a unit normal. GREEN_DOWN selects DirectX's convention. A transparent texel faces the
 * viewer. */
VECTOR V3
v3_from_normal_map (VRgba texel, bool green_down)
{
  VRgb c = rgb_mix (rgb_splat ((OrrColor) { 0.5f, 0.5f, 1 }), rgb_saturate (texel.rgb), v_saturate (texel.a));

  return v3_normalize ((V3) { c.r - 0.5f, green_down ? 0.5f - c.g : c.g - 0.5f, c.b - 0.5f });
}

/* Equirectangular, mipmapped textures of four bytes per texel. All textures of a set have one layout, so
 * one Footprint (texture/sampler.h) addresses any of them. */
#pragma once

#include "simd/color.h"

/* The textures of a set, named for their channels in byte order. Colors are stored as the square root of
 * linear light. */
typedef enum : int
{
  ORR_TEXTURE_ALBEDO_SPECULAR,
  ORR_TEXTURE_SLOPE_HEIGHT_BIOME, /* east and north slopes first; the biome is valid at mip level 0 only */
  ORR_TEXTURE_EMISSION_CLOUD,
  ORR_TEXTURE_NIGHT_EMISSION,
  ORR_N_TEXTURE_SLOTS,
} OrrTextureSlot;

constexpr int ORR_N_MIP_LEVELS = 4;
/* The rows of level 0 that make one row of the last level. */
constexpr int ORR_MIP_BAND_HEIGHT = 1 << (ORR_N_MIP_LEVELS - 1);
/* The largest magnitude of a terrain slope that a texel can store; see encode_texel_slope(). */
constexpr float ORR_MAX_SLOPE = 2;

/* Level 0 is WIDTH × WIDTH / 2 texels, and the other levels lie side by side below it. Each level repeats its
 * first two columns after its last, and its last row, so that bilinear taps need no wrapping. */
typedef struct
{
  guint32 *texels[ORR_N_TEXTURE_SLOTS];              /* nullptr for an unused slot */
  int width, stride;                                 /* in texels */
  float level_left[MAX_LANES], level_top[MAX_LANES]; /* each level's origin, laid out for v_lookup() */
} OrrTextureSet;

/* Allocates uninitialized texels for each slot whose bit is set in SLOT_MASK. Clear SET even on failure. */
[[nodiscard]] bool orr_texture_set_init (OrrTextureSet *set, int width, unsigned slot_mask, GError **error)
    PER_ISA (orr_texture_set_init);
void orr_texture_set_clear (OrrTextureSet *set) PER_ISA (orr_texture_set_clear);

/* The rows of STRIDE texels that each slot occupies. */
static inline int
orr_texture_set_get_row_count (const OrrTextureSet *set)
{
  return set->width / 2 + set->width / 4 + 2;
}

/* Returns the first texel of row Y of the mip level LEVEL. Y counts that level's rows. */
guint32 *orr_texture_set_get_row (const OrrTextureSet *set, OrrTextureSlot slot, int level, int y)
    PER_ISA (orr_texture_set_get_row);
/* Builds the mip levels and repeated edges for level 0's rows from TOP up to BOTTOM, both multiples of 8. */
void orr_texture_set_build_mipmaps (const OrrTextureSet *set, OrrTextureSlot slot, int top, int bottom)
    PER_ISA (orr_texture_set_build_mipmaps);

/* Converts a stored color to linear light. */
VECTOR VRgb
decode_texel_color (VRgb stored)
{
  return rgb_multiply (stored, stored);
}

/* Returns the byte that stores SLOPE: 128 ± 127 √(|SLOPE| / ORR_MAX_SLOPE), clamped. */
VECTOR VUint
encode_texel_slope (VFloat slope)
{
  return (VUint) (128
                  + v_round (v_flip_sign (v_sqrt (v_saturate (v_abs (slope) * (1 / ORR_MAX_SLOPE))), slope)
                             * 127));
}

/* The inverse of encode_texel_slope(). STORED is the byte divided by 255. */
VECTOR VFloat
decode_texel_slope (VFloat stored)
{
  VFloat root = stored * (255 / 127.f) - 128 / 127.f;

  return root * v_abs (root) * ORR_MAX_SLOPE;
}

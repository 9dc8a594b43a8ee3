/* A precomputed texture that wraps on both axes, laid out so that one load fetches the four texels of a
 * bilinear sample. */
#pragma once

#include "simd/color.h"

/* A texel is a 32-bit word of two 16-bit or four 8-bit channels. In WORDS, each texel is followed by the one
 * below it, and each row ends with a copy of its first pair. */
typedef struct
{
  int width, height;
  guint32 *words;
} OrrTexture2D;

/* Returns the packed texels whose centers are at U, V, in 0..1. */
typedef VUint (*OrrTexelFunc) (gconstpointer data, VFloat u, VFloat v);

/* Fills TEXTURE by calling TEXEL_FUNC on the thread pool. Fails with ORR_ERROR_MEMORY. */
[[nodiscard]] bool orr_texture_2d_init (OrrTexture2D *texture, int width, int height, OrrTexelFunc texel_func,
                                        gconstpointer data, GError **error) PER_ISA (orr_texture_2d_init);
/* Fills TEXTURE with BUFFER over black, as 8-bit RGBA, downsampled to at most WIDTH × HEIGHT. It uses the
 * thread pool. */
[[nodiscard]] bool orr_texture_2d_init_from_buffer (OrrTexture2D *texture, const OrrBuffer *buffer, int width,
                                                    int height, GError **error)
    PER_ISA (orr_texture_2d_init_from_buffer);

/* Returns the mean of the encoded colors of an 8-bit RGBA texture, with alpha 1. */
OrrColor orr_texture_2d_get_mean (const OrrTexture2D *texture) PER_ISA (orr_texture_2d_get_mean);

static inline void
orr_texture_2d_clear (OrrTexture2D *texture)
{
  g_clear_pointer (&texture->words, orr_free);
}

/* Returns the number of 32-bit words per row. */
static inline int
orr_texture_2d_get_stride (const OrrTexture2D *texture)
{
  return 2 * (texture->width + 1);
}

/* A sample of a two-channel texture. */
typedef struct
{
  VFloat first, second;
} VFloatPair;

/* Packs two values in 0..1 into a texel. */
VECTOR VUint
texture_2d_pack_rg16 (VFloat first, VFloat second)
{
  return v_quantize (first, 65535) | v_quantize (second, 65535) << 16;
}

/* The 2 × 2 texels around a sample position, and the position among them in 0..1. */
typedef struct
{
  VQuad texels; /* top left, bottom left, top right, bottom right */
  VFloat fraction_x, fraction_y;
} VTexelCell;

/* Loads the 2 × 2 texels around U, V, which wrap with a period of 1. */
VECTOR VTexelCell
texture_2d_fetch_cell (const OrrTexture2D *texture, VFloat u, VFloat v)
{
  VFloat x = v_fract (u - 0.5f / texture->width) * (float) texture->width;
  VFloat y = v_fract (v - 0.5f / texture->height) * (float) texture->height;
  VInt column = v_clamp_int (v_truncate (x), 0, texture->width - 1),
       row = v_clamp_int (v_truncate (y), 0, texture->height - 1);

  return (
      VTexelCell) { v_gather_quad (texture->words, row * orr_texture_2d_get_stride (texture) + 2 * column),
                    x - v_to_float (column), y - v_to_float (row) };
}

/* Interpolates the channel at bit SHIFT bilinearly, and normalizes 0..MAX_CODE to 0..1. */
VECTOR VFloat
texel_cell_interpolate (const VTexelCell *cell, int shift, guint32 max_code)
{
#define CORNER(i) v_to_float ((VInt) (cell->texels.word[i] >> shift & max_code))
  return v_mix (v_mix (CORNER (0), CORNER (1), cell->fraction_y),
                v_mix (CORNER (2), CORNER (3), cell->fraction_y), cell->fraction_x)
         * (1.f / max_code);
#undef CORNER
}

/* Samples a texture of two 16-bit channels bilinearly at U, V. The values are in 0..1. */
VECTOR VFloatPair
texture_2d_sample_rg16 (const OrrTexture2D *texture, VFloat u, VFloat v)
{
  VTexelCell cell = texture_2d_fetch_cell (texture, u, v);

  return (VFloatPair) { texel_cell_interpolate (&cell, 0, 65535), texel_cell_interpolate (&cell, 16, 65535) };
}

/* Samples a texture of four 8-bit channels bilinearly at U, V. The values are in 0..1, and not decoded. */
VECTOR VRgba
texture_2d_sample_rgba8 (const OrrTexture2D *texture, VFloat u, VFloat v)
{
  VTexelCell cell = texture_2d_fetch_cell (texture, u, v);

  return (VRgba) { { texel_cell_interpolate (&cell, 0, 255), texel_cell_interpolate (&cell, 8, 255),
                     texel_cell_interpolate (&cell, 16, 255) },
                   texel_cell_interpolate (&cell, 24, 255) };
}

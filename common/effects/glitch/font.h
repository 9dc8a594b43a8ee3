/* Bitmap fonts for the glitch filter. */
#pragma once

#include "simd/isa.h"

constexpr int FONT_BUILT_IN_SIZE = 7; /* px, the width and height of a built-in glyph */
constexpr int FONT_MAX_WIDTH = 32;    /* px, the bits in a row */

/* Glyphs of WIDTH × HEIGHT pixels, with one bit per pixel. */
typedef struct
{
  int width, height, n_glyphs;
  /* HEIGHT rows for each glyph. Bit 0 is the leftmost pixel, and a set bit is drawn. Free with orr_free(),
   * even after a failed init. */
  guint32 *rows;
} OrrFont;

/* Decodes the font in font.txt. Fails if out of memory. */
[[nodiscard]] bool orr_font_init_built_in (OrrFont *font, GError **error) PER_ISA (orr_font_init_built_in);
/* Splits the image ATLAS into glyphs of WIDTH × HEIGHT, and omits the blank ones. WIDTH is at most
 * FONT_MAX_WIDTH. Fails if no glyph remains, or if out of memory. */
[[nodiscard]] bool orr_font_init_from_atlas (OrrFont *font, const OrrPixels *atlas, int width, int height,
                                             GError **error) PER_ISA (orr_font_init_from_atlas);

/* Converts a user's glyph atlas, an image with a grid of glyphs, to a bitmap font. "Ink" is the pixels that
 * belong to a glyph and not to the background. */
#include "effects/glitch/font.h"
#include "simd/color.h"

/* Which pixels of an atlas are ink: the opaque, the dark or the light ones. */
typedef enum : int
{
  INK_OPAQUE,
  INK_DARK,
  INK_LIGHT
} GlitchInkRule;

VECTOR VInt
is_ink (VRgba pixel, GlitchInkRule rule)
{
  VInt is_light = rgb_max_channel (pixel.rgb) >= 0.5f;

  return rule == INK_OPAQUE ? pixel.a >= 0.5f : rule == INK_LIGHT ? is_light : ~is_light;
}

static gint64
count_ink_pixels (const OrrPixels *atlas, GlitchInkRule rule)
{
  gint64 count = 0;

  ORR_EACH_SPAN (atlas->rect, x, y, n_pixels)
    {
      VInt mask = is_ink (pixels_load (atlas, x, y, n_pixels), rule);
      for (int lane = 0; lane < MIN (n_pixels, LANES); lane++)
        count -= mask[lane];
    }
  return count;
}

/* Returns INK_OPAQUE if any pixel of ATLAS has an alpha below 0.5. Otherwise the ink is the dark or the light
 * pixels, whichever are fewer. */
static GlitchInkRule
detect_ink_rule (const OrrPixels *atlas)
{
  gint64 n_pixels = (gint64) atlas->rect.width * atlas->rect.height;

  if (count_ink_pixels (atlas, INK_OPAQUE) < n_pixels)
    return INK_OPAQUE;
  return 2 * count_ink_pixels (atlas, INK_LIGHT) < n_pixels ? INK_LIGHT : INK_DARK;
}

/* Converts CELL of ATLAS to one bit mask per row in ROWS. Returns false if the cell is blank. */
static bool
read_glyph (const OrrPixels *atlas, OrrRect cell, GlitchInkRule rule, guint32 *rows)
{
  guint32 any_bits = 0;

  memset (rows, 0, cell.height * sizeof *rows);
  ORR_EACH_SPAN (cell, x, y, n_pixels)
    {
      VInt mask = is_ink (pixels_load (atlas, x, y, n_pixels), rule);
      for (int lane = 0; lane < MIN (n_pixels, LANES); lane++)
        any_bits |= rows[y - cell.y] |= (mask[lane] & 1U) << (x - cell.x + lane);
    }
  return any_bits != 0;
}

bool
orr_font_init_from_atlas (OrrFont *font, const OrrPixels *atlas, int width, int height, GError **error)
{
  int n_columns = atlas->rect.width / width, n_cells = n_columns * (atlas->rect.height / height);
  GlitchInkRule rule = detect_ink_rule (atlas);

  *font = (OrrFont){ width, height, 0, orr_alloc (sizeof (guint32) * height * MAX (n_cells, 1), error) };
  if (!font->rows)
    return false;
  for (int i = 0; i < n_cells; i++)
    font->n_glyphs +=
        read_glyph (atlas, (OrrRect){ i % n_columns * width, i / n_columns * height, width, height }, rule,
                    font->rows + font->n_glyphs * height);
  if (font->n_glyphs == 0)
    g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                 _ ("The atlas holds no glyph of %d × %d pixels. Choose a layer with glyphs on a plain or "
                    "transparent ground, or set “glyph-width” and “glyph-height” to their size."),
                 width, height);
  return font->n_glyphs > 0;
}

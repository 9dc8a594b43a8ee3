/* The glitch filter's built-in font, decoded from the text in font.txt. */
#include "effects/glitch/font.h"

constexpr int GLYPHS_PER_BAND = 13;
constexpr int GLYPH_PITCH = FONT_BUILT_IN_SIZE + 1; /* a space or a newline follows each row of a glyph */
constexpr int LINE_LENGTH = GLYPHS_PER_BAND * GLYPH_PITCH;
constexpr int BAND_LENGTH = FONT_BUILT_IN_SIZE * LINE_LENGTH;

/* The glyphs, with '#' for a set pixel and '.' for a clear one. A band is FONT_BUILT_IN_SIZE lines that hold
 * GLYPHS_PER_BAND glyphs side by side. A low "strength" argument shows only the last glyphs, so the most
 * unusual ones come last. */
static const char font_text[] = {
#embed "font.txt"
};
static_assert (sizeof font_text % BAND_LENGTH == 0, "font.txt must hold whole bands, with LF line endings");

bool
orr_font_init_built_in (OrrFont *font, GError **error)
{
  constexpr int size = FONT_BUILT_IN_SIZE;
  constexpr int n_glyphs = sizeof font_text / BAND_LENGTH * GLYPHS_PER_BAND;

  *font = (OrrFont){ size, size, n_glyphs, orr_alloc (sizeof (guint32[size]) * n_glyphs, error) };
  if (!font->rows)
    return false;
  for (int glyph = 0; glyph < n_glyphs; glyph++)
    {
      int glyph_start = glyph / GLYPHS_PER_BAND * BAND_LENGTH + glyph % GLYPHS_PER_BAND * GLYPH_PITCH;

      for (int y = 0; y < size; y++)
        {
          guint32 row = 0;

          for (int x = 0; x < size; x++)
            row |= (guint32) (font_text[glyph_start + y * LINE_LENGTH + x] == '#') << x;
          font->rows[glyph * size + y] = row;
        }
    }
  return true;
}

#include "io/palette-file.h"
#include "core/key-file.h"

#define GPL_MAGIC "GIMP Palette"

/* A .gpl line: red, green and blue, and optionally more, which is a name or Aseprite's alpha. */
#define GPL_COLOR_PATTERN "^([0-9]{1,9})\\s+([0-9]{1,9})\\s+([0-9]{1,9})(\\s|$)"
#define GPL_HEADER_PATTERN "^(name|columns|channels)\\s*:"
/* "#" starts a comment, unless a word of hexadecimal digits follows it, which may be a mistyped color. */
#define HEX_COMMENT_PATTERN "(;|//|#(?![0-9a-f]{3,}([\\s,;]|$))(?![0-9a-f]*[0-9])).*"

constexpr glong MAX_EXCERPT_CHARS = 40;

static void
append_color (GArray *colors, OrrPackedColor packed)
{
  OrrColor color = orr_color_unpack (packed);

  g_array_append_val (colors, color);
}

/* Returns a reference to COLORS, or nullptr if it is empty or too long. */
static GArray *
check_color_count (GArray *colors, GError **error)
{
  if (colors->len == 0)
    orr_set_format_error (error, _ ("It has no colors. Choose a .gpl, .hex or PNG file with at least one."));
  else if (colors->len > ORR_MAX_COLORS)
    g_set_error (
        error, ORR_ERROR, ORR_ERROR_LIMIT,
        _ ("It has more than %d colors. Choose a smaller palette, or an image with only flat swatches."),
        ORR_MAX_COLORS);
  else
    return g_array_ref (colors);
  return nullptr;
}

/* Appends the color in LINE of a .gpl file, if it has one, to COLORS. Returns false if LINE is invalid. */
static bool
parse_gpl_line (const char *line, GArray *colors)
{
  g_autoptr (GRegex) pattern = g_regex_new (GPL_COLOR_PATTERN, 0, 0, nullptr);
  g_autoptr (GMatchInfo) match = nullptr;
  OrrPackedColor color = 0;

  if (!g_regex_match (pattern, line, 0, &match))
    return line[0] == '#' || g_regex_match_simple (GPL_HEADER_PATTERN, line, G_REGEX_CASELESS, 0);
  for (int channel = 0; channel < 3; channel++)
    {
      g_autofree char *digits = g_match_info_fetch (match, channel + 1);
      guint64 value;

      if (!g_ascii_string_to_unsigned (digits, 10, 0, 255, &value, nullptr))
        return false;
      color |= value << 8 * channel;
    }
  append_color (colors, color);
  return true;
}

/* Like parse_gpl_line(), for a .hex file, in which a line may have several colors. */
static bool
parse_hex_line (const char *line, GArray *colors)
{
  g_auto (GStrv) parts = g_regex_split_simple (HEX_COMMENT_PATTERN, line, G_REGEX_CASELESS, 0);
  g_auto (GStrv) words = g_strsplit_set (parts[0] ? parts[0] : "", " \t,\"", -1);
  OrrPackedColor color;

  for (char **word = words; *word; word++)
    {
      if (!**word)
        continue;
      if (!orr_packed_color_parse (*word + (g_ascii_strncasecmp (*word, "0x", 2) == 0 ? 2 : 0), &color))
        return false;
      append_color (colors, color);
    }
  return true;
}

/* Returns TEXT as UTF-8 without a byte order mark, or nullptr if it is binary or UTF-16. Only names and
 * comments can have other characters than ASCII, so their encoding does not matter. Compatibility
 * normalization turns a no-break space into a space. */
static char *
decode_text (const char *text, gsize length, GError **error)
{
  if (length > 0 && memchr (text, 0, length))
    {
      orr_set_format_error (error, _ ("It is neither a PNG image nor UTF-8 text. Save it as one of them."));
      return nullptr;
    }

  g_autofree char *valid = g_utf8_make_valid (length > 0 ? text : "", length);
  return g_utf8_normalize (g_str_has_prefix (valid, "\ufeff") ? g_utf8_next_char (valid) : valid, -1,
                           G_NORMALIZE_ALL_COMPOSE);
}

static void
set_line_error (int line_number, const char *line, bool is_gpl, GError **error)
{
  g_autofree char *excerpt = g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), MAX_EXCERPT_CHARS));

  orr_set_format_error (
      error, _ ("Line %d, “%s”, is not a color. %s"), line_number, excerpt,
      is_gpl ? _ ("Write red, green and blue from 0 to 255, separated by spaces.")
             : _ ("Write six hexadecimal digits, such as ff8800, or start a .gpl file with the "
                  "line “GIMP Palette”."));
}

GArray *
orr_palette_parse_text (const char *text, gsize length, GError **error)
{
  g_autofree char *decoded = decode_text (text, length, error);

  if (!decoded)
    return nullptr;

  g_auto (GStrv) lines = g_regex_split_simple ("\r\n?|\n", decoded, 0, 0);
  g_autoptr (GArray) colors = g_array_new (false, false, sizeof (OrrColor));
  bool is_gpl = false;
  for (int i = 0; lines[i] && colors->len <= ORR_MAX_COLORS; i++)
    {
      const char *line = g_strstrip (lines[i]);

      if (colors->len == 0 && g_ascii_strncasecmp (line, GPL_MAGIC, strlen (GPL_MAGIC)) == 0)
        is_gpl = true;
      else if (*line && !(is_gpl ? parse_gpl_line : parse_hex_line) (line, colors))
        {
          set_line_error (i + 1, line, is_gpl, error);
          return nullptr;
        }
    }
  return check_color_count (colors, error);
}

/* The pixel at X, Y as an opaque color, or 0 if it is fully transparent. */
static guint32
get_swatch_pixel (const OrrPixels *image, int x, int y)
{
  guint32 pixel = *(const guint32 *) orr_pixels_get_address (image, x, y);

  return pixel & ~ORR_PACKED_COLOR_MASK ? pixel | ~ORR_PACKED_COLOR_MASK : 0;
}

static int
get_greatest_common_divisor (int a, int b)
{
  return b == 0 ? a : get_greatest_common_divisor (b, a % b);
}

/* Returns the largest cell size on whose grid all of IMAGE's edges lie. */
static OrrRect
measure_cell (const OrrPixels *image)
{
  OrrRect cell = image->rect;

  for (int y = 0; y < image->rect.height; y++)
    for (int x = 0; x < image->rect.width; x++)
      {
        if (x > 0 && get_swatch_pixel (image, x, y) != get_swatch_pixel (image, x - 1, y))
          cell.width = get_greatest_common_divisor (x, cell.width);
        if (y > 0 && get_swatch_pixel (image, x, y) != get_swatch_pixel (image, x, y - 1))
          cell.height = get_greatest_common_divisor (y, cell.height);
      }
  return cell;
}

/* In a row or a column of square cells, each cell is an entry, so that a repeated color keeps its index. In
 * another row or column, equal neighbors are one swatch of uneven size. In a grid, any repeated color may be
 * padding or a border. */
GArray *
orr_palette_read_swatches (const OrrPixels *image, GError **error)
{
  g_autoptr (GArray) colors = g_array_new (false, false, sizeof (OrrColor));
  g_autoptr (GHashTable) seen = g_hash_table_new (nullptr, nullptr);
  OrrRect cell = measure_cell (image);
  int n_columns = image->rect.width / cell.width, n_rows = image->rect.height / cell.height;
  bool is_strip = n_columns == 1 || n_rows == 1,
       is_regular = is_strip && cell.width == cell.height && n_columns * n_rows <= ORR_MAX_COLORS;
  guint32 previous = 0;

  for (int i = 0; i < n_columns * n_rows && colors->len <= ORR_MAX_COLORS; i++)
    {
      guint32 pixel = get_swatch_pixel (image, i % n_columns * cell.width, i / n_columns * cell.height);
      bool is_entry =
          is_strip ? is_regular || pixel != previous : g_hash_table_add (seen, GUINT_TO_POINTER (pixel));

      if (pixel != 0 && is_entry)
        append_color (colors, pixel);
      previous = pixel;
    }
  return check_color_count (colors, error);
}

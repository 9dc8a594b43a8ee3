#include "layers/frame-name.h"

/* Returns NAME in lowercase NFKC, without format characters and with ASCII digits. GIMP's translations use
 * full-width parentheses (Chinese) and other digits (Persian). */
static char *
normalize_name (const char *name)
{
  g_autofree char *composed = name ? g_utf8_normalize (name, -1, G_NORMALIZE_NFKC) : nullptr;
  GString *result = g_string_new (nullptr);

  for (const char *cursor = composed; cursor && *cursor; cursor = g_utf8_next_char (cursor))
    {
      gunichar character = g_utf8_get_char (cursor);

      if (g_unichar_isdigit (character))
        g_string_append_c (result, (char) ('0' + g_unichar_digit_value (character)));
      else if (g_unichar_type (character) != G_UNICODE_FORMAT)
        g_string_append_unichar (result, g_unichar_tolower (character));
    }
  return g_string_free (result, false);
}

/* Sets the duration and disposal fields of PARSED from the parenthesized tags in NAME. */
static void
parse_tags (const char *name, OrrFrameName *parsed)
{
  static GRegex *tags;
  g_autoptr (GMatchInfo) match = nullptr;

  /* The units are those of GIMP's translations. */
  if (!tags)
    tags = g_regex_new ("\\(\\s*(?|([0-9]{1,9}(?:[.,][0-9]+)?)\\s*(?:ms|mse[ck]|мс|毫秒|ミリ秒)"
                        "|(combine|replace|!))\\s*\\)",
                        0, 0, nullptr);
  for (g_regex_match (tags, name, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, nullptr))
    {
      g_autofree char *tag = g_match_info_fetch (match, 1);

      if (g_ascii_isdigit (*tag))
        {
          double duration = g_ascii_strtod (g_strdelimit (tag, ",", '.'), nullptr);

          parsed->has_duration_tag = true;
          if (duration > 0)
            parsed->duration = MAX (duration, 1);
        }
      else if (*tag == '!' && parsed->disposal_tag == ORR_TAG_COMBINE)
        parsed->disposal_tag = ORR_TAG_RESTORE;
      else if (*tag != '!' && parsed->disposal_tag == ORR_TAG_NONE) /* GIMP also uses the first one */
        parsed->disposal_tag = g_str_equal (tag, "combine") ? ORR_TAG_COMBINE : ORR_TAG_REPLACE;
    }
}

/* Sets the number and stem_hash of PARSED from the stem of NAME: the text outside its parenthesized tags. */
static void
parse_stem (const char *name, OrrFrameName *parsed)
{
  static GRegex *suffixes;

  if (!suffixes)
    suffixes = g_regex_new ("\\([^()]*\\)| #[0-9]+$", 0, 0, nullptr);

  g_autofree char *stem = g_regex_replace_literal (suffixes, name, -1, 0, " ", 0, nullptr);
  for (char *cursor = stem; cursor && *cursor;)
    if (g_ascii_isdigit (*cursor))
      {
        guint64 number = g_ascii_strtoull (cursor, &cursor, 10);
        parsed->number = (int) MIN (number, G_MAXINT);
      }
    else
      {
        gunichar character = g_utf8_get_char (cursor);

        if (g_unichar_isalpha (character))
          parsed->stem_hash = parsed->stem_hash * 31 + character;
        cursor = g_utf8_next_char (cursor);
      }
}

OrrFrameName
orr_layer_parse_name (GimpLayer *layer)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));
  g_autofree char *normalized = normalize_name (name);
  OrrFrameName parsed = {};

  parse_tags (normalized, &parsed);
  parse_stem (normalized, &parsed);
  return parsed;
}

#include "io/godot-resource.h"
#include "io/file-system.h"

#include <stdlib.h>

char *
orr_godot_quote (const char *text)
{
  GString *quoted = g_string_new (text);

  g_string_replace (quoted, "\\", "\\\\", 0);
  g_string_replace (quoted, "\"", "\\\"", 0);
  g_string_replace (quoted, "\n", "\\n", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (quoted, '"'), '"'), false);
}

void
orr_godot_inherit_uid (GString *text, const char *path)
{
  g_autofree char *existing = orr_read_text_file (path);
  g_autoptr (GRegex) regex =
      g_regex_new ("\\A\\[gd_(?:scene|resource)\\b[^\\]]*( uid=\"uid://\\w+\")", G_REGEX_RAW, 0, nullptr);
  g_autoptr (GMatchInfo) match = nullptr;

  if (!existing || !g_regex_match (regex, existing, 0, &match))
    return;

  g_autofree char *attribute = g_match_info_fetch (match, 1);
  g_string_insert (text, (gssize) strcspn (text->str, "]"), attribute);
}

/* Appends MATCH to RESULT: a string unchanged, and a number or boolean in a canonical format. Godot keeps
 * single precision, and its versions print different numbers of digits. Godot 4.7 stores an animation's
 * "loop" as a number. */
static gboolean
append_normalized_value (const GMatchInfo *match, GString *result, gpointer)
{
  g_autofree char *token = g_match_info_fetch (match, 0);
  double value = g_str_equal (token, "true") ? 1 : (float) g_ascii_strtod (token, nullptr) + 0.0;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (*token == '"')
    g_string_append (result, token);
  else
    g_string_append (
        result, g_ascii_formatd (digits, sizeof digits, value == round (value) ? "%.0f" : "%.4g", value));
  return false;
}

static int
compare_strings (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
orr_godot_normalize_resource (const char *text)
{
  /* Godot adds identifiers, renames the external resources and makes their paths absolute. */
  g_autoptr (GRegex) generated_text_regex =
      g_regex_new ("\\r| uid=\"[^\"]*\"| (?:load_steps|format|unique_id)=\\d+"
                   "| id=\"[^\"]*\"(?=\\])|(?<=ExtResource\\()\"[^\"]*\""
                   "|(?<= path=\")res://(?:[^\"/]*/)*",
                   G_REGEX_RAW, 0, nullptr);
  g_autoptr (GRegex) value_regex =
      g_regex_new ("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\b(?:true|false)\\b|-?\\b\\d+(?:\\.\\d*)?(?:e[-+]?\\d+)?",
                   G_REGEX_RAW, 0, nullptr);
  g_autofree char *stripped = g_regex_replace_literal (generated_text_regex, text, -1, 0, "", 0, nullptr);
  g_autofree char *rounded = stripped ? g_regex_replace_eval (value_regex, stripped, -1, 0, 0,
                                                              append_normalized_value, nullptr, nullptr)
                                      : nullptr;
  g_auto (GStrv) lines = g_strsplit (rounded ? rounded : text, "\n", -1);
  GString *result = g_string_new (nullptr);

  /* Godot also reorders sections and properties, but not the elements of an array. */
  guint n_lines = g_strv_length (lines), n_sorted = 0;
  while (n_sorted < n_lines && !g_str_has_prefix (lines[n_sorted], "animations = "))
    n_sorted++;
  qsort (lines, n_sorted, sizeof *lines, compare_strings);
  for (guint i = 0; i < n_lines; i++)
    if (*lines[i])
      g_string_append_c (g_string_append (result, lines[i]), '\n');
  return g_string_free (result, false);
}

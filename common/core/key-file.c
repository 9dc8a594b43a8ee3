#include "core/key-file.h"

constexpr gsize MAX_FILE_BYTES = 1 << 20;

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool
orr_set_format_error (GError **error, const char *format, ...)
{
  va_list values;

  va_start (values, format);
  g_propagate_error (error, g_error_new_valist (ORR_ERROR, ORR_ERROR_FILE, format, values));
  va_end (values);
  return false;
}

GMappedFile *
orr_map_text_file (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, false, error);

  if (!file || g_mapped_file_get_length (file) <= MAX_FILE_BYTES)
    return g_steal_pointer (&file);

  g_autofree char *display_name = g_filename_display_name (path);
  g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
               _ ("%s exceeds the limit of 1 MiB. Check that it is the right file."), display_name);
  return nullptr;
}

GKeyFile *
orr_key_file_parse (const char *text, gsize length, GError **error)
{
  gsize bom_length = strlen (BYTE_ORDER_MARK),
        start = length >= bom_length && memcmp (text, BYTE_ORDER_MARK, bom_length) == 0 ? bom_length : 0;

  if (length > 0 && !g_utf8_validate_len (text, length, nullptr))
    {
      orr_set_format_error (error, _ ("It is not UTF-8 text. Save it as UTF-8."));
      return nullptr;
    }

  g_autoptr (GKeyFile) file = g_key_file_new ();
  /* GKeyFile does not end a line at a lone carriage return. */
  g_autofree char *lines = g_strdelimit (g_strndup (length ? text + start : "", length - start), "\r", '\n');
  if (*lines && !g_key_file_load_from_data (file, lines, length - start, G_KEY_FILE_KEEP_TRANSLATIONS, error))
    return nullptr;
  return g_steal_pointer (&file);
}

const char *
orr_strv_find_case_insensitive (char **names, const char *name)
{
  for (; names && *names; names++)
    if (g_ascii_strcasecmp (*names, name) == 0)
      return *names;
  return nullptr;
}

char *
orr_key_file_get_header_value (GKeyFile *file, const char *name)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, nullptr);
  const char *group = orr_strv_find_case_insensitive (groups, ORR_HEADER_GROUP);
  g_auto (GStrv) keys = group ? g_key_file_get_keys (file, group, nullptr, nullptr) : nullptr;
  const char *key = orr_strv_find_case_insensitive (keys, name);

  return key ? g_strstrip (g_key_file_get_value (file, group, key, nullptr)) : nullptr;
}

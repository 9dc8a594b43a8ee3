#include "io/transaction/manifest.h"
#include "io/file-system.h"

#define MANIFEST_SIGNATURE "# Orrery manifest 1\n"
#define OVERWRITE_NOTICE                                                                                     \
  "# The next export of this name may replace or remove these files, unless they have changed.\n"

char *
orr_manifest_build_path (const OrrFileRequest *request)
{
  return g_strconcat (orr_file_request_get_main_path (request), ".orrery", nullptr);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer)
{
  return strcmp (a, b);
}

GTree *
orr_manifest_new (void)
{
  return g_tree_new_full (compare_names, nullptr, g_free, g_free);
}

GTree *
orr_manifest_read (const OrrFileRequest *request)
{
  g_autofree char *path = orr_manifest_build_path (request), *text = orr_read_text_file (path);

  if (!text || !g_str_has_prefix (text, MANIFEST_SIGNATURE))
    return nullptr;

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GTree *manifest = orr_manifest_new ();
  for (char **line = lines; *line; line++)
    {
      const char *separator = **line == '#' ? nullptr : strchr (*line, ' ');
      g_autofree char *name = separator ? g_uri_unescape_string (separator + 1, nullptr) : nullptr;

      if (name && orr_file_request_is_sibling_name (request, name))
        g_tree_replace (manifest, g_steal_pointer (&name), g_strndup (*line, separator - *line));
    }
  return manifest;
}

/* Appends the line "DIGEST NAME" to TEXT, with NAME URI-escaped. */
static gboolean
append_entry (gpointer name, gpointer digest, gpointer text)
{
  g_string_append_printf (text, "%s ", (const char *) digest);
  g_string_append_c (g_string_append_uri_escaped (text, name, nullptr, true), '\n');
  return false;
}

char *
orr_manifest_serialize (GTree *manifest)
{
  GString *text = g_string_new (MANIFEST_SIGNATURE OVERWRITE_NOTICE);

  g_tree_foreach (manifest, append_entry, text);
  return g_string_free (text, false);
}

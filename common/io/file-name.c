#include "io/file-name.h"

/* The position in PATH of EXTENSION, if PATH ends with it in any letter case; otherwise nullptr. */
static const char *
find_extension (const char *path, const char *extension)
{
  size_t length = strlen (path), extension_length = strlen (extension);

  if (length < extension_length || g_ascii_strcasecmp (path + length - extension_length, extension) != 0)
    return nullptr;
  return path + length - extension_length;
}

bool
orr_path_has_extension (const char *path, const char *extension)
{
  return find_extension (path, extension) != nullptr;
}

bool
orr_check_file_name (const char *path, const char *main_extension, bool is_referenced, GError **error)
{
  g_autofree char *name = g_path_get_basename (path), *display_name = g_filename_display_name (path);

  if (strchr (name, '.') && !find_extension (name, main_extension))
    g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                 _ ("“%s” has an unsupported extension. End its name with “%s”."), display_name,
                 main_extension);
  else if (is_referenced && !g_utf8_validate (name, -1, nullptr))
    g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                 _ ("The name of “%s” is not UTF-8, so other files cannot refer to it. Choose another name "
                    "for “file”."),
                 display_name);
  else
    return true;
  return false;
}

char *
orr_build_sibling_path (const char *path, const char *main_extension, const char *suffix,
                        const char *extension)
{
  const char *given_extension = find_extension (path, main_extension);
  g_autofree char *stem = given_extension ? g_strndup (path, given_extension - path) : g_strdup (path);

  if (given_extension && g_str_equal (extension, main_extension))
    extension = given_extension;
  return g_strconcat (stem, suffix, extension, nullptr);
}

char *
orr_resolve_sibling_name (const char *main_path, const char *name)
{
  g_autofree char *directory = g_path_get_dirname (main_path);

  return g_build_filename (directory, name, nullptr);
}

bool
orr_is_sibling_name (const char *main_path, const char *const *extensions, const char *name)
{
  g_autofree char *main_name = g_path_get_basename (main_path);
  g_autofree char *stem = orr_build_sibling_path (main_name, extensions[0], "", "");

  if (!g_str_has_prefix (name, stem) || strpbrk (name, "/" G_DIR_SEPARATOR_S))
    return false;

  const char *suffix = name + strlen (stem);
  for (; *extensions; extensions++)
    {
      const char *extension = find_extension (suffix, *extensions);
      if (extension && (extension == suffix || *suffix == '-'))
        return true;
    }
  return false;
}

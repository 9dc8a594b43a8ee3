#include "io/presets/preset-files.h"
#include "core/key-file.h"

constexpr int MAX_NAME_BYTES = 200;

#define EXTENSION ".preset"
/* Characters that some file system rejects in a name. They are rejected everywhere, to keep presets portable.
 */
#define FORBIDDEN_NAME_CHARACTERS "/\\:*?\"<>|\t\r\n"

/* Adds the names of the preset files in ROOT's subdirectory for EFFECT to NAMES. */
static void
collect_preset_names (const char *root, const OrrEffect *effect, GPtrArray *names)
{
  g_autofree char *path = g_build_filename (root, effect->name, nullptr);
  g_autoptr (GDir) directory = g_dir_open (path, 0, nullptr);

  for (const char *file; directory && (file = g_dir_read_name (directory));)
    if (*file != '.' && g_str_has_suffix (file, EXTENSION) && g_utf8_validate (file, -1, nullptr))
      g_ptr_array_add (names, g_strndup (file, strlen (file) - strlen (EXTENSION)));
}

/* Collates two names, ignoring letter case and Unicode normalization. */
static int
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree char *folded_a = g_utf8_casefold (a, -1);
  g_autofree char *folded_b = g_utf8_casefold (b, -1);

  return g_utf8_collate (folded_a, folded_b);
}

static int
compare_name_pointers (gconstpointer a, gconstpointer b)
{
  return compare_names (*(char *const *) a, *(char *const *) b);
}

/* The path of EFFECT's preset NAME under ROOT, or nullptr. */
static char *
find_preset_path (const char *root, const OrrEffect *effect, const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (g_utf8_validate (name, -1, nullptr))
    collect_preset_names (root, effect, names);
  for (guint i = 0; i < names->len; i++)
    if (compare_names (names->pdata[i], name) == 0)
      return g_strconcat (root, G_DIR_SEPARATOR_S, effect->name, G_DIR_SEPARATOR_S, names->pdata[i],
                          EXTENSION, nullptr);
  return nullptr;
}

GStrv
orr_preset_list_names (const OrrPresetDirectories *directories, const OrrEffect *effect)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (; effect; effect = effect->preset_parent)
    {
      collect_preset_names (directories->user, effect, names);
      collect_preset_names (directories->shipped, effect, names);
    }
  /* The sort is stable, so the user's preset precedes a shipped one of the same name, and is kept. */
  g_ptr_array_sort (names, compare_name_pointers);
  for (guint i = names->len; i-- > 1;)
    if (compare_names (names->pdata[i], names->pdata[i - 1]) == 0)
      g_ptr_array_remove_index (names, i);
  g_ptr_array_add (names, nullptr);
  return (GStrv) g_ptr_array_free (names, false);
}

/* Parses the file at PATH, and sets the preset's directory. */
static OrrPreset *
read_preset_file (const OrrEffect *effect, const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = orr_map_text_file (path, error);
  g_autofree char *origin = g_filename_display_name (path);

  if (!file)
    return nullptr;

  OrrPreset *preset = orr_preset_parse (effect, g_mapped_file_get_contents (file),
                                        g_mapped_file_get_length (file), ORR_PRESET_EDITABLE, origin, error);
  if (preset)
    preset->directory = g_path_get_dirname (path);
  return preset;
}

OrrPreset *
orr_preset_load (const OrrPresetDirectories *directories, const OrrEffect *effect, const char *name,
                 GError **error)
{
  g_autofree char *path = nullptr;

  for (const OrrEffect *owner = effect; owner && !path; owner = owner->preset_parent)
    if (!(path = find_preset_path (directories->user, owner, name)))
      path = find_preset_path (directories->shipped, owner, name);
  if (path || g_file_test (name, G_FILE_TEST_IS_REGULAR))
    return read_preset_file (effect, path ? path : name, error);

  g_auto (GStrv) names = orr_preset_list_names (directories, effect);
  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *display_name = g_utf8_make_valid (name, -1);
  if (*list)
    g_set_error (error, ORR_ERROR, ORR_ERROR_FILE, _ ("There is no preset or file “%s”. Choose one of: %s."),
                 display_name, list);
  else
    g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                 _ ("There is no preset or file “%s”. Save one in the dialog first."), display_name);
  return nullptr;
}

bool
orr_preset_is_user_defined (const OrrPresetDirectories *directories, const OrrEffect *effect,
                            const char *name)
{
  g_autofree char *path = find_preset_path (directories->user, effect, name);

  return path != nullptr;
}

bool
orr_preset_save (const OrrPresetDirectories *directories, const OrrArgs *args, const char *name,
                 GError **error)
{
  if (!*name || *name == '.' || strpbrk (name, FORBIDDEN_NAME_CHARACTERS) || strlen (name) > MAX_NAME_BYTES)
    {
      g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                           _ ("A preset’s name is also its file name. Give a short one that does not start "
                              "with a dot and has none of / \\ : * ? \" < > |"));
      return false;
    }
  g_autofree char *directory = g_build_filename (directories->user, args->effect->name, nullptr);
  g_autofree char *path = find_preset_path (directories->user, args->effect, name);
  g_autofree char *text = orr_preset_serialize (args, nullptr);

  if (!path)
    path = g_strconcat (directory, G_DIR_SEPARATOR_S, name, EXTENSION, nullptr);
  /* If this fails, g_file_set_contents() fails too, and reports the cause. */
  g_mkdir_with_parents (directory, 0777);
  return g_file_set_contents (path, text, -1, error);
}

bool
orr_preset_delete (const OrrPresetDirectories *directories, const OrrEffect *effect, const char *name,
                   GError **error)
{
  g_autofree char *path = find_preset_path (directories->user, effect, name);

  if (!path)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                   _ ("“%s” is not one of your presets, so it cannot be deleted."), name);
      return false;
    }
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_delete (file, nullptr, error);
}

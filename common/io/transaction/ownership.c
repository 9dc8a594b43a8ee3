#include "io/transaction/ownership.h"
#include "io/file-name.h"
#include "io/file-system.h"
#include "io/transaction/digest.h"
#include "io/transaction/manifest.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

constexpr int MAX_LISTED_PATHS = 8;

char *
orr_format_path_list (const GPtrArray *paths, const char *separator)
{
  GString *list = g_string_new (nullptr);

  for (guint i = 0; i < MIN (paths->len, MAX_LISTED_PATHS); i++)
    {
      g_autofree char *name = g_filename_display_basename (paths->pdata[i]);
      g_string_append_printf (list, "%s%s", i > 0 ? separator : "", name);
    }
  if (paths->len > MAX_LISTED_PATHS)
    g_string_append_printf (list, "%s…", separator);
  return g_string_free (list, false);
}

/* Fails unless PATH's directory is writable, and PATH is missing or a writable regular file. A rename needs
 * no permission on the file itself, so without this check it would replace a read-only file. */
static bool
check_writable (const char *path, GError **error)
{
  g_autofree char *target = orr_resolve_links (path), *directory = g_path_get_dirname (target);
  GStatBuf status;

  if (g_access (directory, W_OK) != 0)
    return orr_set_write_error (error, path, errno);
  if (g_stat (path, &status) != 0)
    return errno == ENOENT || orr_set_write_error (error, path, errno);
  if (!S_ISREG (status.st_mode))
    return orr_set_write_error (error, path, S_ISDIR (status.st_mode) ? EISDIR : EPERM);
  return (g_access (path, W_OK) == 0 && (status.st_mode & 0222)) || orr_set_write_error (error, path, EACCES);
}

/* Fails if PATH is one of the files that the export reads. */
static bool
check_not_input (const OrrFileRequest *request, const char *path, GError **error)
{
  if (!orr_file_ids_contain (request->input_ids, path))
    return true;

  g_autofree char *name = g_filename_display_name (path);
  g_set_error (
      error, ORR_ERROR, ORR_ERROR_FILE,
      _ ("“%s” is an input of this export, so it cannot be replaced. Choose another name for “file”."), name);
  return false;
}

/* Returns a manifest of the files whose contents identify them as Orrery 1.0's export to REQUEST's main path.
 * That release wrote no manifest. */
static GTree *
build_release_1_0_manifest (const OrrFileRequest *request)
{
  const char *main_path = orr_file_request_get_main_path (request);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GTree *manifest = orr_manifest_new ();

  request->export_class->find_release_1_0_files (main_path, names);
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = orr_resolve_sibling_name (main_path, names->pdata[i]);
      char *digest = orr_file_request_is_sibling_name (request, names->pdata[i])
                         ? orr_compute_file_digest (request, path)
                         : nullptr;
      if (digest)
        g_tree_replace (manifest, g_strdup (names->pdata[i]), digest);
    }
  return manifest;
}

GPtrArray *
orr_list_affected_paths (const OrrFileRequest *request)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GTree) previous_manifest = orr_manifest_read (request);

  if (!previous_manifest)
    previous_manifest = build_release_1_0_manifest (request);
  for (guint i = 0; i < request->paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (request->paths->pdata[i]);

      g_tree_remove (previous_manifest, name);
      g_ptr_array_add (paths, g_strdup (request->paths->pdata[i]));
    }
  for (GTreeNode *node = g_tree_node_first (previous_manifest); node; node = g_tree_node_next (node))
    g_ptr_array_add (
        paths, orr_resolve_sibling_name (orr_file_request_get_main_path (request), g_tree_node_key (node)));
  return paths;
}

/* Adds a removal for each stale file: one that PREVIOUS_MANIFEST lists and REQUEST does not. A stale file
 * that is modified or read-only stays, and keeps its manifest entry, so that it is recognized if it is
 * restored. One that is an input of REQUEST stays, and loses its entry. */
static void
add_removals (OrrChangeSet *set, const OrrFileRequest *request, GTree *previous_manifest)
{
  g_autoptr (GHashTable) requested_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, nullptr);

  for (guint i = 0; i < request->paths->len; i++)
    g_hash_table_add (requested_names, g_path_get_basename (request->paths->pdata[i]));
  for (GTreeNode *node = g_tree_node_first (previous_manifest); node; node = g_tree_node_next (node))
    {
      const char *name = g_tree_node_key (node), *digest = g_tree_node_value (node);
      g_autofree char *path = orr_resolve_sibling_name (orr_file_request_get_main_path (request), name);

      if (g_hash_table_contains (requested_names, name) || !orr_path_exists (path)
          || orr_file_ids_contain (request->input_ids, path))
        continue;
      if (orr_file_has_digest (request, path, digest) && check_writable (path, nullptr))
        orr_file_changes_add (set->changes, ORR_FILE_REMOVE, path);
      else
        g_tree_replace (set->manifest, g_strdup (name), g_strdup (digest));
    }
}

/* Adds the creation or replacement of PATH. IS_OWNED is true if an existing file may be replaced without the
 * overwrite option. */
static bool
add_write (OrrChangeSet *set, const OrrFileRequest *request, const char *path, bool is_owned, GError **error)
{
  bool exists = g_file_test (path, G_FILE_TEST_EXISTS);

  if (!check_not_input (request, path, error) || !check_writable (path, error))
    return false;
  orr_file_changes_add (set->changes, exists ? ORR_FILE_REPLACE : ORR_FILE_CREATE, path)->is_foreign =
      exists && !is_owned;
  return true;
}

/* Adds a write for each path of REQUEST, except for existing create-only files. A file is owned if it has its
 * digest in PREVIOUS_MANIFEST. The main file is always owned, since the user named it. */
static bool
add_writes (OrrChangeSet *set, const OrrFileRequest *request, GTree *previous_manifest, GError **error)
{
  for (guint i = 0; i < request->paths->len; i++)
    {
      const char *path = request->paths->pdata[i];
      g_autofree char *name = g_path_get_basename (path);

      if (orr_file_request_is_create_only (request, path) && orr_path_exists (path))
        continue;
      if (!add_write (set, request, path,
                      i == 0 || orr_file_has_digest (request, path, g_tree_lookup (previous_manifest, name)),
                      error))
        return false;
    }
  return true;
}

/* Fails if symbolic links resolve two paths of CHANGES to one file. */
static bool
check_distinct_targets (const GArray *changes, GError **error)
{
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, nullptr);

  for (guint i = 0; i < changes->len; i++)
    {
      const OrrFileChange *change = &g_array_index (changes, OrrFileChange, i);
      g_autofree char *target =
          change->action == ORR_FILE_REMOVE ? g_strdup (change->path) : orr_resolve_links (change->path);

      if (!g_hash_table_add (targets, g_canonicalize_filename (target, nullptr)))
        {
          g_autofree char *name = g_filename_display_name (target);
          g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                       _ ("A symbolic link makes two files of this export both “%s”. Remove the link, or "
                          "choose another name for “file”."),
                       name);
          return false;
        }
    }
  return true;
}

/* Fails, listing the files, if SET replaces any foreign file. */
static bool
check_no_foreign_file (const OrrChangeSet *set, const OrrFileRequest *request, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (guint i = 0; i < set->changes->len; i++)
    if (g_array_index (set->changes, OrrFileChange, i).is_foreign)
      g_ptr_array_add (paths, g_array_index (set->changes, OrrFileChange, i).path);
  if (paths->len == 0)
    return true;

  g_autofree char *name = g_filename_display_name (orr_file_request_get_main_path (request)),
                  *list = orr_format_path_list (paths, ", ");
  g_set_error (
      error, ORR_ERROR, ORR_ERROR_FILE,
      _ ("Exporting “%s” would replace files that no earlier export of that name wrote, or that have "
         "changed since: %s. Choose another name for “file”, or turn on “overwrite” (Replace other "
         "files)."),
      name, list);
  return false;
}

bool
orr_change_set_init (OrrChangeSet *set, const OrrFileRequest *request, GError **error)
{
  g_autofree char *manifest_path = orr_manifest_build_path (request);
  g_autoptr (GTree) previous_manifest = orr_manifest_read (request);
  bool has_manifest = previous_manifest != nullptr;

  *set = (OrrChangeSet){ orr_file_changes_new (), orr_manifest_new () };
  if (!has_manifest)
    previous_manifest = build_release_1_0_manifest (request);
  add_removals (set, request, previous_manifest);
  if (!add_writes (set, request, previous_manifest, error))
    return false;

  bool needs_manifest = request->paths->len > 1 || g_tree_nnodes (set->manifest) > 0;
  if (needs_manifest && !add_write (set, request, manifest_path, has_manifest, error))
    return false;
  if (!needs_manifest && has_manifest)
    orr_file_changes_add (set->changes, ORR_FILE_REMOVE, manifest_path);
  return check_distinct_targets (set->changes, error)
         && (request->overwrite || check_no_foreign_file (set, request, error));
}

void
orr_change_set_clear (OrrChangeSet *set)
{
  g_clear_pointer (&set->changes, g_array_unref);
  g_clear_pointer (&set->manifest, g_tree_unref);
}

#include "io/transaction/request.h"
#include "io/file-name.h"
#include "io/file-system.h"

OrrFileRequest *
orr_file_request_new (const OrrExportClass *export_class, const char *const *extensions, bool overwrite)
{
  OrrFileRequest request = {
    .export_class = export_class,
    .extensions = g_strdupv ((GStrv) extensions),
    .paths = g_ptr_array_new_with_free_func (g_free),
    .input_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, nullptr),
    .overwrite = overwrite,
  };

  return g_memdup2 (&request, sizeof request);
}

void
orr_file_request_free (OrrFileRequest *request)
{
  g_strfreev (request->extensions);
  g_ptr_array_unref (request->paths);
  g_hash_table_unref (request->input_ids);
  g_free (request);
}

void
orr_file_request_add_input (OrrFileRequest *request, const char *path)
{
  char *id = orr_get_file_id (path);

  if (id)
    g_hash_table_add (request->input_ids, id);
}

const char *
orr_file_request_get_main_path (const OrrFileRequest *request)
{
  return request->paths->pdata[0];
}

bool
orr_file_request_is_create_only (const OrrFileRequest *request, const char *path)
{
  const char *extension = request->export_class->create_only_extension;

  return extension && g_str_has_suffix (path, extension);
}

bool
orr_file_request_is_sibling_name (const OrrFileRequest *request, const char *name)
{
  return orr_is_sibling_name (orr_file_request_get_main_path (request),
                              (const char *const *) request->extensions, name);
}

char *
orr_file_request_build_temp_path (const OrrFileRequest *request, const char *path, const char *extension)
{
  g_autofree char *main_name = g_path_get_basename (orr_file_request_get_main_path (request)),
                  *name = g_path_get_basename (path), *key = g_strconcat (main_name, "/", name, nullptr),
                  *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, key, -1),
                  *temp_name = g_strdup_printf (".orrery-%.16s%s", hash, extension);

  return orr_resolve_sibling_name (path, temp_name);
}

static void
clear_change (gpointer data)
{
  OrrFileChange *change = data;

  g_free (change->path);
  g_free (change->digest);
}

GArray *
orr_file_changes_new (void)
{
  GArray *changes = g_array_new (false, false, sizeof (OrrFileChange));

  g_array_set_clear_func (changes, clear_change);
  return changes;
}

OrrFileChange *
orr_file_changes_add (GArray *changes, OrrFileAction action, const char *path)
{
  g_array_append_vals (changes, &(OrrFileChange){ action, g_strdup (path) }, 1);
  return &g_array_index (changes, OrrFileChange, changes->len - 1);
}

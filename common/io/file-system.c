#include "io/file-system.h"

#include <errno.h>
#include <gio/gio.h>
#include <unistd.h>

constexpr int MAX_LINK_DEPTH = 40;

bool
orr_set_write_error (GError **error, const char *path, int code)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
               _ ("Cannot write “%s”: %s. No file was changed. Set “file” to a writable path on a disk with "
                  "free space."),
               name, g_strerror (code));
  return false;
}

bool
orr_path_exists (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (path, G_FILE_TEST_IS_SYMLINK);
}

char *
orr_resolve_links (const char *path)
{
  char *target = g_strdup (path);

  for (int i = 0; i < MAX_LINK_DEPTH; i++)
    {
      g_autofree char *next = g_file_read_link (target, nullptr), *directory = g_path_get_dirname (target);
      if (!next)
        break;
      g_free (target);
      target = g_path_is_absolute (next) ? g_strdup (next) : g_build_filename (directory, next, nullptr);
    }
  return target;
}

char *
orr_get_file_id (const char *path)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, nullptr, nullptr);

  return info ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE) : nullptr;
}

bool
orr_file_ids_contain (GHashTable *file_ids, const char *path)
{
  g_autofree char *id = g_hash_table_size (file_ids) > 0 ? orr_get_file_id (path) : nullptr;

  return id && g_hash_table_contains (file_ids, id);
}

char *
orr_read_text_file (const char *path)
{
  char *text;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents (path, &text, nullptr, nullptr))
    return nullptr;

  char *end = text;
  for (const char *next = text; *next; next++)
    if (*next != '\r')
      *end++ = *next;
  *end = '\0';
  return text;
}

bool
orr_write_all (int fd, gconstpointer bytes, gsize length)
{
  for (gsize offset = 0; offset < length;)
    {
      gssize n_bytes = write (fd, (const char *) bytes + offset, MIN (length - offset, G_MAXINT));
      if (n_bytes < 0 && errno != EINTR)
        return false;
      offset += MAX (n_bytes, 0);
    }
  return true;
}

bool
orr_read_all (int fd, gpointer bytes, gsize length)
{
  for (gsize offset = 0; offset < length;)
    {
      gssize n_bytes = read (fd, (char *) bytes + offset, MIN (length - offset, G_MAXINT));
      if (n_bytes == 0)
        errno = EIO;
      if (n_bytes <= 0 && errno != EINTR)
        return false;
      offset += MAX (n_bytes, 0);
    }
  return true;
}

bool
orr_seek (int fd, gint64 offset)
{
#ifdef G_OS_WIN32
  return _lseeki64 (fd, offset, SEEK_SET) >= 0;
#else
  return lseek (fd, offset, SEEK_SET) >= 0;
#endif
}

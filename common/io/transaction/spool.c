/* GIO's own file streams report a GIOErrorEnum and their own message in place of errno, so the spool has its
 * own GOutputStream over a file descriptor. */
#include "io/transaction/spool.h"
#include "io/file-system.h"
#include "io/transaction/digest.h"

#include <errno.h>
#include <glib/gstdio.h>

constexpr int COPY_BLOCK_BYTES = 1 << 18;

/* The byte range of one file's contents in the spool. */
typedef struct
{
  char *path;
  gint64 offset, length;
  char *digest; /* nullptr until it is requested */
} SpooledFile;

struct OrrSpool
{
  const OrrFileRequest *request;
  int fd;
  gint64 length;
  GHashTable *files; /* path → SpooledFile */
};

G_DECLARE_FINAL_TYPE (OrrSpoolStream, orr_spool_stream, ORR, SPOOL_STREAM, GOutputStream)

/* A stream that appends to the last file of a spool. */
struct _OrrSpoolStream
{
  GOutputStream parent;
  OrrSpool *spool;
  SpooledFile *file;
};

G_DEFINE_FINAL_TYPE (OrrSpoolStream, orr_spool_stream, G_TYPE_OUTPUT_STREAM)

/* Implements GOutputStreamClass.write_fn. It seeks first, since computing a digest moves the file offset. */
static gssize
append_to_spool (GOutputStream *stream, const void *bytes, gsize length, GCancellable *, GError **error)
{
  OrrSpool *spool = ORR_SPOOL_STREAM (stream)->spool;
  SpooledFile *file = ORR_SPOOL_STREAM (stream)->file;

  g_return_val_if_fail (file->offset + file->length == spool->length, -1);
  if (!orr_seek (spool->fd, spool->length) || !orr_write_all (spool->fd, bytes, length))
    {
      orr_set_write_error (error, file->path, errno);
      return -1;
    }
  file->length += (gint64) length;
  spool->length += (gint64) length;
  return (gssize) length;
}

static void
orr_spool_stream_class_init (OrrSpoolStreamClass *stream_class)
{
  G_OUTPUT_STREAM_CLASS (stream_class)->write_fn = append_to_spool;
}

static void
orr_spool_stream_init (OrrSpoolStream *)
{
}

static void
free_spooled_file (gpointer data)
{
  SpooledFile *file = data;

  g_free (file->path);
  g_free (file->digest);
  g_free (file);
}

/* Opens a new file that is deleted when it is closed. Returns -1, with errno, on failure. */
static int
open_temporary_file (const OrrFileRequest *request)
{
  const char *main_path = orr_file_request_get_main_path (request);

#ifdef G_OS_WIN32
  /* The file keeps its name until it is closed, so each spool needs a unique name. */
  g_autofree char *path = orr_file_request_build_temp_path (request, main_path, ".spool-XXXXXX");
  return g_mkstemp_full (path, O_RDWR | O_BINARY | O_TEMPORARY, 0600);
#else
  /* The name is fixed, so that the next run removes the file if this process is killed before it unlinks it.
   */
  g_autofree char *path = orr_file_request_build_temp_path (request, main_path, ".spool");
  g_unlink (path);

  int fd = g_open (path, O_RDWR | O_CREAT | O_EXCL, 0600);
  if (fd >= 0)
    g_unlink (path);
  return fd;
#endif
}

OrrSpool *
orr_spool_new (const OrrFileRequest *request, GError **error)
{
  OrrSpool spool = { request, open_temporary_file (request) };

  if (spool.fd < 0)
    {
      orr_set_write_error (error, orr_file_request_get_main_path (request), errno);
      return nullptr;
    }
  spool.files = g_hash_table_new_full (g_str_hash, g_str_equal, nullptr, free_spooled_file);
  return g_memdup2 (&spool, sizeof spool);
}

void
orr_spool_free (OrrSpool *spool)
{
  g_close (spool->fd, nullptr);
  g_hash_table_unref (spool->files);
  g_free (spool);
}

GOutputStream *
orr_spool_open_stream (OrrSpool *spool, const char *path)
{
  g_return_val_if_fail (!g_hash_table_contains (spool->files, path), nullptr);

  OrrSpoolStream *stream = g_object_new (orr_spool_stream_get_type (), nullptr);
  stream->spool = spool;
  stream->file = g_memdup2 (&(SpooledFile){ g_strdup (path), spool->length }, sizeof (SpooledFile));
  g_hash_table_insert (spool->files, stream->file->path, stream->file);
  return G_OUTPUT_STREAM (stream);
}

const char *
orr_spool_get_digest (OrrSpool *spool, const char *path, GError **error)
{
  SpooledFile *file = g_hash_table_lookup (spool->files, path);

  g_return_val_if_fail (file, nullptr);
  if (!file->digest && orr_seek (spool->fd, file->offset))
    file->digest = orr_compute_digest (spool->request, path, spool->fd, file->length);
  if (!file->digest)
    orr_set_write_error (error, path, errno);
  return file->digest;
}

bool
orr_spool_copy_to_fd (const OrrSpool *spool, const char *path, int fd)
{
  const SpooledFile *file = g_hash_table_lookup (spool->files, path);
  g_autofree char *block = g_malloc (COPY_BLOCK_BYTES);

  if (!orr_seek (spool->fd, file->offset))
    return false;
  for (gint64 remaining = file->length; remaining > 0; remaining -= COPY_BLOCK_BYTES)
    {
      gsize block_length = MIN (remaining, COPY_BLOCK_BYTES);
      if (!orr_read_all (spool->fd, block, block_length) || !orr_write_all (fd, block, block_length))
        return false;
    }
  return true;
}

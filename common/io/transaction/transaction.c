#include "io/transaction/transaction.h"
#include "io/transaction/directory-lock.h"
#include "io/transaction/journal.h"
#include "io/transaction/manifest.h"
#include "io/transaction/ownership.h"
#include "io/transaction/spool.h"

struct OrrFileTransaction
{
  OrrFileRequest *request;
  OrrChangeSet change_set;
  OrrSpool *spool;
};

/* Recovers from a killed export, then replaces SELF's change set. The caller holds the directory's lock, and
 * the change set is accurate only until it releases that. */
static bool
compute_changes (OrrFileTransaction *self, GError **error)
{
  orr_change_set_clear (&self->change_set);
  return orr_journal_recover (self->request, error)
         && orr_change_set_init (&self->change_set, self->request, error);
}

OrrFileTransaction *
orr_file_transaction_new (OrrFileRequest *request, GError **error)
{
  g_autoptr (OrrFileTransaction) self = g_new (OrrFileTransaction, 1);

  *self = (OrrFileTransaction){ request };

  g_autoptr (OrrDirectoryLock) lock =
      orr_directory_lock_acquire (orr_file_request_get_main_path (request), error);
  if (!lock)
    return nullptr;
  self->spool = orr_spool_new (request, error);
  return self->spool && compute_changes (self, error) ? g_steal_pointer (&self) : nullptr;
}

void
orr_file_transaction_free (OrrFileTransaction *self)
{
  g_clear_pointer (&self->spool, orr_spool_free);
  orr_change_set_clear (&self->change_set);
  orr_file_request_free (self->request);
  g_free (self);
}

const GArray *
orr_file_transaction_get_changes (const OrrFileTransaction *self)
{
  return self->change_set.changes;
}

GOutputStream *
orr_file_transaction_open_stream (OrrFileTransaction *self, const char *path)
{
  return orr_spool_open_stream (self->spool, path);
}

bool
orr_file_transaction_write_file (OrrFileTransaction *self, const char *path, gconstpointer bytes,
                                 gsize length, GError **error)
{
  g_autoptr (GOutputStream) stream = orr_file_transaction_open_stream (self, path);

  return g_output_stream_write_all (stream, bytes, length, nullptr, nullptr, error);
}

const char *
orr_file_transaction_get_digest (OrrFileTransaction *self, const char *path, GError **error)
{
  return orr_spool_get_digest (self->spool, path, error);
}

/* Adds the digest of each requested file, except the main file and create-only files, to the change set's
 * manifest (manifest.h), and writes that to the spool. */
static bool
write_manifest (OrrFileTransaction *self, GError **error)
{
  const OrrFileRequest *request = self->request;

  for (guint i = 1; i < request->paths->len; i++)
    {
      const char *path = request->paths->pdata[i];
      if (orr_file_request_is_create_only (request, path))
        continue;

      const char *digest = orr_file_transaction_get_digest (self, path, error);
      if (!digest)
        return false;
      g_tree_replace (self->change_set.manifest, g_path_get_basename (path), g_strdup (digest));
    }

  g_autofree char *path = orr_manifest_build_path (request),
                  *text = orr_manifest_serialize (self->change_set.manifest);
  return orr_file_transaction_write_file (self, path, text, strlen (text), error);
}

bool
orr_file_transaction_commit (OrrFileTransaction *self, GError **error)
{
  g_autoptr (OrrDirectoryLock) lock =
      orr_directory_lock_acquire (orr_file_request_get_main_path (self->request), error);

  if (!lock || !compute_changes (self, error) || !write_manifest (self, error))
    return false;

  GArray *changes = self->change_set.changes;
  for (guint i = 0; i < changes->len; i++)
    {
      OrrFileChange *change = &g_array_index (changes, OrrFileChange, i);
      if (change->action != ORR_FILE_REMOVE
          && !(change->digest = g_strdup (orr_file_transaction_get_digest (self, change->path, error))))
        return false;
    }
  return orr_journal_apply (self->request, changes, self->spool, error);
}

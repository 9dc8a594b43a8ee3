/* Writes a set of files atomically: either all of them or none. Their contents stay in a spool, an unnamed
 * temporary file, until the commit, so a process that is killed while it renders leaves no file behind. */
#pragma once

#include <gio/gio.h>

#include "io/transaction/request.h"

typedef struct OrrFileTransaction OrrFileTransaction;

/* Takes ownership of REQUEST, even on failure. Holding the directory's lock until it returns, it recovers
 * from any killed export of that name and computes the changes (ownership.h). So an export that the commit
 * would reject fails here, before it renders. */
[[nodiscard]] OrrFileTransaction *orr_file_transaction_new (OrrFileRequest *request, GError **error);
/* Frees SELF, and discards the contents if they were not committed. */
void orr_file_transaction_free (OrrFileTransaction *self);

/* Returns the OrrFileChange array that orr_file_transaction_new() computed. SELF owns it, and
 * orr_file_transaction_commit() invalidates it. */
const GArray *orr_file_transaction_get_changes (const OrrFileTransaction *self);

/* Returns a stream for the contents of PATH, which is one of the request's paths and is opened only once. The
 * stream is unbuffered, and need not be closed. Each file must be complete before the next is opened, and all
 * before the commit. */
[[nodiscard]] GOutputStream *orr_file_transaction_open_stream (OrrFileTransaction *self, const char *path);
/* Opens PATH with orr_file_transaction_open_stream(), and writes BYTES as its complete contents. */
[[nodiscard]] bool orr_file_transaction_write_file (OrrFileTransaction *self, const char *path,
                                                    gconstpointer bytes, gsize length, GError **error);
/* Returns the digest (digest.h) of PATH's contents, which must be complete. SELF owns it. Returns nullptr if
 * reading fails. */
[[nodiscard]] const char *orr_file_transaction_get_digest (OrrFileTransaction *self, const char *path,
                                                           GError **error);
/* Waits for the directory's lock, recovers and computes the changes again, and applies all of them or none.
 * That also updates the manifest (manifest.h). Call it at most once. */
[[nodiscard]] bool orr_file_transaction_commit (OrrFileTransaction *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFileTransaction, orr_file_transaction_free)

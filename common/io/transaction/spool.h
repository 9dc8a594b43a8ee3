/* The spool, one unnamed temporary file that holds the new contents of all files of a transaction,
 * concatenated. A process that is killed before the commit therefore leaves no file behind. */
#pragma once

#include <gio/gio.h>

#include "io/transaction/request.h"

typedef struct OrrSpool OrrSpool;

/* Creates the spool in the directory of REQUEST's main file, which the caller has locked. REQUEST must
 * outlive the spool. */
[[nodiscard]] OrrSpool *orr_spool_new (const OrrFileRequest *request, GError **error);
void orr_spool_free (OrrSpool *spool);

/* Returns an unbuffered stream for the contents of PATH, which must not be in the spool yet. The stream
 * accepts writes until the next one is opened or the spool is freed. Its errors are those of
 * orr_set_write_error(). */
[[nodiscard]] GOutputStream *orr_spool_open_stream (OrrSpool *spool, const char *path);
/* Returns the digest (digest.h) of PATH's contents, which must be complete, since SPOOL caches and owns the
 * result. Returns nullptr if reading fails. */
[[nodiscard]] const char *orr_spool_get_digest (OrrSpool *spool, const char *path, GError **error);
/* Writes the contents of PATH, which must be in SPOOL, to FD. Sets errno on failure. */
[[nodiscard]] bool orr_spool_copy_to_fd (const OrrSpool *spool, const char *path, int fd);

/* Applies several file changes atomically with respect to errors and to the termination of the process. The
 * journal is a hidden file that lists the changes while they are applied. The caller holds the directory's
 * lock. */
#pragma once

#include "io/transaction/request.h"
#include "io/transaction/spool.h"

/* Applies all of CHANGES, an array of OrrFileChange, or none. Each creation and replacement must have its
 * digest set and its contents in SPOOL. */
[[nodiscard]] bool orr_journal_apply (const OrrFileRequest *request, const GArray *changes,
                                      const OrrSpool *spool, GError **error);
/* Cleans up after a killed export to REQUEST's main path, if there was one: rolls back its commit if that is
 * unfinished, and deletes its temporary files. Fails if a file cannot be restored. */
[[nodiscard]] bool orr_journal_recover (const OrrFileRequest *request, GError **error);

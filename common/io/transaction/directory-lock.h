/* An exclusive lock on a directory, among Orrery's processes. The system releases it if the process is
 * killed, and it leaves no file behind. */
#pragma once

#include "core/core.h"

typedef struct OrrDirectoryLock OrrDirectoryLock;

/* Blocks until it has acquired the lock on the directory that contains PATH. Returns nullptr if it cannot
 * open the directory or, on Windows, create a file in it. */
[[nodiscard]] OrrDirectoryLock *orr_directory_lock_acquire (const char *path, GError **error);
void orr_directory_lock_release (OrrDirectoryLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrDirectoryLock, orr_directory_lock_release)

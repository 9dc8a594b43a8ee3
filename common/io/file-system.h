/* Portable file system operations that the exporters share. */
#pragma once

#include <fcntl.h>

#include "core/core.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

/* Sets ERROR to a failure to write PATH, with the errno value CODE as its cause. Returns false. */
bool orr_set_write_error (GError **error, const char *path, int code);

/* Whether PATH exists, even if it is a dangling symbolic link. */
bool orr_path_exists (const char *path);
/* The path at the end of PATH's chain of symbolic links, which need not exist. */
[[nodiscard]] char *orr_resolve_links (const char *path);
/* A string that is equal for all paths of one file; nullptr if there is no file. */
[[nodiscard]] char *orr_get_file_id (const char *path);
/* Whether FILE_IDS, a set of orr_get_file_id() results, holds the ID of the file at PATH. */
bool orr_file_ids_contain (GHashTable *file_ids, const char *path);
/* Returns the contents of PATH without carriage returns; nullptr unless that is a readable regular file. */
[[nodiscard]] char *orr_read_text_file (const char *path);

/* These transfer exactly LENGTH bytes, and set errno on failure. An early end of file is EIO. */
[[nodiscard]] bool orr_write_all (int fd, gconstpointer bytes, gsize length);
[[nodiscard]] bool orr_read_all (int fd, gpointer bytes, gsize length);
/* Moves to OFFSET bytes from the start, with 64 bits on every platform. Sets errno on failure. */
[[nodiscard]] bool orr_seek (int fd, gint64 offset);

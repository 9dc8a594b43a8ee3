/* Detects whether a file has changed since an export wrote it. A digest is a checksum as a string without
 * spaces. It ignores what tools change by themselves: a text file's line endings, and whatever
 * OrrExportClass.find_normalizer's function removes. Manifests (manifest.h) store digests, so the algorithm
 * is part of their format. */
#pragma once

#include "io/transaction/request.h"

/* The digest of the next LENGTH bytes of FD, as the contents of PATH, a file of REQUEST. Returns nullptr,
 * with errno, if reading fails. */
[[nodiscard]] char *orr_compute_digest (const OrrFileRequest *request, const char *path, int fd,
                                        gint64 length);
/* The digest of the file at PATH; nullptr unless that is a readable regular file. */
[[nodiscard]] char *orr_compute_file_digest (const OrrFileRequest *request, const char *path);
/* Whether the file at PATH is readable and has DIGEST. Returns false if DIGEST is nullptr. */
bool orr_file_has_digest (const OrrFileRequest *request, const char *path, const char *digest);

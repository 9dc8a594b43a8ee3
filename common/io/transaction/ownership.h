/* Decides which files an export may replace and remove, by the rules in docs/files.md. An export owns its
 * main file, and the unmodified files that the previous export of that name listed in its manifest
 * (manifest.h). Any other existing file is foreign. */
#pragma once

#include "io/transaction/request.h"

/* The changes to a directory that fulfill a request. */
typedef struct
{
  GArray *changes; /* OrrFileChange: removals, then writes, then the manifest's change if it has one */
  GTree *manifest; /* the entries that carry over to the next manifest */
} OrrChangeSet;

/* Fills SET by comparing REQUEST with the directory, which the caller has locked. Fails if a path to write is
 * an input, is not writable, links to another such path, or is foreign without REQUEST's overwrite. The
 * caller clears SET in either case. */
[[nodiscard]] bool orr_change_set_init (OrrChangeSet *set, const OrrFileRequest *request, GError **error);
void orr_change_set_clear (OrrChangeSet *set);

/* Every path that REQUEST may replace or remove, apart from the manifest. */
[[nodiscard]] GPtrArray *orr_list_affected_paths (const OrrFileRequest *request);
/* The display names of the first few of PATHS, joined by SEPARATOR. */
[[nodiscard]] char *orr_format_path_list (const GPtrArray *paths, const char *separator);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrChangeSet, orr_change_set_clear)

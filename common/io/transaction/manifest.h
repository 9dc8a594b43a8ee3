/* The manifest, a file that lists the siblings of an export's main file, that is, the other files that it
 * wrote: "planet.png.orrery" for "planet.png". In memory it is a sorted tree from each sibling's name to its
 * digest (digest.h). */
#pragma once

#include "io/transaction/request.h"

[[nodiscard]] char *orr_manifest_build_path (const OrrFileRequest *request);

/* Returns an empty manifest, which owns its names and digests. */
[[nodiscard]] GTree *orr_manifest_new (void);
/* Reads the manifest of the previous export to REQUEST's main path. Returns nullptr if the file is missing or
 * is not a manifest. Entries that are not sibling names are dropped. */
[[nodiscard]] GTree *orr_manifest_read (const OrrFileRequest *request);
/* Returns the text of MANIFEST's file: a header, then the line "DIGEST NAME" for each entry. */
[[nodiscard]] char *orr_manifest_serialize (GTree *manifest);

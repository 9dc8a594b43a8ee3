/* The interface of metadata writers, which describe an atlas to a game engine. To add a format, define its
 * class in a new file of this directory, and add a row to core/metadata-formats.h. */
#pragma once

#include <gio/gio.h>

#include "io/atlas.h"

/* A metadata file format. */
typedef struct
{
  const char *extension;  /* with its dot */
  bool has_file_per_page; /* if false, one file describes all pages */

  /* Writes the file for the page PAGE_INDEX, or for all pages with a PAGE_INDEX of 0. The bytes of STREAM
   * will replace the file at PATH, so a writer can read the identifiers that it must preserve from there. */
  bool (*write) (GOutputStream *stream, const OrrAtlas *atlas, int page_index, const char *path,
                 GError **error);
  /* Optional, for a format that its engine rewrites. Returns a newly allocated form of TEXT that such a
   * rewrite does not change, so that the file still counts as unmodified. */
  char *(*normalize) (const char *text);
} OrrMetadataClass;

/* The class for CHOICE, a value of the "metadata" parameter. Returns nullptr for ORR_METADATA_NONE and for an
 * index after the last choice. */
const OrrMetadataClass *orr_get_metadata_class (int choice);
/* The number of files that describe N_PAGES pages; 0 if METADATA_CLASS is nullptr. */
int orr_metadata_count_files (const OrrMetadataClass *metadata_class, int n_pages);

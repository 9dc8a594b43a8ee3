/* Names and writes the files of a sprite sheet. Each output of an effect (core/effect.h) has one or more
 * pages, which are image files. For "planet.png", the second page is planet-2.png, and the second page of the
 * output "normal" is planet-normal-2.png. A metadata file has its page's stem. */
#pragma once

#include "core/effect.h"
#include "io/grid-packer.h"
#include "io/transaction/transaction.h"

/* A sheet without its pixels. Every output has the same layout. The struct owns none of its pointers. */
typedef struct
{
  const OrrSheetArgs *args;
  OrrGridLayout layout;
  const OrrOutput *outputs;
  int n_outputs;
  const double *durations_ms;   /* of each frame */
  GBytes *icc_profile;          /* for the outputs that are not data; or nullptr */
  OrrPlayback default_playback; /* applies if args->playback is auto */
} OrrSheet;

/* Lists every file that SHEET writes. Fails if args->file is invalid, or if two files would share a name. */
[[nodiscard]] OrrFileRequest *orr_sheet_build_file_request (const OrrSheet *sheet, GError **error);

/* Applies color bleed and edge extrusion (edges.h) in place to PIXELS, the rendered page PAGE_INDEX of the
 * output index OUTPUT. Fails if out of memory. */
[[nodiscard]] bool orr_sheet_process_edges (const OrrSheet *sheet, int output, int page_index,
                                            const OrrPixels *pixels, GError **error);
/* Encodes PIXELS into TRANSACTION, as the image file of one page. */
[[nodiscard]] bool orr_sheet_write_page (const OrrSheet *sheet, int output, int page_index,
                                         const OrrPixels *pixels, OrrFileTransaction *transaction,
                                         GError **error);
/* Writes the metadata files of all outputs, if any are requested. Every page must have been written. */
[[nodiscard]] bool orr_sheet_write_metadata (const OrrSheet *sheet, OrrFileTransaction *transaction,
                                             GError **error);

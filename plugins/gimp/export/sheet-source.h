/* Builds a sprite sheet from any source of frames, both as a new image and as files. A page is one grid of
 * cells, with its own layer and file. Each output (color, normals…) has its own pages. */
#pragma once

#include "call/call.h"
#include "io/sheet/sheet.h"

typedef struct OrrSheetSource OrrSheetSource;

/* A provider of a sheet's frames. Each implementation has this as its first member. */
struct OrrSheetSource
{
  OrrSheet sheet;
  GimpDrawable *reference_drawable; /* the sheet gets its color model, precision and profile; or nullptr */
  /* of the pages; replaced by that of reference_drawable, if there is one */
  OrrDepth depth;
  /* Writes every pixel of the cells of PAGE. It is called for the pages in order, one output after another.
   */
  bool (*fill_page) (OrrSheetSource *source, int output, OrrGridPage page, GError **error);

  /* orr_export_sheet() sets these for fill_page. */
  const Babl *format;
  OrrPixels page_pixels;
};

/* A view of FRAME's cell on the current page, with its origin at (0, 0). */
OrrPixels orr_sheet_source_get_cell (const OrrSheetSource *source, int frame);
/* Updates the progress bar. N_FRAMES_DONE counts the frames of OUTPUT, and may be fractional. */
void orr_sheet_source_report_progress (const OrrSheetSource *source, int output, double n_frames_done);

/* Opens *TRANSACTION for the files of SHEET. If SHEET has no file, it succeeds and leaves *TRANSACTION
 * unchanged. */
[[nodiscard]] bool orr_export_open_sheet_transaction (const OrrCall *call, const OrrSheet *sheet,
                                                      OrrFileTransaction **transaction, GError **error);
/* Returns a new image with a layer for each page of each output, or nullptr on failure. Unless TRANSACTION is
 * nullptr, it also writes and commits the files. */
[[nodiscard]] GimpImage *orr_export_sheet (OrrSheetSource *source, OrrFileTransaction *transaction,
                                           GError **error);

/* Packs frames of one size into a grid: row by row from the top left, on as many pages as they need. A page
 * is one image file of a sprite sheet, and a cell is a frame's rectangle on it. */
#pragma once

#include "io/atlas.h"

/* The grid that all pages of a sheet share. Lengths are in pixels. */
typedef struct
{
  int frame_width, frame_height, n_frames;
  int n_columns, n_rows; /* of a full page */
  int n_pages;
  int padding;       /* the gap between two cells */
  int extrude;       /* the width of the repeated edge around each frame */
  bool power_of_two; /* page sizes are rounded up to powers of two */
} OrrGridLayout;

/* The range of frames on one page, and the page's size in pixels. */
typedef struct
{
  int first_frame, n_frames;
  int width, height;
} OrrGridPage;

/* Chooses the grid for ARGS. Fails with ORR_ERROR_LIMIT if a frame, a row or the whole sheet is too large. */
[[nodiscard]] bool orr_grid_layout_init (OrrGridLayout *layout, const OrrSheetArgs *args, int frame_width,
                                         int frame_height, int n_frames, GError **error);
/* Returns the frames and the size of the page PAGE_INDEX. No page is larger than the first. */
OrrGridPage orr_grid_layout_get_page (const OrrGridLayout *layout, int page_index);
/* The rectangle of FRAME on its page, without the extruded edge. */
OrrRect orr_grid_layout_get_cell (const OrrGridLayout *layout, int frame);

/* Initializes ATLAS with LAYOUT's pages and one animation of all frames. DURATIONS_MS has an element for each
 * frame. The caller sets the names and the content hash. */
void orr_grid_layout_fill_atlas (const OrrGridLayout *layout, const double *durations_ms,
                                 OrrPlayback playback, OrrAtlas *atlas);

/* Color bleed and edge extrusion, which keep an engine's texture filtering from blending a frame with
 * transparent black or with adjacent cells. */
#pragma once

#include "core/buffer.h"

/* Sets the RGB of each fully transparent pixel of FRAME to that of the nearest pixel with non-zero alpha, or
 * to black if their Manhattan distance exceeds MAX_DISTANCE, which must be below 255. Fails if out of
 * memory. */
[[nodiscard]] bool orr_bleed_colors (const OrrPixels *frame, int max_distance, GError **error);
/* Repeats the edge pixels of the rectangle CELL outward by WIDTH pixels. PAGE must contain the grown
 * rectangle. */
void orr_extrude_edges (const OrrPixels *page, OrrRect cell, int width);

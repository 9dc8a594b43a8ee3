/* Parses the palette files that pixel artists exchange: GIMP's .gpl, Lospec's .hex, and images of swatches.
 * Each function returns an array of 1 to ORR_MAX_COLORS opaque OrrColor in the file's order, or nullptr. */
#pragma once

#include "core/buffer.h"
#include "core/color.h"

/* Parses LENGTH bytes of TEXT, whose first line decides between the two text formats. */
[[nodiscard]] GArray *orr_palette_parse_text (const char *text, gsize length, GError **error);
/* Reads the swatches of the 8-bit IMAGE: a row, a column or a grid of them, at any magnification. Transparent
 * cells are skipped. */
[[nodiscard]] GArray *orr_palette_read_swatches (const OrrPixels *image, GError **error);

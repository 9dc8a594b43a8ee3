/* Resamples an image of any size to the rows of a 2:1 map: by area averaging when reducing, and bilinearly
 * when enlarging. */
#pragma once

#include "simd/color.h"

/* Scales SOURCE to WIDTH × WIDTH / 2, and writes row Y to ROW, one array per RGBA channel: premultiplied, and
 * in linear RGB unless IS_DATA. Each SCRATCH array has the width of SOURCE, rounded up to MAX_LANES. */
void orr_resample_row (const OrrPixels *source, bool is_data, int width, int y, float *const scratch[4],
                       float *const row[4]) PER_ISA (orr_resample_row);

bool orr_pixels_are_opaque (const OrrPixels *source) PER_ISA (orr_pixels_are_opaque);

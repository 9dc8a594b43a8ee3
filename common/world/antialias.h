/* Band-limits generated features to the resolution of the map. */
#pragma once

#include "world/map-row.h"

/* The antialiasing weight of a feature with FREQUENCY cycles per radian: 1 if a cycle spans at least four
 * rows of the map, falling linearly to 0 at two rows, the Nyquist limit. */
static inline float
orr_get_detail_weight (const OrrRowGeometry *geometry, float frequency)
{
  return CLAMP (2 - 4 * frequency * geometry->spacing, 0, 1);
}

/* The antialiased coverage at DISTANCE from the center of a line. With w = sqrt (HALF_WIDTH² + 0.4
 * TEXEL_SIZE²), it peaks at HALF_WIDTH / w, is half of that at a DISTANCE of w, and is 0 from 2 w on. A line
 * narrower than a texel thus fades instead of narrowing. All arguments have the same unit. */
VECTOR VFloat
v_get_line_coverage (VFloat distance, VFloat half_width, float texel_size)
{
  VFloat inverse_filtered_width = 1 / v_sqrt (half_width * half_width + 0.4f * texel_size * texel_size);

  return v_ease (v_saturate (1 - 0.5f * v_abs (distance) * inverse_filtered_width)) * half_width
         * inverse_filtered_width;
}

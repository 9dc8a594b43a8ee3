/* Repairs an equirectangular map whose left and right edges do not join. */
#pragma once

#include "simd/color.h"

/* Returns a copy of MAP with any thin border replaced and unequal edges cross-faded, or a new reference to
 * MAP if no seam is detected. Returns nullptr when out of memory. */
[[nodiscard]] OrrBuffer *orr_map_repair_seam (OrrBuffer *map, GError **error) PER_ISA (orr_map_repair_seam);

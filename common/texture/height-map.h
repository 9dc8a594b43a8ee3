/* Converts a floating-point elevation map, in any unit, to heights in 0..1. */
#pragma once

#include "simd/color.h"

/* Returns an opaque 16-bit copy of the float MAP with its no-data pixels interpolated and, only if its values
 * lie outside 0..1, its range rescaled to 0..1. Returns a new reference to MAP if it needs neither or has an
 * integer depth, and nullptr when out of memory. */
[[nodiscard]] OrrBuffer *orr_height_map_normalize (OrrBuffer *map, GError **error)
    PER_ISA (orr_height_map_normalize);

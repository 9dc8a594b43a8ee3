/* Selects the craters that appear in the biome map. The toon and pixel styles need a few complete,
 * separate craters. */
#pragma once

#include "world/stages/craters.h"

constexpr int MAX_MASK_CRATERS = 48;

/* The outlines of the selected craters. */
typedef struct
{
  OrrSphericalCap caps[MAX_MASK_CRATERS];
  int n_caps;
} OrrCraterMask;

/* Appends to MASK the large CRATERS whose radius exceeds MIN_RADIUS and that are well apart from all craters
 * in MASK, youngest first, until MASK has MAX_COUNT (at most MAX_MASK_CRATERS). MASK must be zero-initialized
 * before the first call. */
void orr_crater_mask_select (OrrCraterMask *mask, const OrrCraters *craters, float min_radius, int max_count)
    PER_ISA (orr_crater_mask_select);

/* Sets the lanes in which P, the direction at column X, lies inside a crater of MASK. CAP_INDEX indexes
 * MASK->caps for the row. */
VECTOR VInt
v_crater_mask_contains (const OrrCraterMask *mask, const OrrCapRowIndex *cap_index, int x, V3 p)
{
  VInt is_inside = {};

  ORR_EACH_CAP (i, cap_index, x)
    is_inside |= v_cap_get_coords (&mask->caps[i], p).distance < 1;
  return is_inside;
}

/* An equal-area grid of samples on the sphere, for statistics of a map at a fixed cost. */
#pragma once

#include "core/core.h"

constexpr int ORR_N_SAMPLE_ROWS = 64;
constexpr int ORR_MAX_SAMPLES_PER_ROW = 3 * ORR_N_SAMPLE_ROWS;
constexpr int ORR_MAX_SAMPLES = 2 * ORR_N_SAMPLE_ROWS * ORR_N_SAMPLE_ROWS;

/* Returns the number of samples in SAMPLE_ROW (0 is northernmost), proportional to the cosine of its
 * latitude. */
static inline int
orr_get_row_sample_count (int sample_row)
{
  return ceilf (ORR_MAX_SAMPLES_PER_ROW * sinf ((sample_row + 0.5f) * (float) G_PI / ORR_N_SAMPLE_ROWS));
}

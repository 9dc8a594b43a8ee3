/* Horizontal blur of one row of an equirectangular map. */
#pragma once

#include "simd/math.h"

/* Approximates a Gaussian blur of the WIDTH values of ROW in place, wrapping at its ends. VARIANCE is in
 * texels². SCRATCH holds 2 × WIDTH floats. */
void orr_blur_wrapped_row (float *row, int width, float variance, float *scratch)
    PER_ISA (orr_blur_wrapped_row);

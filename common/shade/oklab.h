/* Conversion between sRGB and Oklab, Björn Ottosson's perceptual color space. */
#pragma once

#include "core/color.h"
#include "simd/isa.h"

/* L is the lightness, 0..1; A and B are the green-red and blue-yellow axes. */
typedef struct
{
  float l, a, b;
} OrrOklab;

OrrOklab orr_oklab_from_color (OrrColor color) PER_ISA (orr_oklab_from_color);
/* Returns the opaque sRGB color, with chroma reduced to fit the gamut. It is rounded to 8 bits, so that it is
 * the same at every depth. */
OrrColor orr_oklab_to_color (OrrOklab color) PER_ISA (orr_oklab_to_color);
/* Returns ΔL² + 2 (ΔA² + ΔB²) between X and Y: a hue error is more visible than a lightness error. */
float orr_oklab_distance_squared (OrrOklab x, OrrOklab y) PER_ISA (orr_oklab_distance_squared);
/* Returns the index of the first of CANDIDATES with the least orr_oklab_distance_squared() to COLOR. */
int orr_oklab_find_nearest (const OrrOklab *candidates, int n_candidates, OrrOklab color)
    PER_ISA (orr_oklab_find_nearest);

/* Color gradients with evenly spaced stops, which come from a table, a gradient argument or a row of
 * pixels. */
#pragma once

#include "texture/pixel-sampler.h"

typedef enum : unsigned
{
  ORR_GRADIENT_CLAMPED = 0,      /* the first stop at 0 and the last at 1 */
  ORR_GRADIENT_WRAPPED = 1 << 0, /* stop i of n at i / n, and the first again at 1 */
  ORR_GRADIENT_STEPPED = 1 << 1, /* n equal bands of constant color */
  ORR_GRADIENT_LINEAR = 1 << 2,  /* the stops are converted to linear RGB, and so are the samples */
} OrrGradientFlags;

/* A gradient over the positions 0..1. It holds no pointer, so it needs no cleanup. */
typedef struct
{
  OrrColor stops[ORR_MAX_COLORS + 1]; /* the extra stop is the end point of the last interval */
  int n_stops;
  OrrGradientFlags flags;
} OrrGradient;

/* Copies the sRGB-encoded STOPS into GRADIENT. N_STOPS is 1 to ORR_MAX_COLORS. */
void orr_gradient_init_from_stops (OrrGradient *gradient, const OrrColor *stops, int n_stops,
                                   OrrGradientFlags flags) PER_ISA (orr_gradient_init_from_stops);
/* COLORS is a gradient or palette argument, and must not be nullptr. */
void orr_gradient_init_from_list (OrrGradient *gradient, const GArray *colors, OrrGradientFlags flags)
    PER_ISA (orr_gradient_init_from_list);
/* Takes one stop from each pixel of row Y. A row longer than ORR_MAX_COLORS is subsampled. */
void orr_gradient_init_from_row (OrrGradient *gradient, const OrrPixels *pixels, int y,
                                 OrrGradientFlags flags) PER_ISA (orr_gradient_init_from_row);

/* The scalar form of gradient_sample(). */
OrrColor orr_gradient_evaluate (const OrrGradient *gradient, float position) PER_ISA (orr_gradient_evaluate);

/* Returns gradient->stops[INDEX] in each lane. INDEX must be in 0..n_stops. */
VECTOR VRgba
gradient_gather_stop (const OrrGradient *gradient, VInt index)
{
  VQuad quad = v_gather_quad (gradient->stops, index * 4);

  return (VRgba) { { (VFloat) quad.word[0], (VFloat) quad.word[1], (VFloat) quad.word[2] },
                   (VFloat) quad.word[3] };
}

/* Returns the color at POSITION, which is clamped or wrapped to 0..1 according to gradient->flags. Any value
 * is safe, including NaN. */
VECTOR VRgba
gradient_sample (const OrrGradient *gradient, VFloat position)
{
  int n_intervals = gradient->flags & (ORR_GRADIENT_WRAPPED | ORR_GRADIENT_STEPPED) ? gradient->n_stops
                                                                                    : gradient->n_stops - 1;
  VFloat scaled = (gradient->flags & ORR_GRADIENT_WRAPPED ? v_fract (clamp_sample_coordinate (position))
                                                          : v_saturate (position))
                  * (float) n_intervals;
  VInt index = v_min_int (v_truncate (scaled), v_splat_int (gradient->n_stops - 1));

  if (gradient->flags & ORR_GRADIENT_STEPPED)
    return gradient_gather_stop (gradient, index);
  return rgba_mix (gradient_gather_stop (gradient, index), gradient_gather_stop (gradient, index + 1),
                   scaled - v_to_float (index));
}

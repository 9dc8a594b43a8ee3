/* The paint filter's stroke passes, which partition an image into strokes of flat color.
 *
 * A pass replaces each pixel by the brightest of its brush taps, at half the previous pass's size. Together
 * they dilate each bright pixel, the stroke's origin, to a solid shape. The passes therefore propagate a
 * 32-bit key instead of a color. Its high bits are the origin's intensity and its low bits the origin's y and
 * x, so selecting the brighter tap is one integer maximum. */
#pragma once

#include "effects/paint/brush.h"

constexpr int STROKE_COORD_BITS = 9; /* the low bits of x, and of y, that a key holds */
constexpr int STROKE_MAX_PASSES = 12;
constexpr int STROKE_N_DIRECTIONS = 2; /* at slightly different angles, so that strokes cross */

/* The passes for the strokes of one direction. */
typedef struct
{
  int n_passes;
  OrrTaps passes[STROKE_MAX_PASSES];
  OrrRect kernel_extent; /* of all passes together, in cells */
} OrrStrokeDirection;

/* The passes of all directions. */
typedef struct
{
  OrrStrokeDirection directions[STROKE_N_DIRECTIONS];
  int cell_shift;        /* 0 or 1: the passes work on square cells of 1 << cell_shift px */
  OrrRect cell_extent;   /* the kernel extent of all directions, in cells */
  OrrRect kernel_extent; /* cell_extent in px */
  /* For each direction, the gradient of the bristle index, in bristles per pixel. A bristle is a streak along
   * a stroke. */
  float bristle_frequency_x[STROKE_N_DIRECTIONS], bristle_frequency_y[STROKE_N_DIRECTIONS];
} OrrStrokes;

/* Fills STROKES with the passes for BRUSH. N_PASSES, the "passes" argument, is at least 2, and each further
 * one doubles the strokes' size. Returns false if the kernel extent exceeds the offsets that a key can
 * represent. */
[[nodiscard]] bool orr_strokes_init (OrrStrokes *strokes, OrrBrush brush, int n_passes)
    PER_ISA (orr_strokes_init);
/* Returns the key of the stroke that covers each pixel of RECT, as integer bits in a float plane. GRAIN,
 * 0..1, is the amplitude of noise from SEED that is added to SOURCE's intensities, so that flat colors get
 * strokes too. */
[[nodiscard]] OrrPlane orr_strokes_compute_keys (const OrrStrokes *strokes, const OrrPixels *source,
                                                 OrrRect rect, float grain, guint32 seed)
    PER_ISA (orr_strokes_compute_keys);

/* The signed offset from COORDINATE to the origin, whose coordinate on that axis is in KEY's low bits. */
VECTOR VInt
stroke_get_offset (VInt key, VInt coordinate)
{
  return (VInt) ((VUint) (key - coordinate) << (32 - STROKE_COORD_BITS)) >> (32 - STROKE_COORD_BITS);
}

/* The direction index of a stroke whose origin is the pixel X, Y. Cells alternate in a checkerboard. */
VECTOR VInt
stroke_get_direction (const OrrStrokes *strokes, VInt x, VInt y)
{
  return (x ^ y) >> strokes->cell_shift & 1;
}

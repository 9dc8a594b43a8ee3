/* The stylized shader's fragments: a pixel's palette index and edge distances, before the 3 × 3 resolve step.
 * A palette index selects a ramp (a material) and a tone (a brightness step in it); see ramps.h. */
#pragma once

#include "render/shaders/stylized/ramps.h"

constexpr float MAX_DISTANCE = 60; /* px; stands for infinity */

typedef struct
{
  VInt index;          /* from PALETTE_INDEX(), without dithering */
  VInt dithered_index; /* the same, or the next tone up or down */
  /* Approximate pixels to where the ramp changes, and to where the tone does. Two neighbors have the same
   * relative error, so the ratio of their distances locates the edge between them. */
  VFloat ramp_distance, tone_distance;
} IndexedFragment;

/* A shape and its fill. */
typedef struct
{
  VFloat signed_distance; /* px; positive inside */
  IndexedFragment fill;
} FilledShape;

/* One palette INDEX, with no edge nearby. */
VECTOR IndexedFragment
fragment_from_index (int index)
{
  return (IndexedFragment) { v_splat_int (index), v_splat_int (index), v_splat (MAX_DISTANCE),
                             v_splat (MAX_DISTANCE) };
}

/* Rounds LEVEL, a fractional tone, to one of RAMP's tones from FIRST to LAST. DITHER is added for the
 * dithered index. PIXELS_PER_TONE is the approximate width of a band. */
VECTOR IndexedFragment
fragment_from_level (PaletteRamp ramp, VFloat level, VFloat dither, int first, int last,
                     float pixels_per_tone)
{
  VFloat clamped = v_clamp (level, first, last);
  VInt tone = v_round (clamped);

  return (IndexedFragment) { PALETTE_INDEX ((int) ramp, tone),
                             PALETTE_INDEX ((int) ramp, v_round (v_clamp (level + dither, first, last))),
                             v_splat (MAX_DISTANCE),
                             (0.5f - v_abs (clamped - v_to_float (tone))) * pixels_per_tone };
}

/* Adds STEPS to FRAGMENT's tone where SIGNED_DISTANCE, in pixels, is positive, and records that edge in its
 * tone_distance. The caller clamps the result. */
VECTOR void
fragment_shift_tone (IndexedFragment *fragment, VFloat signed_distance, VInt steps)
{
  VInt shift = steps & (signed_distance > 0);

  fragment->index += shift;
  fragment->dithered_index += shift;
  fragment->tone_distance = v_min (fragment->tone_distance, v_abs (signed_distance));
}

/* Clamps TONES, whose indices are tones without a ramp, to FIRST..LAST, and moves them to RAMP. */
VECTOR IndexedFragment
fragment_assign_ramp (IndexedFragment tones, VInt ramp, int first, int last)
{
  tones.index = PALETTE_INDEX (ramp, v_clamp_int (tones.index, first, last));
  tones.dithered_index = PALETTE_INDEX (ramp, v_clamp_int (tones.dithered_index, first, last));
  return tones;
}

/* Draws SHAPE over BACKGROUND. */
VECTOR IndexedFragment
draw_shape (FilledShape shape, IndexedFragment background)
{
  VInt is_inside = shape.signed_distance > 0;

  return (IndexedFragment) {
    v_select_int (is_inside, shape.fill.index, background.index),
    v_select_int (is_inside, shape.fill.dithered_index, background.dithered_index),
    v_min (v_abs (shape.signed_distance),
           v_select (is_inside, shape.fill.ramp_distance, background.ramp_distance)),
    v_select (is_inside, shape.fill.tone_distance, background.tone_distance),
  };
}

/* Grows SHAPE by an outline of WIDTH pixels. */
VECTOR FilledShape
add_outline (FilledShape shape, float width)
{
  if (width <= 0)
    return shape;
  return (FilledShape) { shape.signed_distance + width,
                         draw_shape (shape, fragment_from_index (PALETTE_INDEX (RAMP_OUTLINE, 0))) };
}

/* Returns SIGNED_DISTANCE where MASK is set, and elsewhere −MAX_DISTANCE, which is outside the shape. */
VECTOR VFloat
mask_distance (VInt mask, VFloat signed_distance)
{
  return v_select (mask, signed_distance, v_splat (-MAX_DISTANCE));
}

/* A packed fragment has the index in its low byte. Above that, the pixel style has the dithered index, and
 * the toon style has the two distances as 12-bit floats that are relative to this bit pattern of 2⁻¹⁰. */
constexpr guint32 MIN_DISTANCE_BITS = (127 - 10) << 23;
static_assert (PALETTE_SIZE <= 256);

/* Encodes DISTANCE, clamped to 2⁻¹⁰..MAX_DISTANCE, as a float with 4 exponent and 8 mantissa bits. */
VECTOR VUint
pack_distance (VFloat distance)
{
  return ((VUint) v_clamp (distance, 0x1p-10f, MAX_DISTANCE) - MIN_DISTANCE_BITS) >> 15;
}

/* Decodes the result of pack_distance() from the low 12 bits of BITS. */
VECTOR VFloat
unpack_distance (VUint bits)
{
  return (VFloat) (((bits & 0xfff) << 15) + MIN_DISTANCE_BITS);
}

/* Packs FRAGMENT into one word, in the layout described at MIN_DISTANCE_BITS. */
VECTOR VUint
pack_fragment (IndexedFragment fragment, bool is_pixel_style)
{
  return (VUint) fragment.index
         | (is_pixel_style
                ? (VUint) fragment.dithered_index << 8
                : pack_distance (fragment.ramp_distance) << 8 | pack_distance (fragment.tone_distance) << 20);
}

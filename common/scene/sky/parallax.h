/* Chooses speeds for the parallax layers of a repeating tile, so that the last frame of the animation loop
 * leads seamlessly to the first. */
#pragma once

#include "scene/sky/stars.h"

/* A fraction of the nearest layer's speed. A slower layer moves only part of a tile per loop, so its pattern
 * must have a spatial period of 1 / DENOMINATOR of the tile along each axis on which it moves. */
typedef struct
{
  int numerator, denominator;
} OrrLayerSpeed;

/* The tile and the loop for which speeds are chosen. */
typedef struct
{
  int width, height;    /* px */
  int drift_x, drift_y; /* the nearest layer's velocity, in whole tiles per loop */
  int n_frames;         /* in the loop */
  int n_layers;         /* up to ORR_N_STAR_RANKS */
  bool snaps_to_pixels; /* layers are drawn at whole-pixel offsets */
} OrrParallaxSpec;

/* Fills spec->n_layers SPEEDS, nearest first: 1, 1/2, 1/3 and 1/4, or all 1 for a single frame. With
 * snaps_to_pixels, picks nearby fractions that advance by the same number of pixels in each frame or, failing
 * that, by 1 px at equal intervals. */
void orr_parallax_choose_speeds (const OrrParallaxSpec *spec, OrrLayerSpeed *speeds)
    PER_ISA (orr_parallax_choose_speeds);

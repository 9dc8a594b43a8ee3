/* The tunings of a black hole, which scene/volumes/ reads. black-hole.c describes each. */
#pragma once

/* An index into OrrWorldParams.tunings. */
typedef enum : int
{
  ORR_BLACK_HOLE_VIEW_RADIUS,
  ORR_BLACK_HOLE_DISC_SIZE,
  ORR_BLACK_HOLE_SPIRAL,
  ORR_BLACK_HOLE_SPIRAL_ARMS,
  ORR_BLACK_HOLE_JETS,
  ORR_BLACK_HOLE_TORUS,
  ORR_N_BLACK_HOLE_TUNINGS,
} OrrBlackHoleTuning;

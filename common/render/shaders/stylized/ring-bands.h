/* Approximates the rings' profile by a few opaque bands of flat color, as many as the resolution allows. */
#pragma once

#include "scene/rings.h"

constexpr int ORR_MAX_RING_BANDS = 6;

/* Radii are in body radii. Band i lies between edges i and i + 1. */
typedef struct
{
  int n_bands;
  float edges[ORR_MAX_RING_BANDS + 1];
  float tone_offsets[MAX_LANES]; /* for each band: −1, 0 or 1 brightness steps from TONE_BASE (ramps.h) */
  float gap_start, gap_end;      /* of the main division; equal if there is none */
} OrrRingBands;

/* Divides RINGS into BANDS, which end at OUTER_RADIUS and are at least MIN_WIDTH wide. Replaces the opacity
 * of RINGS by that of the bands, so that the shadow matches them. */
void orr_ring_bands_init (OrrRingBands *bands, OrrRings *rings, float outer_radius, float min_width)
    PER_ISA (orr_ring_bands_init);

/* Generates the metal plating of an artificial world: concentric rings around an axis, cut into plates that
 * are subdivided recursively. Rings nearer to the axis have fewer plates, so that all plates have about the
 * same aspect ratio. A seam is the groove between two plates. */
#pragma once

#include "world/antialias.h"

/* Polar coordinates about the axis, and the parameters of the plating there. */
typedef struct
{
  VFloat polar_angle, azimuth; /* from the axis in radians, and around it in turns */
  VFloat ring_width;           /* radians */
  VFloat lit_fraction;         /* 0..1: scales the number of seams and windows that emit light */
  VUint seed;
} VPanelInput;

/* The plating at a vector of texels. */
typedef struct
{
  VFloat albedo_offset;       /* about −1..1: varies by plate, and is low in seams */
  VFloat height;              /* an offset for the height map: about −0.2..0.2 */
  VFloat seam_emission;       /* 0..1 */
  VFloat window_emission;     /* 0..1: small plates that are lit entirely */
  VFloat unresolved_emission; /* the mean of the lights that are too small for the map */
  VFloat region_value;        /* a random value of 0..1 that is constant over a large plate */
  VFloat region_inset;        /* radians from the edge of that plate */
} VPanelSample;

/* Samples the plating at INPUT's coordinates. DETAIL, 0..1, raises the contrast of the finer subdivisions.
 * Plates are subdivided down to a few times TEXEL_SIZE, which is in radians. */
VPanelSample v_panels_sample (const VPanelInput *input, float detail, float texel_size)
    PER_ISA (v_panels_sample);

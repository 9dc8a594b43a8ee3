/* The bright markings of an airless body, simplified for its biome map. They have fewer and wider parts than
 * in the surface map, which a toon or pixel sprite could not resolve. */
#pragma once

#include "world/stages/airless-features.h"
#include "world/stages/craters.h"

/* Lane masks. */
typedef struct
{
  VInt is_inside; /* the outermost ring */
  VInt is_bright; /* on a ring or the central plain */
} VBullseyeSample;

/* Samples the rings of the basin of FEATURES at the direction P. NOISE, about −1..1, distorts them. */
VBullseyeSample v_sample_bullseye (const OrrAirlessFeatures *features, V3 p, VFloat noise)
    PER_ISA (v_sample_bullseye);
/* Whether the direction P is on the star of tapered rays around one of the rayed CRATERS. */
VInt v_is_on_crater_ray (const OrrCraters *craters, V3 p) PER_ISA (v_is_on_crater_ray);

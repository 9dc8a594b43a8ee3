/* The large landforms of a world without plate tectonics: shield volcanoes, and a canyon that extends from
 * them. */
#pragma once

#include "shade/noise.h"
#include "world/caps.h"

constexpr int N_SHIELDS = 5;

/* The footprints of the shield volcanoes and of the canyon, whose radius is half its length. */
typedef struct
{
  OrrSphericalCap shields[N_SHIELDS], canyon;
  float heading; /* the canyon's direction, in turns from east */
  guint32 seed;
} OrrLandforms;

/* Masks that are smooth enough to store in low-resolution fields (world/field.h). Each is negative outside
 * its landform, 0 at its edge, and about 1 at the summit or along the canyon floor. */
typedef struct
{
  VFloat shield, canyon;
} VLandformSample;

void orr_landforms_init (OrrLandforms *landforms, OrrRandom *random) PER_ISA (orr_landforms_init);
VLandformSample v_landforms_sample (const OrrLandforms *landforms, V3 direction) PER_ISA (v_landforms_sample);

/* Maps SHIELD, the mask in a VLandformSample, to a height of 0..1: a cliff at the base, gentle slopes, and a
 * caldera at the summit. */
VECTOR VFloat
v_get_shield_height (VFloat shield)
{
  return v_smoothstep (0, 0.12f, shield) * 0.2f + v_square (v_linearstep (-0.2f, 0.85f, shield)) * 0.8f
         - v_smoothstep (0.8f, 0.87f, shield) * 0.25f;
}

/* The landforms that plates (plates.h) produce: belts, trenches, rifts, and volcanic islands. */
#pragma once

#include "world/stages/continents.h"
#include "world/stages/plates.h"

/* The position at which the landforms are sampled, and noise of about −1..1 that perturbs them. */
typedef struct
{
  V3 position;   /* approximately a unit vector */
  VFloat stress; /* for static plates: high where they collide, and low where they form a rift */
  VFloat hills, bays;
} VTectonicInput;

/* What the plate boundaries contribute to the land's planes of these names. */
typedef struct
{
  VFloat coast_level, ranges, jaggedness;
} VTectonics;

VTectonics v_sample_tectonics (const OrrPlates *plates, const OrrContinentOptions *options,
                               const VTectonicInput *input) PER_ISA (v_sample_tectonics);

/* Raises the hotspot chains and the atolls at the unit vector P out of the sea. Modifies the elements
 * LAND_COAST_LEVEL, which is 0 at sea level, and LAND_RANGES of VALUES. HILLS is noise of about −1..1. */
void v_add_volcanic_islands (const OrrPlates *plates, const OrrContinentOptions *options, V3 p, VFloat hills,
                             VFloat *values) PER_ISA (v_add_volcanic_islands);

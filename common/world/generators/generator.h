/* The includes and helpers that the world generators share. */
#pragma once

#include "shade/worley.h"
#include "world/antialias.h"
#include "world/caps.h"
#include "world/field.h"
#include "world/gamma2-color.h"
#include "world/world-random.h"
#include "world/world.h"

/* Appends an ORR_BIOME_PLAIN biome to WORLD for each of POSITIONS, with the color at that position, 0..1, of
 * the world's color ramp (world/color-ramp.h). The total must not exceed ORR_MAX_BIOMES. */
static inline void
orr_world_add_ramp_biomes (OrrWorld *world, const float *positions, int n_positions)
{
  for (int i = 0; i < n_positions; i++)
    world->biomes[world->n_biomes++].color = orr_world_sample_color (&world->params, positions[i]);
}

/* Maps each class of texels (a biome or a color bin) to the region of the nearest color, in
 * OrrMapAnalysis.region_by_class. */
#pragma once

#include "render/shaders/stylized/map-analysis.h"

/* A bit for each biome or region. */
typedef struct
{
  unsigned sampled_biomes;              /* for the others, it is unknown whether they are water */
  unsigned water_biomes, water_regions; /* water joins only water, and land only land */
  unsigned excluded_biomes;             /* these prefer regions 0 and 1, which are the largest */
} OrrBiomeMasks;

void orr_assign_color_bins (OrrMapAnalysis *analysis) PER_ISA (orr_assign_color_bins);
void orr_assign_biomes (OrrMapAnalysis *analysis, const OrrWorld *world, OrrBiomeMasks masks)
    PER_ISA (orr_assign_biomes);

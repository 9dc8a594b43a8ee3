/* The round features of a volcanic world: volcanoes, and pits that hold a lava lake. A pit is a patera, as on
 * Io, or an impact crater. */
#pragma once

#include "world/caps.h"
#include "world/stages/lava-surface.h"

constexpr float LAVA_VOLCANO_EXTENT = 1.7f; /* the radius of a cone's base, in units of its cap's radius */
constexpr int LAVA_MAX_PITS = 160;

/* The distribution and the shape of the pits. */
typedef struct
{
  guint32 seed;
  int n_pits;        /* at most LAVA_MAX_PITS */
  float max_radius;  /* radians */
  float impact;      /* 0: lobed paterae with plume rings; 1: round craters with rims and glowing rays */
  float temperature; /* 0..1 */
} OrrLavaPitOptions;

/* The pits of a world, from the largest to the smallest. */
typedef struct
{
  OrrLavaPitOptions options;
  OrrSphericalCap caps[LAVA_MAX_PITS];
} OrrLavaPits;

/* Fills CAPS with the footprints of N_VOLCANOES volcanoes. SIZE scales their radii. SPACING, 0..1, changes
 * their distribution from random to even. */
void orr_lava_distribute_volcanoes (OrrSphericalCap *caps, int n_volcanoes, OrrRandom *random, float size,
                                    float spacing) PER_ISA (orr_lava_distribute_volcanoes);

/* Composites the volcano whose footprint is CAP over SAMPLE: a cone with gullies, a vent and lava flows.
 * ERUPTION, 0..1, widens the flows. */
void v_lava_add_volcano (VLavaSample *sample, const OrrSphericalCap *cap, const VLavaTexels *texels,
                         float eruption, guint32 seed) PER_ISA (v_lava_add_volcano);

/* Distributes the pits, with a power-law size distribution. The largest is on the hemisphere of longitude 0.
 */
void orr_lava_pits_init (OrrLavaPits *pits, OrrLavaPitOptions options) PER_ISA (orr_lava_pits_init);

/* Composites the pits over SAMPLE. CAP_INDEX indexes PITS->caps for the row. */
void v_lava_add_pits (VLavaSample *sample, const OrrLavaPits *pits, const OrrCapRowIndex *cap_index,
                      const VLavaTexels *texels) PER_ISA (v_lava_add_pits);

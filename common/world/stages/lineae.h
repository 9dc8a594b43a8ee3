/* The linear features of an ice shell that are too numerous or too wide for fractures.h: networks of fine
 * ridges, and lanes of parallel grooves. */
#pragma once

#include "world/stages/fractures.h"
#include "world/stages/provinces.h"

constexpr int N_LINEA_FAMILIES = 16;
constexpr int N_GROOVE_LANES = 96;

/* A set of nearly parallel lines, one in each slab between evenly spaced planes. */
typedef struct
{
  OrrVec3 across, along; /* the planes' normal, and a unit vector perpendicular to it */
  float frequency;       /* slabs per radian */
  float half_width;      /* of the widest line, in radians */
  float scallop;         /* the amplitude of cycloidal arcs, in slabs */
  guint32 seed;
} OrrLineaFamily;

/* The lines and the lanes of a world, each from the oldest to the youngest. */
typedef struct
{
  OrrLineaFamily families[N_LINEA_FAMILIES];
  OrrFracture lanes[N_GROOVE_LANES];
} OrrLineae;

void orr_lineae_init (OrrLineae *lineae, OrrRandom *random) PER_ISA (orr_lineae_init);

/* Adds hundreds of thin, stained ridges to LANDSCAPE at the texels of SAMPLE. WEIGHT is in 0..1. */
void v_add_lineae (VLandscape *landscape, const VProvinceSample *sample, const OrrLineae *lineae,
                   VFloat weight) PER_ISA (v_add_lineae);

/* Adds bright lanes of grooves that cut across each other, like Ganymede's sulci. They fill the lowland, and
 * few enter the highland. AMOUNT is in 0..1. */
void v_add_groove_lanes (VLandscape *landscape, const VProvinceSample *sample, const OrrLineae *lineae,
                         float amount) PER_ISA (v_add_groove_lanes);

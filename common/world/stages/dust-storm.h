/* Generates the cloud map of a dust storm: a spiral of billowing fronts, each with a thinning wake. */
#pragma once

#include "world/caps.h"

/* A prepared storm. */
typedef struct
{
  guint32 seed;
  OrrVec3 center;
  float twist;     /* at the center, in turns */
  float *fields;   /* field planes (world/field.h), to free with orr_free() */
  float threshold; /* the density at the outermost front */
} OrrDustStorm;

/* Computes the shape of a storm that covers the fraction COVER of the sky. Fails when out of memory. */
[[nodiscard]] bool orr_dust_storm_prepare (OrrDustStorm *storm, guint32 seed, float cover, GError **error)
    PER_ISA (orr_dust_storm_prepare);
/* Writes the cloud coverage of row Y, in a map that is WIDTH texels wide, to ROW->clouds. */
void orr_dust_storm_fill_row (const OrrDustStorm *storm, int width, int y, const OrrMapRow *row)
    PER_ISA (orr_dust_storm_fill_row);

/* Generates a cloud map of smoke or smog: drifting veils, and dense trails downwind of their sources. Unlike
 * weather.h it has no storms, and costs nothing where the sky is clear. */
#pragma once

#include "world/field.h"
#include "world/stages/shears.h"

/* The amount of smoke. */
typedef struct
{
  guint32 seed;
  float cover;         /* the smoky fraction of the sky, 0..1 */
  float veil_density;  /* scales the optical depth of the veils; typically 1 */
  float trail_density; /* scales that of the trails; 0 omits them */
  const float *trails; /* a field plane of v_smoke_get_trail() that outlives the smoke; or nullptr */
} OrrSmokeOptions;

/* A prepared layer of smoke. */
typedef struct
{
  OrrSmokeOptions options;
  OrrShears wind;
  float *density;  /* a field plane; nullptr if the cover is 0 */
  float threshold; /* the density at the edge of a veil */
} OrrSmoke;

/* The trail that extends east of SOURCE, at the direction P: up to 1 inside it, and negative over the source,
 * which stays clear. */
VFloat v_smoke_get_trail (const OrrSphericalCap *source, V3 p) PER_ISA (v_smoke_get_trail);

/* Computes the large-scale distribution, and fails when out of memory. */
[[nodiscard]] bool orr_smoke_prepare (OrrSmoke *smoke, OrrSmokeOptions options, GError **error)
    PER_ISA (orr_smoke_prepare);
void orr_smoke_clear (OrrSmoke *smoke) PER_ISA (orr_smoke_clear);
/* Writes the coverage of row Y, in a map that is WIDTH texels wide, to ROW->clouds. */
void orr_smoke_fill_row (const OrrSmoke *smoke, int width, int y, const OrrMapRow *row)
    PER_ISA (orr_smoke_fill_row);

/* Converts the larger streams of a drainage network to meandering polylines, which stay thin at any map size.
 * Cells and field rows are those of the grid in world/field.h. */
#pragma once

#include "world/stages/drainage.h"

/* The polyline of a river from one cell to the next. Private to rivers.c. */
typedef struct OrrRiverSegment OrrRiverSegment;

/* The distance in cells at which OrrRiverRow.proximity falls to 0, without and with OrrRivers.has_valleys. */
constexpr float RIVER_BANK_RADIUS = 0.8f;
constexpr float RIVER_VALLEY_RADIUS = 1.7f;
constexpr float MAX_RIVER_WIDTH = 0.24f; /* in cells; the proximity is 1 up to half of this distance */

/* The river segments of a world. */
typedef struct
{
  OrrRiverSegment *segments;        /* from north to south */
  int row_starts[FIELD_HEIGHT + 1]; /* the index of the first segment that starts in each field row */
  bool has_valleys; /* may be set before orr_rivers_init(): adds dry tributaries, and widens the proximity */
} OrrRivers;

/* The rivers rasterized into one map row. Each array has the map's width, rounded up to MAX_LANES. */
typedef struct
{
  float *coverage;  /* 0..1: the fraction of the texel that is river */
  float *proximity; /* 1 in the nearest river, falling linearly to 0 at the radius above */
  float *elevation; /* of the nearest river, in the units of LAND_ELEVATION */
} OrrRiverRow;

/* Builds a segment for each cell of DRAINAGE that has enough flow, except near the poles. LAND is the array
 * of planes from orr_continents_new(), after orr_drainage_init() has modified it. Fails when out of
 * memory. */
[[nodiscard]] bool orr_rivers_init (OrrRivers *rivers, const OrrDrainage *drainage, const float *land,
                                    guint32 seed, GError **error) PER_ISA (orr_rivers_init);
void orr_rivers_clear (OrrRivers *rivers) PER_ISA (orr_rivers_clear);
/* Overwrites the three arrays of ROW with the rivers in the map row that GEOMETRY describes. */
void orr_rivers_rasterize_row (const OrrRivers *rivers, const OrrRowGeometry *geometry,
                               const OrrRiverRow *row) PER_ISA (orr_rivers_rasterize_row);

/* Samples a field on a coarse equirectangular grid, and divides it into basins whose borders follow its
 * ridges. */
#pragma once

#include "render/shaders/stylized/blurred-field.h"

typedef enum : int
{
  GRID_EAST,
  GRID_SOUTH,
  GRID_WEST,
  GRID_NORTH,
  N_GRID_DIRECTIONS,
} GridDirection;

typedef struct
{
  float value;
  int parent; /* in a union-find forest; after orr_watershed_flood(), the root, which identifies the basin */
  float area; /* of a root's basin, in steradians */
} OrrWatershedCell;

typedef struct
{
  const OrrBlurredField *field; /* only used during initialization */
  OrrWatershedCell *cells;      /* WIDTH × WIDTH / 2 */
  int width;
} OrrWatershed;

/* Returns the index next to INDEX in a grid of WIDTH columns, or INDEX itself beyond a pole. */
static inline int
orr_get_grid_neighbor (int width, int index, GridDirection direction)
{
  if (direction == GRID_EAST)
    return (index + 1) % width == 0 ? index + 1 - width : index + 1;
  if (direction == GRID_WEST)
    return index % width == 0 ? index - 1 + width : index - 1;
  if (direction == GRID_SOUTH)
    return index + width < width * (width / 2) ? index + width : index;
  return index >= width ? index - width : index;
}

/* Sets GRID's values from FIELD. Uses the thread pool. */
void orr_watershed_init (OrrWatershed *grid, const OrrBlurredField *field) PER_ISA (orr_watershed_init);
/* Replaces each value by its depth below the morphological closing over RADIUS, in radians. Only minima
 * that are narrower than twice that remain, as ridges. Returns the mean of the results. */
float orr_watershed_extract_valleys (OrrWatershed *grid, float radius)
    PER_ISA (orr_watershed_extract_valleys);
/* Assigns each cell to a basin. A basin below MIN_AREA, in steradians, is merged with a neighbor. */
void orr_watershed_flood (OrrWatershed *grid, float min_area) PER_ISA (orr_watershed_flood);

static inline void
orr_watershed_clear (OrrWatershed *grid)
{
  g_clear_pointer (&grid->cells, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrWatershed, orr_watershed_clear)

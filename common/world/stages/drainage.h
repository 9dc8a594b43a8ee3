/* Computes the flow direction and the flow accumulation of water in each cell of the field grid
 * (world/field.h). */
#pragma once

#include "world/stages/continents.h"

/* The flow paths, as trees of cells whose roots are in the sea. */
typedef struct
{
  int n_land_cells;
  gint32 *order;    /* the indices of the land cells, each after the cell that it drains into */
  gint32 *receiver; /* for each cell, the neighbor that it drains into; itself in the sea; −1 if unreached */
  float *flow;      /* for each cell, the upstream precipitation × area, in equatorial cells */
} OrrDrainage;

/* Computes the drainage of LAND, from orr_continents_new(), and modifies LAND: sets LAND_VALLEY, and carves
 * valleys and fills depressions in LAND_ELEVATION so that every cell drains downhill to the sea.
 * PRECIPITATION is a plane of 0..1, or nullptr for a uniform value. Fails when out of memory. */
[[nodiscard]] bool orr_drainage_init (OrrDrainage *drainage, float *land, const float *precipitation,
                                      guint32 seed, GError **error) PER_ISA (orr_drainage_init);
/* How orr_drainage_route() directs and weights the water. */
typedef struct
{
  /* The fraction by which each elevation is perturbed, so that streams on steep slopes merge instead of
   * running in parallel. */
  float jitter;
  float min_runoff; /* of a cell without precipitation; at most 1, which is about that of a rainforest */
} OrrRoutingOptions;

/* The first step of orr_drainage_init(), which does not modify LAND. */
[[nodiscard]] bool orr_drainage_route (OrrDrainage *drainage, const float *land, const float *precipitation,
                                       OrrRoutingOptions options, guint32 seed, GError **error)
    PER_ISA (orr_drainage_route);
/* The last step of orr_drainage_init(): raises each cell of the plane ELEVATION above its receiver. */
void orr_drainage_fill_depressions (const OrrDrainage *drainage, float *elevation)
    PER_ISA (orr_drainage_fill_depressions);
void orr_drainage_clear (OrrDrainage *drainage) PER_ISA (orr_drainage_clear);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrDrainage, orr_drainage_clear)

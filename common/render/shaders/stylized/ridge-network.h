/* Traces the ridges of a field, such as a glow map's cracks, as a connected network of smooth lines. Unlike a
 * threshold, this keeps lines unbroken at any size, and drops the weakest ones when plates are too small. */
#pragma once

#include "render/shaders/stylized/watershed.h"

/* The half width, in pixels, below which a line of the pixel style breaks up. */
constexpr float ORR_MIN_LINE_HALF_WIDTH = 0.6f;

/* A corner between four cells of the tracing grid. */
typedef struct
{
  OrrVec3 position; /* on the unit sphere, after smoothing */
  float strength;   /* the field's value along the ridge */
  float half_width; /* radii; set by orr_ridge_network_set_widths() */
  guint8 links;     /* a bit for each GridDirection in which a line leaves it */
} OrrRidgeVertex;

typedef struct
{
  OrrRidgeVertex *vertices; /* WIDTH × WIDTH / 2, each at the south-east corner of its cell */
  int width;
  float typical_strength; /* the mean over the lines, weighted by strength */
  float ridge_fraction;   /* of the lines' length, on which the field is not far below TYPICAL_STRENGTH */
  float edge_value;       /* of the drawn field, at a line's edge */
  float falloff;          /* radii from there to where the field is 0 */
  float max_half_width;
} OrrRidgeNetwork;

/* Sets NETWORK to the borders between the basins of GRID, which it floods with MIN_BASIN_AREA. */
void orr_ridge_network_init (OrrRidgeNetwork *network, OrrWatershed *grid, float min_basin_area)
    PER_ISA (orr_ridge_network_init);
/* Removes the vertices below MIN_STRENGTH, short spurs, and each connected part that spans less than
 * MIN_EXTENT radii. The remaining ends taper. */
void orr_ridge_network_prune (OrrRidgeNetwork *network, float min_strength, float min_extent)
    PER_ISA (orr_ridge_network_prune);
/* Returns the strength above which the lines have a total LENGTH, in radii; or 0 if they are shorter. */
float orr_ridge_network_find_threshold (const OrrRidgeNetwork *network, float length)
    PER_ISA (orr_ridge_network_find_threshold);
void orr_ridge_network_clear (OrrRidgeNetwork *network) PER_ISA (orr_ridge_network_clear);

/* Gives lines of the typical strength TYPICAL_HALF_WIDTH, and weaker ones at least MIN_HALF_WIDTH until they
 * taper off. These and FALLOFF are in radii. The field is EDGE_VALUE at their edges. */
void orr_ridge_network_set_widths (OrrRidgeNetwork *network, float min_half_width, float typical_half_width,
                                   float falloff, float edge_value) PER_ISA (orr_ridge_network_set_widths);

/* An OrrDrawRowFunc whose DATA is an OrrRidgeNetwork.  */
void orr_draw_ridge_row (gconstpointer data, float latitude, float *row, int width, float *scratch)
    PER_ISA (orr_draw_ridge_row);

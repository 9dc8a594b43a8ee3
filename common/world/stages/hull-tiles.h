/* Covers a hull (hull.h) with hexagons or triangles, from a subdivided icosahedron. */
#pragma once

#include "world/stages/hull.h"

constexpr int HULL_N_FACES = 20;

/* The subdivision is the number of tiles along each edge of the icosahedron, or 0 for no tiles of that shape.
 */
typedef struct
{
  guint32 seed;
  int hexagon_subdivision, triangle_subdivision;
  float open_fraction; /* of the tiles, which expose the lit interior */
} OrrHullTileOptions;

/* A face of the icosahedron. */
typedef struct
{
  struct
  {
    OrrVec3 direction;
    guint32 key; /* random, and equal in all faces that share the vertex */
  } vertices[3];
  OrrVec3 duals[3]; /* the dot product of a direction with each is proportional to a barycentric coordinate */
  OrrVec3 center;
} OrrHullFace;

typedef struct
{
  OrrHullTileOptions options;
  OrrHullFace faces[HULL_N_FACES];
} OrrHullTiles;

void orr_hull_tiles_init (OrrHullTiles *tiles, OrrHullTileOptions options) PER_ISA (orr_hull_tiles_init);
void v_hull_add_tiles (VHullSample *sample, const OrrHullTiles *tiles) PER_ISA (v_hull_add_tiles);

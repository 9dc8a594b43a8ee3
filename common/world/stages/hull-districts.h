/* Districts: the Voronoi cells of a hull (hull.h), each with plating in its own orientation. A district is a
 * rectangular grid, or a radial city. */
#pragma once

#include "world/stages/hull.h"

constexpr int HULL_MAX_DISTRICTS = 64;
constexpr int HULL_N_ARTERIES = 4;

/* The number and the kind of the districts. */
typedef struct
{
  guint32 seed;
  int n_districts; /* at most HULL_MAX_DISTRICTS; fewer than 2 leave the hull as it is */
  float cities;    /* 0 gives grids; otherwise the brightness of the lights of radial cities, up to 1 */
  float molten;    /* 0..1: the width of the canals of molten metal between grids */
} OrrHullDistrictOptions;

/* A straight road from a city's center to a neighbor's, in the tangent frame of its cap. */
typedef struct
{
  float east, north; /* a unit vector */
  float length;      /* radians */
} OrrHullArtery;

/* The districts of a world. A cap's radius is that of its city. */
typedef struct
{
  OrrHullDistrictOptions options;
  OrrSphericalCap caps[HULL_MAX_DISTRICTS];
  OrrHullArtery arteries[HULL_MAX_DISTRICTS][HULL_N_ARTERIES];
} OrrHullDistricts;

void orr_hull_districts_init (OrrHullDistricts *districts, OrrHullDistrictOptions options)
    PER_ISA (orr_hull_districts_init);

/* Adds DISTRICTS to SAMPLE, at column X. CAP_INDEX indexes DISTRICTS->caps for the row. */
void v_hull_add_districts (VHullSample *sample, const OrrHullDistricts *districts,
                           const OrrCapRowIndex *cap_index, int x) PER_ISA (v_hull_add_districts);

/* Turns some of the large plates of PANELS into vats of molten metal under grilles. AMOUNT is 0..1. */
void v_hull_add_vats (VHullSample *sample, const VPanelSample *panels, float amount)
    PER_ISA (v_hull_add_vats);

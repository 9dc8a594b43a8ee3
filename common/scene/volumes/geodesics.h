/* Null geodesics of the Schwarzschild metric, for a distant observer. Lengths are in Schwarzschild radii. */
#pragma once

#include "scene/volumes/disc-view.h"
#include "texture/texture-2d.h"

/* A ray with a smaller impact parameter is captured: 3√3 / 2. */
constexpr float ORR_CRITICAL_IMPACT_PARAMETER = 2.598f;

/* The radius along each ray, by impact parameter and angle. */
typedef struct
{
  OrrTexture2D texture;
  float max_impact_parameter;
} OrrGeodesicTable;

/* Where a ray crosses the equatorial plane. */
typedef struct
{
  VFloat inverse_radius; /* about 0 or less for a ray that has escaped, and 1 for one that was captured */
  VFloat azimuth;        /* turns from the disc's near side */
} VPlaneCrossing;

/* Integrates the geodesics up to MAX_IMPACT_PARAMETER into TABLE. Free its texture with
 * orr_texture_2d_clear(). */
[[nodiscard]] bool orr_geodesics_build_table (OrrGeodesicTable *table, float max_impact_parameter,
                                              GError **error) PER_ISA (orr_geodesics_build_table);

/* Returns where the ray through X, Y (along the axes of VDiscCoords) crosses the disc's plane for the first
 * time (ORDER 0) or the second (1). TABLE is from orr_geodesics_build_table(). */
VPlaneCrossing orr_geodesics_find_crossing (const OrrGeodesicTable *table, const OrrDiscView *view, VFloat x,
                                            VFloat y, int order) PER_ISA (orr_geodesics_find_crossing);

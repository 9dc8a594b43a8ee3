/* Converts the planet's resolved arguments to a scene, which is all that the renderer reads. */
#pragma once

#include "effects/planet/args.h"

/* Returns which maps ARGS need, and at what width. If WITH_PASSES, they also suit the AOV shader
 * (render/shaders/aov.h), which needs more detail than the toon and pixel styles. The result points into
 * ARGS. */
OrrMapRequest orr_planet_get_map_request (const OrrPlanetArgs *args, bool with_passes)
    PER_ISA (orr_planet_get_map_request);

/* Builds the maps of orr_planet_get_map_request(), or returns nullptr on failure. The cache key in OPTIONS is
 * ignored and computed from ARGS. */
[[nodiscard]] OrrSurfaceMaps *orr_planet_build_maps (const OrrPlanetArgs *args, bool with_passes,
                                                     OrrMapBuildOptions options, GError **error)
    PER_ISA (orr_planet_build_maps);

/* Builds SCENE from the arguments of PLAN (core/effect.h), which must outlive it. SCENE must be zeroed on
 * entry; clear it even on failure. PREVIOUS is nullptr, or a scene whose maps may be reused. */
[[nodiscard]] bool orr_planet_build_scene (OrrScene *scene, const OrrPlan *plan, const OrrScene *previous,
                                           const OrrContext *context, GError **error)
    PER_ISA (orr_planet_build_scene);

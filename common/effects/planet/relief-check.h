/* Detects a normal map that was passed as the height map, and the reverse. */
#pragma once

#include "effects/planet/args.h"

/* Fails with ORR_ERROR_ARGUMENT if the height map is a tangent-space normal map, or if the normal map is
 * gray. Reads a fixed number of pixels and generates nothing. */
[[nodiscard]] bool orr_planet_check_relief_maps (const OrrUserMaps *maps, GError **error)
    PER_ISA (orr_planet_check_relief_maps);

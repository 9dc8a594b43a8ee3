/* Erodes the land's field planes (world/field.h) into branching valleys. */
#pragma once

#include "world/stages/drainage.h"

/* Like orr_drainage_init(), but carves the valleys by stream power, as OPTIONS' erosion and drowning specify.
 * Also sets LAND_UPHILL_EAST and LAND_UPHILL_NORTH to the gradient of the eroded terrain. */
[[nodiscard]] bool orr_erode_land (OrrDrainage *drainage, float *land, const float *precipitation,
                                   const OrrContinentOptions *options, guint32 seed, GError **error)
    PER_ISA (orr_erode_land);

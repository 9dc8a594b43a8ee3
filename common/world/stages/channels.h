/* Dendritic channel networks, for canyons, river valleys and glaciers. */
#pragma once

#include "world/caps.h"

/* Grows channels from the regions where DEPTH, a field plane (world/field.h), is positive, and raises DEPTH
 * to the signed distance from their banks, in radians. MAX_HALF_WIDTH is that of the channel with the most
 * tributaries. */
void orr_channels_carve (float *depth, guint32 seed, float max_half_width) PER_ISA (orr_channels_carve);

/* Upper bounds on the size of one call of an effect. */
#pragma once

#include <glib.h>

constexpr int ORR_MAX_SIZE = 8192; /* px, the width or height of a generated frame */
constexpr int ORR_MAX_FRAMES = 4096;
constexpr int ORR_MAX_MAP_SIZE = 16384;                   /* px, the width of a planet's texture map */
constexpr gint64 ORR_MAX_TOTAL_PIXELS = (gint64) 1 << 32; /* summed over all frames and outputs */

/* The built-in sky presets: ambient and sun colors over 24 hours. */
#pragma once

#include "shade/gradient.h"

/* The choices of "colors". Saved filters store these values, so append new ones. */
typedef enum : int
{
  ORR_SKY_GRADIENTS,
  ORR_SKY_TEMPERATE,
  ORR_SKY_DESERT,
  ORR_SKY_WINTER,
  ORR_SKY_ALIEN,
} OrrSkyPreset;

/* Fills AMBIENT and SUN with SKY's colors from midnight to midnight. ORR_SKY_GRADIENTS, which selects the
 * user's gradients, gives the colors of ORR_SKY_TEMPERATE as a fallback. */
void orr_sky_init_gradients (OrrSkyPreset sky, OrrGradient *ambient, OrrGradient *sun)
    PER_ISA (orr_sky_init_gradients);

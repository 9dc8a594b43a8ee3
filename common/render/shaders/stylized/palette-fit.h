/* Fits the automatic ramps to a user's palette, so that each material keeps its hue and its shading. */
#pragma once

#include "render/shaders/stylized/palette.h"

/* Replaces the color of each of ENTRIES that is in a ramp of PALETTE by one of USER_PALETTE, a non-empty
 * array of OrrColor. Alpha is unchanged. */
void orr_fit_ramps (OrrQuantizerEntry entries[PALETTE_SIZE], const OrrPalette *palette,
                    const GArray *user_palette) PER_ISA (orr_fit_ramps);

/* Aligns the lit ramps of the pixel style to shared levels of lightness, as a pixel artist's palette is
 * built. Adjacent clusters of pixels then differ either clearly or not at all. */
#pragma once

#include "render/shaders/stylized/ramps.h"

/* Rounds the lightness of the surface's, the clouds' and the atmosphere's ENTRIES to the steps of the ramp
 * that covers the largest area. Entries of one level and of similar hues then take one color. */
void orr_align_ramp_lightness (OrrQuantizerEntry entries[PALETTE_SIZE]) PER_ISA (orr_align_ramp_lightness);

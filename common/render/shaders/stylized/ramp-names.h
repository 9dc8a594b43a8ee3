/* Groups palette indices (ramps.h) into the named ramps that the user can set (core/ramp-set.h). */
#pragma once

#include "render/shaders/stylized/palette.h"

/* These fill PALETTE's ramps and indices with the ENTRIES that can be drawn, that is, have a weight. */
void orr_name_surface_ramps (OrrPalette *palette, const OrrQuantizerEntry entries[PALETTE_SIZE],
                             const OrrBody *body, const OrrMapAnalysis *analysis)
    PER_ISA (orr_name_surface_ramps);
void orr_name_volume_ramps (OrrPalette *palette, const OrrQuantizerEntry entries[PALETTE_SIZE])
    PER_ISA (orr_name_volume_ramps);

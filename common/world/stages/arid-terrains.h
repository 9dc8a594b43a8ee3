/* The landforms of dry worlds, which fill the provinces (provinces.h). Each function modifies LANDSCAPE at
 * the texels of SAMPLE. An AMOUNT is in 0..1. */
#pragma once

#include "world/stages/provinces.h"

/* Covers the lowland with linear dunes, which curve around the highland. */
void v_add_dunes (VLandscape *landscape, const VProvinceSample *sample, float amount) PER_ISA (v_add_dunes);

/* Draws streaks of dark and bright sand along the wind that forms the dunes. */
void v_add_wind_streaks (VLandscape *landscape, const VProvinceSample *sample, float amount)
    PER_ISA (v_add_wind_streaks);

/* The rock layers that the highland's slopes expose. */
typedef struct
{
  float n_layers;
  float slope_width, slope_height; /* in radians, and in height map units */
  float contrast;                  /* between the layers' colors, 0..1 */
} OrrStrata;

/* Cuts the highland's slopes into terraces, each of its own color. */
void v_add_strata (VLandscape *landscape, const VProvinceSample *sample, const OrrStrata *strata)
    PER_ISA (v_add_strata);

/* Makes the lowland a dry lake bed, with former shorelines and a polygonal crust. */
void v_add_playas (VLandscape *landscape, const VProvinceSample *sample, float amount) PER_ISA (v_add_playas);

/* The landforms of icy moons and dwarf planets, which fill the provinces (provinces.h). Each function
 * modifies LANDSCAPE at the texels of SAMPLE. AMOUNT is in 0..1. */
#pragma once

#include "world/stages/provinces.h"

/* Breaks the lowland into rafts of crust in a stained matrix, and scatters small spots of that matrix over
 * the highland, as on Europa. */
void v_add_chaos (VLandscape *landscape, const VProvinceSample *sample, float amount) PER_ISA (v_add_chaos);

/* Divides the lowland into domed convection cells, as in Pluto's Sputnik Planitia. */
void v_add_convection_cells (VLandscape *landscape, const VProvinceSample *sample, float amount)
    PER_ISA (v_add_convection_cells);

/* Covers the highland with round depressions between raised rims, like Triton's cantaloupe terrain. */
void v_add_dimples (VLandscape *landscape, const VProvinceSample *sample, float amount)
    PER_ISA (v_add_dimples);

/* Scatters the dark, wind-blown deposits of geysers over the lowland, as on Triton's polar cap. */
void v_add_geyser_fans (VLandscape *landscape, const VProvinceSample *sample, float amount)
    PER_ISA (v_add_geyser_fans);

/* Draws ridges and stripes in the lowland, parallel to its border: a glacier's moraines, or folds. */
void v_add_flow_lines (VLandscape *landscape, const VProvinceSample *sample, float amount)
    PER_ISA (v_add_flow_lines);

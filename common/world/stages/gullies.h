/* Erosion noise: ridges and gullies that run downhill. Each octave follows the slopes of the previous
 * ones, so they branch as real valleys do. */
#pragma once

#include "shade/noise.h"

/* Returns about −1 in gullies to 1 on ridges, at the unit vector P. UPHILL is the tangent gradient, of
 * length about 1 on a mountain slope. The frequency of FRACTAL is in gullies per body radius. */
VFloat v_sample_gullies (const OrrFractal *fractal, V3 p, V3 uphill) PER_ISA (v_sample_gullies);

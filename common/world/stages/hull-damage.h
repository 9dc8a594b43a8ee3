/* The decay of an abandoned hull (hull.h): breaches that expose its frame, corrosion, and unpowered sectors.
 */
#pragma once

#include "world/stages/hull.h"

/* Damages SAMPLE and its plating, PANELS. AMOUNT is 0..1. */
void v_hull_add_damage (VHullSample *sample, VPanelSample *panels, float amount, guint32 seed)
    PER_ISA (v_hull_add_damage);

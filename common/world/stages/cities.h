/* Generates the city lights of an inhabited world. */
#pragma once

#include "world/stages/terrain.h"

/* The emission, 0..1, at the texels of TERRAIN. Cities cluster along coasts and rivers, on low ground with a
 * mild climate. POPULATION scales their density. TEXEL_ANGLE is the distance between the map's rows, in
 * radians. */
VFloat v_sample_city_lights (const VTerrainSample *terrain, float population, guint32 seed, float texel_angle)
    PER_ISA (v_sample_city_lights);

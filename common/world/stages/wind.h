/* The large-scale circulation of a cloud deck or a photosphere: turbulence (flow.h) and cyclones
 * (vortices.h). It is smooth, so generators cache its displacement in three field planes (world/field.h). */
#pragma once

#include "world/stages/flow.h"
#include "world/stages/vortices.h"

constexpr int ORR_MAX_WIND_CYCLONES = 14;

typedef struct
{
  OrrFlow flow;
  float turbulence;                            /* about 0..1 */
  OrrSphericalCap caps[ORR_MAX_WIND_CYCLONES]; /* disjoint, from the largest to the smallest */
  OrrVortex cyclones[ORR_MAX_WIND_CYCLONES];
  int n_cyclones;
} OrrWind;

/* Initializes WIND without cyclones. */
void orr_wind_init (OrrWind *wind, OrrRandom *random, float turbulence) PER_ISA (orr_wind_init);

/* Adds up to N_CYCLONES cyclones to WIND, and their cores to the rotors of WORLD, in its cloud map if it has
 * one. The first has RADIUS, in body radii, and faces the camera in the first frame. */
void orr_wind_add_cyclones (OrrWind *wind, OrrWorld *world, OrrRandom *random, int n_cyclones, float radius)
    PER_ISA (orr_wind_add_cyclones);

/* Stores in DISPLACEMENT[0..2] the vector from the unit vector P to the origin of the gas at P, and returns
 * that origin. */
V3 v3_wind_trace (const OrrWind *wind, V3 p, VFloat *displacement) PER_ISA (v3_wind_trace);

/* The distance from P to the nearest eye, in units of its cyclone's radius, and at most 1. Every second
 * cyclone has an eye, from the first on. */
VFloat v_wind_get_eye_distance (const OrrWind *wind, V3 p) PER_ISA (v_wind_get_eye_distance);

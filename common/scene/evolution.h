/* How a body's textures change during the loop. Fluid shells are advected (texture/advection.h). Glow and a
 * star's surface stay in place and are modulated: each frame adds a weighted sum of the four fields of a
 * modulation texture (scene/maps/modulation-maps.h). Frame 0 always shows the maps unchanged. */
#pragma once

#include "scene/clouds.h"
#include "scene/maps/modulation-maps.h"
#include "scene/material.h"
#include "texture/advection.h"

/* All zero for a rigid body. */
typedef struct
{
  OrrEvolutionParams params;
  OrrAdvection surface_advection, cloud_advection;
  OrrAlphaPlane cloud_opacity; /* set if the clouds are advected */
  bool has_modulated_glow, is_boiling;
  OrrTextureSet waves;       /* set if either flag is */
  OrrGranuleMap granules;    /* set if IS_BOILING */
  float wave_gain;           /* scales the waves */
  OrrColor glow_sensitivity; /* each channel's relative change for a wave of 1 */
} OrrEvolution;

/* The weights of the modulation textures' fields in one frame. */
typedef struct
{
  float wave_weights[ORR_N_MODULATION_FIELDS], granule_weights[ORR_N_MODULATION_FIELDS];
  float glow_scale; /* a factor on the stored glow, which offsets the contrast that the waves add */
} OrrEvolutionState;

/* Initializes EVOLUTION for a body with MATERIAL and CLOUDS. A cross-faded flow of either becomes part of its
 * shell's advection. PARAMS' amount must be positive. Uses the thread pool. Clear EVOLUTION even on failure.
 */
[[nodiscard]] bool orr_evolution_init (OrrEvolution *evolution, const OrrEvolutionParams *params,
                                       OrrMaterial *material, OrrCloudLayer *clouds, GError **error)
    PER_ISA (orr_evolution_init);
void orr_evolution_clear (OrrEvolution *evolution) PER_ISA (orr_evolution_clear);

/* PHASE is the frame's position in the loop, 0..1. */
void orr_evolution_state_init (OrrEvolutionState *state, const OrrEvolution *evolution, double phase)
    PER_ISA (orr_evolution_state_init);

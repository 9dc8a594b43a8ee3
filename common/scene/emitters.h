/* Transient sources at points on a body: jets (plumes, or an emissive body's flares) and lightning. */
#pragma once

#include "simd/geometry.h"
#include "world/appearance.h"

constexpr int ORR_MAX_JETS = 14;
constexpr int ORR_MAX_FLASHES = 12;

/* The emitter settings that all frames share. */
typedef struct
{
  OrrEmitterParams params;
  guint32 seed;
  bool jets_are_flares, has_lightning;
  float max_jet_height; /* radii */
  OrrColor jet_color;   /* linear */
} OrrEmitters;

/* One jet or flash in one frame, in view space. */
typedef struct
{
  OrrVec3 origin;       /* a unit vector from the body's center */
  float surface_radius; /* the distance from the center to a jet's base */
  float size;           /* a jet's height or a flash's radius, in radii */
  float strength;       /* 0..1 */
  guint32 seed;
} OrrEmitter;

/* The emitters that are visible in one frame. */
typedef struct
{
  OrrEmitter jets[ORR_MAX_JETS], flashes[ORR_MAX_FLASHES];
  int n_jets, n_flashes;
} OrrEmitterState;

/* Returns the greatest height that a jet reaches above the surface, in body radii. */
float orr_emitters_get_max_height (const OrrAppearance *appearance) PER_ISA (orr_emitters_get_max_height);
OrrEmitters orr_emitters_new (const OrrAppearance *appearance, guint32 seed) PER_ISA (orr_emitters_new);

/* Computes the emitters of one frame. BASIS holds the body's axes in view space, FACING_LONGITUDE is the
 * meridian that faces the viewer, in turns, and ANIMATION_PHASE is 0..1. Each jet's surface_radius is set to
 * 1. */
void orr_emitter_state_init (OrrEmitterState *state, const OrrEmitters *emitters, const OrrBasis *basis,
                             double facing_longitude, float animation_phase) PER_ISA (orr_emitter_state_init);

/* The brightness of lightning in clouds whose view-space normal is NORMAL. */
VFloat orr_get_lightning_intensity (const OrrEmitterState *state, V3 normal)
    PER_ISA (orr_get_lightning_intensity);

/* Carries a shell's texture along a steady wind, in a loop that closes. Two copies are advected: one leaves
 * the stored texture at phase 0, and the other arrives at it at phase 1. Each point changes from the first to
 * the second once, at its own phase, so nothing ever moves backwards and most points show a single copy.
 * Shells, footprints and turns are defined in texture/sampler.h. */
#pragma once

#include "texture/alpha-plane.h"

constexpr int ORR_MAX_SWIRLS = 16;

/* A storm: an ellipse in the map, whose contents turn. Lengths are in turns. */
typedef struct
{
  guint32 longitude; /* of the center, in the convention of TextureTap.longitude */
  float latitude;
  float half_width, half_height; /* of the region that turns */
  float rate;                    /* the core's counterclockwise rotation in one loop, in radians */
  /* The distance in longitude over which the wind returns to its full speed outside the ellipse. If it is 0,
   * the wind carries the storm along. */
  float calm_width;
} OrrSwirl;

/* The velocity field of one shell, in turns per loop. */
typedef struct
{
  bool is_enabled;
  ZonalFlow winds[2];      /* their drifts add up to the eastward speed; each is below ½ */
  float meander_amplitude; /* the largest displacement to the north, in turns */
  float transition;        /* the fraction of the loop in which a point shows both copies; below 1 */
  float seed_phase;        /* 0..1: shifts the meanders and the order of the transitions */
  OrrSwirl swirls[ORR_MAX_SWIRLS];
  int n_swirls;
} OrrAdvection;

/* Where a span reads a shell in a batch of frames. Read I is for frame I. The reads after those are the
 * second copies of the frames in which some lane is in transition. */
typedef struct
{
  TextureReads reads;
  int n_frames;
  /* For each second copy: its frame, and its weight in 0..1. */
  int blended_frames[ORR_MAX_BATCH_FRAMES];
  VFloat weights[ORR_MAX_BATCH_FRAMES];
} AdvectedReads;

/* Fills ADVECTED for the pixels of FOOTPRINT in N_FRAMES frames, whose rotations and phases are OFFSETS. */
void orr_advect_footprint (AdvectedReads *advected, const OrrAdvection *advection, const Footprint *footprint,
                           const LongitudeOffset *offsets, int n_frames) PER_ISA (orr_advect_footprint);

/* Like orr_sample_frames(), for ADVECTED, which was computed for FOOTPRINT or for one close to it. */
void orr_sample_advected (const OrrTextureSet *textures, OrrTextureSlot slot, const Footprint *footprint,
                          const AdvectedReads *advected, FilteredTexel *texels) PER_ISA (orr_sample_advected);

/* Like orr_sample_advected(), for the opacity of clouds in PLANE, which a transition erodes instead of
 * fading. OPACITIES has room for every read, and its first elements get the frames' results. */
void orr_sample_advected_opacity (const OrrAlphaPlane *plane, const Footprint *footprint,
                                  const AdvectedReads *advected, VFloat *opacities)
    PER_ISA (orr_sample_advected_opacity);

/* Lays out a gas giant's clouds: the zonal (east–west) bands, and the vortices among them. A tone is a
 * position, 0..1, on the world's color ramp (world/color-ramp.h). */
#pragma once

#include "world/stages/giant-tunings.h"
#include "world/stages/vortices.h"

constexpr int PROFILE_SIZE = 1024; /* the number of latitudes in the table of bands */

constexpr float MEAN_BAND_TONE = 0.6f; /* before orr_belts_adjust_tone() */

/* The cloud properties at one latitude, before advection. */
typedef struct
{
  float tone;       /* a position on the color ramp */
  float hue_bias;   /* positive values redden the color, and negative ones make it bluer */
  float turbulence; /* the strength of the eddies */
  float jet;        /* the eastward wind */
} OrrBandSample;

/* The bands, as a table by latitude, and the vortices. */
typedef struct
{
  OrrBandSample profile[PROFILE_SIZE]; /* from the south pole to the north */
  OrrSphericalCap caps[ORR_MAX_CAPS];  /* the footprint of each vortex */
  OrrVortex vortices[ORR_MAX_CAPS];
  int n_ovals, n_vortices; /* the largest oval is first, then the other ovals, then the curls */
} OrrBelts;

/* Generates the bands and vortices from the bands, storms, roughness and tunings (giant-tunings.h) in PARAMS.
 * BELTS must be zero-initialized. */
void orr_belts_init (OrrBelts *belts, const OrrWorldParams *params, guint32 seed) PER_ISA (orr_belts_init);

/* Whether oval number INDEX of BELTS is drawn at its footprint. An oval near an earlier one is not, because
 * that one deflects it. */
bool orr_belts_is_oval_undistorted (const OrrBelts *belts, int index) PER_ISA (orr_belts_is_oval_undistorted);

/* Returns TONE with its difference from MEAN_BAND_TONE scaled by CONTRAST, around the mean that PARAMS sets.
 */
static inline float
orr_belts_adjust_tone (const OrrWorldParams *params, float tone, float contrast)
{
  return params->tunings[TUNING_BAND_TONE] + (tone - MEAN_BAND_TONE) * contrast;
}

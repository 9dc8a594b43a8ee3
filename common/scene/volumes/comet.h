/* A comet: a nucleus with jets, inside a coma that streams into a main tail and an ion tail. Lengths are in
 * the sprite's radii. comet.c builds it, and comet-shading.c draws it. */
#pragma once

#include "scene/volumes/comet-jets.h"
#include "scene/volumes/comet-tail.h"

/* The stylized ramp has the tones of the nucleus, and then those of the gas. */
constexpr int N_ROCK_TONES = 4;
constexpr int N_GAS_TONES = 6;

typedef struct
{
  OrrVolume parent;
  guint32 seed;
  float nucleus_x, nucleus_y; /* in VDiscCoords */
  float nucleus_radius;
  float tail_density, ion_density, debris_density, streamers;
  float glow, turbulence; /* scale the coma and the tails' noise */
  OrrColor rock_color;
  OrrCometTail main_tail, ion_tail;
  OrrTexture2D streaks;
  OrrNucleus nucleus;
  OrrCometJets jets;
} OrrComet;

/* Implement OrrVolumeClass.evaluate_color and evaluate_fields for an OrrComet. In the fields, the accent
 * color draws the ion tail and the bow shock, and the highlight the debris and the ion tail's core. */
void orr_comet_evaluate_color (const OrrVolume *volume, const OrrVolumeSpan *span, VRgba *colors)
    PER_ISA (orr_comet_evaluate_color);
void orr_comet_evaluate_fields (const OrrVolume *volume, const OrrVolumeSpan *span, VToneFields *fields)
    PER_ISA (orr_comet_evaluate_fields);

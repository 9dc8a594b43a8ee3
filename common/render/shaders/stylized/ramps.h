/* The stylized palette's layout, and the choice of its colors. The palette has a ramp for each material, and
 * a ramp is a short series of tones: flat colors from dark to light. */
#pragma once

#include "render/shaders/stylized/map-analysis.h"
#include "render/shaders/stylized/quantize.h"
#include "scene/scene.h"

/* The index of a ramp. Each surface region (map-analysis.h) has one, from RAMP_FIRST_REGION on. */
typedef enum : int
{
  RAMP_TRANSPARENT,
  RAMP_OUTLINE,
  RAMP_ATMOSPHERE,
  RAMP_HALO,   /* the outer atmosphere, a halo disc or a corona */
  RAMP_ACCENT, /* indexed by AccentTone */
  RAMP_RING,
  RAMP_EMISSION, /* indexed by EmissionTone */
  RAMP_CLOUD,
  RAMP_FIRST_REGION,
  N_RAMPS = RAMP_FIRST_REGION + ORR_MAX_REGIONS,
} PaletteRamp;

/* The entries of a lit ramp, from the darkest on. */
typedef enum : int
{
  TONE_DEEP_SHADOW,
  TONE_NIGHT,
  TONE_DUSK,
  TONE_SHADE,
  TONE_BASE,
  TONE_LIGHT,
  TONE_GLINT,
} LitTone;

constexpr int TONES_PER_RAMP = 8;

/* The entries of RAMP_EMISSION. */
typedef enum : int
{
  EMISSION_EMBER = 0, /* the first of two, in shade and in sunlight: the surface, tinted by the glow */
  EMISSION_GLOW = 2,  /* the first of three, from dim to white-hot */
  EMISSION_NIGHT = 5, /* the first of three, for the night map */
} EmissionTone;

/* The entries of RAMP_ACCENT. */
typedef enum : int
{
  ACCENT_JET = 0, /* the first of three, from the tip of a plume or flare to its base */
  ACCENT_RIM = 3,
  ACCENT_LIGHTNING = 4,
} AccentTone;

constexpr int N_CORONA_TONES = 4;

/* The palette index of TONE in RAMP. Each may be a scalar or a vector. */
#define PALETTE_INDEX(ramp, tone) ((ramp) * TONES_PER_RAMP + (tone))
constexpr int PALETTE_SIZE = PALETTE_INDEX (N_RAMPS, 0);

/* Fills ENTRIES with the ideal sRGB color of each palette index in FRAME. An entry's weight is the square
 * root of its estimated fraction of the image, and 0 if it is never drawn. */
void orr_design_ramps (OrrQuantizerEntry entries[PALETTE_SIZE], const OrrScene *scene,
                       const OrrMapAnalysis *analysis, int frame) PER_ISA (orr_design_ramps);

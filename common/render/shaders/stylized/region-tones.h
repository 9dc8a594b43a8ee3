/* How each surface region (map-analysis.h) responds to light in the toon and pixel styles. A tone is one
 * brightness step of a region's colors (LitTone in ramps.h). */
#pragma once

#include "render/shaders/stylized/ramps.h"

/* Indexed by region, and laid out for v_lookup(). All but IS_GLOSSY are in tones. */
typedef struct
{
  float is_glossy[MAX_LANES];          /* 1 where the region shows the glint, and else 0 */
  float bias[MAX_LANES];               /* added to the light level */
  float noise_range[MAX_LANES];        /* of the noise that is added to the light level */
  float max_tone[MAX_LANES];           /* in full sunlight */
  float lit_slope_shift[MAX_LANES];    /* added on a slope that faces the sun */
  float shaded_slope_shift[MAX_LANES]; /* added on a slope that faces away from the sun */
} OrrRegionTones;

/* Fills the elements for ANALYSIS's regions. TONES must be zeroed on entry. */
void orr_region_tones_init (OrrRegionTones *tones, const OrrScene *scene, const OrrMapAnalysis *analysis)
    PER_ISA (orr_region_tones_init);

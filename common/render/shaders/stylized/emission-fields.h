/* Chooses the blurred fields (blurred-field.h) of a body's glow and night maps, scaled so that the drawn
 * emission's edge lies at ORR_EMISSION_THRESHOLD. */
#pragma once

#include "render/shaders/stylized/prefilter.h"
#include "render/shaders/stylized/ridge-network.h"

typedef struct
{
  const OrrScene *scene;
  const OrrMapAnalysis *analysis;
  float feature_size; /* radii: the smallest detail that is drawn */
  float line_size;    /* radii: the finer blur of linear features */
} OrrEmissionSource;

/* The lines that are traced in a glow map. Either network may be empty. */
typedef struct
{
  OrrRidgeNetwork trunks;   /* connected, around large plates */
  OrrRidgeNetwork branches; /* the brightest lines between them, which may have loose ends */
} OrrGlowLines;

/* Returns the field of the glow map. It may refer to LINES, which must be zeroed on entry; the caller clears
 * both networks. */
OrrBlurredField orr_create_glow_field (const OrrEmissionSource *source, OrrGlowLines *lines)
    PER_ISA (orr_create_glow_field);
/* Returns the field of the light that melt casts on the ground. */
OrrBlurredField orr_create_melt_light_field (const OrrEmissionSource *source)
    PER_ISA (orr_create_melt_light_field);
/* Returns the field of the night map. */
OrrBlurredField orr_create_night_field (const OrrEmissionSource *source) PER_ISA (orr_create_night_field);

/* The tunings of a comet, which scene/volumes/ reads. comet.c describes each. */
#pragma once

/* An index into OrrWorldParams.tunings. */
typedef enum : int
{
  ORR_COMET_NUCLEUS_RADIUS,
  ORR_COMET_LOBES,
  ORR_COMET_COMA_RADIUS,
  ORR_COMET_TAIL_DENSITY,
  ORR_COMET_TAIL_SPREAD,
  ORR_COMET_TAIL_CURVATURE,
  ORR_COMET_STREAMERS,
  ORR_COMET_ION_TAIL,
  ORR_COMET_JET_LENGTH,
  ORR_COMET_DEBRIS,
  ORR_N_COMET_TUNINGS,
} OrrCometTuning;

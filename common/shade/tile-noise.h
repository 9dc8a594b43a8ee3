/* Two-dimensional fractal gradient noise with a period of 1 on both axes, for tileable textures. */
#pragma once

#include "simd/math.h"

/* The parameters of a sum of periodic noise octaves. */
typedef struct
{
  guint32 seed;
  int columns, rows; /* lattice cells per period in the first octave; they double with each octave */
  float octaves;     /* the fractional part weights the last octave */
  float gain;        /* the amplitude ratio of consecutive octaves */
} OrrTileNoise;

/* Returns the octave count, 1 to MAX_OCTAVES, whose finest features are MIN_FEATURE_SIZE samples wide. One
 * period has N_SAMPLES samples, and N_FEATURES features in the first octave. */
static inline float
orr_get_octave_count (int n_features, float n_samples, float min_feature_size, float max_octaves)
{
  return CLAMP (1 + log2f (n_samples / (n_features * min_feature_size)), 1, max_octaves);
}

/* Returns the sum of the octaves at U, V, in periods: about −1..1. The first octave has a standard deviation
 * of 0.33. */
VFloat v_sample_tile_noise (const OrrTileNoise *noise, VFloat u, VFloat v) PER_ISA (v_sample_tile_noise);

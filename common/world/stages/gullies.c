/* Erosion noise (gullies.h): octaves of stripe noise, whose stripes run downhill. */
#include "world/stages/gullies.h"

constexpr float WAVES_PER_CELL = 0.85f; /* the number of stripes across one lattice cell */
constexpr float BRANCHING = 1.3f;       /* how strongly an octave's slope deflects the next octave */

/* A value of the stripe noise, and its derivative across the stripes. */
typedef struct
{
  VFloat height, slope;
} VGullyWave;

/* sin (2π TURNS), by a parabolic approximation with an error below 6 %, at a quarter of the cost of
 * v_sin(). */
VECTOR VFloat
approximate_sine (VFloat turns)
{
  VFloat reduced = turns - v_to_float (v_round (turns));

  return reduced * (8 - 16 * v_abs (reduced));
}

/* Stripe noise at P, in lattice cells. It blends plane waves with the wave vector ACROSS, in cycles per cell,
 * and a random phase at each lattice corner. Stripes fork where the phases disagree. */
VECTOR VGullyWave
sample_stripes (V3 p, V3 across, guint32 seed)
{
  VInt i = v_floor_int (p.x), j = v_floor_int (p.y), k = v_floor_int (p.z);
  V3 fraction = { p.x - v_to_float (i), p.y - v_to_float (j), p.z - v_to_float (k) };
  V3 upper_weight = { v_ease (fraction.x), v_ease (fraction.y), v_ease (fraction.z) };
  VUint key = (VUint) i * NOISE_PRIME_X + (VUint) j * NOISE_PRIME_Y + (VUint) k * NOISE_PRIME_Z + seed;
  VFloat base_phase = v3_dot (fraction, across), sine = {}, cosine = {};

#pragma GCC unroll 8
  for (int corner = 0; corner < 8; corner++)
    {
      int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
      VUint corner_key = key + (x * NOISE_PRIME_X + y * NOISE_PRIME_Y + z * NOISE_PRIME_Z);
      VFloat phase =
                 base_phase + v_to_float ((VInt) ((corner_key ^ corner_key >> 15) * 0x2c1b3c6dU)) * 0x1p-32f,
             weight = (x ? upper_weight.x : 1 - upper_weight.x) * (y ? upper_weight.y : 1 - upper_weight.y)
                      * (z ? upper_weight.z : 1 - upper_weight.z);

      phase = x ? phase - across.x : phase;
      phase = y ? phase - across.y : phase;
      phase = z ? phase - across.z : phase;
      sine += approximate_sine (phase) * weight;
      cosine += approximate_sine (phase + 0.25f) * weight;
    }

  VFloat normalization = 1 / v_sqrt (sine * sine + cosine * cosine + 0.05f), height = sine * normalization;
  /* The cubic term approximates a triangle wave, for straight slopes and sharp crests. */
  return (VGullyWave){ height * (0.6f + 0.55f * height * height), cosine * normalization };
}

VFloat
v_sample_gullies (const OrrFractal *fractal, V3 p, V3 uphill)
{
  float frequency = fractal->frequency / WAVES_PER_CELL, amplitude = 1;
  VFloat sum = {};

  for (int octave = 0; octave < fractal->octaves; octave++)
    {
      /* On level ground the wave vector tends to 0, so the stripes widen into mounds. */
      V3 across = v3_scale (v3_cross (p, uphill), 1 / v_sqrt (v3_dot (uphill, uphill) + 0.04f));
      VGullyWave wave =
          sample_stripes (v3_scale_uniform (p, frequency), v3_scale_uniform (across, WAVES_PER_CELL),
                          orr_hash (fractal->seed, octave));

      sum += wave.height * (amplitude * MIN (fractal->octaves - octave, 1));
      uphill = v3_add (v3_scale_uniform (uphill, 0.8f), v3_scale (across, wave.slope * BRANCHING));
      frequency *= 2.03f;
      amplitude *= fractal->gain;
    }
  return sum * 0.6f;
}

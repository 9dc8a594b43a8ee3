#include "shade/noise.h"

OrrFractal
orr_fractal_limit_octaves (OrrFractal fractal, float spacing)
{
  fractal.octaves = CLAMP (-log2f (fractal.frequency * spacing), 0, fractal.octaves);
  return fractal;
}

VFloat
v_sample_fractal (const OrrFractal *fractal, V3 p)
{
  VFloat sum = {};
  float amplitude = 1;

  p = v3_scale_uniform (p, fractal->frequency);
  for (int octave = 0; octave < fractal->octaves; octave++)
    {
      sum += v_sample_noise (p, fractal->seed + octave) * (amplitude * MIN (fractal->octaves - octave, 1));
      amplitude *= fractal->gain;
      p = v3_get_next_octave_position (p);
    }
  return sum;
}

V3
v3_sample_fractal (const OrrFractal *fractal, V3 p)
{
  OrrFractal second = *fractal, third = *fractal;

  second.seed = orr_hash (fractal->seed, 1);
  third.seed = orr_hash (fractal->seed, 2);
  /* Gradient noise is zero at lattice points, so each component uses a rotated and shifted lattice. */
  return (V3){ v_sample_fractal (fractal, p), v_sample_fractal (&second, (V3){ p.z + 0.31f, -p.x, p.y }),
               v_sample_fractal (&third, (V3){ -p.y, p.z + 0.57f, p.x }) };
}

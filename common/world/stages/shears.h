/* Swirling currents, as a sequence of shears of rising frequency. Each rotates a direction about an axis, by
 * an angle that is a sine wave along that axis. Shears preserve area, so they stretch noise as a fluid would.
 */
#pragma once

#include "world/caps.h"

constexpr int ORR_N_SHEARS = 9;

typedef struct
{
  struct
  {
    OrrVec3 axis;
    float frequency, phase; /* in turns per radius, and in turns */
    float amplitude;        /* radians */
  } steps[ORR_N_SHEARS];
} OrrShears;

/* SWIRL scales the amplitudes: 1 gives marbling. */
static inline void
orr_shears_init (OrrShears *shears, guint32 seed, float swirl)
{
  OrrRandom random = { seed, 0 };
  float frequency = 0.7f;

  for (int i = 0; i < ORR_N_SHEARS; i++, frequency *= 1.28f)
    {
      shears->steps[i].axis = orr_cap_new_random (&random, 1, 1, 1).center;
      shears->steps[i].frequency = frequency;
      shears->steps[i].phase = orr_random_range (&random, 0, 1);
      shears->steps[i].amplitude = swirl * 0.125f / frequency;
    }
}

/* The position from which SHEARS have carried the fluid at the direction P. */
VECTOR V3
v3_apply_shears (const OrrShears *shears, V3 p)
{
  for (int i = 0; i < ORR_N_SHEARS; i++)
    {
      OrrVec3 axis = shears->steps[i].axis;
      VFloat angle = v_sin (v3_dot_uniform (p, axis) * shears->steps[i].frequency + shears->steps[i].phase)
                     * shears->steps[i].amplitude;

      /* A first-order rotation suffices for these small angles. */
      p = v3_add (p, v3_scale (v3_cross (v3_splat (axis), p), angle));
    }
  return p;
}

/* Positions and samples the shield volcanoes and the canyon (landforms.h). */
#include "world/stages/landforms.h"

void
orr_landforms_init (OrrLandforms *landforms, OrrRandom *random)
{
  float latitude = orr_random_range (random, -0.3f, 0.3f), longitude = orr_random_range (random, -0.1f, 0.6f);
  float length = orr_random_range (random, 0.42f, 0.65f), slant = orr_random_range (random, -0.9f, 0.9f);

  landforms->seed = orr_random_bits (random);
  landforms->heading = orr_random_range (random, -0.08f, 0.08f);
  landforms->canyon = orr_cap_new (latitude, longitude, length, 1);
  /* Three volcanoes form a row beyond the canyon's western end. The others are larger, at random positions.
   */
  for (int i = 0; i < N_SHIELDS; i++)
    {
      float along = (i - 1) * 0.23f + orr_random_range (random, -0.07f, 0.07f),
            radius = orr_random_range (random, 0.05f, 0.11f);

      landforms->shields[i] =
          i < 3 ? orr_cap_new (latitude + along * cosf (slant),
                               longitude - length - 0.18f + along * (sinf (slant) + along * 1.5f), radius, 1)
                : orr_cap_new_random (random, 0.6f, radius * 1.9f, 1);
    }
}

/* The canyon's mask at DIRECTION: −1 far outside, 0 at its edge, and about 1 along its floor. */
VECTOR VFloat
sample_canyon (const OrrLandforms *landforms, V3 direction)
{
  VTangentCoords coords = v_cap_get_coords (&landforms->canyon, direction);

  if (!v_any (coords.distance < 1.2f))
    return v_splat (-1);

  VFloat cos_heading = v_cos (v_splat (landforms->heading)),
         sin_heading = v_sin (v_splat (landforms->heading));
  VFloat along = coords.east * cos_heading + coords.north * sin_heading,
         across = coords.north * cos_heading - coords.east * sin_heading,
         taper = v_max_zero (1 - along * along);
  VFloat bend =
      v_sample_noise ((V3){ along * 1.1f, v_splat (0.3f), v_splat (0.6f) }, landforms->seed) * 0.09f;
  /* Parallel troughs, which merge where the canyon is widest. */
  VFloat troughs =
      v_sample_noise ((V3){ along * 2.6f, (across + bend) * 13, v_splat (0.4f) }, landforms->seed + 1);
  VFloat depth = taper * (1 + troughs * 1.2f) - v_abs (across + bend) * 8 - 0.08f;

  return v_mix (v_splat (-1), v_max (depth, v_splat (-1)), v_linearstep (1.2f, 0.95f, coords.distance));
}

VLandformSample
v_landforms_sample (const OrrLandforms *landforms, V3 direction)
{
  VFloat shield = v_splat (-2);

  for (int i = 0; i < N_SHIELDS; i++)
    shield = v_max (shield, 1 - v_cap_get_coords (&landforms->shields[i], direction).distance);
  return (VLandformSample){ shield, sample_canyon (landforms, direction) };
}

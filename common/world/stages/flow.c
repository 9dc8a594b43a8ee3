/* Advects points on the unit sphere through a sequence of shear waves and eddies (flow.h). */
#include "world/stages/flow.h"
#include "shade/worley.h"
#include "world/caps.h"

constexpr float BASE_FREQUENCY = 2.6f; /* of the coarsest step, in cycles per radian */
/* The frequency of the strongest step. Finer eddies are weaker, or a gas giant's band boundaries would look
 * like coastlines. */
constexpr float PEAK_FREQUENCY = 7.f;
constexpr float LACUNARITY = 1.27f; /* the frequency ratio of consecutive steps */
constexpr float WAVE_SHEAR = 0.5f;  /* a wave's maximum shear strain at a turbulence of 1 */
constexpr float EDDY_SIZE = 0.42f;  /* an eddy's maximum radius, in lattice cells */
constexpr float EDDY_TURNS = 1.25f; /* scales the rotation at an eddy's center, in turns */

void
orr_flow_init (OrrFlow *flow, OrrRandom *random)
{
  for (int i = 0; i < ORR_N_FLOW_STEPS; i++)
    {
      OrrFlowStep *step = &flow->steps[i];

      step->axis = orr_cap_new_random (random, 0.85f, 1, 1).center;
      step->frequency = BASE_FREQUENCY * powf (LACUNARITY, ORR_N_FLOW_STEPS - 1 - i);
      step->strength = MIN (powf (step->frequency / PEAK_FREQUENCY, -0.75f),
                            powf (step->frequency / PEAK_FREQUENCY, 1.7f));
      step->phase = orr_random_range (random, 0, 1);
      step->seed = orr_random_bits (random);
    }
}

/* Returns P displaced around STEP's axis, by an angle that is a sine wave along that axis, scaled by
 * TURBULENCE. The result is not normalized. */
VECTOR V3
apply_shear_wave (const OrrFlowStep *step, V3 p, VFloat turbulence)
{
  VFloat angle = v_sin (v3_dot_uniform (p, step->axis) * step->frequency + step->phase) * turbulence
                 * (WAVE_SHEAR / (2 * (float) G_PI) / step->frequency);

  return v3_add (p, v3_scale (v3_cross (v3_splat (step->axis), p), angle));
}

/* Returns P rotated about the center of the scattered disc (an eddy) that contains it, if any. The angle is
 * largest at the center, and is scaled by TURBULENCE. */
VECTOR V3
apply_eddies (const OrrFlowStep *step, V3 p, VFloat turbulence)
{
  VDisc disc = v_sample_disc (p, step->frequency * 1.3f, EDDY_SIZE, step->seed);
  VFloat turns = v_square (v_max_zero (1 - disc.normalized_distance * disc.normalized_distance)) * disc.radius
                 * turbulence * (step->frequency * EDDY_TURNS / EDDY_SIZE);

  turns = v_flip_sign (turns, (VFloat) (disc.hash << 31));
  return v3_add (p, v3_add (v3_scale (disc.offset, v_cos (turns) - 1),
                            v3_scale (v3_cross (p, disc.offset), v_sin (turns))));
}

/* Rotates N_VECTORS vectors of POINTS eastward by ANGLE, in radians. */
static void
drift_east (V3 *points, int n_vectors, float angle)
{
  float cosine = cosf (angle), sine = sinf (angle);

  for (int i = 0; i < n_vectors; i++)
    points[i] = (V3){ points[i].x * cosine + points[i].z * sine, points[i].y,
                      points[i].z * cosine - points[i].x * sine };
}

void
orr_flow_advect (const OrrFlow *flow, float max_frequency, float min_frequency, float texel_size, float jet,
                 V3 *points, const VFloat *turbulence, int n_vectors)
{
  for (const OrrFlowStep *step = flow->steps; step < flow->steps + ORR_N_FLOW_STEPS; step++)
    {
      float weight = MIN (2 - 16 * step->frequency * texel_size, 1) * step->strength;

      if (step->frequency > max_frequency || step->frequency <= min_frequency)
        continue;
      if (jet != 0)
        drift_east (points, n_vectors, jet * PEAK_FREQUENCY / MAX (step->frequency, PEAK_FREQUENCY));
      if (weight <= 0)
        continue;
      /* Loop over the points inside each step: a point's steps depend on each other, so only different points
       * can be pipelined. */
      for (int i = 0; i < n_vectors; i++)
        points[i] = apply_shear_wave (step, points[i], turbulence[i] * weight);
      for (int i = 0; i < n_vectors; i++)
        points[i] = apply_eddies (step, points[i], turbulence[i] * weight);
    }
  for (int i = 0; i < n_vectors; i++)
    points[i] = v3_normalize (points[i]);
}

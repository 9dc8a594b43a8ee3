#include "scene/rings.h"

constexpr guint32 RANDOM_SALT = 0x52494e47;
constexpr int N_GAPS = 4;

float
orr_rings_get_outer_radius (const OrrRingParams *params)
{
  return 1.5f + 0.65f * params->amount;
}

/* One-dimensional value noise, 0..1. */
static float
evaluate_value_noise (guint32 seed, float position)
{
  int cell = (int) position;
  float t = position - cell;

  return orr_mix (orr_hash_unit (orr_hash (seed, cell)), orr_hash_unit (orr_hash (seed, cell + 1)),
                  t * t * (3 - 2 * t));
}

/* Six octaves of value noise, about −1..1. */
static float
evaluate_fractal_noise (guint32 seed, float position)
{
  float sum = 0, amplitude = 0.8f, frequency = 5;

  for (int octave = 0; octave < 6; octave++, amplitude *= 0.72f, frequency *= 2.3f)
    sum += amplitude * (evaluate_value_noise (seed + octave, position * frequency) - 0.5f);
  return sum;
}

/* Maps VALUE linearly from FROM..TO to 0..1, and clamps the result. */
static float
linearstep (float from, float to, float value)
{
  return CLAMP ((value - from) / (to - from), 0, 1);
}

/* The profile is modeled on Saturn's rings: a faint inner ring, a dense middle one, a wide division (gap 0),
 * and a thinner outer ring. Positions are 0..1 from the inner edge to the outer. */
void
orr_rings_init (OrrRings *rings, const OrrRingParams *params, guint32 seed)
{
  OrrRandom random = { orr_hash (seed, RANDOM_SALT) };
  guint32 density_seed = orr_random_bits (&random), brightness_seed = orr_random_bits (&random);
  float dense_start = orr_random_range (&random, 0.12f, 0.35f), gap_centers[N_GAPS], gap_widths[N_GAPS];
  OrrColor color = orr_color_to_linear (params->color);

  for (int gap = 0; gap < N_GAPS; gap++)
    {
      gap_centers[gap] =
          gap == 0 ? orr_random_range (&random, 0.58f, 0.78f) : orr_random_range (&random, 0.1f, 0.95f);
      gap_widths[gap] =
          gap == 0 ? orr_random_range (&random, 0.02f, 0.04f) : orr_random_range (&random, 0.002f, 0.01f);
    }
  rings->params = *params;
  rings->inner_radius = orr_random_range (&random, 1.2f, 1.34f);
  rings->outer_radius = orr_rings_get_outer_radius (params);
  rings->dark_albedo = (OrrColor){ color.r * 0.3f, color.g * 0.27f, color.b * 0.26f };
  rings->bright_albedo = (OrrColor){ color.r * 1.15f, color.g * 1.17f, color.b * 1.2f };
  rings->opacity_sums[0] = rings->brightness_sums[0] = 0;
  for (int bin = 0; bin <= ORR_N_RING_BINS; bin++)
    {
      float position = (bin + 0.5f) / ORR_N_RING_BINS;
      float density =
          linearstep (dense_start, dense_start + 0.05f, position) * (position < gap_centers[0] ? 1 : 0.55f);
      float optical_depth = orr_mix (0.45f, 3.2f, density)
                            * expf (1.3f * evaluate_fractal_noise (density_seed, position))
                            * linearstep (0, 0.05f, position) * MIN (params->amount * 2, 1);

      for (int gap = 0; gap < N_GAPS; gap++)
        optical_depth *= orr_mix (
            0.02f, 1, linearstep (0.8f, 1.1f, fabsf (position - gap_centers[gap]) / gap_widths[gap]));

      float opacity = 1 - expf (-optical_depth);
      float brightness = 0.25f + 0.45f * density + 0.6f * evaluate_fractal_noise (brightness_seed, position);
      rings->opacity_sums[bin + 1] = rings->opacity_sums[bin] + opacity;
      rings->brightness_sums[bin + 1] = rings->brightness_sums[bin] + opacity * CLAMP (brightness, 0, 1);
    }
}

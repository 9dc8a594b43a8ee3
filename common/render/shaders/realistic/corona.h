/* A star's corona: radial streamers that move outwards, periodically in the animation phase. */
#pragma once

#include "render/interaction.h"
#include "shade/noise.h"

/* Returns the height of HIT's rays above the limb, as a fraction of the corona's, clamped to 0..1. */
VECTOR VFloat
get_corona_altitude (const OrrBodyState *state, const VHit *hit)
{
  return v_saturate (hit->silhouette_distance * (1 / state->atmosphere.height));
}

/* Returns the density, 0 to about 1, along HIT's rays in the frame of STATE. It is 0 from the atmosphere's
 * height on. */
VECTOR VFloat
evaluate_corona_density (const OrrScene *scene, const OrrBodyState *state, const VHit *hit)
{
  guint32 seed = scene->body.seed;
  VFloat altitude = get_corona_altitude (state, hit), fade = 1 - altitude;
  VFloat x = hit->normal.x, y = hit->normal.y, phase = v_splat (state->animation_phase);
  VFloat coarse = v_sample_noise (
      (V3) { x * 1.5f + 0.3f * v_cos (phase), y * 1.5f, 0.3f * v_sin (phase) + altitude * 0.15f }, seed);
  VFloat wave_phase = phase * 2 - altitude * 0.35f;
  float frequency = MIN (6.5f, 0.15f / scene->camera.pixel_size);
  VFloat fine = v_sample_noise (
      (V3) { x * frequency + 0.25f * v_cos (wave_phase), y * frequency, 0.25f * v_sin (wave_phase) },
      seed + 1);
  VFloat scale_height = 0.4f + 0.22f * coarse + 0.1f * fine;

  return (0.25f * v_exp (altitude * -16) + 0.85f * v_exp (-altitude / scale_height)) * fade * (2 - fade)
         * (0.4f + 0.6f * fade) * (float) MIN (2 * scene->body.atmosphere.density, 1);
}

/* The realistic style's tone curve: from linear radiance to stored pixels. */
#pragma once

#include "render/shader.h"

/* The radiance above which the tone curve rolls off towards white. */
constexpr float SHOULDER_START = 0.72f;

/* The identity up to KNEE, and then a parabola that reaches 1 with a slope of 0 at WHITE_POINT. CURVATURE is
 * the parabola's quadratic coefficient. */
VECTOR VFloat
tone_map_shoulder (VFloat radiance, float knee, float curvature, VFloat white_point)
{
  VFloat clamped = v_min (radiance, white_point), excess = v_max_zero (clamped - knee);

  return v_min (clamped - excess * excess * curvature, v_splat (1));
}

/* Tone-maps the premultiplied RADIANCES of BATCH's frames, and stores each in its target, sRGB-encoded with
 * straight alpha. */
VECTOR void
store_tone_mapped (const OrrShadingBatch *batch, const VRgba *radiances)
{
  const OrrPixels *targets = batch->targets;
  int x = batch->x, y = batch->y, n_pixels = batch->n_pixels;
  /* An unlit map passes through unchanged. */
  float knee = orr_mix (0.9999f, SHOULDER_START, batch->scene->sun.params.strength),
        curvature = 0.25f / (1 - knee);
  VFloat white_point = v_splat (2 - knee);

  for (int i = 0; i < batch->n_frames; i++)
    {
      VRgba radiance = v_any (radiances[i].a != 1) ? rgba_unpremultiply (radiances[i]) : radiances[i];
      VRgb mapped = { tone_map_shoulder (radiance.rgb.r, knee, curvature, white_point),
                      tone_map_shoulder (radiance.rgb.g, knee, curvature, white_point),
                      tone_map_shoulder (radiance.rgb.b, knee, curvature, white_point) };

      pixels_store (&targets[i], x, y, n_pixels,
                    (VRgba) { rgb_encode (mapped, targets[i].depth), radiance.a });
    }
}

#include "shade/tone-ramp.h"

/* Hues are angles in Oklab's a-b plane, in radians. */
constexpr float SHADOW_HUE = 5.1f;      /* blue-violet */
constexpr float LIGHT_HUE = 1.8f;       /* yellow */
constexpr float MAX_HUE_SHIFT = 1.0f;   /* reached at a shade of −1 or 1 */
constexpr float SHADOW_CHROMA = 0.045f; /* added at a shade of −1, even to gray */
constexpr float LIGHT_CHROMA = 0.03f;   /* added at a shade of 1 */
constexpr float MIN_LIGHTNESS = 0.17f;
constexpr float MAX_LIGHTNESS = 0.99f;
constexpr float TONE_STEP = 0.125f; /* the lightness between adjacent tones, if the range allows it */

OrrColor
orr_color_shade (OrrColor base, float shade)
{
  OrrOklab c = orr_oklab_from_color (base);
  bool is_shadow = shade < 0;
  float amount = fabsf (shade), target_hue = is_shadow ? SHADOW_HUE : LIGHT_HUE;
  float hue = atan2f (c.b, c.a), hue_difference = remainderf (target_hue - hue, 2 * G_PI);
  /* Yellows darken through orange and red, because the path through green looks unnatural. */
  if (is_shadow && hue_difference > 0.98f * G_PI)
    hue_difference -= 2 * G_PI;
  float chroma = hypotf (c.a, c.b) * (1 - amount * amount * (is_shadow ? 0.8f : 0.9f));
  float tint_chroma = amount * (is_shadow ? SHADOW_CHROMA : LIGHT_CHROMA);

  hue += CLAMP (hue_difference, -MAX_HUE_SHIFT, MAX_HUE_SHIFT) * amount;
  return orr_oklab_to_color (
      (OrrOklab){ orr_mix (c.l, is_shadow ? MIN (MIN_LIGHTNESS, c.l / 2) : MAX (MAX_LIGHTNESS, c.l), amount),
                  chroma * cosf (hue) + tint_chroma * cosf (target_hue),
                  chroma * sinf (hue) + tint_chroma * sinf (target_hue) });
}

OrrToneRamp
orr_tone_ramp_from_base (OrrColor base, int n_darker, int n_lighter)
{
  OrrToneRamp ramp = { .n_tones = n_darker + 1 + n_lighter };
  float lightness = orr_oklab_from_color (base).l;
  float darker_step = MIN (TONE_STEP / MAX (lightness - MIN_LIGHTNESS, 0.01f), 1 / (n_darker + 0.2f));
  float lighter_step = MIN (TONE_STEP / MAX (MAX_LIGHTNESS - lightness, 0.01f), 1 / (n_lighter + 0.2f));

  g_return_val_if_fail (ramp.n_tones <= MAX_LANES, (OrrToneRamp){ .n_tones = 1 });
  for (int i = -n_darker; i <= n_lighter; i++)
    orr_tone_ramp_set (&ramp, n_darker + i, orr_color_shade (base, i * (i < 0 ? darker_step : lighter_step)));
  return ramp;
}

OrrToneRamp
orr_tone_ramp_from_stops (const OrrColor *stops, int n_stops, int n_tones)
{
  OrrToneRamp ramp = { .n_tones = n_tones };

  g_return_val_if_fail (n_tones <= MAX_LANES, (OrrToneRamp){ .n_tones = 1 });
  for (int i = 0; i < n_tones; i++)
    {
      float position = (float) (i * (n_stops - 1)) / MAX (n_tones - 1, 1), t = position - floorf (position);
      OrrOklab a = orr_oklab_from_color (stops[(int) position]),
               b = orr_oklab_from_color (stops[MIN ((int) position + 1, n_stops - 1)]);

      orr_tone_ramp_set (&ramp, i,
                         orr_oklab_to_color ((OrrOklab){ orr_mix (a.l, b.l, t), orr_mix (a.a, b.a, t),
                                                         orr_mix (a.b, b.b, t) }));
    }
  return ramp;
}

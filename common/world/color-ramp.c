/* Adjusts colors, and evaluates a world's color ramp (color-ramp.h). */
#include "world/color-ramp.h"

constexpr guint32 KEY_COLORS = 0x71a7; /* hashed with the world's seed, for an independent random sequence */

OrrColor
orr_color_adjust (OrrColor color, float hue, float saturation, float brightness)
{
  float gray = (color.r + color.g + color.b) / 3, angle = hue * 2 * (float) G_PI;
  float scaled_cos = cosf (angle) * saturation, scaled_sin = sinf (angle) * saturation / sqrtf (3);

  /* A rotation about the gray axis of the RGB cube. */
  return orr_color_quantize ((OrrColor){
      (gray + (color.r - gray) * scaled_cos + (color.b - color.g) * scaled_sin) * brightness,
      (gray + (color.g - gray) * scaled_cos + (color.r - color.b) * scaled_sin) * brightness,
      (gray + (color.b - gray) * scaled_cos + (color.g - color.r) * scaled_sin) * brightness, 1 });
}

OrrColor
orr_color_jitter (OrrColor color, OrrRandom *random, float amount)
{
  float hue = orr_random_range (random, -amount, amount) / 36;
  float saturation = 1 + orr_random_range (random, -amount, amount) * 0.2f;
  float brightness = 1 + orr_random_range (random, -amount, amount) * 0.1f;

  return orr_color_adjust (color, hue, saturation, brightness);
}

void
orr_world_resolve_colors (OrrWorldParams *params, const guint32 (*schemes)[3], int n_schemes, float variation)
{
  OrrRandom random = { orr_hash (params->seed, KEY_COLORS), 0 };
  OrrColor *colors[] = { &params->low_color, &params->mid_color, &params->high_color };
  const guint32 *scheme = schemes[(guint32) params->seed % n_schemes];

  for (int i = 0; i < 3; i++)
    orr_resolve_color (colors[i], orr_color_jitter ((OrrColor) ORR_RGB (scheme[i]), &random, variation));
}

OrrColor
orr_world_sample_color (const OrrWorldParams *params, float position)
{
  OrrColor stops[] = { params->low_color, params->mid_color, params->high_color };
  OrrColor color =
      orr_world_has_gradient (params)
          ? orr_color_sample_stops ((OrrColor *) params->gradient->data, params->gradient->len, position)
          : orr_color_sample_stops (stops, G_N_ELEMENTS (stops), position);

  color.a = 1;
  return color;
}

void
orr_color_ramp_init (OrrColorRamp *ramp, const OrrWorldParams *params)
{
  for (int i = 0; i < ORR_MAX_COLORS; i++)
    ramp->linear[i] = orr_color_to_linear (orr_world_sample_color (params, i / (ORR_MAX_COLORS - 1.f)));
}

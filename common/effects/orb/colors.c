/* Builds the tone ramps, lists of colors from dark to light, of the orb's liquid, glass and bezel. orb.h
 * defines the plan. */
#include "effects/orb/orb.h"

constexpr int N_STYLIZED_TONES = 8;
/* The amounts by which the auto deep and glow colors are darkened and brightened. */
constexpr float DEEP_SHADE = 0.55f;
constexpr float GLOW_SHADE = 0.45f;

/* Darkens COLOR by AMOUNT, 0..1. This and brighten_color() shift the hue about half as far as
 * orr_color_shade(), so that a red liquid stays red. */
static OrrColor
darken_color (OrrColor color, float amount)
{
  return orr_color_mix (orr_color_shade (color, -amount),
                        orr_color_mix (color, (OrrColor) ORR_RGB (0), amount * 0.95f), 0.65f);
}

/* Brightens COLOR by AMOUNT, 0..1. */
static OrrColor
brighten_color (OrrColor color, float amount)
{
  OrrColor scaled = { MIN (color.r * 1.4f, 1), MIN (color.g * 1.4f, 1), MIN (color.b * 1.4f, 1), 1 };

  return orr_color_mix (orr_color_shade (color, amount),
                        orr_color_mix (scaled, (OrrColor) ORR_RGB (0xffffff), amount * 0.55f), 0.55f);
}

void
orb_resolve_colors (OrbArgs *args)
{
  orr_resolve_color (&args->deep_color, darken_color (args->color, DEEP_SHADE));
  orr_resolve_color (&args->glow_color, brighten_color (args->color, GLOW_SHADE));
}

/* Returns the liquid's ramp: from the "gradient" argument, or else around the texture's mean color or the
 * three color arguments. */
static OrrToneRamp
make_liquid_tones (const OrbPlan *plan)
{
  const OrbArgs *args = orb_get_args (plan);
  int n_tones = plan->style ? N_STYLIZED_TONES : MAX_LANES;
  OrrColor color = args->color, deep = args->deep_color, glow = args->glow_color;

  if (args->color_source == ORB_COLORS_FROM_GRADIENT && args->gradient)
    return orr_tone_ramp_from_stops ((OrrColor *) args->gradient->data, args->gradient->len, n_tones);
  if (orb_has_texture_colors (args))
    {
      color = orr_texture_2d_get_mean (&plan->texture);
      deep = darken_color (color, DEEP_SHADE);
      glow = brighten_color (color, GLOW_SHADE);
    }

  OrrColor stops[] = { darken_color (deep, plan->style ? 0.5f : 0.85f), deep, color, glow,
                       orr_color_shade (glow, 0.9f) };
  return orr_tone_ramp_from_stops (stops, G_N_ELEMENTS (stops), n_tones);
}

/* A ramp of COLOR from nearly black to nearly white, for glass and metal. PALETTE may be nullptr. */
static OrrToneRamp
make_reflective_tones (OrrColor color, const GArray *palette)
{
  static const float shades[] = { -0.92f, -0.68f, -0.35f, 0.05f, 0.48f, 0.9f };
  OrrToneRamp tones = { .n_tones = G_N_ELEMENTS (shades) };

  for (int i = 0; i < tones.n_tones; i++)
    orr_tone_ramp_set (&tones, i, orr_color_shade (color, shades[i]));
  orr_tone_ramp_snap (&tones, palette);
  return tones;
}

void
orb_init_tones (OrbPlan *plan)
{
  const OrbArgs *args = orb_get_args (plan);
  const GArray *palette = orr_style_get_palette (&args->parent.style);

  plan->liquid_tones = make_liquid_tones (plan);
  orr_tone_ramp_snap (&plan->liquid_tones, palette);
  plan->glass_tones = make_reflective_tones (args->glass_color, palette);
  plan->bezel_tones = make_reflective_tones (args->bezel_color, palette);
  plan->outline_color = orr_get_outline_color (&args->parent.style, args->glass_color);
  plan->highlight_color = orr_palette_find_nearest (palette, (OrrColor) ORR_RGB (0xffffff));
}

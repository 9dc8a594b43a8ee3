#include "render/shaders/stylized/tone-colors.h"
#include "shade/cel-shading.h"
#include "shade/tone-ramp.h"

/* Hues are angles in Oklab's a-b plane, in radians. */
constexpr float LIGHT_HUE = 1.75f; /* yellow */
/* Hues from red up to this one darken through red, and the others through blue. */
constexpr float MAX_WARM_HUE = 1.8f;
constexpr float MAX_SHADOW_HUE_SHIFT = 2.9f;
constexpr float CYAN_HUE = 3.7f;
constexpr float BROWN_HUE = 1.2f;
constexpr float MAX_BROWN_HUE_SHIFT = 0.25f;
constexpr float MAX_SURFACE_CHROMA = 0.14f;  /* a more saturated surface looks like plastic */
constexpr float CHROMA_BOOST = 0.022f;       /* added to a surface that has a hue */
constexpr float GRAY_CHROMA = 0.035f;        /* below it, a color has no hue of its own */
constexpr float MAX_BASE_LIGHTNESS = 0.925f; /* leaves room for the highlight */

/* The fraction of a region's difference from the surface's mean lightness that is removed. */
constexpr float CONTRAST_LOSS = 0.2f;
constexpr float CRATERED_CONTRAST_LOSS = 0.45f;
/* The contrast of a surface whose lightness varies less than this is raised, so that flat colors show its
 * pattern. */
constexpr float MIN_LIGHTNESS_DEVIATION = 0.05f;
constexpr float MAX_CONTRAST_GAIN = 3;
/* A surface with a lower mean lightness is brightened, or else its bands of light would be indistinct. */
constexpr float MIN_MEAN_LIGHTNESS = 0.46f;
constexpr float MIN_REGOLITH_LIGHTNESS = 0.8f;

constexpr float MAX_OUTLINE_LIGHTNESS_EXCESS = 0.1f; /* over the darkest entry of a palette */

OrrColor
orr_brighten_albedo (OrrColor albedo, float lighting, float target_lightness)
{
  OrrOklab color = orr_oklab_from_color (albedo);
  float chroma = hypotf (color.a, color.b);
  float lift = MIN (0.2f + 5 * chroma, 0.55f) * MAX (target_lightness - color.l, 0) * lighting;
  /* Light cyan looks neon at a chroma that suits other hues. */
  float max_chroma =
      MAX_SURFACE_CHROMA
      * (1
         - CLAMP (1.5f * (color.l - 0.55f), 0, 0.3f)
               * MAX (cosf (1.5f * remainderf (atan2f (color.b, color.a) - CYAN_HUE, 2 * G_PI)), 0));
  float chroma_gain = orr_mix (1,
                               MIN (1 + MIN (0.55f, CHROMA_BOOST / MAX (chroma, 1e-3f)) + 1.2f * lift,
                                    MAX (max_chroma / MAX (chroma, 1e-3f), 0.8f)),
                               lighting);

  float grayness = MAX (1 - chroma / GRAY_CHROMA, 0) * lighting * CLAMP (3 * (1.1f - color.l), 0.65f, 1);

  /* Gray and white turn slightly blue, or else they would look dirty beside the warm highlight. */
  return orr_oklab_to_color (
      (OrrOklab){ color.l + lift - MAX (color.l + lift - MAX_BASE_LIGHTNESS, 0) * lighting,
                  color.a * chroma_gain - 0.006f * grayness, color.b * chroma_gain - 0.04f * grayness });
}

OrrColor
orr_darken_color (OrrColor base, float darkness, float ambient)
{
  OrrOklab color = orr_oklab_from_color (base);
  float night_lightness = orr_mix (0.135f + 0.16f * color.l, color.l, 0.75f * ambient);
  float t = MIN (darkness, 1) * (1 - 0.6f * ambient), chroma = hypotf (color.a, color.b);
  float hue = atan2f (color.b, color.a);
  float hue_shift =
      ORR_SHADOW_HUE - MAX_WARM_HUE - (float) G_PI - remainderf (hue - MAX_WARM_HUE - (float) G_PI, 2 * G_PI);

  hue += CLAMP (hue_shift, -MAX_SHADOW_HUE_SHIFT, MAX_SHADOW_HUE_SHIFT) * t * (0.42f + 0.3f * t);

  /* Grays have no hue to turn, so they take the night's from the first tone on. */
  float saturation = CLAMP ((chroma - 0.012f) / 0.035f, 0, 1), gray_weight = sqrtf (t);
  float shifted_chroma = orr_mix (chroma + 0.1f * t * MAX (1 - chroma / 0.12f, 0), ORR_NIGHT_CHROMA, t * t);

  return orr_oklab_to_color (
      (OrrOklab){ orr_mix (color.l, MIN (night_lightness, color.l), darkness),
                  orr_mix (orr_mix (color.a, ORR_NIGHT_CHROMA * cosf (ORR_SHADOW_HUE), gray_weight),
                           shifted_chroma * cosf (hue), saturation),
                  orr_mix (orr_mix (color.b, ORR_NIGHT_CHROMA * sinf (ORR_SHADOW_HUE), gray_weight),
                           shifted_chroma * sinf (hue), saturation) });
}

OrrColor
orr_lighten_color (OrrColor base, float amount)
{
  OrrOklab color = orr_oklab_from_color (base);
  float hue = atan2f (color.b, color.a), chroma = hypotf (color.a, color.b);
  /* Snow reaches white, while sand stays dark enough to keep its hue. */
  float headroom = (1 - color.l) * (color.b < 0 && chroma < 2 * GRAY_CHROMA ? 2.4f : 1.3f);
  float lightness = MIN (color.l + amount * MIN (0.36f, headroom), 1);

  chroma = MIN (chroma * lightness / MAX (color.l, 1e-3f), MAX (chroma, 0.92f * MAX_SURFACE_CHROMA))
           * (1 - amount * amount);

  hue += CLAMP (remainderf (LIGHT_HUE - hue, 2 * G_PI), -1, 1) * amount * (0.3f + 0.8f * color.l);
  return orr_oklab_to_color (
      (OrrOklab){ lightness, chroma * cosf (hue), chroma * sinf (hue) + 0.045f * amount * color.l });
}

OrrColor
orr_get_stylized_albedo (const OrrMapAnalysis *analysis, int index)
{
  bool is_cratered = analysis->highland_region >= 0;
  OrrOklab mean = analysis->mean_color,
           color = orr_oklab_from_color (
               analysis
                   ->regions[is_cratered && index == analysis->depression_region ? analysis->highland_region
                                                                                 : index]
                   .color);

  /* A marking's contrast is not reduced, and a dark one is not brightened with the rest. */
  if (analysis->regions[index].is_marking)
    return analysis->regions[index].color;
  if (is_cratered)
    color.l = orr_mix (color.l, mean.l, CRATERED_CONTRAST_LOSS);
  else if (analysis->lightness_deviation < MIN_LIGHTNESS_DEVIATION)
    color.l = mean.l
              + (color.l - mean.l)
                    * orr_mix (MAX_CONTRAST_GAIN, 1, analysis->lightness_deviation / MIN_LIGHTNESS_DEVIATION);
  else if (color.l < mean.l) /* Light regions keep their lightness, since sand would turn to mustard. */
    color.l = orr_mix (color.l, mean.l, CONTRAST_LOSS);
  color.l += 0.55f * MAX ((is_cratered ? MIN_REGOLITH_LIGHTNESS : MIN_MEAN_LIGHTNESS) - mean.l, 0);
  if (analysis->glow.peak > 0 && !analysis->glow.is_night_only && analysis->circuit_biome < 0)
    {
      OrrOklab glow = orr_oklab_from_color (orr_color_shade (analysis->glow.color, -0.5f));
      /* Only dark rock takes the glow's hue, since a light gray would turn pink. */
      float weight = 0.33f * CLAMP (1 - hypotf (color.a, color.b) / 0.08f, 0, 1)
                     * CLAMP ((0.56f - color.l) / 0.12f, 0, 1);

      color = (OrrOklab){ color.l, orr_mix (color.a, glow.a, weight), orr_mix (color.b, glow.b, weight) };
    }

  /* Dark yellows and oranges look muddy, so they turn towards red. */
  float turn = MAX_BROWN_HUE_SHIFT * CLAMP ((0.8f - color.l) / 0.25f, 0, 1)
               * MAX (1 - fabsf (atan2f (color.b, color.a) - BROWN_HUE) / 0.65f, 0);
  return orr_oklab_to_color ((OrrOklab){ color.l, color.a * cosf (turn) + color.b * sinf (turn),
                                         color.b * cosf (turn) - color.a * sinf (turn) });
}

OrrColor
orr_blend_hue (OrrColor color, OrrColor target, float weight)
{
  OrrOklab from = orr_oklab_from_color (color), to = orr_oklab_from_color (target);
  float hue = atan2f (from.b, from.a), chroma = hypotf (from.a, from.b);

  hue += weight * remainderf (atan2f (to.b, to.a) - hue, 2 * G_PI);
  return orr_oklab_to_color ((OrrOklab){ from.l, chroma * cosf (hue), chroma * sinf (hue) });
}

OrrColor
orr_choose_outline_color (const OrrStyleArgs *style, OrrColor base)
{
  const GArray *palette = orr_style_get_palette (style);
  OrrColor nearest = orr_get_outline_color (style, base), darkest = nearest;

  for (guint i = 0; palette && style->outline_color.a == 0 && i < palette->len; i++)
    if (orr_oklab_from_color (g_array_index (palette, OrrColor, i)).l < orr_oklab_from_color (darkest).l)
      darkest = g_array_index (palette, OrrColor, i);
  return orr_oklab_from_color (nearest).l > orr_oklab_from_color (darkest).l + MAX_OUTLINE_LIGHTNESS_EXCESS
             ? darkest
             : nearest;
}

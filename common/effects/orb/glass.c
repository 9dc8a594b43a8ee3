/* Shades the orb's static parts: the glass behind the liquid, and the wall, highlights, bezel and outline in
 * front of it. Light comes from the upper left. Colors are premultiplied; orb.h defines plan, span and
 * tone. */
#include "effects/orb/orb.h"

constexpr int MIN_DIAMETER_FOR_DOT = 36; /* px; a smaller stylized orb has only one highlight */

/* The cosine between the pixel's direction from the center and the light's, in the image plane. */
VECTOR VFloat
get_light_cosine (const OrbSpan *span)
{
  return (0.8f * span->position.y - 0.6f * span->position.x) / v_max (span->radius, v_splat (1e-3f));
}

/* Returns the color of TONES at the fractional index TONE, quantized for the style. SLOPE is TONE's change
 * per pixel, and DITHER is the span's dither offsets or 0. */
VECTOR VRgb
sample_tones (const OrbPlan *plan, const OrrToneRamp *tones, VFloat tone, VFloat slope, VFloat dither)
{
  return tone_ramp_interpolate (tones, v_quantize_level (plan->style, tone, slope, dither));
}

VRgba
orb_shade_back (const OrbPlan *plan, const OrbSpan *span)
{
  float opacity =
      plan->style == ORR_STYLE_PIXEL ? round (orb_get_args (plan)->opacity) : orb_get_args (plan)->opacity;
  /* A concave surface is lit on the side away from the light. */
  float shift = plan->style ? -1.5f : 1;
  VFloat x = span->position.x + 0.12f * shift, y = span->position.y - 0.12f * shift,
         distance_squared = x * x + y * y;
  VFloat tone =
      plan->style ? 1.2f - 0.8f * distance_squared * distance_squared : 0.95f * distance_squared - 0.1f;
  VRgb color = sample_tones (plan, &plan->glass_tones, v_clamp (tone, 0, 1.2f),
                             distance_squared * (10 / plan->liquid_diameter), span->dither);

  return rgba_over_color (
      (VRgba){}, color,
      orb_get_disc_coverage (plan, span, MIN (plan->glass_diameter + 2, plan->bezel_diameter)) * opacity);
}

/* Returns the signed distance in pixels, positive inside, to a tapered arc around the center. ANGLE, of the
 * arc's midpoint counterclockwise from the right, and HALF_LENGTH are in turns. RADIUS and HALF_WIDTH are in
 * liquid radii. */
VECTOR VFloat
get_arc_distance (const OrbPlan *plan, const OrbSpan *span, float angle, float half_length, float radius,
                  float half_width)
{
  VFloat along = (v_fract (v_atan2 (span->position.y, span->position.x) - angle + 0.5f) - 0.5f)
                 * (2 * (float) G_PI * radius);
  float half_arc_length = half_length * 2 * (float) G_PI * radius;
  VFloat cap_distance = v_max_zero (v_abs (along) - half_arc_length),
         taper = 1
                 - 0.4f
                       * v_square (v_min (v_abs (along), v_splat (half_arc_length))
                                   / MAX (half_arc_length, 1e-3f));

  return (half_width * taper - v_sqrt (v_square (cap_distance) + v_square (span->radius - radius)))
         * (plan->liquid_diameter / 2);
}

/* Composites an arc and a dot of the highlight color over GLASS. */
VECTOR VRgba
add_stylized_highlights (const OrbPlan *plan, const OrbSpan *span, VRgba glass)
{
  float amount = orb_get_args (plan)->highlights, min_thickness = 1.5f / plan->liquid_diameter,
        thickness = MAX (0.06f * sqrtf (amount), min_thickness);
  VFloat distance =
      get_arc_distance (plan, span, 0.375f, plan->liquid_diameter < MIN_DIAMETER_FOR_DOT ? 0.03f : 0.04f,
                        MIN (0.77f, 1 - 3.4f * min_thickness), thickness);

  if (plan->liquid_diameter >= MIN_DIAMETER_FOR_DOT)
    distance = v_max (distance,
                      get_arc_distance (plan, span, 0.295f, 0, 0.77f, MAX (thickness * 0.7f, min_thickness)));

  return amount > 0 ? rgba_over_color (glass, rgb_splat (plan->highlight_color),
                                       v_get_style_coverage (plan->style, distance))
                    : glass;
}

/* Composites reflections of the sky, a window, a lamp and the ground over GLASS. */
VECTOR VRgba
add_realistic_highlights (const OrbPlan *plan, const OrbSpan *span, VRgba glass)
{
  const V3 *position = &span->position;
  float pixel_size = 2 / plan->liquid_diameter;
  VFloat sky_ellipse = 1
                       - v_sqrt (v_square ((position->x + 0.03f) * (1 / 0.76f))
                                 + v_square ((position->y - 0.42f) * (1 / 0.52f)));
  VFloat sky = v_smoothstep (0, 0.06f + 2 * pixel_size, sky_ellipse)
               * v_square (v_linearstep (0.05f, 1, position->y - 0.2f * position->x)) * 0.24f;
  /* The window is a rectangle in reflection space, so that it curves as it would on real glass. */
  V3 reflected = { 2 * position->z * position->x, 2 * position->z * position->y,
                   2 * position->z * position->z - 1 };
  VFloat across = v3_dot_uniform (reflected, (OrrVec3){ 0.77f, 0.638f, 0 }),
         along = v3_dot_uniform (reflected, (OrrVec3){ -0.05f, 0.06f, -0.997f });
  VFloat window_cosine = v3_dot_uniform (reflected, (OrrVec3){ -0.636f, 0.768f, 0.078f });
  VFloat box_distance = v_sqrt (
      v_sqrt (v_square (v_square (across * (1 / 0.42f))) + v_square (v_square (along * (1 / 0.25f)))));
  VFloat window = v_select_or_zero (
      window_cosine > 0, v_smoothstep (1.02f + 5 * pixel_size, 0.88f - 5 * pixel_size, box_distance)
                             * v_square (0.6f + 1.15f * along) * (1 - 2.2f * across * across));
  VFloat bloom = v_pow (v_max_zero (window_cosine), 9) * 0.15f;
  VFloat lamp = 0.95f
                / v_square (1
                            + v_square ((v_square (position->x + 0.36f) + v_square (position->y - 0.43f))
                                        * (1 / (0.0022f + pixel_size * pixel_size))));
  VFloat ground = v_smoothstep (0.84f, 0.93f, span->radius)
                  * v_smoothstep (0.945f + pixel_size, 0.93f, span->radius)
                  * v_smoothstep (-0.65f, -1, get_light_cosine (span)) * 0.24f;

  return rgba_over_color (
      glass, rgb_splat (plan->highlight_color),
      v_saturate ((sky + window + bloom + lamp + ground) * (float) orb_get_args (plan)->highlights));
}

/* Returns the rim of the glass: a reflection that grows at grazing angles, and a dark and a bright line in
 * the wall. The stylized styles draw one flat ring. */
VECTOR VRgba
shade_wall (const OrbPlan *plan, const OrbSpan *span)
{
  float rim = orb_get_args (plan)->rim;
  VFloat light_cosine = get_light_cosine (span),
         lighting = v_square (v_max_zero (light_cosine)) + 0.55f * v_square (v_max_zero (-light_cosine));
  VFloat coverage = orb_get_disc_coverage (plan, span, plan->glass_diameter),
         wall_coverage =
             1 - orb_get_disc_coverage (plan, span, plan->liquid_diameter - (plan->style == ORR_STYLE_TOON));
  VRgba glass = {};

  if (plan->style == ORR_STYLE_PIXEL)
    wall_coverage = v_select_or_zero (
        ~v_is_in_pixel_disc_interior (span->right, span->up, plan->glass_diameter), v_splat (1));
  if (plan->style)
    return rgba_over_color (
        glass,
        sample_tones (plan, &plan->glass_tones,
                      orb_get_args (plan)->bezel > 0 ? v_splat (0) : 2 + 1.7f * rim * lighting,
                      v_splat (6 * rim / plan->liquid_diameter), v_splat (0)),
        rim > 0 ? wall_coverage * coverage : v_splat (0));

  VFloat edge = v_saturate (span->radius * (plan->liquid_diameter / plan->glass_diameter)),
         grazing = v_pow (edge, 14);
  glass = rgba_over_color (glass, tone_ramp_lookup (&plan->glass_tones, v_splat_int (0)),
                           v_saturate ((0.45f * grazing + 0.35f * wall_coverage) * rim));
  glass = rgba_over_color (
      glass, tone_ramp_interpolate (&plan->glass_tones, 3.2f + 2 * lighting),
      v_saturate ((v_pow (edge, MIN (plan->glass_diameter / 3, 70)) * (0.4f + 0.7f * lighting)
                   + grazing * 0.16f * lighting)
                  * rim));
  return (VRgba){ rgb_scale (glass.rgb, coverage), glass.a * coverage };
}

/* Composites a metal ring with a semicircular cross-section over GLASS. */
VECTOR VRgba
add_bezel (const OrbPlan *plan, const OrbSpan *span, VRgba glass)
{
  float width = (plan->bezel_diameter - plan->glass_diameter) / 2;
  VFloat normal_radial =
             v_clamp ((span->radius * plan->liquid_diameter - plan->glass_diameter) / width - 1, -1, 1),
         light_cosine = get_light_cosine (span);
  VFloat normal_z = v_sqrt (1 - normal_radial * normal_radial),
         lighting = 0.75f * normal_radial * light_cosine + 0.66f * normal_z;
  VFloat tone = 1.5f + 1.7f * lighting + 0.7f * light_cosine,
         slope = v_splat (2.5f / width) * (0.3f + v_abs (light_cosine));

  if (plan->style == ORR_STYLE_REALISTIC)
    {
      VFloat angle = v_atan2 (span->position.y, span->position.x),
             groove = v_max_zero (1 - v_abs (v_abs (normal_radial) - 0.62f) * MIN (width / 2.5f, 9));
      tone = 0.6f + 2.1f * v_max_zero (lighting) + 0.5f * light_cosine
             + 2.8f * v_pow (v_max_zero (lighting), 10)
             + 0.4f * v_sin (3 * angle + 0.2f * normal_radial + 0.2f) * normal_z
             - groove * CLAMP (width / 8 - 0.5f, 0, 1);
    }
  return rgba_over_color (glass, sample_tones (plan, &plan->bezel_tones, tone, slope, v_splat (0)),
                          orb_get_disc_coverage (plan, span, plan->bezel_diameter)
                              - orb_get_disc_coverage (plan, span, plan->glass_diameter));
}

/* Composites the stylized outline, the orb's outermost ring, over GLASS. */
VECTOR VRgba
add_outline (const OrbPlan *plan, const OrbSpan *span, VRgba glass)
{
  VFloat inner_coverage =
      plan->style == ORR_STYLE_PIXEL
          ? v_select_or_zero (v_is_in_pixel_disc_interior (span->right, span->up, plan->outer_diameter),
                              v_splat (1))
          : orb_get_disc_coverage (plan, span, plan->outer_diameter - 2 * plan->outline_width);

  return rgba_over_color (
      glass, rgb_splat (plan->outline_color),
      v_max_zero (orb_get_disc_coverage (plan, span, plan->outer_diameter) - inner_coverage));
}

VRgba
orb_shade_front (const OrbPlan *plan, const OrbSpan *span)
{
  VRgba glass = shade_wall (plan, span);

  glass = plan->style ? add_stylized_highlights (plan, span, glass)
                      : add_realistic_highlights (plan, span, glass);
  if (orb_get_args (plan)->bezel > 0)
    glass = add_bezel (plan, span, glass);
  return plan->outline_width > 0 ? add_outline (plan, span, glass) : glass;
}

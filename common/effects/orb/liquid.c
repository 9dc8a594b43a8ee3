/* Shades the orb's liquid: its body, its surface, its bubbles and the glow above it. orb.h defines plan, span
 * and tone. */
#include "effects/orb/orb.h"

constexpr float BUBBLE_COLUMN_WIDTH = 2.f / MAX_LANES; /* in liquid radii */
constexpr float WAVE_HEIGHT = 0.024f;                  /* in liquid radii */
constexpr float MIN_BUBBLE_RADIUS = 0.7f;              /* px */

/* Sets STATE's bubbles from its phase. Once per loop, each bubble grows, rises in its column with a sideways
 * oscillation, and shrinks to nothing. */
static void
animate_bubbles (const OrbPlan *plan, OrbFrameState *state)
{
  const OrbArgs *args = orb_get_args (plan);
  OrrRandom random = { orr_hash (args->parent.seed, 6) };
  float density = args->bubbles * (plan->style ? 0.4f : 1) * MIN (plan->liquid_diameter / 64, 1);

  for (int set = 0; set < ORB_N_BUBBLE_SETS; set++)
    for (int i = 0; i < MAX_LANES; i++)
      {
        float x = (i + 0.5f) * BUBBLE_COLUMN_WIDTH - 1, half_chord = sqrtf (1 - x * x),
              threshold = orr_random_range (&random, 0, 1);
        float size = orr_random_range (&random, 0, 1),
              start_y = orr_random_range (&random, -0.95f, 0.1f) * half_chord;
        float cycle_phase = fmodf (state->phase + orr_random_range (&random, 0, 1), 1);
        float radius = plan->style ? 0.026f + 0.02f * size : 0.012f + 0.03f * size * size;

        state->bubbles[set].x[i] =
            x + (BUBBLE_COLUMN_WIDTH / 2 - radius - 0.012f) * sinf (8 * cycle_phase + 40 * size);
        state->bubbles[set].y[i] = start_y + cycle_phase * (0.55f + 0.5f * size) * half_chord;
        state->bubbles[set].radius[i] = threshold < density * half_chord * 0.75f
                                            ? radius * MIN (1, 6 * MIN (cycle_phase, 1 - cycle_phase))
                                            : 0;
      }
}

OrbFrameState
orb_get_frame_state (const OrbPlan *plan, double level, double phase)
{
  double pitch = orr_radians (orb_get_args (plan)->pitch);
  OrbFrameState state = { level,       phase,      2 * level - 1, 2 * sqrt (MAX (level * (1 - level), 0)),
                          cos (pitch), sin (pitch) };

  orb_animate_swirl (plan, &state);
  animate_bubbles (plan, &state);
  return state;
}

/* Returns the surface's vertical displacement at X, Z. All three are in liquid radii. */
VECTOR VFloat
get_wave_height (const OrbPlan *plan, const OrbFrameState *state, VFloat x, VFloat z)
{
  VFloat wave = v_sin (x * 0.55f + z * 0.2f - state->phase)
                + 0.5f * v_sin (x * 1.15f - z * 0.6f + 2 * state->phase + 0.3f);

  return wave * (WAVE_HEIGHT * (float) orb_get_args (plan)->waves * state->half_width);
}

/* Returns the distance in pixels of POSITION below the line where the surface meets the near wall (SIDE 1) or
 * the far wall (SIDE -1). It is negative above that line, and large everywhere in a full orb. */
VECTOR VFloat
get_waterline_depth (const OrbPlan *plan, const OrbFrameState *state, const V3 *position, float side)
{
  VFloat z = position->z * side;

  if (state->level >= 1)
    return v_splat (4 * plan->liquid_diameter + 8);
  return (state->height + get_wave_height (plan, state, position->x, z) - position->y * state->cos_pitch
          - z * state->sin_pitch)
         * (plan->liquid_diameter / 2);
}

/* The index of the liquid's lightest tone. */
VECTOR VFloat
get_max_tone (const OrbPlan *plan)
{
  return v_splat (plan->liquid_tones.n_tones - 1);
}

/* The swirl's brightness, raised near the surface. DEPTH is in pixels below the surface. */
VECTOR VFloat
get_body_brightness (const OrbPlan *plan, const OrbFrameState *state, const V3 *position, VFloat depth)
{
  return orb_sample_brightness (plan, state, position)
         + 0.17f * v_square (v_max_zero (1 - depth * (5 / plan->liquid_diameter)));
}

/* The body's index in the liquid's tones, quantized for the style. DEPTH is in pixels below the surface. */
VECTOR VFloat
get_body_tone (const OrbPlan *plan, const OrbFrameState *state, const OrbSpan *span, VFloat depth)
{
  const V3 *position = &span->position;
  VFloat tone = get_body_brightness (plan, state, position, depth) * get_max_tone (plan);

  if (plan->style == ORR_STYLE_REALISTIC)
    return tone;

  float pixel_size = 2 / plan->liquid_diameter;
  V3 right = orb_project_to_sphere (position->x + pixel_size, position->y),
     down = orb_project_to_sphere (position->x, position->y - pixel_size);
  VFloat slope =
      v_get_gradient_magnitude (tone, get_body_brightness (plan, state, &right, depth) * get_max_tone (plan),
                                get_body_brightness (plan, state, &down, depth + 1) * get_max_tone (plan));
  return v_quantize_level (plan->style, tone, slope, span->dither);
}

/* The brightness that bubbles add to each pixel, 0..1. */
VECTOR VFloat
get_bubble_brightness (const OrbPlan *plan, const OrbFrameState *state, const V3 *position)
{
  VInt column = v_clamp_int (v_truncate ((position->x + 1) * (1 / BUBBLE_COLUMN_WIDTH)), 0, MAX_LANES - 1);
  float pixels_per_unit = plan->liquid_diameter / 2;
  VFloat brightness = {};

  for (int set = 0; set < ORB_N_BUBBLE_SETS; set++)
    {
      VFloat x = (position->x - v_lookup (state->bubbles[set].x, column)) * pixels_per_unit,
             y = (position->y - v_lookup (state->bubbles[set].y, column)) * pixels_per_unit;
      VFloat radius = v_lookup (state->bubbles[set].radius, column) * pixels_per_unit,
             drawn_radius = v_max (radius, v_splat (MIN_BUBBLE_RADIUS));

      if (plan->style == ORR_STYLE_PIXEL)
        {
          x = v_to_float (v_round (x));
          y = v_to_float (v_round (y));
        }

      VInt is_near = (x * x + y * y < v_square (drawn_radius + 0.5f)) & (radius > 0);
      if (!v_any (is_near))
        continue;

      VFloat distance = v_sqrt (x * x + y * y),
             coverage = v_get_style_coverage (plan->style, drawn_radius - distance);
      VFloat edge_brightness = plan->style ? v_splat (1)
                                           : v_saturate (0.08f
                                                         + v_square (v_square (distance / drawn_radius))
                                                               * (0.75f + 0.45f * (y - x) / drawn_radius)
                                                         + 1.5f / v_square (drawn_radius));
      brightness = v_max (brightness, v_select_or_zero (is_near, coverage * edge_brightness
                                                                     * (plan->style == ORR_STYLE_PIXEL
                                                                            ? v_splat (1)
                                                                            : radius / drawn_radius)));
    }
  return brightness;
}

/* The color of the liquid below its surface, with bubbles. DEPTH is in pixels below the surface. */
VECTOR VRgb
shade_body (const OrbPlan *plan, const OrbFrameState *state, const OrbSpan *span, VFloat depth)
{
  const OrbArgs *args = orb_get_args (plan);
  VFloat tone = get_body_tone (plan, state, span, depth);

  if (args->bubbles > 0)
    tone += get_bubble_brightness (plan, state, &span->position) * (plan->style ? 2 : 6.f);
  if (orb_has_texture_colors (args) && plan->style == ORR_STYLE_REALISTIC)
    return rgb_saturate (rgb_scale (orb_sample_texture (plan, state, &span->position),
                                    0.25f + tone * (1.6f / get_max_tone (plan))));
  return tone_ramp_interpolate (&plan->liquid_tones, tone);
}

/* Returns the color of the liquid's surface, which has ripples and reflects more toward the back.
 * NEAR_DISTANCE and FAR_DISTANCE are in pixels from its front and back edges. */
VECTOR VRgb
shade_surface (const OrbPlan *plan, const OrbFrameState *state, const OrbSpan *span, VFloat near_distance,
               VFloat far_distance)
{
  if (plan->style)
    return tone_ramp_lookup (&plan->liquid_tones, v_splat_int (plan->liquid_tones.n_tones - 3));

  VFloat far_weight = v_saturate (near_distance / v_max (near_distance + far_distance, v_splat (1e-3f))),
         x = span->position.x;
  V3 swirl_position = orb_project_to_sphere (x * 0.9f, (far_weight - 0.5f) * 1.3f * span->position.z);
  VFloat ripples =
      v_sin (far_weight * 2.2f + x * 0.6f + state->phase + 0.25f * v_sin (x * 1.3f - state->phase))
      * (float) MIN (orb_get_args (plan)->waves, 1.5);
  VFloat brightness = 0.2f + 0.16f * far_weight * far_weight
                      + 0.55f * orb_sample_brightness (plan, state, &swirl_position) + 0.03f * ripples
                      + 0.12f / (1 + v_square (far_distance * (150 / plan->liquid_diameter)));

  return tone_ramp_interpolate (&plan->liquid_tones, brightness * get_max_tone (plan));
}

/* Returns the premultiplied light that the liquid casts on the empty glass above it. */
VECTOR VRgba
shade_glow (const OrbPlan *plan, const OrbFrameState *state, const V3 *position)
{
  VFloat falloff = v_max_zero (1 - v_max_zero (position->y - state->height) * 1.15f);
  VFloat opacity = falloff * falloff * falloff * (0.75f - 0.4f * position->z)
                   * (MIN (state->level * 6, 1) * 0.5f * (float) MIN (orb_get_args (plan)->glow, 2));

  return (VRgba){ rgb_scale_uniform (orr_tone_ramp_get (&plan->liquid_tones, plan->liquid_tones.n_tones / 2),
                                     opacity),
                  opacity };
}

VRgba
orb_shade_liquid (const OrbPlan *plan, const OrbFrameState *state, const OrbSpan *span)
{
  VFloat coverage = orb_get_disc_coverage (plan, span, plan->liquid_diameter);
  VRgba liquid = {};

  if (state->level <= 0 || !v_any (coverage > 0))
    return liquid;

  VFloat near_depth = get_waterline_depth (plan, state, &span->position, 1),
         far_depth = get_waterline_depth (plan, state, &span->position, -1);
  VFloat body_coverage = v_get_style_coverage (plan->style, near_depth),
         surface_coverage = v_get_style_coverage (plan->style, v_max (near_depth, far_depth));

  if (plan->style == ORR_STYLE_REALISTIC)
    liquid = shade_glow (plan, state, &span->position);
  if (v_any ((surface_coverage > 0) & (body_coverage < 1)))
    liquid = rgba_over_color (
        liquid, shade_surface (plan, state, span, v_max_zero (-near_depth), v_max_zero (far_depth)),
        v_select_or_zero (body_coverage < 1, surface_coverage));
  /* Fully covered pixels are cleared first, so that the layers below leave no rounding error. */
  if (v_any (body_coverage > 0))
    liquid = rgba_over_color (rgba_select (body_coverage >= 1, (VRgba){}, liquid),
                              shade_body (plan, state, span, v_max_zero (near_depth)), body_coverage);

  /* The meniscus is a bright line where the surface meets the glass. */
  float meniscus_width =
      plan->style == ORR_STYLE_PIXEL ? 1 : MAX (plan->liquid_diameter * (plan->style ? 0.014f : 0.006f), 1);
  VFloat meniscus = plan->style
                        ? body_coverage - v_get_style_coverage (plan->style, near_depth - meniscus_width)
                        : surface_coverage * (0.45f + 0.45f * span->position.z)
                              * v_square (v_max_zero (1 - v_abs (near_depth) * (0.5f / meniscus_width)));
  liquid = rgba_over_color (liquid,
                            tone_ramp_lookup (&plan->liquid_tones, v_splat_int (plan->liquid_tones.n_tones
                                                                                - (plan->style ? 2 : 3))),
                            meniscus);
  return (VRgba){ rgb_scale (liquid.rgb, coverage), liquid.a * coverage };
}

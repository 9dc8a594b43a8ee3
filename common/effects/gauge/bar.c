/* Renders a gauge's layers: the track, fill and frame (see gauge.h, also for the plan). Straight edges lie on
 * pixel boundaries, so they are sharp in every style. The shade_ functions return premultiplied colors. */
#include "effects/gauge/gauge.h"

constexpr float PIXEL_MARGIN = 0.02f; /* px by which a pixel's center must be inside a curve */

/* The values of a span, a vector of adjacent pixels, that are equal in all animation frames. Light comes from
 * the top, or from the left of a vertical bar. */
typedef struct
{
  VFloat along;          /* px from where the fill starts */
  VFloat across;         /* px from the lit side of the track */
  VFloat track_coverage; /* 0 to 1 */
  VFloat shade;          /* −1 in shadow to 1 in full light */
  VFloat dither;         /* from v_get_dither_offsets() */
} GaugeSpan;

/* The fill in one animation frame. */
typedef struct
{
  float end, glint;                /* px along the track, of the fill's end and of the moving highlight */
  OrrColor shades[GAUGE_N_SHADES]; /* the plan's gradients, evaluated at the fill level */
} GaugeFrameState;

static const GaugeArgs *
get_args (const GaugePlan *plan)
{
  return (const GaugeArgs *) plan->parent.args;
}
static int
get_track_length (const GaugePlan *plan)
{
  return plan->length - 2 * plan->inset;
}
static int
get_track_thickness (const GaugePlan *plan)
{
  return MAX (plan->thickness - 2 * plan->inset, 1);
}

/* The start of SEGMENT, an int or a VInt, in px along the track. Segment lengths differ by at most 1 px. */
#define SEGMENT_START(plan, segment)                                                                         \
  (((segment) * (get_track_length (plan) + (plan)->gap) + (plan)->n_segments / 2) / (plan)->n_segments)

/* The position at which the fill ends for LEVEL, in px along the track. */
static float
get_fill_end (const GaugePlan *plan, double level)
{
  /* For a decimal level such as 0.7, rounding error can put level * n_segments just above an integer. */
  const double epsilon = 1e-9;
  double filled_segments = get_args (plan)->whole_segments && plan->n_segments > 1
                               ? ceil (level * plan->n_segments - epsilon)
                               : level * plan->n_segments;
  int segment = CLAMP ((int) ceil (filled_segments) - 1, 0, plan->n_segments - 1),
      start = SEGMENT_START (plan, segment);
  int length = SEGMENT_START (plan, segment + 1) - plan->gap - start;
  double end = start + (filled_segments - segment) * length;

  if (plan->style != ORR_STYLE_PIXEL || end <= 0 || end >= get_track_length (plan))
    return end;
  /* A player must be able to tell nearly empty from empty, and nearly full from full. */
  return CLAMP (round (end), 1, MAX (get_track_length (plan) - 1, 1));
}

static GaugeFrameState
get_frame_state (const GaugePlan *plan, int frame)
{
  double level = orr_plan_get_animated_value (&plan->parent, frame);
  float margin = 3 * get_track_thickness (plan),
        glint_progress = 1.5 * orr_plan_get_phase (&plan->parent, frame);
  GaugeFrameState state = { get_fill_end (plan, level) };

  /* The glint is outside the fill in the first frame and the last third of the loop. A ramp's frames are used
   * as stills, so they have none. */
  state.glint = plan->parent.args->ramp
                    ? -margin
                    : roundf (orr_mix (-margin, state.end + margin, MIN (glint_progress, 1)));
  for (int i = 0; i < GAUGE_N_SHADES; i++)
    state.shades[i] = orr_gradient_evaluate (&plan->gradients[i], level);
  return state;
}

/* Each pixel's coverage by the bar's rounded rectangle, shrunk by INSET pixels. */
VECTOR VFloat
get_inset_coverage (const GaugePlan *plan, const GaugeSpan *span, int inset)
{
  float radius = MAX (plan->corner_radius - inset, 0);
  VFloat x = v_abs (span->along + (plan->inset - plan->length / 2.f)) - (plan->length / 2.f - inset - radius);
  VFloat y =
      v_abs (span->across + (plan->inset - plan->thickness / 2.f)) - (plan->thickness / 2.f - inset - radius);
  VFloat signed_distance = radius - v_sqrt (v_square (v_max_zero (x)) + v_square (v_max_zero (y)))
                           - v_min (v_max (x, y), v_splat (0));

  if (plan->style != ORR_STYLE_PIXEL)
    return v_get_coverage (signed_distance);
  if (inset != 1 || plan->corner_radius < 1)
    return v_select_or_zero (signed_distance > PIXEL_MARGIN, v_splat (1));

  /* A line one pixel thin must have no doubled corners. */
  float diameter = 2 * (plan->corner_radius + PIXEL_DISC_MARGIN - PIXEL_MARGIN);
  return v_select_or_zero (v_is_in_pixel_disc (v_max_zero (x + 1), v_max_zero (y), diameter)
                               & v_is_in_pixel_disc (v_max_zero (x), v_max_zero (y + 1), diameter)
                               & (signed_distance > -0.5f),
                           v_splat (1));
}

/* Returns the index of the segment at ALONG px along the track. A gap belongs to the segment before it. */
VECTOR VInt
get_segment_index (const GaugePlan *plan, VFloat along)
{
  VInt pixel = v_clamp_int (v_floor_int (along), 0, get_track_length (plan) - 1);

  return ((pixel + 1) * plan->n_segments - plan->n_segments / 2 - 1) / (get_track_length (plan) + plan->gap);
}

/* Returns the mask of the positions ALONG that lie between two segments. */
VECTOR VInt
is_in_gap (const GaugePlan *plan, VFloat along)
{
  VInt next = get_segment_index (plan, along) + 1;

  return (next < plan->n_segments) & (along > v_to_float (SEGMENT_START (plan, next) - plan->gap));
}

/* The position in the gradients, 0..1, for coloring by position. It is constant within a segment. */
VECTOR VFloat
get_gradient_position (const GaugePlan *plan, VFloat along)
{
  return plan->n_segments > 1 ? v_to_float (get_segment_index (plan, along)) / (plan->n_segments - 1.f)
                              : along / (float) get_track_length (plan);
}

/* Returns the value of GaugeSpan.shade, from SPAN's across and dither. It is 0 on the bar's center line,
 * which keeps the gradient's color. */
VECTOR VFloat
compute_gloss (const GaugePlan *plan, const GaugeSpan *span)
{
  float thickness = get_track_thickness (plan), gloss = get_args (plan)->gloss;
  VFloat v = span->across / thickness;

  if (plan->style == ORR_STYLE_REALISTIC)
    {
      VFloat highlight_band =
          v_get_coverage ((0.42f - v) * thickness) * (0.95f - 1.7f * v) * v_smoothstep (-0.1f, 0.1f, v);
      return v_clamp (
          (highlight_band - 1.15f * v_smoothstep (0.56f, 0.95f, v) + 0.5f * v_smoothstep (0.86f, 1.02f, v))
              * gloss,
          -1, 1);
    }

  float highlight_width = MIN (roundf (thickness * 0.22f * gloss), floorf (thickness / 2 - 0.5f)),
        shadow_width = MIN (roundf (thickness * 0.27f * gloss), floorf (thickness / 2));
  float margin = thickness >= 9 ? roundf (thickness * 0.09f) : 0;
  VFloat dither_offset =
      plan->style == ORR_STYLE_PIXEL && shadow_width > 0 ? span->dither * (thickness * 0.2f) : v_splat (0);

  return v_select_or_zero ((span->across > margin) & (span->across < highlight_width + margin / 2),
                           v_splat (1))
         - v_select_or_zero (span->across + dither_offset > thickness - shadow_width, v_splat (1));
}

/* Returns the span of the pixels from X, Y on. */
VECTOR GaugeSpan
make_span (const GaugePlan *plan, int x, int y)
{
  const GaugeArgs *args = get_args (plan);
  VFloat center_x = v_get_pixel_centers (x), center_y = v_splat (y + 0.5f),
         along = gauge_is_vertical (args) ? center_y : center_x;
  GaugeSpan span = {
    (args->direction == GAUGE_LEFT || args->direction == GAUGE_UP ? (float) plan->length - along : along)
        - (float) plan->inset,
    (gauge_is_vertical (args) ? center_x : center_y) - (float) plan->inset,
    .dither = v_get_dither_offsets (x, y, args->parent.style.dither)
  };

  span.track_coverage =
      v_select_or_zero (~is_in_gap (plan, span.along), get_inset_coverage (plan, &span, plan->inset));
  span.shade = compute_gloss (plan, &span);
  return span;
}

/* The coverage of the track and the fill. They extend under the frame's antialiased edge, so that no seam
 * shows. */
VECTOR VFloat
get_interior_coverage (const GaugePlan *plan, const GaugeSpan *span)
{
  return plan->inset > 0 ? v_select_or_zero (span->track_coverage > 0, v_splat (1)) : span->track_coverage;
}

/* Returns the track layer, which has an inner shadow on the side of the light. */
VECTOR VRgba
shade_track (const GaugePlan *plan, const GaugeSpan *span)
{
  float thickness = get_track_thickness (plan), opacity = get_args (plan)->track_opacity,
        gloss = MIN (get_args (plan)->gloss, 1);
  VFloat shadow = plan->style
                      ? v_select_or_zero (span->across < roundf (thickness * 0.2f * gloss), v_splat (1))
                      : v_smoothstep (0.7f, -0.1f, span->across / thickness) * gloss;

  return rgba_premultiply ((VRgba){ tone_ramp_interpolate (&plan->track_tones, 1 - shadow),
                                    get_interior_coverage (plan, span)
                                        * (plan->style == ORR_STYLE_PIXEL ? roundf (opacity) : opacity) });
}

/* Returns the frame layer: the beveled border and the outline around the track, and the gaps between
 * segments. */
VECTOR VRgba
shade_frame (const GaugePlan *plan, const GaugeSpan *span)
{
  float border = plan->inset - plan->outline_width, gloss = MIN (get_args (plan)->gloss, 1);
  VFloat v = (span->across + (float) plan->inset) / (float) plan->thickness, tone = v_splat (1);

  if (plan->inset == 0)
    return (VRgba){};
  if (plan->style == ORR_STYLE_REALISTIC)
    {
      /* A bevel: its outer edge is lit on top, and its inner edge below. */
      VFloat outer = 1 - get_inset_coverage (plan, span, MAX (border / 3, 1)),
             inner = border >= 3 ? get_inset_coverage (plan, span, border - MAX (floorf (border / 3), 1))
                                 : v_splat (0);
      tone += gloss * ((0.5f - v) * (1.3f + 1.2f * outer - 2.2f * inner) - 0.35f * inner);
    }
  else if (gloss > 0)
    tone += v_select_or_zero (span->across < (plan->outline_width > 0 || border < 2 ? 0 : -border / 2),
                              v_splat (1))
            - v_select_or_zero (span->across > (float) get_track_thickness (plan), v_splat (1));

  VRgb color = rgb_mix (rgb_splat (plan->outline_color), tone_ramp_interpolate (&plan->border_tones, tone),
                        plan->outline_width == 0 ? v_splat (1)
                        : border > 0             ? get_inset_coverage (plan, span, plan->outline_width)
                                                 : v_splat (0));
  return rgba_premultiply (
      (VRgba){ color, v_max_zero (get_inset_coverage (plan, span, 0) - span->track_coverage) });
}

/* Returns the fill layer, with its gloss and glint. SHADES has the fill's color at SPAN for each
 * GaugeShade. */
VECTOR VRgba
shade_fill (const GaugePlan *plan, const GaugeFrameState *state, const GaugeSpan *span, const VRgba *shades)
{
  const GaugeArgs *args = get_args (plan);
  float thickness = get_track_thickness (plan),
        glint_width = MAX (roundf (thickness * 0.45f * (plan->style ? args->glint : 2)), 1);
  VFloat distance_to_end = state->end - span->along,
         glint_distance = v_abs (span->along + span->across - floorf (thickness / 2) - state->glint - 0.25f),
         shade = span->shade;
  VFloat coverage = state->end <= 0 ? v_splat (0) : v_get_coverage (distance_to_end), highlight = {};

  if (plan->style == ORR_STYLE_REALISTIC)
    {
      VFloat end_highlight = state->end < get_track_length (plan)
                                 ? v_square (v_max_zero (1 - distance_to_end / (0.5f * thickness + 1)))
                                       * (0.5f * (float) args->gloss)
                                 : v_splat (0);
      highlight =
          v_saturate (v_ease (v_max_zero (1 - glint_distance / glint_width)) * (0.55f * (float) args->glint)
                      + end_highlight);
    }
  else if (args->glint > 0)
    shade = v_min (
        shade
            + v_get_style_coverage (plan->style, (glint_width / 2 - glint_distance) * (float) (1 / G_SQRT2)),
        v_splat (1));

  VRgb color =
      rgb_mix (shades[GAUGE_BASE].rgb,
               rgb_select (shade < 0, shades[GAUGE_SHADOW].rgb, shades[GAUGE_LIGHT].rgb), v_abs (shade));
  VFloat alpha = plan->style == ORR_STYLE_PIXEL ? v_select_or_zero (shades[GAUGE_BASE].a >= 0.5f, v_splat (1))
                                                : shades[GAUGE_BASE].a;
  return rgba_premultiply ((VRgba){ rgb_mix (color, shades[GAUGE_LIGHT].rgb, highlight),
                                    coverage * alpha * get_interior_coverage (plan, span) });
}

void
gauge_render (const GaugePlan *plan, GaugeLayers layers, const OrrRenderTile *tile)
{
  bool is_colored_by_position = get_args (plan)->coloring == GAUGE_COLOR_BY_POSITION;
  GaugeFrameState states[ORR_MAX_BATCH_FRAMES];

  for (int i = 0; i < tile->n_frames; i++)
    states[i] = get_frame_state (plan, tile->first_frame + i);
  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      GaugeSpan span = make_span (plan, x, y);
      VRgba transparent = {}, track = layers & GAUGE_TRACK ? shade_track (plan, &span) : transparent,
            frame = layers & GAUGE_FRAME ? shade_frame (plan, &span) : transparent;
      VRgba shades[GAUGE_N_SHADES];

      for (int shade = 0; is_colored_by_position && shade < GAUGE_N_SHADES; shade++)
        shades[shade] = gradient_sample (&plan->gradients[shade], get_gradient_position (plan, span.along));
      for (int i = 0; i < tile->n_frames; i++)
        {
          for (int shade = 0; !is_colored_by_position && shade < GAUGE_N_SHADES; shade++)
            shades[shade] =
                (VRgba){ rgb_splat (states[i].shades[shade]), v_splat (states[i].shades[shade].a) };

          VRgba fill = layers & GAUGE_FILL ? shade_fill (plan, &states[i], &span, shades) : transparent;
          pixels_store (&tile->targets[i], x, y, n_pixels,
                        rgba_unpremultiply (rgba_over (frame, rgba_over (fill, track))));
        }
    }
}

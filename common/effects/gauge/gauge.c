/* The gauge generator, a stat bar: its parameters, layout and colors. gauge.h defines its layers and its
 * plan, and bar.c renders it. */
#include "effects/gauge/gauge.h"
#include "effects/registry.h"

#define PAGE_SHAPE N_ ("Shape")
#define PAGE_COLORS N_ ("Colors")
constexpr int MAX_BORDER = 1024; /* px; also limits the gap */
/* The fill's colors in pixel art. With 3 shades each, they leave 8 of 32 colors for the frame and track. */
constexpr int MAX_PIXEL_COLORS = 8;

static const OrrChoice directions[] = { [GAUGE_RIGHT] = { "right", N_ ("To the right") },
                                        [GAUGE_LEFT] = { "left", N_ ("To the left") },
                                        [GAUGE_UP] = { "up", N_ ("Upward") },
                                        [GAUGE_DOWN] = { "down", N_ ("Downward") },
                                        { nullptr } };
static const OrrChoice ends[] = { [GAUGE_ROUNDED] = { "rounded", N_ ("Rounded corners") },
                                  [GAUGE_ROUND] = { "round", N_ ("Half circles") },
                                  [GAUGE_SQUARE] = { "square", N_ ("Square") },
                                  { nullptr } };
static const OrrChoice color_sources[] = { [GAUGE_COLORS_FROM_SWATCHES] = { "swatches", N_ ("Swatches") },
                                           [GAUGE_COLORS_FROM_GRADIENT] = { "gradient",
                                                                            N_ ("GIMP gradient") },
                                           [GAUGE_COLORS_FROM_STRIP] = { "strip", N_ ("Strip") },
                                           { nullptr } };
static const OrrChoice colorings[] = { [GAUGE_COLOR_BY_LEVEL] = { "level", N_ ("Level") },
                                       [GAUGE_COLOR_BY_POSITION] = { "position", N_ ("Position") },
                                       { nullptr } };

static bool
has_segments (const OrrArgs *args)
{
  return ((const GaugeArgs *) args)->n_segments > 1;
}
static bool
has_border (const OrrArgs *args)
{
  return ((const GaugeArgs *) args)->border > 0;
}
static bool
has_track (const OrrArgs *args)
{
  return ((const GaugeArgs *) args)->track_opacity > 0;
}
/* Whether the frames are an animation at one level, as opposed to a still or a ramp of levels. */
static bool
is_looping (const OrrArgs *args)
{
  return orr_args_have_motion (args) && !args->ramp;
}
static bool
uses_gradient (const OrrArgs *args)
{
  return ((const GaugeArgs *) args)->color_source == GAUGE_COLORS_FROM_GRADIENT;
}
static bool
uses_strip (const OrrArgs *args)
{
  return ((const GaugeArgs *) args)->color_source == GAUGE_COLORS_FROM_STRIP;
}
/* Whether the three swatches color the fill. They are also the fallback for a missing gradient or strip. */
static bool
uses_swatches (const OrrArgs *args)
{
  const GaugeArgs *gauge_args = (const GaugeArgs *) args;

  return !(uses_gradient (args) && gauge_args->gradient) && !(uses_strip (args) && gauge_args->strip);
}

static const OrrParam params[] = {
  { "level", N_ ("Level"), N_ ("How far the bar is filled: 0 is empty and 1 is full"),
    ORR_DOUBLE (GaugeArgs, level, 0.7, 0, 1) },
  { "direction", N_ ("Direction"), N_ ("The way that the bar fills"),
    ORR_CHOICE (GaugeArgs, direction, directions, GAUGE_RIGHT) },
  { "width", N_ ("Width"),
    N_ ("The width of each frame; auto suits the direction and the style, and makes the segments equal"),
    ORR_INT (GaugeArgs, width, 1, 1, ORR_MAX_SIZE), ORR_SLIDER (4, 1024), .unit = N_ ("px"),
    .flags = ORR_PARAM_AUTO | ORR_PARAM_LENGTH },
  { "height", N_ ("Height"),
    N_ ("The height of each frame; auto suits the direction and the style, and makes the segments equal"),
    ORR_INT (GaugeArgs, height, 1, 1, ORR_MAX_SIZE), ORR_SLIDER (4, 1024), .unit = N_ ("px"),
    .flags = ORR_PARAM_AUTO | ORR_PARAM_LENGTH },
  { "ends", N_ ("Ends"), N_ ("The shape of the bar’s two ends"),
    ORR_CHOICE (GaugeArgs, ends, ends, GAUGE_ROUNDED), .page = PAGE_SHAPE },
  { "border", N_ ("Border"),
    N_ ("The width of the border around the track; 0 is none, and auto follows the bar’s thickness"),
    ORR_INT (GaugeArgs, border, 0, 0, MAX_BORDER), ORR_SLIDER (0, 16), .unit = N_ ("px"), .page = PAGE_SHAPE,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_LENGTH },
  { "segments", N_ ("Segments"), N_ ("How many cells the bar is cut into"),
    ORR_INT (GaugeArgs, n_segments, 1, 1, 256), ORR_SLIDER (1, 32), .page = PAGE_SHAPE },
  { "gap", N_ ("Gap"), N_ ("The space between two segments; auto follows the bar’s thickness"),
    ORR_INT (GaugeArgs, gap, 0, 0, MAX_BORDER), ORR_SLIDER (0, 16), .unit = N_ ("px"), .page = PAGE_SHAPE,
    .flags = ORR_PARAM_ZERO_IS_OFF | ORR_PARAM_AUTO | ORR_PARAM_LENGTH, .is_sensitive = has_segments },
  { "whole-segments", N_ ("Whole segments"), N_ ("Fill a segment completely as soon as the level enters it"),
    ORR_BOOL (GaugeArgs, whole_segments, false), .page = PAGE_SHAPE, .is_sensitive = has_segments },
  { "gloss", N_ ("Gloss"), N_ ("The light and shadow that round the bar; 0 is flat color"),
    ORR_DOUBLE (GaugeArgs, gloss, 1, 0, 2), .page = PAGE_SHAPE },
  { "color-source", N_ ("Colors from"), N_ ("Where the ramp from empty to full comes from"),
    ORR_CHOICE (GaugeArgs, color_source, color_sources, GAUGE_COLORS_FROM_SWATCHES), .page = PAGE_COLORS },
  { "low-color", N_ ("Low color"), N_ ("The color when nearly empty"),
    ORR_COLOR (GaugeArgs, swatches[0], 0xdc2828), .page = PAGE_COLORS, .is_sensitive = uses_swatches },
  { "mid-color", N_ ("Middle color"), N_ ("The color when half full"),
    ORR_COLOR (GaugeArgs, swatches[1], 0xf0c828), .page = PAGE_COLORS, .is_sensitive = uses_swatches },
  { "high-color", N_ ("High color"), N_ ("The color when full"), ORR_COLOR (GaugeArgs, swatches[2], 0x38c040),
    .page = PAGE_COLORS, .is_sensitive = uses_swatches },
  { "gradient", N_ ("Gradient"), N_ ("The colors from empty to full"),
    ORR_FIELD (GRADIENT, GaugeArgs, gradient), .page = PAGE_COLORS, .is_sensitive = uses_gradient },
  { "strip", N_ ("Strip"), N_ ("A picture whose top row holds the colors from empty to full"),
    ORR_FIELD (BUFFER, GaugeArgs, strip), .page = PAGE_COLORS, .is_sensitive = uses_strip },
  { "color-by", N_ ("Color by"), N_ ("Give the whole fill the level’s color, or lay the ramp along the bar"),
    ORR_CHOICE (GaugeArgs, coloring, colorings, GAUGE_COLOR_BY_LEVEL), .page = PAGE_COLORS },
  { "border-color", N_ ("Border color"),
    N_ ("The color of the border; auto is steel, or ink in a flat style with no outline"),
    ORR_FIELD (COLOR, GaugeArgs, border_color), .page = PAGE_COLORS, .flags = ORR_PARAM_AUTO,
    .is_sensitive = has_border },
  { "track-color", N_ ("Track color"), N_ ("The color of the empty part"),
    ORR_COLOR (GaugeArgs, track_color, 0x343850), .page = PAGE_COLORS, .is_sensitive = has_track },
  { "track-opacity", N_ ("Track opacity"), N_ ("How much the empty part hides what is behind it"),
    ORR_DOUBLE (GaugeArgs, track_opacity, 1, 0, 1), .page = PAGE_COLORS },
  ORR_FRAMES_PARAM (48, ORR_PAGE_ANIMATION),
  { "glint", N_ ("Glint"), N_ ("A streak of light that runs along the fill once in a loop; 0 is off"),
    ORR_DOUBLE (GaugeArgs, glint, 1, 0, 2), .page = ORR_PAGE_ANIMATION, .is_sensitive = is_looping,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  ORR_RAMP_PARAMS (1, 0, 1),
  { "separate", N_ ("Separate layers"), N_ ("Also make the track, the fill and the frame on their own"),
    ORR_BOOL (GaugeArgs, separate, false), .page = ORR_PAGE_OUTPUT },
  { nullptr },
};

/* The outline's width in pixels for a bar of THICKNESS, or 0 if the style has none. */
static int
get_outline_width (const GaugeArgs *args, int thickness)
{
  const OrrStyleArgs *style = &args->parent.style;

  return !style->style || !style->outline ? 0 : style->style == ORR_STYLE_PIXEL ? 1 : MAX (thickness / 16, 1);
}

/* Replaces the auto values of the border color, size, border and gap. An auto length gives equal segments. */
static void
resolve (OrrArgs *parent)
{
  static const OrrColor blue_gray = ORR_RGB (0x747c94), near_black = ORR_RGB (0x14121e);
  GaugeArgs *args = (GaugeArgs *) parent;
  bool is_pixel = parent->style.style == ORR_STYLE_PIXEL;
  int *length = gauge_is_vertical (args) ? &args->height : &args->width,
      *thickness = gauge_is_vertical (args) ? &args->width : &args->height;

  orr_resolve_color (&args->border_color,
                     parent->style.style && !parent->style.outline ? near_black : blue_gray);
  orr_resolve_int (thickness, is_pixel ? 10 : 32);

  int shorter_side = *length == ORR_AUTO_INT ? *thickness : MIN (*length, *thickness);
  orr_resolve_int (&args->border, shorter_side < 3 ? 0 : MAX (shorter_side / (is_pixel ? 12 : 10), 1));
  orr_resolve_int (&args->gap, MAX (shorter_side / 16, 1));

  int fixed_length = 2 * (args->border + get_outline_width (args, shorter_side)) - args->gap;
  int segment_pitch = MAX (((is_pixel ? 64 : 256) - fixed_length) / args->n_segments, args->gap + 2);
  orr_resolve_int (length, MIN (fixed_length + segment_pitch * args->n_segments, ORR_MAX_SIZE));
}

/* Sets PLAN's dimensions. The outline, border, segment count and gap are reduced until some track is visible.
 */
static void
compute_layout (GaugePlan *plan, const GaugeArgs *args)
{
  int shorter_side = MIN (args->width, args->height), max_inset = (shorter_side - 1) / 2;

  plan->length = gauge_is_vertical (args) ? args->height : args->width;
  plan->thickness = gauge_is_vertical (args) ? args->width : args->height;
  plan->outline_width = MIN (get_outline_width (args, shorter_side), max_inset);
  plan->inset = MIN (plan->outline_width + args->border, max_inset);
  plan->corner_radius = args->ends == GAUGE_SQUARE  ? 0
                        : args->ends == GAUGE_ROUND ? shorter_side / 2.f
                                                    : MIN (MAX (shorter_side / 4, 2), shorter_side / 3);

  int track_length = plan->length - 2 * plan->inset;
  plan->n_segments = MIN (args->n_segments, (track_length + 1) / 2);
  plan->gap =
      plan->n_segments > 1 ? MIN (args->gap, (track_length - plan->n_segments) / (plan->n_segments - 1)) : 0;
}

/* Fills GRADIENT from the source that "color-source" selects, or from the swatches if that source is not
 * set. */
static void
init_base_gradient (OrrGradient *gradient, const GaugeArgs *args)
{
  if (uses_gradient (&args->parent) && args->gradient)
    orr_gradient_init_from_list (gradient, args->gradient, ORR_GRADIENT_CLAMPED);
  else if (uses_strip (&args->parent) && args->strip)
    orr_gradient_init_from_row (gradient, &args->strip->pixels, 0, ORR_GRADIENT_CLAMPED);
  else
    orr_gradient_init_from_stops (gradient, args->swatches, G_N_ELEMENTS (args->swatches),
                                  ORR_GRADIENT_CLAMPED);
}

/* Fills PLAN's gradient for each GaugeShade. Pixel art has discrete colors: the pixels of a "strip" at most
 * MAX_PIXEL_COLORS wide, or else MAX_PIXEL_COLORS - 1 samples, an odd count that includes the middle
 * color. */
static void
init_shade_gradients (GaugePlan *plan, const GaugeArgs *args)
{
  bool is_pixel = plan->style == ORR_STYLE_PIXEL;
  OrrColor stops[GAUGE_N_SHADES][ORR_MAX_COLORS];
  OrrGradient *base = &plan->gradients[GAUGE_BASE];

  init_base_gradient (base, args);

  bool is_short_strip = uses_strip (&args->parent) && args->strip && base->n_stops <= MAX_PIXEL_COLORS;
  int n_stops = !is_pixel || is_short_strip ? base->n_stops : MAX_PIXEL_COLORS - 1;
  for (int i = 0; i < n_stops; i++)
    {
      OrrColor color = orr_gradient_evaluate (base, (float) i / MAX (n_stops - 1, 1));
      OrrToneRamp tones = { .n_tones = GAUGE_N_SHADES };

      orr_tone_ramp_set (&tones, GAUGE_SHADOW,
                         orr_color_mix (orr_color_shade (color, -0.28f),
                                        orr_color_mix (color, (OrrColor) ORR_RGB (0), 0.34f),
                                        is_pixel ? 0 : 0.5f));
      orr_tone_ramp_set (&tones, GAUGE_BASE, color);
      orr_tone_ramp_set (&tones, GAUGE_LIGHT,
                         orr_color_mix (orr_color_shade (color, 0.5f), (OrrColor) ORR_RGB (0xffffff),
                                        plan->style ? 0.15f : 0.5f));
      orr_tone_ramp_snap (&tones, orr_style_get_palette (&args->parent.style));
      for (int shade = 0; shade < GAUGE_N_SHADES; shade++)
        {
          stops[shade][i] = orr_tone_ramp_get (&tones, shade);
          stops[shade][i].a = color.a;
        }
    }
  for (int shade = 0; shade < GAUGE_N_SHADES; shade++)
    orr_gradient_init_from_stops (&plan->gradients[shade], stops[shade], n_stops,
                                  is_pixel ? ORR_GRADIENT_STEPPED : ORR_GRADIENT_CLAMPED);
}

static bool
measure (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  static const OrrOutput outputs[] = { { "color" }, { "track" }, { "fill" }, { "frame" } };

  plan->n_outputs = ((const GaugeArgs *) plan->args)->separate ? G_N_ELEMENTS (outputs) : 1;
  memcpy (plan->outputs, outputs, sizeof outputs);
  return true;
}

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  GaugePlan *plan = (GaugePlan *) parent;
  const GaugeArgs *args = (GaugeArgs *) parent->args;
  const OrrStyleArgs *style = &args->parent.style;

  plan->style = style->style;
  compute_layout (plan, args);
  init_shade_gradients (plan, args);
  plan->border_tones = orr_tone_ramp_from_base (args->border_color, 1, 1);
  plan->track_tones = orr_tone_ramp_from_base (args->track_color, 1, 0);
  orr_tone_ramp_snap (&plan->border_tones, orr_style_get_palette (style));
  orr_tone_ramp_snap (&plan->track_tones, orr_style_get_palette (style));
  plan->outline_color = orr_get_outline_color (style, args->border_color);
  return true;
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  static const GaugeLayers output_layers[] = { GAUGE_ALL_LAYERS, GAUGE_TRACK, GAUGE_FILL, GAUGE_FRAME };

  gauge_render ((const GaugePlan *) plan, output_layers[tile->output], tile);
}

const OrrEffect orr_gauge_effect = {
  .name = "gauge",
  .label = N_ ("Gauge"),
  .blurb = N_ ("Make a stat bar whose color follows its level"),
  .help =
      N_ ("Makes a new image of a bar, with one layer per frame: a loop at one level, or a sweep of levels."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (GaugeArgs),
  .plan_size = sizeof (GaugePlan),
  .tables = { params, orr_style_params, orr_generator_params, orr_sheet_params },
  .animated_param = "level",
  .resolve = resolve,
  .measure = measure,
  .prepare = prepare,
  .render = render,
};

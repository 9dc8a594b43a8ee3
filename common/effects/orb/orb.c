/* The orb generator, a glass globe of swirling liquid: its parameters, layout and compositing. orb.h defines
 * its layers, its plan and its spans. */
#include "effects/orb/orb.h"
#include "effects/registry.h"

/* Indices of the outputs. */
enum : int
{
  OUTPUT_COLOR,
  OUTPUT_BACK,
  OUTPUT_LIQUID,
  OUTPUT_GLASS,
  N_OUTPUTS
};

#define PAGE_LIQUID N_ ("Liquid")
#define PAGE_COLORS N_ ("Colors")
#define PAGE_GLASS N_ ("Glass")

/* Fractions of the orb's radius. */
constexpr float HALO_WIDTH = 0.25f;
constexpr float WALL_WIDTH = 0.03f;
constexpr float OUTLINE_WIDTH = 0.03f;

static const OrrChoice color_sources[] = {
  [ORB_COLORS_FROM_SWATCHES] = { "swatches", N_ ("Swatches") },
  [ORB_COLORS_FROM_GRADIENT] = { "gradient", N_ ("GIMP gradient") },
  [ORB_COLORS_FROM_TEXTURE] = { "texture", N_ ("Texture") },
  { nullptr },
};

static bool
has_single_level (const OrrArgs *args)
{
  return ((const OrbArgs *) args)->n_levels == 1;
}
static bool
uses_gradient (const OrrArgs *args)
{
  return ((const OrbArgs *) args)->color_source == ORB_COLORS_FROM_GRADIENT;
}
/* Whether "color", "deep-color" and "glow-color" color the liquid. They are also the fallback for a missing
 * gradient or texture. */
static bool
uses_swatches (const OrrArgs *args)
{
  return !(uses_gradient (args) && ((const OrbArgs *) args)->gradient)
         && !orb_has_texture_colors ((const OrbArgs *) args);
}
static bool
has_no_texture (const OrrArgs *args)
{
  return !((const OrbArgs *) args)->texture;
}
static bool
has_bezel (const OrrArgs *args)
{
  return ((const OrbArgs *) args)->bezel > 0;
}
static bool
is_realistic (const OrrArgs *args)
{
  return args->style.style == ORR_STYLE_REALISTIC;
}

static const OrrParam params[] = {
  { "level", N_ ("Level"), N_ ("How high the liquid stands: 0 is empty and 1 is full"),
    ORR_DOUBLE (OrbArgs, level, 0.7, 0, 1), .is_sensitive = has_single_level },
  { "color", N_ ("Color"), N_ ("The color of the liquid"), ORR_COLOR (OrbArgs, color, 0xc8101c),
    .is_sensitive = uses_swatches },
  ORR_SIZE_PARAM (OrbArgs, size, 256),
  ORR_SEED_PARAM (.flags = 0),
  { "swirl", N_ ("Swirl"), N_ ("How strongly the currents show; 0 is a clear liquid"),
    ORR_DOUBLE (OrbArgs, swirl, 1, 0, 2), .page = PAGE_LIQUID },
  { "swirl-size", N_ ("Swirl size"), N_ ("From fine threads to broad folds"),
    ORR_DOUBLE (OrbArgs, swirl_size, 1, 0.25, 4), .page = PAGE_LIQUID },
  { "veins", N_ ("Veins"), N_ ("Bright threads of energy; 0 is off"), ORR_DOUBLE (OrbArgs, veins, 0.3, 0, 2),
    .page = PAGE_LIQUID, .is_sensitive = has_no_texture, .flags = ORR_PARAM_ZERO_IS_OFF },
  { "glow", N_ ("Inner glow"), N_ ("The light in the heart of the liquid; 0 is off"),
    ORR_DOUBLE (OrbArgs, glow, 1, 0, 3), .page = PAGE_LIQUID },
  { "bubbles", N_ ("Bubbles"), N_ ("How many bubbles rise; 0 is none"),
    ORR_DOUBLE (OrbArgs, bubbles, 0.6, 0, 2), .page = PAGE_LIQUID },
  { "waves", N_ ("Waves"), N_ ("How much the surface moves; 0 is calm"), ORR_DOUBLE (OrbArgs, waves, 1, 0, 4),
    .page = PAGE_LIQUID },
  { "pitch", N_ ("Pitch"), N_ ("How far from above the surface is seen; at 0 it is a line"),
    ORR_DOUBLE (OrbArgs, pitch, 8, 0, 30), .unit = N_ ("°"), .page = PAGE_LIQUID },
  { "texture", N_ ("Texture"), N_ ("A picture that turns in the liquid, in place of the generated currents"),
    ORR_FIELD (BUFFER, OrbArgs, texture), .page = PAGE_LIQUID },
  { "color-source", N_ ("Colors from"),
    N_ ("Where the liquid takes its colors from; the flat styles take a texture’s average"),
    ORR_CHOICE (OrbArgs, color_source, color_sources, ORB_COLORS_FROM_SWATCHES), .page = PAGE_COLORS },
  { "deep-color", N_ ("Deep color"), N_ ("The liquid in shadow; auto follows its color"),
    ORR_FIELD (COLOR, OrbArgs, deep_color), .page = PAGE_COLORS, .flags = ORR_PARAM_AUTO,
    .is_sensitive = uses_swatches },
  { "glow-color", N_ ("Glow color"), N_ ("The liquid where it shines; auto follows its color"),
    ORR_FIELD (COLOR, OrbArgs, glow_color), .page = PAGE_COLORS, .flags = ORR_PARAM_AUTO,
    .is_sensitive = uses_swatches },
  { "gradient", N_ ("Gradient"), N_ ("The liquid’s colors, from its shadows to its brightest light"),
    ORR_FIELD (GRADIENT, OrbArgs, gradient), .page = PAGE_COLORS, .is_sensitive = uses_gradient },
  { "highlights", N_ ("Highlights"), N_ ("The reflections on the glass; 0 is off"),
    ORR_DOUBLE (OrbArgs, highlights, 1, 0, 2), .page = PAGE_GLASS },
  { "rim", N_ ("Rim"), N_ ("The light on the edge of the glass; 0 is off"),
    ORR_DOUBLE (OrbArgs, rim, 1, 0, 2), .page = PAGE_GLASS },
  { "glass-color", N_ ("Glass color"), N_ ("The tint of the glass"),
    ORR_COLOR (OrbArgs, glass_color, 0x66728c), .page = PAGE_GLASS },
  { "glass-opacity", N_ ("Glass opacity"), N_ ("How much the empty glass hides what is behind it"),
    ORR_DOUBLE (OrbArgs, opacity, 0.9, 0, 1), .page = PAGE_GLASS },
  { "bezel", N_ ("Bezel"),
    N_ ("The width of a metal ring around the glass, as a share of the radius; 0 is none"),
    ORR_DOUBLE (OrbArgs, bezel, 0, 0, 0.5), ORR_SLIDER (0, 0.25), .page = PAGE_GLASS },
  { "bezel-color", N_ ("Bezel color"), N_ ("The color of the ring’s metal"),
    ORR_COLOR (OrbArgs, bezel_color, 0xa07c40), .page = PAGE_GLASS, .is_sensitive = has_bezel },
  { "halo", N_ ("Halo"),
    N_ ("A glow around the orb that grows with the level; the orb shrinks to make room. 0 is off"),
    ORR_DOUBLE (OrbArgs, halo, 0, 0, 1), .page = PAGE_GLASS, .is_sensitive = is_realistic,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  ORR_FRAMES_PARAM (64, ORR_PAGE_ANIMATION),
  { "speed", N_ ("Speed"), N_ ("How far the currents flow in one loop; 0 holds them still"),
    ORR_DOUBLE (OrbArgs, speed, 1, 0, 8), ORR_SLIDER (0, 3), .page = ORR_PAGE_ANIMATION,
    .is_sensitive = orr_args_have_motion, .flags = ORR_PARAM_ZERO_IS_OFF },
  ORR_RAMP_PARAMS (1, 0, 1),
  { "levels", N_ ("Levels"), N_ ("Above 1, make a whole loop at each of this many levels from empty to full"),
    ORR_INT (OrbArgs, n_levels, 1, 1, 256), ORR_SLIDER (1, 32), .page = ORR_PAGE_ANIMATION },
  { "separate", N_ ("Separate layers"),
    N_ ("Also make the back of the glass, the liquid and the front of the glass on their own"),
    ORR_BOOL (OrbArgs, separate, false), .page = ORR_PAGE_OUTPUT },
  { nullptr },
};

/* Replaces the auto colors, and makes each level's loop start a new row of a sprite sheet. */
static void
resolve (OrrArgs *parent)
{
  OrbArgs *args = (OrbArgs *) parent;

  parent->sheet.n_loops = args->n_levels;
  orb_resolve_colors (args);
}

/* Sets PLAN's four diameters and its outline width. */
static void
compute_diameters (OrbPlan *plan)
{
  const OrbArgs *args = orb_get_args (plan);
  bool is_pixel = plan->style == ORR_STYLE_PIXEL;

  plan->outer_diameter = plan->style ? args->size : args->size / (1 + HALO_WIDTH * MIN (4 * args->halo, 1));
  if (plan->style && args->parent.style.outline)
    plan->outline_width = is_pixel ? 1 : MAX (OUTLINE_WIDTH * plan->outer_diameter / 2, 1);
  /* A toon outline overlaps what it surrounds, so that no seam shows between them. */
  plan->bezel_diameter = MAX (plan->outer_diameter - plan->outline_width * (is_pixel ? 0 : 1.5f), 1);

  float bezel_width = args->bezel * plan->bezel_diameter / 2;
  plan->glass_diameter = MAX (
      plan->bezel_diameter - 2 * (is_pixel ? ceilf (bezel_width) + plan->outline_width : bezel_width), 1);
  plan->liquid_diameter =
      is_pixel || args->rim == 0 ? plan->glass_diameter : plan->glass_diameter * (1 - WALL_WIDTH);
}

/* Sets the frame count, which is one loop for each level, and the outputs. Fails above ORR_MAX_FRAMES. */
static bool
measure (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, GError **error)
{
  static const char *const names[N_OUTPUTS] = { "color", "back", "liquid", "glass" };
  const OrbArgs *args = (const OrbArgs *) parent->args;

  parent->n_frames *= args->n_levels;
  if (parent->n_frames > ORR_MAX_FRAMES)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                   _ ("%d levels of %d frames are past the limit of %d frames in all. Use fewer of either."),
                   args->n_levels, args->parent.frames, ORR_MAX_FRAMES);
      return false;
    }
  parent->n_outputs = args->separate ? N_OUTPUTS : 1;
  for (int i = 0; i < parent->n_outputs; i++)
    parent->outputs[i].name = names[i];
  return true;
}

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, GError **error)
{
  OrbPlan *plan = (OrbPlan *) parent;

  plan->style = parent->args->style.style;
  compute_diameters (plan);
  if (!orb_prepare_swirl (plan, error))
    return false;
  orb_init_tones (plan);
  return true;
}

static void
clear (OrrPlan *plan)
{
  orr_texture_2d_clear (&((OrbPlan *) plan)->flow_noise);
  orr_texture_2d_clear (&((OrbPlan *) plan)->texture);
}

/* Returns the liquid's state in FRAME. With several levels, the frames are one whole loop for each level,
 * from empty to full. */
static OrbFrameState
get_frame_state (const OrbPlan *plan, int frame)
{
  const OrbArgs *args = orb_get_args (plan);
  int frames_per_loop = args->parent.frames, level_index = frame / frames_per_loop;

  return orb_get_frame_state (plan,
                              args->n_levels > 1 ? (double) level_index / (args->n_levels - 1)
                                                 : orr_plan_get_animated_value (&plan->parent, frame),
                              (double) (frame % frames_per_loop) / frames_per_loop);
}

/* Returns the span of the pixels from X, Y on. */
VECTOR OrbSpan
make_span (const OrbPlan *plan, int x, int y)
{
  float center = plan->parent.width / 2.f, pixel_size = 2 / plan->liquid_diameter;
  VFloat right = v_get_pixel_centers (x) - center, up = v_splat (center - y - 0.5f);

  return (OrbSpan){ right, up, orb_project_to_sphere (right * pixel_size, up * pixel_size),
                    v_sqrt (right * right + up * up) * pixel_size,
                    v_get_dither_offsets (x, y, plan->parent.args->style.dither) };
}

/* Returns the opacity of the glow around the orb, at a fill level of 1. */
VECTOR VFloat
get_halo_opacity (const OrbPlan *plan, const OrbSpan *span)
{
  if (plan->outer_diameter >= plan->parent.width)
    return v_splat (0);

  VFloat falloff =
      v_linearstep (plan->parent.width, plan->outer_diameter, span->radius * plan->liquid_diameter);
  return falloff * falloff * (0.3f + 0.7f * falloff)
         * (1 - orb_get_disc_coverage (plan, span, plan->outer_diameter - 1))
         * (0.8f * (float) orb_get_args (plan)->halo);
}

static void
render (const OrrPlan *parent, const OrrRenderTile *tile)
{
  const OrbPlan *plan = (const OrbPlan *) parent;
  bool is_composite = tile->output == OUTPUT_COLOR,
       has_liquid = is_composite || tile->output == OUTPUT_LIQUID;
  VRgb halo_color = tone_ramp_lookup (&plan->liquid_tones, v_splat_int (plan->liquid_tones.n_tones * 5 / 8));
  OrbFrameState states[ORR_MAX_BATCH_FRAMES];

  for (int i = 0; i < tile->n_frames; i++)
    states[i] = get_frame_state (plan, tile->first_frame + i);
  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      OrbSpan span = make_span (plan, x, y);
      VRgba back = is_composite || tile->output == OUTPUT_BACK ? orb_shade_back (plan, &span) : (VRgba){};
      VRgba front = is_composite || tile->output == OUTPUT_GLASS ? orb_shade_front (plan, &span) : (VRgba){};
      VFloat halo = get_halo_opacity (plan, &span);

      for (int i = 0; i < tile->n_frames; i++)
        {
          VRgba liquid = has_liquid ? rgba_over_color (orb_shade_liquid (plan, &states[i], &span), halo_color,
                                                       halo * states[i].level)
                                    : (VRgba){};

          pixels_store (&tile->targets[i], x, y, n_pixels,
                        rgba_unpremultiply (rgba_over (front, rgba_over (liquid, back))));
        }
    }
}

const OrrEffect orr_orb_effect = {
  .name = "orb",
  .label = N_ ("Orb"),
  .blurb = N_ ("Make a health or mana globe"),
  .help = N_ ("Makes a new image of liquid swirling in glass, with one layer per frame: a loop at one level, "
              "a sweep of levels, or a loop at each of many."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (OrbArgs),
  .plan_size = sizeof (OrbPlan),
  .tables = { params, orr_style_params, orr_generator_params, orr_sheet_params },
  .animated_param = "level",
  .resolve = resolve,
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

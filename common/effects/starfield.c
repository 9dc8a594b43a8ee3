/* The starfield generator: a tiling nebula and star layers that scroll with parallax in a seamless loop. As a
 * unit, a tile is the whole image, which repeats in both directions. A loop is the whole animation. */
#include "effects/registry.h"
#include "scene/sky/nebula.h"
#include "scene/sky/parallax.h"

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  int width, height;
  OrrStarParams stars;
  double nebula, nebula_size;
  OrrColor sky_color, nebula_color, second_color;
  int drift_x, drift_y; /* tiles per loop, of the nearest stars */
  int n_parallax_layers;
  bool opaque, separate;
} StarfieldArgs;

/* The motion of the sky or a star grid along one axis. A slow grid's pattern repeats several times within the
 * tile, so that one loop moves it by a whole number of those spatial periods. */
typedef struct
{
  int length;    /* of the tile, in px */
  int n_periods; /* periods per tile */
  int periods_per_loop;
  int modulus; /* the smallest multiple of the period that is a whole number of pixels */
  float inverse_modulus, periods_per_pixel;
} StarfieldMotion;

/* A grid of stars and its motion. Several may belong to one parallax layer. */
typedef struct
{
  OrrStarGrid grid;
  int parallax_layer; /* 0 is the farthest */
  StarfieldMotion motion_x, motion_y;
} StarfieldMovingGrid;

/* The plan (core/effect.h): the data that prepare() derives from the arguments, for render(). */
typedef struct
{
  OrrPlan parent;
  OrrNebula nebula;
  StarfieldMotion sky_x, sky_y; /* the nebula's motion; used only with a single parallax layer */
  StarfieldMovingGrid grids[ORR_MAX_STAR_GRIDS];
  int n_grids;
} StarfieldPlan;

/* Indices of the outputs. The parallax layers follow the sky, farthest first. */
enum : int
{
  OUTPUT_COLOR,
  OUTPUT_SKY,
  OUTPUT_FIRST_STARS
};

#define PAGE_STARS N_ ("Stars")
#define PAGE_NEBULA N_ ("Nebula")
constexpr int MAX_DRIFT = 16; /* tiles per loop */

static bool
has_stars (const OrrArgs *args)
{
  return ((const StarfieldArgs *) args)->stars.amount > 0;
}
/* Whether "star-size" applies, which it does not in pixel art. */
static bool
has_sized_stars (const OrrArgs *args)
{
  return has_stars (args) && args->style.style != ORR_STYLE_PIXEL;
}
static bool
is_opaque (const OrrArgs *args)
{
  return ((const StarfieldArgs *) args)->opaque;
}
static bool
has_nebula (const OrrArgs *args)
{
  return ((const StarfieldArgs *) args)->nebula > 0;
}

static const OrrParam params[] = {
  ORR_SEED_PARAM (.flags = 0),
  { "width", N_ ("Width"), N_ ("The width of the tile"), ORR_INT (StarfieldArgs, width, 512, 1, ORR_MAX_SIZE),
    ORR_SLIDER (16, 2048), .unit = N_ ("px"), .flags = ORR_PARAM_LENGTH },
  { "height", N_ ("Height"), N_ ("The height of the tile"),
    ORR_INT (StarfieldArgs, height, 512, 1, ORR_MAX_SIZE), ORR_SLIDER (16, 2048), .unit = N_ ("px"),
    .flags = ORR_PARAM_LENGTH },
  { "stars", N_ ("Stars"), N_ ("How many stars there are; 0 is none"),
    ORR_DOUBLE (StarfieldArgs, stars.amount, 1, 0, ORR_MAX_STAR_AMOUNT) },
  { "nebula", N_ ("Nebula"), N_ ("How much glowing gas there is; 0 is none"),
    ORR_DOUBLE (StarfieldArgs, nebula, 1, 0, 4), ORR_SLIDER (0, 2) },
  { "brightness", N_ ("Brightness"), N_ ("How bright the stars are"),
    ORR_DOUBLE (StarfieldArgs, stars.brightness, 1, 0.1, 4), .page = PAGE_STARS, .is_sensitive = has_stars },
  { "star-size", N_ ("Star size"), N_ ("1 gives sharp points; larger stars stand farther apart"),
    ORR_DOUBLE (StarfieldArgs, stars.size, 1, 1, 16), ORR_SLIDER (1, 4), .page = PAGE_STARS,
    .is_sensitive = has_sized_stars },
  { "star-color", N_ ("Star color"),
    N_ ("0 makes all stars white, 1 is as in a photograph, and more is vivid"),
    ORR_DOUBLE (StarfieldArgs, stars.color, 1, 0, 3), .page = PAGE_STARS, .is_sensitive = has_stars },
  { "spikes", N_ ("Spikes"), N_ ("The cross of light on bright stars; 0 is off"),
    ORR_DOUBLE (StarfieldArgs, stars.spikes, 1, 0, 3), .page = PAGE_STARS, .is_sensitive = has_stars,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  { "twinkle", N_ ("Twinkle"), N_ ("How much the stars brighten and dim; 0 is steady"),
    ORR_DOUBLE (StarfieldArgs, stars.twinkle, 0.25, 0, 1), .page = PAGE_STARS, .is_sensitive = has_stars,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  { "nebula-size", N_ ("Cloud size"), N_ ("The size of a cloud, as a share of the tile’s longer side"),
    ORR_DOUBLE (StarfieldArgs, nebula_size, 0.5, 0.05, 1), .page = PAGE_NEBULA, .is_sensitive = has_nebula },
  { "nebula-color", N_ ("First color"), N_ ("The color of the gas; auto follows the seed"),
    ORR_FIELD (COLOR, StarfieldArgs, nebula_color), .page = PAGE_NEBULA, .flags = ORR_PARAM_AUTO,
    .is_sensitive = has_nebula },
  { "second-color", N_ ("Second color"), N_ ("The color that the gas shades into; auto follows the seed"),
    ORR_FIELD (COLOR, StarfieldArgs, second_color), .page = PAGE_NEBULA, .flags = ORR_PARAM_AUTO,
    .is_sensitive = has_nebula },
  { "opaque", N_ ("Opaque sky"), N_ ("Fill empty space with the sky color instead of leaving it transparent"),
    ORR_BOOL (StarfieldArgs, opaque, true), .page = PAGE_NEBULA },
  { "sky-color", N_ ("Sky color"), N_ ("The color of empty space"),
    ORR_COLOR (StarfieldArgs, sky_color, ORR_SKY_COLOR), .page = PAGE_NEBULA, .is_sensitive = is_opaque },
  ORR_FRAMES_PARAM (128, ORR_PAGE_ANIMATION),
  { "drift-x", N_ ("Drift right"), N_ ("How far the nearest stars move to the right in one loop"),
    ORR_INT (StarfieldArgs, drift_x, -1, -MAX_DRIFT, MAX_DRIFT), ORR_SLIDER (-4, 4), .unit = N_ ("tiles"),
    .page = ORR_PAGE_ANIMATION, .is_sensitive = orr_args_have_motion, .flags = ORR_PARAM_ZERO_IS_OFF },
  { "drift-y", N_ ("Drift down"), N_ ("How far the nearest stars move down in one loop"),
    ORR_INT (StarfieldArgs, drift_y, 0, -MAX_DRIFT, MAX_DRIFT), ORR_SLIDER (-4, 4), .unit = N_ ("tiles"),
    .page = ORR_PAGE_ANIMATION, .is_sensitive = orr_args_have_motion, .flags = ORR_PARAM_ZERO_IS_OFF },
  { "parallax", N_ ("Parallax layers"),
    N_ ("Above 1, fainter stars drift more slowly and the nebula holds still"),
    ORR_INT (StarfieldArgs, n_parallax_layers, 3, 1, ORR_N_STAR_RANKS), .page = ORR_PAGE_ANIMATION },
  { "separate", N_ ("Separate layers"),
    N_ ("Also make the sky and each parallax layer on their own, for an engine to scroll"),
    ORR_BOOL (StarfieldArgs, separate, false), .page = ORR_PAGE_OUTPUT },
  { nullptr },
};

static void
resolve (OrrArgs *parent)
{
  StarfieldArgs *args = (StarfieldArgs *) parent;

  parent->is_opaque = args->opaque;
  orr_nebula_choose_colors (parent->seed, &args->nebula_color, &args->second_color);
}

/* The motion along an axis of LENGTH px, at SPEED times DRIFT tiles per loop. */
static StarfieldMotion
make_motion (int length, int drift, OrrLayerSpeed speed)
{
  StarfieldMotion motion = { length, drift ? speed.denominator : 1, drift * speed.numerator };
  int divisor = motion.n_periods;

  while (length % divisor || motion.n_periods % divisor)
    divisor--;
  motion.modulus = length / divisor;
  motion.inverse_modulus = 1.f / motion.modulus;
  motion.periods_per_pixel = (float) motion.n_periods / length;
  return motion;
}

/* Returns the star grid INDEX with its motion. SPEEDS has an entry for each parallax layer, nearest first. */
static StarfieldMovingGrid
make_moving_grid (const StarfieldArgs *args, int index, const OrrLayerSpeed *speeds)
{
  int parallax_layer =
      ((orr_get_star_grid_rank (&args->stars, index) + 1) * args->n_parallax_layers - 1) / ORR_N_STAR_RANKS;
  OrrLayerSpeed speed = speeds[args->n_parallax_layers - 1 - parallax_layer];
  StarfieldMovingGrid moving_grid = { .parallax_layer = parallax_layer,
                                      .motion_x = make_motion (args->width, args->drift_x, speed),
                                      .motion_y = make_motion (args->height, args->drift_y, speed) };

  moving_grid.grid = orr_star_grid_new (
      index, args->parent.seed, (float) args->width / moving_grid.motion_x.n_periods,
      (float) args->height / moving_grid.motion_y.n_periods, &args->stars, &args->parent.style);
  return moving_grid;
}

static bool
is_pixel_art (const StarfieldPlan *plan)
{
  return plan->parent.args->style.style == ORR_STYLE_PIXEL;
}

static bool
measure (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  static const char *const names[] = { "color", "sky", "stars-1", "stars-2", "stars-3", "stars-4" };
  static_assert (G_N_ELEMENTS (names) == OUTPUT_FIRST_STARS + ORR_N_STAR_RANKS);
  const StarfieldArgs *args = (StarfieldArgs *) plan->args;

  plan->n_outputs = args->separate ? OUTPUT_FIRST_STARS + args->n_parallax_layers : 1;
  for (int i = 0; i < plan->n_outputs; i++)
    plan->outputs[i].name = names[i];
  return true;
}

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, GError **error)
{
  StarfieldPlan *plan = (StarfieldPlan *) parent;
  const StarfieldArgs *args = (StarfieldArgs *) parent->args;
  OrrNebulaParams nebula_params = { args->nebula, args->nebula_size * MAX (args->width, args->height),
                                    args->opaque ? args->sky_color : (OrrColor){ .a = 1 }, args->nebula_color,
                                    args->second_color };
  OrrParallaxSpec parallax = { args->width,        args->height,     args->drift_x,
                               args->drift_y,      parent->n_frames, args->n_parallax_layers,
                               is_pixel_art (plan) };
  OrrLayerSpeed speeds[ORR_N_STAR_RANKS];

  orr_parallax_choose_speeds (&parallax, speeds);
  plan->sky_x = make_motion (args->width, args->drift_x, speeds[0]);
  plan->sky_y = make_motion (args->height, args->drift_y, speeds[0]);
  plan->n_grids = orr_get_star_grid_count (&args->stars);
  for (int i = 0; i < plan->n_grids; i++)
    plan->grids[i] = make_moving_grid (args, i, speeds);
  return orr_nebula_prepare (&plan->nebula, args->parent.seed, args->width, args->height, &nebula_params,
                             &args->parent.style, error);
}

static void
clear (OrrPlan *plan)
{
  orr_texture_2d_clear (&((StarfieldPlan *) plan)->nebula.gas);
}

/* Returns MOTION's displacement in FRAME: in periods, wrapped to -1..1; or in pixel art, in whole pixels,
 * wrapped to 0..modulus - 1. */
static float
get_offset (const StarfieldPlan *plan, const StarfieldMotion *motion, int frame)
{
  int n_frames = plan->parent.n_frames;

  if (!is_pixel_art (plan))
    return (double) (frame * motion->periods_per_loop % n_frames) / n_frames;

  int pixels = floor (
      (double) frame * motion->periods_per_loop * motion->length / (n_frames * motion->n_periods) + 0.5);
  return (pixels % motion->modulus + motion->modulus) % motion->modulus;
}

/* Returns the coordinate, in periods, at the pixel centers CENTERS, moved by OFFSET from get_offset().
 * NORMALIZED is CENTERS / length. Pixel art subtracts OFFSET before any rounding, so that each frame is an
 * exact translation of the first. */
VECTOR VFloat
apply_offset (const StarfieldPlan *plan, const StarfieldMotion *motion, VFloat centers, VFloat normalized,
              float offset)
{
  if (!is_pixel_art (plan))
    return normalized * (float) motion->n_periods - offset;

  VFloat shifted = centers - offset;
  shifted -= v_floor (shifted * motion->inverse_modulus) * (float) motion->modulus;
  return shifted * motion->periods_per_pixel;
}

/* The premultiplied nebula and sky color at U, V, in tiles. X and Y select the dither pattern's pixels. */
VECTOR VRgba
sample_sky (const StarfieldPlan *plan, VFloat u, VFloat v, int x, int y)
{
  VRgb color = nebula_sample (&plan->nebula, u, v, x, y);

  if (is_opaque (plan->parent.args))
    return (VRgba){ color, v_splat (1) };
  if (plan->nebula.style != ORR_STYLE_PIXEL)
    return (VRgba){ color, rgb_max_channel (color) };

  OrrColor empty_color = orr_tone_ramp_get (&plan->nebula.tones[0], 0);
  VFloat alpha = v_select_or_zero (
      (color.r != empty_color.r) | (color.g != empty_color.g) | (color.b != empty_color.b), v_splat (1));
  return (VRgba){ rgb_scale (color, alpha), alpha };
}

/* One frame's loop phase, and the results of get_offset() for the sky and each star grid. */
typedef struct
{
  float phase, sky_x, sky_y, grid_x[ORR_MAX_STAR_GRIDS], grid_y[ORR_MAX_STAR_GRIDS];
} StarfieldFrameState;

/* A vector of pixel centers: X and Y in px, U and V in tiles. */
typedef struct
{
  VFloat x, y, u, v;
} StarfieldPosition;

static StarfieldFrameState
get_frame_state (const StarfieldPlan *plan, int frame)
{
  StarfieldFrameState state = { orr_plan_get_phase (&plan->parent, frame),
                                get_offset (plan, &plan->sky_x, frame),
                                get_offset (plan, &plan->sky_y, frame) };

  for (int i = 0; i < plan->n_grids; i++)
    {
      state.grid_x[i] = get_offset (plan, &plan->grids[i].motion_x, frame);
      state.grid_y[i] = get_offset (plan, &plan->grids[i].motion_y, frame);
    }
  return state;
}

/* sample_sky() at STATE's sky offset. Only pixel art is dithered, and its dither pattern moves with the sky.
 */
VECTOR VRgba
sample_moving_sky (const StarfieldPlan *plan, const StarfieldFrameState *state,
                   const StarfieldPosition *position, int x, int y)
{
  return sample_sky (plan, apply_offset (plan, &plan->sky_x, position->x, position->u, state->sky_x),
                     apply_offset (plan, &plan->sky_y, position->y, position->v, state->sky_y),
                     x - (int) state->sky_x, y - (int) state->sky_y);
}

/* Composites over the premultiplied SKY the star grids that belong to the output index OUTPUT. */
VECTOR VRgba
add_stars (const StarfieldPlan *plan, const StarfieldFrameState *state, int output,
           const StarfieldPosition *position, VRgba sky)
{
  for (int i = 0; i < plan->n_grids; i++)
    {
      const StarfieldMovingGrid *moving_grid = &plan->grids[i];

      if (output != OUTPUT_COLOR && output != OUTPUT_FIRST_STARS + moving_grid->parallax_layer)
        continue;

      VFloat u = apply_offset (plan, &moving_grid->motion_x, position->x, position->u, state->grid_x[i]),
             v = apply_offset (plan, &moving_grid->motion_y, position->y, position->v, state->grid_y[i]);
      sky = composite_star (&moving_grid->grid, find_nearest_star (&moving_grid->grid, u, v), state->phase,
                            sky);
    }
  return sky;
}

static void
render (const OrrPlan *parent, const OrrRenderTile *tile)
{
  const StarfieldPlan *plan = (const StarfieldPlan *) parent;
  bool is_sky_moving = ((StarfieldArgs *) parent->args)->n_parallax_layers == 1;
  StarfieldFrameState states[ORR_MAX_BATCH_FRAMES];

  for (int i = 0; i < tile->n_frames; i++)
    states[i] = get_frame_state (plan, tile->first_frame + i);
  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      StarfieldPosition position = { v_get_pixel_centers (x), v_splat (y + 0.5f),
                                     v_get_pixel_centers (x) / (float) parent->width,
                                     v_splat ((y + 0.5f) / parent->height) };
      VRgba sky = {};

      for (int i = 0; i < tile->n_frames; i++)
        {
          if (tile->output <= OUTPUT_SKY && (i == 0 || is_sky_moving))
            sky = is_sky_moving ? sample_moving_sky (plan, &states[i], &position, x, y)
                                : sample_sky (plan, position.u, position.v, x, y);
          pixels_store (&tile->targets[i], x, y, n_pixels,
                        rgba_unpremultiply (add_stars (plan, &states[i], tile->output, &position, sky)));
        }
    }
}

const OrrEffect orr_starfield_effect = {
  .name = "starfield",
  .label = N_ ("Starfield"),
  .blurb = N_ ("Make a tiling, drifting sky of stars and nebulae"),
  .help =
      N_ ("Makes a new image with one layer per frame. Every frame tiles both ways, and the drift loops."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (StarfieldArgs),
  .plan_size = sizeof (StarfieldPlan),
  .tables = { params, orr_style_params, orr_generator_params, orr_sheet_params },
  .resolve = resolve,
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

/* The dUdV warp converter: samples a layer at the texture coordinates that a dUdV map stores. A lookup is a
 * decoded pixel of that map (dudv-map/encoding.h). */
#include "effects/dudv-map/encoding.h"
#include "effects/registry.h"
#include "texture/pixel-sampler.h"

constexpr int DEFAULT_SMOOTHING = 2; /* px; hides the quantization of an 8-bit map of 512 px */
constexpr int MAX_OFFSET = 16;       /* in texture sizes, for the velocities and the spin */

/* The choices of "interpolation". */
typedef enum : int
{
  INTERPOLATION_LINEAR,
  INTERPOLATION_NEAREST,
} DudvInterpolation;

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  OrrBuffer *map;
  DudvEncoding encoding;
  int smoothing;                 /* the offset of smooth_lookup()'s taps, in px */
  int spin;                      /* texture widths per loop */
  double velocity_x, velocity_y; /* offsets, not speeds: added to the map's u and v */
  bool wrap_y;
  DudvInterpolation interpolation;
} DudvWarpArgs;

/* The plan (core/effect.h): what render() needs besides the arguments. */
typedef struct
{
  OrrPlan parent;
  OrrBuffer *texture; /* the source layer */
} DudvWarpPlan;

static const OrrChoice interpolations[] = {
  [INTERPOLATION_LINEAR] = { "linear", N_ ("Linear") },
  [INTERPOLATION_NEAREST] = { "nearest", N_ ("Nearest, for pixel art") },
  { nullptr },
};

/* Whether the frames are an animation in which "spin", and not "ramp", moves the texture. */
static bool
is_looping (const OrrArgs *args)
{
  return orr_args_have_motion (args) && !args->ramp;
}

static const OrrParam params[] = {
  { "map", N_ ("dUdV map"), N_ ("The lookup: red and green say which part of the layer each pixel shows"),
    ORR_FIELD (BUFFER, DudvWarpArgs, map), .flags = ORR_PARAM_RAW_DATA },
  { "encoding", N_ ("Encoding"), N_ ("How the map was written; a painted one is 8-bit"),
    ORR_CHOICE (DudvWarpArgs, encoding, dudv_encodings, DUDV_8_BIT) },
  { "velocity-x", N_ ("Velocity X"),
    N_ ("How far across the layer the map’s middle looks; 0.5 is the layer’s middle"),
    ORR_DOUBLE (DudvWarpArgs, velocity_x, 0.5, -MAX_OFFSET, MAX_OFFSET), ORR_SLIDER (0, 1) },
  { "velocity-y", N_ ("Velocity Y"), N_ ("How far down the layer the map’s middle looks; 0.5 is the equator"),
    ORR_DOUBLE (DudvWarpArgs, velocity_y, 0.5, -MAX_OFFSET, MAX_OFFSET), ORR_SLIDER (0, 1) },
  { "smoothing", N_ ("Smoothing"),
    N_ ("Average four taps this far out, to hide the map’s steps; auto does so for 8-bit maps only"),
    ORR_INT (DudvWarpArgs, smoothing, 0, 0, 32), ORR_SLIDER (0, 8), .unit = N_ ("px"),
    .flags = ORR_PARAM_AUTO },
  { "interpolation", N_ ("Interpolation"), N_ ("How the layer is read between its pixels"),
    ORR_CHOICE (DudvWarpArgs, interpolation, interpolations, INTERPOLATION_LINEAR) },
  { "wrap-y", N_ ("Wrap top to bottom"),
    N_ ("Repeat the layer vertically too; leave it off for a planet, whose poles do not meet"),
    ORR_BOOL (DudvWarpArgs, wrap_y, false) },
  { "spin", N_ ("Spin"), N_ ("Whole turns in each loop; 1 moves the picture left to right"),
    ORR_INT (DudvWarpArgs, spin, 1, -MAX_OFFSET, MAX_OFFSET), ORR_SLIDER (-4, 4), .page = ORR_PAGE_ANIMATION,
    .is_sensitive = is_looping, .flags = ORR_PARAM_ZERO_IS_OFF },
  ORR_RAMP_PARAMS (0, -MAX_OFFSET, MAX_OFFSET),
  { nullptr },
};

static void
resolve (OrrArgs *parent)
{
  DudvWarpArgs *args = (DudvWarpArgs *) parent;

  orr_resolve_int (&args->smoothing, args->encoding == DUDV_8_BIT ? DEFAULT_SMOOTHING : 0);
}

static bool
measure (OrrPlan *plan, const OrrContext *context, GError **error)
{
  const OrrBuffer *map = ((DudvWarpArgs *) plan->args)->map;

  if (!map)
    {
      g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                           _ ("No map was given. Choose a layer as “map”; dUdV Map makes a sphere’s."));
      return false;
    }
  plan->width = map->pixels.rect.width;
  plan->height = map->pixels.rect.height;
  plan->depth = context->source->pixels.depth;
  return true;
}

static bool
prepare (OrrPlan *plan, const OrrContext *context, [[maybe_unused]] GError **error)
{
  ((DudvWarpPlan *) plan)->texture = orr_buffer_ref (context->source);
  return true;
}

static void
clear (OrrPlan *plan)
{
  g_clear_pointer (&((DudvWarpPlan *) plan)->texture, orr_buffer_unref);
}

/* Decodes a vector of the map's pixels from X, Y on. Coordinates are clamped to the map. */
VECTOR VLookup
load_lookup (const DudvWarpArgs *args, int x, int y)
{
  const OrrPixels *map = &args->map->pixels;

  y = CLAMP (y, 0, map->rect.height - 1);
  return dudv_decode (x >= 0 && x + LANES <= map->rect.width
                          ? pixels_load (map, x, y, LANES)
                          : pixels_gather (map, v_iota (x), v_splat_int (y)),
                      args->encoding);
}

/* TO - FROM in turns, wrapped to -0.5..0.5, because a pitched sphere shows the antimeridian. */
VECTOR VFloat
get_wrapped_difference (VFloat from, VFloat to)
{
  return to - from - v_to_float (v_round (to - from));
}

/* Averages four diagonal taps around CENTER, the lookup at X, Y, and keeps CENTER's coverage. A tap outside
 * the shape is undefined, and omitting only that tap would bias the average at the silhouette. So each pair
 * of opposite taps is weighted by its smaller coverage. */
VECTOR VLookup
smooth_lookup (const DudvWarpArgs *args, VLookup center, int x, int y)
{
  VLookup sum = {};

  for (int side = -1; side <= 1; side += 2)
    {
      VLookup above = load_lookup (args, x + side * args->smoothing, y - args->smoothing);
      VLookup below = load_lookup (args, x - side * args->smoothing, y + args->smoothing);
      VFloat weight = v_min (above.coverage, below.coverage);

      sum.u +=
          (get_wrapped_difference (center.u, above.u) + get_wrapped_difference (center.u, below.u)) * weight;
      sum.v += (above.v + below.v - 2 * center.v) * weight;
    }
  return (VLookup){ center.u + sum.u * 0.25f, center.v + sum.v * 0.25f, center.coverage };
}

/* The horizontal offset of the texture in FRAME, 0..1 of its width. */
static float
get_frame_offset (const OrrPlan *plan, int frame)
{
  const DudvWarpArgs *args = (DudvWarpArgs *) plan->args;
  double offset = orr_plan_get_animated_value (plan, frame)
                  - (args->parent.ramp ? 0 : args->spin * orr_plan_get_phase (plan, frame));

  return (float) (offset - floor (offset));
}

/* TEXTURE's color at LOOKUP, shifted horizontally by OFFSET, with alpha scaled by LOOKUP's coverage. */
VECTOR VRgba
sample_texture (const DudvWarpArgs *args, const OrrPixels *texture, VLookup lookup, float offset)
{
  VFloat x = (lookup.u + offset) * (float) texture->rect.width;
  VFloat y = (lookup.v + (float) args->velocity_y) * (float) texture->rect.height;
  OrrEdgeMode edge = args->wrap_y ? ORR_WRAP : ORR_WRAP_X;
  VRgba color = args->interpolation == INTERPOLATION_NEAREST ? sample_nearest (texture, x, y, edge)
                                                             : sample_bilinear (texture, x, y, edge);
  VInt is_inside = lookup.coverage > 0;

  return rgba_select (is_inside, (VRgba){ color.rgb, color.a * lookup.coverage }, (VRgba){});
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  const DudvWarpArgs *args = (DudvWarpArgs *) plan->args;
  OrrPixels texture = ((const DudvWarpPlan *) plan)->texture->pixels;
  float offsets[ORR_MAX_BATCH_FRAMES];

  for (int i = 0; i < tile->n_frames; i++)
    offsets[i] = get_frame_offset (plan, tile->first_frame + i);
  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      VLookup lookup = load_lookup (args, x, y);
      bool is_covered = v_any (lookup.coverage > 0);

      if (is_covered && args->smoothing)
        lookup = smooth_lookup (args, lookup, x, y);
      for (int i = 0; i < tile->n_frames; i++)
        pixels_store (&tile->targets[i], x, y, n_pixels,
                      is_covered ? sample_texture (args, &texture, lookup, offsets[i]) : (VRgba){});
    }
}

const OrrEffect orr_dudv_warp_effect = {
  .name = "dudv-warp",
  .label = N_ ("dUdV Warp"),
  .blurb = N_ ("Show the layer through a lookup map"),
  .help = N_ ("Makes a new image of the map’s size, in which each pixel shows the part of the layer that the "
              "map names. Through a sphere’s map, frames spin the layer as a planet."),
  .kind = ORR_CONVERTER,
  .args_size = sizeof (DudvWarpArgs),
  .plan_size = sizeof (DudvWarpPlan),
  .tables = { params, orr_filter_params, orr_sheet_params },
  .animated_param = "velocity-x",
  .resolve = resolve,
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

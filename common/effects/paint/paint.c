/* The paint filter, which turns a layer into brush strokes: its parameters and plan. paint.h defines plan and
 * pass, and canvas.c renders the filter. */
#include "effects/paint/paint.h"
#include "effects/registry.h"

constexpr int MAX_PASSES = 7;
/* The auto value of "passes" is 1 for a square layer of this side in px, and 1 more for each doubling. */
constexpr int ONE_PASS_SIDE = 85;

#define PAGE_BRUSH N_ ("Brush")
#define PAGE_DEPTH N_ ("Depth")

static const OrrChoice brushes[] = {
  [PAINT_BRUSH_FOUR_TAPS] = { "four", N_ ("Four taps") },
  [PAINT_BRUSH_SIX_TAPS] = { "six", N_ ("Six taps") },
  { nullptr },
};

static bool
has_no_depth_map (const OrrArgs *args)
{
  return ((const PaintArgs *) args)->depth_map == nullptr;
}
static bool
has_depth (const OrrArgs *args)
{
  return !has_no_depth_map (args) || ((const PaintArgs *) args)->depth_ramp;
}

static const OrrParam params[] = {
  { "amount", N_ ("Amount"), N_ ("0 leaves the picture as it is, and 1 is fully painted"),
    ORR_DOUBLE (PaintArgs, amount, 1, 0, 1) },
  { "passes", N_ ("Passes"), N_ ("Each further pass doubles the strokes’ size; auto suits the layer’s size"),
    ORR_INT (PaintArgs, passes, 0, 1, MAX_PASSES), .flags = ORR_PARAM_AUTO },
  { "angle", N_ ("Angle"), N_ ("Turns the brush counterclockwise"),
    ORR_DOUBLE (PaintArgs, angle, 20, -180, 180), .unit = N_ ("°") },
  { "grain", N_ ("Grain"),
    N_ ("Unevenness that gives the brush something to catch, so that strokes show on flat color"),
    ORR_DOUBLE (PaintArgs, grain, 0.35, 0, 1) },
  ORR_SEED_PARAM (.flags = 0),
  { "brush", N_ ("Brush"), N_ ("Four taps drag color one way; six drag it both ways, in longer strokes"),
    ORR_CHOICE (PaintArgs, brush_type, brushes, PAINT_BRUSH_FOUR_TAPS), .page = PAGE_BRUSH },
  { "brush-x", N_ ("Brush length"), N_ ("How far the last pass reaches along the angle"),
    ORR_DOUBLE (PaintArgs, brush_x, 2, 0, PAINT_MAX_BRUSH_SIZE), ORR_SLIDER (0, 16), .unit = N_ ("px"),
    .page = PAGE_BRUSH },
  { "brush-y", N_ ("Brush height"), N_ ("How far the last pass reaches across the angle"),
    ORR_DOUBLE (PaintArgs, brush_y, 1, 0, PAINT_MAX_BRUSH_SIZE), ORR_SLIDER (0, 16), .unit = N_ ("px"),
    .page = PAGE_BRUSH },
  { "softness", N_ ("Softness"),
    N_ ("At 0 the brightest tap wins; at 1 it covers only as much as it is bright"),
    ORR_DOUBLE (PaintArgs, softness, 1, 0, 1), .page = PAGE_BRUSH },
  { "depth-map", N_ ("Depth map"),
    N_ ("A gray layer: black is near and stays sharp, white is far and is painted most"),
    ORR_FIELD (BUFFER, PaintArgs, depth_map), .page = PAGE_DEPTH,
    .flags = ORR_PARAM_RAW_DATA | ORR_PARAM_IMAGE_ALIGNED },
  { "depth-ramp", N_ ("Far at the top"),
    N_ ("Without a depth map, paint the top most and leave the bottom sharp"),
    ORR_BOOL (PaintArgs, depth_ramp, false), .page = PAGE_DEPTH, .is_sensitive = has_no_depth_map },
  { "depth-contrast", N_ ("Depth contrast"), N_ ("Above 1, separates near from far more sharply"),
    ORR_DOUBLE (PaintArgs, depth_contrast, 1, 0, 16), ORR_SLIDER (0, 4), .page = PAGE_DEPTH,
    .is_sensitive = has_depth },
  { "depth-invert", N_ ("Invert depth"), N_ ("Swap near and far"), ORR_BOOL (PaintArgs, depth_invert, false),
    .page = PAGE_DEPTH, .is_sensitive = has_depth },
  ORR_RAMP_PARAMS (0, 0, 1),
  { nullptr },
};

/* Fills the plan. The number of passes is reduced until orr_strokes_init() accepts the strokes' size. */
static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  PaintPlan *plan = (PaintPlan *) parent;
  const PaintArgs *args = (const PaintArgs *) parent->args;
  OrrBrush brush = { args->brush_type == PAINT_BRUSH_SIX_TAPS ? 6 : 4, args->brush_x, args->brush_y,
                     args->angle };
  int n_doublings = floor (log2 (sqrt ((double) parent->width * parent->height) / ONE_PASS_SIDE));
  int n_passes = args->passes != ORR_AUTO_INT ? args->passes : CLAMP (1 + n_doublings, 1, MAX_PASSES);

  while (n_passes > 1 && !orr_strokes_init (&plan->strokes, brush, n_passes))
    n_passes--;
  plan->has_strokes = n_passes > 1;
  plan->grain = args->grain;
  plan->seed = args->parent.seed;
  plan->taps = orr_brush_get_taps (brush, 1);
  plan->depth = orr_stretch_sampler_new (args->depth_map, parent->width, parent->height, true);
  for (int i = 0; i < MAX_LANES; i++)
    plan->bristles[i] = 2 * orr_hash_unit (orr_hash (0, i)) - 1;
  parent->unchanged = orr_filter_get_max_value (parent) == 0;
  return true;
}

static OrrRect
get_required_for_output (const OrrPlan *parent, OrrRect rect)
{
  const PaintPlan *plan = (const PaintPlan *) parent;

  rect = orr_rect_dilate (rect, plan->taps.kernel_extent);
  return plan->has_strokes ? orr_rect_dilate (rect, plan->strokes.kernel_extent) : rect;
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render_or_copy (plan, tile, orr_paint_render_tile);
}

const OrrEffect orr_paint_effect = {
  .name = "paint",
  .label = N_ ("Paint"),
  .blurb = N_ ("Turn a background into brush strokes"),
  .help = N_ ("Drags the brightest colors into strokes. With a depth map, near things stay sharp and far "
              "ones are painted most."),
  .kind = ORR_FILTER,
  .args_size = sizeof (PaintArgs),
  .plan_size = sizeof (PaintPlan),
  .tables = { params, orr_filter_params, orr_editable_params, orr_sheet_params },
  .animated_param = "amount",
  .prepare = prepare,
  .get_required_for_output = get_required_for_output,
  .render = render,
};

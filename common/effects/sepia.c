/* The sepia filter: mixes each pixel with its own luma, tinted brown.
 *
 * It is the smallest complete effect: an argument struct, a parameter table, two hooks and a descriptor. The
 * procedure, the dialog, the GEGL operation and the generic tests are all built from the descriptor. */
#include "shade/sepia.h"
#include "effects/registry.h"
#include "shade/filter.h"

/* The effect's arguments. PARENT, which must be first, holds those that effects share; each further field is
 * bound to an entry of params[]. */
typedef struct
{
  OrrArgs parent;
  double amount; /* 0 to 1 */
} SepiaArgs;

/* Each entry has a name, a label, a help text, and a field with its default, minimum and maximum. The names
 * are public: scripts and presets hold them. */
static const OrrParam params[] = {
  { "amount", N_ ("Amount"), N_ ("0 keeps the colors, 1 is full sepia"),
    ORR_DOUBLE (SepiaArgs, amount, 1, 0, 1) },
  ORR_RAMP_PARAMS (0, 0, 1), /* "ramp", and "ramp-to" with this default, minimum and maximum */
  { nullptr },
};

/* Completes PLAN, the data that render() reads (core/effect.h), once before rendering. If "amount" is 0 in
 * every frame, front ends skip the filter. */
static bool
prepare (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  plan->unchanged = orr_filter_get_max_value (plan) == 0;
  return true;
}

/* Filters one tile of one frame, a vector of pixels at a time. It runs on any thread, so it may write only to
 * TILE's target. TILE's animated_value is "amount" in this frame. */
static void
render_tile ([[maybe_unused]] const OrrPlan *plan, const OrrFilterTile *tile)
{
  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      VRgba pixel = pixels_load (&tile->source, x, y, n_pixels);
      pixel.rgb = rgb_sepia (pixel.rgb, tile->animated_value);
      pixels_store (&tile->target, x, y, n_pixels, pixel);
    }
}

/* Splits TILE into single frames and cache-sized parts, and calls render_tile() for each. A frame whose
 * amount is 0 is copied from the source instead. */
static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render_or_copy (plan, tile, render_tile);
}

/* The descriptor. The entry 'sepia' in meson.build registers it. */
const OrrEffect orr_sepia_effect = {
  .name = "sepia",
  .label = N_ ("Sepia"),
  .blurb = N_ ("Fade colors to a lifeless brown"),
  .help = N_ (
      "Mixes the picture with a warm gray version of itself. Ramp the amount to bring a dead scene to life."),
  .kind = ORR_FILTER,
  .args_size = sizeof (SepiaArgs),
  .plan_size = sizeof (OrrPlan), /* an effect with precomputed data extends OrrPlan */
  .tables = { params, orr_filter_params, orr_editable_params, orr_sheet_params },
  .animated_param = "amount", /* "ramp" interpolates it to "ramp-to" over the frames */
  .prepare = prepare,
  .render = render,
};

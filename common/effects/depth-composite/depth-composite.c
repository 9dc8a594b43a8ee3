/* The depth composite filter: composites a foreground over the layer, with a depth test and a shadow. */
#include "effects/depth-composite/floor-shadow.h"
#include "effects/registry.h"

constexpr int MAX_BLUR_RADIUS = 256; /* px */

#define PAGE_SHADOW N_ ("Shadow")

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  OrrBuffer *foreground, *foreground_depth, *background_depth;
  double distance, thickness; /* in depth: 0 is near and 1 is far */
  double shadow;              /* opacity */
  double drop, blur;          /* percent of the layer's height */
} DepthCompositeArgs;

/* The plan (core/effect.h): the data that prepare() derives from the arguments, for render(). */
typedef struct
{
  OrrPlan parent;
  OrrDepthScene scene;
  OrrFloorShadow floor_shadow;
  int drop, blur; /* the drop shadow's vertical offset, and either shadow's blur radius, in px */
} DepthCompositePlan;

static bool
has_depth_test (const OrrArgs *args)
{
  return ((const DepthCompositeArgs *) args)->background_depth != nullptr;
}
static bool
has_constant_depth (const OrrArgs *args)
{
  return has_depth_test (args) && !((const DepthCompositeArgs *) args)->foreground_depth;
}
static bool
has_shadow (const OrrArgs *args)
{
  return ((const DepthCompositeArgs *) args)->shadow > 0;
}
/* Whether the shadow is projected onto the background by depth (floor-shadow.h). */
static bool
has_floor_shadow (const OrrArgs *args)
{
  return has_shadow (args) && has_depth_test (args);
}
/* Whether the shadow is an offset copy of the foreground, as it is without a background depth map. */
static bool
has_drop_shadow (const OrrArgs *args)
{
  return has_shadow (args) && !has_depth_test (args);
}

static const OrrParam params[] = {
  { "foreground", N_ ("Foreground"),
    N_ ("The layer that stays sharp, transparent where the background shows"),
    ORR_FIELD (BUFFER, DepthCompositeArgs, foreground), .flags = ORR_PARAM_IMAGE_ALIGNED },
  { "background-depth", N_ ("Background depth"),
    N_ ("A gray layer, black near and white far; with it, nearer scenery hides the foreground"),
    ORR_FIELD (BUFFER, DepthCompositeArgs, background_depth),
    .flags = ORR_PARAM_RAW_DATA | ORR_PARAM_IMAGE_ALIGNED },
  { "foreground-depth", N_ ("Foreground depth"),
    N_ ("A gray layer of the foreground’s depth, on the same scale"),
    ORR_FIELD (BUFFER, DepthCompositeArgs, foreground_depth),
    .flags = ORR_PARAM_RAW_DATA | ORR_PARAM_IMAGE_ALIGNED, .is_sensitive = has_depth_test },
  { "distance", N_ ("Distance"), N_ ("The depth of a foreground without a depth map: 0 near, 1 far"),
    ORR_DOUBLE (DepthCompositeArgs, distance, 0.5, 0, 1), .is_sensitive = has_constant_depth },
  { "shadow", N_ ("Shadow"), N_ ("How dark the shadow straight below the foreground is; 0 is off"),
    ORR_DOUBLE (DepthCompositeArgs, shadow, 0.5, 0, 1) },
  { "shadow-blur", N_ ("Blur"), N_ ("How soft the shadow is, as a share of the layer’s height"),
    ORR_DOUBLE (DepthCompositeArgs, blur, 1, 0, 10), .unit = N_ ("%"), .page = PAGE_SHADOW,
    .is_sensitive = has_shadow, .flags = ORR_PARAM_ZERO_IS_OFF },
  { "shadow-drop", N_ ("Drop"),
    N_ ("Without a background depth, how far down the shadow falls, as a share of the layer’s height"),
    ORR_DOUBLE (DepthCompositeArgs, drop, 2, 0, 100), ORR_SLIDER (0, 20), .unit = N_ ("%"),
    .page = PAGE_SHADOW, .is_sensitive = has_drop_shadow },
  { "shadow-thickness", N_ ("Thickness"),
    N_ ("With a background depth, how far in depth the shadow spreads over the floor"),
    ORR_DOUBLE (DepthCompositeArgs, thickness, 0.04, 0, 0.5), .page = PAGE_SHADOW,
    .is_sensitive = has_floor_shadow },
  { nullptr },
};

static bool
measure (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, GError **error)
{
  if (!((const DepthCompositeArgs *) plan->args)->foreground)
    {
      g_set_error_literal (
          error, ORR_ERROR, ORR_ERROR_ARGUMENT,
          _ ("There is no foreground. Choose the layer to put over this one as “foreground”."));
      return false;
    }
  return true;
}

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, GError **error)
{
  DepthCompositePlan *plan = (DepthCompositePlan *) parent;
  const DepthCompositeArgs *args = (const DepthCompositeArgs *) parent->args;
  int width = parent->width, height = parent->height;

  /* The depth maps are resampled like color, weighted by alpha: transparent texels hold no depth. */
  plan->scene = (OrrDepthScene){ orr_stretch_sampler_new (args->foreground, width, height, false),
                                 orr_stretch_sampler_new (args->foreground_depth, width, height, false),
                                 orr_stretch_sampler_new (args->background_depth, width, height, false),
                                 args->distance };
  plan->drop = lround (args->drop / 100 * height);
  plan->blur = MIN (lround (args->blur / 100 * height), MAX_BLUR_RADIUS);
  return !has_floor_shadow (parent->args)
         || orr_floor_shadow_init (&plan->floor_shadow, &plan->scene, width, height, plan->blur,
                                   args->thickness, error);
}

static void
clear (OrrPlan *plan)
{
  orr_floor_shadow_clear (&((DepthCompositePlan *) plan)->floor_shadow);
}

/* The foreground's alpha over RECT, offset down and blurred. The plane's data is nullptr if it is all 0. */
static OrrPlane
render_drop_shadow (const DepthCompositePlan *plan, OrrRect rect)
{
  OrrPlane shadow = orr_plane_new (orr_rect_grow (rect, plan->blur, plan->blur));
  VInt any_coverage = {};

  ORR_EACH_SPAN (shadow.rect, x, y, n_pixels)
    {
      VFloat alpha = v_saturate (stretch_load_clamped (&plan->scene.foreground, x, y - plan->drop).a);
      v_store (plane_get_address (&shadow, x, y), alpha);
      any_coverage |= alpha > 0;
    }
  if (v_any (any_coverage))
    orr_plane_blur (&shadow, plan->blur, plan->blur);
  else
    g_clear_pointer (&shadow.data, orr_free);
  return shadow;
}

/* Returns TOP over BOTTOM in linear light, as GIMP composites layers. TOP_DEPTH is the bit depth of TOP, and
 * DEPTH that of BOTTOM and of the result. Where TOP's alpha is 0 or 1, the result is exactly BOTTOM or
 * TOP. */
VECTOR VRgba
composite_over (VRgba top, OrrDepth top_depth, VRgba bottom, OrrDepth depth)
{
  VInt is_transparent = top.a <= 0, is_blended = ~is_transparent & (top.a < 1);
  VRgba unblended = rgba_select (is_transparent, bottom, top);

  if (!v_any (is_blended))
    return unblended;

  VRgba linear = rgba_unpremultiply (
      rgba_over (rgba_premultiply ((VRgba){ rgb_decode (top.rgb, MAX (top_depth, depth)), top.a }),
                 rgba_premultiply ((VRgba){ rgb_decode (bottom.rgb, depth), bottom.a })));
  return rgba_select (is_blended, (VRgba){ rgb_encode (linear.rgb, depth), linear.a }, unblended);
}

static void
render_tile (const OrrPlan *parent, const OrrFilterTile *tile)
{
  const DepthCompositePlan *plan = (const DepthCompositePlan *) parent;
  const float shadow_opacity = ((const DepthCompositeArgs *) parent->args)->shadow;
  g_auto (OrrPlane) drop_shadow =
      has_drop_shadow (parent->args) ? render_drop_shadow (plan, tile->rect) : (OrrPlane){};

  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      VRgba bottom = pixels_load (&tile->source, x, y, n_pixels),
            top = stretch_load (&plan->scene.foreground, x, y, n_pixels);
      VFloat shadow = drop_shadow.data ? v_load (plane_get_address (&drop_shadow, x, y)) : v_splat (0);

      top.a = v_saturate (top.a);
      if (plan->scene.background_depth.pixels)
        {
          VFloat depth = sample_background_depth (&plan->scene, x, y);

          if (v_any (top.a > 0))
            top.a = apply_depth_test (top.a, sample_foreground_depth (&plan->scene, x, y, top.a), depth);
          if (shadow_opacity > 0 && v_any (top.a < 1))
            shadow = sample_floor_shadow (&plan->floor_shadow, &plan->scene, x, y, depth);
        }
      bottom.rgb = rgb_scale (bottom.rgb, 1 - shadow_opacity * shadow);
      pixels_store (&tile->target, x, y, n_pixels,
                    composite_over (top, plan->scene.foreground.pixels->depth, bottom, tile->source.depth));
    }
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render (plan, tile, render_tile);
}

const OrrEffect orr_depth_composite_effect = {
  .name = "depth-composite",
  .label = N_ ("Depth Composite"),
  .blurb = N_ ("Put a sharp foreground over a painted background"),
  .help = N_ ("Draws the foreground on this layer, with a shadow straight below it. With a depth map of the "
              "background, it goes behind nearer scenery, and its shadow lands on the floor."),
  .kind = ORR_FILTER,
  .args_size = sizeof (DepthCompositeArgs),
  .plan_size = sizeof (DepthCompositePlan),
  .tables = { params, orr_sheet_params },
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

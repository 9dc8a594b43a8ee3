/* The rim light filter: adds a Fresnel-style back light, with normals from a map or from the layer's alpha.
 */
#include "effects/registry.h"
#include "shade/filter.h"
#include "shade/normal-map.h"
#include "texture/plane.h"

constexpr int MAX_WIDTH = 128; /* px */
/* The auto width is this times the square root of the shorter side: 2 px on a small sprite, 10 px at 4K. */
constexpr double AUTO_WIDTH_FACTOR = 0.2;
/* Alpha at or above this is fully inside the shape, so that a translucent sprite has a rim too. */
constexpr float SOLID_ALPHA = 0.5f;

#define PAGE_SHAPE N_ ("Shape")

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  double strength, power, focus, angle;
  int width;
  OrrColor color;
  bool layer_edges, green_down;
  OrrBuffer *normal_map;
} RimLightArgs;

/* The plan (core/effect.h): the data that prepare() derives from the arguments, for render(). */
typedef struct
{
  OrrPlan parent;
  OrrStretchSampler normals;
  OrrColor light_color;   /* linear */
  float light_x, light_y; /* unit vector toward the light, y up */
  int width;              /* the rim's width in px, with auto resolved */
} RimLightPlan;

static bool
has_normal_map (const OrrArgs *args)
{
  return ((const RimLightArgs *) args)->normal_map != nullptr;
}
static bool
uses_alpha (const OrrArgs *args)
{
  return !has_normal_map (args);
}
static bool
is_directional (const OrrArgs *args)
{
  return ((const RimLightArgs *) args)->focus > 0;
}

static const OrrParam params[] = {
  { "strength", N_ ("Strength"), N_ ("How bright the rim is; 0 is off"),
    ORR_DOUBLE (RimLightArgs, strength, 1, 0, 8), ORR_SLIDER (0, 3) },
  { "color", N_ ("Color"), N_ ("The color of the light behind the sprite"),
    ORR_COLOR (RimLightArgs, color, 0x8cc8f8) },
  { "width", N_ ("Width"), N_ ("How far the light creeps in from the outline; auto suits the layer’s size"),
    ORR_INT (RimLightArgs, width, 0, 1, MAX_WIDTH), ORR_SLIDER (1, 48), .unit = N_ ("px"),
    .flags = ORR_PARAM_LENGTH | ORR_PARAM_AUTO, .is_sensitive = uses_alpha },
  { "focus", N_ ("One-sided"), N_ ("0 lights the whole outline, and 1 only the side that faces the angle"),
    ORR_DOUBLE (RimLightArgs, focus, 0, 0, 1) },
  { "angle", N_ ("Angle"), N_ ("Where the light is: 0 to the right, 90 above"),
    ORR_DOUBLE (RimLightArgs, angle, 135, 0, 360), .unit = N_ ("°"), .is_sensitive = is_directional },
  { "power", N_ ("Falloff"), N_ ("Higher keeps the light closer to the edge"),
    ORR_DOUBLE (RimLightArgs, power, 3, 0.5, 16), ORR_SLIDER (0.5, 8), .page = PAGE_SHAPE },
  { "layer-edges", N_ ("Light the layer’s edges"),
    N_ ("Treat what lies outside the layer as transparent; turn it off for scenery that runs off the screen"),
    ORR_BOOL (RimLightArgs, layer_edges, true), .page = PAGE_SHAPE, .is_sensitive = uses_alpha },
  ORR_NORMAL_MAP_PARAMS (RimLightArgs, PAGE_SHAPE, has_normal_map),
  ORR_RAMP_PARAMS (0, 0, 8),
  { nullptr },
};

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, [[maybe_unused]] GError **error)
{
  RimLightPlan *plan = (RimLightPlan *) parent;
  const RimLightArgs *args = (const RimLightArgs *) parent->args;

  plan->normals = orr_stretch_sampler_new (args->normal_map, parent->width, parent->height, true);
  plan->light_color = orr_color_to_linear (args->color);
  plan->light_x = cos (orr_radians (args->angle));
  plan->light_y = sin (orr_radians (args->angle));
  plan->width = args->width;
  orr_resolve_int (&plan->width, MIN (MAX_WIDTH, (int) ceil (AUTO_WIDTH_FACTOR
                                                             * sqrt (MIN (parent->width, parent->height)))));
  parent->unchanged = orr_filter_get_max_value (parent) == 0;
  return true;
}

/* Returns RECT; without a normal map, grown by the blur radius plus 1 px for the gradient. */
static OrrRect
get_required_for_output (const OrrPlan *parent, OrrRect rect)
{
  const RimLightPlan *plan = (const RimLightPlan *) parent;

  return plan->normals.pixels ? rect : orr_rect_grow (rect, plan->width + 1, plan->width + 1);
}

/* Adds the rim to PIXEL in linear light, at the strength of TILE's frame. FRESNEL is 1 - N·V. NORMAL_X and
 * NORMAL_Y, with y up, need not be normalized. */
VECTOR VRgba
add_rim (const RimLightPlan *plan, const OrrFilterTile *tile, VRgba pixel, VFloat fresnel, VFloat normal_x,
         VFloat normal_y)
{
  const RimLightArgs *args = (const RimLightArgs *) plan->parent.args;
  VInt is_lit = (fresnel > 0) & (pixel.a > 0);

  if (!v_any (is_lit))
    return pixel;

  VFloat rim = tile->animated_value * v_pow (fresnel, args->power);
  if (args->focus > 0)
    {
      VFloat cosine = v_saturate ((normal_x * plan->light_x + normal_y * plan->light_y)
                                  / v_sqrt (normal_x * normal_x + normal_y * normal_y + 1e-8f));
      rim *= 1 + (float) args->focus * (cosine - 1);
    }

  OrrDepth depth = tile->source.depth;
  VRgb sum =
      rgb_encode (rgb_add (rgb_decode (pixel.rgb, depth), rgb_scale_uniform (plan->light_color, rim)), depth);
  return (VRgba){ rgb_select (is_lit, sum, pixel.rgb), pixel.a };
}

static void
render_from_normal_map (const OrrPlan *parent, const OrrFilterTile *tile)
{
  const RimLightPlan *plan = (const RimLightPlan *) parent;

  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      V3 normal = v3_from_normal_map (stretch_load (&plan->normals, x, y, n_pixels),
                                      ((const RimLightArgs *) parent->args)->green_down);
      pixels_store (&tile->target, x, y, n_pixels,
                    add_rim (plan, tile, pixels_load (&tile->source, x, y, n_pixels),
                             v_saturate (1 - normal.z), normal.x, normal.y));
    }
}

/* Fills MASK from SOURCE's alpha: 1 inside the shape and 0 outside. Returns false if MASK is all 0 or all 1,
 * in which case there is no rim. */
static bool
load_shape_mask (const OrrPlan *plan, const OrrPixels *source, const OrrPlane *mask)
{
  bool layer_edges = ((const RimLightArgs *) plan->args)->layer_edges;
  VInt any_inside = {}, any_outside = {};

  ORR_EACH_SPAN (mask->rect, x, y, n_pixels)
    {
      VFloat inside = v_saturate (pixels_load_clamped (source, x, y).a * (1 / SOLID_ALPHA));

      if (layer_edges)
        inside = v_select_or_zero (
            (v_iota (x) >= 0) & (v_iota (x) < plan->width) & -(y >= 0 && y < plan->height), inside);
      v_store (plane_get_address (mask, x, y), inside);
      any_inside |= inside > 0;
      any_outside |= inside < 1;
    }
  return v_any (any_inside) && v_any (any_outside);
}

/* Renders TILE with normals from the blurred shape mask. That is 0.5 on a straight edge and approaches 1
 * quadratically inside, so sqrt (2 - 2 * mask) gives the Fresnel term of a round bevel. */
static void
render_from_alpha (const OrrPlan *parent, const OrrFilterTile *tile)
{
  const RimLightPlan *plan = (const RimLightPlan *) parent;
  g_auto (OrrPlane) mask = orr_plane_new (get_required_for_output (parent, tile->rect));

  if (!load_shape_mask (parent, &tile->source, &mask))
    {
      OrrPixels target = orr_pixels_crop (&tile->target, tile->rect);
      orr_pixels_copy (&target, &tile->source);
      return;
    }
  orr_plane_blur (&mask, plan->width, plan->width);
  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      const float *center = plane_get_address (&mask, x, y);
      VFloat fresnel = v_sqrt (v_saturate (2 - 2 * v_load (center)));
      VFloat normal_x = v_load (center - 1) - v_load (center + 1),
             normal_y = v_load (center + mask.stride) - v_load (center - mask.stride);

      pixels_store (
          &tile->target, x, y, n_pixels,
          add_rim (plan, tile, pixels_load (&tile->source, x, y, n_pixels), fresnel, normal_x, normal_y));
    }
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render_or_copy (plan, tile,
                             has_normal_map (plan->args) ? render_from_normal_map : render_from_alpha);
}

const OrrEffect orr_rim_light_effect = {
  .name = "rim-light",
  .label = N_ ("Rim Light"),
  .blurb = N_ ("Make a sprite’s edges glow, as if lit from behind"),
  .help = N_ ("Adds the light that creeps around a shape from behind, so that it stands out even at night. "
              "The shape comes from the layer’s transparency, or from a normal map."),
  .kind = ORR_FILTER,
  .args_size = sizeof (RimLightArgs),
  .plan_size = sizeof (RimLightPlan),
  .tables = { params, orr_filter_params, orr_editable_params, orr_sheet_params },
  .animated_param = "strength",
  .prepare = prepare,
  .get_required_for_output = get_required_for_output,
  .render = render,
};

/* The day and night filter: relights a layer with the ambient light and the sun of a time of day. */
#include "effects/day-night/relief.h"
#include "effects/day-night/skies.h"
#include "effects/registry.h"
#include "shade/filter.h"
#include "shade/normal-map.h"

constexpr double HOURS_PER_DAY = 24.;
constexpr double MIN_ELEVATION_FACTOR = 0.25; /* the elevation at 06:00 and 18:00, relative to noon */
/* Luminances of ambient + sun. The glow map fades in from dusk to night, and colors desaturate from twilight
 * to night. */
constexpr float DUSK_LUMINANCE = 0.55f;
constexpr float TWILIGHT_LUMINANCE = 0.26f;
constexpr float NIGHT_LUMINANCE = 0.15f;

#define PAGE_SUN N_ ("Sun")
#define PAGE_COLORS N_ ("Colors")

/* The choices of "path". */
typedef enum : int
{
  SUN_PATH_CIRCLE,
  SUN_PATH_ARC,
} DayNightSunPath;

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  double hour, night_fade, shadows;
  double noon_angle, noon_elevation; /* degrees */
  double relief; /* the height of white in height_map, in percent of the layer's shorter side */
  OrrSkyPreset sky;
  DayNightSunPath sun_path;
  bool green_down;
  GArray *ambient_gradient, *sun_gradient;
  OrrBuffer *strip, *normal_map, *height_map, *glow_map;
} DayNightArgs;

/* The plan (core/effect.h): the data that prepare() derives from the arguments, for render(). */
typedef struct
{
  OrrPlan parent;
  OrrGradient ambient, sun;        /* sRGB-encoded, from midnight to midnight */
  OrrStretchSampler normals, glow; /* normal_map and glow_map, scaled to the layer */
  OrrRelief relief;                /* from height_map; zeroed if there is none */
} DayNightPlan;

static const OrrChoice skies[] = {
  [ORR_SKY_GRADIENTS] = { "gradients", N_ ("From gradients") },
  [ORR_SKY_TEMPERATE] = { "temperate", N_ ("Temperate") },
  [ORR_SKY_DESERT] = { "desert", N_ ("Desert") },
  [ORR_SKY_WINTER] = { "winter", N_ ("Winter") },
  [ORR_SKY_ALIEN] = { "alien", N_ ("Alien") },
  { nullptr },
};

static const OrrChoice sun_paths[] = {
  [SUN_PATH_CIRCLE] = { "circle", N_ ("Full circle, for a view from above") },
  [SUN_PATH_ARC] = { "arc", N_ ("Over the top, for a view from the side") },
  { nullptr },
};

static bool
has_no_strip (const OrrArgs *args)
{
  return ((const DayNightArgs *) args)->strip == nullptr;
}
static bool
uses_gradients (const OrrArgs *args)
{
  return has_no_strip (args) && ((const DayNightArgs *) args)->sky == ORR_SKY_GRADIENTS;
}
static bool
has_normal_map (const OrrArgs *args)
{
  return ((const DayNightArgs *) args)->normal_map != nullptr;
}
static bool
has_height_map (const OrrArgs *args)
{
  return ((const DayNightArgs *) args)->height_map != nullptr;
}
/* Whether a normal map or a height map is set, so that the sun's direction affects the result. */
static bool
has_geometry (const OrrArgs *args)
{
  return has_normal_map (args) || has_height_map (args);
}

static const OrrParam params[] = {
  { "hour", N_ ("Hour"), N_ ("The time of day, from midnight; frames run through a whole day from here"),
    ORR_DOUBLE (DayNightArgs, hour, 18, 0, HOURS_PER_DAY), .unit = N_ ("h") },
  { "colors", N_ ("Colors"), N_ ("Where the colors of the ambient light and of the sun come from"),
    ORR_CHOICE (DayNightArgs, sky, skies, ORR_SKY_TEMPERATE), .is_sensitive = has_no_strip },
  { "night-fade", N_ ("Fade at night"),
    N_ ("How far the picture’s own colors turn gray in dim light, as they do to the eye"),
    ORR_DOUBLE (DayNightArgs, night_fade, 0.4, 0, 1) },
  { "ambient-gradient", N_ ("Ambient gradient"), N_ ("The light from the sky, from midnight to midnight"),
    ORR_FIELD (GRADIENT, DayNightArgs, ambient_gradient), .page = PAGE_COLORS,
    .is_sensitive = uses_gradients },
  { "sun-gradient", N_ ("Sun gradient"), N_ ("The light from the sun or moon, from midnight to midnight"),
    ORR_FIELD (GRADIENT, DayNightArgs, sun_gradient), .page = PAGE_COLORS, .is_sensitive = uses_gradients },
  { "strip", N_ ("Strip"),
    N_ ("A layer of two rows, in place of the other colors: ambient above and sun below, from midnight to "
        "midnight"),
    ORR_FIELD (BUFFER, DayNightArgs, strip), .page = PAGE_COLORS },
  { "glow-map", N_ ("Glow map"),
    N_ ("A layer of windows and lamps, on black or transparency, that light up at dusk"),
    ORR_FIELD (BUFFER, DayNightArgs, glow_map), .page = PAGE_COLORS, .flags = ORR_PARAM_IMAGE_ALIGNED },
  ORR_NORMAL_MAP_PARAMS (DayNightArgs, PAGE_SUN, has_normal_map),
  { "height-map", N_ ("Height map"),
    N_ ("A gray layer in which white stands out most; it shades the picture and casts shadows"),
    ORR_FIELD (BUFFER, DayNightArgs, height_map), .page = PAGE_SUN,
    .flags = ORR_PARAM_RAW_DATA | ORR_PARAM_IMAGE_ALIGNED },
  { "relief", N_ ("Relief"), N_ ("How far white stands out, as a share of the layer’s shorter side"),
    ORR_DOUBLE (DayNightArgs, relief, 8, 0, 100), ORR_SLIDER (0, 30), .unit = N_ ("%"), .page = PAGE_SUN,
    .is_sensitive = has_height_map, .flags = ORR_PARAM_ZERO_IS_OFF },
  { "shadows", N_ ("Shadows"), N_ ("How much of the sun a cast shadow takes away"),
    ORR_DOUBLE (DayNightArgs, shadows, 1, 0, 1), .page = PAGE_SUN, .is_sensitive = has_height_map,
    .flags = ORR_PARAM_ZERO_IS_OFF },
  { "path", N_ ("Path"),
    N_ ("Whether the light goes on around the picture at night, or returns over its top as the moon"),
    ORR_CHOICE (DayNightArgs, sun_path, sun_paths, SUN_PATH_CIRCLE), .page = PAGE_SUN,
    .is_sensitive = has_geometry },
  { "noon-angle", N_ ("Angle at noon"),
    N_ ("Where the sun is at noon: 0 to the right, 90 at the top. It moves clockwise"),
    ORR_DOUBLE (DayNightArgs, noon_angle, 90, 0, 360), .unit = N_ ("°"), .page = PAGE_SUN,
    .is_sensitive = has_geometry },
  { "sun-height", N_ ("Height at noon"), N_ ("How high the sun gets; lower makes longer shadows"),
    ORR_DOUBLE (DayNightArgs, noon_elevation, 50, 5, 89), .unit = N_ ("°"), .page = PAGE_SUN,
    .is_sensitive = has_geometry },
  ORR_RAMP_PARAMS (HOURS_PER_DAY, 0, 2 * HOURS_PER_DAY),
  { nullptr },
};

static bool
measure (OrrPlan *plan, [[maybe_unused]] const OrrContext *context, GError **error)
{
  const OrrBuffer *strip = ((const DayNightArgs *) plan->args)->strip;

  if (strip && strip->pixels.rect.height < 2)
    {
      g_set_error_literal (
          error, ORR_ERROR, ORR_ERROR_ARGUMENT,
          _ ("The strip has only one row. Give it two: the ambient light above, and the sun below."));
      return false;
    }
  return true;
}

/* Fills PLAN's ambient and sun gradients from the sky preset, the gradient arguments or "strip", an image
 * whose upper half is the ambient light and whose lower half is the sun. Each half is read at its middle row,
 * since the image may have been scaled up. */
static void
init_gradients (DayNightPlan *plan, const DayNightArgs *args)
{
  if (args->strip)
    {
      const OrrPixels *strip = &args->strip->pixels;

      orr_gradient_init_from_row (&plan->ambient, strip, strip->rect.height / 4, ORR_GRADIENT_WRAPPED);
      orr_gradient_init_from_row (&plan->sun, strip, strip->rect.height * 3 / 4, ORR_GRADIENT_WRAPPED);
      return;
    }
  orr_sky_init_gradients (args->sky, &plan->ambient, &plan->sun);
  if (args->sky == ORR_SKY_GRADIENTS && args->ambient_gradient)
    orr_gradient_init_from_list (&plan->ambient, args->ambient_gradient, ORR_GRADIENT_CLAMPED);
  if (args->sky == ORR_SKY_GRADIENTS && args->sun_gradient)
    orr_gradient_init_from_list (&plan->sun, args->sun_gradient, ORR_GRADIENT_CLAMPED);
}

static bool
prepare (OrrPlan *parent, [[maybe_unused]] const OrrContext *context, GError **error)
{
  DayNightPlan *plan = (DayNightPlan *) parent;
  const DayNightArgs *args = (const DayNightArgs *) parent->args;
  float max_height = args->relief / 100 * MIN (parent->width, parent->height);

  plan->normals = orr_stretch_sampler_new (args->normal_map, parent->width, parent->height, true);
  plan->glow = orr_stretch_sampler_new (args->glow_map, parent->width, parent->height, false);
  init_gradients (plan, args);
  return !args->height_map
         || orr_relief_init (&plan->relief, args->height_map, parent->width, parent->height, max_height,
                             error);
}

static void
clear (OrrPlan *plan)
{
  orr_free (((DayNightPlan *) plan)->relief.heights.data);
}

/* The lighting of one frame. */
typedef struct
{
  OrrColor ambient, sun;           /* linear */
  OrrVec3 sun_direction;           /* unit vector toward the sun: x right, y up, z toward the viewer */
  float glow_weight, desaturation; /* 0 to 1 */
} DayNightLighting;

/* Returns the unit vector toward the sun, as in DayNightLighting. DAY_FRACTION is 0..1 from midnight. At
 * night the moon replaces the sun, and reaches the noon elevation at midnight. */
static OrrVec3
get_sun_direction (const DayNightArgs *args, double day_fraction)
{
  double from_noon = day_fraction - 0.5;
  double turns = args->sun_path == SUN_PATH_ARC && fabs (from_noon) > 0.25
                     ? copysign (0.5, from_noon) - from_noon
                     : from_noon;
  double azimuth = orr_radians (args->noon_angle - 360 * turns),
         cosine = fabs (cos (2 * G_PI * day_fraction));
  double elevation = orr_radians (args->noon_elevation
                                  * (MIN_ELEVATION_FACTOR + (1 - MIN_ELEVATION_FACTOR) * cosine * cosine));

  return (OrrVec3){ cos (azimuth) * cos (elevation), sin (azimuth) * cos (elevation), sin (elevation) };
}

/* Returns the lighting of TILE's frame. Unless "ramp" animates "hour", the frames span 24 hours from
 * "hour". */
static DayNightLighting
compute_lighting (const DayNightPlan *plan, const OrrFilterTile *tile)
{
  const OrrArgs *args = plan->parent.args;
  double day_fraction = fmod (tile->animated_value / HOURS_PER_DAY
                                  + (args->ramp ? 0 : orr_plan_get_phase (&plan->parent, tile->frame)),
                              1);
  DayNightLighting lighting = { orr_color_to_linear (orr_gradient_evaluate (&plan->ambient, day_fraction)),
                                orr_color_to_linear (orr_gradient_evaluate (&plan->sun, day_fraction)),
                                get_sun_direction ((const DayNightArgs *) args, day_fraction) };

  VFloat luminance = rgb_luminance (rgb_add (rgb_splat (lighting.ambient), rgb_splat (lighting.sun)));
  lighting.glow_weight = v_smoothstep (DUSK_LUMINANCE, NIGHT_LUMINANCE, luminance)[0];
  lighting.desaturation = v_smoothstep (TWILIGHT_LUMINANCE, NIGHT_LUMINANCE, luminance)[0];
  return lighting;
}

/* Multiplies TILE by the ambient light plus the shaded sunlight, in linear light, and adds the glow map. */
static void
render_tile (const OrrPlan *parent, const OrrFilterTile *tile)
{
  const DayNightPlan *plan = (const DayNightPlan *) parent;
  const DayNightArgs *args = (const DayNightArgs *) parent->args;
  const DayNightLighting lighting = compute_lighting (plan, tile);
  const OrrDepth depth = tile->source.depth;
  const float desaturation = lighting.desaturation * args->night_fade;
  g_auto (OrrPlane) sunlight =
      args->height_map ? orr_relief_compute_sunlight (&plan->relief, tile->rect, lighting.sun_direction,
                                                      !args->normal_map, args->shadows)
                       : (OrrPlane){};

  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      VRgba pixel = pixels_load (&tile->source, x, y, n_pixels);
      VRgb color = rgb_decode (pixel.rgb, depth);
      VFloat sun_factor =
          sunlight.data ? sample_relief_sunlight (&plan->relief, &sunlight, x, y) : v_splat (1);

      if (args->normal_map)
        sun_factor *= compute_diffuse (
            v3_from_normal_map (stretch_load (&plan->normals, x, y, n_pixels), args->green_down),
            lighting.sun_direction);
      if (desaturation > 0)
        color = rgb_mix (color, rgb_gray (rgb_luminance (color)), v_splat (desaturation));
      color = rgb_multiply (
          color, rgb_add (rgb_splat (lighting.ambient), rgb_scale_uniform (lighting.sun, sun_factor)));
      if (args->glow_map && lighting.glow_weight > 0)
        {
          VRgba glow = stretch_load (&plan->glow, x, y, n_pixels);
          color = rgb_add (color, rgb_scale (rgb_decode (glow.rgb, plan->glow.pixels->depth),
                                             glow.a * lighting.glow_weight));
        }
      pixels_store (&tile->target, x, y, n_pixels, (VRgba){ rgb_encode (color, depth), pixel.a });
    }
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  orr_filter_render (plan, tile, render_tile);
}

const OrrEffect orr_day_night_effect = {
  .name = "day-night",
  .label = N_ ("Day and Night"),
  .blurb = N_ ("Light a scene for any hour of the day"),
  .help = N_ ("Lights the picture with an ambient color and a sun color that follow the clock. With a normal "
              "or height map, shading and shadows move with the sun."),
  .kind = ORR_FILTER,
  .args_size = sizeof (DayNightArgs),
  .plan_size = sizeof (DayNightPlan),
  .tables = { params, orr_filter_params, orr_editable_params, orr_sheet_params },
  .animated_param = "hour",
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

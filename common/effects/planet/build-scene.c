#include "effects/planet/build-scene.h"
#include "render/shaders/stylized/stylized.h"

/* Texels around the equator per pixel of diameter. π would give one texel per pixel at the disc's center. */
constexpr double MIN_TEXEL_DENSITY = 3.4;
constexpr double MAX_TEXEL_DENSITY = 4.3;
/* The diameter, in frame sides, beyond which maps stop growing, since only a small part of them would be
 * visible. */
constexpr double MAX_SHARP_ZOOM = 4;
/* Beyond this width, memory matters more than the last detail. */
constexpr int MAX_OVERSAMPLED_WIDTH = 8192;
constexpr int WIDTH_ALIGNMENT = 32;

/* Returns the maps' width in texels. It depends on the body's size in the frame, and never on the frame
 * count. */
static int
choose_map_width (const OrrSceneParams *scene, bool is_stylized)
{
  const OrrCameraParams *camera = &scene->camera;
  /* Rounded up in steps of √2 from the frame's side, so that a small change of the diameter keeps the maps.
   */
  double side = MIN (camera->width, camera->height);
  double sharp_diameter = MIN (camera->diameter, MAX_SHARP_ZOOM * MAX (camera->width, camera->height));
  double diameter = side * exp2 (ceil (2 * log2 (sharp_diameter / side)) / 2);

  if (is_stylized)
    return orr_round_up (orr_get_stylized_map_width (diameter), WIDTH_ALIGNMENT);

  int max_width = MIN (MAX (MAX_OVERSAMPLED_WIDTH, 2 * (int) diameter), ORR_MAX_MAP_SIZE);

  /* A user's map is sharpest at its own width, or at that divided by an integer. */
  if (scene->body.maps.surface)
    {
      int input_width = scene->body.maps.surface->pixels.rect.width;
      int divisor = (int) ceil (input_width / MIN (MAX_TEXEL_DENSITY * diameter, max_width));

      if (input_width % (divisor * WIDTH_ALIGNMENT) == 0 && input_width >= divisor * G_PI * diameter)
        return input_width / divisor;
    }
  return orr_round_up ((int) MIN (ceil (MIN_TEXEL_DENSITY * diameter), max_width), WIDTH_ALIGNMENT);
}

/* Returns the maps that the features enabled in ARGS read. */
static OrrMapSet
get_required_maps (const OrrPlanetArgs *args)
{
  const OrrBodyParams *body = &args->scene.body;
  const OrrMaterialParams *material = &body->appearance.material;
  OrrMapSet maps = ORR_MAP_SURFACE;

  if (material->relief > 0)
    maps |= (body->maps.normal ? ORR_MAP_NORMAL : ORR_MAP_HEIGHT) | ORR_MAP_SPECULAR;
  if (material->has_seabed)
    maps |= ORR_MAP_HEIGHT | ORR_MAP_SPECULAR;
  if (material->glint > 0)
    maps |= ORR_MAP_SPECULAR;
  if (material->glow > 0)
    maps |= ORR_MAP_GLOW | ORR_MAP_NIGHT;
  if (body->appearance.clouds.density > 0 && orr_planet_is_lit (args))
    maps |= ORR_MAP_CLOUDS;
  if (args->world.parent.style.style != ORR_STYLE_REALISTIC)
    maps |= ORR_MAP_BIOME;
  return maps;
}

OrrMapRequest
orr_planet_get_map_request (const OrrPlanetArgs *args, bool with_passes)
{
  const OrrUserMaps *user_maps = &args->scene.body.maps;
  bool is_stylized = args->world.parent.style.style != ORR_STYLE_REALISTIC && !with_passes;

  return (OrrMapRequest){
    .world = &args->world.params,
    .user_maps = *user_maps,
    .maps = get_required_maps (args),
    .isolates_emission = is_stylized && (user_maps->night || user_maps->glow),
    .width = choose_map_width (&args->scene, is_stylized),
  };
}

OrrSurfaceMaps *
orr_planet_build_maps (const OrrPlanetArgs *args, bool with_passes, OrrMapBuildOptions options,
                       GError **error)
{
  g_autofree char *cache_key = orr_args_build_cache_key (&args->world.parent, ORR_PARAM_INVALIDATES_MAPS);
  OrrMapRequest request = orr_planet_get_map_request (args, with_passes);

  options.cache_key = cache_key;
  return orr_surface_maps_new (&request, &options, error);
}

static bool
is_evolving (const OrrPlanetArgs *args)
{
  return args->world.parent.frames > 1 && args->scene.body.appearance.evolution.amount > 0;
}

/* Whether every frame shows the same hemisphere, and nothing reads the other. The toon and pixel styles
 * analyze whole maps. */
static bool
has_fixed_view (const OrrPlanetArgs *args)
{
  const OrrBodyParams *body = &args->scene.body;
  bool is_static = args->world.parent.frames == 1
                   || (body->spin == 0 && body->appearance.clouds.spin == 0 && !args->scene.camera.orbits
                       && !is_evolving (args));

  return is_static && body->appearance.lumps == 0 && args->world.parent.style.style == ORR_STYLE_REALISTIC;
}

/* Builds the maps and initializes SCENE's body, including each frame's terraform amount. SCENE's camera and
 * sun must be set. */
static bool
build_solid_body (OrrScene *scene, const OrrPlan *plan, const OrrScene *previous, const OrrContext *context,
                  GError **error)
{
  const OrrPlanetArgs *args = (const OrrPlanetArgs *) plan->args;
  const OrrBodyParams *params = &args->scene.body;
  const OrrAppearance *appearance = &params->appearance;
  OrrFixedView view = { params->longitude, appearance->pitch, appearance->clouds.height,
                        fabs (appearance->clouds.drift) + appearance->material.flow };
  OrrMapBuildOptions options = {
    .previous = previous ? previous->body.material.maps : nullptr,
    /* A preview needs whole maps, so that it can reuse them when the view changes. */
    .fixed_view = !previous && has_fixed_view (args) ? &view : nullptr,
    .allows_draft = context->draft,
    .cancellable = context->cancellable,
  };
  OrrSurfaceMaps *maps = orr_planet_build_maps (args, args->has_passes, options, error);

  if (!maps)
    return false;
  orr_body_init (&scene->body, params, &args->world.params, maps, &scene->camera, &scene->sun,
                 plan->n_frames);
  scene->body.is_terraforming = plan->args->ramp;
  for (int frame = 0; orr_planet_can_terraform (args) && frame < plan->n_frames; frame++)
    scene->body.terraform_amounts[frame] = orr_plan_get_animated_value (plan, frame);
  return !is_evolving (args)
         || orr_evolution_init (&scene->body.evolution, &appearance->evolution, &scene->body.material,
                                &scene->body.clouds, error);
}

bool
orr_planet_build_scene (OrrScene *scene, const OrrPlan *plan, const OrrScene *previous,
                        const OrrContext *context, GError **error)
{
  const OrrPlanetArgs *args = (const OrrPlanetArgs *) plan->args;
  const OrrSceneParams *params = &args->scene;

  scene->camera = orr_camera_new (&params->camera);
  scene->sun = orr_light_new (&params->sun);
  scene->style = plan->args->style;
  scene->n_frames = plan->n_frames;
  if (!orr_planet_is_solid (args))
    {
      OrrVolumeParams volume = { &args->world.params, &params->body.appearance, &params->camera,
                                 &scene->style,       params->body.longitude,   params->body.spin };

      return (scene->body.volume = orr_volume_new (&volume, error));
    }
  if (!build_solid_body (scene, plan, previous, context, error))
    return false;
  if (params->environment.brightness == 0)
    return true;
  return (scene->environment = orr_environment_new (&params->environment, &scene->camera, &scene->sun,
                                                    orr_planet_is_lit (args) ? params->sun.strength : 0,
                                                    &scene->style, scene->body.seed, error));
}

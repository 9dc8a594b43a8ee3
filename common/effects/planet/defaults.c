/* Resolves the planet's automatic arguments, from the world's type and seed and from the other arguments. */
#include "effects/planet/args.h"
#include "texture/resample.h"

constexpr double AMBIENT = 0.16; /* the default of "ambient" */
constexpr double HALO_DISC_AMBIENT = 0.42;
constexpr double NIGHT_MAP_GLOW = 2; /* photographs of cities at night are dim */
constexpr double MIN_RIM = 0.35;     /* keeps a sprite's silhouette visible against a dark sky */
constexpr int SUN_ELEVATION = 22;    /* degrees */
constexpr int MIN_SUN_ELEVATION = -8;
constexpr double MAX_SIN_RING_ELEVATION = 0.36; /* of the sun, over the ring plane */
constexpr int ORBIT_SUN_ELEVATION = 6;          /* low enough to pass behind the body */
constexpr double ORBIT_FRAME_FRACTION = 0.62; /* the body's largest diameter, which leaves the sky visible */
constexpr int MIN_SIZE_WITH_MARGIN = 16;      /* px */

/* Glow that daylight hides this much is taken for city lights, which are steady. */
constexpr double MIN_STEADY_GLOW_FADE = 0.3;

/* Enables in DEFAULTS each feature for which MAPS has an image, even if the world's type lacks it. A user's
 * surface also disables the generated surface's pattern and glow. */
static void
adapt_to_user_maps (OrrAppearance *defaults, const OrrUserMaps *maps)
{
  OrrMaterialParams *material = &defaults->material;

  if (maps->surface)
    material->pattern = ORR_PATTERN_TERRAIN;
  if (maps->surface && !maps->glow)
    material->glow = 0;
  if ((maps->glow || maps->night) && material->glow == 0)
    material->glow = maps->glow ? 1 : NIGHT_MAP_GLOW;
  if (maps->clouds && defaults->clouds.density == 0)
    defaults->clouds.density = 1;
  if ((maps->height || maps->normal) && material->relief == 0)
    material->relief = 1;
  if (maps->specular && material->glint == 0)
    material->glint = 1;
}

/* Sets how the surface and the glow of DEFAULTS evolve, from what they depict. The default amount is 0 if it
 * would change one of the user's MAPS. */
static void
derive_evolution (OrrAppearance *defaults, const OrrUserMaps *maps)
{
  const OrrMaterialParams *material = &defaults->material;
  OrrEvolutionParams *evolution = &defaults->evolution;

  if (material->brdf == ORR_BRDF_GAS || material->pattern == ORR_PATTERN_BELTS)
    evolution->surface = ORR_SURFACE_FLOWS;
  else if (material->brdf == ORR_BRDF_EMISSIVE)
    evolution->surface = ORR_SURFACE_BOILS;
  if (material->pattern == ORR_PATTERN_PANELS)
    evolution->glow = ORR_GLOW_PULSES;
  else if (evolution->surface == ORR_SURFACE_RIGID && material->glow_fade < MIN_STEADY_GLOW_FADE)
    evolution->glow = ORR_GLOW_FLOWS;
  if ((maps->clouds && material->brdf != ORR_BRDF_EMISSIVE)
      || (maps->surface && evolution->surface != ORR_SURFACE_RIGID)
      || (maps->glow && evolution->glow != ORR_GLOW_STEADY))
    evolution->amount = 0;
}

/* Adjusts the world generator's DEFAULTS to the explicit arguments in BODY, and sets the colors that the
 * generator left unset. */
static void
derive_defaults (OrrAppearance *defaults, const OrrBodyParams *body)
{
  OrrAppearance given = body->appearance;
  bool is_emissive = defaults->material.brdf == ORR_BRDF_EMISSIVE;

  if (defaults->volume == ORR_VOLUME_NONE)
    {
      adapt_to_user_maps (defaults, &body->maps);
      derive_evolution (defaults, &body->maps);
      if (given.rings.amount > 0 && fabs (defaults->pitch) < 12)
        defaults->pitch = 18;
    }
  /* Flares belong to the corona, so turning that off removes them. */
  if (given.atmosphere.density == 0)
    defaults->emitters.plumes = 0;
  orr_resolve_double (&given.atmosphere.density, defaults->atmosphere.density);
  defaults->material.rim =
      fmax (defaults->material.rim, given.atmosphere.density > 0 ? MIN_RIM : MIN_RIM / 3);
  defaults->clouds.spin = body->spin;

  orr_resolve_color (&defaults->atmosphere.color, (OrrColor) ORR_RGB (0x74acff));
  orr_resolve_color (&defaults->clouds.color, (OrrColor) ORR_RGB (0xffffff));
  orr_resolve_color (&defaults->rings.color, (OrrColor) ORR_RGB (0xd8c8ac));
  orr_resolve_color (&given.atmosphere.color, defaults->atmosphere.color);
  orr_resolve_color (&given.clouds.color, defaults->clouds.color);
  orr_resolve_color (&defaults->emitters.plume_color,
                     is_emissive ? given.atmosphere.color : given.clouds.color);
}

/* Copies from GIVEN to ARGS each of PARAMS that is a member of the appearance and is not auto. */
static void
copy_explicit_appearance (OrrPlanetArgs *args, const OrrPlanetArgs *given, const OrrParam *params)
{
  for (const OrrParam *param = params; param->name; param++)
    if (param->offset - offsetof (OrrPlanetArgs, scene.body.appearance) < sizeof (OrrAppearance)
        && !((param->flags & ORR_PARAM_AUTO) && orr_param_is_default (param, &given->world.parent)))
      orr_param_copy (param, &args->world.parent, &given->world.parent);
}

/* Replaces the appearance in ARGS by DEFAULTS, but keeps the value of each parameter that is not auto. An
 * effect without orr_planet_scene_params keeps an evolution of 0. */
static void
apply_defaults (OrrPlanetArgs *args, const OrrAppearance *defaults)
{
  OrrPlanetArgs given = *args;

  args->scene.body.appearance = *defaults;
  copy_explicit_appearance (args, &given, orr_planet_params);
  copy_explicit_appearance (args, &given, orr_planet_scene_params);
}

/* The rings' half-extent along a screen axis, in radii. POLE_COMPONENT is the component of the unit pole
 * vector along that axis. */
static double
get_ring_extent (const OrrRingParams *rings, double pole_component)
{
  return rings->amount > 0
             ? orr_rings_get_outer_radius (rings) * sqrt (MAX (1 - pole_component * pole_component, 0))
             : 0;
}

/* The largest diameter at which the body, its atmosphere and its rings fit in the frame. */
static double
get_fitting_diameter (const OrrAppearance *appearance, const OrrCameraParams *camera)
{
  int margin = MIN (camera->width, camera->height) >= MIN_SIZE_WITH_MARGIN ? 2 : 0;
  double width = camera->width - margin, height = camera->height - margin;

  if (appearance->volume != ORR_VOLUME_NONE)
    return MIN (width, height);

  OrrVec3 pole = orr_basis_new (appearance->tilt, appearance->pitch).y;
  double outer_radius = orr_body_get_outer_radius (appearance);
  double x_extent = MAX (outer_radius, get_ring_extent (&appearance->rings, camera->orbits ? 0 : pole.x)),
         y_extent = MAX (outer_radius, get_ring_extent (&appearance->rings, pole.y));
  double diameter = MIN (width / x_extent, height / y_extent);

  return MAX (1, camera->orbits ? MIN (diameter, ORBIT_FRAME_FRACTION * MIN (width, height)) : diameter);
}

/* Returns the elevation in degrees. With rings, the sun is lowered towards their plane until the body's
 * shadow reaches them. */
static double
get_default_sun_elevation (const OrrSceneParams *scene)
{
  const OrrAppearance *appearance = &scene->body.appearance;
  OrrVec3 pole = orr_basis_new (appearance->tilt, appearance->pitch).y;
  int elevation = SUN_ELEVATION;

  if (scene->camera.orbits)
    return ORBIT_SUN_ELEVATION;
  while (appearance->rings.amount > 0 && elevation > MIN_SUN_ELEVATION
         && orr_vec3_dot (orr_vec3_from_lon_lat (scene->sun.azimuth, elevation), pole)
                > MAX_SIN_RING_ELEVATION)
    elevation--;
  return elevation;
}

/* Arguments are resolved many times for one buffer, so the last result is cached. */
static bool
is_buffer_opaque (const OrrBuffer *buffer)
{
  static int cached; /* the serial, negated if the buffer is not opaque */
  int result = g_atomic_int_get (&cached);

  if (ABS (result) != buffer->serial)
    {
      result = orr_pixels_are_opaque (&buffer->pixels) ? buffer->serial : -buffer->serial;
      g_atomic_int_set (&cached, result);
    }
  return result > 0;
}

/* The generated maps that cannot affect the result. */
static OrrMapSet
get_hidden_maps (const OrrPlanetArgs *args)
{
  const OrrAppearance *appearance = &args->scene.body.appearance;
  const OrrUserMaps *maps = &args->scene.body.maps;
  OrrMapSet hidden = appearance->material.glow == 0 ? ORR_MAP_GLOW : 0;

  if (!orr_planet_is_solid (args))
    return hidden;
  if (maps->surface)
    hidden |= ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_GLOW
              | (is_buffer_opaque (maps->surface) ? ORR_MAP_SURFACE : 0);
  if (orr_planet_is_barren (args))
    hidden |= ORR_MAP_CLOUDS | ORR_MAP_GLOW;
  return hidden | (maps->glow ? ORR_MAP_GLOW : 0)
         | (maps->clouds || appearance->clouds.density == 0 ? ORR_MAP_CLOUDS : 0);
}

/* Whether the seed affects anything but the world's maps. */
static bool
has_seeded_features (const OrrSceneParams *scene)
{
  const OrrAppearance *appearance = &scene->body.appearance;

  return appearance->rings.amount > 0 || appearance->lumps > 0 || appearance->emitters.plumes > 0
         || appearance->emitters.lightning > 0
         || (scene->environment.brightness > 0 && !scene->environment.map);
}

/* Replaces an auto width or height by "size", and records that in uses_size. */
static void
resolve_frame_size (OrrPlanetArgs *args)
{
  OrrCameraParams *camera = &args->scene.camera;

  args->uses_size = camera->width <= 0 || camera->height <= 0;
  orr_resolve_int (&camera->width, args->size);
  orr_resolve_int (&camera->height, args->size);
  /* An effect without orr_planet_scene_params has a square frame. */
  if (camera->width == 0)
    camera->width = camera->height = args->size;
}

void
orr_planet_resolve (OrrArgs *parent)
{
  OrrPlanetArgs *args = (OrrPlanetArgs *) parent;
  OrrSceneParams *scene = &args->scene;
  OrrAppearance defaults = orr_world_args_resolve (&args->world);
  bool is_cloudless = isnan (scene->body.appearance.clouds.density) && defaults.clouds.density == 0;

  derive_defaults (&defaults, &scene->body);
  apply_defaults (args, &defaults);
  resolve_frame_size (args);
  orr_resolve_double (&scene->sun.ambient,
                      defaults.atmosphere.model == ORR_ATMOSPHERE_HALO_DISC ? HALO_DISC_AMBIENT : AMBIENT);
  orr_resolve_double (&scene->sun.elevation, get_default_sun_elevation (scene));
  orr_resolve_double (&scene->environment.brightness, scene->camera.orbits || scene->environment.map);

  /* A cloudless world's exported, empty cloud map must not shrink the world when it is passed back in. */
  OrrAppearance fitted = scene->body.appearance;
  if (is_cloudless)
    fitted.clouds.density = 0;
  orr_resolve_double (&scene->camera.diameter, get_fitting_diameter (&fitted, &scene->camera));

  args->world.hidden_maps = get_hidden_maps (args);
  args->world.is_stylized =
      parent->style.style != ORR_STYLE_REALISTIC && !(args->has_passes && orr_planet_is_solid (args));
  args->world.is_seed_shared = has_seeded_features (scene);
  parent->is_opaque = orr_planet_is_solid (args) && scene->environment.brightness > 0;
}

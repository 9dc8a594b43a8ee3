/* orrery-planet-kit: exports a kit, which is a planet as textures and shader uniforms for a game engine to
 * render in real time. Hooks and plans are defined in core/effect.h. */
#include "effects/dudv-map/encoding.h"
#include "effects/planet/build-scene.h"
#include "effects/planet/kit.h"
#include "effects/planet/migration.h"
#include "effects/planet/plan.h"
#include "effects/planet/relief-check.h"
#include "effects/registry.h"

/* Beyond this size, the steps of the 12-bit lookup texture are wider than a pixel. */
constexpr int MAX_SIZE = 2048;

static const OrrParam params[] = {
  { "file", N_ ("Web page"),
    N_ ("Where to write the page, such as planet.html; the other files go beside it, under its name"),
    ORR_FIELD (FILE, OrrArgs, sheet.file), .flags = ORR_PARAM_OUTPUT_OPTION },
  ORR_OVERWRITE_PARAM (nullptr),
  ORR_FPS_PARAM,
  ORR_PRESET_PARAM,
  { nullptr },
};

/* Features that the kit's shader cannot draw default to off, whatever the type. */
static void
resolve (OrrArgs *parent)
{
  OrrAppearance *appearance = &((OrrPlanetArgs *) parent)->scene.body.appearance;

  orr_resolve_double (&appearance->emitters.plumes, 0);
  orr_resolve_double (&appearance->emitters.lightning, 0);
  orr_resolve_double (&appearance->material.flow, 0);
  orr_planet_resolve (parent);
}

/* The name of a parameter that is on and that the kit's shader cannot draw; or nullptr. */
static const char *
find_unsupported_feature (const OrrAppearance *appearance)
{
  return appearance->rings.amount > 0         ? "rings"
         : appearance->lumps > 0              ? "lumps"
         : appearance->emitters.plumes > 0    ? "plumes"
         : appearance->emitters.lightning > 0 ? "lightning"
         : appearance->material.flow > 0      ? "flow"
                                              : nullptr;
}

/* The measure hook: fails if the kit's shader cannot draw the body, if the size exceeds MAX_SIZE, or if the
 * height and normal maps are swapped. */
static bool
measure (OrrPlan *plan, const OrrContext *, GError **error)
{
  const OrrPlanetArgs *args = (const OrrPlanetArgs *) plan->args;
  const OrrAppearance *appearance = &args->scene.body.appearance;
  const char *unsupported_feature = find_unsupported_feature (appearance);

  if (!orr_world_args_check_variant (&args->world, error))
    return false;
  if (!orr_planet_is_lit (args) || appearance->atmosphere.model != ORR_ATMOSPHERE_SCATTERING
      || appearance->material.has_seabed)
    g_set_error_literal (
        error, ORR_ERROR, ORR_ERROR_ARGUMENT,
        _ ("A kit draws only a rigid, round, sunlit body: no star, black hole, galaxy, comet or "
           "toy planet. Choose another type, or make a sheet with Planet."));
  else if (unsupported_feature)
    g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                 _ ("A kit draws a rigid, round body, and this one has “%s”. Set that to 0, or make a sheet "
                    "with Planet."),
                 unsupported_feature);
  else if (args->size > MAX_SIZE)
    g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                 _ ("A kit’s size is limited to %d. Use that, and scale the planet in the engine."),
                 MAX_SIZE);
  else
    return orr_planet_check_relief_maps (&args->scene.body.maps, error);
  return false;
}

/* Stores VALUES as the GLSL literal of KIT's uniform NAME, which is not copied. N_VALUES is 1 for a float or
 * 3 for a vec3. */
static void
set_uniform (OrrKit *kit, const char *name, int n_values, const double *values)
{
  GString *literal = g_string_new (n_values == 3 ? "vec3(" : "");
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < n_values; i++)
    g_string_append_printf (literal, "%s%s", i ? ", " : "",
                            g_ascii_formatd (digits, sizeof digits, "%.6f", values[i]));
  g_hash_table_insert (kit->uniforms, (char *) name,
                       g_string_free (g_string_append (literal, n_values == 3 ? ")" : ""), false));
}

/* Creates KIT's uniforms from SCENE in FRAME. FPS converts turns per loop to turns per second. */
static void
set_uniforms (OrrKit *kit, const OrrScene *scene, const OrrFrameState *frame, double fps)
{
  const OrrBody *body = &scene->body;
  const OrrCloudParams *clouds = &body->clouds.params;
  OrrVec3 sun = frame->sun_direction, pole = frame->body.basis.y;
  double loops_per_second = scene->n_frames > 1 ? fps / scene->n_frames : 0;
  /* A live shader has no loop to close, so the clouds' drift is a constant added speed. */
  double cloud_spin = clouds->spin + (clouds->spin < 0 ? -clouds->drift : clouds->drift) / 360;
  const struct
  {
    const char *name;
    double value;
  } scalars[] = {
    { "longitude", body->longitude / 360 },
    { "radius", scene->camera.params.diameter / scene->camera.params.width },
    { "halo", orr_kit_get_halo_height (body) },
    { "cloud_height", clouds->height / 100 },
    { "cloud_amount", clouds->density * frame->body.terraform_amount },
    { "cloud_shadows", clouds->shadows },
    { "glow_amount", body->material.params.glow * frame->body.terraform_amount },
    { "glow_fade", body->material.params.glow_fade },
    { "shoulder", MAX (0.28 * scene->sun.params.strength, 1e-4) },
  };

  kit->uniforms = g_hash_table_new_full (g_str_hash, g_str_equal, nullptr, g_free);
  set_uniform (kit, "sun", 3, (double[]){ sun.x, sun.y, sun.z });
  set_uniform (kit, "pole", 3, (double[]){ pole.x, pole.y, pole.z });
  set_uniform (kit, "speeds", 3,
               (double[]){ body->spin * loops_per_second, cloud_spin * loops_per_second,
                           scene->sun.params.spin * loops_per_second });
  for (gsize i = 0; i < G_N_ELEMENTS (scalars); i++)
    set_uniform (kit, scalars[i].name, 1, &scalars[i].value);
}

/* Creates KIT's ORR_KIT_LOOKUP texture, which maps each pixel to its longitude and latitude. */
static bool
bake_lookup (OrrKit *kit, const OrrCameraParams *camera, const OrrBasis *basis, GError **error)
{
  OrrBuffer *lookup = kit->textures[ORR_KIT_LOOKUP] =
      orr_buffer_new (camera->width, camera->width, ORR_U8, error);

  if (!lookup)
    return false;
  ORR_EACH_SPAN (lookup->pixels.rect, x, y, n_pixels)
    pixels_store (
        &lookup->pixels, x, y, n_pixels,
        (VRgba){
            dudv_encode (dudv_project_sphere (basis, camera->width, camera->diameter, x, y), DUDV_12_BIT).rgb,
            v_splat (1) });
  return true;
}

static bool
bake_kit (const OrrPlan *plan, OrrKit *kit, GError **error)
{
  const OrrScene *scene = &((const OrrPlanetPlan *) plan)->scene;
  OrrFrameState frame;

  orr_frame_state_init (&frame, scene, 0);
  set_uniforms (kit, scene, &frame, plan->args->fps);
  return orr_kit_bake_maps (kit, &scene->body,
                            orr_planet_get_map_request ((const OrrPlanetArgs *) plan->args, false), error)
         && orr_kit_bake_light (kit, scene, &frame, error)
         && bake_lookup (kit, &scene->camera.params, &frame.body.basis, error);
}

const OrrEffect orr_planet_kit_effect = {
  .name = "planet-kit",
  .label = N_ ("Planet Kit"),
  .blurb = N_ ("Export a planet as maps and a shader, to spin it live"),
  .help = N_ ("Writes a planet’s maps, its lookup and one small shader, as a web page and as a Godot 4 "
              "scene. It covers rigid round bodies, from a seed or from your own maps."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (OrrPlanetArgs),
  .plan_size = sizeof (OrrPlanetPlan),
  .tables = { orr_world_type_params, orr_planet_frame_params, params, orr_world_params,
              orr_world_feature_params, orr_planet_params },
  .animated_param = "terraform",
  .preset_parent = &orr_planet_effect,
  .resolve = resolve,
  .migrate_format_1 = orr_world_migrate_format_1,
  .measure = measure,
  .prepare = orr_planet_prepare,
  .clear = orr_planet_clear,
  .render = orr_planet_render,
  .bake_kit = bake_kit,
};

#include "scene/body.h"

/* Values for ZonalFlow's jet_frequency and uniform_fraction (texture/sampler.h). As with Earth's westerlies,
 * clouds are fastest halfway to the poles. */
constexpr float CLOUD_JET_FREQUENCY = 4;
constexpr float CLOUD_UNIFORM_DRIFT = 0.65f;
constexpr float SURFACE_JET_FREQUENCY = 13;

double
orr_body_get_outer_radius (const OrrAppearance *appearance)
{
  double cloud_height =
      appearance->clouds.density > 0 && appearance->lumps == 0 ? appearance->clouds.height / 100 : 0;
  double atmosphere_height = orr_atmosphere_get_height (&appearance->atmosphere);

  return 1 + fmax (cloud_height, fmax (atmosphere_height, orr_emitters_get_max_height (appearance)));
}

/* A has_* flag is set if MAPS hold the feature and it can be visible under SUN. IS_ANIMATED is true if the
 * loop has several frames. */
static OrrMaterial
create_material (const OrrBodyParams *params, const OrrWorldParams *world, OrrSurfaceMaps *maps,
                 const OrrLight *sun, bool is_animated)
{
  const OrrMaterialParams *material = &params->appearance.material;
  const OrrAtmosphereParams *atmosphere = &params->appearance.atmosphere;
  bool is_lit = material->brdf != ORR_BRDF_EMISSIVE, is_sunlit = is_lit && sun->params.strength > 0;

  return (OrrMaterial){
    .params = *material,
    .maps = maps,
    .textures = &maps->textures,
    .flow = { material->flow / 360, 0, SURFACE_JET_FREQUENCY,
              is_animated && params->spin == 0 && material->flow > 0 },
    .user_maps = orr_user_maps_get_set (&params->maps),
    .turbulence = world->roughness,
    .rim_color = orr_color_to_linear (
        orr_color_mix (atmosphere->color, (OrrColor){ 1, 1, 1, 1 }, atmosphere->density > 0 ? 0.15f : 0.7f)),
    .is_lit = is_lit,
    .has_glow = maps->available & ORR_MAP_GLOW,
    .has_night_emission = (maps->available & ORR_MAP_NIGHT) && is_sunlit,
    .has_relief = (maps->available & (ORR_MAP_HEIGHT | ORR_MAP_NORMAL)) && material->relief > 0,
    .has_glint = (maps->available & ORR_MAP_SPECULAR) && material->glint > 0 && is_sunlit,
    .has_seabed = (maps->available & ORR_MAP_HEIGHT) && material->has_seabed,
  };
}

/* On an irregular shape the clouds lie on the surface. IS_ANIMATED is true if the loop has several frames. */
static OrrCloudLayer
create_cloud_layer (const OrrAppearance *appearance, const OrrWorldParams *world,
                    const OrrCameraParams *camera, bool is_animated)
{
  const OrrCloudParams *clouds = &appearance->clouds;
  double frame_margin = (MIN (camera->width, camera->height) - 2) / camera->diameter - 1;
  float radius = appearance->lumps > 0 ? 1 : 1 + clouds->height / 100;

  return (OrrCloudLayer){
    .params = *clouds,
    .flow = { clouds->drift / 360, CLOUD_UNIFORM_DRIFT, CLOUD_JET_FREQUENCY,
              is_animated && clouds->spin == 0 && clouds->drift != 0 },
    .radius = radius,
    .overhang = frame_margin >= 0 ? MIN (radius - 1, frame_margin) : radius - 1,
    .coverage = world->cloud_cover,
    .albedo = orr_color_to_linear (clouds->color),
  };
}

void
orr_body_init (OrrBody *body, const OrrBodyParams *params, const OrrWorldParams *world, OrrSurfaceMaps *maps,
               const OrrCamera *camera, const OrrLight *sun, int n_frames)
{
  const OrrAppearance *appearance = &params->appearance;
  const OrrAtmosphereParams *atmosphere = &appearance->atmosphere;
  double outer_radius = orr_body_get_outer_radius (appearance);

  *body = (OrrBody){
    .seed = world->seed,
    .basis = orr_basis_new (appearance->tilt, appearance->pitch),
    .longitude = params->longitude,
    .spin = params->spin,
    .terraform_amounts = g_new (float, n_frames),
    .outer_radius = outer_radius,
    .cull_radius = outer_radius + camera->pixel_size,
    .material = create_material (params, world, maps, sun, n_frames > 1),
    .atmosphere = *atmosphere,
    .clouds = create_cloud_layer (appearance, world, &camera->params, n_frames > 1),
    .emitters = orr_emitters_new (appearance, world->seed),
    .has_scattering = atmosphere->density > 0 && atmosphere->model == ORR_ATMOSPHERE_SCATTERING,
    .has_halo_disc = atmosphere->density > 0 && atmosphere->model == ORR_ATMOSPHERE_HALO_DISC,
    .has_corona = atmosphere->density > 0 && atmosphere->model == ORR_ATMOSPHERE_CORONA,
    .has_clouds = maps->available & ORR_MAP_CLOUDS,
    .has_rings = appearance->rings.amount > 0,
  };
  for (int frame = 0; frame < n_frames; frame++)
    body->terraform_amounts[frame] = 1;
  orr_shape_init (&body->shape, body->seed, appearance);
  if (body->has_rings)
    orr_rings_init (&body->rings, &appearance->rings, body->seed);
}

void
orr_body_clear (OrrBody *body)
{
  g_clear_pointer (&body->volume, orr_volume_free);
  orr_evolution_clear (&body->evolution);
  g_clear_pointer (&body->material.maps, orr_surface_maps_unref);
  g_clear_pointer (&body->terraform_amounts, g_free);
}

/* Returns the rotation at loop PHASE (0..1) of the surface or the clouds, which make SPIN turns per loop. The
 * longitude is rounded to 24 bits, so that equal longitudes read the same texels however they were
 * computed. */
static LongitudeOffset
get_longitude_offset (const OrrBody *body, int spin, const ZonalFlow *flow, double phase)
{
  return (LongitudeOffset){ orr_turns_to_fixed (body->longitude / 360 - spin * phase), phase,
                            flow->is_cross_faded };
}

void
orr_body_state_init (OrrBodyState *state, const OrrBody *body, int frame, double phase, double camera_yaw)
{
  const OrrShapeClass *shape_class = body->shape.klass;

  state->basis = (OrrBasis){ orr_vec3_rotate_y (body->basis.x, -camera_yaw),
                             orr_vec3_rotate_y (body->basis.y, -camera_yaw),
                             orr_vec3_rotate_y (body->basis.z, -camera_yaw) };
  state->surface_offset = get_longitude_offset (body, body->spin, &body->material.flow, phase);
  state->cloud_offset = get_longitude_offset (body, body->clouds.params.spin, &body->clouds.flow, phase);
  state->animation_phase = body->spin == 0 ? phase : (0U - state->surface_offset.longitude) * 0x1p-32;
  state->terraform_amount = body->terraform_amounts[frame];
  orr_evolution_state_init (&state->evolution, &body->evolution, phase);
  state->atmosphere = orr_atmosphere_new (&body->atmosphere, state->terraform_amount);

  double facing_longitude = state->surface_offset.longitude * 0x1p-32;
  state->shape = body->shape;
  if (shape_class->transform_to_view)
    shape_class->transform_to_view (&state->shape, &state->basis, facing_longitude);
  orr_emitter_state_init (&state->emitters, &body->emitters, &state->basis, facing_longitude,
                          state->animation_phase);
  for (OrrEmitter *jet = state->emitters.jets; jet < state->emitters.jets + state->emitters.n_jets; jet++)
    jet->surface_radius = shape_class->get_radius (&state->shape, jet->origin);
}

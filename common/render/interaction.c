#include "render/interaction.h"

constexpr float POLE_EPSILON = 1e-5f; /* radii */

/* Returns the rays' hit on the cloud shell, given INTERACTION's surface hit. On a sphere the clouds are a
 * larger sphere. On any other shape they lie on the surface. */
VECTOR VHit
intersect_clouds (const SurfaceInteraction *interaction, const OrrBody *body, float pixel_size)
{
  float inverse_radius = 1 / body->clouds.radius;

  if (!body->has_clouds || !orr_shape_is_sphere (&body->shape))
    return interaction->hit;

  VHit hit = v_intersect_sphere (interaction->x * inverse_radius, interaction->y * inverse_radius,
                                 pixel_size * inverse_radius);
  /* Clouds fade out past the surface's silhouette, where they would otherwise form a detached ring. */
  hit.coverage *= v_square (
      v_linearstep (body->clouds.overhang + pixel_size / 2, 0, interaction->hit.silhouette_distance));
  hit.coverage = v_max (hit.coverage, interaction->hit.coverage);
  return hit;
}

/* East and north are undefined at a pole, so a hit exactly there is moved by a negligible distance. */
VECTOR void
move_off_pole (VHit *hit, const OrrBasis *basis)
{
  V3 east = v3_cross (v3_splat (basis->y), hit->position);
  VInt is_at_pole = v3_dot (east, east) < POLE_EPSILON * POLE_EPSILON;

  if (v_any (is_at_pole))
    {
      V3 moved = v3_add (hit->position, v3_scale_uniform (v3_splat (basis->x), 2 * POLE_EPSILON));

      hit->position = (V3){ v_select (is_at_pole, moved.x, hit->position.x),
                            v_select (is_at_pole, moved.y, hit->position.y),
                            v_select (is_at_pole, moved.z, hit->position.z) };
    }
}

/* Sets INTERACTION's footprints from its hits. */
VECTOR void
init_footprints (SurfaceInteraction *interaction, const OrrBody *body, const OrrBodyState *state,
                 float pixel_size)
{
  const OrrTextureSet *textures = body->material.textures;
  const VHit *cloud_hit = &interaction->cloud_hit;
  Footprint *surface = &interaction->surface_footprint, *clouds = &interaction->cloud_footprint;

  footprint_init_anisotropic (surface, textures, &state->basis, interaction->hit.position,
                              interaction->hit.normal, pixel_size);
  if (body->has_clouds)
    {
      if (orr_shape_is_sphere (&body->shape))
        footprint_init_anisotropic (clouds, textures, &state->basis, cloud_hit->position, cloud_hit->normal,
                                    pixel_size);
      else
        footprint_copy_taps (clouds, surface);
      footprint_apply_flow (clouds, &body->clouds.flow);
    }
  footprint_apply_flow (surface, &body->material.flow);
}

void
orr_interaction_complete (SurfaceInteraction *interaction, const OrrScene *scene, const OrrBodyState *state,
                          VFloat x, VFloat y, bool has_hit)
{
  const OrrBody *body = &scene->body;
  float pixel_size = scene->camera.pixel_size;
  VHit *hit = &interaction->hit;

  interaction->x = x;
  interaction->y = y;
  interaction->is_in_bounds = v_any (x * x + y * y < body->cull_radius * body->cull_radius);
  interaction->hits_body = false;
  if (body->has_rings)
    interaction->ring = intersect_rings (&body->rings, state->basis.y, x, y, pixel_size);
  if (!interaction->is_in_bounds)
    return;

  if (!has_hit)
    state->shape.klass->intersect (&state->shape, x, y, pixel_size, orr_body_get_margin (body), hit);
  interaction->cloud_hit = intersect_clouds (interaction, body, pixel_size);
  interaction->hits_body = v_any (interaction->cloud_hit.coverage > 0);
  if (!interaction->hits_body)
    return;

  move_off_pole (hit, &state->basis);
  init_footprints (interaction, body, state, pixel_size);
  interaction->north =
      v3_normalize (v3_cross (hit->normal, v3_cross (v3_splat (state->basis.y), hit->position)));
  interaction->east = v3_cross (interaction->north, hit->normal);
}

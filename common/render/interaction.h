/* Where a vector of view rays meets a solid body, its clouds and its rings. It does not depend on the light.
 */
#pragma once

#include "scene/scene.h"

typedef struct
{
  VFloat x, y;  /* the rays, in view space, in body radii */
  RingHit ring; /* set if the body has rings */

  bool is_in_bounds; /* some ray is within the body's cull radius; only then are the hits set */
  VHit hit, cloud_hit;

  bool hits_body; /* some ray meets the surface or the clouds; only then are the remaining fields set */
  Footprint surface_footprint, cloud_footprint; /* the texels that each pixel covers (texture/sampler.h) */
  V3 east, north;                               /* the surface's tangents */
} SurfaceInteraction;

/* Like orr_interaction_init(). If HAS_HIT, INTERACTION's hit is already set, and the shape is not
 * intersected. */
void orr_interaction_complete (SurfaceInteraction *interaction, const OrrScene *scene,
                               const OrrBodyState *state, VFloat x, VFloat y, bool has_hit)
    PER_ISA (orr_interaction_complete);

/* Intersects the view rays through X, Y, in body radii, with SCENE's solid body in the frame of STATE. */
VECTOR void
orr_interaction_init (SurfaceInteraction *interaction, const OrrScene *scene, const OrrBodyState *state,
                      VFloat x, VFloat y)
{
  orr_interaction_complete (interaction, scene, state, x, y, false);
}

VECTOR TextureMapping
get_surface_mapping (const OrrBody *body, const OrrBodyState *state)
{
  return (TextureMapping) { body->material.textures, &state->basis, &body->material.flow };
}

VECTOR TextureMapping
get_cloud_mapping (const OrrBody *body, const OrrBodyState *state)
{
  return (TextureMapping) { body->material.textures, &state->basis, &body->clouds.flow };
}

/* The major axis of the pixels' footprints on the surface, in texels. */
VECTOR VFloat
get_surface_footprint_length (const SurfaceInteraction *interaction, const OrrScene *scene)
{
  return get_footprint_length (scene->body.material.textures, interaction->hit.normal.z,
                               scene->camera.pixel_size);
}

/* Shadows: how much of the sun is visible from a point. Positions are in view space, and lengths in radii. */
#pragma once

#include "render/interaction.h"

/* For POSITION in the ring plane: 0 in the body's cylindrical shadow, and 1 outside. */
VECTOR VFloat
get_visibility_past_body (V3 position, OrrVec3 sun_direction, float pixel_size)
{
  VFloat depth = v_min (v3_dot_uniform (position, sun_direction), v_splat (0));

  return v_smoothstep (0.985f - 2 * pixel_size, 1.015f + 2 * pixel_size,
                       v_sqrt (v_max_zero (v3_dot (position, position) - depth * depth)));
}

/* For POSITION on the body: the fraction of sunlight that passes RINGS. */
VECTOR VFloat
get_visibility_past_rings (const OrrRings *rings, const OrrFrameState *frame, V3 position, float pixel_size)
{
  OrrVec3 pole = frame->body.basis.y;
  float sin_elevation = orr_clamp_grazing_cosine (orr_vec3_dot (frame->sun_direction, pole));
  VFloat distance = v3_dot_uniform (position, pole) * (-1 / sin_elevation);
  V3 crossing = v3_add (position, v3_scale (v3_splat (frame->sun_direction), distance));
  VFloat filter_width = pixel_size * 1.5f / fabsf (sin_elevation) / v_max (position.z, v_splat (0.25f));

  return 1
         - v_select_or_zero (distance > 0,
                             0.88f
                                 * filter_ring_profile (rings, rings->opacity_sums,
                                                        v_sqrt (v3_dot (crossing, crossing)), filter_width));
}

/* Sets FOOTPRINT to the cloud texels that shadow INTERACTION's surface point: those DISTANCE radii from it
 * towards the sun. BLUR scales the footprint's length. */
VECTOR void
footprint_init_cloud_shadow (Footprint *footprint, const SurfaceInteraction *interaction,
                             const OrrScene *scene, const OrrFrameState *frame, VFloat distance, float blur)
{
  footprint_init_isotropic (
      footprint, get_cloud_mapping (&scene->body, &frame->body),
      v3_add (interaction->hit.position, v3_scale (v3_splat (frame->sun_direction), distance)),
      blur * get_surface_footprint_length (interaction, scene));
}

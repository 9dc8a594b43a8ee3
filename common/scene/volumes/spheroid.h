/* Parallel rays through an oblate distribution of stars that shares a disc's center and axis. Lengths are in
 * the disc's radii, in the space that is stretched along the axis until the distribution is spherical. */
#pragma once

#include "scene/volumes/disc-view.h"

typedef struct
{
  VFloat distance; /* the smallest between the ray and the center */
  VFloat
      disc_depth; /* from that point to the disc's plane; positive if the plane is farther from the viewer */
} VSpheroidRay;

/* Returns the rays through COORDS. THICKNESS is the ratio of the polar to the equatorial radius, up to 1. */
VECTOR VSpheroidRay
trace_spheroid (const OrrDiscView *view, VDiscCoords coords, float thickness)
{
  float polar_extent = thickness * view->cos_pitch;
  float inverse_minor_axis = 1 / sqrtf (view->sin_pitch * view->sin_pitch + polar_extent * polar_extent);

  return (VSpheroidRay) { v_sqrt (v_square (coords.x) + v_square (coords.y * inverse_minor_axis)),
                          coords.y * (polar_extent * inverse_minor_axis / view->sin_pitch) };
}

/* Returns the fraction of RAY's light that is emitted behind the disc, for a distribution whose density is
 * nearly constant within CORE_RADIUS. */
VECTOR VFloat
get_fraction_behind_disc (VSpheroidRay ray, float core_radius)
{
  return 0.55f
         - 0.45f * ray.disc_depth
               / v_sqrt (v_square (ray.disc_depth) + 0.25f * v_square (ray.distance + core_radius));
}

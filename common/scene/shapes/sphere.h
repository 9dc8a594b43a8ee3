/* Intersection of orthographic view rays with the unit sphere. */
#pragma once

#include "scene/shapes/hit.h"

/* Returns the hit of the view rays through X, Y. X, Y and PIXEL_SIZE are in body radii. */
VECTOR VHit
v_intersect_sphere (VFloat x, VFloat y, float pixel_size)
{
  VFloat distance = v_sqrt (x * x + y * y);
  /* Centroid sampling: a pixel on the silhouette is shaded at the center of its covered part. */
  VFloat centroid_distance = v_clamp (v_min (distance, (distance + (1 - pixel_size / 2)) * 0.5f), 0, 1);
  VFloat scale = centroid_distance / v_max (distance, v_splat (1e-9f));
  V3 normal = { x * scale, y * scale, v_sqrt (1 - centroid_distance * centroid_distance) };

  return (VHit) { normal, normal, distance - 1, v_saturate ((1 - distance) * (1 / pixel_size) + 0.5f) };
}

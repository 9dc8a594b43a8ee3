/* The result of intersecting view rays with a shape. */
#pragma once

#include "simd/geometry.h"

/* The silhouette distance, in radii, of a ray whose hit is not computed, since it is too far from the shape.
 */
constexpr float ORR_FAR_DISTANCE = 4;

/* In view space, with lengths in radii. A ray that misses gets the nearest point of the silhouette. */
typedef struct
{
  V3 position, normal;
  VFloat silhouette_distance; /* negative inside the silhouette */
  VFloat coverage;            /* of the pixel, 0..1 */
} VHit;

/* Rotates *V in place from body space to view space. BASIS holds the body's axes in view space, and
 * FACING_LONGITUDE is the meridian that faces the viewer, in turns. */
static inline void
orr_rotate_to_view (OrrVec3 *v, const OrrBasis *basis, double facing_longitude)
{
  *v = orr_basis_to_view (basis, orr_vec3_rotate_y (*v, -facing_longitude));
}

/* The covered fraction of a pixel at SILHOUETTE_DISTANCE. That and PIXEL_SIZE are in body radii. */
VECTOR VFloat
v_get_silhouette_coverage (VFloat silhouette_distance, float pixel_size)
{
  return v_saturate (0.5f - silhouette_distance * (1 / pixel_size));
}

/* The hit at POSITION of a shape within the unit sphere. SILHOUETTE_DISTANCE is an estimate, and PIXEL_SIZE
 * is in body radii. */
VECTOR VHit
v_make_hit (V3 position, V3 normal, VFloat silhouette_distance, float pixel_size)
{
  VFloat distance =
      v_max (silhouette_distance, v_sqrt (position.x * position.x + position.y * position.y) - 1);

  return (VHit) { position, normal, distance, v_get_silhouette_coverage (distance, pixel_size) };
}

/* A comet's nucleus: a cratered body of one or two lobes, stored as its radius in each direction. View space
 * has the axes of VDiscCoords, with z towards the viewer. Lengths are in radii of the bounding sphere. */
#pragma once

#include "scene/volumes/volume.h"
#include "simd/geometry.h"
#include "texture/texture-2d.h"

/* The unit vector towards the sun in view space: opposite the tail, and far enough in front to light the
 * face. */
constexpr OrrVec3 ORR_COMET_SUN_DIRECTION = { 0, -0.85f, 0.527f };

/* A sphere on the body's x axis that contains the origin. */
typedef struct
{
  float center_x, radius;
} OrrLobe;

typedef struct
{
  float pixel_size;
  float edge_width; /* the depth inside the silhouette up to which its distance is measured */
  OrrLobe lobes[2];
  OrrBasis pole;        /* the body's axes in view space, before it spins about their y */
  OrrTexture2D shape;   /* octahedral, RG16: the radius and the albedo */
  OrrTexture2D normals; /* octahedral, RGBA8: the normal in body space */
} OrrNucleus;

/* The nucleus at a vector of pixels. */
typedef struct
{
  VFloat signed_distance; /* pixels inside the silhouette; accurate only within edge_width of it */
  VFloat sunlight;        /* 0..1, including shadows */
  VFloat ambient_light;   /* 0..1, from the coma; strongest along the limb */
  VFloat albedo;          /* about ½ */
} VNucleusHit;

/* Fills the zeroed NUCLEUS, whose bounding sphere has a radius of RADIUS pixels. Clear it even on failure. */
[[nodiscard]] bool orr_nucleus_init (OrrNucleus *nucleus, const OrrVolumeParams *params, float radius,
                                     GError **error) PER_ISA (orr_nucleus_init);
void orr_nucleus_clear (OrrNucleus *nucleus) PER_ISA (orr_nucleus_clear);

/* Returns the hit of the view rays through X, Y, on the body whose axes in view space are BASIS. */
VNucleusHit orr_nucleus_intersect (const OrrNucleus *nucleus, const OrrBasis *basis, VFloat x, VFloat y)
    PER_ISA (orr_nucleus_intersect);

/* Returns the body's axes in view space after ROTATION. */
static inline OrrBasis
orr_nucleus_get_basis (const OrrNucleus *nucleus, const OrrDiscRotation *rotation)
{
  return (OrrBasis) {
    orr_basis_to_view (&nucleus->pole, (OrrVec3) { rotation->cos_angle, 0, -rotation->sin_angle }),
    nucleus->pole.y,
    orr_basis_to_view (&nucleus->pole, (OrrVec3) { rotation->sin_angle, 0, rotation->cos_angle })
  };
}

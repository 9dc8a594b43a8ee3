/* An irregular body: an ellipsoid whose surface is displaced by a few plane waves. */
#pragma once

#include "scene/shapes/hit.h"
#include "world/appearance.h"

constexpr int ORR_N_DISPLACEMENT_WAVES = 9;

/* The implicit surface |q ⊙ inverse_radii| + Σ amplitude · sin (2π (wave_vector · p + phase)) + crease (p) =
 * 1, where q is the point p expressed in AXES. The first term is called the norm. */
typedef struct
{
  OrrBasis axes;
  OrrVec3 inverse_radii;
  struct
  {
    OrrVec3 wave_vector;
    float phase, amplitude;
  } waves[ORR_N_DISPLACEMENT_WAVES];
  /* depth · max (0, 1 − |gradient · p − offset|)²: a neck around a plane, or a ridge if the depth is
   * negative. */
  struct
  {
    OrrVec3 gradient;
    float offset, depth;
  } crease;
  float min_norm, max_norm; /* over the surface, whose radius is at most 1 */
  bool is_convex;           /* the waves are too weak to form a hollow */
} OrrDisplacedEllipsoid;

/* Generates a random ELLIPSOID in body space, scaled to fit the unit sphere. IRREGULARITY is from 0, for a
 * sphere, to 1, for an asteroid, and also scales the FORM. */
void orr_ellipsoid_init (OrrDisplacedEllipsoid *ellipsoid, guint32 seed, float irregularity,
                         const OrrShapeParams *form) PER_ISA (orr_ellipsoid_init);

/* Rotates ELLIPSOID in place from body space to view space. BASIS holds the body's axes in view space, and
 * FACING_LONGITUDE is the meridian that faces the viewer, in turns. */
void orr_ellipsoid_transform_to_view (OrrDisplacedEllipsoid *ellipsoid, const OrrBasis *basis,
                                      double facing_longitude) PER_ISA (orr_ellipsoid_transform_to_view);
/* Sets *HIT for the view rays through X, Y. ELLIPSOID must be in view space. The other arguments are those of
 * OrrShapeClass.intersect (shape.h). */
void orr_ellipsoid_intersect (const OrrDisplacedEllipsoid *ellipsoid, VFloat x, VFloat y, float pixel_size,
                              float margin, VHit *hit) PER_ISA (orr_ellipsoid_intersect);
/* Implements OrrShapeClass.refine_hit by one Newton step. */
void orr_ellipsoid_refine_hit (const OrrDisplacedEllipsoid *ellipsoid, VHit *hit)
    PER_ISA (orr_ellipsoid_refine_hit);
/* Returns the distance from the center to the surface along the unit vector DIRECTION. */
VFloat orr_ellipsoid_get_radius (const OrrDisplacedEllipsoid *ellipsoid, V3 direction)
    PER_ISA (orr_ellipsoid_get_radius);

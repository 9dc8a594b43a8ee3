/* The solid surface of a body, which lies within one radius of its center. */
#pragma once

#include "scene/shapes/ellipsoid.h"
#include "scene/shapes/polyhedron.h"
#include "scene/shapes/sphere.h"

typedef struct OrrShape OrrShape;

/* The virtual functions of a shape. */
typedef struct
{
  /* Rotates SHAPE from body space to view space. BASIS holds the body's axes in view space, and
   * FACING_LONGITUDE is the meridian that faces the viewer, in turns. nullptr for a shape that rotation does
   * not change, whose intersections serve every frame. */
  void (*transform_to_view) (OrrShape *shape, const OrrBasis *basis, double facing_longitude);
  /* Sets *HIT for the view rays through X, Y. A ray that passes farther than MARGIN from the silhouette may
   * get any larger distance. All lengths are in body radii. */
  void (*intersect) (const OrrShape *shape, VFloat x, VFloat y, float pixel_size, float margin, VHit *hit);
  /* The distance from the center to the surface along the unit vector DIRECTION. */
  float (*get_radius) (const OrrShape *shape, OrrVec3 direction);
  /* The largest difference between the normals of two nearby hits that may be interpolated linearly. */
  float max_normal_change;
  /* Optional. Corrects the depth of *HIT, whose position is within about a pixel of the surface, and sets its
   * normal. */
  void (*refine_hit) (const OrrShape *shape, VHit *hit);
} OrrShapeClass;

struct OrrShape
{
  const OrrShapeClass *klass;
  union
  {
    OrrDisplacedEllipsoid ellipsoid;
    OrrPolyhedron polyhedron;
  };
};

/* A sphere if APPEARANCE has no lumps; otherwise a polyhedron if it has facets, or else a displaced
 * ellipsoid. */
void orr_shape_init (OrrShape *shape, guint32 seed, const OrrAppearance *appearance) PER_ISA (orr_shape_init);

static inline bool
orr_shape_is_sphere (const OrrShape *shape)
{
  return !shape->klass->transform_to_view;
}

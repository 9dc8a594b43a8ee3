/* The implementations of OrrShapeClass: the unit sphere, the displaced ellipsoid and the polyhedron. */
#include "scene/shapes/shape.h"

static void
intersect_sphere (const OrrShape *, VFloat x, VFloat y, float pixel_size, float, VHit *hit)
{
  *hit = v_intersect_sphere (x, y, pixel_size);
}

static float
get_sphere_radius (const OrrShape *, OrrVec3)
{
  return 1;
}

static void
refine_ellipsoid_hit (const OrrShape *shape, VHit *hit)
{
  orr_ellipsoid_refine_hit (&shape->ellipsoid, hit);
}

/* Defines NAME_class from the functions of NAME.h, which take the member NAME of a shape. The other arguments
 * initialize the remaining members. */
#define DEFINE_SHAPE_CLASS(name, ...)                                                                        \
  static void transform_##name (OrrShape *shape, const OrrBasis *basis, double facing_longitude)             \
  {                                                                                                          \
    orr_##name##_transform_to_view (&shape->name, basis, facing_longitude);                                  \
  }                                                                                                          \
  static void intersect_##name (const OrrShape *shape, VFloat x, VFloat y, float pixel_size, float margin,   \
                                VHit *hit)                                                                   \
  {                                                                                                          \
    orr_##name##_intersect (&shape->name, x, y, pixel_size, margin, hit);                                    \
  }                                                                                                          \
  static float get_##name##_radius (const OrrShape *shape, OrrVec3 direction)                                \
  {                                                                                                          \
    return orr_##name##_get_radius (&shape->name, v3_splat (direction))[0];                                  \
  }                                                                                                          \
  static const OrrShapeClass name##_class = { transform_##name, intersect_##name, get_##name##_radius,       \
                                              __VA_ARGS__ }

static const OrrShapeClass sphere_class = { nullptr, intersect_sphere, get_sphere_radius };
DEFINE_SHAPE_CLASS (ellipsoid, .max_normal_change = 0.14f, .refine_hit = refine_ellipsoid_hit);
/* Only within a facet, since a bevel is about as narrow as the distance between such hits. */
DEFINE_SHAPE_CLASS (polyhedron, .max_normal_change = 1e-3f);

void
orr_shape_init (OrrShape *shape, guint32 seed, const OrrAppearance *appearance)
{
  *shape = (OrrShape){ &sphere_class };
  if (appearance->lumps > 0 && appearance->shape.facets > 0)
    {
      shape->klass = &polyhedron_class;
      orr_polyhedron_init (&shape->polyhedron, seed, appearance->lumps, &appearance->shape);
    }
  else if (appearance->lumps > 0)
    {
      shape->klass = &ellipsoid_class;
      orr_ellipsoid_init (&shape->ellipsoid, seed, appearance->lumps, &appearance->shape);
    }
}

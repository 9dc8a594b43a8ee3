#include "scene/shapes/polyhedron.h"

constexpr guint32 RANDOM_SALT = 0x46414345;
constexpr float BEVEL_WIDTH = 0.02f; /* over which the normals of adjacent facets blend, in body radii */
/* A facet that is seen edge-on is tilted by this sine, so that rays cross it at a finite depth. */
constexpr float MIN_NORMAL_Z = 1e-3f;

VFloat
orr_polyhedron_get_radius (const OrrPolyhedron *polyhedron, V3 direction)
{
  VFloat inverse_radius = {};

  for (int i = 0; i < ORR_N_SLABS; i++)
    {
      VFloat cosine = v3_dot_uniform (direction, polyhedron->slabs[i].normal);
      float center = polyhedron->slabs[i].center, half_width = polyhedron->slabs[i].half_width;

      inverse_radius =
          v_max (inverse_radius, v_max (cosine / (center + half_width), cosine / (center - half_width)));
    }
  return 1 / inverse_radius;
}

/* The distance of the farthest vertex from the center. Each vertex is where the planes of three slabs meet.
 */
static float
get_bounding_radius (const OrrPolyhedron *polyhedron)
{
  float max_radius = 0;

  for (int i = 0; i < ORR_N_SLABS; i++)
    for (int j = 0; j < i; j++)
      for (int k = 0; k < j; k++)
        {
          const int indices[3] = { i, j, k };

          for (int first_corner = 0; first_corner < 8; first_corner += LANES)
            {
              V3 vertex = {};
              VFloat determinant = {};

              /* Cramer's rule, with one lane for each choice of the slabs' sides. */
              for (int n = 0; n < 3; n++)
                {
                  auto slab = &polyhedron->slabs[indices[n]];
                  V3 cross = v3_cross (v3_splat (polyhedron->slabs[indices[(n + 1) % 3]].normal),
                                       v3_splat (polyhedron->slabs[indices[(n + 2) % 3]].normal));
                  VFloat side = v_to_float ((v_iota (first_corner) >> n & 1) * 2 - 1);

                  vertex = v3_add (vertex, v3_scale (cross, slab->center + side * slab->half_width));
                  determinant = v3_dot_uniform (cross, slab->normal);
                }

              VFloat radius = orr_polyhedron_get_radius (
                  polyhedron, v3_normalize (v3_scale (vertex, v_flip_sign (v_splat (1), determinant))));
              for (int lane = 0; lane < LANES; lane++)
                max_radius = MAX (max_radius, radius[lane]);
            }
        }
  return max_radius;
}

void
orr_polyhedron_init (OrrPolyhedron *polyhedron, guint32 seed, float irregularity, const OrrShapeParams *form)
{
  OrrRandom random = { orr_hash (seed, RANDOM_SALT) };
  float tilt = orr_random_range (&random, -30, 30), pitch = orr_random_range (&random, -30, 30);
  float aspect_ratio = 1 + irregularity * (0.3f + form->elongation), depth = irregularity * form->facets;
  OrrBasis axes = orr_basis_new (tilt, pitch);

  /* The normals lie on a jittered Fibonacci spiral, so that the facets surround the center. */
  for (int i = 0; i < ORR_N_SLABS; i++)
    {
      float longitude = i * 137.5f + orr_random_range (&random, -25, 25);
      float sin_latitude = (i + orr_random_range (&random, 0, 1)) / ORR_N_SLABS;
      OrrVec3 normal = orr_vec3_from_lon_lat (longitude, asinf (sin_latitude) * 180 / G_PI);

      normal.x /= aspect_ratio;

      float scale = 1 / sqrtf (orr_vec3_dot (normal, normal));
      polyhedron->slabs[i].normal = orr_basis_to_view (&axes, orr_vec3_scale (normal, scale));
      polyhedron->slabs[i].center = scale * depth * orr_random_range (&random, -0.16f, 0.16f);
      polyhedron->slabs[i].half_width = scale * (1 - depth * orr_random_range (&random, 0, 0.2f));
    }

  float scale = 1 / get_bounding_radius (polyhedron);
  for (int i = 0; i < ORR_N_SLABS; i++)
    {
      polyhedron->slabs[i].center *= scale;
      polyhedron->slabs[i].half_width *= scale;
    }
}

/* Also turns every normal towards the viewer, which orr_polyhedron_intersect() relies on. */
void
orr_polyhedron_transform_to_view (OrrPolyhedron *polyhedron, const OrrBasis *basis, double facing_longitude)
{
  for (int i = 0; i < ORR_N_SLABS; i++)
    {
      OrrVec3 *normal = &polyhedron->slabs[i].normal;

      orr_rotate_to_view (normal, basis, facing_longitude);
      if (normal->z < 0)
        {
          *normal = orr_vec3_scale (*normal, -1);
          polyhedron->slabs[i].center *= -1;
        }
      normal->z = MAX (normal->z, MIN_NORMAL_Z);
    }
}

/* Where rays cross the innermost of several planes, and the gradient of that depth over the screen. */
typedef struct
{
  VFloat z, slope_x, slope_y;
} PlaneCrossing;

VECTOR PlaneCrossing
select_crossing (VInt mask, VFloat z, float slope_x, float slope_y, PlaneCrossing other)
{
  return (PlaneCrossing){ v_select (mask, z, other.z), v_select (mask, v_splat (slope_x), other.slope_x),
                          v_select (mask, v_splat (slope_y), other.slope_y) };
}

/* Where rays enter and leave a polyhedron. A ray that misses leaves before it enters. */
typedef struct
{
  PlaneCrossing entry, exit;
  VFloat silhouette_distance; /* a lower bound: the distance to the line in which the two planes meet */
} RayInterval;

/* Clips view rays to POLYHEDRON, dilated by DILATION in the image plane. OFFSETS are the rays' distances from
 * each slab's center plane, at z = 0. */
VECTOR RayInterval
clip_rays (const OrrPolyhedron *polyhedron, const VFloat offsets[ORR_N_SLABS], float dilation)
{
  PlaneCrossing entry = { v_splat (G_MAXFLOAT) }, exit = { v_splat (-G_MAXFLOAT) };

  for (int i = 0; i < ORR_N_SLABS; i++)
    {
      auto slab = &polyhedron->slabs[i];
      float inverse_z = 1 / slab->normal.z, slope_x = slab->normal.x * inverse_z,
            slope_y = slab->normal.y * inverse_z;
      float half_width = slab->half_width;

      if (dilation > 0)
        half_width += dilation * sqrtf (slab->normal.x * slab->normal.x + slab->normal.y * slab->normal.y);

      VFloat front_z = (half_width - offsets[i]) * inverse_z, back_z = (-half_width - offsets[i]) * inverse_z;
      entry = select_crossing (front_z < entry.z, front_z, slope_x, slope_y, entry);
      exit = select_crossing (back_z > exit.z, back_z, slope_x, slope_y, exit);
    }

  V3 outward = { entry.slope_x - exit.slope_x, entry.slope_y - exit.slope_y, v_splat (0) };
  return (RayInterval){ entry, exit, (exit.z - entry.z) / v_sqrt (v3_dot (outward, outward) + 1e-6f) };
}

void
orr_polyhedron_intersect (const OrrPolyhedron *polyhedron, VFloat x, VFloat y, float pixel_size, float,
                          VHit *hit)
{
  VFloat offsets[ORR_N_SLABS];

  for (int i = 0; i < ORR_N_SLABS; i++)
    offsets[i] =
        x * polyhedron->slabs[i].normal.x + y * polyhedron->slabs[i].normal.y - polyhedron->slabs[i].center;

  RayInterval interval = clip_rays (polyhedron, offsets, 0);
  PlaneCrossing entry = interval.entry, exit = interval.exit;
  VFloat distance = interval.silhouette_distance;
  VInt is_near_miss = (distance > 0) & (distance < 0.5f * pixel_size);

  /* A facet that is seen edge-on would cover pixels along its plane, far beyond its edges. Dilation moves
   * that plane past them. */
  if (v_any (is_near_miss))
    distance = v_select (
        is_near_miss,
        v_max (distance, clip_rays (polyhedron, offsets, 0.5f * pixel_size).silhouette_distance), distance);

  /* A miss takes the depth of the flatter of its two planes, which is nearer to that of the silhouette. */
  VInt takes_entry =
      (distance < 0)
      | (v_abs (entry.slope_x) + v_abs (entry.slope_y) < v_abs (exit.slope_x) + v_abs (exit.slope_y));
  V3 position = { x, y, v_clamp (v_select (takes_entry, entry.z, exit.z), -1, 1) }, normal = {};

  for (int i = 0; i < ORR_N_SLABS; i++)
    {
      auto slab = &polyhedron->slabs[i];
      VFloat offset = offsets[i] + position.z * slab->normal.z;
      VFloat weight = v_linearstep (-BEVEL_WIDTH - pixel_size, 0, v_abs (offset) - slab->half_width);

      normal = v3_add (normal, v3_scale (v3_splat (slab->normal), v_flip_sign (weight, offset)));
    }
  normal.z = v_max (normal.z, v_splat (1e-3f));
  *hit = v_make_hit (position, v3_normalize (normal), v_max (distance, v_splat (-1)), pixel_size);
}

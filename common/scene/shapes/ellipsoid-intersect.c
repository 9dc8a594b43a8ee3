/* Intersects view rays with a displaced ellipsoid: a convex one by Newton's method, and any other by
 * marching. Each lane stops iterating by its own test, so that no result depends on the other lanes. */
#include "scene/shapes/ellipsoid-implicit.h"

constexpr int N_MARCH_STEPS = 7;
constexpr int MAX_ITERATIONS = 5;
constexpr float TOLERANCE = 0.05f; /* of the distance to the surface, in pixels */
/* A ray whose implicit function falls below minus this is far enough inside the silhouette for any outline.
 */
constexpr float INTERIOR_DEPTH = 0.06f;
/* How far the function between two march samples can fall below both. */
constexpr float MAX_MARCH_ERROR = 0.08f;
/* Half the shortest marched segment, for a ray that passes the surface at a distance. */
constexpr float MIN_HALF_SEGMENT = 0.35f;
/* Keeps a Newton step on a grazing ray from overshooting. */
constexpr float MIN_NEWTON_SLOPE = 0.2f;

/* A depth along a view ray, and the implicit function's value there. */
typedef struct
{
  VFloat z, value;
} RaySample;

/* What marching found along a vector of rays. */
typedef struct
{
  RaySample first;   /* the first sample inside the surface, or else the lowest */
  RaySample outside; /* the sample before that */
  RaySample minimum; /* the lowest sample, up to the first in the interior */
} MarchResult;

/* The implicit function's gradient at the points P of the view rays. */
VECTOR V3
evaluate_gradient (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, V3 p)
{
  V3 unit = v3_normalize (transform_to_unit_sphere (ellipsoid, p));
  V3 sum = v3_add (v3_add (v3_scale (v3_splat (ellipsoid->axes.x), unit.x * ellipsoid->inverse_radii.x),
                           v3_scale (v3_splat (ellipsoid->axes.y), unit.y * ellipsoid->inverse_radii.y)),
                   v3_scale (v3_splat (ellipsoid->axes.z), unit.z * ellipsoid->inverse_radii.z));

  /* A cosine within 0.001, since the derivative of approximate_sin() has corners that would show in the
   * shading. */
#pragma GCC unroll 9
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    {
      VFloat parabola = approximate_sin (rays->phases[i] + rays->frequencies[i] * p.z + 0.25f);
      VFloat slope = parabola * (0.775f + 0.225f * v_abs (parabola))
                     * (2 * (float) G_PI * ellipsoid->waves[i].amplitude);

      sum = v3_add (sum, v3_scale (v3_splat (ellipsoid->waves[i].wave_vector), slope));
    }
  if (ellipsoid->crease.depth == 0)
    return sum;

  VFloat offset = rays->crease_start + rays->crease_slope * p.z,
         distance = v_sqrt (offset * offset + CREASE_ROUNDING);
  return v3_add (sum,
                 v3_scale (v3_splat (ellipsoid->crease.gradient),
                           v_max_zero (1 - distance) * offset / distance * (-2 * ellipsoid->crease.depth)));
}

/* Solves norm (z) = INTERCEPT + SLOPE z, and returns the nearer root, or the closest approach if there is
 * none. Sets *MIDDLE to that approach. */
VECTOR VFloat
solve_norm (const RayCoefficients *rays, VFloat intercept, VFloat slope, VFloat *middle)
{
  VFloat inverse_quadratic = 1 / (rays->quadratic - slope * slope);

  *middle = (intercept * slope - 0.5f * rays->linear) * inverse_quadratic;
  return *middle
         + v_sqrt (
             v_max_zero (*middle * *middle - (rays->constant - intercept * intercept) * inverse_quadratic));
}

/* Returns the hit's depth and the ray's lowest value. Each step replaces the waves by their tangent, which
 * leaves a quadratic equation, and so stays well-conditioned at the silhouette. */
VECTOR RaySample
intersect_convex (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, float pixel_size)
{
  VFloat middle;
  RaySample result = { solve_norm (rays, v_splat (1), v_splat (0), &middle) };
  VInt is_active = v_splat_int (-1);

  for (int iteration = 0; iteration < MAX_ITERATIONS && v_any (is_active); iteration++)
    {
      VFloat height = v_splat (1), slope = {};

#pragma GCC unroll 9
      for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
        {
          VFloat t = reduce_turns (rays->phases[i] + rays->frequencies[i] * result.z);
          float amplitude = 16 * ellipsoid->waves[i].amplitude;

          height -= amplitude * t * (0.5f - v_abs (t));
          slope -= (2 * amplitude) * rays->frequencies[i] * (0.25f - v_abs (t));
        }

      VFloat intercept = height - slope * result.z, z = solve_norm (rays, intercept, slope, &middle);
      VFloat change = z - result.z;
      result.z = v_select (is_active, z, result.z);
      result.value =
          v_select (is_active, evaluate_norm (rays, middle) - intercept - slope * middle, result.value);
      /* The tangent's error is about a quarter of the squared change. */
      is_active &= change * change > 4 * TOLERANCE * pixel_size;
    }
  return result;
}

VECTOR RaySample
select_sample (VInt mask, RaySample if_set, RaySample if_clear)
{
  return (RaySample){ v_select (mask, if_set.z, if_clear.z), v_select (mask, if_set.value, if_clear.value) };
}

VECTOR RaySample
sample_ray (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, VFloat z)
{
  return (RaySample){ z, evaluate_implicit (rays, ellipsoid, z) };
}

/* Returns the vertex of the parabola through the values at CENTER and at STEP to either side; or CENTER, if
 * its value is lower. */
VECTOR RaySample
refine_minimum (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, RaySample center,
                VFloat step)
{
  VFloat value_in_front = evaluate_implicit (rays, ellipsoid, center.z + step),
         value_behind = evaluate_implicit (rays, ellipsoid, center.z - step);
  VFloat shift = v_clamp (0.5f * (value_behind - value_in_front)
                              / v_max (value_in_front + value_behind - 2 * center.value, v_splat (1e-6f)),
                          -1.5f, 1.5f);
  RaySample vertex = sample_ray (rays, ellipsoid, center.z + shift * step);

  return select_sample (vertex.value < center.value, vertex, center);
}

/* Returns the local minimum near SAMPLE, which is one of a march by STEP. */
VECTOR RaySample
find_minimum (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, RaySample sample,
              VFloat step)
{
  return refine_minimum (rays, ellipsoid, refine_minimum (rays, ellipsoid, sample, step * 0.6f), step * 0.2f);
}

/* Returns the lowest of a march's SAMPLES that are more than MIN_DISTANCE from the depth Z. */
VECTOR RaySample
get_lowest_distant_sample (const RaySample samples[N_MARCH_STEPS + 1], VFloat z, VFloat min_distance)
{
  RaySample lowest = { z, v_splat (1) };

  for (int i = 0; i <= N_MARCH_STEPS; i++)
    lowest = select_sample ((v_abs (samples[i].z - z) > min_distance) & (samples[i].value < lowest.value),
                            samples[i], lowest);
  return lowest;
}

/* Marches from START_Z away from the viewer, by STEP at a time, until a value is below STOP_VALUE. Sets
 * SAMPLES, all of which are valid for a ray that does not stop. */
VECTOR MarchResult
march_rays (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, VFloat start_z, VFloat step,
            VFloat stop_value, RaySample samples[N_MARCH_STEPS + 1])
{
  RaySample last = samples[0] = sample_ray (rays, ellipsoid, start_z);
  MarchResult result = { last, last, last };

  for (int i = 1; i <= N_MARCH_STEPS && v_any (result.minimum.value >= stop_value); i++)
    {
      RaySample next = samples[i] = sample_ray (rays, ellipsoid, start_z - step * (float) i);
      VInt is_better = (result.first.value >= 0) & (next.value < result.first.value);

      result.outside = select_sample (is_better, last, result.outside);
      result.first = select_sample (is_better, next, result.first);
      result.minimum = select_sample (
          (result.minimum.value >= stop_value) & (next.value < result.minimum.value), next, result.minimum);
      last = next;
    }
  return result;
}

/* Returns the z of the root between the samples OUTSIDE and INSIDE, by regula falsi. Where INSIDE's value is
 * not negative the ray misses, and the result is INSIDE's z. IS_GRAZING marks the lanes that start by
 * bisection, since a secant converges slowly on the flat end of a grazing ray. */
VECTOR VFloat
find_root (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, RaySample outside,
           RaySample inside, VInt is_grazing, float pixel_size)
{
  VInt is_active = inside.value < 0, is_accurate = {};
  VFloat z = inside.z;

  for (int i = 0; v_any (is_active); i++)
    {
      VFloat weight = v_saturate (outside.value / v_max (outside.value - inside.value, v_splat (1e-9f)));

      z = v_select (
          is_active,
          v_mix (outside.z, inside.z, i == 0 ? v_select (is_grazing, v_splat (0.5f), weight) : weight), z);
      is_active &= ~is_accurate;
      if (i == MAX_ITERATIONS - 1 || !v_any (is_active))
        break;

      RaySample middle = sample_ray (rays, ellipsoid, z);
      inside = select_sample (middle.value < 0, middle, inside);
      outside = select_sample (middle.value < 0, outside, middle);
      /* One more secant, which needs no evaluation, reduces the error about tenfold. */
      is_accurate = v_abs (middle.value) < 10 * TOLERANCE * pixel_size;
    }
  return z;
}

/* Like intersect_convex(), for any shape. The surface lies between the ellipsoids of min_norm and max_norm,
 * so only that shell is marched. */
VECTOR RaySample
intersect_by_marching (const RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, float pixel_size,
                       float max_value)
{
  VFloat middle, zero = {};
  VFloat start_z = solve_norm (rays, v_splat (ellipsoid->max_norm), zero, &middle);
  VFloat core_z = solve_norm (rays, v_splat (ellipsoid->min_norm), zero, &middle);
  VInt hits_core = core_z > middle;
  float interior_value = -INTERIOR_DEPTH - 3 * pixel_size;

  start_z = v_select (hits_core, start_z, v_max (start_z, middle + MIN_HALF_SEGMENT));

  VFloat step = (start_z - v_select (hits_core, core_z, 2 * middle - start_z)) * (1.f / N_MARCH_STEPS);
  RaySample samples[N_MARCH_STEPS + 1];
  MarchResult march = march_rays (rays, ellipsoid, start_z, step,
                                  v_select (hits_core, zero, v_splat (interior_value)), samples);
  VFloat min_value =
      v_select (hits_core | (march.minimum.value < interior_value), v_splat (-1), march.minimum.value);
  VInt is_grazing = (min_value >= interior_value) & (min_value < max_value + MAX_MARCH_ERROR);
  if (v_any (is_grazing))
    {
      RaySample minimum = find_minimum (rays, ellipsoid, march.minimum, step);

      min_value = v_select (is_grazing, minimum.value, min_value);
      march.first = select_sample (is_grazing & (march.first.value >= 0), minimum, march.first);

      /* A ray that grazes one lump may enter another between two samples. Missing that would leave a slit. */
      RaySample other = get_lowest_distant_sample (samples, minimum.z, 0.6f * step);
      VInt may_be_lower =
          is_grazing & (min_value > -pixel_size) & (other.value < min_value + 0.5f * MAX_MARCH_ERROR);
      if (v_any (may_be_lower))
        {
          other = find_minimum (rays, ellipsoid, other, step);

          VInt is_lower = may_be_lower & (other.value < min_value),
               is_first = is_lower & (march.first.value >= 0);
          min_value = v_select (is_lower, other.value, min_value);
          march.first = select_sample (is_first, other, march.first);
          march.outside =
              select_sample (is_first, sample_ray (rays, ellipsoid, other.z + step), march.outside);
        }
    }
  return (RaySample){ find_root (rays, ellipsoid, march.outside, march.first, is_grazing, pixel_size),
                      min_value };
}

/* Computes RAYS for the view rays through X, Y, with z as the distance. */
VECTOR void
view_rays_init (RayCoefficients *rays, const OrrDisplacedEllipsoid *ellipsoid, VFloat x, VFloat y)
{
  ray_coefficients_init (rays, ellipsoid, (V3){ x, y, v_splat (0) }, v3_splat ((OrrVec3){ 0, 0, 1 }));
}

void
orr_ellipsoid_refine_hit (const OrrDisplacedEllipsoid *ellipsoid, VHit *hit)
{
  RayCoefficients rays;

  view_rays_init (&rays, ellipsoid, hit->position.x, hit->position.y);

  V3 gradient = evaluate_gradient (&rays, ellipsoid, hit->position);
  hit->position.z -=
      evaluate_implicit (&rays, ellipsoid, hit->position.z) / v_max (gradient.z, v_splat (MIN_NEWTON_SLOPE));
  gradient.z = v_max_zero (gradient.z);
  hit->normal = v3_normalize (gradient);
}

void
orr_ellipsoid_intersect (const OrrDisplacedEllipsoid *ellipsoid, VFloat x, VFloat y, float pixel_size,
                         float margin, VHit *hit)
{
  /* An upper bound of the implicit function within the margin of the surface. */
  float max_value = 1.5f * margin * MAX (ellipsoid->inverse_radii.y, ellipsoid->inverse_radii.z);
  RayCoefficients rays;

  view_rays_init (&rays, ellipsoid, x, y);

  VFloat squared_max_norm = v_splat ((ellipsoid->max_norm + max_value) * (ellipsoid->max_norm + max_value));
  VInt is_near = (rays.constant - squared_max_norm) * rays.quadratic < 0.25f * rays.linear * rays.linear;
  if (!v_any (is_near))
    {
      V3 outward = v3_normalize ((V3){ x, y, v_splat (0) });

      *hit = v_make_hit (outward, outward, v_splat (ORR_FAR_DISTANCE), pixel_size);
      return;
    }

  RaySample result = ellipsoid->is_convex ? intersect_convex (&rays, ellipsoid, pixel_size)
                                          : intersect_by_marching (&rays, ellipsoid, pixel_size, max_value);
  V3 position = { x, y, result.z }, gradient = evaluate_gradient (&rays, ellipsoid, position);
  VFloat distance = result.value / v_sqrt (v_max (v3_dot (gradient, gradient), v_splat (1e-6f)));

  gradient.z = v_select_or_zero (result.value < 0, v_max_zero (gradient.z));
  *hit = v_make_hit (position, v3_normalize (gradient),
                     v_select (is_near & (result.value < max_value), distance, v_splat (ORR_FAR_DISTANCE)),
                     pixel_size);
}

/* Generates a displaced ellipsoid, and rotates it. */
#include "scene/shapes/ellipsoid-implicit.h"

constexpr guint32 RANDOM_SALT = 0x4c554d50;
constexpr int N_RADIUS_SAMPLES = 768;
constexpr float MAX_CONVEX_IRREGULARITY = 0.15f;

/* Finds the implicit function's root along DIRECTION by bisection. */
VFloat
orr_ellipsoid_get_radius (const OrrDisplacedEllipsoid *ellipsoid, V3 direction)
{
  VFloat radius = v_splat (0), step = v_splat (1);
  RayCoefficients rays;

  ray_coefficients_init (&rays, ellipsoid, (V3){}, direction);
  for (int i = 0; i < 12; i++, step *= 0.5f)
    radius += v_select_or_zero (evaluate_implicit (&rays, ellipsoid, radius + step) < 0, step);
  return radius;
}

/* Sets ELLIPSOID's min_norm and max_norm, and returns its largest radius, all over a Fibonacci spiral of
 * directions. */
static float
measure_surface (OrrDisplacedEllipsoid *ellipsoid)
{
  float max_radius = 0;

  ellipsoid->min_norm = G_MAXFLOAT;
  ellipsoid->max_norm = 0;
  for (int i = 0; i < N_RADIUS_SAMPLES; i += LANES)
    {
      VFloat y = v_get_pixel_centers (i) * (2.f / N_RADIUS_SAMPLES) - 1,
             longitude = v_get_pixel_centers (i) * 0.381966f, cos_latitude = v_sqrt (1 - y * y);
      V3 direction = { v_sin (longitude) * cos_latitude, y, v_cos (longitude) * cos_latitude };
      V3 local = transform_to_unit_sphere (ellipsoid, direction);
      VFloat radius = orr_ellipsoid_get_radius (ellipsoid, direction),
             norm = radius * v_sqrt (v3_dot (local, local));

      for (int lane = 0; lane < LANES; lane++)
        {
          max_radius = MAX (max_radius, radius[lane]);
          ellipsoid->min_norm = MIN (ellipsoid->min_norm, norm[lane]);
          ellipsoid->max_norm = MAX (ellipsoid->max_norm, norm[lane]);
        }
    }
  return max_radius;
}

/* Gives ELLIPSOID, whose axes and waves are set, the FORM to the degree IRREGULARITY. */
static void
apply_form (OrrDisplacedEllipsoid *ellipsoid, const OrrShapeParams *form, float irregularity,
            OrrRandom *random)
{
  float elongation = form->elongation * irregularity, waist = form->waist * irregularity;
  float ridge = waist > 0 ? 0 : form->equatorial_ridge * irregularity;

  ellipsoid->inverse_radii.y = MAX (1, ellipsoid->inverse_radii.y + elongation);
  ellipsoid->inverse_radii.z = MAX (1, ellipsoid->inverse_radii.z + elongation);
  /* Lower waves leave a ridge or a waist recognizable. */
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    ellipsoid->waves[i].amplitude *= (1 - 0.5f * waist) * (1 - 0.75f * ridge);
  ellipsoid->crease.gradient =
      waist > 0 ? orr_vec3_scale (ellipsoid->axes.x, 1.55f) : (OrrVec3){ 0, 1.1f, 0 };
  ellipsoid->crease.offset = waist > 0 ? orr_random_range (random, 0.04f, 0.26f) : 0;
  ellipsoid->crease.depth = waist > 0 ? 0.72f * waist : -0.3f * ridge;
}

void
orr_ellipsoid_init (OrrDisplacedEllipsoid *ellipsoid, guint32 seed, float irregularity,
                    const OrrShapeParams *form)
{
  OrrRandom random = { orr_hash (seed, RANDOM_SALT) };
  float tilt = orr_random_range (&random, -30, 30), pitch = orr_random_range (&random, -30, 30);

  ellipsoid->axes = orr_basis_new (tilt, pitch);
  ellipsoid->inverse_radii.x = 1;
  ellipsoid->inverse_radii.y = 1 + irregularity * irregularity * orr_random_range (&random, 0.25f, 0.6f);
  ellipsoid->inverse_radii.z = 1 + irregularity * irregularity * orr_random_range (&random, 0.15f, 0.45f);
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    {
      float frequency = 0.55f * powf (1.26f, i), longitude = orr_random_range (&random, 0, 360),
            sin_latitude = orr_random_range (&random, -1, 1);

      ellipsoid->waves[i].wave_vector =
          orr_vec3_scale (orr_vec3_from_lon_lat (longitude, asinf (sin_latitude) * 180 / G_PI), frequency);
      ellipsoid->waves[i].phase = orr_random_range (&random, 0, 1);
      ellipsoid->waves[i].amplitude =
          0.038f * powf (irregularity, 0.55f + 0.12f * i) / powf (frequency, 1.2f);
    }
  apply_form (ellipsoid, form, irregularity, &random);
  ellipsoid->is_convex = irregularity <= MAX_CONVEX_IRREGULARITY && ellipsoid->crease.depth == 0;

  /* Scales the surface to fit the unit sphere. The tolerance allows for a peak between the samples. */
  float tolerance = 0.015f * sqrtf (irregularity), scale = measure_surface (ellipsoid) * (1 + tolerance);
  ellipsoid->inverse_radii = orr_vec3_scale (ellipsoid->inverse_radii, scale);
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    ellipsoid->waves[i].wave_vector = orr_vec3_scale (ellipsoid->waves[i].wave_vector, scale);
  ellipsoid->crease.gradient = orr_vec3_scale (ellipsoid->crease.gradient, scale);
  ellipsoid->min_norm = MAX (ellipsoid->min_norm - 0.05f, 0);
  ellipsoid->max_norm += 2 * tolerance;
}

void
orr_ellipsoid_transform_to_view (OrrDisplacedEllipsoid *ellipsoid, const OrrBasis *basis,
                                 double facing_longitude)
{
  orr_rotate_to_view (&ellipsoid->axes.x, basis, facing_longitude);
  orr_rotate_to_view (&ellipsoid->axes.y, basis, facing_longitude);
  orr_rotate_to_view (&ellipsoid->axes.z, basis, facing_longitude);
  orr_rotate_to_view (&ellipsoid->crease.gradient, basis, facing_longitude);
  for (int i = 0; i < ORR_N_DISPLACEMENT_WAVES; i++)
    orr_rotate_to_view (&ellipsoid->waves[i].wave_vector, basis, facing_longitude);
}

/* Places tectonic plates and hotspots, and samples their relative motion (plates.h). */
#include "world/stages/plates.h"
#include "simd/geometry.h"

/* A plate contributes to the motion where its site's cosine is within this much of the nearest site's. */
constexpr float BLEND_RANGE = 0.45f;
constexpr float VOLCANO_SPACING = 2.1f; /* along a hotspot chain, in radii of its youngest volcano */

static OrrVec3
get_cross_product (OrrVec3 a, OrrVec3 b)
{
  return (OrrVec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static OrrVec3
draw_direction (OrrRandom *random)
{
  return orr_cap_new_random (random, 1, 1, 1).center;
}

/* Draws the sites by rejection sampling with a minimum separation: two close sites would widen the range
 * between them to the size of a continent. The exclusion zones cover 29 % of the sphere, well below the
 * jamming limit of 55 %, so the loop ends. */
static void
scatter_sites (OrrPlates *plates, OrrRandom *random)
{
  float max_cosine = 1 - 2.34f / plates->n_plates;

  for (int n_placed = 0; n_placed < plates->n_plates;)
    {
      OrrVec3 site = plates->plates[n_placed].site = draw_direction (random);
      bool is_separated = true;

      for (int i = 0; i < n_placed; i++)
        is_separated &= orr_vec3_dot (site, plates->plates[i].site) < max_cosine;
      n_placed += is_separated;
    }
}

static OrrHotspot
create_hotspot (const OrrPlates *plates, OrrRandom *random)
{
  OrrHotspot hotspot = { .center = orr_cap_new_random (random, 0.85f, 1, 1).center };
  const OrrPlate *plate = plates->plates;

  for (int i = 1; i < plates->n_plates; i++)
    if (orr_vec3_dot (plates->plates[i].site, hotspot.center) > orr_vec3_dot (plate->site, hotspot.center))
      plate = &plates->plates[i];

  OrrVec3 velocity = get_cross_product (plate->angular_velocity, hotspot.center);
  float speed = sqrtf (orr_vec3_dot (velocity, velocity)) + 1e-6f;

  hotspot.along = orr_vec3_scale (velocity, 1 / speed);
  hotspot.across = get_cross_product (hotspot.center, hotspot.along);
  hotspot.curvature = CLAMP (orr_vec3_dot (plate->angular_velocity, hotspot.center) / speed, -2, 2);
  hotspot.length = 0.25f + 0.3f * speed;
  hotspot.radius = orr_random_range (random, 0.035f, 0.06f);
  return hotspot;
}

void
orr_plates_init (OrrPlates *plates, guint32 seed, int n_plates, int n_hotspots)
{
  OrrRandom random = { seed, 0 };

  plates->seed = seed;
  plates->n_plates = CLAMP (n_plates, 4, MAX_PLATES);
  plates->n_hotspots = CLAMP (n_hotspots, 0, MAX_HOTSPOTS);
  scatter_sites (plates, &random);
  for (int i = 0; i < plates->n_plates; i++)
    {
      OrrVec3 pole = draw_direction (&random);

      plates->plates[i].angular_velocity = orr_vec3_scale (pole, orr_random_range (&random, 0.7f, 1.2f));
      plates->plates[i].buoyancy = 1 - 2.f * i / (plates->n_plates - 1);
    }
  for (int i = 0; i < plates->n_hotspots; i++)
    plates->hotspots[i] = create_hotspot (plates, &random);
}

VFloat
v_plates_get_boundary_distance (const OrrPlates *plates, V3 p)
{
  VFloat max_cosine = v_splat (-2), second_cosine = max_cosine;

  for (int i = 0; i < plates->n_plates; i++)
    {
      VFloat cosine = v3_dot_uniform (p, plates->plates[i].site);

      second_cosine = v_max (second_cosine, v_min (cosine, max_cosine));
      max_cosine = v_max (max_cosine, cosine);
    }
  return max_cosine - second_cosine;
}

/* The convergence is the regression slope of the nearby plates' velocities on their sites, negated. Between
 * two plates that is the closing speed over the distance of the sites. Unlike the closing speed of the two
 * nearest plates, it is continuous around triple junctions. */
VPlateMotion
v_plates_sample_motion (const OrrPlates *plates, V3 p)
{
  VFloat cosines[MAX_PLATES], max_cosine = v_splat (-2), nearest_buoyancy = {};

  for (int i = 0; i < plates->n_plates; i++)
    {
      cosines[i] = v3_dot_uniform (p, plates->plates[i].site);
      nearest_buoyancy =
          v_select (cosines[i] > max_cosine, v_splat (plates->plates[i].buoyancy), nearest_buoyancy);
      max_cosine = v_max (max_cosine, cosines[i]);
    }

  VFloat total_weight = {}, buoyancy = {}, site_dot_velocity = {};
  V3 site = {}, angular_velocity = {};
  for (int i = 0; i < plates->n_plates; i++)
    {
      const OrrPlate *plate = &plates->plates[i];
      VFloat weight = v_square (v_square (v_max_zero (1 + (cosines[i] - max_cosine) * (1 / BLEND_RANGE))));

      if (!v_any (weight > 0))
        continue;
      total_weight += weight;
      buoyancy += weight * plate->buoyancy;
      site = v3_add (site, v3_scale (v3_splat (plate->site), weight));
      angular_velocity = v3_add (angular_velocity, v3_scale (v3_splat (plate->angular_velocity), weight));
      site_dot_velocity +=
          weight * v3_dot_uniform (p, get_cross_product (plate->site, plate->angular_velocity));
    }

  VFloat scale = 1 / total_weight;
  site = v3_scale (site, scale);

  VFloat covariance = (site_dot_velocity - v3_dot (site, v3_cross (angular_velocity, p))) * scale,
         variance = v_max_zero (1 - v3_dot (site, site)) + 1e-3f;
  return (VPlateMotion){
    .convergence = -covariance / variance * sqrtf (13.f / plates->n_plates),
    .buoyancy = buoyancy * scale,
    .polarity = v_clamp ((nearest_buoyancy - buoyancy * scale) / variance * 4, -1, 1),
  };
}

VFloat
v_plates_sample_hotspots (const OrrPlates *plates, V3 p)
{
  VFloat height = {};

  for (const OrrHotspot *hotspot = plates->hotspots; hotspot < plates->hotspots + plates->n_hotspots;
       hotspot++)
    {
      VInt is_near = v3_dot_uniform (p, hotspot->center) > 0.75f;

      if (!v_any (is_near))
        continue;

      VFloat along = v3_dot_uniform (p, hotspot->along), age = v_saturate (along * (1 / hotspot->length));
      VFloat across = v3_dot_uniform (p, hotspot->across) - along * along * (hotspot->curvature / 2);
      VFloat overshoot = along - age * hotspot->length;
      VFloat volcanoes =
          0.72f + 0.28f * v_cos (along * (1 + age * 0.5f) / (VOLCANO_SPACING * hotspot->radius));
      VFloat profile = v_bell ((across * across + overshoot * overshoot)
                               / v_square (hotspot->radius * (1.7f - 0.6f * age)));

      /* A volcano subsides as it ages. */
      height = v_max (height, v_select_or_zero (is_near, profile * volcanoes * (1 - 0.45f * age)));
    }
  return height;
}

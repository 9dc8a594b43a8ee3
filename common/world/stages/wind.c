/* Places cyclones, and traces directions backwards through them and the turbulence (wind.h). */
#include "world/stages/wind.h"
#include "simd/geometry.h"
#include "world/field.h"

constexpr int MAX_PLACEMENT_ATTEMPTS = 16;
constexpr float INFLUENCE_FACTOR = 1.2f; /* in cyclone radii; see orr_cap_new() */
constexpr float CYCLONE_TURNS = 1;
constexpr float CORE_FRACTION = 0.6f; /* of a cyclone's radius: the part that turns during the loop */

void
orr_wind_init (OrrWind *wind, OrrRandom *random, float turbulence)
{
  orr_flow_init (&wind->flow, random);
  wind->turbulence = turbulence;
  wind->n_cyclones = 0;
}

/* Whether CAP overlaps no cyclone of WIND, apart from their calm fringes. */
static bool
is_disjoint (const OrrWind *wind, const OrrSphericalCap *cap)
{
  for (int i = 0; i < wind->n_cyclones; i++)
    if (orr_vec3_dot (cap->center, wind->caps[i].center) > cosf (0.9f * (cap->radius + wind->caps[i].radius)))
      return false;
  return true;
}

void
orr_wind_add_cyclones (OrrWind *wind, OrrWorld *world, OrrRandom *random, int n_cyclones, float radius)
{
  for (int i = 0; i < MIN (n_cyclones, ORR_MAX_WIND_CYCLONES); i++)
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++)
      {
        OrrSphericalCap cap =
            orr_cap_new_random (random, i ? 0.9f : 0.5f, radius / sqrtf (1 + 0.35f * i), INFLUENCE_FACTOR);

        if (i == 0)
          cap = orr_cap_new (cap.latitude, 0.1f * cap.longitude - 0.25f, cap.radius, INFLUENCE_FACTOR);
        if (!is_disjoint (wind, &cap))
          continue;

        OrrVortex cyclone = { .aspect_ratio = 1, .turns = -copysignf (CYCLONE_TURNS, cap.latitude) };
        wind->caps[wind->n_cyclones] = cap;
        wind->cyclones[wind->n_cyclones++] = cyclone;
        orr_world_add_rotor (
            world, orr_vortex_get_rotor (&cap, &cyclone, CORE_FRACTION,
                                         world->maps & ORR_MAP_CLOUDS ? ORR_MAP_CLOUDS : ORR_MAP_SURFACE));
        break;
      }
}

V3
v3_wind_trace (const OrrWind *wind, V3 p, VFloat *displacement)
{
  V3 origin = p;
  VFloat turbulence = v_splat (wind->turbulence);

  /* The cyclones come first, so that the turbulence does not move their centers. */
  for (int i = 0; i < wind->n_cyclones; i++)
    origin = apply_curl (&wind->caps[i], &wind->cyclones[i], origin, get_curl_weight (&wind->caps[i], p));
  if (wind->turbulence > 0)
    orr_flow_advect (&wind->flow, INFINITY, 0, FIELD_SPACING * 0.7f, 0, &origin, &turbulence, 1);
  displacement[0] = origin.x - p.x;
  displacement[1] = origin.y - p.y;
  displacement[2] = origin.z - p.z;
  return origin;
}

VFloat
v_wind_get_eye_distance (const OrrWind *wind, V3 p)
{
  VFloat distance = v_splat (1);

  for (int i = 0; i < wind->n_cyclones; i += 2)
    distance = v_min (distance, v_cap_get_coords (&wind->caps[i], p).distance);
  return distance;
}

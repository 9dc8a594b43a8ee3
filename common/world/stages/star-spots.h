/* Groups of dark spots on a star. The umbra is a spot's dark core, and the penumbra its fringe. */
#pragma once

#include "world/antialias.h"
#include "world/caps.h"

constexpr int MAX_SPOT_GROUPS = 16;
constexpr int SPOTS_PER_GROUP = 5;

typedef struct
{
  OrrSphericalCap groups[MAX_SPOT_GROUPS], spots[MAX_SPOT_GROUPS * SPOTS_PER_GROUP];
  int n_groups;
  guint32 seed;
} OrrStarSpots;

/* Appends a group to SPOTS, which must not be full: a large leading spot and smaller trailing ones, up to
 * MAX_LATITUDE, in radians. SCALE multiplies their size. Groups alternate between the hemispheres. */
static inline void
orr_star_spots_add_group (OrrStarSpots *spots, OrrRandom *random, float scale, float max_latitude)
{
  constexpr float INFLUENCE_FACTOR = 1.9f; /* in spot radii; see orr_cap_new() */
  int group = spots->n_groups++;
  float latitude = orr_random_range (random, 0.12f, max_latitude) * (group % 2 ? -1 : 1);
  float longitude = group * 2.4f + orr_random_range (random, -0.5f, 0.5f);
  float size = orr_random_range (random, 0.04f, 0.085f) * (group ? 1 : 1.25f) * scale;

  spots->groups[group] = orr_cap_new (latitude, longitude, size * 4.5f, 1);
  for (int i = 0; i < SPOTS_PER_GROUP; i++)
    {
      float westward_offset = i ? orr_random_range (random, -0.6f, 2.6f) : -1.5f,
            northward_offset = orr_random_range (random, -0.9f, 0.9f);
      float radius = i ? size * orr_random_range (random, 0.15f, 0.5f) : size;

      spots->spots[group * SPOTS_PER_GROUP + i] =
          orr_cap_new (CLAMP (latitude + northward_offset * size, -1.5f, 1.5f),
                       longitude - westward_offset * size, radius, INFLUENCE_FACTOR + 0.045f / radius);
    }
}

/* The coverage of the spots' dark cores and of their fringes, and the radial filaments in the fringes. */
typedef struct
{
  VFloat umbra, penumbra, filaments;
} VStarSpotSample;

/* Combines the spots at P, which is within 0.045 of the direction at column X. CAP_INDEX indexes SPOTS->spots
 * for the row. OUTLINE_NOISE, about −½..½, perturbs the radius of each spot. */
VECTOR VStarSpotSample
v_star_spots_sample (const OrrStarSpots *spots, const OrrRowGeometry *geometry,
                     const OrrCapRowIndex *cap_index, int x, V3 p, VFloat outline_noise)
{
  VStarSpotSample sample = {};

  ORR_EACH_CAP (i, cap_index, x)
    {
      VTangentCoords coords = v_cap_get_coords (&spots->spots[i], p);
      VFloat streaks = v_cap_sample_streaks (coords, MIN (spots->spots[i].radius * 110, 10), spots->seed + i)
                       * orr_get_detail_weight (geometry, 60);
      VFloat distance = coords.distance * (1 + v_max (outline_noise, v_splat (-0.33f))) + 0.07f * streaks,
             edge = v_smoothstep (1.25f, 0.8f, distance);

      sample = (VStarSpotSample) { v_max (sample.umbra, v_smoothstep (0.55f, 0.3f, distance)),
                                   v_max (sample.penumbra, edge), v_mix (sample.filaments, streaks, edge) };
    }
  return sample;
}

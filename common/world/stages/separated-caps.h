/* Distributes spherical caps (world/caps.h) more evenly than at random. */
#pragma once

#include "simd/geometry.h"
#include "world/caps.h"

/* Of N_CANDIDATES results of orr_cap_new_random(), returns the one that is farthest from the N_CAPS centers
 * of CAPS: Mitchell's best-candidate sampling. */
static inline OrrSphericalCap
orr_cap_new_separated (OrrRandom *random, float max_sin_latitude, float radius, float influence_factor,
                       const OrrSphericalCap *caps, int n_caps, int n_candidates)
{
  OrrSphericalCap best = {};
  float best_cosine = 2;

  for (int i = 0; i < n_candidates; i++)
    {
      OrrSphericalCap candidate = orr_cap_new_random (random, max_sin_latitude, radius, influence_factor);
      float nearest_cosine = -1;

      for (int j = 0; j < n_caps; j++)
        nearest_cosine = MAX (nearest_cosine, orr_vec3_dot (candidate.center, caps[j].center));
      if (nearest_cosine < best_cosine)
        {
          best_cosine = nearest_cosine;
          best = candidate;
        }
    }
  return best;
}

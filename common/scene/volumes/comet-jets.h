/* Jets of gas from vents on a comet's nucleus (nucleus.h), in its view space and radii. They turn with it,
 * are strongest in sunlight, and bend into the tail. */
#pragma once

#include "scene/volumes/nucleus.h"
#include "world/generators/comet.h"

constexpr int MAX_COMET_JETS = 8;
constexpr float JET_VENT_RADIUS = 0.45f; /* the distance from the center at which a jet starts */

typedef struct
{
  int n_jets;
  float strength;                     /* 0 for no jets */
  float reach;                        /* from the center */
  OrrVec3 directions[MAX_COMET_JETS]; /* unit vectors in body space */
} OrrCometJets;

/* The jets at a vector of pixels. It is the same in every frame. */
typedef struct
{
  VFloat x, y;     /* the unit direction in which gas leaves the nucleus to reach the pixel */
  VFloat distance; /* from the center */
  VFloat azimuth;  /* of X, Y, in turns */
  VInt is_visible;
} VCometJetRay;

/* The optical depths of the jets on either side of the nucleus. */
typedef struct
{
  VFloat in_front, behind;
} VCometJetSample;

static inline OrrCometJets
orr_comet_jets_new (const OrrWorldParams *world)
{
  OrrRandom random = { orr_hash (world->seed, 20) };
  OrrCometJets jets = { ceil (world->activity * MAX_COMET_JETS), 0.6f + 0.8f * world->activity,
                        1 + world->tunings[ORR_COMET_JET_LENGTH] };

  /* Steps of the golden angle spread any number of vents evenly. */
  for (int i = 0; i < jets.n_jets; i++)
    {
      float longitude = 137.5f * i + orr_random_range (&random, 0, 40);

      jets.directions[i] = orr_vec3_from_lon_lat (longitude, orr_random_range (&random, -60, 25));
    }
  return jets;
}

VECTOR VCometJetRay
trace_comet_jets (const OrrCometJets *jets, VDiscCoords coords)
{
  /* Radiation pressure displaces the gas by the square of its age. */
  VFloat y = coords.y - (v_square (coords.x) + v_square (coords.y)) * (0.45f / jets->reach);
  VFloat inverse_length = 1 / v_sqrt (v_square (coords.x) + y * y + 1e-9f);
  VFloat distance = v_sqrt (v_square (coords.x) + v_square (coords.y));

  return (VCometJetRay) { coords.x * inverse_length, y * inverse_length, distance, v_atan2 (y, coords.x),
                          distance < jets->reach };
}

/* Samples the jets of a nucleus whose axes in view space are BASIS, at PHASE, 0..1, of the loop. STREAKS is
 * as for sample_tail() (comet-tail.h). */
VECTOR VCometJetSample
sample_comet_jets (const OrrCometJets *jets, const OrrTexture2D *streaks, const VCometJetRay *ray,
                   const OrrBasis *basis, float phase)
{
  VCometJetSample sum = {};

  if (!v_any (ray->is_visible))
    return sum;
  for (int i = 0; i < jets->n_jets; i++)
    {
      OrrVec3 axis = orr_basis_to_view (basis, jets->directions[i]);
      float squared_length = axis.x * axis.x + axis.y * axis.y + 1e-6f, sharpness = i % 2 ? 60 : 20;
      VFloat along = ray->x * axis.x + ray->y * axis.y;
      /* A slightly wider cone, which needs no square root, excludes most pixels. */
      VInt is_in_cone = along * v_abs (along) > squared_length * (1 - 2 / sharpness);

      if (!v_any (is_in_cone))
        continue;

      float projected_length = sqrtf (squared_length), inverse_length = 1 / projected_length;
      float sunlight = CLAMP (0.6f + 0.7f * orr_vec3_dot (axis, ORR_COMET_SUN_DIRECTION), 0.15f, 1);

      VFloat cone = v_select_or_zero (
          is_in_cone, v_square (v_square (v_max_zero (1 - (1 - along * inverse_length) * sharpness))));
      VFloat distance = ray->distance * inverse_length;
      VFloat depth = cone * v_square (v_max_zero (1 - distance * (1 / jets->reach)))
                     * v_saturate ((distance - JET_VENT_RADIUS) * 4) * (sunlight * projected_length);
      float front_fraction = CLAMP (axis.z * 2, 0, 0.6f);

      sum.in_front += depth * front_fraction;
      sum.behind += depth * (1 - front_fraction);
    }

  if (!v_any (sum.behind > 0))
    return sum;

  VFloatPair noise =
      texture_2d_sample_rg16 (streaks, ray->azimuth * 2, ray->distance * (0.6f / jets->reach) - 2 * phase);
  VFloat scale = v_select_or_zero (ray->is_visible,
                                   v_max_zero (noise.first * 3 + noise.second * 6 - 2.8f) * jets->strength);

  return (VCometJetSample) { sum.in_front * scale, sum.behind * scale };
}

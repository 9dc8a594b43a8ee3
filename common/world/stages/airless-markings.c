#include "world/stages/airless-markings.h"
#include "shade/noise.h"

VBullseyeSample
v_sample_bullseye (const OrrAirlessFeatures *features, V3 p, VFloat noise)
{
  constexpr float RING_SPACING = 1.35f; /* basin radii */
  constexpr float N_RINGS = 2.5f;       /* the bright center counts as a half */
  VFloat phase = v_cap_get_coords (&features->basin, p).distance * (1 + 0.06f * noise) * (1 / RING_SPACING);
  VInt is_inside = phase < N_RINGS * features->basin_rings;

  return (VBullseyeSample){ is_inside, is_inside & (v_cos (phase) > 0.36f * phase - 0.2f) };
}

VInt
v_is_on_crater_ray (const OrrCraters *craters, V3 p)
{
  constexpr int N_RAYS = 7;
  constexpr float MAX_RAY_LENGTH = 0.62f; /* body radii */
  constexpr float RAY_HALF_WIDTH = 0.04f; /* body radii */
  VInt is_on_ray = {};

  for (int i = MAX (craters->n_large_craters - craters->options.n_rayed, 0); i < craters->n_large_craters;
       i++)
    {
      const OrrSphericalCap *cap = &craters->caps[i];
      VInt is_near = v3_dot_uniform (p, cap->center) > 1 - MAX_RAY_LENGTH * MAX_RAY_LENGTH / 2;

      if (!v_any (is_near))
        continue;

      guint32 seed = orr_hash (craters->options.seed, i);
      VTangentCoords coords = v_cap_get_coords (cap, p);
      VFloat sector = v_fract (v_atan2 (coords.north, coords.east) + orr_hash_unit (seed)) * N_RAYS,
             distance = coords.distance * cap->radius;
      VFloat length =
          MAX_RAY_LENGTH * (0.5f + 0.5f * v_hash_unit (v_hash (v_splat_uint (seed), v_floor_int (sector))));
      VFloat offset = v_abs (v_fract (sector) - 0.5f) * (2 * (float) G_PI / N_RAYS) * distance;

      is_on_ray |= is_near & (offset < RAY_HALF_WIDTH * (1 - v_square (distance / length)));
    }
  return is_on_ray;
}

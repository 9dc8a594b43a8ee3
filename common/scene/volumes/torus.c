#include "scene/volumes/torus.h"
#include "shade/tile-noise.h"
#include "world/generators/black-hole.h"

constexpr int N_MARCH_STEPS = 48;
constexpr float OUTER_RADIUS = 0.97f;
constexpr float MIN_MINOR_RADIUS = 0.12f;   /* a thinner torus would fall between the steps */
constexpr float CENTRAL_OPTICAL_DEPTH = 14; /* per minor radius, at the center of the tube */

/* The running sums of one VTorusLayer. */
typedef struct
{
  VFloat optical_depth, transmittance, weight;
  V3 position; /* weighted: x and y in the disc's plane, and z along its axis */
} TorusAccumulator;

/* An OrrTexelFunc for OrrTorus.clouds. DATA is an OrrTileNoise. The temperature includes the density's slope,
 * which lights each cloud from the center. */
static VUint
generate_cloud_texel (gconstpointer data, VFloat u, VFloat v)
{
  /* The absolute value gives rounded clouds with creases between them. */
  VFloat density = v_abs (v_sample_tile_noise (data, u, v)),
         outer_density = v_abs (v_sample_tile_noise (data, u, v + 0.02f));

  return texture_2d_pack_rg16 (0.36f + 0.5f * density,
                               0.46f + 0.7f * (outer_density - density) + 0.2f * density);
}

bool
orr_torus_init (OrrTorus *torus, const OrrVolume *volume, const OrrWorldParams *world, GError **error)
{
  float radius = volume->view.radius;
  int height = CLAMP (radius * 1.5f, 64, 1024);
  OrrTileNoise noise = { orr_hash (world->seed, 4), 13, 5,
                         volume->style == ORR_STYLE_REALISTIC ? orr_get_octave_count (5, radius, 2, 6)
                                                              : orr_get_octave_count (5, radius, 9, 1.5f),
                         0.55f };

  if (world->tunings[ORR_BLACK_HOLE_TORUS] == 0)
    return true;
  torus->view = &volume->view;
  torus->minor_radius = MAX (world->tunings[ORR_BLACK_HOLE_TORUS], MIN_MINOR_RADIUS);
  torus->major_radius = OUTER_RADIUS - torus->minor_radius;
  torus->turbulence = 0.4f + 1.2f * world->roughness;
  return orr_texture_2d_init (&torus->clouds, 2 * height, height, generate_cloud_texel, &noise, error);
}

/* Adds dust of OPTICAL_DEPTH at POSITION behind what SUM already holds. */
VECTOR void
accumulate_dust (TorusAccumulator *sum, V3 position, VFloat optical_depth)
{
  VFloat weight = sum->transmittance * optical_depth / (1 + optical_depth);

  sum->optical_depth += optical_depth;
  sum->transmittance -= weight;
  sum->weight += weight;
  sum->position = v3_add (sum->position, v3_scale (position, weight));
}

VECTOR VTorusLayer
resolve_layer (const OrrTorus *torus, const TorusAccumulator *sum)
{
  V3 centroid = v3_scale (sum->position, 1 / v_max (sum->weight, v_splat (1e-20f)));
  VFloat outward = v_sqrt (v_square (centroid.x) + v_square (centroid.y)) - torus->major_radius;
  VFloat exposure = 0.5f - 0.5f * outward / v_sqrt (v_square (outward) + v_square (centroid.z) + 1e-6f);

  return (VTorusLayer){ sum->optical_depth,
                        v_atan2 (centroid.x, -centroid.y) + (float) torus->view->longitude,
                        v_atan2 (outward, centroid.z), 0.1f + exposure * (0.14f + 0.5f * exposure) };
}

VTorusRay
orr_torus_trace (const OrrTorus *torus, VDiscCoords coords)
{
  if (torus->minor_radius == 0 || !v_any (v_square (coords.x) + v_square (coords.y) < 1))
    return (VTorusRay){};

  const OrrDiscView *view = torus->view;
  TorusAccumulator front = { .transmittance = v_splat (1) }, back = front;
  float step = 2 * OUTER_RADIUS / N_MARCH_STEPS, inverse_minor_radius = 1 / torus->minor_radius;

  for (int i = 0; i < N_MARCH_STEPS; i++)
    {
      float depth = (i + 0.5f) * step - OUTER_RADIUS;
      V3 position = { coords.x, coords.y * view->sin_pitch + depth * view->cos_pitch,
                      coords.y * view->cos_pitch - depth * view->sin_pitch };
      VFloat outward = v_sqrt (v_square (position.x) + v_square (position.y)) - torus->major_radius;
      VFloat density = v_max_zero (
          1 - (v_square (outward) + v_square (position.z)) * (inverse_minor_radius * inverse_minor_radius));
      VFloat optical_depth = density * density * (CENTRAL_OPTICAL_DEPTH * step * inverse_minor_radius);
      VFloat back_fraction = v_saturate (0.5f + position.y * 8);

      if (!v_any (density > 0))
        continue;
      accumulate_dust (&front, position, optical_depth * (1 - back_fraction));
      accumulate_dust (&back, position, optical_depth * back_fraction);
    }
  return (VTorusRay){ resolve_layer (torus, &front), resolve_layer (torus, &back) };
}

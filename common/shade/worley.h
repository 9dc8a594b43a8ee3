/* Cellular (Worley) noise and scattered discs. Both place one random point, the site, in each lattice
 * cube. */
#pragma once

#include "shade/noise.h"

/* A sample of Worley noise. */
typedef struct
{
  VFloat f1;          /* the distance to the nearest site: about 0.5, and rarely above 1 */
  VFloat f2_minus_f1; /* the second-nearest distance minus f1: 0 on a cell's border, about 0.2 on average */
  VFloat cell_value;  /* 0..1, constant within a cell */
  VFloat edge_value;  /* 0..1, equal on both sides of the border between two cells */
} VWorley;

/* Samples Worley noise at P, with cubes one unit wide. It costs about as much as three octaves of simplex
 * noise. */
VWorley v_sample_worley (V3 p, guint32 seed) PER_ISA (v_sample_worley);

/* A sample of sparse discs on the unit sphere. Each is the sphere's intersection with a ball that lies
 * entirely inside one lattice cube, so no neighboring cube is searched and the radii vary. For denser
 * coverage, combine several seeds. */
typedef struct
{
  V3 offset;                  /* from the disc's center, in the tangent plane, in sphere radii */
  VFloat radius;              /* of the disc, in sphere radii; 0 if there is none */
  VFloat normalized_distance; /* the length of OFFSET over RADIUS: at least 1 outside the disc */
  VUint hash;                 /* constant within the disc; its upper 24 bits determine the position */
} VDisc;

/* Samples the discs at the unit vector P. Cubes are 1 / FREQUENCY wide. SIZE is the radius of a ball in cube
 * widths, below ½. */
VECTOR VDisc
v_sample_disc (V3 p, float frequency, float size, guint32 seed)
{
  V3 q = v3_add (
      v3_scale_uniform (p, frequency),
      v3_splat ((OrrVec3) { (seed & 255) / 256.f, (seed >> 8 & 255) / 256.f, (seed >> 16 & 255) / 256.f }));
  VInt i = v_floor_int (q.x), j = v_floor_int (q.y), k = v_floor_int (q.z);
  VUint hash = (VUint) i * NOISE_PRIME_X + (VUint) j * NOISE_PRIME_Y + (VUint) k * NOISE_PRIME_Z + seed;
  float jitter_scale = (0.5f - size) * 0x1p-31f;

  ORR_HASH_MIX (hash);
  V3 from_center = { q.x - v_to_float (i) - 0.5f - v_to_float ((VInt) hash) * jitter_scale,
                     q.y - v_to_float (j) - 0.5f - v_to_float ((VInt) (hash << 8)) * jitter_scale,
                     q.z - v_to_float (k) - 0.5f - v_to_float ((VInt) (hash << 16)) * jitter_scale };
  VFloat radial_offset = v3_dot (from_center, p);
  V3 offset = v3_subtract (from_center, v3_scale (p, radial_offset));
  VFloat squared_distance = v3_dot (offset, offset);
  /* Corrects the radial offset for the sphere's curvature, to its value at the disc's center. */
  VFloat radius =
      v_sqrt (v_max_zero (size * size - v_square (radial_offset - squared_distance * (0.5f / frequency))
                          - squared_distance * (size / frequency)));

  return (VDisc) { v3_scale_uniform (offset, 1 / frequency), radius * (1 / frequency),
                   v_sqrt (squared_distance) / (radius + 1e-6f), hash };
}

/* A random value in [0, 1) that is constant within DISC. Each INDEX gives a different value. */
VECTOR VFloat
v_get_disc_random (VDisc disc, guint32 index)
{
  return v_hash_unit (disc.hash * (ORR_HASH_STEP * (2 * index + 1)));
}

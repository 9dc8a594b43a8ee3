#include "shade/worley.h"
#include "simd/color.h"

/* Lengths are scaled so that a hash, read as a signed integer, is a site's offset from the center of its
 * cell. */
constexpr float CELL_SIZE = 0x1p32f;
/* The lowest bits of a squared distance hold the site's ID, so that min and max carry it without selects. */
constexpr int SITE_ID_MASK = 255;

/* The two smallest squared distances to the sites visited so far, tagged with site IDs. */
typedef struct
{
  VFloat first, second;
} WorleyDistances;

/* Updates NEAREST with the site of the cell KEY. X, Y, Z is the sample's offset from the cell's center. */
VECTOR void
visit_site (WorleyDistances *nearest, VUint key, VFloat x, VFloat y, VFloat z)
{
  VUint hash = (key ^ key >> 15) * 0x2c1b3c6dU;
  VFloat squared_distance = v_square (x - v_to_float ((VInt) hash))
                            + v_square (y - v_to_float ((VInt) (hash << 8)))
                            + v_square (z - v_to_float ((VInt) (hash << 16)));
  VFloat tagged = (VFloat) (((VUint) squared_distance & ~SITE_ID_MASK) | (hash & SITE_ID_MASK));

  nearest->second = v_min (nearest->second, v_max (nearest->first, tagged));
  nearest->first = v_min (nearest->first, tagged);
}

/* A lower bound of the squared distance, along one axis, to a cell whose center is at OFFSET. */
VECTOR VFloat
get_min_squared_distance (VFloat offset)
{
  return v_square (v_max_zero (v_abs (offset) - 0.501f * CELL_SIZE));
}

VWorley
v_sample_worley (V3 p, guint32 seed)
{
  static const int rows[][2] = { { 0, 0 }, { 1, 0 },  { -1, 0 }, { 0, 1 },  { 0, -1 },
                                 { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
  VInt i = v_round (p.x), j = v_round (p.y), k = v_round (p.z);
  V3 local =
      v3_scale_uniform (v3_subtract (p, (V3){ v_to_float (i), v_to_float (j), v_to_float (k) }), CELL_SIZE);
  VUint key = (VUint) i * NOISE_PRIME_X + (VUint) j * NOISE_PRIME_Y + (VUint) k * NOISE_PRIME_Z
              + seed * ORR_HASH_STEP;
  WorleyDistances nearest = { v_splat (G_MAXFLOAT), v_splat (G_MAXFLOAT) };

#pragma GCC unroll 9
  for (guint row = 0; row < G_N_ELEMENTS (rows); row++)
    {
      VFloat y = local.y - rows[row][0] * CELL_SIZE, z = local.z - rows[row][1] * CELL_SIZE;
      VUint row_key = key + (rows[row][0] * NOISE_PRIME_Y + rows[row][1] * NOISE_PRIME_Z);

      if (rows[row][0] && rows[row][1]
          && !v_any (get_min_squared_distance (y) + get_min_squared_distance (z) < nearest.second))
        continue;
      visit_site (&nearest, row_key, local.x, y, z);
      visit_site (&nearest, row_key + NOISE_PRIME_X, local.x - CELL_SIZE, y, z);
      visit_site (&nearest, row_key - NOISE_PRIME_X, local.x + CELL_SIZE, y, z);
    }

  VFloat first = v_sqrt (nearest.first) * (1 / CELL_SIZE);
  return (VWorley){ first, v_sqrt (nearest.second) * (1 / CELL_SIZE) - first,
                    v_from_byte ((VUint) nearest.first, 0),
                    v_from_byte ((VUint) nearest.first + (VUint) nearest.second, 0) };
}

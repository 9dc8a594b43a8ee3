#include "shade/tile-noise.h"
#include "shade/noise.h"

/* The dot product of the offset X, Y with the random gradient of the lattice point KEY. */
VECTOR VFloat
evaluate_corner (VUint key, VFloat x, VFloat y)
{
  VUint hash = (key ^ key >> 15) * 0x2c1b3c6dU;

  return v_to_float ((VInt) hash) * x + v_to_float ((VInt) (hash << 9)) * y;
}

VECTOR VFloat
ease_quintic (VFloat t)
{
  return t * t * t * (10 + t * (6 * t - 15));
}

/* Perlin noise at U, V, with a period of 1 that has COLUMNS × ROWS lattice cells. It is scaled by about
 * 2³¹. */
VECTOR VFloat
sample_octave (VFloat u, VFloat v, int columns, int rows, guint32 seed)
{
  VFloat x = v_fract (u) * (float) columns, y = v_fract (v) * (float) rows;
  VInt i = v_min_int (v_truncate (x), v_splat_int (columns - 1)),
       j = v_min_int (v_truncate (y), v_splat_int (rows - 1));
  VUint left = (VUint) i * NOISE_PRIME_X, right = (left + NOISE_PRIME_X) & (VUint) (i != columns - 1);
  VUint top = (VUint) j * NOISE_PRIME_Y, bottom = (top + NOISE_PRIME_Y) & (VUint) (j != rows - 1);

  x -= v_to_float (i);
  y -= v_to_float (j);
  top += seed;
  bottom += seed;
  return v_mix (
      v_mix (evaluate_corner (left + top, x, y), evaluate_corner (right + top, x - 1, y), ease_quintic (x)),
      v_mix (evaluate_corner (left + bottom, x, y - 1), evaluate_corner (right + bottom, x - 1, y - 1),
             ease_quintic (x)),
      ease_quintic (y));
}

VFloat
v_sample_tile_noise (const OrrTileNoise *noise, VFloat u, VFloat v)
{
  VFloat sum = {};
  float amplitude = 1.55f * 0x1p-31f;

  for (int i = 0; i < noise->octaves; i++)
    {
      guint32 seed = orr_hash (noise->seed, i);

      /* A random offset keeps the lattices of the octaves from aligning. */
      sum += sample_octave (u + orr_hash_unit (seed), v + orr_hash_unit (seed << 12), noise->columns << i,
                            noise->rows << i, seed)
             * (amplitude * MIN (noise->octaves - i, 1));
      amplitude *= noise->gain;
    }
  return sum;
}

/* Three-dimensional simplex noise and its fractal sums. Sampled on a sphere, it has no seam and no distortion
 * at the poles. */
#pragma once

#include "simd/math.h"

/* Multipliers that combine lattice coordinates into a hash key. */
constexpr guint32 NOISE_PRIME_X = 0x1dde90c9U;
constexpr guint32 NOISE_PRIME_Y = 0x43c42e4dU;
constexpr guint32 NOISE_PRIME_Z = 0x668b6e2fU;

/* The contribution, scaled by 2³¹, of the simplex corner whose hash key is KEY to a sample at the offset X,
 * Y, Z from it. The corner's gradient is three signed bit fields of the hash. Converting the shifted word
 * reads a field in one step; the lower bits that remain only add randomness. */
VECTOR VFloat
noise_evaluate_corner (VUint key, VFloat x, VFloat y, VFloat z)
{
  VUint hash = (key ^ key >> 15) * 0x2c1b3c6dU;
  VFloat falloff = v_square (v_max_zero (0.5f - (x * x + y * y + z * z)));

  return falloff * falloff
         * (v_to_float ((VInt) hash) * x + v_to_float ((VInt) (hash << 7)) * y
            + v_to_float ((VInt) (hash << 14)) * z);
}

/* Simplex noise at P: about −1..1, with a standard deviation of 0.33 and features one unit wide. */
VECTOR VFloat
v_sample_noise (V3 p, guint32 seed)
{
  VFloat skew = (p.x + p.y + p.z) * (1 / 3.f);
  VInt i = v_floor_int (p.x + skew), j = v_floor_int (p.y + skew), k = v_floor_int (p.z + skew);
  VFloat unskew = v_to_float (i + j + k) * (1 / 6.f);
  VFloat x = p.x - v_to_float (i) + unskew, y = p.y - v_to_float (j) + unskew,
         z = p.z - v_to_float (k) + unskew;
  VInt xy = x >= y, yz = y >= z, xz = x >= z;
  VInt i1 = xy & xz, j1 = yz & ~xy, k1 = ~(xz | yz), i2 = xy | xz, j2 = yz | ~xy, k2 = ~(xz & yz);
  VUint key = (VUint) i * NOISE_PRIME_X + (VUint) j * NOISE_PRIME_Y + (VUint) k * NOISE_PRIME_Z
              + seed * ORR_HASH_STEP;
  VFloat one = v_splat (1);

/* The contribution of the second or third corner of the simplex. The masks DI, DJ and DK select the axes on
 * which it is one lattice step from the first corner; CORNER_UNSKEW is the number of those steps over 6. */
#define NOISE_INNER_CORNER(di, dj, dk, corner_unskew)                                                        \
  noise_evaluate_corner (                                                                                    \
      key + ((VUint) di & NOISE_PRIME_X) + ((VUint) dj & NOISE_PRIME_Y) + ((VUint) dk & NOISE_PRIME_Z),      \
      x + corner_unskew - v_select_or_zero (di, one), y + corner_unskew - v_select_or_zero (dj, one),        \
      z + corner_unskew - v_select_or_zero (dk, one))
  VFloat sum = noise_evaluate_corner (key, x, y, z) + NOISE_INNER_CORNER (i1, j1, k1, 1 / 6.f)
               + NOISE_INNER_CORNER (i2, j2, k2, 1 / 3.f)
               + noise_evaluate_corner (key + (NOISE_PRIME_X + NOISE_PRIME_Y + NOISE_PRIME_Z), x - 0.5f,
                                        y - 0.5f, z - 0.5f);
#undef NOISE_INNER_CORNER
  return sum * (92 * 0x1p-31f);
}

/* The parameters of a sum of noise octaves (fractional Brownian motion). */
typedef struct
{
  guint32 seed;
  float frequency; /* of the first octave; it about doubles with each octave */
  float octaves;   /* the fractional part weights the last octave */
  float gain;      /* the amplitude ratio of consecutive octaves, typically 0.5 */
} OrrFractal;

/* Returns a fractal whose seed is derived from SEED and KEY, so that each KEY gives independent noise. */
static inline OrrFractal
orr_fractal_new_keyed (guint32 seed, int key, float frequency, float octaves, float gain)
{
  return (OrrFractal) { orr_hash (seed, key), frequency, octaves, gain };
}

/* Returns FRACTAL without the octaves that would alias when adjacent sample positions are SPACING apart. */
OrrFractal orr_fractal_limit_octaves (OrrFractal fractal, float spacing) PER_ISA (orr_fractal_limit_octaves);

/* The sum of the octaves at P. The first has amplitude 1 and the sum is not normalized, so dropping fine
 * octaves does not change the others. */
VFloat v_sample_fractal (const OrrFractal *fractal, V3 p) PER_ISA (v_sample_fractal);

/* Three independent fractals, for domain warping. */
V3 v3_sample_fractal (const OrrFractal *fractal, V3 p) PER_ISA (v3_sample_fractal);

/* Returns the next octave's sample position: P scaled by about 2. Permuted axes and an offset keep the
 * lattices of the octaves from aligning. */
VECTOR V3
v3_get_next_octave_position (V3 p)
{
  return (V3) { p.y * 2.03f + 0.37f, p.z * -2.03f + 0.71f, p.x * 2.03f + 0.19f };
}

/* Two sums of the same octaves, for a cloud. */
typedef struct
{
  VFloat density;
  VFloat height; /* has weaker fine octaves, because light that diffuses through a cloud hides small slopes */
} VBillows;

/* Like v_sample_fractal(), with the magnitude of each octave, which gives round tops and sharp creases. The
 * mean is about 0. */
VECTOR VBillows
v_sample_billows (const OrrFractal *fractal, V3 p)
{
  VBillows sum = {};
  float amplitude = 1, height_amplitude = 1;

  p = v3_scale_uniform (p, fractal->frequency);
  for (int octave = 0; octave < fractal->octaves; octave++)
    {
      VFloat value = (v_sqrt (v_square (v_sample_noise (p, fractal->seed + octave)) + 0.004f) - 0.28f)
                     * MIN (fractal->octaves - octave, 1);

      sum = (VBillows) { sum.density + value * amplitude, sum.height + value * height_amplitude };
      amplitude *= fractal->gain;
      height_amplitude *= 0.4f;
      p = v3_get_next_octave_position (p);
    }
  return sum;
}

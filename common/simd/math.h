/* Elementary functions of vectors. They replace libm, which is scalar and differs between systems. Angles are
 * in turns: 1 is 360°. */
#pragma once

#include "core/hash.h"
#include "simd/vec3.h"
#include "simd/vector.h"

/* Clamps V to MIN..MAX. NaN gives MIN. */
VECTOR VFloat
v_clamp (VFloat v, float min, float max)
{
  return v_min (v_max (v, v_splat (min)), v_splat (max));
}
VECTOR VInt
v_clamp_int (VInt v, int min, int max)
{
  return v_min_int (v_max_int (v, v_splat_int (min)), v_splat_int (max));
}
/* Clamps to 0..1. */
VECTOR VFloat
v_saturate (VFloat v)
{
  return v_clamp (v, 0, 1);
}
VECTOR VFloat
v_max_zero (VFloat v)
{
  return v_max (v, v_splat (0));
}
VECTOR VFloat
v_square (VFloat v)
{
  return v * v;
}
VECTOR VFloat
v_fract (VFloat v)
{
  return v - v_floor (v);
}
VECTOR VFloat
v_mix (VFloat a, VFloat b, VFloat t)
{
  return a + (b - a) * t;
}
/* Maps V linearly from FROM..TO to 0..1, clamped. FROM may be larger than TO. */
VECTOR VFloat
v_linearstep (float from, float to, VFloat v)
{
  return v_saturate ((v - from) * (1 / (to - from)));
}
/* The cubic Hermite curve of smoothstep, for T in 0..1. */
VECTOR VFloat
v_ease (VFloat t)
{
  return t * t * (3 - 2 * t);
}
VECTOR VFloat
v_smoothstep (float from, float to, VFloat v)
{
  return v_ease (v_linearstep (from, to, v));
}
/* V, negated where SIGN is negative. */
VECTOR VFloat
v_flip_sign (VFloat v, VFloat sign)
{
  return (VFloat) ((VInt) v ^ ((VInt) sign & G_MININT32));
}
/* The center coordinates of the LANES pixels from X on. */
VECTOR VFloat
v_get_pixel_centers (int x)
{
  return v_to_float (v_iota (x)) + 0.5f;
}

VECTOR VFloat
v_sin (VFloat turns)
{
  VFloat reduced = turns - v_to_float (v_round (turns));
  VFloat x = 0.25f - v_abs (v_abs (reduced) - 0.25f), xx = x * x;

  return v_flip_sign (
      x * (6.28318516f + xx * (-41.341655f + xx * (81.6010036f + xx * (-76.5497707f + xx * 39.5366126f)))),
      reduced);
}

VECTOR VFloat
v_cos (VFloat turns)
{
  return v_sin (turns + 0.25f);
}

/* Returns the angle of the point X, Y, from −½ to ½ turn. */
VECTOR VFloat
v_atan2 (VFloat y, VFloat x)
{
  VFloat abs_x = v_abs (x), abs_y = v_abs (y);
  VFloat t = v_min (abs_x, abs_y) / v_max (v_max (abs_x, abs_y), v_splat (1e-30f)), tt = t * t;
  VFloat high_terms = -0.0210614361f + tt * (0.0126723473f + tt * (-0.00534814103f + tt * 0.00108408422f));
  VFloat turns = t * (0.159154324f + tt * (-0.0530262359f + tt * (0.0315250966f + tt * high_terms)));

  turns = v_select (abs_y > abs_x, 0.25f - turns, turns);
  return v_flip_sign (v_select (x < 0, 0.5f - turns, turns), y);
}

/* Returns the arcsine, from −¼ to ¼ turn. */
VECTOR VFloat
v_asin (VFloat v)
{
  return v_atan2 (v, v_sqrt (v_max_zero (1 - v * v)));
}

/* 2 to the power V, with V clamped to −60..126. The lower bound keeps products from becoming slow
 * denormals. */
VECTOR VFloat
v_exp2 (VFloat v)
{
  VFloat clamped = v_clamp (v, -60, 126);
  VInt exponent = v_floor_int (clamped);
  VFloat x = clamped - v_to_float (exponent);
  VFloat power =
      1
      + x
            * (0.693152472f
               + x * (0.240152799f + x * (0.0558359558f + x * (0.00897334016f + x * 0.00188531489f))));

  return power * (VFloat) ((exponent + 127) << 23);
}

VECTOR VFloat
v_exp (VFloat v)
{
  return v_exp2 (v * (float) (1 / G_LN2));
}

/* Zero, negative values and NaN are treated as 10⁻³⁰. */
VECTOR VFloat
v_log2 (VFloat v)
{
  constexpr int sqrt_half_bits = 0x3f3504f3;
  VInt shifted = (VInt) v_max (v, v_splat (1e-30f)) - sqrt_half_bits;
  VFloat x = (VFloat) ((shifted & 0x7fffff) + sqrt_half_bits) - 1;
  VFloat high_terms = 0.286707125f + x * (-0.250069722f + x * (0.236893186f + x * -0.145745858f));

  return v_to_float (shifted >> 23)
         + x
               * (1.44269477f
                  + x * (-0.721357151f + x * (0.480939456f + x * (-0.360087131f + x * high_terms))));
}

VECTOR VFloat
v_pow (VFloat base, float exponent)
{
  return v_exp2 (v_log2 (base) * exponent);
}

/* orr_hash() in each lane. Nest calls to hash several keys. */
VECTOR VUint
v_hash (VUint seed, VInt key)
{
  VUint x = seed + ORR_HASH_STEP;
  ORR_HASH_MIX (x);
  x += (VUint) key * ORR_HASH_STEP;
  ORR_HASH_MIX (x);
  return x;
}

/* Maps HASH to [0, 1). */
VECTOR VFloat
v_hash_unit (VUint hash)
{
  return v_to_float ((VInt) (hash >> 8)) * 0x1p-24f;
}

/* V modulo SIZE, never negative. */
VECTOR VInt
v_wrap_int (VInt v, int size)
{
  VInt reduced = v - v_floor_int (v_to_float (v) * (1.f / size)) * size;

  return reduced + ((reduced < 0) & size) - ((reduced >= size) & size);
}

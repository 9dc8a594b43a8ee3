/* Vector primitives: the only file with intrinsics. Each gives the same bits on every instruction set.
 * Operators work on vectors and scalars alike; a comparison gives a VInt mask of 0 or −1. */
#pragma once

#include "simd/isa.h"

/* LANES is the number of 32-bit elements in a vector. X86 (name) is the intrinsic of that width. */
#if defined __AVX512F__
#include <immintrin.h>
#define LANES 16
#define X86(name) _mm512_##name
typedef __m512i NativeInt;
#elif defined __AVX2__
#include <immintrin.h>
#define LANES 8
#define X86(name) _mm256_##name
typedef __m256i NativeInt;
#elif defined __SSE2__
#include <emmintrin.h>
#define LANES 4
#define X86(name) _mm_##name
typedef __m128i NativeInt;
#elif defined __aarch64__
#include <arm_neon.h>
#define LANES 4
#else
#error "Orrery needs x86-64 or 64-bit Arm"
#endif

#ifdef X86
/* The inline assembly constraint for a vector register. */
#define VECTOR_REGISTER "v"
#else
#define VECTOR_REGISTER "w"
#endif

/* The largest LANES. Pad tables and rows to it, so that their layout is the same for every instruction
 * set. */
constexpr int MAX_LANES = 16;

/* Declares an inline function on vectors. Forced inlining would make the sanitizer builds take minutes. */
#ifdef ORR_SANITIZE
#define VECTOR static inline
#else
#define VECTOR static inline __attribute__ ((always_inline))
#endif

typedef float VFloat __attribute__ ((vector_size (4 * LANES)));
typedef gint32 VInt __attribute__ ((vector_size (4 * LANES)));
typedef guint32 VUint __attribute__ ((vector_size (4 * LANES)));
typedef guint16 VUint16 __attribute__ ((vector_size (4 * LANES))); /* two 16-bit elements per lane */

/* Broadcasts VALUE to every lane. */
VECTOR VFloat
v_splat (float value)
{
  return value - (VFloat) {};
}
VECTOR VInt
v_splat_int (gint32 value)
{
  return value + (VInt) {};
}
VECTOR VUint
v_splat_uint (guint32 value)
{
  return value + (VUint) {};
}

/* Loads and stores need no alignment. Never keep vectors in heap structs: malloc does not align them. */
VECTOR VFloat
v_load (const float *source)
{
  VFloat v;
  memcpy (&v, source, sizeof v);
  return v;
}
VECTOR VUint
v_load_uint (const void *source)
{
  VUint v;
  memcpy (&v, source, sizeof v);
  return v;
}
VECTOR void
v_store (float *target, VFloat v)
{
  memcpy (target, &v, sizeof v);
}
VECTOR void
v_store_uint (void *target, VUint v)
{
  memcpy (target, &v, sizeof v);
}

/* Loads the first N_WORDS words, and zeroes the other lanes. N_WORDS may exceed LANES or be below 1. */
VECTOR VUint
v_load_first (const void *source, int n_words)
{
  if (G_LIKELY (n_words >= LANES))
    return v_load_uint (source);
#if LANES == 16
  return (VUint) _mm512_maskz_loadu_epi32 ((1U << MAX (n_words, 0)) - 1, source);
#else
  VUint v = {};
  memcpy (&v, source, 4 * MAX (n_words, 0));
  return v;
#endif
}

/* Stores the first N_WORDS lanes. N_WORDS may exceed LANES or be below 1. */
VECTOR void
v_store_first (void *target, VUint v, int n_words)
{
  if (G_LIKELY (n_words >= LANES))
    v_store_uint (target, v);
  else
#if LANES == 16
    _mm512_mask_storeu_epi32 (target, (1U << MAX (n_words, 0)) - 1, (NativeInt) v);
#else
    memcpy (target, &v, 4 * MAX (n_words, 0));
#endif
}

/* Returns FIRST, FIRST + 1, … in successive lanes. */
VECTOR VInt
v_iota (int first)
{
  static const gint32 lanes[MAX_LANES] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
  return (VInt) v_load_uint (lanes) + first;
}

VECTOR VFloat
v_to_float (VInt v)
{
  return __builtin_convertvector (v, VFloat);
}
/* Rounds toward zero. Processors disagree on NaN and on overflow, so clamp V first. */
VECTOR VInt
v_truncate (VFloat v)
{
  return __builtin_convertvector (v, VInt);
}

/* Rounds to the nearest integer, with ties to even. */
VECTOR VInt
v_round (VFloat v)
{
#ifdef X86
  return (VInt) X86 (cvtps_epi32) (v);
#else
  return (VInt) vcvtnq_s32_f32 ((float32x4_t) v);
#endif
}

VECTOR VInt
v_select_int (VInt mask, VInt if_true, VInt if_false)
{
  return (if_true & mask) | (if_false & ~mask);
}
VECTOR VFloat
v_select (VInt mask, VFloat if_true, VFloat if_false)
{
  return (VFloat) v_select_int (mask, (VInt) if_true, (VInt) if_false);
}
/* V where the mask is set, and 0 elsewhere. */
VECTOR VFloat
v_select_or_zero (VInt mask, VFloat v)
{
  return (VFloat) (mask & (VInt) v);
}

/* Whether any lane of MASK is set. Use it only to skip work whose result would be identical, since the number
 * of lanes differs between instruction sets. */
VECTOR bool
v_any (VInt mask)
{
#if LANES == 16
  return _mm512_movepi32_mask ((NativeInt) mask) != 0;
#elif defined X86
  return X86 (movemask_ps) ((VFloat) mask) != 0;
#else
  return vmaxvq_u32 ((uint32x4_t) mask) != 0;
#endif
}

VECTOR bool
v_all (VInt mask)
{
  return !v_any (~mask);
}

/* v_min() and v_max() return B where A is NaN. */
VECTOR VFloat
v_min (VFloat a, VFloat b)
{
#ifdef X86
  return X86 (min_ps) (a, b);
#else
  return v_select (a < b, a, b);
#endif
}

VECTOR VFloat
v_max (VFloat a, VFloat b)
{
#ifdef X86
  return X86 (max_ps) (a, b);
#else
  return v_select (a > b, a, b);
#endif
}

VECTOR VInt
v_min_int (VInt a, VInt b)
{
#if LANES > 4
  return (VInt) X86 (min_epi32) ((NativeInt) a, (NativeInt) b);
#else
  return v_select_int (a < b, a, b);
#endif
}

VECTOR VInt
v_max_int (VInt a, VInt b)
{
#if LANES > 4
  return (VInt) X86 (max_epi32) ((NativeInt) a, (NativeInt) b);
#else
  return v_select_int (a > b, a, b);
#endif
}

VECTOR VFloat
v_abs (VFloat v)
{
  return (VFloat) ((VInt) v & G_MAXINT32);
}

VECTOR VFloat
v_sqrt (VFloat v)
{
#ifdef X86
  return X86 (sqrt_ps) (v);
#else
  return (VFloat) vsqrtq_f32 ((float32x4_t) v);
#endif
}

/* Rounds down to an integer. The magnitude of V must be below 2³¹. */
VECTOR VInt
v_floor_int (VFloat v)
{
#if LANES == 16
  return (VInt) _mm512_cvt_roundps_epi32 (v, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#elif LANES == 8
  return v_truncate (_mm256_floor_ps (v));
#else
  VInt truncated = v_truncate (v);
  return truncated + (v_to_float (truncated) > v);
#endif
}

VECTOR VFloat
v_floor (VFloat v)
{
  return v_to_float (v_floor_int (v));
}

/* (A · B) >> 16 in each 16-bit element. */
VECTOR VUint16
v_multiply_high (VUint16 a, VUint16 b)
{
#ifdef X86
  return (VUint16) X86 (mulhi_epu16) ((NativeInt) a, (NativeInt) b);
#else
  uint16x8_t x = (uint16x8_t) a, y = (uint16x8_t) b;
  return (VUint16) vuzp2q_u16 ((uint16x8_t) vmull_u16 (vget_low_u16 (x), vget_low_u16 (y)),
                               (uint16x8_t) vmull_high_u16 (x, y));
#endif
}

/* The 32-bit word at each INDEX. */
VECTOR VUint
v_gather_uint (const void *words, VInt index)
{
#if LANES == 16
  return (VUint) _mm512_i32gather_epi32 ((NativeInt) index, words, 4);
#elif LANES == 8
  return (VUint) _mm256_i32gather_epi32 (words, (NativeInt) index, 4);
#else
  guint32 gathered[LANES];
  for (int lane = 0; lane < LANES; lane++)
    memcpy (&gathered[lane], (const guint32 *) words + index[lane], 4);
  return (VUint) { gathered[0], gathered[1], gathered[2], gathered[3] };
#endif
}

VECTOR VFloat
v_gather (const float *table, VInt index)
{
  return (VFloat) v_gather_uint (table, index);
}

/* TABLE[INDEX] for INDEX in 0..15, by a permutation where available, which is much faster than a gather. */
VECTOR VFloat
v_lookup (const float table[MAX_LANES], VInt index)
{
#if LANES == 16
  return _mm512_permutexvar_ps ((NativeInt) index, v_load (table));
#elif LANES == 8
  return _mm256_blendv_ps (_mm256_permutevar8x32_ps (v_load (table), (NativeInt) index),
                           _mm256_permutevar8x32_ps (v_load (table + 8), (NativeInt) index),
                           (VFloat) ((VUint) index << 28));
#else
  return v_gather (table, index & 15);
#endif
}

/* Four words per lane. */
typedef struct
{
  VUint word[4];
} VQuad;

/* Index lists for __builtin_shufflevector(): PATTERN gives the four indices for the lanes from I on. */
#if LANES == 16
#define EACH_GROUP_OF_FOUR(pattern) pattern (0), pattern (4), pattern (8), pattern (12)
#elif LANES == 8
#define EACH_GROUP_OF_FOUR(pattern) pattern (0), pattern (4)
#else
#define EACH_GROUP_OF_FOUR(pattern) pattern (0)
#endif
#define UNPACK_LOW_32(i) i, LANES + i, i + 1, LANES + i + 1
#define UNPACK_HIGH_32(i) i + 2, LANES + i + 2, i + 3, LANES + i + 3
#define UNPACK_LOW_64(i) i, i + 1, LANES + i, LANES + i + 1
#define UNPACK_HIGH_64(i) i + 2, i + 3, LANES + i + 2, LANES + i + 3

/* Treats each group of four lanes of A, B, C and D as the rows of a 4 × 4 matrix. Word i of the result holds
 * column i. */
VECTOR VQuad
v_transpose_quad (VUint a, VUint b, VUint c, VUint d)
{
  VUint low_ab = __builtin_shufflevector (a, b, EACH_GROUP_OF_FOUR (UNPACK_LOW_32)),
        high_ab = __builtin_shufflevector (a, b, EACH_GROUP_OF_FOUR (UNPACK_HIGH_32));
  VUint low_cd = __builtin_shufflevector (c, d, EACH_GROUP_OF_FOUR (UNPACK_LOW_32)),
        high_cd = __builtin_shufflevector (c, d, EACH_GROUP_OF_FOUR (UNPACK_HIGH_32));

  return (VQuad) { { __builtin_shufflevector (low_ab, low_cd, EACH_GROUP_OF_FOUR (UNPACK_LOW_64)),
                     __builtin_shufflevector (low_ab, low_cd, EACH_GROUP_OF_FOUR (UNPACK_HIGH_64)),
                     __builtin_shufflevector (high_ab, high_cd, EACH_GROUP_OF_FOUR (UNPACK_LOW_64)),
                     __builtin_shufflevector (high_ab, high_cd, EACH_GROUP_OF_FOUR (UNPACK_HIGH_64)) } };
}

/* Concatenates the four consecutive words at each of INDEX[0], INDEX[4], … */
VECTOR VUint
v_concatenate_quads (const guint32 *words, const guint32 *index)
{
#if LANES == 16
  __m512i v = _mm512_castsi128_si512 (_mm_loadu_si128 ((const __m128i *) (words + index[0])));
  v = _mm512_mask_broadcast_i32x4 (v, 0x00f0, _mm_loadu_si128 ((const __m128i *) (words + index[4])));
  v = _mm512_mask_broadcast_i32x4 (v, 0x0f00, _mm_loadu_si128 ((const __m128i *) (words + index[8])));
  return (VUint) _mm512_mask_broadcast_i32x4 (v, 0xf000,
                                              _mm_loadu_si128 ((const __m128i *) (words + index[12])));
#elif LANES == 8
  return (VUint) _mm256_loadu2_m128i ((const __m128i *) (words + index[4]),
                                      (const __m128i *) (words + index[0]));
#else
  return v_load_uint (words + index[0]);
#endif
}

/* The four consecutive words at each INDEX, for little more than the cost of one gather. */
VECTOR VQuad
v_gather_quad (const void *words, VInt index)
{
  guint32 spilled[LANES];

  v_store_uint (spilled, (VUint) index);
  /* Reading lanes back from memory is cheaper than the extractions that the compiler would prefer. */
  __asm__ ("" : "+m"(spilled));
  return v_transpose_quad (v_concatenate_quads (words, spilled), v_concatenate_quads (words, spilled + 1),
                           v_concatenate_quads (words, spilled + 2),
                           v_concatenate_quads (words, spilled + 3));
}

/* Patterns for EACH_GROUP_OF_FOUR that deinterleave and interleave two vectors. */
#define EVEN_WORDS(i) 2 * i, 2 * i + 2, 2 * i + 4, 2 * i + 6
#define ODD_WORDS(i) 2 * i + 1, 2 * i + 3, 2 * i + 5, 2 * i + 7
#define ZIP_LOW(i) i / 2, LANES + i / 2, i / 2 + 1, LANES + i / 2 + 1
#define ZIP_HIGH(i) (LANES + i) / 2, LANES + (LANES + i) / 2, (LANES + i) / 2 + 1, LANES + (LANES + i) / 2 + 1

/* v_extract_even_lanes() and v_extract_odd_lanes() deinterleave the concatenation of A and B. */
VECTOR VUint
v_extract_even_lanes (VUint a, VUint b)
{
  return __builtin_shufflevector (a, b, EACH_GROUP_OF_FOUR (EVEN_WORDS));
}
VECTOR VUint
v_extract_odd_lanes (VUint a, VUint b)
{
  return __builtin_shufflevector (a, b, EACH_GROUP_OF_FOUR (ODD_WORDS));
}
/* v_zip_low() and v_zip_high() are the first and second half of a0, b0, a1, b1, … */
VECTOR VUint
v_zip_low (VUint a, VUint b)
{
  return __builtin_shufflevector (a, b, EACH_GROUP_OF_FOUR (ZIP_LOW));
}
VECTOR VUint
v_zip_high (VUint a, VUint b)
{
  return __builtin_shufflevector (a, b, EACH_GROUP_OF_FOUR (ZIP_HIGH));
}

/* Two words per lane. */
typedef struct
{
  VUint first, second;
} VWordPair;

/* Concatenates the two consecutive words at each of INDEX[0] to INDEX[LANES / 2 − 1]. Broadcasts and blends
 * are faster than the gather instruction. */
VECTOR VUint
v_concatenate_pairs (const guint32 *words, const guint32 *index)
{
  gint64 pair[LANES / 2];

#pragma GCC unroll 8
  for (int i = 0; i < LANES / 2; i++)
    memcpy (&pair[i], words + index[i], sizeof *pair);
#if LANES == 16
  __m512i v = _mm512_set1_epi64 (pair[0]);
#pragma GCC unroll 8
  for (int i = 1; i < 8; i++)
    v = _mm512_mask_set1_epi64 (v, 1 << i, pair[i]);
  return (VUint) v;
#elif LANES == 8
  return (VUint) _mm256_blend_epi32 (
      _mm256_blend_epi32 (_mm256_set1_epi64x (pair[0]), _mm256_set1_epi64x (pair[1]), 0x0c),
      _mm256_blend_epi32 (_mm256_set1_epi64x (pair[2]), _mm256_set1_epi64x (pair[3]), 0xc0), 0xf0);
#else
  return v_load_uint (pair);
#endif
}

/* The two consecutive words at each of the LANES indices in INDEX. */
VECTOR VWordPair
v_load_word_pairs (const guint32 *words, const guint32 *index)
{
  VUint low = v_concatenate_pairs (words, index), high = v_concatenate_pairs (words, index + LANES / 2);

  return (VWordPair) { v_extract_even_lanes (low, high), v_extract_odd_lanes (low, high) };
}

/* Loads a 2 × 2 block of words per lane from the rows UPPER and LOWER. With i = INDEX[lane], the result's
 * words are UPPER[i], UPPER[i + 1], LOWER[i] and LOWER[i + 1]. */
VECTOR VQuad
v_gather_2x2 (const guint32 *upper, const guint32 *lower, const guint32 *index)
{
  VUint upper_low_lanes = v_concatenate_pairs (upper, index),
        lower_low_lanes = v_concatenate_pairs (lower, index);

  /* With all the indices read at once, the compiler would run out of registers. */
  __asm__ ("" : "+r"(index) : VECTOR_REGISTER (upper_low_lanes), VECTOR_REGISTER (lower_low_lanes));
  VUint upper_high_lanes = v_concatenate_pairs (upper, index + LANES / 2),
        lower_high_lanes = v_concatenate_pairs (lower, index + LANES / 2);
  return (VQuad) { { v_extract_even_lanes (upper_low_lanes, upper_high_lanes),
                     v_extract_odd_lanes (upper_low_lanes, upper_high_lanes),
                     v_extract_even_lanes (lower_low_lanes, lower_high_lanes),
                     v_extract_odd_lanes (lower_low_lanes, lower_high_lanes) } };
}

/* The two consecutive words at each INDEX. */
VECTOR VWordPair
v_gather_pair (const void *words, VInt index)
{
  guint32 spilled[LANES];

  v_store_uint (spilled, (VUint) index);
  __asm__ ("" : "+m"(spilled));
  return v_load_word_pairs (words, spilled);
}

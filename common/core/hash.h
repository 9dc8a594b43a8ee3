/* Hash-based random numbers. Each is a function of a seed and a key, so it is the same for every tile and
 * thread. */
#pragma once

#include "core/core.h"

/* Mixes the bits of X in place. It is a macro so that it serves scalars and vectors. */
#define ORR_HASH_MIX(x)                                                                                      \
  ((x) ^= (x) >> 16, (x) *= 0x7feb352dU, (x) ^= (x) >> 15, (x) *= 0x846ca68bU, (x) ^= (x) >> 16)
constexpr guint32 ORR_HASH_STEP = 0x9e3779b9U; /* 2³² divided by the golden ratio */

/* Returns 32 pseudorandom bits that depend only on SEED and KEY. */
static inline guint32
orr_hash (guint32 seed, guint32 key)
{
  guint32 x = seed + ORR_HASH_STEP;
  ORR_HASH_MIX (x);
  x += key * ORR_HASH_STEP;
  ORR_HASH_MIX (x);
  return x;
}

/* Maps HASH to [0, 1). */
static inline float
orr_hash_unit (guint32 hash)
{
  return (float) (hash >> 8) * 0x1p-24f;
}

/* A counter-based random number generator. Draw in separate statements, since C does not specify the order in
 * which arguments are evaluated. */
typedef struct
{
  guint32 seed, counter;
} OrrRandom;

/* Draws 32 random bits. */
static inline guint32
orr_random_bits (OrrRandom *random)
{
  return orr_hash (random->seed, random->counter++);
}
/* Draws a uniformly distributed value between MIN and MAX. */
static inline float
orr_random_range (OrrRandom *random, float min, float max)
{
  return orr_mix (min, max, orr_hash_unit (orr_random_bits (random)));
}

/* Derives random sequences and automatic parameter values from a world's seed. */
#pragma once

#include "core/hash.h"
#include "world/world-class.h"

/* Returns a random sequence that is independent for each combination of seed, type and KEY. With a KEY for
 * each feature, a parameter that changes the number of draws for one feature does not change the others. */
static inline OrrRandom
orr_world_get_random (const OrrWorldParams *params, guint32 key)
{
  return (OrrRandom) { orr_hash (orr_hash (params->seed, params->generator->id), key), 0 };
}

/* If *FIELD is auto (core/param.h), sets it to a random multiple of 0.01 in MIN..MAX. Always draws once from
 * RANDOM. */
static inline void
orr_resolve_random (double *field, OrrRandom *random, float min, float max)
{
  orr_resolve_double (field, roundf (orr_random_range (random, min, max) * 100) / 100.);
}

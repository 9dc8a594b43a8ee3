/* A variant: a kind of world within a type, read from a .world file (docs/variants.md). It selects a
 * generator, and gives ranges for the generator's tunings and for the planet's auto parameters. */
#pragma once

#include "core/catalog.h"
#include "core/hash.h"
#include "core/param.h"
#include "world/world-class.h"

constexpr int ORR_MAX_RANGE_STOPS = 8;

/* What a range sets. */
typedef enum : int
{
  ORR_RANGE_WORLD,      /* a member of OrrWorldParams, if it is auto */
  ORR_RANGE_TUNING,     /* an element of OrrWorldParams.tunings */
  ORR_RANGE_APPEARANCE, /* a member of OrrAppearance */
} OrrRangeTarget;

/* One key of a .world file. */
typedef struct
{
  OrrRangeTarget target;
  OrrParam param; /* its type and limits; the offset is into the target's struct */
} OrrVariantKey;

/* The values that one key can take: a random position is interpolated between evenly spaced stops. */
typedef struct
{
  OrrVariantKey key;
  guint32 variable; /* identifies the random position; ranges that share it are correlated */
  int n_stops;
  double numbers[ORR_MAX_RANGE_STOPS];
  OrrColor colors[ORR_MAX_RANGE_STOPS]; /* in place of the numbers, for a color */
} OrrVariantRange;

/* Ranges of colors that suit one another. */
typedef struct
{
  double weight;  /* the relative probability that a color seed selects it */
  GArray *ranges; /* of OrrVariantRange */
} OrrColorScheme;

typedef struct
{
  OrrCatalogEntry parent; /* its choice is the world type */
  char *path;
  const OrrWorldClass *generator;
  double weight;   /* the relative probability that a seed selects it */
  GArray *ranges;  /* of OrrVariantRange, drawn from the seed */
  GArray *schemes; /* of OrrColorScheme, drawn from the color seed; may be empty */
} OrrVariant;

/* Finds the key NAME, in any letter case, for a variant of GENERATOR. Fails if there is none. */
[[nodiscard]] bool orr_variant_find_key (const OrrWorldClass *generator, const char *name, OrrVariantKey *key,
                                         GError **error) PER_ISA (orr_variant_find_key);

/* Reads the file at PATH as the variant NAME. If the file is invalid, the result holds the error. Without
 * READS_RANGES it reads only the header, which is enough to list the variant and five times as fast. */
[[nodiscard]] OrrVariant *orr_variant_load (const char *path, const char *name, bool reads_ranges)
    PER_ISA (orr_variant_load);

/* The shipped variants and the user's. Its entries are OrrVariant; only those from find() have ranges. */
extern const OrrCatalog orr_variant_catalog PER_ISA (orr_variant_catalog);
/* The name of the shipped variant that SEED selects for the world type TYPE, or nullptr if TYPE has none. */
const char *orr_variant_select (int type, int seed) PER_ISA (orr_variant_select);

/* Resolves PARAMS like orr_world_resolve(), but takes each value for which VARIANT has a range from there. */
OrrAppearance orr_variant_resolve (const OrrVariant *variant, OrrWorldParams *params)
    PER_ISA (orr_variant_resolve);

/* A hashed position in [0, 1) for selecting from a weighted list. It is 0 for the default seed, 0, which
 * therefore selects the first element. */
static inline double
orr_get_selection_position (int seed, guint32 key)
{
  return orr_hash_unit (orr_hash (seed, key) - orr_hash (0, key));
}

/* The descriptor of a world generator. Each world type, such as “terran” or “moon”, has a generator of its
 * own name, and its variants may select others. To add one, define its class in generators/ and list it in
 * meson.build. A volume has no surface or maps: a black hole, a galaxy or a comet. */
#pragma once

#include "core/catalog.h"
#include "simd/isa.h"
#include "world/appearance.h"
#include "world/map-row.h"
#include "world/world-class-list.h"
#include "world/world-params.h"

typedef struct OrrWorld OrrWorld;

/* The constants and the virtual functions of a generator. */
struct OrrWorldClass
{
  /* The value and the translatable label of the type's OrrChoice (core/param.h); other generators have no
   * label. These are arrays so that their addresses are constants, which lets the table of choices have a
   * static initializer. */
  char name[32], label[64];
  char implied_by[32]; /* the name of a parameter that selects this type when a user sets it; or empty */

  guint32 id;         /* unique, and hashed with the seed: changing it changes every world of the type */
  OrrMapSet maps;     /* the maps that fill_row can generate; none for a volume */
  OrrMapSet sea_maps; /* the subset of maps that is omitted when sea_level is 0 */
  OrrWorldParamUsage usage;
  const OrrTuning *tunings; /* indexed like OrrWorldParams.tunings; or nullptr */
  gconstpointer config;     /* constants that distinguish the types that share a generator; or nullptr */
  gsize instance_size;      /* of the generator's struct, whose first member is an OrrWorld */

  /* Gives the members of PARAMS that the user and the variant left auto their values for the seed, and fills
   * the zeroed APPEARANCE. It must be fast, because dialogs call it after every change. A volume has no other
   * function. */
  void (*resolve) (OrrWorldParams *params, OrrAppearance *appearance);
  /* Sets WORLD's biomes, and computes global features such as the sea level and rivers on grids of a fixed
   * size. May use the thread pool. Fails when out of memory. */
  bool (*prepare) (OrrWorld *world, GError **error);
  /* Frees what prepare allocated, even if it failed. Optional. */
  void (*clear) (OrrWorld *world);
  /* Implements orr_world_generate_row(). */
  void (*fill_row) (const OrrWorld *world, int width, int y, OrrMapSet requested_maps, const OrrMapRow *row);
};

/* Declares orr_NAME_class. ORR_WORLD_CLASS_LIST, which meson.build generates, applies it to every generator.
 */
#define ORR_DECLARE_WORLD_CLASS(name)                                                                        \
  extern const OrrWorldClass orr_##name##_class PER_ISA (orr_##name##_class);
ORR_WORLD_CLASS_LIST (ORR_DECLARE_WORLD_CLASS)

/* Every generator, nullptr-terminated. Those of the types (ORR_WORLD_TYPE_LIST) come first, in their order.
 */
extern const OrrWorldClass *const orr_world_classes[] PER_ISA (orr_world_classes);

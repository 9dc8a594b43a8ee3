/* A world: a procedural function from a direction on the unit sphere to the values of its surface maps. */
#pragma once

#include "world/biome.h"
#include "world/caps.h"
#include "world/world-class.h"

constexpr int ORR_MAX_ROTORS = 32;

/* The core of a storm, which turns during the animation loop. */
typedef struct
{
  OrrSphericalCap cap; /* its radius is the core's north–south semi-axis */
  float aspect_ratio;  /* the ratio of width to height */
  int direction;       /* 1 is counterclockwise and −1 clockwise, seen from outside */
  OrrMapSet map;       /* where the storm is drawn: ORR_MAP_SURFACE or ORR_MAP_CLOUDS */
} OrrRotor;

/* The first member of each generator's struct. Reference-counted, and immutable once prepared. */
struct OrrWorld
{
  const OrrWorldClass *klass;
  OrrWorldParams params; /* without auto values; holds references to the gradient and the buffers */
  OrrMapSet maps;        /* the maps that can be requested; treat the others as zero */
  OrrBiome biomes[ORR_MAX_BIOMES];
  int n_biomes;
  OrrRotor rotors[ORR_MAX_ROTORS]; /* in order of importance */
  int n_rotors;
  /* The sRGB-encoded colors of the exported biome map, for the vector at column X of row Y. If nullptr, each
   * texel has the color of its biome. */
  VRgb (*paint_biomes) (const OrrWorld *world, int width, int x, int y);
};

/* Selects GENERATOR for PARAMS, with the default values of its tunings. */
void orr_world_set_generator (OrrWorldParams *params, const OrrWorldClass *generator)
    PER_ISA (orr_world_set_generator);

/* Gives the auto members (world-params.h) that the type uses their values, in place, and returns the type's
 * default appearance. Resolving PARAMS again returns the same appearance. */
OrrAppearance orr_world_resolve (OrrWorldParams *params) PER_ISA (orr_world_resolve);

/* The maps that would have content in a world with the RESOLVED parameters, determined without generating it.
 * Unlike OrrWorld.maps, it never includes an empty cloud map. */
OrrMapSet orr_world_get_maps (const OrrWorldParams *resolved) PER_ISA (orr_world_get_maps);

/* Creates and prepares a world from the RESOLVED parameters, which it copies. The type must not be a volume
 * (world-class.h). Returns nullptr and sets ERROR when out of memory. */
[[nodiscard]] OrrWorld *orr_world_new (const OrrWorldParams *resolved, GError **error)
    PER_ISA (orr_world_new);
OrrWorld *orr_world_ref (OrrWorld *world) PER_ISA (orr_world_ref);
void orr_world_unref (OrrWorld *world) PER_ISA (orr_world_unref);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrWorld, orr_world_unref)

/* Appends ROTOR to WORLD's rotors, unless those are full. */
static inline void
orr_world_add_rotor (OrrWorld *world, OrrRotor rotor)
{
  if (world->n_rotors < ORR_MAX_ROTORS)
    world->rotors[world->n_rotors++] = rotor;
}

/* Generates row Y of maps that are WIDTH texels wide, with no detail finer than a texel. Thread-safe.
 * REQUESTED_MAPS is a subset of WORLD->maps. Every plane of ROW may be overwritten, in whole vectors, but
 * only the requested planes are valid afterwards. */
static inline void
orr_world_generate_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                        const OrrMapRow *row)
{
  world->klass->fill_row (world, width, y, requested_maps, row);
}

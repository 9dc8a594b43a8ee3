/* Colors a terrain with seas and vegetation according to its temperature and precipitation. */
#pragma once

#include "world/gamma2-color.h"
#include "world/stages/terrain.h"

/* Indices into OrrBiomeWorld.colors. */
enum : int
{
  COLOR_DEEP_SEA,
  COLOR_SHELF,
  COLOR_LAGOON,
  COLOR_RIVER,
  COLOR_SAND,
  COLOR_DUNES,
  COLOR_SALT,
  COLOR_RED_SOIL,
  COLOR_BASALT,
  COLOR_STEPPE,
  COLOR_GRASS,
  COLOR_FOREST,
  COLOR_FOREST_VARIANT,
  COLOR_TAIGA,
  COLOR_TUNDRA,
  COLOR_ROCK,
  COLOR_SNOW,
  COLOR_PACK_ICE,
  COLOR_LIGHTS,
  N_SURFACE_COLORS
};

/* The values of the biome map. */
enum : int
{
  BIOME_SEA,
  BIOME_SHALLOWS,
  BIOME_DESERT,
  BIOME_GRASS,
  BIOME_FOREST,
  BIOME_ROCK,
  BIOME_ICE,
  N_BIOMES
};

/* The indices of OrrBiomeWorld.fields, which hold noise of about −1..1. */
enum : int
{
  COVER_BEDROCK,
  COVER_EDDIES,
  N_COVER_FIELDS
};

/* What covers the terrain. Each member is an amount of 0..1, unless it states otherwise. */
typedef struct
{
  float shelf_depth;     /* the continental shelf reaches down to a coast_level of −shelf_depth */
  float reefs;           /* coral reefs and bright, shallow water */
  float blooms;          /* plankton, in the accent color */
  float floes;           /* the temperature range over which sea ice breaks into floes */
  float ice_sheets;      /* cools the interior of the continents */
  float wetlands;        /* lakes and marshes in the lowlands */
  float oases;           /* vegetation along the rivers of dry regions */
  float colonies;        /* cellular colonies of plants */
  float flora_hue;       /* of the second kind of forest relative to the first, in turns */
  float bioluminescence; /* the emission of blooms and colonies */
  float cities;          /* scales the population density; 1 is Earth's */
} OrrBiomeOptions;

/* The instance struct of the Earth-like world types. */
typedef struct
{
  OrrTerrain terrain;
  OrrBiomeOptions options;
  float *fields; /* N_COVER_FIELDS field planes */
  float
      *currents; /* three field planes: the position from which the sea water came; nullptr without blooms */
  OrrColor colors[N_SURFACE_COLORS]; /* gamma 2 (world/gamma2-color.h) */
  OrrColorRamp ramp;
} OrrBiomeWorld;

/* The sea or the land at a vector of texels. */
typedef struct
{
  VRgb color;        /* gamma 2, without the ice */
  VFloat biome;      /* without the ice */
  VFloat ice, water; /* coverage; the ice lies on top */
  VFloat burial;     /* 0..1: the fraction of the relief that an ice sheet hides */
  VFloat emission;   /* 0..1 */
} VSurfaceCover;

/* Derives the colors, the biomes and the fields from the parameters and the options of BIOME_WORLD. Fails
 * when out of memory. */
[[nodiscard]] bool orr_biome_world_prepare (OrrBiomeWorld *biome_world, GError **error)
    PER_ISA (orr_biome_world_prepare);
/* The OrrWorldClass.clear function for a WORLD that is an OrrBiomeWorld. */
void orr_biome_world_clear (OrrWorld *world) PER_ISA (orr_biome_world_clear);
/* The OrrWorldClass.fill_row function for a WORLD that is an OrrBiomeWorld. */
void orr_biome_world_fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                               const OrrMapRow *row) PER_ISA (orr_biome_world_fill_row);

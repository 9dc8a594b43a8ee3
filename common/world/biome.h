/* Biomes: the surface classes of a world, such as sea, forest or ice. Each texel of the biome map is an index
 * into OrrWorld.biomes (world.h). */
#pragma once

#include "core/color.h"

constexpr int ORR_MAX_BIOMES = 8;

/* What a biome depicts, if the stylized renderer (the toon and pixel styles) treats it specially. A world has
 * each role at most once, except ORR_BIOME_PLAIN and ORR_BIOME_MARKING. */
typedef enum : int
{
  ORR_BIOME_PLAIN,      /* no special treatment */
  ORR_BIOME_DEPRESSION, /* crater floors and canyons: relief is derived from its outline */
  ORR_BIOME_HIGHLAND,   /* the base rock of an airless body, whose color the depressions and ejecta take */
  ORR_BIOME_EJECTA,     /* crater rays, too thin to be a region */
  ORR_BIOME_CIRCUIT,    /* emissive lines, drawn at an even width */
  ORR_BIOME_MARKING,    /* a bright or dark pattern that keeps its contrast and its thin parts */
  ORR_BIOME_SEDIMENT,   /* dust or sand: the dark streaks of such a world are not traced as fractures */
} OrrBiomeRole;

typedef struct
{
  OrrColor color; /* sRGB-encoded and distinct from other biomes; the base of the stylized shades */
  OrrBiomeRole role;
} OrrBiome;

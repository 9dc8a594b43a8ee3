/* The parameter tables that bind an effect's arguments to an OrrWorldParams. */
#pragma once

#include "world/world.h"

/* The first member of the arguments of every effect that shows a world. */
typedef struct
{
  OrrArgs parent;
  OrrWorldParams params;
  char *variant;          /* the name or path of a variant; nullptr is auto */
  bool has_no_variant;    /* set before resolving to take every auto value from the type's generator */
  bool has_color_schemes; /* set by orr_world_args_resolve(): the variant draws colors from the color seed */
  /* An effect's resolve hook (core/effect.h) may set the following fields, which determine the parameters
   * that can affect the result. */
  OrrMapSet hidden_maps; /* the generated maps that the effect does not show */
  bool is_stylized;      /* only the toon or pixel style is rendered, which discards fine detail and blends */
  bool is_seed_shared;   /* the seed also affects something other than the world, such as rings */
} OrrWorldArgs;

#define ORR_PAGE_WORLD N_ ("World")
#define ORR_PAGE_COLORS N_ ("Colors")

/* "type", "variant" and "seed". */
extern const OrrParam orr_world_type_params[] PER_ISA (orr_world_type_params);
/* Geography, climate and colors. */
extern const OrrParam orr_world_params[] PER_ISA (orr_world_params);
/* Features that few types have: craters, bands, storms, activity and the biome map. */
extern const OrrParam orr_world_feature_params[] PER_ISA (orr_world_feature_params);
/* "arms", for galaxies, which are volumes and have no maps. */
extern const OrrParam orr_world_volume_params[] PER_ISA (orr_world_volume_params);

/* For an effect's resolve hook. Copies the seed to ARGS->params, replaces their auto values from the variant,
 * and returns its default appearance. Numbers of orr_world_params that remain auto become 0. */
OrrAppearance orr_world_args_resolve (OrrWorldArgs *args) PER_ISA (orr_world_args_resolve);
/* For an effect's measure hook. Fails if the variant of the RESOLVED arguments is missing or invalid, or
 * belongs to another type. */
[[nodiscard]] bool orr_world_args_check_variant (const OrrWorldArgs *resolved, GError **error)
    PER_ISA (orr_world_args_check_variant);

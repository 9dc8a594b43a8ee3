/* Generates the large-scale terrain: land masses, and the mountain ranges and rifts along plate
 * boundaries. */
#pragma once

#include "world/field.h"

/* The shape of the land. */
typedef struct
{
  float sea_fraction;        /* the fraction of the surface below sea level */
  float size;                /* 0 gives islands, and 1 a few large continents */
  float roughness;           /* 0..1: scales the bays and the height of the mountains */
  float island_arcs;         /* the height of island arcs along plate boundaries; 1 is Earth's */
  float shallow_seas;        /* 0..1: the extent of shallow seas with scattered islets */
  float typical_coast_level; /* a typical sea level of the land noise; only orients the first view */
  /* The number of moving plates (plates.h), from 4 on. With 0 there are 13 static plates, noise selects the
   * boundaries that have ranges or rifts, and the next four members are ignored. */
  int n_moving_plates;
  float plate_contrast; /* 0..1: how closely the coasts follow the plate boundaries */
  float spreading;      /* −1..1: from convergence on nearly every boundary to divergence */
  float rifts;          /* the depth and width of rifts; 1 is the Red Sea's */
  float belts;          /* the width of mountain belts; 1 is the Andes' */
  int n_hotspots;       /* chains of volcanic islands; at most MAX_HOTSPOTS */
  float supercontinent; /* 0..1: gathers the land in the hemisphere of the first view */
  float northern_land;  /* −1..1: moves the land towards the south or the north pole */
  float fragmentation;  /* 0..1: breaks the land into islands */
  float leveling;       /* 0..1: attenuates the land noise, so that the plate boundaries shape the coasts */
  float atolls;         /* 0..1: the density of ring-shaped reefs */
  float erosion;        /* 0..1: the depth of branching valleys (erosion.h); 0 only lowers the river beds */
  float drowning;       /* 0..1: floods the eroded valleys, as fjords and estuaries */
} OrrContinentOptions;

/* The indices of the field planes (world/field.h) that orr_continents_new() returns. */
enum : int
{
  LAND_COAST_LEVEL, /* 0 on the coast, about 0.5 far inland and −0.5 in the deep sea */
  LAND_RANGES,      /* 0 on plains, 1 along the highest mountain ranges */
  LAND_ELEVATION,   /* above sea level, 0..1, without per-texel detail */
  LAND_JAGGEDNESS,  /* 0 on smooth coasts, 1 on coasts with fjords and islets */
  LAND_VALLEY,      /* 0 on watersheds, 1 along the largest rivers; set by orr_drainage_init() */
  LAND_UPHILL_EAST, /* the gradient of LAND_RANGES or of eroded terrain; about 1 on mountain slopes */
  LAND_UPHILL_NORTH,
  N_LAND_FIELDS
};

/* Returns N_LAND_FIELDS planes, to free with orr_free(), or nullptr when out of memory. */
[[nodiscard]] float *orr_continents_new (guint32 seed, OrrContinentOptions options, GError **error)
    PER_ISA (orr_continents_new);

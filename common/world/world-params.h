/* The inputs of a world generator. */
#pragma once

#include "core/buffer.h"
#include "core/color.h"

/* What defines a world's color ramp (color-ramp.h). */
typedef enum : int
{
  ORR_COLORS_FROM_SWATCHES, /* low_color, mid_color and high_color */
  ORR_COLORS_FROM_GRADIENT,
} OrrColorSource;

/* How a biome map marks ice. Red is sand, green is plants and blue is water in both encodings. */
typedef enum : int
{
  ORR_BIOMES_OPAQUE, /* ice is white */
  ORR_BIOMES_PACKED, /* ice is the alpha channel */
} OrrBiomeEncoding;

/* The interpolation between adjacent colors of a biome palette. */
typedef enum : int
{
  ORR_PALETTE_STEPPED,
  ORR_PALETTE_SMOOTH,
} OrrPaletteBlend;

/* How stages/biome-painter.h converts a biome map to colors. */
typedef struct
{
  OrrBuffer *patterns; /* a gray pattern for each biome, one per channel; nullptr for procedural patterns */
  OrrBuffer *palette;  /* a row of colors for each biome; nullptr for the default colors */
  int encoding;        /* OrrBiomeEncoding */
  int blend;           /* OrrPaletteBlend */
  int repeat;          /* repetitions of the patterns along each axis */
  double sharpness;    /* of the borders between biomes, 0..1 */
} OrrBiomePainterOptions;

typedef struct OrrWorldClass OrrWorldClass;

constexpr int ORR_MAX_TUNINGS = 48;

/* The user's parameters. Doubles are in 0..1. Until orr_world_resolve(), a number or a color may be auto: a
 * sentinel (core/param.h) that requests a value derived from the type and the seed. */
typedef struct
{
  int type; /* an index into orr_world_classes */
  int seed, color_seed;
  const OrrWorldClass *generator; /* set by orr_world_set_generator() */
  float tunings[ORR_MAX_TUNINGS]; /* the values of the generator's OrrTuning table */
  double sea_level;               /* the fraction of the surface that is flooded */
  double cloud_cover;             /* the fraction of the sky that is cloudy */
  double continent_size; /* the scale of the largest features: continents, plates or convection cells */
  double roughness;      /* the strength of fine detail or turbulence */
  double temperature;    /* from frozen to hot; for a star or lava, it also sets the colors */
  double moisture;       /* from arid to humid */
  int color_source;      /* OrrColorSource */
  OrrColor low_color, mid_color, high_color, accent_color, glow_color;
  GArray *gradient;     /* evenly spaced OrrColor, or nullptr */
  double craters;       /* the density of impact craters */
  double bands, storms; /* scale the numbers of a gas giant's cloud bands and oval storms */
  double activity;      /* the density of volcanoes, lights or star spots */
  int arms;             /* the number of arms of a spiral galaxy */
  OrrBuffer *biome_map; /* replaces the biome map of generators/toy.c; or nullptr */
  OrrBiomePainterOptions painter;
} OrrWorldParams;

/* What one parameter affects: an OrrMapSet (map-row.h), combined with the two flags below. The parameter is
 * active (its widget is sensitive) if any of those maps is visible. 0 means that the type ignores it. */
typedef unsigned OrrUsage;

/* The parameter affects the OrrAppearance, or is otherwise visible whichever maps are hidden. */
constexpr OrrUsage ORR_USED_ALWAYS = 1U << 30;
/* The parameter affects only detail that the toon and pixel styles discard. */
constexpr OrrUsage ORR_USED_UNLESS_STYLIZED = 1U << 31;

/* How a world type uses each member of OrrWorldParams. */
typedef struct
{
  OrrUsage seed, sea_level, cloud_cover, continent_size, roughness, temperature, moisture;
  OrrUsage low_color, mid_color, high_color, accent_color, glow_color;
  OrrUsage craters, bands, storms, activity, arms;
  OrrUsage painter; /* also applies to biome_map */
} OrrWorldParamUsage;

/* Initializes the three surface colors of an OrrWorldParamUsage. */
#define ORR_COLOR_USAGE(usage) .low_color = (usage), .mid_color = (usage), .high_color = (usage)

/* Whether the gradient replaces low_color, mid_color and high_color. */
static inline bool
orr_world_has_gradient (const OrrWorldParams *params)
{
  return params->color_source == ORR_COLORS_FROM_GRADIENT && params->gradient && params->gradient->len > 0;
}

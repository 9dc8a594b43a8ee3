/* Statistics of a body's maps: the few flat-colored regions that its surface reduces to, and its emission. */
#pragma once

#include "scene/body.h"
#include "shade/oklab.h"

constexpr int ORR_MAX_REGIONS = ORR_MAX_BIOMES;

/* Without a biome map, albedo texels are binned by the top four bits of each color channel. */
constexpr int ORR_N_COLOR_BINS = 4096;
#define ORR_GET_COLOR_BIN(texel) (((texel) >> 4 & 0xf) | ((texel) >> 8 & 0xf0) | ((texel) >> 12 & 0xf00))

/* The mean specular value above which a region is open water, and therefore level. */
constexpr float ORR_OPEN_WATER_THRESHOLD = 0.8f;

constexpr float ORR_GLOSSY_THRESHOLD = 0.45f; /* likewise, for any water */

/* A part of the surface that is drawn in lighter and darker shades of one color. */
typedef struct
{
  OrrColor color;
  float area_fraction; /* of the sphere */
  float specular;      /* the mean of the specular map, 0..1 */
  bool is_marking;     /* it has the color of a biome of ORR_BIOME_MARKING */
} OrrRegion;

/* Statistics of an emission map. */
typedef struct
{
  OrrColor color;      /* the mean, at full brightness */
  float peak;          /* the largest channel value, 0..1, as stored: the square root of linear light */
  float area_fraction; /* of the sphere that the same total emission would cover at about the peak's level */
  bool is_night_only;  /* daylight suppresses all of it */
} OrrEmissionStats;

typedef struct
{
  OrrRegion regions[ORR_MAX_REGIONS];
  int n_regions;
  OrrOklab mean_color;                       /* of the regions, by area */
  float lightness_deviation;                 /* the standard deviation of their Oklab lightness */
  bool uses_biomes;                          /* texels are classified by biome, and otherwise by color bin */
  guint32 region_by_class[ORR_N_COLOR_BINS]; /* indexed by biome or by color bin */

  /* The regions of ORR_BIOME_DEPRESSION and ORR_BIOME_HIGHLAND, and the biome of ORR_BIOME_CIRCUIT; or −1. */
  int depression_region, highland_region, circuit_biome;
  bool has_sediment;          /* the world has a biome of ORR_BIOME_SEDIMENT */
  bool has_depression_relief; /* relief comes from the depression region's outline, and not from the slopes */

  /* A bit for each region that lies a step below the others, if that step replaces the slopes: the
   * depression, or seas. */
  unsigned sunken_regions;
  float water_fraction; /* of the sphere */

  OrrEmissionStats glow, night;
  /* A generated glow that is visible by day is molten rock, which lights the ground beside it, or the heat of
   * belts. */
  bool has_melt, has_glowing_belts;
  float mean_cloud_opacity;
} OrrMapAnalysis;

/* Samples BODY's maps and reduces its surface to at most MAX_REGIONS. MIN_FEATURE_SIZE is the smallest detail
 * that will be drawn, in body radii. */
void orr_map_analysis_init (OrrMapAnalysis *analysis, const OrrBody *body, int max_regions,
                            float min_feature_size) PER_ISA (orr_map_analysis_init);

/* Converts stored square roots of linear light to sRGB. */
static inline OrrColor
orr_decode_stored_color (float r, float g, float b)
{
  return orr_color_from_linear ((OrrColor) { r * r, g * g, b * b, 1 });
}

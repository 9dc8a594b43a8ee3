/* Converts a small biome map, whose channels are the weights of the biomes, to detailed ground colors. Each
 * biome has a pattern (a gray texture), which selects a color from the biome's row of the palette, and the
 * weights blend those colors. All colors are sRGB-encoded. */
#pragma once

#include "shade/gradient.h"
#include "world/world-params.h"

/* The biomes of a biome map. Sand, plants and water are the red, green and blue channels of the map and of
 * the patterns. */
typedef enum : int
{
  ORR_PAINTED_SAND,
  ORR_PAINTED_PLANTS,
  ORR_PAINTED_WATER,
  ORR_PAINTED_ICE,
  ORR_N_PAINTED_BIOMES
} OrrPaintedBiome;

/* A weight or a pattern value for each biome. */
typedef struct
{
  VFloat values[ORR_N_PAINTED_BIOMES];
} VBiomeValues;

/* A biome map and its palette. Holds no references: the map and the buffers in the options must outlive
 * it. */
typedef struct
{
  OrrBiomePainterOptions options;
  const OrrPixels *map;
  OrrEdgeMode edge;
  OrrGradient palette[ORR_N_PAINTED_BIOMES];
} OrrBiomePainter;

/* If OPTIONS has no palette, one is derived from BASE_COLORS, which are for sand, plants and water. EDGE
 * is how MAP is sampled beyond its bounds. */
void orr_biome_painter_init (OrrBiomePainter *painter, const OrrBiomePainterOptions *options,
                             const OrrBuffer *map, OrrEdgeMode edge, const OrrColor base_colors[3])
    PER_ISA (orr_biome_painter_init);

/* Interpolates the biome weights bilinearly at U, V, which span 0..1 over the map. They sum to 1. */
VBiomeValues v_painter_sample_weights (const OrrBiomePainter *painter, VFloat u, VFloat v)
    PER_ISA (v_painter_sample_weights);

/* Increases the largest of WEIGHTS at the expense of the others, according to options.sharpness; they still
 * sum to 1. MIN_TRANSITION is the range of weights over which the sharpest border blends, for
 * antialiasing. */
VBiomeValues v_painter_sharpen_weights (const OrrBiomePainter *painter, VBiomeValues weights,
                                        float min_transition) PER_ISA (v_painter_sharpen_weights);

/* Samples options.patterns, which must be set, averaged over one pixel of a WIDTH × HEIGHT output. U and V
 * span 0..1 over that output. The pattern of ice is always 1. */
VBiomeValues v_painter_sample_patterns (const OrrBiomePainter *painter, VFloat u, VFloat v, int width,
                                        int height) PER_ISA (v_painter_sample_patterns);

/* Procedural patterns, for when there is no patterns buffer: dunes, meadows with trees, and waves that
 * darken away from the shore. P lies on a surface of about unit radius, on which pixels are TEXEL_SIZE
 * apart. WEIGHTS are the unsharpened biome weights. Sets *TREES to the height of the trees, 0..1. */
VBiomeValues v_painter_generate_patterns (V3 p, VBiomeValues weights, float texel_size, guint32 seed,
                                          VFloat *trees) PER_ISA (v_painter_generate_patterns);

/* Sums each biome's palette color at its value in PATTERNS, times its value in WEIGHTS. Adjacent colors of
 * a stepped palette blend over the fraction SOFTNESS of a step, for antialiasing. */
VRgb v_painter_blend_colors (const OrrBiomePainter *painter, VBiomeValues weights, VBiomeValues patterns,
                             float softness) PER_ISA (v_painter_blend_colors);

/* A tileable nebula: emissive gas and dark dust over the sky color. */
#pragma once

#include "shade/cel-shading.h"
#include "texture/texture-2d.h"

/* The appearance of a nebula. */
typedef struct
{
  double amount;       /* scales the density: 1 is the default, and 0 is an empty sky */
  double feature_size; /* of a cloud, in pixels */
  OrrColor sky, color, second_color;
} OrrNebulaParams;

/* A prepared nebula: its density texture, and the colors that the density maps to. */
typedef struct
{
  OrrTexture2D gas;     /* density, and the weight of the second color; not allocated for an empty sky */
  OrrToneRamp tones[2]; /* by density, one for each color; toon and pixel styles use only the first */
  OrrStyle style;
  float dither;
  float outline_width; /* px, or 0 for no outline */
  OrrColor outline_color;
  float pixel_u, pixel_v; /* the size of one pixel in texture coordinates */
} OrrNebula;

/* Replaces COLOR and SECOND_COLOR, where they are auto, from a matching pair that SEED selects. */
void orr_nebula_choose_colors (guint32 seed, OrrColor *color, OrrColor *second_color)
    PER_ISA (orr_nebula_choose_colors);

/* Prepares NEBULA for a tile of WIDTH × HEIGHT pixels. Free it with orr_texture_2d_clear (&nebula->gas). */
[[nodiscard]] bool orr_nebula_prepare (OrrNebula *nebula, guint32 seed, float width, float height,
                                       const OrrNebulaParams *params, const OrrStyleArgs *style,
                                       GError **error) PER_ISA (orr_nebula_prepare);

/* Returns the sRGB-encoded color at U, V, in tiles. The pixel coordinates X and Y align the dither
 * pattern. */
VRgb nebula_sample (const OrrNebula *nebula, VFloat u, VFloat v, int x, int y) PER_ISA (nebula_sample);

/* The default color of empty sky, for ORR_RGB(). */
constexpr int ORR_SKY_COLOR = 0x05060f;

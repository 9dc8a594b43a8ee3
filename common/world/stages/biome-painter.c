/* Decodes biome weights, samples or generates each biome's pattern, and blends the palette's colors.
 * biome-painter.h defines these terms. */
#include "world/stages/biome-painter.h"
#include "shade/cel-shading.h"
#include "shade/worley.h"

constexpr int N_DEFAULT_SHADES = 5;
constexpr int MAX_TAPS = 4; /* along each axis, for a minified pattern */
/* Limits MIN_TRANSITION, so that the sharpness has an effect even if the map is as large as the output. */
constexpr float MAX_TRANSITION = 0.6f;
constexpr float TREE_FREQUENCY = 11.f; /* Worley cells, of one tree each, per unit of length */

/* Fills ROW with shades of BASE. DARKEST and LIGHTEST are amounts for orr_color_shade(). */
static void
init_default_palette_row (OrrGradient *row, OrrColor base, float darkest, float lightest)
{
  OrrColor shades[N_DEFAULT_SHADES];

  for (int i = 0; i < N_DEFAULT_SHADES; i++)
    shades[i] = orr_color_shade (base, orr_mix (darkest, lightest, i / (N_DEFAULT_SHADES - 1.f)));
  orr_gradient_init_from_stops (row, shades, N_DEFAULT_SHADES, ORR_GRADIENT_CLAMPED);
}

void
orr_biome_painter_init (OrrBiomePainter *painter, const OrrBiomePainterOptions *options, const OrrBuffer *map,
                        OrrEdgeMode edge, const OrrColor base_colors[3])
{
  static const float shade_ranges[3][2] = { { -0.16f, 0.3f }, { -0.45f, 0.14f }, { -0.15f, 0.55f } };
  const OrrPixels *palette = options->palette ? &options->palette->pixels : nullptr;
  /* A palette whose height is divisible by 4 but not by 3 has a fourth row, for ice. */
  int n_rows = palette && palette->rect.height % 4 == 0 && palette->rect.height % 3 != 0 ? 4 : 3;

  painter->options = *options;
  painter->map = &map->pixels;
  painter->edge = edge;
  orr_gradient_init_from_stops (&painter->palette[ORR_PAINTED_ICE], &(OrrColor){ 1, 1, 1, 1 }, 1,
                                ORR_GRADIENT_CLAMPED);
  for (int row = 0; row < n_rows; row++)
    if (palette)
      orr_gradient_init_from_row (&painter->palette[row], palette,
                                  (2 * row + 1) * palette->rect.height / (2 * n_rows), ORR_GRADIENT_CLAMPED);
    else
      init_default_palette_row (&painter->palette[row], base_colors[row], shade_ranges[row][0],
                                shade_ranges[row][1]);
}

/* Converts a PIXEL of the biome map to weights that sum to 1. Black counts as water, and so does transparency
 * unless ENCODING uses alpha for ice. */
VECTOR VBiomeValues
decode_weights (VRgba pixel, OrrBiomeEncoding encoding)
{
  VRgb color = rgb_saturate (pixel.rgb);
  VFloat alpha = v_saturate (pixel.a), min_channel = v_min (color.r, v_min (color.g, color.b));
  /* A blend of three biomes is gray, not white, so only a channel sum above 1 counts as ice. */
  VFloat white = v_min (min_channel, v_max_zero (color.r + color.g + color.b - 1) * 0.5f);
  VBiomeValues weights = encoding == ORR_BIOMES_PACKED
                             ? (VBiomeValues){ { color.r, color.g, color.b, alpha } }
                             : (VBiomeValues){ { color.r - white, color.g - white, color.b - white, white } };
  VFloat sum = weights.values[0] + weights.values[1] + weights.values[2] + weights.values[3];
  VFloat coverage = v_select_or_zero (sum > 1e-3f, encoding == ORR_BIOMES_PACKED ? v_splat (1) : alpha),
         scale = coverage / v_max (sum, v_splat (1e-3f));

  for (int biome = 0; biome < ORR_N_PAINTED_BIOMES; biome++)
    weights.values[biome] *= scale;
  weights.values[ORR_PAINTED_WATER] += 1 - coverage;
  return weights;
}

VBiomeValues
v_painter_sample_weights (const OrrBiomePainter *painter, VFloat u, VFloat v)
{
  VFloat x = u * (float) painter->map->rect.width - 0.5f, y = v * (float) painter->map->rect.height - 0.5f;
  VFloat fraction_x = v_fract (x), fraction_y = v_fract (y);
  VBiomeValues weights = {};

#pragma GCC unroll 4
  for (int corner = 0; corner < 4; corner++)
    {
      VRgba pixel = sample_pixel (painter->map, v_floor_int (x) + corner % 2, v_floor_int (y) + corner / 2,
                                  painter->edge);
      VBiomeValues corner_weights = decode_weights (pixel, painter->options.encoding);
      VFloat tap_weight =
          (corner % 2 ? fraction_x : 1 - fraction_x) * (corner / 2 ? fraction_y : 1 - fraction_y);

      for (int biome = 0; biome < ORR_N_PAINTED_BIOMES; biome++)
        weights.values[biome] += corner_weights.values[biome] * tap_weight;
    }
  return weights;
}

VBiomeValues
v_painter_sharpen_weights (const OrrBiomePainter *painter, VBiomeValues weights, float min_transition)
{
  float sharpness = painter->options.sharpness,
        blend = orr_mix (1, MIN (min_transition, MAX_TRANSITION), sharpness);
  VFloat max_weight = v_max (v_max (weights.values[0], weights.values[1]),
                             v_max (weights.values[2], weights.values[3])),
         sum = {};

  for (int biome = 0; biome < ORR_N_PAINTED_BIOMES; biome++)
    sum += weights.values[biome] = v_max_zero (weights.values[biome] - max_weight + max_weight * blend);
  for (int biome = 0; biome < ORR_N_PAINTED_BIOMES; biome++)
    weights.values[biome] /= sum;
  return weights;
}

VBiomeValues
v_painter_sample_patterns (const OrrBiomePainter *painter, VFloat u, VFloat v, int width, int height)
{
  const OrrPixels *pixels = &painter->options.patterns->pixels;
  float tiled_width = (float) pixels->rect.width * painter->options.repeat,
        tiled_height = (float) pixels->rect.height * painter->options.repeat;
  int n_columns = MIN (ceilf (tiled_width / width), MAX_TAPS),
      n_rows = MIN (ceilf (tiled_height / height), MAX_TAPS);
  VRgb sum = {};

  for (int row = 0; row < n_rows; row++)
    for (int column = 0; column < n_columns; column++)
      {
        VFloat x = (u + ((column + 0.5f) / n_columns - 0.5f) / width) * tiled_width,
               y = (v + ((row + 0.5f) / n_rows - 0.5f) / height) * tiled_height;

        sum = rgb_add (sum, rgb_saturate (sample_bilinear_data (pixels, x, y, ORR_WRAP).rgb));
      }
  sum = rgb_scale (sum, v_splat (1.f / (n_rows * n_columns)));
  return (VBiomeValues){ { sum.r, sum.g, sum.b, v_splat (1) } };
}

VBiomeValues
v_painter_generate_patterns (V3 p, VBiomeValues weights, float texel_size, guint32 seed, VFloat *trees)
{
  VFloat coarse_noise = v_sample_noise (v3_scale_uniform (p, 2.6f), seed),
         fine_noise = v_sample_noise (v3_scale_uniform (p, 7), seed + 1);
  VFloat ripples =
      v_sin (p.y * 11 + coarse_noise * 0.9f + fine_noise * 0.35f) * CLAMP (2 - texel_size * 40, 0, 1);
  VFloat shallows = v_saturate ((1 - weights.values[ORR_PAINTED_WATER]) * 2), tree_height = {};
  /* Trees also grow on the seabed, where the toy planet shows them through the water. */
  VFloat fertility = v_max (weights.values[ORR_PAINTED_PLANTS], weights.values[ORR_PAINTED_WATER]);
  VInt is_fertile = fertility > 0.5f;

  if (v_any (is_fertile))
    {
      VWorley cells = v_sample_worley (v3_scale_uniform (p, TREE_FREQUENCY), seed + 2);
      VFloat radius =
          v_smoothstep (0.5f, 0.85f, fertility) * v_smoothstep (-0.45f, 0.1f, coarse_noise) * 0.62f;

      tree_height = v_select_or_zero (is_fertile, v_max_zero (radius * radius - cells.f1 * cells.f1) * 2.6f);
    }
  *trees = tree_height;

  VFloat tree_coverage = v_linearstep (0, texel_size * TREE_FREQUENCY * 3, tree_height);
  VFloat speckle_noise = v_smoothstep (0.55f, 0.68f, v_sample_noise (v3_scale_uniform (p, 34), seed + 3))
                         * CLAMP (2 - texel_size * 200, 0, 1);
  VFloat crests = v_smoothstep (0.7f, 1, ripples) * v_smoothstep (0.1f, 0.4f, fine_noise);
  return (VBiomeValues){ { 0.55f
                               + 0.2f * ripples * v_smoothstep (0.6f, 0.95f, weights.values[ORR_PAINTED_SAND])
                               + 0.1f * coarse_noise - 0.25f * speckle_noise,
                           v_mix (0.72f - 0.2f * coarse_noise + 0.1f * fine_noise + 0.3f * speckle_noise,
                                  0.17f + 0.4f * tree_height + 0.2f * speckle_noise, tree_coverage),
                           0.13f + 0.33f * v_sqrt (shallows) + 0.5f * v_square (v_square (shallows))
                               + 0.3f * crests * (1 - shallows),
                           v_saturate (0.6f + 0.5f * fine_noise) } };
}

VRgb
v_painter_blend_colors (const OrrBiomePainter *painter, VBiomeValues weights, VBiomeValues patterns,
                        float softness)
{
  VRgb color = {};

  for (int biome = 0; biome < ORR_N_PAINTED_BIOMES; biome++)
    {
      const OrrGradient *row = &painter->palette[biome];
      VFloat position = patterns.values[biome];

      if (!v_any (weights.values[biome] > 0))
        continue;
      if (painter->options.blend == ORR_PALETTE_STEPPED && row->n_stops > 1)
        {
          VFloat level = position * (float) row->n_stops - 0.5f;

          position =
              (v_floor (level) + v_saturate ((v_fract (level) - 0.5f) * (1 / MAX (softness, 1e-5f)) + 0.5f))
              * (1.f / (row->n_stops - 1));
        }
      color = rgb_add (color,
                       rgb_scale (rgb_saturate (gradient_sample (row, position).rgb), weights.values[biome]));
    }
  return color;
}

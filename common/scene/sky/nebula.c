#include "scene/sky/nebula.h"
#include "shade/tile-noise.h"
#include "texture/pixel-sampler.h"

constexpr float MAX_TEXELS = 4e6f;
constexpr int MAX_TEXTURE_SIZE = 8192;
constexpr int N_STYLIZED_TONES = 6;
constexpr float OUTLINE_LEVEL = 1.5f; /* the outline runs between tones 1 and 2 */

/* The noise fields from which the gas texture is computed. */
typedef struct
{
  OrrTileNoise warp_u, warp_v, coarse_density, fine_density, dust, hue, domes;
  float warp_scale_u, warp_scale_v; /* the amplitude of the domain warp, in tiles */
  float amount;                     /* scales the density */
  float detail;                     /* scales the effect of dust */
} NebulaNoise;

void
orr_nebula_choose_colors (guint32 seed, OrrColor *color, OrrColor *second_color)
{
  static const OrrColor pairs[][2] = {
    { ORR_RGB (0x3f6fe0), ORR_RGB (0xd8489a) }, { ORR_RGB (0x2a9db8), ORR_RGB (0xe07a40) },
    { ORR_RGB (0x7a4fe0), ORR_RGB (0x30a8d0) }, { ORR_RGB (0xd84560), ORR_RGB (0x5a58d8) },
    { ORR_RGB (0x28b090), ORR_RGB (0x3a62d8) }, { ORR_RGB (0xa048d0), ORR_RGB (0xe8805a) },
  };
  const OrrColor *pair = pairs[seed % G_N_ELEMENTS (pairs)];

  orr_resolve_color (color, pair[0]);
  orr_resolve_color (second_color, pair[1]);
}

/* An OrrTexelFunc that packs the density and the weight of the second color. */
static VUint
compute_gas_texels (gconstpointer data, VFloat u, VFloat v)
{
  const NebulaNoise *noise = data;
  VFloat warp_u = v_sample_tile_noise (&noise->warp_u, u, v),
         warp_v = v_sample_tile_noise (&noise->warp_v, u, v);
  float warp_scale_u = noise->warp_scale_u, warp_scale_v = noise->warp_scale_v;
  VFloat shift_u = warp_u * warp_scale_u, shift_v = warp_v * warp_scale_v;
  VFloat coarse_density = v_sample_tile_noise (&noise->coarse_density, u + shift_u, v + shift_v);
  VFloat fine_density = v_sample_tile_noise (&noise->fine_density, u + shift_u, v + shift_v);
  VFloat dust = v_sample_tile_noise (&noise->dust, u - warp_v * (0.5f * warp_scale_u),
                                     v + warp_u * (0.5f * warp_scale_v));
  VFloat gas = v_square (v_max_zero (0.56f + 0.6f * coarse_density + 0.24f * fine_density));
  /* Dust absorbs the gas's light, and is brighter at its edge. */
  VFloat lit_edge = 1 / (1 + v_square ((dust - 0.1f) * 7));
  VFloat transmittance = 1 - 0.72f * noise->detail * v_smoothstep (0.08f, 0.5f, dust);
  VFloat density = gas * transmittance * (1 + 0.35f * noise->detail * lit_edge) * noise->amount;

  return texture_2d_pack_rg16 (
      1 - v_exp (density * -0.85f),
      v_smoothstep (-0.55f, 0.55f,
                    v_sample_tile_noise (&noise->hue, u + shift_u, v + shift_v) + 0.3f * fine_density));
}

/* Returns the maximum at U, V of paraboloid domes, one at a random point in each cell of GRID: 0.2 less the
 * squared Worley distance. Domes give a toon cloud its rounded contour. */
static VFloat
sample_dome_height (const OrrTileNoise *grid, VFloat u, VFloat v)
{
  VFloat x = u * (float) grid->columns, y = v * (float) grid->rows, nearest = v_splat (2);

  for (int i = 0; i < 9; i++)
    {
      VInt column = v_floor_int (x) + (i % 3 - 1), row = v_floor_int (y) + (i / 3 - 1);
      VUint hash = v_hash (v_hash (v_splat_uint (grid->seed), v_wrap_int (column, grid->columns)),
                           v_wrap_int (row, grid->rows));

      nearest = v_min (nearest, v_square (v_to_float (column) + v_from_byte (hash, 0) - x)
                                    + v_square (v_to_float (row) + v_from_byte (hash, 1) - y));
    }
  return 0.2f - nearest;
}

/* The toon style's OrrTexelFunc, which has no dust and no second channel. */
static VUint
compute_toon_gas_texels (gconstpointer data, VFloat u, VFloat v)
{
  const NebulaNoise *noise = data;
  VFloat gas = v_max_zero (0.52f + 0.68f * v_sample_tile_noise (&noise->coarse_density, u, v)
                           + 0.2f * sample_dome_height (&noise->domes, u, v));

  return texture_2d_pack_rg16 (1 - v_exp (gas * gas * (-0.8f * noise->amount)), v_splat (0));
}

/* Mixes SKY toward a muted COLOR by WEIGHT. It is less saturated than a shadow tone, so that a faint nebula
 * stays in the background. */
static OrrColor
get_thin_gas_color (OrrColor sky, OrrColor color, float weight)
{
  return orr_color_mix (sky, orr_color_mix (color, orr_color_shade (color, -0.5f), 0.4f), weight);
}

/* Returns the realistic style's colors by density: from SKY through COLOR to nearly white. */
static OrrToneRamp
build_smooth_ramp (OrrColor sky, OrrColor color)
{
  OrrColor stops[] = { sky,   get_thin_gas_color (sky, color, 0.3f), get_thin_gas_color (sky, color, 0.7f),
                       color, orr_color_shade (color, 0.5f),         orr_color_shade (color, 0.95f) };

  return orr_tone_ramp_from_stops (stops, G_N_ELEMENTS (stops), MAX_LANES);
}

/* Returns the toon and pixel styles' colors by density, snapped to PALETTE if there is one. The ramp changes
 * to the second color as the density rises, so that no color boundary crosses the bands. */
static OrrToneRamp
build_stylized_ramp (const OrrNebulaParams *params, const GArray *palette)
{
  OrrColor middle_color = orr_color_mix (params->color, orr_color_shade (params->second_color, -0.3f), 0.75f);
  OrrColor stops[N_STYLIZED_TONES] = { params->sky,
                                       get_thin_gas_color (params->sky, params->color, 0.2f),
                                       get_thin_gas_color (params->sky, params->color, 0.42f),
                                       get_thin_gas_color (params->sky, middle_color, 0.7f),
                                       get_thin_gas_color (params->sky, params->second_color, 0.95f),
                                       orr_color_shade (params->second_color, 0.15f) };
  OrrToneRamp tones = orr_tone_ramp_from_stops (stops, N_STYLIZED_TONES, N_STYLIZED_TONES);

  orr_tone_ramp_snap (&tones, palette);
  return tones;
}

/* Returns noise with about FREQUENCY cells per cloud (OrrNebulaParams.feature_size), rounded to a whole
 * number in a tile of CLOUDS_X by CLOUDS_Y clouds. */
static OrrTileNoise
build_tile_noise (guint32 seed, float clouds_x, float clouds_y, float frequency, float octaves, float gain)
{
  return (OrrTileNoise){ seed, MAX (1, roundf (clouds_x * frequency)), MAX (1, roundf (clouds_y * frequency)),
                         octaves, gain };
}

/* CLOUDS_X and CLOUDS_Y are the tile's width and height, in units of OrrNebulaParams.feature_size.
 * TEXELS_PER_CLOUD limits the octave count, and AMOUNT scales the density. */
static NebulaNoise
build_nebula_noise (guint32 seed, float clouds_x, float clouds_y, float texels_per_cloud, float amount,
                    OrrStyle style)
{
  float octaves = orr_get_octave_count (2, texels_per_cloud, style ? 7 : 2.5f, style ? 4 : 9);

  return (NebulaNoise){
    .warp_u = build_tile_noise (orr_hash (seed, 10), clouds_x, clouds_y, 2, MIN (octaves, 3), 0.5f),
    .warp_v = build_tile_noise (orr_hash (seed, 11), clouds_x, clouds_y, 2, MIN (octaves, 3), 0.5f),
    .coarse_density = build_tile_noise (orr_hash (seed, 12), clouds_x, clouds_y, 1, 2, 0.55f),
    .fine_density =
        build_tile_noise (orr_hash (seed, 13), clouds_x, clouds_y, 4, MAX (octaves - 1, 1), 0.62f),
    .dust = build_tile_noise (orr_hash (seed, 14), clouds_x, clouds_y, 2, octaves, 0.6f),
    .hue = build_tile_noise (orr_hash (seed, 15), clouds_x, clouds_y, 1, 2, 0.5f),
    .domes = build_tile_noise (orr_hash (seed, 16), clouds_x, clouds_y, 7, 1, 0),
    .warp_scale_u = 0.1f / MAX (clouds_x, 0.5f),
    .warp_scale_v = 0.1f / MAX (clouds_y, 0.5f),
    .amount = 0.7f * amount,
    .detail = style ? 0.6f : 1,
  };
}

bool
orr_nebula_prepare (OrrNebula *nebula, guint32 seed, float width, float height, const OrrNebulaParams *params,
                    const OrrStyleArgs *style, GError **error)
{
  float scale = MIN (MIN (1, sqrtf (MAX_TEXELS / (width * height))), MAX_TEXTURE_SIZE / MAX (width, height)),
        cloud_size = params->feature_size;
  NebulaNoise noise = build_nebula_noise (seed, width / cloud_size, height / cloud_size, cloud_size * scale,
                                          params->amount, style->style);

  *nebula =
      (OrrNebula){ .tones = { style->style ? build_stylized_ramp (params, orr_style_get_palette (style))
                                           : build_smooth_ramp (params->sky, params->color),
                              build_smooth_ramp (params->sky, params->second_color) },
                   .style = style->style,
                   .dither = style->dither,
                   .pixel_u = 1 / width,
                   .pixel_v = 1 / height,
                   .outline_width = !style->outline                   ? 0
                                    : style->style == ORR_STYLE_PIXEL ? 1
                                                                      : MAX (params->feature_size / 100, 1),
                   .outline_color = orr_get_outline_color (style, params->color) };
  return params->amount == 0
         || orr_texture_2d_init (
             &nebula->gas, ceilf (width * scale), ceilf (height * scale),
             style->style == ORR_STYLE_TOON ? compute_toon_gas_texels : compute_gas_texels, &noise, error);
}

VRgb
nebula_sample (const OrrNebula *nebula, VFloat u, VFloat v, int x, int y)
{
  if (!nebula->gas.words)
    return rgb_splat (orr_tone_ramp_get (&nebula->tones[0], 0));

  /* Pixel centers often coincide with texel centers, where the slope would alternate between two cells
   * without this bias. */
  constexpr float bias = 0.02f;
  VTexelCell cell =
      texture_2d_fetch_cell (&nebula->gas, u + bias * nebula->pixel_u, v + bias * nebula->pixel_v);
  float max_level = nebula->style ? 1.5f * N_STYLIZED_TONES : MAX_LANES - 1;
  VFloat level = texel_cell_interpolate (&cell, 0, 65535) * max_level;

  if (nebula->style == ORR_STYLE_REALISTIC)
    return rgb_mix (tone_ramp_interpolate (&nebula->tones[0], level),
                    tone_ramp_interpolate (&nebula->tones[1], level),
                    texel_cell_interpolate (&cell, 16, 65535));

  VTexelCell right = cell, down = cell;
  right.fraction_x += nebula->pixel_u * nebula->gas.width;
  down.fraction_y += nebula->pixel_v * nebula->gas.height;

  VFloat slope = v_get_gradient_magnitude (level, texel_cell_interpolate (&right, 0, 65535) * max_level,
                                           texel_cell_interpolate (&down, 0, 65535) * max_level)
                 + 1e-6f;
  VRgb color = tone_ramp_interpolate (
      &nebula->tones[0],
      v_quantize_level (nebula->style, level, slope, v_get_dither_offsets (x, y, nebula->dither)));

  VFloat outline_distance = nebula->outline_width / 2 - v_abs (level - OUTLINE_LEVEL) / slope;

  return nebula->outline_width > 0 ? rgb_mix (color, rgb_splat (nebula->outline_color),
                                              v_get_style_coverage (nebula->style, outline_distance))
                                   : color;
}

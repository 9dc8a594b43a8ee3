#include "scene/sky/stars.h"

constexpr int N_TEMPERATURES = 8;
constexpr int N_PIXEL_TEMPERATURES = 3;
/* The standard deviation of a star's core, in pixels. With a narrower Gaussian, a star's total light would
 * depend on its subpixel position. */
constexpr float CORE_SIGMA = 0.72f;

/* The parameters of each rank (brightness class). Each has about a quarter as many stars as the previous one
 * and, as in the real sky, is slightly over one magnitude brighter. Peaks are sRGB-encoded values before
 * clipping. */
static const struct
{
  float cell_size, radius; /* px */
  float occupancy;
  float min_peak, max_peak;
  float sigma_scale;
} ranks[ORR_N_STAR_RANKS] = {
  { 9, 2.2f, 0.42f, 0.09f, 0.36f, 1 },
  { 21, 3, 0.45f, 0.36f, 0.85f, 1 },
  { 53, 9, 0.5f, 0.85f, 1.9f, 1.15f },
  { 150, 36, 0.45f, 1.9f, 5, 1.55f },
};

/* Black-body colors from 3,000 to 25,000 K, in about the proportions visible to the naked eye. */
static const OrrColor temperatures[N_TEMPERATURES] = {
  ORR_RGB (0xffb070), ORR_RGB (0xffd0a0), ORR_RGB (0xffe8d0), ORR_RGB (0xfff6f0),
  ORR_RGB (0xeaeeff), ORR_RGB (0xd0dcff), ORR_RGB (0xb8ccff), ORR_RGB (0x9db8ff),
};

/* Fills GRID's bright and dim ramps, with its saturation applied and snapped to STYLE's palette. */
static void
choose_colors (OrrStarGrid *grid, const OrrStyleArgs *style)
{
  bool is_pixel = style->style == ORR_STYLE_PIXEL;

  grid->bright = grid->dim = orr_tone_ramp_from_stops (temperatures, N_TEMPERATURES,
                                                       is_pixel ? N_PIXEL_TEMPERATURES : N_TEMPERATURES);
  for (int i = 0; i < grid->bright.n_tones; i++)
    {
      OrrColor c = orr_tone_ramp_get (&grid->bright, i);
      float saturation = grid->params.color;

      c = (OrrColor){ powf (c.r, saturation), powf (c.g, saturation), powf (c.b, saturation), 1 };
      orr_tone_ramp_set (&grid->bright, i, orr_palette_find_nearest (orr_style_get_palette (style), c));
      orr_tone_ramp_set (
          &grid->dim, i,
          orr_palette_find_nearest (orr_style_get_palette (style), orr_color_shade (c, -0.5f)));
    }
}

OrrStarGrid
orr_star_grid_new (int index, guint32 seed, float width, float height, const OrrStarParams *params,
                   const OrrStyleArgs *style)
{
  /* Stylized stars cannot fade into the background, so the realistic density would look like noise. The pixel
   * style's canvases are smaller. */
  static const float cell_scales[][ORR_N_STAR_RANKS] = { [ORR_STYLE_REALISTIC] = { 1, 1, 1, 1 },
                                                         [ORR_STYLE_TOON] = { 2.2f, 1.8f, 1.3f, 1 },
                                                         [ORR_STYLE_PIXEL] = { 1.3f, 1, 0.75f, 0.5f } };
  bool is_pixel = style->style == ORR_STYLE_PIXEL;
  int rank = orr_get_star_grid_rank (params, index),
      grids_per_rank = orr_get_star_grid_count (params) / ORR_N_STAR_RANKS;
  float size = is_pixel ? 1 : params->size,
        base_cell_size = ranks[rank].cell_size * size * cell_scales[style->style][rank];
  float cell_size = base_cell_size * (1 + 0.13f * (index % grids_per_rank)),
        max_radius = is_pixel ? 1.6f + rank : ranks[rank].radius * size;
  /* Taller cells leave fewer empty bands between rows. */
  float elongation = CLAMP (cell_size / (2.2f * max_radius), 1, 1.8f);
  OrrStarGrid grid = { .seed = orr_hash (seed, rank + ORR_N_STAR_RANKS * (index % grids_per_rank)),
                       .rank = rank,
                       .columns = CLAMP (roundf (width / cell_size * elongation), 1, G_MAXUINT16),
                       .rows = CLAMP (roundf (height / cell_size / elongation), 1, G_MAXUINT16),
                       .params = *params,
                       .style = style->style };

  grid.row_shift = 0.618034f / grid.columns;
  grid.cell_width = width / grid.columns;
  grid.cell_height = height / grid.rows;
  grid.influence_radius = MIN (max_radius, MIN (grid.cell_width, grid.cell_height) / 2);
  grid.occupancy = ranks[rank].occupancy * params->amount / grids_per_rank * grid.cell_width
                   * grid.cell_height / (base_cell_size * base_cell_size);
  choose_colors (&grid, style);
  return grid;
}

/* A Gaussian core, plus a halo and diffraction spikes from rank 2 on. X and Y are the offset from the star in
 * units of params.size, and PEAK is its brightness. */
VECTOR VRgb
shade_realistic_star (const OrrStarGrid *grid, VFloat x, VFloat y, VFloat peak, VRgb color)
{
  float sigma = CORE_SIGMA * ranks[grid->rank].sigma_scale,
        max_radius = grid->influence_radius / grid->params.size;
  VFloat squared_distance = x * x + y * y,
         window = v_max_zero (1 - squared_distance * (1 / (max_radius * max_radius)));
  VFloat core = v_exp (squared_distance * (-0.5f / (sigma * sigma))) * v_min (window * 3, v_splat (1));

  if (grid->rank < 2)
    return rgb_scale (color, v_min (core * peak, v_splat (1)));

  VFloat distance = v_sqrt (squared_distance), squared_axis_distance = v_min (x * x, y * y),
         falloff = v_max_zero (1 - distance * (1 / max_radius));
  VFloat halo = 0.2f / (1 + distance * (0.7f / sigma)) * falloff * falloff;
  VFloat spikes = v_exp (squared_axis_distance * (-0.5f / (CORE_SIGMA * CORE_SIGMA))) * falloff * falloff
                  * falloff * (0.16f * (float) grid->params.spikes);

  return rgb_expose (rgb_scale (rgb_multiply (color, color), (core + halo + spikes) * peak * 1.3f));
}

/* A disc, plus from rank 2 on a four-pointed star bounded by √x + √y = √spike_length. The parameters are
 * those of shade_realistic_star(). */
VECTOR VRgb
shade_toon_star (const OrrStarGrid *grid, VFloat x, VFloat y, VFloat peak, VRgb color)
{
  float size = grid->params.size, max_radius = grid->influence_radius / size;
  VFloat radius = v_min (0.55f + v_sqrt (peak) * 1.05f, v_splat (max_radius - 0.5f));
  VFloat coverage = v_get_coverage ((radius - v_sqrt (x * x + y * y)) * size);

  if (grid->rank >= 2)
    {
      VFloat spike_length =
          v_min (v_sqrt (peak) * (6.5f * (float) grid->params.spikes), v_splat (max_radius - 1));
      VFloat major = v_max (v_abs (x), v_abs (y)), minor = v_min (v_abs (x), v_abs (y));
      VFloat half_width = v_square (v_max_zero (v_sqrt (spike_length) - v_sqrt (major))) * (1.5f * size);

      coverage = v_max (coverage, v_get_coverage (half_width - minor * size)
                                      - v_get_coverage (-half_width - minor * size));
    }
  return rgb_scale (color, coverage * v_saturate (peak * 2.2f));
}

/* As the brightness PEAK rises, draws a dim pixel, a bright pixel, then crosses with longer arms. X and Y are
 * the offset from the star in pixels, and TEMPERATURE indexes GRID's ramps. */
VECTOR VRgb
shade_pixel_star (const OrrStarGrid *grid, VFloat x, VFloat y, VFloat peak, VInt temperature)
{
  /* Offsets are often exact halves of a pixel, whose rounding would be unstable without this bias. */
  constexpr float bias = 0.0137f;
  VFloat offset_x = v_abs (v_to_float (v_round (x + bias))),
         offset_y = v_abs (v_to_float (v_round (y + bias)));
  VFloat arm_length = v_min (v_floor (v_sqrt (peak * (float) grid->params.spikes) * 1.9f - 0.9f),
                             v_splat (floorf (grid->influence_radius - 0.8f)));
  VFloat distance = offset_x + offset_y
                    + v_select_or_zero ((offset_x > 0) & (offset_y > 0),
                                        v_select_or_zero (arm_length < 3, v_splat (8)) + 1);
  VInt is_bright = (peak > 0.4f) & (distance < v_max (arm_length, v_splat (1)));
  VRgb color = rgb_select (is_bright, tone_ramp_lookup (&grid->bright, temperature),
                           tone_ramp_lookup (&grid->dim, temperature));

  return rgb_scale (color,
                    v_select_or_zero ((peak > 0.05f) & (distance <= v_max_zero (arm_length)), v_splat (1)));
}

VRgb
compute_star_emission (const OrrStarGrid *grid, const VStar *star, float phase)
{
  VUint hash = (star->hash ^ star->hash >> 13) * 0x2c1b3c6dU;
  VFloat brightness_fraction = v_from_byte (hash, 3), inverse_size = v_splat (1 / grid->params.size);
  VFloat peak = (ranks[grid->rank].min_peak
                 + (ranks[grid->rank].max_peak - ranks[grid->rank].min_peak) * brightness_fraction
                       * brightness_fraction)
                * (float) grid->params.brightness;
  VInt temperature = (VInt) ((hash >> 16 & 255) * (guint32) grid->bright.n_tones >> 8);
  VRgb emission;

  if (grid->params.twinkle > 0)
    {
      VFloat cycles_per_loop = v_to_float ((VInt) (hash & 3) + 2);
      peak *=
          1 + v_sin (cycles_per_loop * phase + v_from_byte (hash, 1)) * (0.8f * (float) grid->params.twinkle);
    }
  if (grid->style == ORR_STYLE_PIXEL)
    emission = shade_pixel_star (grid, star->right, star->down, peak, temperature);
  else if (grid->style == ORR_STYLE_TOON)
    emission = shade_toon_star (grid, star->right * inverse_size, star->down * inverse_size, peak,
                                tone_ramp_lookup (&grid->bright, temperature));
  else
    emission = shade_realistic_star (grid, star->right * inverse_size, star->down * inverse_size, peak,
                                     tone_ramp_lookup (&grid->bright, temperature));
  return rgb_select (star->exists, emission, (VRgb){});
}

#include "texture/height-map.h"

/* Larger than any planet's radius in meters. GDAL, ISIS and NetCDF mark no-data far above it. */
constexpr float MAX_ELEVATION = 1e9f;
/* A map in 0..1 may overshoot by this after cubic scaling. */
constexpr float OVERSHOOT = 0.05f;

/* A map is in 0..1 if it has this many pixels strictly inside that range for each one outside. */
constexpr int MIN_INLIERS_PER_OUTLIER = 100;

/* The sentinels by which elevation data sets mark a pixel without a measurement (no-data). */
static const float no_data_values[] = { -9999, -32767, -32768, 32767, -99999, -999999 };

/* The range of the visible pixels, and how many are inside 0..1, outside it, and no-data. */
typedef struct
{
  float min, max;
  gint64 n_inliers, n_outliers, n_missing;
} ElevationStatistics;

/* WIDTH × HEIGHT elevations in row-major order. NaN marks no-data. */
typedef struct
{
  float *elevations;
  int width, height;
} ElevationGrid;

/* Returns the pixel's luminance, or NaN for no-data. */
VECTOR VFloat
decode_elevation (VRgba pixel)
{
  /* The luminance of a gray is not exact, and a large offset would magnify its error. */
  VFloat elevation = v_select ((pixel.rgb.r == pixel.rgb.g) & (pixel.rgb.r == pixel.rgb.b), pixel.rgb.r,
                               rgb_luminance (pixel.rgb));
  VInt is_valid = v_abs (elevation) < MAX_ELEVATION;

  for (gsize i = 0; i < G_N_ELEMENTS (no_data_values); i++)
    is_valid &= elevation != no_data_values[i];
  return v_select (is_valid, elevation, v_splat (NAN));
}

static ElevationStatistics
compute_statistics (const OrrPixels *map)
{
  VFloat min = v_splat (MAX_ELEVATION), max = -min;
  VInt n_inliers = {}, n_outliers = {}, n_missing = {};
  ElevationStatistics statistics = { MAX_ELEVATION, -MAX_ELEVATION };

  ORR_EACH_SPAN (map->rect, x, y, n_pixels)
    {
      VRgba pixel = pixels_load (map, x, y, n_pixels);
      VInt is_visible = (v_iota (0) < n_pixels) & (pixel.a > 0);
      VFloat elevation = v_select (is_visible, decode_elevation (pixel), v_splat (NAN));

      min = v_min (elevation, min);
      max = v_max (elevation, max);
      n_inliers -= (elevation > 0) & (elevation < 1);
      n_outliers -= (elevation < -OVERSHOOT) | (elevation > 1 + OVERSHOOT);
      n_missing -= is_visible & ~(elevation < MAX_ELEVATION);
    }
  for (int lane = 0; lane < LANES; lane++)
    statistics = (ElevationStatistics){ MIN (statistics.min, min[lane]), MAX (statistics.max, max[lane]),
                                        statistics.n_inliers + n_inliers[lane],
                                        statistics.n_outliers + n_outliers[lane],
                                        statistics.n_missing + n_missing[lane] };
  return statistics;
}

/* Returns the elevation at X, Y. X may be at most one column outside GRID, and then wraps; Y is clamped. */
static float
get_grid_elevation (const ElevationGrid *grid, int x, int y)
{
  x = x < 0 ? grid->width - 1 : x < grid->width ? x : 0;
  return grid->elevations[(gsize) CLAMP (y, 0, grid->height - 1) * grid->width + x];
}

/* The mean of the valid elevations in the 2 × 2 block at X, Y; or NaN. */
static float
average_block (const ElevationGrid *grid, int x, int y)
{
  float sum = 0;
  int n_valid = 0;

  for (int i = 0; i < 4; i++)
    {
      float elevation = get_grid_elevation (grid, x + i % 2, y + i / 2);

      sum += isnan (elevation) ? 0 : elevation;
      n_valid += !isnan (elevation);
    }
  return n_valid > 0 ? sum / n_valid : NAN;
}

/* Interpolates COARSE bilinearly at pixel X, Y of a grid of twice its size. */
static float
upsample_elevation (const ElevationGrid *coarse, int x, int y)
{
  int x0 = x / 2, y0 = y / 2, x1 = x0 + (x % 2 ? 1 : -1), y1 = y0 + (y % 2 ? 1 : -1);

  return orr_mix (orr_mix (get_grid_elevation (coarse, x0, y0), get_grid_elevation (coarse, x1, y0), 0.25f),
                  orr_mix (get_grid_elevation (coarse, x0, y1), get_grid_elevation (coarse, x1, y1), 0.25f),
                  0.25f);
}

/* Replaces each NaN in GRID by pull-push interpolation: from a half-size grid that is filled recursively. A
 * constant fill would leave a discontinuity around every void. Fails with ORR_ERROR_MEMORY. */
static bool
fill_voids (const ElevationGrid *grid, GError **error)
{
  if (grid->width == 1 && grid->height == 1)
    {
      grid->elevations[0] = isnan (grid->elevations[0]) ? 0 : grid->elevations[0];
      return true;
    }

  ElevationGrid coarse = { nullptr, orr_divide_up (grid->width, 2), orr_divide_up (grid->height, 2) };
  orr_autofree float *elevations = coarse.elevations =
      orr_alloc (sizeof (float) * coarse.width * coarse.height, error);

  if (!elevations)
    return false;
  for (int y = 0; y < coarse.height; y++)
    for (int x = 0; x < coarse.width; x++)
      elevations[(gsize) y * coarse.width + x] = average_block (grid, 2 * x, 2 * y);
  if (!fill_voids (&coarse, error))
    return false;
  for (int y = 0; y < grid->height; y++)
    for (int x = 0; x < grid->width; x++)
      if (isnan (get_grid_elevation (grid, x, y)))
        grid->elevations[(gsize) y * grid->width + x] = upsample_elevation (&coarse, x, y);
  return true;
}

OrrBuffer *
orr_height_map_normalize (OrrBuffer *map, GError **error)
{
  const OrrPixels *source = &map->pixels;
  ElevationStatistics statistics =
      source->depth == ORR_FLOAT ? compute_statistics (source) : (ElevationStatistics){};
  bool is_unit_range = statistics.n_outliers * MIN_INLIERS_PER_OUTLIER <= statistics.n_inliers;

  if (is_unit_range && statistics.n_missing == 0)
    return orr_buffer_ref (map);

  float offset = is_unit_range ? 0 : statistics.min;
  float scale = is_unit_range ? 1 : 1 / MAX (statistics.max - statistics.min, 1e-6f);
  ElevationGrid grid = { nullptr, source->rect.width, source->rect.height };
  orr_autofree float *elevations = grid.elevations =
      orr_alloc (sizeof (float) * grid.width * grid.height, error);

  if (!elevations)
    return nullptr;
  ORR_EACH_SPAN (source->rect, x, y, n_pixels)
    {
      VRgba pixel = pixels_load (source, x, y, n_pixels);
      VFloat elevation = decode_elevation (pixel);
      VFloat scaled =
          v_select (elevation < MAX_ELEVATION, v_saturate ((elevation - offset) * scale), elevation);

      /* Transparent is lowest, as in an integer map. */
      v_store_first (elevations + (gsize) y * grid.width + x,
                     (VUint) v_select_or_zero (pixel.a > 0, scaled * v_saturate (pixel.a)), n_pixels);
    }
  if (statistics.n_missing > 0 && !fill_voids (&grid, error))
    return nullptr;

  OrrBuffer *normalized = orr_buffer_new (grid.width, grid.height, ORR_U16, error);
  if (!normalized)
    return nullptr;
  ORR_EACH_SPAN (source->rect, x, y, n_pixels)
    pixels_store (
        &normalized->pixels, x, y, n_pixels,
        (VRgba){ rgb_gray ((VFloat) v_load_first (elevations + (gsize) y * grid.width + x, n_pixels)),
                 v_splat (1) });
  return normalized;
}

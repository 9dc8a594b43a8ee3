/* Brightness here is the largest sRGB-encoded channel, times alpha. The background is measured at the map's
 * own resolution: after downsampling, a small light is no brighter than the land around it. */
#include "texture/emission-map.h"

/* The maximum brightness of a background block: relative to the map's peak or, for a blue block, absolute. */
constexpr float MAX_BACKGROUND = 0.4f;
constexpr float MIN_UNIFORMITY = 0.5f; /* of a background block: minimum brightness over maximum */
constexpr float BLUE_RATIO = 1.2f;     /* the minimum of blue over red in a blue block */
/* A pixel fades in as its largest ratio of a channel to the background's goes from MIN_LIGHT_RATIO to
 * FULL_LIGHT_RATIO. The margin allows for the background's texture. */
constexpr float MIN_LIGHT_RATIO = 1.2f;
constexpr float FULL_LIGHT_RATIO = 1.5f;
/* Each background channel counts as at least this fraction of the largest one, to allow for chroma noise. */
constexpr float MIN_CHANNEL_FRACTION = 0.4f;

constexpr int BLOCKS_PER_ROW = 128; /* along the map's longer side */
constexpr int MIN_BLOCK_SIZE = 3;
/* One block in this many is discarded from the bright end, since a uniformly lit area can pass as
 * background. */
constexpr int BLOCKS_PER_OUTLIER = 2048;
constexpr int N_LEVELS = 256; /* histogram bins */

/* The brightness range and the mean color of a square of pixels. */
typedef struct
{
  float min, max;
  float mean[3]; /* red, green and blue */
} BrightnessBlock;

/* Returns the clamped color times alpha. */
VECTOR VRgb
load_emission (const OrrPixels *map, int x, int y, int n_pixels)
{
  VRgba pixel = pixels_load (map, x, y, n_pixels);

  return rgb_scale (rgb_saturate (pixel.rgb), v_saturate (pixel.a));
}

/* Fills BLOCKS with the statistics of one row of N_BLOCKS blocks of SIZE × SIZE pixels, from pixel row TOP
 * on. */
static void
measure_blocks (const OrrPixels *map, int top, int size, BrightnessBlock *blocks, int n_blocks)
{
  int bottom = MIN (top + size, map->rect.height), width = MIN (n_blocks * size, map->rect.width);

  for (int i = 0; i < n_blocks; i++)
    blocks[i] = (BrightnessBlock){ .min = 1 };
  for (int x = 0; x < width; x += LANES)
    {
      VFloat min = v_splat (1), max = {};
      VRgb sum = {};

      for (int y = top; y < bottom; y++)
        {
          VRgb color = load_emission (map, x, y, width - x);

          min = v_min (min, rgb_max_channel (color));
          max = v_max (max, rgb_max_channel (color));
          sum = rgb_add (sum, color);
        }
      for (int i = 0; i < MIN (LANES, width - x); i++)
        {
          BrightnessBlock *block = &blocks[(x + i) / size];
          float weight = 1.f / ((bottom - top) * MIN (size, width - (x + i) / size * size));

          *block =
              (BrightnessBlock){ MIN (block->min, min[i]),
                                 MAX (block->max, max[i]),
                                 { block->mean[0] + sum.r[i] * weight, block->mean[1] + sum.g[i] * weight,
                                   block->mean[2] + sum.b[i] * weight } };
        }
    }
}

/* Returns the highest occupied bin of HISTOGRAM, as 0..1, after the N_OUTLIERS highest entries are
 * discarded. */
static float
find_top_level (const int histogram[N_LEVELS], int n_outliers)
{
  int level = N_LEVELS - 1;

  for (int n_entries = histogram[level]; level > 0 && n_entries <= n_outliers;)
    n_entries += histogram[--level];
  return (float) level / (N_LEVELS - 1);
}

/* Returns each channel's value in the brightest uniform, unlit blocks of MAP, or black if there are none. An
 * unlit block is dim and dark blue; with IS_NIGHT_MAP, either suffices. */
static OrrColor
measure_background (const OrrPixels *map, bool is_night_map)
{
  int size = MAX (MAX (map->rect.width, map->rect.height) / BLOCKS_PER_ROW, MIN_BLOCK_SIZE);
  int n_columns = orr_divide_up (map->rect.width, size), n_rows = orr_divide_up (map->rect.height, size);
  int n_blocks = n_columns * n_rows, n_outliers = n_blocks / BLOCKS_PER_OUTLIER;
  int histograms[3][N_LEVELS] = {};
  g_autofree BrightnessBlock *blocks = g_new0 (BrightnessBlock, n_blocks);
  float peak = 0;

  for (int row = 0; row < n_rows; row++)
    measure_blocks (map, row * size, size, blocks + row * n_columns, n_columns);
  for (int i = 0; i < n_blocks; i++)
    peak = MAX (peak, blocks[i].max);
  for (const BrightnessBlock *block = blocks; block < blocks + n_blocks; block++)
    {
      bool is_dim = block->max <= MAX_BACKGROUND * peak;
      bool is_dark_blue =
          block->max <= MAX_BACKGROUND && block->mean[2] >= MAX (BLUE_RATIO * block->mean[0], block->mean[1]);

      if (block->min >= MIN_UNIFORMITY * block->max
          && (is_night_map ? is_dim || is_dark_blue : is_dim && is_dark_blue))
        for (int channel = 0; channel < 3; channel++)
          histograms[channel][lroundf (block->mean[channel] * (N_LEVELS - 1))]++;
    }
  return (OrrColor){ find_top_level (histograms[0], n_outliers), find_top_level (histograms[1], n_outliers),
                     find_top_level (histograms[2], n_outliers), 1 };
}

OrrBuffer *
orr_emission_map_remove_background (OrrBuffer *map, bool is_night_map, GError **error)
{
  const OrrPixels *source = &map->pixels;
  OrrColor background = measure_background (source, is_night_map);
  float min_level = MIN_CHANNEL_FRACTION * MAX (background.r, MAX (background.g, background.b));

  if (min_level == 0)
    return orr_buffer_ref (map);

  VRgb inverse = rgb_splat ((OrrColor){ 1 / MAX (background.r, min_level), 1 / MAX (background.g, min_level),
                                        1 / MAX (background.b, min_level) });
  OrrBuffer *lights = orr_buffer_new (source->rect.width, source->rect.height, source->depth, error);
  if (!lights)
    return nullptr;
  ORR_EACH_SPAN (source->rect, x, y, n_pixels)
    {
      VRgba pixel = pixels_load (source, x, y, n_pixels);
      VFloat weight =
          v_smoothstep (MIN_LIGHT_RATIO, FULL_LIGHT_RATIO,
                        rgb_max_channel (rgb_multiply (load_emission (source, x, y, n_pixels), inverse)));

      pixels_store (&lights->pixels, x, y, n_pixels,
                    (VRgba){ rgb_scale (rgb_saturate (pixel.rgb), weight), pixel.a });
    }
  return lights;
}

/* A "step" is the difference between two adjacent columns. It is a seam only if it is much larger than the
 * steps near it, and if the map's interior has no similar step: stripes and graticules are intentional. */
#include "texture/map-seam.h"

constexpr float OUTLIER_RATIO = 2.5f; /* a step is an outlier above this multiple of its reference step */
constexpr float BLEND_FRACTION = 1.f / 32; /* of the width, on each side of the seam */

constexpr int MIN_WIDTH = 64;                 /* in a narrower map, every column is a feature */
constexpr int MAX_BORDER = 4;                 /* px, the widest border that is detected */
constexpr int COLUMNS_PER_BORDER_PIXEL = 256; /* map width per pixel of detectable border */
constexpr int N_BANDS = 32;                   /* groups of rows, which are averaged to suppress noise */
constexpr int WINDOW_RADIUS = 8;              /* columns on each side that give the local median step */
constexpr int WINDOW_SIZE = 2 * WINDOW_RADIUS + 1;

/* The defects of a map: a border of pixels that are not map content, such as a drawn outline; and left and
 * right edges that differ inside that border. */
typedef struct
{
  int left, right, top, bottom; /* border widths in pixels */
  bool has_unequal_edges;
} MapSeam;

/* The smallest step that is repaired. JPEG compression alone causes steps of a few 8-bit code values. */
static float
get_min_step (const OrrPixels *map)
{
  return (map->depth == ORR_U8 ? 3 : 1) / 255.f;
}

/* Loads pixels premultiplied, and clamped to 0..1 so that NaN and infinity do not spread. */
VECTOR VRgba
load_premultiplied (const OrrPixels *map, int x, int y, int n_pixels)
{
  VRgba pixel = pixels_load (map, x, y, n_pixels);

  return rgba_premultiply ((VRgba){ rgb_saturate (pixel.rgb), v_saturate (pixel.a) });
}

/* Returns SUM + A − B in each channel. */
VECTOR VRgba
add_difference (VRgba sum, VRgba a, VRgba b)
{
  return (VRgba){ rgb_add (sum.rgb, (VRgb){ a.rgb.r - b.rgb.r, a.rgb.g - b.rgb.g, a.rgb.b - b.rgb.b }),
                  sum.a + (a.a - b.a) };
}

/* Returns the largest absolute value among the four channels. */
VECTOR VFloat
get_max_norm (VRgba v)
{
  return v_max (v_max (v_abs (v.rgb.r), v_abs (v.rgb.g)), v_max (v_abs (v.rgb.b), v_abs (v.a)));
}

/* Sorts VALUES in ascending order, and returns the one at index RANK. */
static float
select_rank (float *values, int n_values, int rank)
{
  for (int i = 1; i < n_values; i++)
    for (int j = i; j > 0 && values[j - 1] > values[j]; j--)
      {
        float larger = values[j - 1];

        values[j - 1] = values[j];
        values[j] = larger;
      }
  return values[rank];
}

/* Sets STEPS[i] to the difference between columns X0 + i and X1 + i: the upper quartile over N_BANDS groups
 * of rows, so that a feature in a few rows does not count. N_COLUMNS is at most LANES. */
static void
measure_steps (const OrrPixels *map, int x0, int x1, int n_columns, float *steps)
{
  int height = map->rect.height, n_bands = MIN (N_BANDS, height);
  float band_steps[LANES][N_BANDS];

  for (int band = 0; band < n_bands; band++)
    {
      int top = band * height / n_bands, bottom = (band + 1) * height / n_bands;
      VRgba sum = {};

      for (int y = top; y < bottom; y++)
        sum = add_difference (sum, load_premultiplied (map, x0, y, n_columns),
                              load_premultiplied (map, x1, y, n_columns));

      VFloat step = get_max_norm (sum) / (float) (bottom - top);
      for (int i = 0; i < n_columns; i++)
        band_steps[i][band] = step[i];
    }
  for (int i = 0; i < n_columns; i++)
    steps[i] = select_rank (band_steps[i], n_bands, 3 * n_bands / 4);
}

/* Fills STEPS[x], the step from column x − 1 to column x, for 1 ≤ FIRST ≤ x < END. */
static void
measure_step_range (const OrrPixels *map, int first, int end, float *steps)
{
  for (int x = first; x < end; x += LANES)
    measure_steps (map, x - 1, x, MIN (LANES, end - x), steps + x);
}

/* The median of the steps within WINDOW_RADIUS columns of X. */
static float
get_median_step (const float *steps, int width, int x)
{
  float window[WINDOW_SIZE];

  for (int i = 0; i < WINDOW_SIZE; i++)
    window[i] = steps[(x + i - WINDOW_RADIUS + width) % width];
  return select_rank (window, WINDOW_SIZE, WINDOW_RADIUS);
}

/* Returns STEPS[X] minus OUTLIER_RATIO times the local median: positive if the local texture does not explain
 * the step. X wraps around WIDTH. */
static float
get_excess (const float *steps, int width, int x)
{
  return steps[(x + width) % width] - OUTLIER_RATIO * get_median_step (steps, width, x);
}

/* The largest steps away from the edges, which a seam must exceed. */
typedef struct
{
  float max_single_excess; /* the largest get_excess() of one step */
  float max_paired_excess; /* the largest that two nearby steps both reach, as at the sides of a thin line */
} SeamInteriorSteps;

/* Fills STEPS from column 1 on, and returns their maxima more than MAX_BORDER columns from the edges. */
static SeamInteriorSteps
measure_interior (const OrrPixels *map, int max_border, float *steps)
{
  int width = map->rect.width;
  float recent_excesses[2 * MAX_BORDER] = {};
  SeamInteriorSteps interior = {};

  measure_step_range (map, 1, width, steps);
  for (int x = max_border + 1; x < width - max_border; x++)
    {
      float excess = get_excess (steps, width, x);

      interior.max_single_excess = MAX (interior.max_single_excess, excess);
      for (int i = 0; i < 2 * max_border; i++)
        interior.max_paired_excess = MAX (interior.max_paired_excess, MIN (excess, recent_excesses[i]));
      recent_excesses[x % (2 * max_border)] = excess;
    }
  return interior;
}

/* The mean difference between rows Y0 and Y1. */
static float
measure_row_step (const OrrPixels *map, int y0, int y1)
{
  float sum = 0;

  for (int x = 0, n_pixels = map->rect.width; n_pixels > 0; x += LANES, n_pixels -= LANES)
    {
      VFloat step = get_max_norm (add_difference ((VRgba){}, load_premultiplied (map, x, y0, n_pixels),
                                                  load_premultiplied (map, x, y1, n_pixels)));

      for (int i = 0; i < MIN (LANES, n_pixels); i++)
        sum += step[i];
    }
  return sum / map->rect.width;
}

/* Returns the height of the border at row EDGE, at most MAX_ROWS. DIRECTION points inwards: 1 or −1. */
static int
count_border_rows (const OrrPixels *map, int edge, int direction, int max_rows)
{
  for (int n_rows = MIN (max_rows, map->rect.height / 4); n_rows > 0; n_rows--)
    {
      int y = edge + n_rows * direction;

      if (measure_row_step (map, y - direction, y)
          > OUTLIER_RATIO * measure_row_step (map, y, y + direction) + get_min_step (map))
        return n_rows;
    }
  return 0;
}

/* Returns the defects of MAP; every field is zero if its left and right edges join. */
static MapSeam
detect_seam (const OrrPixels *map)
{
  int width = map->rect.width, max_border = CLAMP (width / COLUMNS_PER_BORDER_PIXEL, 1, MAX_BORDER);
  g_autofree float *steps = g_new0 (float, width);
  float max_excess = 0, edge_step;
  MapSeam seam = {};

  /* A map that wraps is nearly always recognized from the columns near its edges. */
  measure_steps (map, width - 1, 0, 1, steps);
  measure_step_range (map, 1, max_border + WINDOW_RADIUS + 1, steps);
  measure_step_range (map, width - max_border - WINDOW_RADIUS, width, steps);
  for (int x = -max_border; x <= max_border; x++)
    max_excess = fmaxf (max_excess, get_excess (steps, width, x));
  if (max_excess <= get_min_step (map))
    return seam;

  SeamInteriorSteps interior = measure_interior (map, max_border, steps);
  float border_threshold =
      MAX (MAX (OUTLIER_RATIO * interior.max_paired_excess, max_excess / 8), get_min_step (map));
  int n_border_steps = 0;

  for (int x = -max_border; x <= max_border; x++)
    if (get_excess (steps, width, x) > border_threshold)
      {
        n_border_steps++;
        seam.left = MAX (seam.left, x);
        seam.right = MAX (seam.right, -x);
      }
  if (n_border_steps < 2)
    seam.left = seam.right = 0;
  seam.top = count_border_rows (map, 0, 1, MAX (seam.left, seam.right));
  seam.bottom = count_border_rows (map, map->rect.height - 1, -1, MAX (seam.left, seam.right));

  measure_steps (map, width - 1 - seam.right, seam.left, 1, &edge_step);
  edge_step -= OUTLIER_RATIO * get_median_step (steps, width, 0) * sqrtf (1 + seam.left + seam.right);
  seam.has_unequal_edges = edge_step > MAX (OUTLIER_RATIO * interior.max_single_excess, get_min_step (map));
  return seam;
}

/* Fills row Y of TARGET near the seam from row SOURCE_Y of MAP. Each column is mixed with its mirror image
 * about the seam, equally at the seam itself. A border between equal edges is interpolated linearly. */
static void
blend_row (const OrrPixels *target, int y, const OrrPixels *map, int source_y, const MapSeam *seam)
{
  int width = map->rect.width, border = seam->left + seam->right;
  int radius = seam->has_unequal_edges ? (int) (BLEND_FRACTION * width) : 0;

  for (int offset = -MAX (radius, seam->right); offset < MAX (radius, seam->left); offset++)
    {
      int distance = offset < 0 ? -1 - offset : offset;
      VRgba west = load_premultiplied (map, width - 1 - MAX (distance, seam->right), source_y, 1),
            east = load_premultiplied (map, MAX (distance, seam->left), source_y, 1);
      VFloat weight = radius > 0 ? v_smoothstep (-radius, radius, v_splat (offset + 0.5f))
                                 : v_splat ((offset + seam->right + 1.f) / (border + 1));

      pixels_store (target, (offset + width) % width, y, 1,
                    rgba_unpremultiply (rgba_mix (west, east, weight)));
    }
}

OrrBuffer *
orr_map_repair_seam (OrrBuffer *map, GError **error)
{
  const OrrPixels *source = &map->pixels;
  int width = source->rect.width, height = source->rect.height;
  MapSeam seam = width >= MIN_WIDTH ? detect_seam (source) : (MapSeam){};

  if (!seam.has_unequal_edges && seam.left + seam.right == 0)
    return orr_buffer_ref (map);

  OrrBuffer *repaired = orr_buffer_new (width, height, source->depth, error);
  for (int y = 0; repaired && y < height; y++)
    {
      int source_y = CLAMP (y, seam.top, height - 1 - seam.bottom);

      memcpy (orr_pixels_get_address (&repaired->pixels, 0, y), orr_pixels_get_address (source, 0, source_y),
              width * orr_get_pixel_size (source->depth));
      blend_row (&repaired->pixels, y, source, source_y, &seam);
    }
  return repaired;
}

/* Builds and runs the stroke passes. strokes.h defines pass, key, cell and direction. */
#include "effects/paint/strokes.h"
#include "shade/filter.h"

constexpr int COORD_MASK = (1 << STROKE_COORD_BITS) - 1;
constexpr int MAX_OFFSET = COORD_MASK / 2;
constexpr int PRIORITY_STEPS = 2048; /* per unit of intensity; a key's high bits are its priority */
constexpr int MAX_PRIORITY = (1 << (31 - 2 * STROKE_COORD_BITS)) - 1;
constexpr float NOISE_INTENSITY = 0.12f; /* scales get_exponential_noise() at a grain of 1 */
/* A stroke is longer and narrower than the last pass's brush, by these factors. */
constexpr double LENGTH_SCALE = 2.25;
constexpr double WIDTH_SCALE = 0.6;
constexpr int MIN_COARSE_WIDTH = 8;       /* px; wider strokes are computed at half resolution */
constexpr int DIRECTION_ANGLE = 13;       /* degrees between each direction and the brush's angle */
constexpr int N_BRISTLES = 9;             /* across a stroke */
constexpr double MIN_BRISTLE_WIDTH = 1.5; /* px */

static void
add_pass (OrrStrokeDirection *direction, OrrTaps taps)
{
  direction->passes[direction->n_passes++] = taps;
  direction->kernel_extent = orr_rect_dilate (direction->kernel_extent, taps.kernel_extent);
}

/* Fills DIRECTION with passes of BRUSH at SCALE times its size, halving down to no taps, to fill the gaps
 * between the larger taps. Alternate passes are rotated by 180°, because an asymmetric brush would shift the
 * image. A last pass has the left and lower neighbors as its taps. */
static void
init_direction (OrrStrokeDirection *direction, OrrBrush brush, double scale)
{
  *direction = (OrrStrokeDirection){ .kernel_extent = ORR_POINT_EXTENT };
  for (OrrTaps taps;
       direction->n_passes < STROKE_MAX_PASSES - 1 && (taps = orr_brush_get_taps (brush, scale)).n_taps > 0;
       scale /= -2)
    add_pass (direction, taps);
  if (direction->n_passes > 0)
    add_pass (direction, (OrrTaps){ 2, { -1, 0 }, { 0, 1 }, { -1, 0, 2, 2 } });
}

bool
orr_strokes_init (OrrStrokes *strokes, OrrBrush brush, int n_passes)
{
  brush.half_length *= LENGTH_SCALE;
  brush.half_width *= WIDTH_SCALE;

  double scale = 1 << (n_passes - 2), length = brush.half_length * (brush.n_taps > 4 ? 2 : 1),
         width = 2 * brush.half_width;
  double bristle_width = MAX (MIN_BRISTLE_WIDTH, 2 * scale * MIN (length, width) / N_BRISTLES);
  int cell_shift = strokes->cell_shift = 2 * scale * MIN (length, width) >= MIN_COARSE_WIDTH;
  OrrRect *extent = &strokes->cell_extent;

  *extent = ORR_POINT_EXTENT;
  for (int i = 0; i < STROKE_N_DIRECTIONS; i++)
    {
      OrrBrush rotated = brush;
      const OrrRect *direction_extent = &strokes->directions[i].kernel_extent;

      rotated.angle += i ? DIRECTION_ANGLE : -DIRECTION_ANGLE;
      init_direction (&strokes->directions[i], rotated, scale / (1 << cell_shift));
      *extent = orr_extent_include_offset (
          orr_extent_include_offset (*extent, direction_extent->x, direction_extent->y),
          direction_extent->x + direction_extent->width - 1,
          direction_extent->y + direction_extent->height - 1);

      double across_angle = orr_radians (rotated.angle + (length >= width ? 90 : 0));
      strokes->bristle_frequency_x[i] = cos (across_angle) / bristle_width;
      strokes->bristle_frequency_y[i] = -sin (across_angle) / bristle_width;
    }
  strokes->kernel_extent = cell_shift ? (OrrRect){ 2 * extent->x - 1, 2 * extent->y - 1,
                                                   2 * extent->width + 2, 2 * extent->height + 2 }
                                      : *extent;
  extent = &strokes->kernel_extent;
  return MAX (MAX (-extent->x, -extent->y), MAX (extent->x + extent->width, extent->y + extent->height))
         <= MAX_OFFSET;
}

/* Returns approximately -log2 of a uniform number from HASH. With an exponential distribution, the gap
 * between the two highest values under a stroke is independent of the stroke's size. */
VECTOR VFloat
get_exponential_noise (VUint hash)
{
  return v_to_float ((VInt) v_splat (0x1p20f) - (VInt) v_to_float ((VInt) (hash >> 12) + 1)) * 0x1p-23f;
}

/* A vector of cells from the cell X, Y on. Each has the color of its top left pixel. */
VECTOR VRgba
load_cells (const OrrPixels *source, int cell_shift, int x, int y)
{
  if (!cell_shift)
    return pixels_load_clamped (source, x, y);

  VRgba a = pixels_load_clamped (source, 2 * x, 2 * y),
        b = pixels_load_clamped (source, 2 * x + LANES, 2 * y);
#define EVENS(channel) (VFloat) v_extract_even_lanes ((VUint) a.channel, (VUint) b.channel)
  return (VRgba){ { EVENS (rgb.r), EVENS (rgb.g), EVENS (rgb.b) }, EVENS (a) };
#undef EVENS
}

/* Writes each cell's own key to its direction's plane, and -1, which is below every key, to the other plane.
 */
static void
init_keys (const OrrStrokes *strokes, const OrrPixels *source, const OrrPlane planes[STROKE_N_DIRECTIONS],
           float grain, guint32 seed)
{
  const OrrPixels pixels = *source;
  const OrrPlane even = planes[0], odd = planes[1];
  const int cell_shift = strokes->cell_shift, cell_size = 1 << cell_shift;

  for (int y = even.rect.y; y < even.rect.y + even.rect.height; y++)
    {
      VUint row_seed = v_splat_uint (orr_hash (seed, y));

      for (int x = even.rect.x; x < even.rect.x + even.rect.width; x += LANES)
        {
          VRgba cell = load_cells (&pixels, cell_shift, x, y);
          VInt pixel_x = v_iota (x) * cell_size,
               is_odd = -stroke_get_direction (strokes, pixel_x, v_splat_int (y * cell_size));
          VFloat priority =
              (v_saturate (rgb_get_luma (cell.rgb))
               + grain * NOISE_INTENSITY * get_exponential_noise (v_hash (row_seed, v_iota (x))))
              * cell.a;
          VInt key = v_round (v_clamp (priority * PRIORITY_STEPS, 0, MAX_PRIORITY)) << (2 * STROKE_COORD_BITS)
                     | (y * cell_size & COORD_MASK) << STROKE_COORD_BITS | (pixel_x & COORD_MASK);

          v_store_uint (plane_get_address (&even, x, y), (VUint) (key | is_odd));
          v_store_uint (plane_get_address (&odd, x, y), (VUint) (key | ~is_odd));
        }
    }
}

VECTOR VInt
load_keys (const float *address)
{
  return (VInt) v_load_uint (address);
}

/* Replaces each key by the maximum of itself and its TAPS, and shrinks PLANE's rectangle by their extent.
 * N_TAPS is at least taps->n_taps, and is a constant at each call, so that the inner loop unrolls. */
VECTOR void
dilate_keys (OrrPlane *plane, const OrrTaps *taps, int n_taps)
{
  const OrrPlane input = orr_plane_shrink (plane, taps->kernel_extent), output = *plane;
  int offsets[BRUSH_MAX_TAPS] = {};

  for (int i = 0; i < taps->n_taps; i++)
    offsets[i] = taps->y[i] * input.stride + taps->x[i];
  for (int y = output.rect.y; y < output.rect.y + output.rect.height; y++)
    {
      const float *input_row = plane_get_address (&input, output.rect.x, y);
      float *output_row = plane_get_address (&output, output.rect.x, y);

      for (int x = 0; x < output.rect.width; x += LANES)
        {
          VInt maximum = load_keys (input_row + x);
#pragma GCC unroll 6
          for (int i = 0; i < n_taps; i++)
            maximum = v_max_int (maximum, load_keys (input_row + x + offsets[i]));
          v_store_uint (output_row + x, (VUint) maximum);
        }
    }
}

/* Applies all of DIRECTION's passes to the keys in PLANE, whose rectangle shrinks by their kernel extent. */
static void
run_passes (OrrPlane *plane, const OrrStrokeDirection *direction)
{
  for (const OrrTaps *taps = direction->passes; taps < direction->passes + direction->n_passes; taps++)
    if (taps->n_taps <= 2)
      dilate_keys (plane, taps, 2);
    else if (taps->n_taps <= 4)
      dilate_keys (plane, taps, 4);
    else
      dilate_keys (plane, taps, BRUSH_MAX_TAPS);
}

/* The maximum key over both directions, for each of CELLS. */
static OrrPlane
compute_cell_keys (const OrrStrokes *strokes, const OrrPixels *source, OrrRect cells, float grain,
                   guint32 seed)
{
  OrrRect input_cells = orr_rect_dilate (cells, strokes->cell_extent);
  OrrPlane planes[STROKE_N_DIRECTIONS] = { orr_plane_new (input_cells), orr_plane_new (input_cells) };

  init_keys (strokes, source, planes, grain, seed);
  for (int i = 0; i < STROKE_N_DIRECTIONS; i++)
    run_passes (&planes[i], &strokes->directions[i]);
  ORR_EACH_SPAN (cells, x, y, n_pixels)
    v_store_uint (plane_get_address (&planes[0], x, y),
                  (VUint) v_max_int (load_keys (plane_get_address (&planes[0], x, y)),
                                     load_keys (plane_get_address (&planes[1], x, y))));
  orr_plane_clear (&planes[1]);
  return planes[0];
}

/* Doubles the resolution of COARSE over CELLS. A pixel between two cells takes the higher key, and one
 * between four the second highest, which smooths the stair steps of an outline. */
static OrrPlane
upsample_keys (const OrrPlane *coarse, OrrRect cells)
{
  OrrPlane fine = orr_plane_new ((OrrRect){ 2 * cells.x, 2 * cells.y, 2 * cells.width, 2 * cells.height });

  ORR_EACH_SPAN (cells, x, y, n_pixels)
    {
      const float *top_left = plane_get_address (coarse, x, y);
      VInt a = load_keys (top_left), b = load_keys (top_left + 1), c = load_keys (top_left + coarse->stride),
           d = load_keys (top_left + coarse->stride + 1);
      VInt top_max = v_max_int (a, b),
           second_max = v_max_int (v_min_int (top_max, v_max_int (c, d)),
                                   v_max_int (v_min_int (a, b), v_min_int (c, d)));

      v_store_interleaved ((guint32 *) plane_get_address (&fine, 2 * x, 2 * y), (VUint) a, (VUint) top_max,
                           2 * n_pixels);
      v_store_interleaved ((guint32 *) plane_get_address (&fine, 2 * x, 2 * y + 1), (VUint) v_max_int (a, c),
                           (VUint) second_max, 2 * n_pixels);
    }
  return fine;
}

OrrPlane
orr_strokes_compute_keys (const OrrStrokes *strokes, const OrrPixels *source, OrrRect rect, float grain,
                          guint32 seed)
{
  if (!strokes->cell_shift)
    return compute_cell_keys (strokes, source, rect, grain, seed);

  int left = rect.x >> 1, top = rect.y >> 1;
  OrrRect cells = { left, top, ((rect.x + rect.width + 1) >> 1) - left,
                    ((rect.y + rect.height + 1) >> 1) - top };
  g_auto (OrrPlane) coarse = compute_cell_keys (
      strokes, source, (OrrRect){ left, top, cells.width + 1, cells.height + 1 }, grain, seed);
  return upsample_keys (&coarse, cells);
}

#include "texture/resample.h"

/* Loads pixels premultiplied, and in linear RGB unless IS_DATA. Float pixels are clamped to 0..1, which also
 * keeps NaN and infinity from spreading. */
VECTOR VRgba
load_premultiplied_linear (const OrrPixels *source, bool is_data, int x, int y, int n_pixels)
{
  VRgba pixel = pixels_load (source, x, y, n_pixels);

  if (source->depth == ORR_FLOAT)
    pixel = (VRgba){ rgb_saturate (pixel.rgb), v_saturate (pixel.a) };
  return rgba_premultiply ((VRgba){ is_data ? pixel.rgb : rgb_decode (pixel.rgb, source->depth), pixel.a });
}

/* Adds row Y of SOURCE times WEIGHT to SUM, which has one array per channel; or overwrites SUM if
 * IS_FIRST. */
static void
accumulate_row (const OrrPixels *source, bool is_data, int y, float weight, bool is_first,
                float *const sum[4])
{
  for (int x = 0; x < source->rect.width; x += LANES)
    {
      VRgba pixel = load_premultiplied_linear (source, is_data, x, y, source->rect.width - x);
      VFloat channels[4] = { pixel.rgb.r, pixel.rgb.g, pixel.rgb.b, pixel.a };

#pragma GCC unroll 4
      for (int c = 0; c < 4; c++)
        v_store (sum[c] + x, is_first ? channels[c] * weight : v_load (sum[c] + x) + channels[c] * weight);
    }
}

/* Sets SUM to row Y of SOURCE scaled to HEIGHT rows. The box filter is at least one source pixel high. */
static void
resample_vertically (const OrrPixels *source, bool is_data, int height, int y, float *const sum[4])
{
  double scale = (double) source->rect.height / height, box_size = MAX (scale, 1);
  double top = (y + 0.5) * scale - box_size / 2, bottom = top + box_size;

  for (int first = (int) floor (top), row = first; row < bottom; row++)
    accumulate_row (source, is_data, CLAMP (row, 0, source->rect.height - 1),
                    (MIN (bottom, row + 1) - MAX (top, row)) / box_size, row == first, sum);
}

/* Scales the row SOURCE from SOURCE_WIDTH to WIDTH pixels into TARGET, with a box filter at least one source
 * pixel wide. Columns wrap. */
static void
resample_horizontally (float *const source[4], int source_width, float *const target[4], int width)
{
  float scale = (float) source_width / width, box_size = MAX (scale, 1);
  int n_taps = source_width % width == 0 ? source_width / width : (int) ceilf (box_size) + 1;

  for (int x = 0; x < width; x += LANES)
    {
      VFloat left = v_get_pixel_centers (x) * scale - box_size / 2, sum[4] = {};
      VInt column = v_floor_int (left);

      for (int tap = 0; tap < n_taps; tap++, column += 1)
        {
          VFloat weight = v_max_zero (v_min (left + box_size, v_to_float (column + 1))
                                      - v_max (left, v_to_float (column)))
                          * (1 / box_size);
          VInt wrapped =
              v_clamp_int (column + ((column < 0) & source_width) - ((column >= source_width) & source_width),
                           0, source_width - 1);

          for (int c = 0; c < 4; c++)
            sum[c] += v_gather (source[c], wrapped) * weight;
        }
      for (int c = 0; c < 4; c++)
        v_store (target[c] + x, sum[c]);
    }
}

void
orr_resample_row (const OrrPixels *source, bool is_data, int width, int y, float *const scratch[4],
                  float *const row[4])
{
  bool has_same_width = source->rect.width == width;

  resample_vertically (source, is_data, width / 2, y, has_same_width ? row : scratch);
  if (!has_same_width)
    resample_horizontally (scratch, source->rect.width, row, width);
}

bool
orr_pixels_are_opaque (const OrrPixels *source)
{
  ORR_EACH_SPAN (source->rect, x, y, n_pixels)
    if (v_any ((v_iota (0) < n_pixels) & ~(pixels_load (source, x, y, n_pixels).a > 0.9999f)))
      return false;
  return true;
}

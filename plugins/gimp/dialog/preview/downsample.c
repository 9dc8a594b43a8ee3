#include "dialog/preview/downsample.h"

/* The lane count that every instruction set supports, since this file is compiled only for the baseline. */
constexpr int N_LANES = 4;
typedef float FloatLanes __attribute__ ((vector_size (4 * N_LANES)));
typedef gint32 IntLanes __attribute__ ((vector_size (4 * N_LANES)));

constexpr int ALPHA = 3; /* the channel's index */
constexpr int N_CHANNELS = 4;

/* The vertical sums of N_LANES adjacent columns, with the colors weighted by alpha. */
typedef FloatLanes ColumnSums[N_CHANNELS];

/* The source interval that one target pixel covers along one axis. */
typedef struct
{
  double start, end; /* in source pixels */
  int first, last;   /* the source pixels that it overlaps, inclusive */
} DownsampleSpan;

/* The source interval of the target pixel at INDEX, on an axis scaled from SOURCE_LENGTH to TARGET_LENGTH. */
static DownsampleSpan
get_span (int index, int source_length, int target_length)
{
  double start = (double) index * source_length / target_length,
         end = (index + 1.0) * source_length / target_length;

  return (DownsampleSpan){ start, end, (int) start,
                           (int) (((gint64) (index + 1) * source_length - 1) / target_length) };
}

/* The fraction of the source pixel at INDEX that SPAN covers. */
static float
get_weight (DownsampleSpan span, int index)
{
  return MIN (span.end, index + 1) - MAX (span.start, index);
}

OrrRect
orr_downsample_get_required_rect (OrrSize source_size, OrrSize target_size, OrrRect rect)
{
  int left = get_span (rect.x, source_size.width, target_size.width).first,
      top = get_span (rect.y, source_size.height, target_size.height).first;

  return (OrrRect){ left, top,
                    get_span (rect.x + rect.width - 1, source_size.width, target_size.width).last + 1 - left,
                    get_span (rect.y + rect.height - 1, source_size.height, target_size.height).last + 1
                        - top };
}

/* Channel INDEX of each of the packed 8-bit RGBA PIXELS, from 0 to 255. */
static inline FloatLanes
unpack_channel (IntLanes pixels, int index)
{
  int byte = G_BYTE_ORDER == G_LITTLE_ENDIAN ? index : ALPHA - index;

  return __builtin_convertvector ((pixels >> 8 * byte) & 255, FloatLanes);
}

/* Adds N_SUMS * N_LANES pixels of ROW to SUMS, premultiplied by their alpha and by WEIGHT. */
static void
accumulate_row (ColumnSums *sums, int n_sums, const guint8 *row, float weight)
{
  for (int i = 0; i < n_sums; i++)
    {
      IntLanes pixels;
      memcpy (&pixels, row + i * sizeof pixels, sizeof pixels);

      FloatLanes alpha = unpack_channel (pixels, ALPHA) * weight;
      sums[i][0] += unpack_channel (pixels, 0) * alpha;
      sums[i][1] += unpack_channel (pixels, 1) * alpha;
      sums[i][2] += unpack_channel (pixels, 2) * alpha;
      sums[i][ALPHA] += alpha;
    }
}

/* Sums the columns in X_SPAN, and writes their average to PIXEL. SUMS starts at the source column LEFT, and
 * covers HEIGHT source rows. */
static void
store_average (ColumnSums *sums, int left, DownsampleSpan x_span, double height, guint8 *pixel)
{
  FloatLanes total = {};

  for (int x = x_span.first; x <= x_span.last; x++)
    {
      const float *sum = (float *) sums[(x - left) / N_LANES] + (x - left) % N_LANES;
      total += (FloatLanes){ sum[0], sum[N_LANES], sum[2 * N_LANES], sum[ALPHA * N_LANES] }
               * get_weight (x_span, x);
    }

  FloatLanes color = total / MAX (total[ALPHA], FLT_MIN);
  color[ALPHA] = total[ALPHA] / (height * (x_span.end - x_span.start));
  for (int i = 0; i < N_CHANNELS; i++)
    pixel[i] = color[i] + 0.5f; /* NOLINT(bugprone-incorrect-roundings): never negative */
}

bool
orr_downsample (const OrrPixels *source, OrrSize source_size, const OrrPixels *target, OrrSize target_size,
                GError **error)
{
  OrrRect rect = target->rect, required = orr_downsample_get_required_rect (source_size, target_size, rect);
  int n_sums = orr_divide_up (required.width, N_LANES);
  orr_autofree ColumnSums *sums = orr_alloc (n_sums * sizeof *sums, error);
  g_autofree DownsampleSpan *spans = g_new (DownsampleSpan, rect.width);

  if (!sums)
    return false;
  for (int i = 0; i < rect.width; i++)
    spans[i] = get_span (rect.x + i, source_size.width, target_size.width);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    {
      DownsampleSpan y_span = get_span (y, source_size.height, target_size.height);

      memset (sums, 0, n_sums * sizeof *sums);
      for (int row = y_span.first; row <= y_span.last; row++)
        accumulate_row (sums, n_sums, orr_pixels_get_address (source, required.x, row),
                        get_weight (y_span, row));
      for (int i = 0; i < rect.width; i++)
        store_average (sums, required.x, spans[i], y_span.end - y_span.start,
                       orr_pixels_get_address (target, rect.x + i, y));
    }
  return true;
}

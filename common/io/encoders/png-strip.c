#include "io/encoders/png-strip.h"

#include <zlib.h>

/* PNG's filter type bytes. */
constexpr int FILTER_NONE = 0;
constexpr int FILTER_PAETH = 4;

constexpr int SYNC_FLUSH_BYTES = 16; /* the output of Z_SYNC_FLUSH, which deflateBound() does not include */
constexpr int ZLIB_MEMORY_LEVEL = 8;

typedef guint8 PngByteVector __attribute__ ((vector_size (16)));
constexpr int VECTOR_BYTES = sizeof (PngByteVector);

static int
get_bytes_per_pixel (const OrrPngFrame *frame)
{
  return frame->n_channels * (frame->pixels->depth == ORR_U8 ? 1 : 2);
}

gsize
orr_png_get_row_size (const OrrPngFrame *frame)
{
  return 1 + (gsize) frame->pixels->rect.width * get_bytes_per_pixel (frame);
}

/* Clamps VALUE to 0..1 and scales it to 0..65535. NaN gives 0. */
static guint16
convert_float_to_u16 (float value)
{
  return value > 0 ? (guint16) lrintf (MIN (value, 1) * 65535) : 0;
}

/* Writes row Y to DESTINATION in PNG's sample format, without the filter type byte. 16-bit samples are
 * big-endian. */
static void
pack_row (const OrrPngFrame *frame, int y, guint8 *destination)
{
  const OrrPixels *pixels = frame->pixels;
  const guint8 *row = pixels->data + y * pixels->stride;

  if (pixels->depth == ORR_U8 && frame->n_channels == 4)
    {
      memcpy (destination, row, orr_png_get_row_size (frame) - 1);
      return;
    }
  for (int first_sample = 0; first_sample < 4 * pixels->rect.width; first_sample += 4)
    for (int i = first_sample; i < first_sample + frame->n_channels; i++)
      if (pixels->depth == ORR_U8)
        *destination++ = row[i];
      else
        {
          guint16 value = pixels->depth == ORR_U16 ? ((const guint16 *) row)[i]
                                                   : convert_float_to_u16 (((const float *) row)[i]);
          *destination++ = value >> 8;
          *destination++ = value & 255;
        }
}

static inline PngByteVector
load_vector (const guint8 *source)
{
  PngByteVector bytes;

  memcpy (&bytes, source, VECTOR_BYTES);
  return bytes;
}

/* A − B, or B − A in the lanes where MASK is set. */
static inline PngByteVector
subtract_or_negate (PngByteVector a, PngByteVector b, PngByteVector mask)
{
  return ((a - b) ^ mask) - mask;
}

/* The Paeth predictor in 8-bit arithmetic. Each distance is that of a neighbor from the estimate LEFT + ABOVE
 * − UPPER_LEFT. If LEFT − UPPER_LEFT and ABOVE − UPPER_LEFT have the same sign, UPPER_LEFT cannot be the
 * nearest. Otherwise its distance is the difference between the other two distances. */
static inline PngByteVector
predict_paeth (PngByteVector left, PngByteVector above, PngByteVector upper_left)
{
  PngByteVector above_is_less = (PngByteVector) (above < upper_left),
                left_is_less = (PngByteVector) (left < upper_left);
  PngByteVector left_distance = subtract_or_negate (above, upper_left, above_is_less),
                above_distance = subtract_or_negate (left, upper_left, left_is_less);
  PngByteVector select_above = (PngByteVector) (above_distance < left_distance);
  PngByteVector upper_left_distance = subtract_or_negate (above_distance, left_distance, select_above),
                min_distance = left_distance ^ ((left_distance ^ above_distance) & select_above);
  PngByteVector select_upper_left =
                    (above_is_less ^ left_is_less) & (PngByteVector) (upper_left_distance < min_distance),
                left_or_above = left ^ ((left ^ above) & select_above);

  return left_or_above ^ ((left_or_above ^ upper_left) & select_upper_left);
}

/* Writes the Paeth residuals of LENGTH bytes of ROW to DESTINATION. ROW and ABOVE, the previous row, must
 * each be preceded by BYTES_PER_PIXEL zeros. It may access up to VECTOR_BYTES past the end of all three
 * arrays. */
static void
filter_row (guint8 *destination, const guint8 *row, const guint8 *above, gsize length, int bytes_per_pixel)
{
  for (gsize i = 0; i < length; i += VECTOR_BYTES)
    {
      PngByteVector residual =
          load_vector (row + i)
          - predict_paeth (load_vector (row + i - bytes_per_pixel), load_vector (above + i),
                           load_vector (above + i - bytes_per_pixel));
      memcpy (destination + i, &residual, VECTOR_BYTES);
    }
}

/* Writes N_ROWS rows to DESTINATION, each after its filter type byte. Returns false if an allocation fails.
 */
static bool
filter_rows (const OrrPngFrame *frame, bool use_paeth_filter, int first_row, int n_rows, guint8 *destination)
{
  gsize row_size = orr_png_get_row_size (frame), pitch = row_size + VECTOR_BYTES;
  /* The current and the previous row, each preceded by VECTOR_BYTES zeros. */
  orr_autofree guint8 *row_pair = orr_alloc (2 * pitch, nullptr);

  if (!row_pair)
    return false;
  memset (row_pair, 0, 2 * pitch);
  if (first_row > 0)
    pack_row (frame, first_row - 1, row_pair + VECTOR_BYTES + pitch);
  for (int i = 0; i < n_rows; i++, destination += row_size)
    {
      guint8 *row = row_pair + VECTOR_BYTES + i % 2 * pitch,
             *above = row_pair + VECTOR_BYTES + (i + 1) % 2 * pitch;

      destination[0] = use_paeth_filter ? FILTER_PAETH : FILTER_NONE;
      pack_row (frame, first_row + i, use_paeth_filter ? row : destination + 1);
      if (use_paeth_filter)
        filter_row (destination + 1, row, above, row_size - 1, get_bytes_per_pixel (frame));
    }
  return true;
}

OrrPngStrip
orr_png_compress_strip (const OrrPngFrame *frame, OrrPngMethod method, int first_row, int n_rows)
{
  OrrPngStrip strip = { .uncompressed_length = orr_png_get_row_size (frame) * n_rows };
  orr_autofree guint8 *filtered = orr_alloc (strip.uncompressed_length, nullptr);
  z_stream stream = { .next_in = filtered, .avail_in = strip.uncompressed_length };

  if (!filtered || !filter_rows (frame, method.use_paeth_filter, first_row, n_rows, filtered)
      || deflateInit2 (&stream, method.level, Z_DEFLATED, -MAX_WBITS, ZLIB_MEMORY_LEVEL, method.strategy)
             != Z_OK)
    return strip;
  stream.avail_out = deflateBound (&stream, strip.uncompressed_length) + SYNC_FLUSH_BYTES;
  if ((stream.next_out = strip.bytes = orr_alloc (stream.avail_out, nullptr)))
    deflate (&stream, first_row + n_rows == frame->pixels->rect.height ? Z_FINISH : Z_SYNC_FLUSH);
  strip.length = stream.total_out;
  strip.adler = adler32 (1, filtered, strip.uncompressed_length);
  deflateEnd (&stream);
  return strip;
}

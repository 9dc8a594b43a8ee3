/* The PNG encoder, which compresses strips of rows in parallel. Its output does not depend on the number of
 * threads. libpng deflates on one thread, where no setting is both fast and small. */
#include "core/thread-pool.h"
#include "io/encoders/encoder.h"
#include "io/encoders/png-strip.h"

#include <zlib.h>

constexpr int STRIP_BYTES = 1 << 19; /* uncompressed */
constexpr int STRIPS_PER_BATCH = 32; /* a batch is compressed in parallel, then written in order */
constexpr int N_CANDIDATES = 4;
constexpr int N_SAMPLES = 3; /* strips on which each candidate is measured */
constexpr int SAMPLE_BYTES = 40 << 10;
constexpr int MIN_SAMPLE_ROWS = 3;

/* A compression method that is measured on samples of each frame. */
typedef struct
{
  OrrPngMethod method;
  double cost_factor; /* multiplies the compressed size, so a slower method must be smaller by this factor */
} PngCandidate;

/* The best method depends on the content: run-length encoding for smooth shading, short matches for detail,
 * and no filter for pixel art. */
static const PngCandidate candidates[][N_CANDIDATES] = {
  [ORR_COMPRESSION_FAST] = {
    { { true, 1, Z_RLE }, 1 },
    { { true, 2, Z_DEFAULT_STRATEGY }, 1.04 },
    { { true, 5, Z_FILTERED }, 1.17 },
    { { false, 6, Z_DEFAULT_STRATEGY }, 1.1 },
  },
  [ORR_COMPRESSION_SMALL] = {
    { { true, 1, Z_RLE }, 1 },
    { { true, 9, Z_DEFAULT_STRATEGY }, 1 },
    { { true, 9, Z_FILTERED }, 1 },
    { { false, 9, Z_DEFAULT_STRATEGY }, 1 },
  },
};

/* The parallel measurement of the candidates on one frame. */
typedef struct
{
  const OrrPngFrame *frame;
  const PngCandidate *candidates;
  gsize compressed_sizes[N_CANDIDATES]; /* summed over the samples */
} PngTrialJob;

/* The compression of one frame, a batch of strips at a time. */
typedef struct
{
  const OrrPngFrame *frame;
  OrrPngMethod method;
  int rows_per_strip;
  int first_row;                        /* of the current batch */
  OrrPngStrip strips[STRIPS_PER_BATCH]; /* of the current batch */
  guint32 adler;                        /* Adler-32 of all strips that were written so far */
} PngStripJob;

/* Sums the compressed sizes of N_SAMPLES strips with the candidate INDEX. DATA is a PngTrialJob. */
static void
measure_candidate (int index, gpointer data)
{
  PngTrialJob *job = data;
  int height = job->frame->pixels->rect.height;
  int n_rows = MIN (height, MAX (MIN_SAMPLE_ROWS, (int) (SAMPLE_BYTES / orr_png_get_row_size (job->frame))));

  for (int i = 1; i <= N_SAMPLES; i++)
    {
      /* Golden-ratio offsets, since evenly spaced samples could all fall on the empty borders between cells.
       */
      int first_row = (int) (fmod (i * 0.618034, 1) * (height - n_rows));
      OrrPngStrip sample =
          orr_png_compress_strip (job->frame, job->candidates[index].method, first_row, n_rows);

      job->compressed_sizes[index] += sample.length;
      orr_free (sample.bytes);
    }
}

/* The first candidate with the lowest cost on samples of FRAME. */
static OrrPngMethod
choose_method (const OrrPngFrame *frame, OrrCompression compression)
{
  PngTrialJob job = { frame, candidates[compression] };
  double min_cost = G_MAXDOUBLE;
  int best_index = 0;

  orr_parallel_for (N_CANDIDATES, measure_candidate, &job);
  for (int i = 0; i < N_CANDIDATES; i++)
    {
      double cost = (double) job.compressed_sizes[i] * job.candidates[i].cost_factor;
      if (cost < min_cost)
        {
          min_cost = cost;
          best_index = i;
        }
    }
  return job.candidates[best_index].method;
}

static bool
write_bytes (GOutputStream *stream, gconstpointer bytes, gsize length, GError **error)
{
  return g_output_stream_write_all (stream, bytes, length, nullptr, nullptr, error);
}

/* Writes a PNG chunk: its length, its four-letter TYPE, BYTES and the CRC. */
static bool
write_chunk (GOutputStream *stream, const char *type, gconstpointer bytes, gsize length, GError **error)
{
  guint32 header[2] = { GUINT32_TO_BE (length) };
  guint32 crc = crc32 (crc32 (0, (const guint8 *) type, 4), bytes, length);

  crc = GUINT32_TO_BE (crc);
  memcpy (&header[1], type, 4);
  return write_bytes (stream, header, sizeof header, error) && write_bytes (stream, bytes, length, error)
         && write_bytes (stream, &crc, sizeof crc, error);
}

/* Sets ERROR to ORR_ERROR_MEMORY, and returns false. */
static bool
set_memory_error (GError **error)
{
  g_set_error_literal (error, ORR_ERROR, ORR_ERROR_MEMORY,
                       _ ("Out of memory while making the PNG. Use smaller pages, or close other images."));
  return false;
}

/* Writes the ICC profile PROFILE as an iCCP chunk. */
static bool
write_profile_chunk (GOutputStream *stream, GBytes *profile, GError **error)
{
  /* The profile's name and its terminator. The literal's own terminator is compression method 0, deflate. */
  static const char prefix[] = "ICC profile\0";
  uLongf length = compressBound (g_bytes_get_size (profile));
  g_autofree guint8 *chunk = g_malloc (sizeof prefix + length);

  memcpy (chunk, prefix, sizeof prefix);
  if (compress (chunk + sizeof prefix, &length, g_bytes_get_data (profile, nullptr),
                g_bytes_get_size (profile))
      != Z_OK)
    return set_memory_error (error);
  return write_chunk (stream, "iCCP", chunk, sizeof prefix + length, error);
}

static bool
write_header_chunk (GOutputStream *stream, const OrrImageInfo *info, GError **error)
{
  static const guint8 color_types[] = { [1] = 0, [3] = 2, [4] = 6 }; /* by channel count */
  guint32 size[] = { GUINT32_TO_BE (info->width), GUINT32_TO_BE (info->height) };
  guint8 header[13] = { [8] = info->depth == ORR_U8 ? 8 : 16, color_types[info->n_channels] };

  memcpy (header, size, sizeof size);
  return write_chunk (stream, "IHDR", header, sizeof header, error);
}

/* Compresses the strip INDEX of the current batch. DATA is a PngStripJob. */
static void
compress_strip (int index, gpointer data)
{
  PngStripJob *job = data;
  int first_row = job->first_row + index * job->rows_per_strip;
  int n_rows = MIN (job->rows_per_strip, job->frame->pixels->rect.height - first_row);

  job->strips[index] = orr_png_compress_strip (job->frame, job->method, first_row, n_rows);
}

/* Compresses the batch that starts at JOB's first_row, writes an IDAT chunk for each strip, and updates JOB's
 * checksum. */
static bool
write_strip_batch (GOutputStream *stream, PngStripJob *job, GError **error)
{
  int n_strips = MIN (STRIPS_PER_BATCH,
                      orr_divide_up (job->frame->pixels->rect.height - job->first_row, job->rows_per_strip));
  bool is_written = true;

  orr_parallel_for (n_strips, compress_strip, job);
  for (const OrrPngStrip *strip = job->strips; strip < job->strips + n_strips; strip++)
    {
      is_written = is_written
                   && (strip->bytes ? write_chunk (stream, "IDAT", strip->bytes, strip->length, error)
                                    : set_memory_error (error));
      job->adler = adler32_combine (job->adler, strip->adler, (z_off_t) strip->uncompressed_length);
      orr_free (strip->bytes);
    }
  return is_written;
}

/* Writes the PNG signature, the IHDR chunk and any ICC profile. */
static OrrEncoder *
open_encoder (GOutputStream *stream, const OrrImageInfo *info, GError **error)
{
  OrrEncoder encoder = { stream, info };

  if (!write_bytes (stream, "\x89PNG\r\n\x1a\n", 8, error) || !write_header_chunk (stream, info, error)
      || (info->icc_profile && !write_profile_chunk (stream, info->icc_profile, error)))
    return nullptr;
  return g_memdup2 (&encoder, sizeof encoder);
}

/* Writes PIXELS as IDAT chunks. The zlib header and the zlib checksum each get their own chunk;
 * orr_png_probe() recognizes Orrery's files by the checksum's. */
static bool
write_frame (OrrEncoder *encoder, const OrrPixels *pixels, double, GError **error)
{
  static const guint8 zlib_header[] = { 0x78, 0x01 };
  OrrPngFrame frame = { pixels, encoder->info->n_channels };
  PngStripJob job = {
    .frame = &frame,
    .method = choose_method (&frame, encoder->info->compression),
    .rows_per_strip = MAX (1, (int) (STRIP_BYTES / orr_png_get_row_size (&frame))),
    .adler = 1,
  };

  if (!write_chunk (encoder->stream, "IDAT", zlib_header, sizeof zlib_header, error))
    return false;
  for (; job.first_row < pixels->rect.height; job.first_row += STRIPS_PER_BATCH * job.rows_per_strip)
    if (!write_strip_batch (encoder->stream, &job, error))
      return false;

  guint32 checksum = GUINT32_TO_BE (job.adler);
  return write_chunk (encoder->stream, "IDAT", &checksum, sizeof checksum, error);
}

static bool
close_encoder (OrrEncoder *encoder, GError **error)
{
  return write_chunk (encoder->stream, "IEND", "", 0, error);
}

static void
free_encoder (OrrEncoder *encoder)
{
  g_free (encoder);
}

const OrrEncoderClass orr_png_encoder_class = {
  .extension = ".png",
  .is_animated = false,
  .open = open_encoder,
  .write_frame = write_frame,
  .close = close_encoder,
  .free = free_encoder,
};

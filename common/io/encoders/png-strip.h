/* Filters and deflates a strip of PNG rows independently of the others, so that strips can be compressed in
 * parallel and then concatenated into one zlib stream. */
#pragma once

#include "core/buffer.h"

/* The pixels of a PNG image. */
typedef struct
{
  const OrrPixels *pixels; /* stored with 8 bits for ORR_U8, and with 16 otherwise */
  int n_channels;          /* the first 1 (as gray), 3 or 4 channels of each pixel are stored */
} OrrPngFrame;

/* A combination of a PNG row filter and deflate settings. */
typedef struct
{
  bool use_paeth_filter; /* otherwise rows are not filtered */
  int level, strategy;   /* as for deflateInit2() */
} OrrPngMethod;

/* A compressed strip: raw deflate blocks that end on a byte boundary. */
typedef struct
{
  guint8 *bytes; /* free with orr_free(); nullptr if an allocation failed */
  gsize length, uncompressed_length;
  guint32 adler; /* Adler-32 of the filtered, uncompressed bytes */
} OrrPngStrip;

/* The bytes in one uncompressed row, including its filter type byte. */
gsize orr_png_get_row_size (const OrrPngFrame *frame);
/* Filters and deflates N_ROWS rows of FRAME from FIRST_ROW on. The strip that contains FRAME's last row also
 * ends the deflate stream. If out of memory, the result's bytes are nullptr. */
[[nodiscard]] OrrPngStrip orr_png_compress_strip (const OrrPngFrame *frame, OrrPngMethod method,
                                                  int first_row, int n_rows);

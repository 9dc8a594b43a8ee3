/* The interface of image encoders, and their lookup by file extension. */
#pragma once

#include <gio/gio.h>

#include "core/buffer.h"
#include "core/sheet-params.h"

/* The properties that all frames of an image file share. */
typedef struct
{
  int width, height;
  OrrDepth depth; /* of the frames' pixels; the file may store fewer bits */
  int n_channels; /* the file stores the first 1 (as gray), 3 or 4 channels of each RGBA pixel */
  OrrCompression compression;
  GBytes *icc_profile; /* nullptr for sRGB and for non-color data */
} OrrImageInfo;

/* The state of one file that is being encoded. An encoder with more state has this as its first member. */
typedef struct
{
  GOutputStream *stream;
  const OrrImageInfo *info;
} OrrEncoder;

/* An image file format. The hooks write to the stream on the calling thread, and do not close it. */
typedef struct
{
  const char *extension; /* with its dot */
  bool is_animated;      /* if false, a file has exactly one frame */

  /* Starts a file. STREAM and INFO must outlive the encoder. Returns nullptr on failure. */
  OrrEncoder *(*open) (GOutputStream *stream, const OrrImageInfo *info, GError **error);
  /* Encodes FRAME, which has the size and depth of ENCODER's info. Only animated formats use DURATION_MS. */
  bool (*write_frame) (OrrEncoder *encoder, const OrrPixels *frame, double duration_ms, GError **error);
  /* Completes the file. It is not called after a failure. */
  bool (*close) (OrrEncoder *encoder, GError **error);
  /* Frees the encoder, whether or not it was closed. */
  void (*free) (OrrEncoder *encoder);
} OrrEncoderClass;

/* The encoder whose extension ends PATH, in any letter case; or nullptr. */
const OrrEncoderClass *orr_find_encoder (const char *path);
/* The encoder for a file name that has no extension. */
const OrrEncoderClass *orr_get_default_encoder (void);

/* Writes a complete file whose only frame is PIXELS. */
[[nodiscard]] bool orr_encode_still_image (const OrrEncoderClass *encoder_class, GOutputStream *stream,
                                           const OrrImageInfo *info, const OrrPixels *pixels, GError **error);

/* The preview's in-memory copy of a drawable that an effect reads. */
#pragma once

#include <babl/babl.h>

#include "core/buffer.h"

/* The drawable's pixels, and the state that affects how GIMP merges a result into it. */
typedef struct
{
  OrrBuffer *buffer;
  OrrBuffer *selection; /* 8-bit coverage in the first channel, the size of BUFFER; nullptr selects all */
  const Babl *format;   /* of BUFFER */
  /* The formats in which GIMP would store the result, in the drawable and in a new image. Each is nullptr
   * unless storing loses color or alpha. */
  const Babl *storage_format, *new_image_format;
  guint locked_channels; /* bits 0 to 3: GIMP leaves red, green, blue or alpha unchanged */
  OrrRect bounds;        /* in image coordinates, at full size even if BUFFER is downsampled */
} OrrPreviewLayer;

void orr_preview_layer_clear (OrrPreviewLayer *layer);
/* The babl format named ENCODING, such as "R'G'B'A u8", in the color space of LAYER. */
const Babl *orr_preview_layer_get_format (const OrrPreviewLayer *layer, const char *encoding);

/* Pixel buffers and views of them. Pixels are RGBA with straight alpha, sRGB-encoded unless they hold raw
 * data. */
#pragma once

#include "core/rect.h"

/* The type of one channel. The value is log2 of its size in bytes. */
typedef enum : int
{
  ORR_U8,
  ORR_U16,
  ORR_FLOAT
} OrrDepth;

/* A view of the pixels in RECT, which is in the coordinates of the whole buffer. It does not own DATA. */
typedef struct
{
  OrrRect rect;
  OrrDepth depth;
  gsize stride; /* bytes per row */
  guint8 *data;
} OrrPixels;

/* A reference-counted image; its pixels.rect starts at 0,0. It is immutable once filled. */
typedef struct
{
  OrrPixels pixels;
  int serial;     /* unique in the process, for cache keys */
  OrrRect bounds; /* its position in the GIMP image, for an ORR_PARAM_IMAGE_ALIGNED argument; or empty */
} OrrBuffer;

/* Returns the size of one RGBA pixel, in bytes. */
static inline gsize
orr_get_pixel_size (OrrDepth depth)
{
  return (gsize) 4 << depth;
}
static inline gsize
orr_rect_get_byte_count (OrrRect rect, OrrDepth depth)
{
  return orr_get_pixel_size (depth) * rect.width * rect.height;
}

/* Returns a view of DATA, which holds the pixels of RECT with no padding between rows. */
static inline OrrPixels
orr_pixels_wrap (gpointer data, OrrRect rect, OrrDepth depth)
{
  return (OrrPixels) { rect, depth, rect.width * orr_get_pixel_size (depth), data };
}

/* X, Y are in the coordinates of pixels->rect, and are not checked. */
static inline gpointer
orr_pixels_get_address (const OrrPixels *pixels, int x, int y)
{
  return pixels->data + (y - pixels->rect.y) * pixels->stride
         + (x - pixels->rect.x) * orr_get_pixel_size (pixels->depth);
}

/* Returns a view of the part of PIXELS in RECT, which must lie inside it. */
static inline OrrPixels
orr_pixels_crop (const OrrPixels *pixels, OrrRect rect)
{
  return (OrrPixels) { rect, pixels->depth, pixels->stride, orr_pixels_get_address (pixels, rect.x, rect.y) };
}

/* Copies the intersection of the two views, which must have the same depth. */
void orr_pixels_copy (const OrrPixels *target, const OrrPixels *source);

/* Returns a buffer with uninitialized pixels, or nullptr with ORR_ERROR_MEMORY. */
[[nodiscard]] OrrBuffer *orr_buffer_new (int width, int height, OrrDepth depth, GError **error);
/* Returns BUFFER with its alpha multiplied by OPACITY, 0 to 1: a new reference if OPACITY is 1, otherwise a
 * copy of at least 16 bits, since 8 would quantize a low opacity visibly. */
[[nodiscard]] OrrBuffer *orr_buffer_scale_alpha (OrrBuffer *buffer, double opacity, GError **error);
OrrBuffer *orr_buffer_ref (OrrBuffer *buffer);
void orr_buffer_unref (OrrBuffer *buffer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrBuffer, orr_buffer_unref)

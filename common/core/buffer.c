#include <stdckdint.h>

#include "core/buffer.h"

void
orr_pixels_copy (const OrrPixels *target, const OrrPixels *source)
{
  OrrRect overlap = orr_rect_intersect (target->rect, source->rect);

  g_return_if_fail (target->depth == source->depth);
  for (int y = overlap.y; y < overlap.y + overlap.height; y++)
    memcpy (orr_pixels_get_address (target, overlap.x, y), orr_pixels_get_address (source, overlap.x, y),
            overlap.width * orr_get_pixel_size (target->depth));
}

OrrBuffer *
orr_buffer_new (int width, int height, OrrDepth depth, GError **error)
{
  static int last_serial;
  OrrRect rect = { 0, 0, width, height };
  gsize n_bytes;

  /* After an overflow, orr_alloc() fails and sets ERROR. */
  if (ckd_mul (&n_bytes, width, orr_get_pixel_size (depth)) || ckd_mul (&n_bytes, n_bytes, height))
    n_bytes = G_MAXSIZE;

  gpointer data = orr_alloc (n_bytes, error);
  if (!data)
    return nullptr;
  OrrBuffer *buffer = g_atomic_rc_box_new (OrrBuffer);
  *buffer = (OrrBuffer){ orr_pixels_wrap (data, rect, depth), g_atomic_int_add (&last_serial, 1) + 1 };
  return buffer;
}

OrrBuffer *
orr_buffer_scale_alpha (OrrBuffer *buffer, double opacity, GError **error)
{
  if (opacity >= 1)
    return orr_buffer_ref (buffer);

  const OrrPixels *source = &buffer->pixels;
  OrrBuffer *scaled =
      orr_buffer_new (source->rect.width, source->rect.height, MAX (source->depth, ORR_U16), error);
  if (!scaled)
    return nullptr;

  gsize n_samples = (gsize) 4 * source->rect.width * source->rect.height;
  guint16 *integers = (guint16 *) scaled->pixels.data;
  float *floats = (float *) scaled->pixels.data;

  if (source->depth == ORR_U8)
    for (gsize i = 0; i < n_samples; i++)
      integers[i] = source->data[i] * 257;
  else
    orr_pixels_copy (&scaled->pixels, source);
  for (gsize i = 3; i < n_samples; i += 4)
    if (source->depth == ORR_FLOAT)
      floats[i] *= opacity;
    else
      integers[i] = (guint16) (integers[i] * opacity + 0.5);
  scaled->bounds = buffer->bounds;
  return scaled;
}

OrrBuffer *
orr_buffer_ref (OrrBuffer *buffer)
{
  return g_atomic_rc_box_acquire (buffer);
}

static void
clear_buffer (gpointer buffer)
{
  orr_free (((OrrBuffer *) buffer)->pixels.data);
}

void
orr_buffer_unref (OrrBuffer *buffer)
{
  g_atomic_rc_box_release_full (buffer, clear_buffer);
}

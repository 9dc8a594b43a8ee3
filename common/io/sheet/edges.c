#include "io/sheet/edges.h"

/* Inlined for each depth, so that the copies have a fixed size. */
#define INLINE_PER_DEPTH static inline __attribute__ ((always_inline))

constexpr int INFINITE_DISTANCE = 255;

typedef guint8 BleedDistanceVector __attribute__ ((vector_size (16)));
/* Rows of the distance map are padded to a multiple of this. */
constexpr int VECTOR_BYTES = sizeof (BleedDistanceVector);

/* Whether PIXEL's alpha is above 0. */
INLINE_PER_DEPTH bool
is_visible (const guint8 *pixel, OrrDepth depth)
{
  return depth == ORR_U8    ? pixel[3] != 0
         : depth == ORR_U16 ? ((const guint16 *) pixel)[3] != 0
                            : ((const float *) pixel)[3] > 0;
}

/* Copies one pixel's RGB, and keeps DESTINATION's alpha. */
INLINE_PER_DEPTH void
copy_color (guint8 *destination, const guint8 *source, OrrDepth depth)
{
  memcpy (destination, source, orr_get_pixel_size (depth) / 4 * 3);
}

/* Zeroes the transparent pixels START to END - 1 of ROW, which has WIDTH pixels. Each within MAX_DISTANCE of
 * a visible pixel at an end of the run then gets the nearer one's RGB, and that distance in DISTANCES. The
 * others get INFINITE_DISTANCE. */
INLINE_PER_DEPTH void
bleed_transparent_run (guint8 *row, guint8 *distances, int width, int start, int end, int max_distance,
                       OrrDepth depth)
{
  gsize pixel_size = orr_get_pixel_size (depth);

  memset (row + start * pixel_size, 0, (end - start) * pixel_size);
  memset (distances + start, INFINITE_DISTANCE, end - start);
  for (int step = MIN (max_distance, end - start); step > 0; step--)
    {
      if (start > 0)
        {
          copy_color (row + (start - 1 + step) * pixel_size, row + (start - 1) * pixel_size, depth);
          distances[start - 1 + step] = step;
        }
      if (end < width)
        {
          copy_color (row + (end - step) * pixel_size, row + end * pixel_size, depth);
          distances[end - step] = step;
        }
    }
}

/* Applies bleed_transparent_run() to every transparent run of ROW, and sets DISTANCES to 0 for visible
 * pixels. */
INLINE_PER_DEPTH void
bleed_horizontally (guint8 *row, guint8 *distances, int width, int max_distance, OrrDepth depth)
{
  gsize pixel_size = orr_get_pixel_size (depth);

  memset (distances, 0, orr_round_up (width, VECTOR_BYTES));
  for (int x = 0; x < width; x++)
    {
      int start = x;
      while (x < width && !is_visible (row + x * pixel_size, depth))
        x++;
      if (x > start)
        bleed_transparent_run (row, distances, width, start, x, max_distance, depth);
    }
}

/* Copies RGB from ADJACENT_ROW to ROW, and updates DISTANCES, wherever that gives a shorter distance to a
 * visible pixel that is at most MAX_DISTANCE. */
INLINE_PER_DEPTH void
bleed_vertically (guint8 *row, guint8 *distances, const guint8 *adjacent_row,
                  const guint8 *adjacent_distances, int width, int max_distance, OrrDepth depth)
{
  gsize pixel_size = orr_get_pixel_size (depth);

  for (int x = 0; x < width; x += VECTOR_BYTES)
    {
      BleedDistanceVector current, adjacent;
      guint64 mask_words[2];

      memcpy (&current, distances + x, VECTOR_BYTES);
      memcpy (&adjacent, adjacent_distances + x, VECTOR_BYTES);
      BleedDistanceVector is_nearer =
          (BleedDistanceVector) ((adjacent < (guint8) max_distance) & (adjacent + 1 < current));
      memcpy (mask_words, &is_nearer, VECTOR_BYTES);
      for (int i = 0; (mask_words[0] | mask_words[1]) && i < VECTOR_BYTES; i++)
        if (is_nearer[i])
          {
            copy_color (row + (x + i) * pixel_size, adjacent_row + (x + i) * pixel_size, depth);
            distances[x + i] = adjacent[i] + 1;
          }
    }
}

/* A two-pass Manhattan distance transform, downward and then upward, that propagates colors. DISTANCES is
 * scratch memory with a byte for each pixel, in rows padded to VECTOR_BYTES. */
INLINE_PER_DEPTH void
bleed_frame (const OrrPixels *frame, guint8 *distances, int max_distance, OrrDepth depth)
{
  int width = frame->rect.width, pitch = orr_round_up (width, VECTOR_BYTES);
  guint8 *row = frame->data;

  bleed_horizontally (row, distances, width, max_distance, depth);
  for (int y = 1; y < frame->rect.height; y++)
    {
      row += frame->stride;
      distances += pitch;
      bleed_horizontally (row, distances, width, max_distance, depth);
      bleed_vertically (row, distances, row - frame->stride, distances - pitch, width, max_distance, depth);
    }
  for (; row > frame->data; row -= frame->stride, distances -= pitch)
    bleed_vertically (row - frame->stride, distances - pitch, row, distances, width, max_distance, depth);
}

bool
orr_bleed_colors (const OrrPixels *frame, int max_distance, GError **error)
{
  orr_autofree guint8 *distances =
      orr_alloc ((gsize) orr_round_up (frame->rect.width, VECTOR_BYTES) * frame->rect.height, error);

  if (!distances)
    return false;
  if (frame->depth == ORR_U8)
    bleed_frame (frame, distances, max_distance, ORR_U8);
  else
    bleed_frame (frame, distances, max_distance, frame->depth);
  return true;
}

void
orr_extrude_edges (const OrrPixels *page, OrrRect cell, int width)
{
  gsize pixel_size = orr_get_pixel_size (page->depth), row_bytes = (cell.width + 2 * width) * pixel_size;
  int right = cell.x + cell.width - 1, bottom = cell.y + cell.height - 1, left = cell.x - width;

  for (int y = cell.y; y <= bottom; y++)
    for (int step = 1; step <= width; step++)
      {
        memcpy (orr_pixels_get_address (page, cell.x - step, y), orr_pixels_get_address (page, cell.x, y),
                pixel_size);
        memcpy (orr_pixels_get_address (page, right + step, y), orr_pixels_get_address (page, right, y),
                pixel_size);
      }
  for (int step = 1; step <= width; step++)
    {
      memcpy (orr_pixels_get_address (page, left, cell.y - step), orr_pixels_get_address (page, left, cell.y),
              row_bytes);
      memcpy (orr_pixels_get_address (page, left, bottom + step), orr_pixels_get_address (page, left, bottom),
              row_bytes);
    }
}

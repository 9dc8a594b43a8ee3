/* A plane is one float channel of a tile and its margin, for neighborhood filters. A filter pass works in
 * place and shrinks the plane by its kernel extent, so a value depends only on its position and never on the
 * tiling. */
#pragma once

#include "simd/color.h"

/* The values in RECT. Each row may be read and written one whole vector past its end. */
typedef struct
{
  OrrRect rect;
  int stride; /* floats per row */
  float *data;
} OrrPlane;

/* Returns an uninitialized plane. It aborts if out of memory, so RECT must be a tile with a bounded
 * margin. */
[[nodiscard]] OrrPlane orr_plane_new (OrrRect rect) PER_ISA (orr_plane_new);

static inline void
orr_plane_clear (OrrPlane *plane)
{
  orr_free (plane->data);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrPlane, orr_plane_clear)

VECTOR float *
plane_get_address (const OrrPlane *plane, int x, int y)
{
  return plane->data + (gssize) (y - plane->rect.y) * plane->stride + (x - plane->rect.x);
}

/* The kernel extent of a pass that reads no neighbor. A kernel extent is the bounding box of the offsets that
 * a pixel reads, including 0,0. */
#define ORR_POINT_EXTENT ((OrrRect) { 0, 0, 1, 1 })

/* Returns EXTENT, enlarged to contain the offset X, Y. */
static inline OrrRect
orr_extent_include_offset (OrrRect extent, int x, int y)
{
  int left = MIN (extent.x, x), top = MIN (extent.y, y);

  return (OrrRect) { left, top, MAX (extent.x + extent.width, x + 1) - left,
                     MAX (extent.y + extent.height, y + 1) - top };
}

/* Returns the region that the pixels of RECT read with the kernel extent EXTENT. If RECT is a kernel extent
 * too, the result is the combined extent of the two passes. */
static inline OrrRect
orr_rect_dilate (OrrRect rect, OrrRect extent)
{
  return (OrrRect) { rect.x + extent.x, rect.y + extent.y, rect.width + extent.width - 1,
                     rect.height + extent.height - 1 };
}

/* Starts an in-place pass: shrinks PLANE by EXTENT, and returns its previous geometry to read from. The pass
 * must write in row-major order. */
static inline OrrPlane
orr_plane_shrink (OrrPlane *plane, OrrRect extent)
{
  OrrPlane source = *plane;

  plane->rect = (OrrRect) { source.rect.x - extent.x, source.rect.y - extent.y,
                            source.rect.width - extent.width + 1, source.rect.height - extent.height + 1 };
  return source;
}

/* Approximates a tent filter with these radii, in logarithmic time, and shrinks PLANE by them. */
void orr_plane_blur (OrrPlane *plane, int radius_x, int radius_y) PER_ISA (orr_plane_blur);

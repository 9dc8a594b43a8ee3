/* Whole tiles are transferred through the buffer's backend. Going through its cache would copy each tile once
 * more, and would fetch a tile at the drawable's edge before overwriting it. */
#include "base/tile-transfer.h"

#include <gegl-buffer-backend.h>
#include <libgimp/gimp.h>

/* The tile backend of a GeglBuffer, and the memory layout of its tiles. */
typedef struct
{
  GeglTileSource *backend;
  int width, height; /* of a tile, in pixels */
  int stride;        /* of a tile, in bytes */
  const Babl *format;
} TileLayout;

static TileLayout
get_tile_layout (GeglBuffer *buffer)
{
  g_autoptr (GObject) backend = nullptr;
  TileLayout layout = { .width = (int) gimp_tile_width (),
                        .height = (int) gimp_tile_height (),
                        .format = gegl_buffer_get_format (buffer) };

  g_object_get (buffer, "backend", &backend, nullptr);
  layout.backend = GEGL_TILE_SOURCE (backend);
  layout.stride = layout.width * babl_format_get_bytes_per_pixel (layout.format);
  return layout;
}

/* Whether RECT is inside BUFFER, starts on the tile grid, and ends on the grid or at the edge of BUFFER. */
static bool
is_tile_aligned (GeglBuffer *buffer, const TileLayout *layout, OrrRect rect)
{
  int right = rect.x + rect.width, bottom = rect.y + rect.height;
  int width = gegl_buffer_get_width (buffer), height = gegl_buffer_get_height (buffer);

  return rect.x >= 0 && rect.y >= 0 && rect.x % layout->width == 0 && rect.y % layout->height == 0
         && (right == width || (right < width && right % layout->width == 0))
         && (bottom == height || (bottom < height && bottom % layout->height == 0));
}

/* Whether RGB and RGBA are the encoded 8-bit formats of one color space, without and with alpha. */
static bool
is_rgb_rgba_pair (const Babl *rgb, const Babl *rgba)
{
  const Babl *space = babl_format_get_space (rgba);

  return rgb == babl_format_with_space ("R'G'B' u8", space)
         && rgba == babl_format_with_space ("R'G'B'A u8", space);
}

/* Converts a row of WIDTH 8-bit RGB pixels to opaque RGBA. Like drop_alpha(), it copies 4 bytes per pixel,
 * except for the last pixel, where that could overrun the row. */
static void
add_alpha (const guint8 *rgb, guint8 *rgba, int width)
{
  for (int x = 0; x < width - 1; x++, rgb += 3, rgba += 4)
    {
      memcpy (rgba, rgb, 4);
      rgba[3] = 255;
    }
  memcpy (rgba, rgb, 3);
  rgba[3] = 255;
}

static void
drop_alpha (const guint8 *rgba, guint8 *rgb, int width)
{
  for (int x = 0; x < width - 1; x++, rgb += 3, rgba += 4)
    memcpy (rgb, rgba, 4);
  memcpy (rgb, rgba, 3);
}

/* Converts SIZE.width × SIZE.height pixels from FROM to TO; the strides are in bytes. The most common formats
 * bypass babl, whose search for a conversion would take longer than the conversion. */
static void
convert_pixels (const Babl *from_format, const guint8 *from, gsize from_stride, const Babl *to_format,
                guint8 *to, gsize to_stride, OrrRect size)
{
  bool adds_alpha = is_rgb_rgba_pair (from_format, to_format),
       drops_alpha = is_rgb_rgba_pair (to_format, from_format);
  gsize row_bytes = (gsize) size.width * babl_format_get_bytes_per_pixel (to_format);

  if (from_format != to_format && !adds_alpha && !drops_alpha)
    {
      babl_process_rows (babl_fish (from_format, to_format), from, (int) from_stride, to, (int) to_stride,
                         size.width, size.height);
      return;
    }
  for (int y = 0; y < size.height; y++, from += from_stride, to += to_stride)
    if (adds_alpha || drops_alpha)
      (adds_alpha ? add_alpha : drop_alpha) (from, to, size.width);
    else
      memcpy (to, from, row_bytes);
}

static void
clear_pixels (const OrrPixels *pixels)
{
  for (int y = 0; y < pixels->rect.height; y++)
    memset (pixels->data + y * pixels->stride, 0, pixels->rect.width * orr_get_pixel_size (pixels->depth));
}

/* orr_gegl_buffer_read() for a non-null BUFFER and FORMAT. Leaves PIXELS partly written after a failure. */
static bool
read_tiles (GeglBuffer *buffer, const Babl *format, const OrrPixels *pixels)
{
  TileLayout layout = get_tile_layout (buffer);
  OrrRect rect = orr_rect_intersect (
      pixels->rect, (OrrRect){ 0, 0, gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer) });
  /* Unaligned reads have margins that overlap, so they go through the tile cache. */
  bool is_direct = is_tile_aligned (buffer, &layout, rect);

  if (rect.width != pixels->rect.width || rect.height != pixels->rect.height)
    clear_pixels (pixels);
  for (int row = rect.y / layout.height; rect.height > 0 && row * layout.height < rect.y + rect.height; row++)
    for (int column = rect.x / layout.width; column * layout.width < rect.x + rect.width; column++)
      {
        OrrRect tile_rect = { column * layout.width, row * layout.height, layout.width, layout.height };
        OrrPixels part = orr_pixels_crop (pixels, orr_rect_intersect (tile_rect, rect));
        GeglTile *tile = is_direct ? gegl_tile_source_get_tile (layout.backend, column, row, 0)
                                   : gegl_buffer_get_tile (buffer, column, row, 0);
        int byte_offset = (part.rect.y - tile_rect.y) * layout.stride
                          + (part.rect.x - tile_rect.x) * (layout.stride / layout.width);

        if (!tile)
          return false;
        convert_pixels (layout.format, gegl_tile_get_data (tile) + byte_offset, layout.stride, format,
                        part.data, part.stride, part.rect);
        gegl_tile_unref (tile);
      }
  return true;
}

bool
orr_gegl_buffer_read (GeglBuffer *buffer, const Babl *format, const OrrPixels *pixels)
{
  if (buffer && format && read_tiles (buffer, format, pixels))
    return true;
  clear_pixels (pixels);
  return false;
}

static bool
is_all_zero (const OrrPixels *pixels)
{
  gsize row_bytes = pixels->rect.width * orr_get_pixel_size (pixels->depth);

  for (int y = 0; y < pixels->rect.height; y++)
    {
      const guint8 *row = pixels->data + y * pixels->stride;
      if (row[0] != 0 || memcmp (row, row + 1, row_bytes - 1) != 0)
        return false;
    }
  return true;
}

/* Sends BLOCK, which must be tile-aligned, to the backend of BUFFER. Omits all-zero tiles if
 * SKIPS_EMPTY_TILES. */
static bool
write_tiles (GeglBuffer *buffer, const Babl *format, const OrrPixels *block, bool skips_empty_tiles)
{
  TileLayout layout = get_tile_layout (buffer);
  OrrRect rect = block->rect;

  g_return_val_if_fail (is_tile_aligned (buffer, &layout, rect), false);

  GeglTile *tile = gegl_tile_new (layout.stride * layout.height);
  for (int y = rect.y; y < rect.y + rect.height; y += layout.height)
    for (int x = rect.x; x < rect.x + rect.width; x += layout.width)
      {
        OrrPixels part = orr_pixels_crop (
            block, orr_rect_intersect ((OrrRect){ x, y, layout.width, layout.height }, rect));

        if (skips_empty_tiles && is_all_zero (&part))
          continue;
        convert_pixels (format, part.data, part.stride, layout.format, gegl_tile_get_data (tile),
                        layout.stride, part.rect);
        gegl_tile_source_set_tile (layout.backend, x / layout.width, y / layout.height, 0, tile);
      }
  gegl_tile_unref (tile);
  return true;
}

bool
orr_gegl_buffer_write (GeglBuffer *buffer, const Babl *format, const OrrPixels *block)
{
  return buffer && format && write_tiles (buffer, format, block, true);
}

bool
orr_gegl_buffer_write_shadow (GeglBuffer *shadow, const Babl *format, const OrrPixels *block)
{
  return shadow && format && write_tiles (shadow, format, block, false);
}

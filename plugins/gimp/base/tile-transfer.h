/* Transfers pixels between a drawable's GeglBuffer and OrrPixels, tile by tile. Main thread only.
 *
 * FORMAT is the format of the OrrPixels. Each function returns false if its buffer or FORMAT is nullptr. */
#pragma once

#include <gegl.h>

#include "core/buffer.h"

/* Fills PIXELS from the area PIXELS->rect of BUFFER, with transparency outside BUFFER. Also fails if a tile
 * is unavailable. After a failure, all of PIXELS is transparent. */
[[nodiscard]] bool orr_gegl_buffer_read (GeglBuffer *buffer, const Babl *format, const OrrPixels *pixels);
/* Writes BLOCK to the buffer of a new layer, and skips all-zero tiles. BLOCK starts on the tile grid, and
 * ends on it or at the drawable's edge. The tiles bypass the cache of BUFFER, so BUFFER must not be read. */
bool orr_gegl_buffer_write (GeglBuffer *buffer, const Babl *format, const OrrPixels *block);
/* Like orr_gegl_buffer_write(), for a drawable's shadow buffer, GIMP's staging area for a filter's result.
 * Writes all-zero tiles too, because GIMP creates the shadow buffer only when a tile arrives. */
bool orr_gegl_buffer_write_shadow (GeglBuffer *shadow, const Babl *format, const OrrPixels *block);

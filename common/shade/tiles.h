/* Iterates over the intersections of a rectangle with a grid whose origin is 0,0. */
#pragma once

#include "core/buffer.h"

/* Loops in row-major order over the grid cells of TILE_WIDTH × TILE_HEIGHT, and declares the OrrRect TILE as
 * each cell clipped to BOUNDS. BOUNDS must be non-empty and have no negative coordinate. */
#define ORR_EACH_TILE(tile, bounds, tile_width, tile_height)                                                 \
  for (OrrRect tile = orr_get_tile ((bounds).x, (bounds).y, bounds, tile_width, tile_height);                \
       tile.width > 0; tile = orr_get_next_tile (tile, bounds, tile_width, tile_height))

/* Returns the rectangle from X, Y to the next lines of a grid of WIDTH × HEIGHT cells, clipped to BOUNDS. */
static inline OrrRect
orr_get_tile (int x, int y, OrrRect bounds, int width, int height)
{
  return orr_rect_intersect ((OrrRect) { x, y, width - x % width, height - y % height }, bounds);
}

/* Returns the tile after TILE in row-major order, or an empty rectangle after the last one in BOUNDS. */
static inline OrrRect
orr_get_next_tile (OrrRect tile, OrrRect bounds, int width, int height)
{
  return tile.x + tile.width < bounds.x + bounds.width
             ? orr_get_tile (tile.x + tile.width, tile.y, bounds, width, height)
             : orr_get_tile (bounds.x, tile.y + tile.height, bounds, width, height);
}

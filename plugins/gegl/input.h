/* Finds the whole layer from which an operation's input is taken.
 *
 * With a selection, GIMP translates the layer so that the selection's bounding box is at 0,0. Whether it
 * also crops to that box depends on the filter's position in the stack and on whether the file has been
 * reopened. Bypassing the crop gives the same result in all cases, and stays correct if the layer is scaled.
 */
#pragma once

#include <gegl-plugin.h>

#include "core/buffer.h"

/* Converts RECT from layer coordinates to graph coordinates, in which the layer's bounds are LAYER. */
static inline GeglRectangle
orr_rect_to_gegl (OrrRect rect, OrrRect layer)
{
  return (GeglRectangle) { rect.x + layer.x, rect.y + layer.y, rect.width, rect.height };
}

/* Clips RECT to LAYER, and converts it from graph coordinates to layer coordinates. */
static inline OrrRect
orr_rect_from_gegl (const GeglRectangle *rect, OrrRect layer)
{
  GeglRectangle clipped;

  gegl_rectangle_intersect (&clipped, rect, GEGL_RECTANGLE (layer.x, layer.y, layer.width, layer.height));
  return (OrrRect) { clipped.x - layer.x, clipped.y - layer.y, clipped.width, clipped.height };
}

/* Returns the layer's bounds in graph coordinates (those of GEGL's rectangles). Outside GIMP's graph,
 * non-empty DECLARED_BOUNDS, from the layer-* properties, take precedence over the input's bounding box.
 * Otherwise the result is empty for a missing or infinite input. */
OrrRect orr_input_get_layer_bounds (GeglOperation *operation, OrrRect declared_bounds);
/* Returns a new buffer that covers REQUIRED if GIMP has cropped part of it from the input, and nullptr
 * otherwise. REQUIRED and the layer's bounds LAYER are in graph coordinates. It may evaluate the graph, so
 * call it before the work is split among threads. */
[[nodiscard]] GeglBuffer *orr_input_get_uncropped (GeglOperation *operation, OrrRect layer,
                                                   const GeglRectangle *required);

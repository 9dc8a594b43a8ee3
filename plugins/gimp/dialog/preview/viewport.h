/* Computes which part of an image a view shows, and at what scale. View lengths are in device pixels. */
#pragma once

#include "core/buffer.h"

/* The OrrViewport.zoom that fits the whole image in the view. */
constexpr double ORR_ZOOM_FIT = 0;

/* A width and a height, in pixels. */
typedef struct
{
  int width, height;
} OrrSize;

/* The size, zoom and scroll position of a view. */
typedef struct
{
  OrrSize size;
  double zoom;               /* view pixels per image pixel, or ORR_ZOOM_FIT */
  double center_x, center_y; /* the point at the view's center, from 0 to 1 across the image */
  /* If true, ORR_ZOOM_FIT magnifies any small image by an integer factor; if false, only a tiny one. */
  bool fit_magnifies;
} OrrViewport;

/* The view pixels per image pixel for an image of IMAGE_SIZE, with ORR_ZOOM_FIT resolved. */
double orr_viewport_get_zoom (const OrrViewport *viewport, OrrSize image_size);
/* The rectangle of the whole image in view coordinates. */
OrrRect orr_viewport_get_image_bounds (const OrrViewport *viewport, OrrSize image_size);
/* The visible rectangle, in the coordinates of the image scaled to SCALED_SIZE. */
OrrRect orr_viewport_get_visible_rect (const OrrViewport *viewport, OrrSize image_size, OrrSize scaled_size);

/* Multiplies each side of SIZE by FACTOR, and rounds it to at least 1. */
OrrSize orr_size_scale (OrrSize size, double factor);

static inline OrrSize
orr_rect_get_size (OrrRect rect)
{
  return (OrrSize) { rect.width, rect.height };
}
static inline bool
orr_size_equal (OrrSize a, OrrSize b)
{
  return a.width == b.width && a.height == b.height;
}

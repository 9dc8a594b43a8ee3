#include "dialog/preview/viewport.h"

/* An image that fits in the view this many times is too small to judge at 100 %, and is always magnified. */
constexpr int MIN_FORCED_MAGNIFICATION = 3;

OrrSize
orr_size_scale (OrrSize size, double factor)
{
  return (OrrSize){ MAX (1, lround (size.width * factor)), MAX (1, lround (size.height * factor)) };
}

double
orr_viewport_get_zoom (const OrrViewport *viewport, OrrSize image_size)
{
  double fit = MIN ((double) viewport->size.width / image_size.width,
                    (double) viewport->size.height / image_size.height);

  if (viewport->zoom != ORR_ZOOM_FIT)
    return viewport->zoom;
  if (fit < 1)
    return fit;
  return viewport->fit_magnifies || fit >= MIN_FORCED_MAGNIFICATION ? floor (fit) : 1;
}

/* The image's offset in the view along one axis. It is centered if it fits; else CENTER (0 to 1 across the
 * image) is at the view's center, as far as the image's edges allow. */
static int
get_image_offset (int view_length, int image_length, double center)
{
  return image_length <= view_length
             ? (view_length - image_length) / 2
             : CLAMP (lround (view_length / 2.0 - image_length * center), view_length - image_length, 0);
}

OrrRect
orr_viewport_get_image_bounds (const OrrViewport *viewport, OrrSize image_size)
{
  OrrSize zoomed_size = orr_size_scale (image_size, orr_viewport_get_zoom (viewport, image_size));

  return (OrrRect){ get_image_offset (viewport->size.width, zoomed_size.width, viewport->center_x),
                    get_image_offset (viewport->size.height, zoomed_size.height, viewport->center_y),
                    zoomed_size.width, zoomed_size.height };
}

OrrRect
orr_viewport_get_visible_rect (const OrrViewport *viewport, OrrSize image_size, OrrSize scaled_size)
{
  OrrRect bounds = orr_viewport_get_image_bounds (viewport, image_size);
  double scale_x = (double) scaled_size.width / bounds.width,
         scale_y = (double) scaled_size.height / bounds.height;
  int left = floor (-bounds.x * scale_x), right = ceil ((viewport->size.width - bounds.x) * scale_x);
  int top = floor (-bounds.y * scale_y), bottom = ceil ((viewport->size.height - bounds.y) * scale_y);

  return orr_rect_intersect ((OrrRect){ left, top, right - left, bottom - top },
                             (OrrRect){ 0, 0, scaled_size.width, scaled_size.height });
}

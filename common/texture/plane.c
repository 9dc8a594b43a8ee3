#include "texture/plane.h"

OrrPlane
orr_plane_new (OrrRect rect)
{
  int stride = orr_round_up (rect.width, MAX_LANES) + MAX_LANES;
  g_autoptr (GError) error = nullptr;
  float *data = orr_alloc ((gsize) stride * (rect.height + 1) * sizeof (float), &error);

  if (!data)
    g_error ("%s", error->message);
  return (OrrPlane){ rect, stride, data };
}

/* Convolves PLANE in place with the kernel (¼, ½, ¼), whose taps are STEP_X, STEP_Y apart, and shrinks it by
 * that distance on both sides. */
static void
apply_binomial_pass (OrrPlane *plane, int step_x, int step_y)
{
  orr_plane_shrink (plane, orr_rect_grow (ORR_POINT_EXTENT, step_x, step_y));

  int step = step_y * plane->stride + step_x, width = plane->rect.width;
  for (int y = 0; y < plane->rect.height; y++)
    for (float *cursor = plane->data + y * plane->stride, *end = cursor + width; cursor < end;
         cursor += LANES)
      v_store (cursor,
               (v_load (cursor) + v_load (cursor + 2 * step)) * 0.25f + v_load (cursor + step) * 0.5f);
}

/* Blurs along the unit vector AXIS_X, AXIS_Y with tap distances 1, 2, 4, … and a remainder, which sum to
 * RADIUS. The powers of two are applied in descending order, so that the plane shrinks early. */
static void
blur_axis (OrrPlane *plane, int radius, int axis_x, int axis_y)
{
  int power = 1 << (g_bit_storage (radius + 1) - 1), extra_step = radius + 1 - power;

  if (extra_step > 0)
    apply_binomial_pass (plane, extra_step * axis_x, extra_step * axis_y);
  for (int step = power / 2; step > 0; step /= 2)
    apply_binomial_pass (plane, step * axis_x, step * axis_y);
}

void
orr_plane_blur (OrrPlane *plane, int radius_x, int radius_y)
{
  blur_axis (plane, radius_y, 0, 1);
  blur_axis (plane, radius_x, 1, 0);
}

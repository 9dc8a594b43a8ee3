/* Builds the floor shadow map: projects the visible foreground onto (column, depth) and blurs it. */
#include "effects/depth-composite/floor-shadow.h"

/* A column's shadow saturates when the foreground covers this fraction of the layer's height. */
constexpr float FULL_SHADOW_HEIGHT = 0.05f;

/* Allocates PLANE over RECT and fills it with VALUE. Unlike orr_plane_new(), it reports allocation failure.
 */
static bool
allocate_plane (OrrPlane *plane, OrrRect rect, float value, GError **error)
{
  int stride = orr_round_up (rect.width, MAX_LANES) + MAX_LANES;
  gsize n_values = (gsize) stride * rect.height;

  *plane = (OrrPlane){ rect, stride, orr_alloc (n_values * sizeof (float), error) };
  for (gsize i = 0; plane->data && i < n_values; i += LANES)
    v_store (plane->data + i, v_splat (value));
  return plane->data != nullptr;
}

/* Accumulates into SHADOW the foreground's pixels in the rectangle LAYER that pass the depth test. Each
 * (column, depth) entry of TRANSMITTANCE is lowered to 1 minus the maximum alpha of the pixels that map to
 * it. */
static void
project_foreground (OrrFloorShadow *shadow, OrrPlane *transmittance, const OrrDepthScene *scene,
                    OrrRect layer)
{
  float weight = 1 / MAX (1, FULL_SHADOW_HEIGHT * layer.height);

  ORR_EACH_SPAN (layer, x, y, n_pixels)
    {
      VFloat alpha = v_saturate (stretch_load (&scene->foreground, x, y, n_pixels).a);
      if (!v_any (alpha > 0))
        continue;

      VFloat depth = sample_foreground_depth (scene, x, y, alpha);
      VInt step = v_round (depth * FLOOR_DEPTH_STEPS);

      alpha = apply_depth_test (alpha, depth, sample_background_depth (scene, x, y));
      for (int lane = 0; lane < MIN (n_pixels, LANES); lane++)
        if (alpha[lane] > 0)
          {
            float *first_row = plane_get_address (&shadow->first_row, x + lane, step[lane]),
                  *min_transmittance = plane_get_address (transmittance, x + lane, step[lane]);

            *plane_get_address (&shadow->coverage, x + lane, step[lane]) += alpha[lane] * weight;
            *first_row = MIN (*first_row, y);
            *min_transmittance = MIN (*min_transmittance, 1 - alpha[lane]);
          }
    }
}

/* Applies a minimum filter of RADIUS along the unit vector X, Y, in iterations whose step doubles. PLANE's
 * rectangle shrinks by RADIUS at both ends of that axis. */
static void
erode_along_axis (OrrPlane *plane, int radius, int x, int y)
{
  for (int eroded_radius = 0, step; (step = MIN (eroded_radius + 1, radius - eroded_radius)) > 0;
       eroded_radius += step)
    {
      const OrrPlane input = orr_plane_shrink (plane, orr_rect_grow (ORR_POINT_EXTENT, step * x, step * y));
      int offset = step * (y * input.stride + x);

      ORR_EACH_SPAN (plane->rect, column, row, n_pixels)
        {
          const float *center = plane_get_address (&input, column, row);
          v_store (plane_get_address (plane, column, row),
                   v_min (v_load (center), v_min (v_load (center - offset), v_load (center + offset))));
        }
    }
}

/* Applies a rectangular minimum filter, and shrinks PLANE's rectangle by the radii. */
static void
erode_plane (OrrPlane *plane, int radius_x, int radius_y)
{
  erode_along_axis (plane, radius_y, 0, 1);
  erode_along_axis (plane, radius_x, 1, 0);
}

bool
orr_floor_shadow_init (OrrFloorShadow *shadow, const OrrDepthScene *scene, int width, int height, int blur,
                       float thickness, GError **error)
{
  int radius = lroundf (thickness * FLOOR_DEPTH_STEPS);
  OrrRect table = { 0, 0, width, FLOOR_DEPTH_STEPS + 1 }, padded = orr_rect_grow (table, blur, radius);
  OrrPlane columns, transmittance;

  if (!allocate_plane (&shadow->coverage, padded, 0, error)
      || !allocate_plane (&shadow->first_row, padded, G_MAXFLOAT, error)
      || !allocate_plane (&columns, (OrrRect){ 0, 0, width, 1 }, 0, error))
    return false;
  shadow->max_coverage = columns.data;
  if (!allocate_plane (&transmittance, padded, 1, error))
    return false;
  project_foreground (shadow, &transmittance, scene, (OrrRect){ 0, 0, width, height });

  /* A column with more foreground stays saturated farther into the blur, so a ball's shadow is an oval. */
  orr_plane_blur (&shadow->coverage, blur, radius);
  erode_plane (&shadow->first_row, blur, radius);
  erode_plane (&transmittance, blur, radius);
  ORR_EACH_SPAN (table, x, y, n_pixels)
    {
      /* The shadow saturates at the foreground's opacity, however tall the foreground is. */
      VFloat opacity = 1 - v_load (plane_get_address (&transmittance, x, y));
      VFloat density = v_load (plane_get_address (&shadow->coverage, x, y)) * (radius + 1.f);
      VFloat coverage = opacity * v_ease (v_saturate (density / v_max (opacity, v_splat (1e-6f))));

      v_store (plane_get_address (&shadow->coverage, x, y), coverage);
      v_store (shadow->max_coverage + x, v_max (v_load (shadow->max_coverage + x), coverage));
    }
  orr_free (transmittance.data);
  return true;
}

void
orr_floor_shadow_clear (OrrFloorShadow *shadow)
{
  orr_free (shadow->coverage.data);
  orr_free (shadow->first_row.data);
  orr_free (shadow->max_coverage);
}

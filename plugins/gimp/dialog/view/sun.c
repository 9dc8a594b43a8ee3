#include "dialog/view/sun.h"

constexpr double MARKER_RADIUS = 5.0;
constexpr int N_RAYS = 8;

/* The sun's parameters, and the mapping from directions to the canvas. */
typedef struct
{
  const OrrParam *azimuth, *elevation;
  double center_x, center_y, pixels_per_radian;
} SunProjection;

static SunProjection
get_projection (const OrrView *view)
{
  const OrrEffect *effect = view->editor->call->effect;
  double width = gtk_widget_get_allocated_width (view->canvas),
         height = gtk_widget_get_allocated_height (view->canvas);

  return (SunProjection){ orr_effect_find_param (effect, "sun-azimuth"),
                          orr_effect_find_param (effect, "sun-elevation"), width / 2, height / 2,
                          (MIN (width, height) / 2 - 2 * MARKER_RADIUS) / G_PI };
}

bool
orr_sun_is_movable (const OrrView *view)
{
  SunProjection projection = get_projection (view);

  return projection.azimuth && projection.elevation
         && orr_editor_is_sensitive (view->editor, projection.azimuth)
         && !isnan (orr_editor_get_number (view->editor, projection.azimuth)
                    + orr_editor_get_number (view->editor, projection.elevation));
}

/* Sets the two parameters to AZIMUTH, wrapped to ±180, and ELEVATION, both rounded to whole degrees and
 * clamped to their ranges. */
static void
set_angles (OrrView *view, SunProjection projection, double azimuth, double elevation)
{
  orr_editor_set_number (
      view->editor, projection.azimuth,
      CLAMP (round (remainder (azimuth, 360)), projection.azimuth->min, projection.azimuth->max));
  orr_editor_set_number (view->editor, projection.elevation,
                         CLAMP (round (elevation), projection.elevation->min, projection.elevation->max));
}

void
orr_sun_move_to (OrrView *view, double x, double y)
{
  SunProjection projection = get_projection (view);
  double right = x - projection.center_x, up = projection.center_y - y, bearing = atan2 (up, right);
  double polar_angle = MIN (hypot (right, up) / projection.pixels_per_radian, G_PI),
         sin_polar = sin (polar_angle);

  set_angles (view, projection, atan2 (sin_polar * cos (bearing), cos (polar_angle)) / orr_radians (1),
              asin (sin_polar * sin (bearing)) / orr_radians (1));
}

void
orr_sun_rotate (OrrView *view, double right_degrees, double up_degrees)
{
  SunProjection projection = get_projection (view);

  set_angles (view, projection, orr_editor_get_number (view->editor, projection.azimuth) + right_degrees,
              orr_editor_get_number (view->editor, projection.elevation) + up_degrees);
}

/* Draws a sun at the origin; hollow if IS_BEHIND the subject. */
static void
draw_marker (cairo_t *cr, bool is_behind)
{
  for (int i = 0; i < N_RAYS; i++)
    {
      double right = cos (2 * G_PI * i / N_RAYS) * MARKER_RADIUS,
             down = sin (2 * G_PI * i / N_RAYS) * MARKER_RADIUS;
      cairo_move_to (cr, 1.5 * right, 1.5 * down);
      cairo_line_to (cr, 2 * right, 2 * down);
    }
  cairo_new_sub_path (cr);
  cairo_arc (cr, 0, 0, MARKER_RADIUS, 0, 2 * G_PI);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 3.5);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 0.83, 0.35);
  cairo_set_line_width (cr, 1.5);
  if (!is_behind)
    cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

void
orr_sun_draw (const OrrView *view, cairo_t *cr)
{
  SunProjection projection = get_projection (view);
  double azimuth = orr_radians (orr_editor_get_number (view->editor, projection.azimuth));
  double elevation = orr_radians (orr_editor_get_number (view->editor, projection.elevation));
  double polar_angle = acos (cos (azimuth) * cos (elevation)),
         bearing = atan2 (sin (elevation), sin (azimuth) * cos (elevation));

  cairo_translate (cr, projection.center_x, projection.center_y);
  if (view->drag == ORR_DRAG_SUN)
    {
      cairo_arc (cr, 0, 0, projection.pixels_per_radian * G_PI_2, 0, 2 * G_PI);
      cairo_set_source_rgba (cr, 1, 1, 1, 0.3);
      cairo_set_line_width (cr, 1);
      cairo_stroke (cr);
    }
  cairo_translate (cr, projection.pixels_per_radian * polar_angle * cos (bearing),
                   -projection.pixels_per_radian * polar_angle * sin (bearing));
  draw_marker (cr, polar_angle > G_PI_2);
}

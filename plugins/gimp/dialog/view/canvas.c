/* Draws the preview's canvas: the frame, the before/after divider, the sun marker and error messages. */
#include "dialog/view/sun.h"

constexpr int CHECK_SIZE = 8;
constexpr int MESSAGE_WIDTH = 360;
constexpr int LABEL_PADDING = 4;

static void
paint_checkerboard (const OrrView *view, cairo_t *cr)
{
  static const guint32 dark[] = { 0x1b1b1e, 0x17171a }, light[] = { 0xcccccc, 0x999999 };
  const guint32 *shades = view->has_light_checkerboard ? light : dark;
  int size = CHECK_SIZE * gtk_widget_get_scale_factor (view->canvas);
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2 * size, 2 * size);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (tile);

  for (int i = 0; i < 4 * size * size; i++)
    pixels[i] = shades[(i / size + i / (2 * size * size)) % 2];
  cairo_surface_mark_dirty (tile);
  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_paint (cr);
  cairo_surface_destroy (tile);
}

/* Paints BUFFER, the displayed frame's result or source, over a checkerboard, clipped to LEFT ≤ x < RIGHT in
 * device pixels. It follows the current viewport, so an old frame is in the right position until a zoom or
 * scroll has been rendered. */
static void
paint_buffer (const OrrView *view, cairo_t *cr, const OrrBuffer *buffer, int left, int right)
{
  const OrrPreviewFrame *frame = view->frame;
  OrrRect bounds = orr_view_get_frame_bounds (view), region = frame->rect;
  cairo_surface_t *surface = orr_surface_new_for_buffer (buffer);

  cairo_save (cr);
  cairo_rectangle (cr, left, 0, right - left, view->viewport.size.height);
  cairo_clip (cr);
  cairo_translate (cr, bounds.x, bounds.y);
  cairo_rectangle (cr, 0, 0, bounds.width, bounds.height);
  cairo_clip (cr);
  paint_checkerboard (view, cr);
  cairo_scale (cr, (double) bounds.width / frame->scaled_size.width,
               (double) bounds.height / frame->scaled_size.height);
  cairo_set_source_surface (cr, surface, region.x, region.y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

/* Paints the result, the unfiltered source, or both on either side of the divider. */
static void
paint_frame (const OrrView *view, cairo_t *cr)
{
  const OrrPreviewFrame *frame = view->frame;
  int width = view->viewport.size.width;
  /* As in GIMP's own filters, the result is on the left. */
  int split = !frame->source        ? width
              : !view->shows_result ? 0
              : view->is_split      ? lround (view->split_position * width)
                                    : width;
  double scale = 1.0 / gtk_widget_get_scale_factor (view->canvas);

  cairo_save (cr);
  cairo_scale (cr, scale, scale);
  paint_buffer (view, cr, frame->result, 0, split);
  if (frame->source)
    paint_buffer (view, cr, frame->source, split, width);
  cairo_restore (cr);
}

/* Draws TEXT to the left of X if SIDE is −1, and to the right if it is 1. */
static void
draw_divider_label (const OrrView *view, cairo_t *cr, const char *text, double x, int side)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (view->canvas, text);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  x += side > 0 ? ORR_SPACING : -(ORR_SPACING + width + 2 * LABEL_PADDING);
  cairo_rectangle (cr, x, ORR_SPACING, width + 2 * LABEL_PADDING, height + LABEL_PADDING);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_fill (cr);
  cairo_move_to (cr, x + LABEL_PADDING, ORR_SPACING + LABEL_PADDING / 2.0);
  cairo_set_source_rgb (cr, 1, 1, 1);
  pango_cairo_show_layout (cr, layout);
}

static void
draw_divider (const OrrView *view, cairo_t *cr)
{
  int x = lround (view->split_position * gtk_widget_get_allocated_width (view->canvas)),
      height = gtk_widget_get_allocated_height (view->canvas);

  cairo_move_to (cr, x + 0.5, 0);
  cairo_line_to (cr, x + 0.5, height);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
  cairo_set_line_width (cr, 3);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  draw_divider_label (view, cr, _ ("After"), x, -1);
  draw_divider_label (view, cr, _ ("Before"), x, 1);
}

/* Draws MESSAGE, wrapped, in the center of the canvas. */
static void
draw_message (const OrrView *view, cairo_t *cr, const char *message)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (view->canvas, message);
  int height;

  pango_layout_set_width (layout, MESSAGE_WIDTH * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, nullptr, &height);
  cairo_move_to (cr, (gtk_widget_get_allocated_width (view->canvas) - MESSAGE_WIDTH) / 2.0,
                 (gtk_widget_get_allocated_height (view->canvas) - height) / 2.0);
  cairo_set_source_rgb (cr, 0.9, 0.9, 0.9);
  pango_cairo_show_layout (cr, layout);
}

/* Whether to draw the sun marker: the sun is movable, and the canvas is hovered, dragged or focused. */
static bool
is_sun_visible (const OrrView *view)
{
  bool is_hovered = gtk_widget_get_state_flags (view->canvas) & GTK_STATE_FLAG_PRELIGHT;

  return (is_hovered || view->drag || gtk_widget_has_visible_focus (view->canvas))
         && orr_sun_is_movable (view);
}

gboolean
orr_view_draw (OrrView *view, cairo_t *cr)
{
  const GError *error = orr_view_get_error (view);

  cairo_set_source_rgb (cr, ORR_CANVAS_GRAY, ORR_CANVAS_GRAY, ORR_CANVAS_GRAY);
  cairo_paint (cr);
  if (gtk_widget_has_visible_focus (view->canvas))
    {
      cairo_rectangle (cr, 0, 0, gtk_widget_get_allocated_width (view->canvas),
                       gtk_widget_get_allocated_height (view->canvas));
      cairo_set_source_rgb (cr, 0.6, 0.6, 0.6);
      cairo_stroke (cr);
    }
  if (error)
    draw_message (view, cr, error->message);
  if (error || !view->frame)
    return TRUE;
  paint_frame (view, cr);
  if (view->is_split && view->shows_result)
    draw_divider (view, cr);
  if (is_sun_visible (view))
    orr_sun_draw (view, cr);
  return TRUE;
}

/* Handles pointer and keyboard input on the preview's canvas. Canvas coordinates are in logical pixels. The
 * divider separates a filter's result from its source in the split view. */
#include "dialog/view/sun.h"

/* The distance from the divider, in logical pixels, within which a drag moves it. */
constexpr int SPLIT_GRAB_DISTANCE = 8;
constexpr int SCROLL_STEP = 40;     /* in logical pixels */
constexpr double SPLIT_STEP = 0.05; /* a fraction of the canvas's width */
constexpr int SUN_STEP_DEGREES = 5;

/* Levels above 100 % are integers, so that all pixels have the same size. */
static const double zoom_levels[] = { 1 / 16., 1 / 8., 1 / 4., 1 / 3., 1 / 2., 2 / 3., 1, 2,
                                      3,       4,      6,      8,      12,     16,     32 };

/* Scrolls the image's point U, V (0 to 1) to X, Y on the canvas, as far as the image's edges allow. */
static void
scroll_to_point (OrrView *view, double u, double v, double x, double y)
{
  OrrViewport *viewport = &view->viewport;
  OrrRect bounds = orr_view_get_frame_bounds (view);
  int scale = gtk_widget_get_scale_factor (view->canvas);
  double half_width = MIN (0.5, 0.5 * viewport->size.width / bounds.width),
         half_height = MIN (0.5, 0.5 * viewport->size.height / bounds.height);

  viewport->center_x =
      CLAMP (u + (0.5 * viewport->size.width - x * scale) / bounds.width, half_width, 1 - half_width);
  viewport->center_y =
      CLAMP (v + (0.5 * viewport->size.height - y * scale) / bounds.height, half_height, 1 - half_height);
  orr_view_request_preview (view);
}

/* Sets ZOOM about the canvas point X, Y, and moves that point by DX, DY. */
static void
zoom_and_pan (OrrView *view, double zoom, double x, double y, double dx, double dy)
{
  if (!view->frame)
    return;

  OrrRect bounds = orr_view_get_frame_bounds (view);
  int scale = gtk_widget_get_scale_factor (view->canvas);

  view->viewport.zoom = zoom;
  scroll_to_point (view, (x * scale - bounds.x) / bounds.width, (y * scale - bounds.y) / bounds.height,
                   x + dx, y + dy);
}

/* Whether the displayed frame is wider or taller than the view. */
static bool
can_pan (const OrrView *view)
{
  return view->frame
         && (orr_view_get_frame_bounds (view).width > view->viewport.size.width
             || orr_view_get_frame_bounds (view).height > view->viewport.size.height);
}

static void
pan_view (OrrView *view, double dx, double dy)
{
  if (can_pan (view))
    zoom_and_pan (view, view->viewport.zoom, 0, 0, dx, dy);
}

/* The next of zoom_levels above or below the current zoom; the current zoom if there is none. */
static double
get_next_zoom (const OrrView *view, bool zooms_in)
{
  double zoom = view->frame ? orr_viewport_get_zoom (&view->viewport, view->frame->size) : 1;
  int last = G_N_ELEMENTS (zoom_levels) - 1, i = zooms_in ? 0 : last;

  while (zooms_in ? i < last && zoom_levels[i] <= zoom : i > 0 && zoom_levels[i] >= zoom)
    i += zooms_in ? 1 : -1;
  return zooms_in ? MAX (zoom_levels[i], zoom) : MIN (zoom_levels[i], zoom);
}

void
orr_view_set_zoom (OrrView *view, double zoom)
{
  zoom_and_pan (view, zoom, gtk_widget_get_allocated_width (view->canvas) / 2.0,
                gtk_widget_get_allocated_height (view->canvas) / 2.0, 0, 0);
}

void
orr_view_zoom_in (OrrView *view)
{
  orr_view_set_zoom (view, get_next_zoom (view, true));
}

void
orr_view_zoom_out (OrrView *view)
{
  orr_view_set_zoom (view, get_next_zoom (view, false));
}

/* Moves the divider to POSITION, clamped to 0 to 1 across the canvas. */
static void
set_split_position (OrrView *view, double position)
{
  view->split_position = CLAMP (position, 0, 1);
  gtk_widget_queue_draw (view->canvas);
}

/* What a drag that starts at X with the modifiers STATE would move. */
static OrrDragMode
get_drag_mode (const OrrView *view, double x, guint state)
{
  if (view->is_split
      && fabs (x - view->split_position * gtk_widget_get_allocated_width (view->canvas))
             < SPLIT_GRAB_DISTANCE)
    return ORR_DRAG_SPLIT;
  if (orr_sun_is_movable (view) && !(state & GDK_SHIFT_MASK))
    return ORR_DRAG_SUN;
  return can_pan (view) ? ORR_DRAG_PAN : view->is_split ? ORR_DRAG_SPLIT : ORR_DRAG_NONE;
}

/* Updates the cursor for the pointer at X, Y with the modifiers STATE, and applies the current drag. */
static void
track_pointer (OrrView *view, double x, double y, guint state)
{
  static const char *const cursors[] = {
    [ORR_DRAG_NONE] = "default",
    [ORR_DRAG_PAN] = "move",
    [ORR_DRAG_SUN] = "crosshair",
    [ORR_DRAG_SPLIT] = "col-resize",
  };
  g_autoptr (GdkCursor) cursor =
      gdk_cursor_new_from_name (gtk_widget_get_display (view->canvas),
                                cursors[view->drag ? view->drag : get_drag_mode (view, x, state)]);

  gdk_window_set_cursor (gtk_widget_get_window (view->canvas), cursor);
  if (view->drag == ORR_DRAG_PAN)
    pan_view (view, x - view->drag_x, y - view->drag_y);
  else if (view->drag == ORR_DRAG_SUN)
    orr_sun_move_to (view, x, y);
  else if (view->drag == ORR_DRAG_SPLIT)
    set_split_position (view, x / gtk_widget_get_allocated_width (view->canvas));
  view->drag_x = x;
  view->drag_y = y;
}

static gboolean
on_button_press (OrrView *view, const GdkEventButton *event)
{
  /* The user has discovered dragging, so the tooltip would only cover the image. */
  gtk_widget_set_has_tooltip (view->canvas, false);
  gtk_widget_grab_focus (view->canvas);
  view->drag =
      event->button == GDK_BUTTON_PRIMARY ? get_drag_mode (view, event->x, event->state) : ORR_DRAG_PAN;
  view->drag_x = event->x;
  view->drag_y = event->y;
  track_pointer (view, event->x, event->y, event->state);
  return TRUE;
}

static gboolean
on_motion (OrrView *view, const GdkEventMotion *event)
{
  track_pointer (view, event->x, event->y, event->state);
  return TRUE;
}

static gboolean
on_button_release (OrrView *view)
{
  view->drag = ORR_DRAG_NONE;
  gtk_widget_queue_draw (view->canvas);
  return TRUE;
}

/* Tracks hovering, for the sun marker. */
static gboolean
on_crossing (GtkWidget *canvas, const GdkEventCrossing *event)
{
  if (event->type == GDK_ENTER_NOTIFY)
    gtk_widget_set_state_flags (canvas, GTK_STATE_FLAG_PRELIGHT, false);
  else
    gtk_widget_unset_state_flags (canvas, GTK_STATE_FLAG_PRELIGHT);
  gtk_widget_queue_draw (canvas);
  return FALSE;
}

/* As on GIMP's canvas, Ctrl zooms and Shift scrolls horizontally. */
static gboolean
on_scroll (OrrView *view, const GdkEventScroll *event)
{
  bool is_backward = event->direction == GDK_SCROLL_UP || event->direction == GDK_SCROLL_LEFT;
  bool is_horizontal = event->direction >= GDK_SCROLL_LEFT || (event->state & GDK_SHIFT_MASK);
  int step = is_backward ? SCROLL_STEP : -SCROLL_STEP;

  if (event->state & GDK_CONTROL_MASK)
    zoom_and_pan (view, get_next_zoom (view, is_backward), event->x, event->y, 0, 0);
  else
    pan_view (view, is_horizontal ? step : 0, is_horizontal ? 0 : step);
  return TRUE;
}

/* Moves the sun, or else the divider. Pans if there is neither, or if STATE has Shift. RIGHT and UP are −1, 0
 * or 1. */
static void
handle_arrow_key (OrrView *view, int right, int up, guint state)
{
  if (orr_sun_is_movable (view) && !(state & GDK_SHIFT_MASK))
    orr_sun_rotate (view, right * SUN_STEP_DEGREES, up * SUN_STEP_DEGREES);
  else if (view->is_split && !(state & GDK_SHIFT_MASK))
    set_split_position (view, view->split_position + right * SPLIT_STEP);
  else
    pan_view (view, -right * SCROLL_STEP, up * SCROLL_STEP);
}

static gboolean
on_key_press (OrrView *view, const GdkEventKey *event)
{
  guint key = event->keyval;

  if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    handle_arrow_key (view, (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                      (key == GDK_KEY_Up) - (key == GDK_KEY_Down), event->state);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    orr_view_zoom_in (view);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    orr_view_zoom_out (view);
  else if (key == GDK_KEY_0 || key == GDK_KEY_1)
    orr_view_set_zoom (view, key == GDK_KEY_1 ? 1 : ORR_ZOOM_FIT);
  else if (key == GDK_KEY_space)
    orr_view_set_playing (view, !view->is_playing);
  else if (key == GDK_KEY_comma || key == GDK_KEY_period)
    {
      orr_view_set_playing (view, false);
      orr_view_seek (view, view->seek_frame + (key == GDK_KEY_period ? 1 : -1));
    }
  else
    return FALSE;
  return TRUE;
}

void
orr_view_connect_input (OrrView *view)
{
  GtkWidget *canvas = view->canvas;

  gtk_widget_add_events (canvas, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK
                                     | GDK_SCROLL_MASK | GDK_ENTER_NOTIFY_MASK | GDK_LEAVE_NOTIFY_MASK
                                     | GDK_KEY_PRESS_MASK);
  atk_object_set_name (gtk_widget_get_accessible (canvas), _ ("Preview"));
  orr_connect_swapped (canvas, "button-press-event", on_button_press, view);
  orr_connect_swapped (canvas, "button-release-event", on_button_release, view);
  orr_connect_swapped (canvas, "motion-notify-event", on_motion, view);
  orr_connect_swapped (canvas, "scroll-event", on_scroll, view);
  orr_connect_swapped (canvas, "key-press-event", on_key_press, view);
  g_signal_connect (canvas, "enter-notify-event", G_CALLBACK (on_crossing), nullptr);
  g_signal_connect (canvas, "leave-notify-event", G_CALLBACK (on_crossing), nullptr);
}

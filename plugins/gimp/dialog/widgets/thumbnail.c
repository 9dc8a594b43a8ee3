#include "dialog/widgets/thumbnail.h"
#include "dialog/preview/renderer.h"
#include "dialog/widgets/widgets.h"

constexpr double STALE_OPACITY = 0.45; /* of an outdated or insensitive picture */

#define STATE_KEY "orrery-thumbnail"

/* The state of a thumbnail, owned by its widget. */
typedef struct
{
  GtkWidget *widget;
  OrrSize size;
  OrrArgs *pending_args; /* what to render next; nullptr once FRAME shows it */
  OrrPreviewFrame *frame;
  guint timeout_id;          /* of the delay before rendering, or 0 */
  GCancellable *cancellable; /* set while it is queued or being rendered */
} Thumbnail;

/* The thumbnails that wait to be rendered. */
static GQueue queue = G_QUEUE_INIT;
static bool is_rendering;

static void
free_request (gpointer request)
{
  orr_args_free (((OrrPreviewRequest *) request)->args);
  g_free (request);
}

/* The GTaskThreadFunc: renders frame 0 of REQUEST, an OrrPreviewRequest. The task's result is nullptr on
 * failure. */
static void
render_in_thread (GTask *task, gpointer, gpointer request, GCancellable *cancellable)
{
  g_auto (OrrPreviewRenderer) renderer = { .skips_draft = true };

  g_task_return_pointer (
      task, orr_preview_renderer_render (&renderer, request, nullptr, 0, true, cancellable, nullptr),
      (GDestroyNotify) orr_preview_frame_unref);
}

static void render_next_thumbnail (void);

/* Stores the frame in the Thumbnail DATA, unless the task was cancelled, when DATA may have been freed. */
static void
on_frame_ready (GObject *, GAsyncResult *result, gpointer data)
{
  Thumbnail *thumbnail = data;

  if (!g_task_had_error (G_TASK (result)))
    {
      g_clear_pointer (&thumbnail->frame, orr_preview_frame_unref);
      g_clear_pointer (&thumbnail->pending_args, orr_args_free);
      g_clear_object (&thumbnail->cancellable);
      thumbnail->frame = g_task_propagate_pointer (G_TASK (result), nullptr);
      gtk_widget_queue_draw (thumbnail->widget);
    }
  is_rendering = false;
  render_next_thumbnail ();
}

static void
render_next_thumbnail (void)
{
  if (is_rendering || g_queue_is_empty (&queue))
    return;

  Thumbnail *thumbnail = g_queue_pop_head (&queue);
  OrrSize size = orr_size_scale (thumbnail->size, gtk_widget_get_scale_factor (thumbnail->widget));
  OrrPreviewRequest request = { orr_args_copy (thumbnail->pending_args), .viewport = { size, ORR_ZOOM_FIT } };
  g_autoptr (GTask) task = g_task_new (nullptr, thumbnail->cancellable, on_frame_ready, thumbnail);

  is_rendering = true;
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_request);
  g_task_run_in_thread (task, render_in_thread);
}

static void
cancel_rendering (Thumbnail *thumbnail)
{
  g_queue_remove (&queue, thumbnail);
  g_cancellable_cancel (thumbnail->cancellable);
  g_clear_object (&thumbnail->cancellable);
  g_clear_handle_id (&thumbnail->timeout_id, g_source_remove);
}

/* Paints THUMBNAIL's frame at the center of its widget. A small frame is enlarged by a whole factor. */
static void
paint_frame (const Thumbnail *thumbnail, cairo_t *cr)
{
  cairo_surface_t *surface = orr_surface_new_for_buffer (thumbnail->frame->result);
  OrrSize size = thumbnail->frame->scaled_size;
  double fit =
             MIN ((double) thumbnail->size.width / size.width, (double) thumbnail->size.height / size.height),
         scale = fit > 1 ? floor (fit) : fit;
  bool is_current = !thumbnail->pending_args && gtk_widget_is_sensitive (thumbnail->widget);

  cairo_translate (cr, round ((gtk_widget_get_allocated_width (thumbnail->widget) - size.width * scale) / 2),
                   round ((gtk_widget_get_allocated_height (thumbnail->widget) - size.height * scale) / 2));
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (cr, is_current ? 1 : STALE_OPACITY);
  cairo_surface_destroy (surface);
}

static gboolean
draw_thumbnail (Thumbnail *thumbnail, cairo_t *cr)
{
  cairo_set_source_rgb (cr, ORR_CANVAS_GRAY, ORR_CANVAS_GRAY, ORR_CANVAS_GRAY);
  cairo_paint (cr);
  if (thumbnail->frame)
    paint_frame (thumbnail, cr);
  if (thumbnail->pending_args && !thumbnail->timeout_id && !thumbnail->cancellable)
    {
      thumbnail->cancellable = g_cancellable_new ();
      g_queue_push_tail (&queue, thumbnail);
      render_next_thumbnail ();
    }
  return TRUE;
}

static gboolean
on_delay_elapsed (gpointer data)
{
  Thumbnail *thumbnail = data;

  thumbnail->timeout_id = 0;
  gtk_widget_queue_draw (thumbnail->widget);
  return G_SOURCE_REMOVE;
}

static void
free_thumbnail (Thumbnail *thumbnail)
{
  cancel_rendering (thumbnail);
  g_clear_pointer (&thumbnail->frame, orr_preview_frame_unref);
  g_clear_pointer (&thumbnail->pending_args, orr_args_free);
  g_free (thumbnail);
}

GtkWidget *
orr_thumbnail_new (int width, int height)
{
  GtkWidget *widget =
      g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", width, "height-request", height, nullptr);
  Thumbnail *thumbnail = g_new (Thumbnail, 1);

  *thumbnail = (Thumbnail){ widget, { width, height } };
  g_object_set_data_full (G_OBJECT (widget), STATE_KEY, thumbnail, (GDestroyNotify) free_thumbnail);
  orr_connect_swapped (widget, "draw", draw_thumbnail, thumbnail);
  orr_connect_swapped (widget, "unmap", cancel_rendering, thumbnail);
  return widget;
}

void
orr_thumbnail_set_args (GtkWidget *widget, const OrrArgs *args, guint delay_ms)
{
  Thumbnail *thumbnail = g_object_get_data (G_OBJECT (widget), STATE_KEY);

  cancel_rendering (thumbnail);
  g_clear_pointer (&thumbnail->pending_args, orr_args_free);
  thumbnail->pending_args = orr_args_copy (args);
  if (delay_ms > 0)
    thumbnail->timeout_id = g_timeout_add (delay_ms, on_delay_elapsed, thumbnail);
  gtk_widget_queue_draw (widget);
}

bool
orr_effect_has_wide_frames (const OrrEffect *effect)
{
  return orr_effect_find_param (effect, "width") && !orr_effect_find_param (effect, "height");
}

/* Sends requests to the preview engine, receives its frames and plays them. */
#include "dialog/view/view.h"
#include "dialog/model/ramp-model.h"

constexpr int MIN_WIDTH = 400;
constexpr int MIN_HEIGHT = 300;
/* After a longer stall, playback resumes from the current frame instead of skipping frames to catch up. */
constexpr gint64 MAX_CATCH_UP_US = 100 * G_TIME_SPAN_MILLISECOND;

const GError *
orr_view_get_error (const OrrView *view)
{
  return view->editor->error ? view->editor->error : view->error;
}

OrrRect
orr_view_get_frame_bounds (const OrrView *view)
{
  return orr_viewport_get_image_bounds (&view->viewport, view->frame->size);
}

/* The tick callback: seeks to the frame that is due, once the current one has been displayed. */
static gboolean
advance_playback ([[maybe_unused]] GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
  OrrView *view = data;
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double frame_us = G_USEC_PER_SEC / view->editor->args->fps;

  if (view->frame->index != view->seek_frame || now - view->seek_time > frame_us + MAX_CATCH_UP_US)
    view->seek_time = MAX (view->seek_time, now - (gint64) ceil (frame_us));

  int n_steps = (now - view->seek_time) / frame_us;
  if (n_steps > 0 && view->frame->index == view->seek_frame)
    {
      view->seek_time += n_steps * frame_us;
      orr_view_seek (view, view->seek_frame + n_steps);
    }
  return G_SOURCE_CONTINUE;
}

/* Adds the tick callback while an animation is playing, and removes it otherwise. */
static void
update_tick_callback (OrrView *view)
{
  bool is_running = view->is_playing && view->frame && view->frame->n_frames > 1;

  if (is_running && !view->tick_id)
    {
      view->seek_time = g_get_monotonic_time ();
      view->tick_id = gtk_widget_add_tick_callback (view->canvas, advance_playback, view, nullptr);
    }
  else if (!is_running && view->tick_id)
    {
      gtk_widget_remove_tick_callback (view->canvas, view->tick_id);
      view->tick_id = 0;
    }
}

/* Displays the engine's current frame or error, and passes its ramps on. DATA is the view. */
static void
update_frame (gpointer data)
{
  OrrView *view = data;
  g_autoptr (OrrPreviewFrame) old_frame = view->frame;
  g_autofree OrrRampSet *ramps = orr_preview_take_ramps (view->preview);

  /* While a refresh is scheduled, the ramps predate the latest edit. */
  if (ramps && !view->editor->idle_id)
    orr_ramp_model_set_ramps (orr_editor_get_ramp_model (view->editor), ramps);
  g_clear_error (&view->error);
  view->frame = orr_preview_get_frame (view->preview, &view->error);
  view->has_invalid_args = g_error_matches (view->error, ORR_ERROR, ORR_ERROR_ARGUMENT)
                           || g_error_matches (view->error, ORR_ERROR, ORR_ERROR_LIMIT);
  if (view->frame && view->frame == old_frame)
    return;
  if (view->frame && view->seek_frame >= view->frame->n_frames)
    {
      view->seek_frame %= view->frame->n_frames;
      orr_preview_seek (view->preview, view->seek_frame, view->is_playing);
    }
  update_tick_callback (view);
  orr_view_update_toolbars (view);
  gtk_widget_queue_draw (view->canvas);
}

void
orr_view_seek (OrrView *view, int index)
{
  int n_frames = view->frame ? view->frame->n_frames : 1;

  view->seek_frame = (index + n_frames) % n_frames;
  orr_preview_seek (view->preview, view->seek_frame, view->is_playing);
  update_frame (view);
}

void
orr_view_set_playing (OrrView *view, bool is_playing)
{
  view->is_playing = is_playing;
  orr_view_seek (view, view->seek_frame);
  update_tick_callback (view);
  orr_view_update_toolbars (view);
}

void
orr_view_request_preview (OrrView *view)
{
  OrrEditor *editor = view->editor;
  OrrEffectKind kind = editor->call->effect->kind;

  /* A new image is made from the composited layer, and an in-place filter reads the layer's buffer, so
   * switching between them reloads the layers. */
  editor->layers_serial += view->in_place != orr_args_work_in_place (editor->args);
  view->in_place = orr_args_work_in_place (editor->args);
  view->has_invalid_args = false;
  view->viewport.fit_magnifies = kind == ORR_FILTER || editor->args->style.style == ORR_STYLE_PIXEL;
  if (view->viewport.size.width > 0 && !editor->error)
    orr_preview_set_request (view->preview,
                             &(OrrPreviewRequest){
                                 .args = editor->args,
                                 .args_serial = editor->serial,
                                 .n_layers = kind == ORR_GENERATOR ? 0 : editor->call->n_drawables,
                                 .layers_serial = editor->layers_serial,
                                 .viewport = view->viewport,
                                 .output_index = view->output_index,
                                 .includes_source = view->is_split || !view->shows_result,
                                 .in_place = view->in_place,
                             });
  orr_view_update_toolbars (view);
  gtk_widget_queue_draw (view->canvas);
}

static void
on_size_allocate (OrrView *view, const GtkAllocation *allocation)
{
  int scale = gtk_widget_get_scale_factor (view->canvas);
  OrrSize size = { allocation->width * scale, allocation->height * scale };

  if (orr_size_equal (size, view->viewport.size))
    return;
  view->viewport.size = size;
  orr_view_request_preview (view);
}

static void
convert_to_monitor_profile (guint8 *rgba, int n_pixels, gpointer data)
{
  const OrrView *view = data;
  const Babl *format = babl_format ("R'G'B'A u8");

  if (view->monitor_transform)
    gimp_color_transform_process_pixels (view->monitor_transform, format, rgba, format, rgba, n_pixels);
}

/* Creates the color transform, which depends on the monitor, and only then sends the first request. Runs
 * once. */
static void
on_realize (OrrView *view)
{
  view->monitor_transform = orr_view_create_color_transform (view);
  g_signal_handlers_disconnect_by_func (view->canvas, on_realize, view);
  orr_connect_swapped (view->canvas, "size-allocate", on_size_allocate, view);

  GtkAllocation allocation;
  gtk_widget_get_allocation (view->canvas, &allocation);
  on_size_allocate (view, &allocation);
}

OrrView *
orr_view_new (OrrEditor *editor, GtkWidget *ok_button)
{
  OrrView *view = g_new (OrrView, 1);

  *view = (OrrView){
    .editor = editor,
    .ok_button = ok_button,
    .preview = orr_preview_new (
        &(OrrPreviewHooks){ update_frame, orr_view_load_layer, convert_to_monitor_profile, view }),
    .box = gtk_box_new (GTK_ORIENTATION_VERTICAL, ORR_SPACING),
    .canvas = g_object_new (GTK_TYPE_DRAWING_AREA, "can-focus", TRUE, "width-request", MIN_WIDTH,
                            "height-request", MIN_HEIGHT, nullptr),
    .viewport = { .zoom = ORR_ZOOM_FIT, .center_x = 0.5, .center_y = 0.5 },
    .shows_result = true,
    .split_position = 0.5,
    .is_playing = true,
  };
  orr_preview_seek (view->preview, 0, true);
  orr_box_add (view->box, view->canvas, true);
  orr_view_add_toolbars (view);
  orr_view_connect_input (view);
  orr_connect_swapped (view->canvas, "draw", orr_view_draw, view);
  orr_connect_swapped (view->canvas, "realize", on_realize, view);
  orr_editor_connect_changed (editor, orr_view_request_preview, view);
  return view;
}

void
orr_view_free (OrrView *view)
{
  orr_preview_free (view->preview);
  g_clear_handle_id (&view->toolbars.spinner_timeout_id, g_source_remove);
  g_clear_object (&view->monitor_transform);
  g_clear_pointer (&view->frame, orr_preview_frame_unref);
  g_clear_error (&view->error);
  g_free (view);
}

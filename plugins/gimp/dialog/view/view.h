/* The preview's widgets: the canvas and its toolbars. Code outside this directory uses only orr_view_new(),
 * orr_view_free(), the labels, and the view's BOX and CANVAS. */
#pragma once

#include "dialog/model/editor.h"
#include "dialog/preview/preview.h"
#include "dialog/widgets/widgets.h"

#define ORR_VIEW_PREVIEW_LABEL N_ ("Pre_view")
#define ORR_VIEW_SPLIT_LABEL N_ ("Sp_lit view")

/* What dragging the pointer on the canvas moves. */
typedef enum : int
{
  ORR_DRAG_NONE,
  ORR_DRAG_PAN,
  ORR_DRAG_SUN,
  ORR_DRAG_SPLIT
} OrrDragMode;

/* The state of the preview's widgets, which the files in this directory share. */
typedef struct
{
  OrrEditor *editor;
  OrrPreview *preview;
  GimpColorTransform *monitor_transform; /* to the monitor's profile; or nullptr */
  GtkWidget *box, *canvas, *ok_button;

  OrrViewport viewport;
  int output_index;  /* which of the effect's outputs (color, normals…) is displayed */
  bool in_place;     /* the filter modifies its layers instead of making a new image */
  bool shows_result; /* false shows a filter's unfiltered source instead */
  bool is_split;     /* the result is left of a divider, and the source is right of it */
  bool has_light_checkerboard;
  double split_position; /* of the divider, from 0 to 1 across the canvas */

  OrrPreviewFrame *frame; /* the displayed frame, or nullptr */
  GError *error;          /* from rendering the preview */
  bool has_invalid_args;  /* the effect rejected the arguments, so OK would fail too */

  int seek_frame; /* the index to display; FRAME lags behind until it is rendered */
  bool is_playing;
  guint tick_id;    /* of the playback tick callback, or 0 */
  gint64 seek_time; /* when SEEK_FRAME became due, in monotonic µs */

  OrrDragMode drag;
  double drag_x, drag_y; /* the last pointer position on the canvas, in logical pixels */

  struct
  {
    GtkWidget *top_bar, *playback_bar, *play_button, *scrubber, *frame_label, *output_combo, *zoom_label,
        *fit_button, *summary_label, *spinner;
    guint spinner_timeout_id;
    bool is_updating; /* the widgets are being set by the program, not by the user */
  } toolbars;
} OrrView;

/* Creates a view that follows the changes of EDITOR; its top widget is BOX. It disables OK_BUTTON while the
 * settings are invalid. */
[[nodiscard]] OrrView *orr_view_new (OrrEditor *editor, GtkWidget *ok_button);
void orr_view_free (OrrView *view);

/* Sends the current settings and viewport to the preview engine. */
void orr_view_request_preview (OrrView *view);
/* Displays the frame at INDEX, modulo the frame count, once it is rendered. INDEX may be −1 for the last
 * frame. */
void orr_view_seek (OrrView *view, int index);
void orr_view_set_playing (OrrView *view, bool is_playing);
/* The editor's error, or else the preview's; or nullptr. */
const GError *orr_view_get_error (const OrrView *view);
/* The rectangle of the displayed frame, which must exist, on the canvas, in device pixels. */
OrrRect orr_view_get_frame_bounds (const OrrView *view);

/* The OrrPreviewHooks.load_layer callback: loads the call's drawable at INDEX into LAYER. */
[[nodiscard]] bool orr_view_load_layer (int index, OrrPreviewLayer *layer, gpointer view, GError **error);
/* The transform from the result's color profile to the monitor's; nullptr if none is needed. */
[[nodiscard]] GimpColorTransform *orr_view_create_color_transform (const OrrView *view);

/* The handler of the canvas's “draw” signal. */
gboolean orr_view_draw (OrrView *view, cairo_t *cr);

/* Connects the pointer and keyboard handlers of the canvas. */
void orr_view_connect_input (OrrView *view);
/* These zoom about the center of the canvas. */
void orr_view_set_zoom (OrrView *view, double zoom);
void orr_view_zoom_in (OrrView *view);
void orr_view_zoom_out (OrrView *view);

/* These create the toolbars under the canvas, and update them and the OK button from the view's state. */
void orr_view_add_toolbars (OrrView *view);
void orr_view_update_toolbars (OrrView *view);

/* The result's size, duration and memory use, as one translated line. */
[[nodiscard]] char *orr_view_format_summary (const OrrView *view);

/* The toolbars under the canvas: playback, zoom and comparison controls, the choice of the displayed output
 * (color, normals…), and the summary. */
#include "dialog/view/sun.h"

constexpr int ZOOM_CHARS = 6;
/* The spinner starts only after this delay, so that it does not flicker during short renders. */
constexpr int SPINNER_DELAY_MS = 400;

/* Sets the icon of BUTTON unless it is unchanged: this runs for every frame played, and each change causes a
 * relayout. */
static void
set_icon (GtkWidget *button, const char *name)
{
  GtkImage *image = GTK_IMAGE (gtk_button_get_image (GTK_BUTTON (button)));
  const char *old_name;

  gtk_image_get_icon_name (image, &old_name, nullptr);
  if (strcmp (old_name, name) != 0)
    gtk_image_set_from_icon_name (image, name, GTK_ICON_SIZE_MENU);
}

/* Sets the text of LABEL unless it is unchanged, which avoids a relayout. Takes ownership of TEXT. */
static void
set_label (GtkWidget *label, char *text)
{
  if (strcmp (gtk_label_get_text (GTK_LABEL (label)), text) != 0)
    gtk_label_set_text (GTK_LABEL (label), text);
  g_free (text);
}

static void
update_playback_controls (const OrrView *view)
{
  int n_frames = view->frame->n_frames;
  g_autofree char *widest_text = g_strdup_printf ("%d / %d", n_frames, n_frames);

  gtk_widget_set_child_visible (view->toolbars.playback_bar, n_frames > 1);
  set_icon (view->toolbars.play_button, view->is_playing ? "media-playback-pause" : "media-playback-start");
  gtk_range_set_range (GTK_RANGE (view->toolbars.scrubber), 0, MAX (1, n_frames - 1));
  gtk_range_set_value (GTK_RANGE (view->toolbars.scrubber), view->seek_frame);
  gtk_label_set_width_chars (GTK_LABEL (view->toolbars.frame_label), strlen (widest_text));
  set_label (view->toolbars.frame_label, g_strdup_printf ("%d / %d", view->seek_frame + 1, n_frames));
}

/* Whether COMBO lists exactly the outputs of FRAME. */
static bool
has_same_outputs (GtkComboBox *combo, const OrrPreviewFrame *frame)
{
  GtkTreeModel *model = gtk_combo_box_get_model (combo);
  GtkTreeIter iter;

  for (int i = 0; i < frame->n_outputs; i++)
    {
      g_autofree char *name = nullptr;
      if (gtk_tree_model_iter_nth_child (model, &iter, nullptr, i))
        gtk_tree_model_get (model, &iter, gtk_combo_box_get_entry_text_column (combo), &name, -1);
      if (g_strcmp0 (name, frame->output_names[i]) != 0)
        return false;
    }
  return gtk_tree_model_iter_n_children (model, nullptr) == frame->n_outputs;
}

static void
update_output_combo (const OrrView *view)
{
  GtkWidget *combo = view->toolbars.output_combo;

  gtk_widget_set_visible (combo, view->frame->n_outputs > 1);
  if (has_same_outputs (GTK_COMBO_BOX (combo), view->frame))
    return;
  gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (combo));
  for (int i = 0; i < view->frame->n_outputs; i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (combo), view->frame->output_names[i]);
  gtk_combo_box_set_active (GTK_COMBO_BOX (combo), MIN (view->output_index, view->frame->n_outputs - 1));
}

static gboolean
start_spinner (gpointer data)
{
  OrrView *view = data;

  view->toolbars.spinner_timeout_id = 0;
  gtk_spinner_start (GTK_SPINNER (view->toolbars.spinner));
  return G_SOURCE_REMOVE;
}

/* Stops the spinner if the displayed frame is exact and current, or there is an error; else starts it after a
 * delay. */
static void
update_spinner (OrrView *view)
{
  const OrrPreviewFrame *frame = view->frame;
  bool is_final = frame && !frame->is_draft && frame->args_serial == view->editor->serial;

  if (is_final || orr_view_get_error (view))
    {
      g_clear_handle_id (&view->toolbars.spinner_timeout_id, g_source_remove);
      gtk_spinner_stop (GTK_SPINNER (view->toolbars.spinner));
    }
  else if (!view->toolbars.spinner_timeout_id)
    view->toolbars.spinner_timeout_id = g_timeout_add (SPINNER_DELAY_MS, start_spinner, view);
}

void
orr_view_update_toolbars (OrrView *view)
{
  bool has_frame = view->frame && !orr_view_get_error (view);

  gtk_widget_set_sensitive (view->ok_button, !view->editor->error && !view->has_invalid_args);
  gtk_widget_set_child_visible (view->toolbars.top_bar, has_frame);
  update_spinner (view);
  if (!has_frame)
    {
      gtk_label_set_text (GTK_LABEL (view->toolbars.summary_label), "");
      return;
    }
  view->toolbars.is_updating = true;
  update_playback_controls (view);
  update_output_combo (view);
  set_label (
      view->toolbars.zoom_label,
      g_strdup_printf (_ ("%.0f %%"), 100 * orr_viewport_get_zoom (&view->viewport, view->frame->size)));
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (view->toolbars.fit_button),
                                view->viewport.zoom == ORR_ZOOM_FIT);
  set_label (view->toolbars.summary_label, orr_view_format_summary (view));
  orr_widget_set_tooltip (
      view->canvas, orr_sun_is_movable (view)
                        ? _ ("Drag, or press the arrow keys, to move the sun. Hold Shift to scroll; Ctrl "
                             "and the wheel zoom.")
                        : _ ("Drag, or press the arrow keys, to scroll. Ctrl and the wheel zoom."));
  view->toolbars.is_updating = false;
}

static void
toggle_play (OrrView *view)
{
  orr_view_set_playing (view, !view->is_playing);
}

/* Pauses playback, and seeks to the frame index VALUE. */
static gboolean
on_scrubber_change (OrrView *view, [[maybe_unused]] GtkScrollType type, double value)
{
  orr_view_set_playing (view, false);
  orr_view_seek (view, view->frame ? CLAMP (lround (value), 0, view->frame->n_frames - 1) : 0);
  orr_view_update_toolbars (view);
  return TRUE;
}

static void
zoom_to_actual_size (OrrView *view)
{
  orr_view_set_zoom (view, 1);
}

/* Fits the image to the view if BUTTON is active; else keeps the current zoom as a fixed one. */
static void
toggle_fit (OrrView *view, GtkToggleButton *button)
{
  if (!view->toolbars.is_updating && view->frame)
    orr_view_set_zoom (view, gtk_toggle_button_get_active (button)
                                 ? ORR_ZOOM_FIT
                                 : orr_viewport_get_zoom (&view->viewport, view->frame->size));
}

static void
on_output_changed (OrrView *view, GtkComboBox *combo)
{
  if (view->toolbars.is_updating)
    return;
  view->output_index = gtk_combo_box_get_active (combo);
  orr_view_request_preview (view);
}

static void
toggle_flag (GtkToggleButton *button, bool *flag)
{
  *flag = gtk_toggle_button_get_active (button);
}

/* Adds the toggle BUTTON to BAR and binds it to FLAG, a field of VIEW. Toggling it requests a new preview. */
static void
add_flag_button (OrrView *view, GtkWidget *bar, GtkWidget *button, bool *flag, const char *help)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), *flag);
  orr_widget_set_tooltip (button, help);
  g_signal_connect (button, "toggled", G_CALLBACK (toggle_flag), flag);
  orr_connect_swapped (button, "toggled", orr_view_request_preview, view);
  orr_box_add (bar, button, false);
}

/* Adds an icon button of TYPE to BAR, and returns it. A click calls ACTION (VIEW, button). */
static GtkWidget *
add_button (OrrView *view, GtkWidget *bar, GType type, const char *icon, const char *help, GCallback action)
{
  GtkWidget *button = orr_icon_button_new (type, icon, help);

  g_signal_connect_swapped (button, "clicked", action, view);
  orr_box_add (bar, button, false);
  return button;
}

static GtkWidget *
playback_controls_new (OrrView *view)
{
  GtkWidget *bar = view->toolbars.playback_bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  view->toolbars.play_button = add_button (view, bar, GTK_TYPE_BUTTON, "media-playback-start",
                                           _ ("Play or pause the preview"), G_CALLBACK (toggle_play));
  view->toolbars.scrubber = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 1);
  view->toolbars.frame_label = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, nullptr);
  gtk_scale_set_draw_value (GTK_SCALE (view->toolbars.scrubber), false);
  orr_widget_set_tooltip (view->toolbars.scrubber, _ ("The frame being shown"));
  orr_connect_swapped (view->toolbars.scrubber, "change-value", on_scrubber_change, view);
  orr_box_add (bar, view->toolbars.scrubber, true);
  orr_box_add (bar, view->toolbars.frame_label, false);
  return bar;
}

static GtkWidget *
zoom_buttons_new (OrrView *view)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  orr_widget_set_class (bar, GTK_STYLE_CLASS_LINKED, true);
  add_button (view, bar, GTK_TYPE_BUTTON, GIMP_ICON_ZOOM_OUT, _ ("Zoom out"), G_CALLBACK (orr_view_zoom_out));
  view->toolbars.zoom_label = g_object_new (GTK_TYPE_LABEL, "width-chars", ZOOM_CHARS, nullptr);

  GtkWidget *actual_size_button = g_object_new (GTK_TYPE_BUTTON, "child", view->toolbars.zoom_label, nullptr);
  orr_widget_set_tooltip (actual_size_button,
                          _ ("Zoom to 100 %, where the preview is the result pixel for pixel"));
  orr_connect_swapped (actual_size_button, "clicked", zoom_to_actual_size, view);
  orr_box_add (bar, actual_size_button, false);
  add_button (view, bar, GTK_TYPE_BUTTON, GIMP_ICON_ZOOM_IN, _ ("Zoom in"), G_CALLBACK (orr_view_zoom_in));
  view->toolbars.fit_button = add_button (view, bar, GTK_TYPE_TOGGLE_BUTTON, GIMP_ICON_ZOOM_FIT_BEST,
                                          _ ("Fit the picture in the preview"), G_CALLBACK (toggle_fit));
  return bar;
}

void
orr_view_add_toolbars (OrrView *view)
{
  GtkWidget *top_bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING),
            *bottom_bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_BORDER);
  const char *checkerboard_help = _ ("Show transparency as light checks");

  view->toolbars.top_bar = top_bar;
  orr_box_add (top_bar, playback_controls_new (view), true);
  view->toolbars.output_combo = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "no-show-all", TRUE, nullptr);
  orr_widget_set_tooltip (view->toolbars.output_combo, _ ("Which of the result’s pictures to show"));
  orr_connect_swapped (view->toolbars.output_combo, "changed", on_output_changed, view);
  orr_box_add (top_bar, view->toolbars.output_combo, false);
  orr_box_add (top_bar, zoom_buttons_new (view), false);
  add_flag_button (view, top_bar,
                   orr_icon_button_new (GTK_TYPE_TOGGLE_BUTTON, GIMP_ICON_TRANSPARENCY, checkerboard_help),
                   &view->has_light_checkerboard, checkerboard_help);

  view->toolbars.summary_label = orr_left_label_new (nullptr);
  g_object_set (view->toolbars.summary_label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                nullptr);
  orr_box_add (bottom_bar, view->toolbars.summary_label, true);
  view->toolbars.spinner = gtk_spinner_new ();
  orr_widget_set_tooltip (view->toolbars.spinner, _ ("Turns while the preview is not yet exact"));
  orr_box_add (bottom_bar, view->toolbars.spinner, false);
  if (view->editor->call->effect->kind == ORR_FILTER)
    {
      add_flag_button (view, bottom_bar, gtk_check_button_new_with_mnemonic (_ (ORR_VIEW_PREVIEW_LABEL)),
                       &view->shows_result, _ ("Turn off to see the layer as it is now"));
      add_flag_button (view, bottom_bar, gtk_check_button_new_with_mnemonic (_ (ORR_VIEW_SPLIT_LABEL)),
                       &view->is_split,
                       _ ("Compare before and after, on either side of a line that you drag"));
    }
  orr_box_add (view->box, top_bar, false);
  orr_box_add (view->box, bottom_bar, false);
}

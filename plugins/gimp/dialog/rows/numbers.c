/* The rows for boolean, numeric and seed parameters. “Auto” is a value that the effect derives itself
 * (ORR_PARAM_AUTO). */
#include "dialog/rows/row.h"

constexpr int VALUE_CHARS = 6;
constexpr int SEED_CHARS = 11;

static void
update_bool (OrrRow *row)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->control),
                                orr_editor_get_number (row->editor, row->param) != 0);
}

static void
on_bool_toggled (OrrRow *row, GtkToggleButton *button)
{
  orr_editor_set_number (row->editor, row->param, gtk_toggle_button_get_active (button));
}

void
orr_row_build_bool (OrrRow *row)
{
  row->control = row->labeled_control = gtk_check_button_new_with_mnemonic (row->label);
  row->update = update_bool;
  orr_connect_swapped (row->control, "toggled", on_bool_toggled, row);
}

/* Sets the spin button from the editor. The value is rounded to the displayed digits; otherwise tabbing
 * through the field would count as an edit. Adding 0.0 turns −0 into 0. */
static void
update_number (OrrRow *row)
{
  GtkSpinButton *spin = GTK_SPIN_BUTTON (row->control);
  double scale = pow (10, gtk_spin_button_get_digits (spin));
  double value = round (orr_editor_get_number (row->editor, row->param) * scale) / scale + 0.0;

  if (isnan (value))
    gtk_spin_button_set_value (spin, row->param->min);
  else if (value != gtk_spin_button_get_value (spin) || !*gtk_entry_get_text (GTK_ENTRY (spin)))
    gtk_spin_button_set_value (spin, value);
}

/* Leaves the field empty for an auto value that depends on the input pixels. */
static gboolean
on_spin_output (OrrRow *row, GtkEntry *entry)
{
  bool is_unknown = isnan (orr_editor_get_number (row->editor, row->param))
                    && gtk_spin_button_get_value (GTK_SPIN_BUTTON (entry)) == row->param->min;

  if (is_unknown)
    gtk_entry_set_text (entry, "");
  return is_unknown;
}

/* Keeps the current value if the field is empty. Returns FALSE to let GTK parse any other text. */
static int
on_spin_input (GtkSpinButton *spin, double *value)
{
  *value = gtk_spin_button_get_value (spin);
  return *gtk_entry_get_text (GTK_ENTRY (spin)) == '\0';
}

static void
on_value_changed (OrrRow *row, GtkSpinButton *spin)
{
  orr_editor_set_number (row->editor, row->param, gtk_spin_button_get_value (spin));
}

/* Makes the wheel scroll the page, if it can scroll, instead of changing a field that has no focus. */
static gboolean
forward_scroll_event (GtkWidget *widget, GdkEvent *event)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);

  return scroller && !gtk_widget_has_focus (widget)
         && gtk_widget_get_child_visible (gtk_scrolled_window_get_vscrollbar (GTK_SCROLLED_WINDOW (scroller)))
         && gtk_widget_event (scroller, event);
}

/* Makes the row's control, a GtkSpinButton, N_CHARS wide, and connects it to the editor. */
static void
set_up_spin_button (OrrRow *row, int n_chars)
{
  g_object_set (row->control, "width-chars", n_chars, "max-width-chars", n_chars, nullptr);
  if (row->param->flags & ORR_PARAM_AUTO)
    gtk_entry_set_placeholder_text (GTK_ENTRY (row->control), "–");
  row->update = update_number;
  orr_connect_swapped (row->control, "value-changed", on_value_changed, row);
  orr_connect_swapped (row->control, "output", on_spin_output, row);
  g_signal_connect (row->control, "input", G_CALLBACK (on_spin_input), nullptr);
  g_signal_connect (row->control, "scroll-event", G_CALLBACK (forward_scroll_event), nullptr);
}

/* Requests enough width for both the slider and the label that is drawn over it. */
static void
reserve_label_width (OrrRow *row)
{
  int label_width, control_width;

  gtk_widget_get_preferred_width (row->control, &control_width, nullptr);
  gtk_widget_get_preferred_width (row->aux_widget, &label_width, nullptr);
  gtk_widget_set_size_request (row->labeled_control, control_width + label_width, -1);
}

/* Draws the row's label over the slider. It replaces GimpSpinScale's own label, for which no width is
 * reserved and whose baseline depends on its letters. */
static void
add_overlay_label (OrrRow *row)
{
  row->labeled_control = g_object_new (GTK_TYPE_OVERLAY, "child", row->control, nullptr);
  row->aux_widget =
      g_object_new (GTK_TYPE_LABEL, "label", row->label, "use-underline", TRUE, "mnemonic-widget",
                    row->control, "halign", GTK_ALIGN_START, "margin-start", ORR_SPACING + 1, nullptr);
  gtk_overlay_add_overlay (GTK_OVERLAY (row->labeled_control), row->aux_widget);
  gtk_overlay_set_overlay_pass_through (GTK_OVERLAY (row->labeled_control), row->aux_widget, true);
  orr_widget_set_class (row->aux_widget, "inside", true);
  g_signal_connect_data (row->aux_widget, "style-updated", G_CALLBACK (reserve_label_width), row, nullptr,
                         G_CONNECT_AFTER | G_CONNECT_SWAPPED);
}

void
orr_row_build_slider (OrrRow *row)
{
  const OrrParam *param = row->param;
  bool has_slider_range = param->slider_min != param->slider_max;
  double low = has_slider_range ? MAX (param->slider_min, param->min) : param->min;
  double high = has_slider_range ? MIN (param->slider_max, param->max) : param->max;
  /* The step is a power of ten that divides the slider into tens or hundreds of steps. */
  int exponent = CLAMP (floor (log10 ((high - low) / 50)), -3, 0);
  int digits = param->type == ORR_PARAM_DOUBLE ? MAX (1, -exponent) : 0;
  double step = digits ? pow (10, exponent) : 1;

  row->control = gimp_spin_scale_new (
      gtk_adjustment_new (param->min, param->min, param->max, step, 10 * step, 0), nullptr, digits);
  gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (row->control), low, high);
  set_up_spin_button (row, VALUE_CHARS);
  add_overlay_label (row);
}

static void
randomize_seed (OrrRow *row)
{
  orr_editor_set_number (row->editor, row->param, orr_generate_random_seed ());
}

void
orr_row_build_seed (OrrRow *row)
{
  row->control = gimp_spin_button_new_with_range (row->param->min, row->param->max, 1);
  set_up_spin_button (row, SEED_CHARS);
  row->button = row->param->offset == offsetof (OrrArgs, seed)
                    ? gtk_button_new_with_mnemonic (_ (ORR_NEW_SEED_LABEL))
                    : gtk_button_new_from_icon_name (GIMP_ICON_VIEW_REFRESH, GTK_ICON_SIZE_MENU);
  orr_widget_set_tooltip (row->button, _ ("Try another variation at random"));
  orr_connect_swapped (row->button, "clicked", randomize_seed, row);
}

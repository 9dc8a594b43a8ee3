#include "dialog/rows/row.h"

/* The builder for each OrrParamType. */
static void (*const builders[]) (OrrRow *row) = {
  [ORR_PARAM_BOOL] = orr_row_build_bool,           [ORR_PARAM_INT] = orr_row_build_slider,
  [ORR_PARAM_SEED] = orr_row_build_seed,           [ORR_PARAM_DOUBLE] = orr_row_build_slider,
  [ORR_PARAM_CHOICE] = orr_row_build_choice,       [ORR_PARAM_COLOR] = orr_row_build_color,
  [ORR_PARAM_GRADIENT] = orr_row_build_color_list, [ORR_PARAM_PALETTE] = orr_row_build_color_list,
  [ORR_PARAM_BUFFER] = orr_row_build_layer,        [ORR_PARAM_TEXT] = orr_row_build_text,
  [ORR_PARAM_FILE] = orr_row_build_file,
};

static void
build_widgets (OrrRow *row)
{
  if (row->param->catalog)
    orr_row_build_catalog (row);
  else if (row->param->offset == offsetof (OrrArgs, style.ramps))
    orr_row_build_ramps (row);
  else if (row->param->offset == offsetof (OrrArgs, style.palette_file))
    orr_row_build_palette_file (row);
  else
    builders[row->param->type](row);
}

/* Sets the row's sensitivity, tooltip and widgets from the editor. */
static void
update_row (OrrRow *row)
{
  const char *disabled_reason = orr_editor_get_disabled_reason (row->editor, row->param);

  gtk_widget_set_sensitive (row->box, orr_editor_is_sensitive (row->editor, row->param));
  orr_widget_set_tooltip (row->box, disabled_reason ? disabled_reason : _ (row->param->help));

  if (row->auto_button)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->auto_button),
                                  orr_editor_is_auto (row->editor, row->param));
  row->update (row);
}

/* Handles the Auto button. Turning auto off keeps the value that it resolved to; if that is unknown, it uses
 * black or the spin button's value. */
static void
toggle_auto (OrrRow *row, GtkToggleButton *button)
{
  const OrrParam *param = row->param;

  if (gtk_toggle_button_get_active (button))
    orr_editor_reset (row->editor, param);
  else if (param->type == ORR_PARAM_COLOR)
    {
      OrrColor color = orr_editor_get_color (row->editor, param);
      orr_editor_set_color (row->editor, param, color.a > 0 ? color : (OrrColor){ .a = 1 });
    }
  else
    {
      double value = orr_editor_get_number (row->editor, param);
      orr_editor_set_number (row->editor, param,
                             isnan (value) ? gtk_spin_button_get_value (GTK_SPIN_BUTTON (row->control))
                                           : value);
    }
}

static GtkWidget *
auto_button_new (OrrRow *row)
{
  /* TRANSLATORS: a narrow button. */
  GtkWidget *button = row->auto_button = gtk_toggle_button_new_with_label (_ ("Auto"));

  orr_widget_set_class (button, "small", true);
  orr_widget_set_tooltip (button, _ ("Choose this value automatically, to suit the other settings"));
  orr_connect_swapped (button, "toggled", toggle_auto, row);
  return button;
}

bool
orr_row_has_auto_button (const OrrParam *param)
{
  return (param->flags & ORR_PARAM_AUTO) && param->type != ORR_PARAM_CHOICE && !param->catalog;
}

GtkWidget *
orr_row_new (OrrEditor *editor, const OrrParam *param, OrrRowGroup *group)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING / 2);
  OrrRow *row = orr_widget_take_data (box, g_new (OrrRow, 1));
  g_autofree char *marked_label = orr_mnemonics_assign (&group->mnemonics, _ (param->label), param->label);
  /* TRANSLATORS: a control's name and its unit. */
  g_autofree char *label =
      param->unit ? g_strdup_printf (_ ("%s (%s)"), marked_label, _ (param->unit)) : g_strdup (marked_label);

  *row = (OrrRow){ editor, param, box, .label = label };
  build_widgets (row);
  atk_object_set_name (gtk_widget_get_accessible (row->control), _ (param->label));
  atk_object_set_description (gtk_widget_get_accessible (row->control), _ (param->help));
  if (!row->labeled_control)
    orr_box_add (box, orr_mnemonic_label_new (label, row->control, group->labels), false);
  row->label = nullptr;
  orr_box_add (box, row->labeled_control ? row->labeled_control : row->control, true);
  if (row->button)
    orr_box_add (box, row->button, false);
  if (group->auto_buttons)
    {
      GtkWidget *auto_cell =
          orr_row_has_auto_button (param) ? auto_button_new (row) : gtk_label_new (nullptr);
      gtk_size_group_add_widget (group->auto_buttons, auto_cell);
      orr_box_add (box, auto_cell, false);
    }
  orr_editor_connect_changed (editor, update_row, row);
  return box;
}

/* The rows for choice, text and file parameters. */
#include "dialog/model/ramp-model.h"
#include "dialog/rows/row.h"

/* Returns a copy of the row's string property, which is nullptr or empty if unset. */
static char *
get_config_text (const OrrRow *row)
{
  char *text;

  g_object_get (row->editor->call->config, row->param->name, &text, nullptr);
  return text;
}

/* Selects the config's value in the combo box, or the effective value if the config has no valid one. */
static void
update_choice (OrrRow *row)
{
  g_autofree char *name = get_config_text (row);

  if (!name || !gtk_combo_box_set_active_id (GTK_COMBO_BOX (row->control), name))
    {
      g_autofree char *effective_name = orr_param_get_text (row->param, row->editor->args);
      gtk_combo_box_set_active_id (GTK_COMBO_BOX (row->control), effective_name);
    }
}

static void
on_choice_changed (OrrRow *row, GtkComboBox *combo)
{
  orr_editor_set_text (row->editor, row->param, gtk_combo_box_get_active_id (combo));
  if (row->param->offset == offsetof (OrrArgs, style.palette_source))
    orr_editor_adapt_ramps_to_palette (row->editor);
}

void
orr_row_build_choice (OrrRow *row)
{
  row->control = orr_combo_new ();
  row->update = update_choice;
  if (row->param->flags & ORR_PARAM_AUTO)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (row->control), "auto", _ ("Auto"));
  for (const OrrChoice *choice = row->param->choices; choice->name; choice++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (row->control), choice->name, _ (choice->label));
  orr_connect_swapped (row->control, "changed", on_choice_changed, row);
}

static void
update_text (OrrRow *row)
{
  g_autofree char *text = get_config_text (row);

  gtk_entry_set_text (GTK_ENTRY (row->control), text ? text : "");
}

static void
on_text_changed (OrrRow *row, GtkEntry *entry)
{
  orr_editor_set_text (row->editor, row->param, gtk_entry_get_text (entry));
}

void
orr_row_build_text (OrrRow *row)
{
  row->control = gtk_entry_new ();
  row->update = update_text;
  orr_connect_swapped (row->control, "changed", on_text_changed, row);
}

/* The path of the row's file argument, or nullptr. */
static const char *
get_path (const OrrRow *row)
{
  return ORR_PARAM_VALUE (char *, row->param, row->editor->args);
}

static void
update_file (OrrRow *row)
{
  const char *path = get_path (row);
  g_autofree char *name = path ? g_filename_display_basename (path) : g_strdup (_ ("(None)"));
  g_autofree char *tooltip = path ? g_filename_display_name (path) : g_strdup (_ (row->param->help));

  gtk_label_set_text (GTK_LABEL (row->aux_widget), name);
  orr_widget_set_tooltip (row->control, tooltip);
  gtk_widget_set_sensitive (row->button, path != nullptr);
}

/* The effect's name, with “.png” if it has a “compression” parameter and so writes a PNG. Any other export
 * appends its own extension. */
static char *
build_default_file_name (const OrrEffect *effect)
{
  return g_strconcat (effect->name, orr_effect_find_param (effect, "compression") ? ".png" : "", nullptr);
}

/* Asks for the row's output file. The chooser does not confirm overwriting; the export does, because it also
 * writes other files. */
static void
open_file_chooser (OrrRow *row)
{
  g_autoptr (GtkFileChooserNative) dialog =
      gtk_file_chooser_native_new (_ (row->param->label), GTK_WINDOW (gtk_widget_get_toplevel (row->box)),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_OK"), _ ("_Cancel"));
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);
  const char *path = get_path (row);
  g_autofree char *name =
      path ? g_filename_display_basename (path) : build_default_file_name (row->editor->call->effect);
  g_autofree char *directory = path ? g_path_get_dirname (path) : nullptr;

  if (directory)
    gtk_file_chooser_set_current_folder (chooser, directory);
  gtk_file_chooser_set_current_name (chooser, name);
  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT)
    {
      g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);
      orr_editor_set_object (row->editor, row->param, file);
    }
}

static void
clear_file (OrrRow *row)
{
  orr_editor_reset (row->editor, row->param);
}

void
orr_row_build_file (OrrRow *row)
{
  row->control = orr_chooser_button_new (GIMP_ICON_DOCUMENT_SAVE, &row->aux_widget);
  row->button = orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_EDIT_CLEAR, _ ("Write no file"));
  row->update = update_file;
  orr_connect_swapped (row->control, "clicked", open_file_chooser, row);
  orr_connect_swapped (row->button, "clicked", clear_file, row);
}

#include "dialog/preset-row.h"
#include "dialog/widgets/browser.h"
#include "dialog/widgets/widgets.h"

/* A list with more entries is shown in N_COLUMNS columns. */
constexpr int MAX_COLUMN_LENGTH = 20;
constexpr int N_COLUMNS = 3;

/* The state of the preset row. */
typedef struct
{
  OrrPresetModel *model;
  GtkWidget *combo, *delete_button;
  bool is_updating; /* the combo is being set by the program, not by the user */
} PresetRow;

static guint
get_active_index (const PresetRow *row)
{
  return MAX (gtk_combo_box_get_active (GTK_COMBO_BOX (row->combo)), ORR_PRESET_ENTRY_CUSTOM);
}

static const OrrPresetEntry *
get_active_entry (const PresetRow *row)
{
  return orr_preset_model_get_entry (row->model, get_active_index (row));
}

static bool
is_user_preset (const PresetRow *row, const char *name)
{
  return orr_preset_is_user_defined (orr_get_preset_directories (), row->model->editor->call->effect, name);
}

static void
update_delete_button (const PresetRow *row)
{
  const OrrPresetEntry *entry = get_active_entry (row);

  gtk_widget_set_sensitive (row->delete_button, entry->is_file && is_user_preset (row, entry->label));
}

/* Shows the entry at INDEX in the combo box without applying it. */
static void
set_active_index (PresetRow *row, guint index)
{
  if ((int) index == gtk_combo_box_get_active (GTK_COMBO_BOX (row->combo)))
    return;
  row->is_updating = true;
  gtk_combo_box_set_active (GTK_COMBO_BOX (row->combo), index);
  row->is_updating = false;
  update_delete_button (row);
}

static void
select_matching_entry (PresetRow *row)
{
  set_active_index (row, orr_preset_model_find_match (row->model, get_active_index (row)));
}

/* Reloads the preset files into the combo box, and shows an entry that matches the settings: the file
 * ACTIVE_NAME if it does. ACTIVE_NAME may be nullptr. */
static void
reload_list (PresetRow *row, const char *active_name)
{
  guint active_index = ORR_PRESET_ENTRY_CUSTOM;

  row->is_updating = true;
  gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (row->combo));
  row->is_updating = false;
  orr_preset_model_reload_files (row->model);
  for (guint i = 0; i < row->model->entries->len; i++)
    {
      const OrrPresetEntry *entry = orr_preset_model_get_entry (row->model, i);

      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (row->combo), entry->label);
      if (entry->is_file && g_strcmp0 (entry->label, active_name) == 0)
        active_index = i;
    }
  gtk_combo_box_set_wrap_width (GTK_COMBO_BOX (row->combo),
                                row->model->entries->len > MAX_COLUMN_LENGTH ? N_COLUMNS : 0);
  set_active_index (row, orr_preset_model_find_match (row->model, active_index));
}

static void
apply_active_entry (PresetRow *row)
{
  g_autoptr (GError) error = nullptr;

  if (row->is_updating)
    return;
  update_delete_button (row);
  if (!orr_preset_model_apply (row->model, get_active_index (row), &error))
    orr_show_error (row->combo, error->message);
}

/* Shows QUESTION in a modal dialog. Returns true if the user presses the button labeled ACTION. */
static bool
ask_confirmation (const PresetRow *row, const char *question, const char *action)
{
  GtkWidget *dialog =
      gtk_message_dialog_new (GTK_WINDOW (gtk_widget_get_toplevel (row->combo)), GTK_DIALOG_MODAL,
                              GTK_MESSAGE_QUESTION, GTK_BUTTONS_NONE, "%s", question);

  gtk_dialog_add_buttons (GTK_DIALOG (dialog), _ ("_Cancel"), GTK_RESPONSE_CANCEL, action, GTK_RESPONSE_OK,
                          nullptr);

  bool confirmed = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK;
  gtk_widget_destroy (dialog);
  return confirmed;
}

/* Asks for the name of a new preset in a modal dialog. Returns nullptr if the user cancels. */
static char *
ask_for_name (const PresetRow *row)
{
  GtkWidget *dialog =
      gimp_dialog_new (_ ("Save Preset"), "orrery-save-preset", row->combo, GTK_DIALOG_MODAL, nullptr,
                       nullptr, _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Save"), GTK_RESPONSE_OK, nullptr);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 ORR_SPACING, "margin", ORR_BORDER, nullptr);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "width-chars", 32, nullptr);

  orr_box_add (box, orr_left_label_new (_ ("Enter a name for these settings")), false);
  orr_box_add (box, entry, false);
  orr_box_add (gtk_dialog_get_content_area (GTK_DIALOG (dialog)), box, true);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_OK);
  gtk_widget_show_all (dialog);

  bool is_accepted = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK;
  char *name = is_accepted ? g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (entry)))) : nullptr;
  gtk_widget_destroy (dialog);
  return name;
}

/* Asks for a name, and saves the current settings as a user preset. */
static void
save_preset (PresetRow *row)
{
  g_autofree char *name = ask_for_name (row);
  g_autofree char *question = name ? g_strdup_printf (_ ("Replace the preset “%s”?"), name) : nullptr;
  g_autoptr (GError) error = nullptr;

  if (!name || (is_user_preset (row, name) && !ask_confirmation (row, question, _ ("_Replace"))))
    return;
  if (!orr_preset_save (orr_get_preset_directories (), row->model->editor->args, name, &error))
    orr_show_error (row->combo, error->message);
  reload_list (row, name);
}

/* Deletes the file of the active entry, after confirmation. */
static void
delete_preset (PresetRow *row)
{
  g_autofree char *name = g_strdup (get_active_entry (row)->label);
  g_autofree char *question = g_strdup_printf (_ ("Delete the preset “%s”?"), name);
  g_autoptr (GError) error = nullptr;

  if (!ask_confirmation (row, question, _ ("_Delete")))
    return;
  if (!orr_preset_delete (orr_get_preset_directories (), row->model->editor->call->effect, name, &error))
    orr_show_error (row->combo, error->message);
  reload_list (row, nullptr);
}

/* The OrrBrowserFunc. MODEL is the OrrPresetModel. */
static OrrArgs *
get_browser_entry (gpointer model, int index, const char **)
{
  return orr_preset_model_merge_file (model, index);
}

static void
free_preset_row (PresetRow *row)
{
  orr_preset_model_free (row->model);
  g_free (row);
}

GtkWidget *
orr_preset_row_new (OrrPresetModel *model, GtkSizeGroup *labels)
{
  GtkWidget *hbox = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING / 2);
  GtkWidget *save_button =
      orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_DOCUMENT_SAVE, _ ("Save these settings as a preset"));
  PresetRow *row = g_new (PresetRow, 1);

  *row = (PresetRow){ model, orr_combo_new (),
                      orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_EDIT_DELETE,
                                           _ ("Delete this preset of yours")) };
  g_object_set_data_full (G_OBJECT (hbox), "presets", row, (GDestroyNotify) free_preset_row);
  reload_list (row, nullptr);

  orr_widget_set_tooltip (row->combo, _ ("Start from saved settings"));
  orr_box_add (hbox, orr_mnemonic_label_new (_ (ORR_PRESET_ROW_LABEL), row->combo, labels), false);
  orr_box_add (hbox, row->combo, true);
  if (model->editor->call->effect->kind == ORR_GENERATOR)
    orr_box_add (hbox,
                 orr_browser_button_new (row->combo, _ ("Choose from thumbnails"), get_browser_entry, model),
                 false);
  orr_box_add (hbox, save_button, false);
  orr_box_add (hbox, row->delete_button, false);

  orr_connect_swapped (row->combo, "changed", apply_active_entry, row);
  orr_connect_swapped (save_button, "clicked", save_preset, row);
  orr_connect_swapped (row->delete_button, "clicked", delete_preset, row);
  orr_editor_connect_changed (model->editor, select_matching_entry, row);
  return hbox;
}

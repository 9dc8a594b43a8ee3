/* The row of "palette-file". It imports the file's colors into "palette", so the dialog never depends on the
 * file, and Undo covers the import. */
#include "call/palette-loader.h"
#include "dialog/model/ramp-model.h"
#include "dialog/rows/row.h"

#define PATH_KEY "orrery-path"
#define COLORS_KEY "orrery-colors"

/* The path of the last imported file, or nullptr. */
static const char *
get_imported_path (const OrrRow *row)
{
  return g_object_get_data (G_OBJECT (row->control), PATH_KEY);
}

/* Whether the palette in use is the one that was last imported. */
static bool
shows_imported_palette (const OrrRow *row)
{
  const GArray *imported = g_object_get_data (G_OBJECT (row->control), COLORS_KEY),
               *current = orr_style_get_ramp_palette (&row->editor->args->style);
  bool is_equal = imported && current && imported->len == current->len;

  for (guint i = 0; is_equal && i < current->len; i++)
    is_equal = orr_color_pack (g_array_index (imported, OrrColor, i))
               == orr_color_pack (g_array_index (current, OrrColor, i));
  return is_equal;
}

static void
update_palette_file (OrrRow *row)
{
  g_autofree char *name = shows_imported_palette (row) ? g_filename_display_basename (get_imported_path (row))
                                                       : g_strdup (_ ("Choose…"));

  gtk_label_set_text (GTK_LABEL (row->aux_widget), name);
  gtk_widget_set_sensitive (row->button, get_imported_path (row) != nullptr);
}

static void
import_file (OrrRow *row, const char *path)
{
  g_autoptr (GError) error = nullptr;
  GArray *colors = orr_palette_load_file (path, &error);

  if (!colors)
    {
      orr_show_error (row->box, error->message);
      return;
    }
  g_object_set_data_full (G_OBJECT (row->control), PATH_KEY, g_strdup (path), g_free);
  g_object_set_data_full (G_OBJECT (row->control), COLORS_KEY, colors, (GDestroyNotify) g_array_unref);
  orr_editor_set_palette (row->editor, colors);
}

static void
reload_file (OrrRow *row)
{
  import_file (row, get_imported_path (row));
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *patterns)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (; *patterns; patterns++)
    gtk_file_filter_add_pattern (filter, *patterns);
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
choose_file (OrrRow *row)
{
  g_autoptr (GtkFileChooserNative) dialog =
      gtk_file_chooser_native_new (_ (row->param->label), GTK_WINDOW (gtk_widget_get_toplevel (row->box)),
                                   GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_OK"), _ ("_Cancel"));
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  add_filter (chooser, _ ("Palettes"),
              (const char *[]){ "*.gpl", "*.hex", "*.png", "*.GPL", "*.HEX", "*.PNG", nullptr });
  add_filter (chooser, _ ("All files"), (const char *[]){ "*", nullptr });
  if (get_imported_path (row))
    gtk_file_chooser_set_filename (chooser, get_imported_path (row));

  g_autofree char *path = gtk_native_dialog_run (GTK_NATIVE_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT
                              ? gtk_file_chooser_get_filename (chooser)
                              : nullptr;
  if (path)
    import_file (row, path);
}

/* The user may have edited the selected GIMP palette while the dialog was in the background. */
static gboolean
on_window_focus_in (GtkWidget *box)
{
  const OrrRow *row = g_object_get_data (G_OBJECT (box), "orrery-row");

  if (orr_style_get_ramp_palette (&row->editor->args->style))
    {
      orr_editor_adapt_ramps_to_palette (row->editor);
      orr_editor_refresh (row->editor);
    }
  return FALSE;
}

static void
connect_to_window (GtkWidget *box)
{
  GtkWidget *window = gtk_widget_get_toplevel (box);

  if (gtk_widget_is_toplevel (window))
    g_signal_connect_object (window, "focus-in-event", G_CALLBACK (on_window_focus_in), box,
                             G_CONNECT_SWAPPED);
}

void
orr_row_build_palette_file (OrrRow *row)
{
  row->control = orr_chooser_button_new (GIMP_ICON_DOCUMENT_OPEN, &row->aux_widget);
  row->button = orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_VIEW_REFRESH, _ ("Read the file again"));
  row->update = update_palette_file;
  orr_connect_swapped (row->control, "clicked", choose_file, row);
  orr_connect_swapped (row->button, "clicked", reload_file, row);
  g_object_set_data (G_OBJECT (row->box), "orrery-row", row);
  g_signal_connect (row->box, "hierarchy-changed", G_CALLBACK (connect_to_window), nullptr);
}

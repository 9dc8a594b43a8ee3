#include "export/replace-dialog.h"
#include "io/transaction/ownership.h"

#include <libgimp/gimpui.h>

/* Appends to TEXT the HEADING and the names of the CHANGES that match ACTION and IS_FOREIGN (not written by
 * an earlier export), if there are any, and returns their number. Omits MANIFEST_PATH unless it is
 * foreign. */
static guint
append_section (GString *text, const char *heading, const GArray *changes, OrrFileAction action,
                bool is_foreign, const char *manifest_path)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (guint i = 0; i < changes->len; i++)
    {
      const OrrFileChange *change = &g_array_index (changes, OrrFileChange, i);

      if (change->action == action && change->is_foreign == is_foreign
          && (is_foreign || !g_str_equal (change->path, manifest_path)))
        g_ptr_array_add (paths, change->path);
    }

  g_autofree char *list = orr_format_path_list (paths, "\n");
  if (paths->len > 0)
    g_string_append_printf (text, "\n\n%s\n%s", heading, list);
  return paths->len;
}

/* Asks whether to replace N_FILES files, which DETAILS lists. Returns whether the user accepted. */
static bool
run_dialog (const char *details, int n_files)
{
  gimp_ui_init ("orrery");

  GtkWidget *dialog = gtk_message_dialog_new (
      nullptr, GTK_DIALOG_MODAL, GTK_MESSAGE_WARNING, GTK_BUTTONS_NONE,
      g_dngettext (GETTEXT_PACKAGE, "Replace %d existing file?", "Replace %d existing files?", n_files),
      n_files);
  gtk_window_set_title (GTK_WINDOW (dialog), _ ("Replace Files"));
  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (dialog), "%s", details);
  gtk_dialog_add_buttons (GTK_DIALOG (dialog), _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Replace"),
                          GTK_RESPONSE_ACCEPT, nullptr);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_CANCEL);
  gimp_window_set_transient (GTK_WINDOW (dialog));

  int response = gtk_dialog_run (GTK_DIALOG (dialog));
  gtk_widget_destroy (dialog);
  /* The export runs no main loop, so the window would otherwise stay visible. */
  gdk_display_flush (gdk_display_get_default ());
  return response == GTK_RESPONSE_ACCEPT;
}

bool
orr_confirm_file_changes (const GArray *changes, const char *manifest_path, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (manifest_path),
                  *directory_name = g_filename_display_name (directory);
  g_autoptr (GString) details = g_string_new (directory_name);
  guint n_files =
      append_section (details, _ ("Replaced, although no earlier export of this name wrote them:"), changes,
                      ORR_FILE_REPLACE, true, manifest_path);

  n_files += append_section (details, _ ("Replaced:"), changes, ORR_FILE_REPLACE, false, manifest_path);
  n_files += append_section (details, _ ("Removed, as this export no longer has them:"), changes,
                             ORR_FILE_REMOVE, false, manifest_path);
  if (n_files == 0)
    return true;
  if (!gimp_display_name ())
    g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                 _ ("These files exist, and there is no window in which to ask. Run non-interactively to "
                    "replace them.\n%s"),
                 details->str);
  else if (run_dialog (details->str, (int) n_files))
    return true;
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("No file was changed."));
  return false;
}

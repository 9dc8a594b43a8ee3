#include "dialog/help.h"
#include "dialog/widgets/widgets.h"

void
orr_help_show (const OrrEffect *effect, GtkWindow *window)
{
  g_autofree char *directory = g_path_get_dirname (gimp_get_progname ());
  g_autofree char *name = g_strconcat (effect->name, ".html", nullptr);
  g_autoptr (GFile) page = g_file_new_build_filename (directory, "help", "effects", name, nullptr);
  g_autofree char *uri = g_file_get_uri (page);
  g_autoptr (GError) error = nullptr;
  /* gtk_show_uri_on_window() would start a browser even for a missing file. */
  g_autoptr (GFileInfo) info =
      g_file_query_info (page, G_FILE_ATTRIBUTE_STANDARD_TYPE, G_FILE_QUERY_INFO_NONE, nullptr, &error);

  if (info && gtk_show_uri_on_window (window, uri, GDK_CURRENT_TIME, &error))
    return;

  /* TRANSLATORS: what the effect does, a file's path, and the system's reason. */
  g_autofree char *message =
      g_strdup_printf (_ ("%s\n\nThe manual’s page, %s, could not be opened: %s"), _ (effect->help),
                       gimp_file_get_utf8_name (page), error->message);
  orr_show_error (GTK_WIDGET (window), message);
}

/* A button that shows the entries of a combo box as a grid of thumbnails, and selects the clicked one. */
#pragma once

#include <gtk/gtk.h>

#include "core/args.h"

/* Returns the arguments whose picture shows the entry at INDEX, or nullptr to omit it from the grid. It may
 * set HELP, which is nullptr, to the entry's tooltip. */
typedef OrrArgs *(*OrrBrowserFunc) (gpointer data, int index, const char **help);

/* COMBO is a GtkComboBoxText. HELP is the button's tooltip. */
[[nodiscard]] GtkWidget *orr_browser_button_new (GtkWidget *combo, const char *help, OrrBrowserFunc get_entry,
                                                 gpointer data);

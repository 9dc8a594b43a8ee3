/* Detects changes that the user makes in GIMP while the dialog is open. GIMP does not notify plug-ins of
 * them. */
#pragma once

#include "dialog/model/editor.h"

/* Refreshes EDITOR when a layer argument is deleted or restored, which it polls for. If the input pixels or
 * the selection have changed when WINDOW regains the focus, also makes EDITOR and the preview reload the
 * layers. Stops when WINDOW is destroyed. */
void orr_start_change_monitor (OrrEditor *editor, GtkWidget *window);

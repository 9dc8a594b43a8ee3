/* The action of the dialog's Help button. */
#pragma once

#include <gtk/gtk.h>

#include "core/effect.h"

/* Opens the effect's page of the manual, which is installed beside the plug-in, in the user's browser. Shows
 * an error over WINDOW if that fails. */
void orr_help_show (const OrrEffect *effect, GtkWindow *window);

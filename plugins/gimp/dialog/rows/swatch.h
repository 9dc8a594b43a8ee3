/* A button that is filled with one flat color. */
#pragma once

#include "core/color.h"
#include "dialog/widgets/widgets.h"

/* A hidden swatch. It stays hidden in gtk_widget_show_all(). */
[[nodiscard]] GtkWidget *orr_swatch_new (void);
/* Shows SWATCH with COLOR and the short text MARK, which may be empty, and with a frame if IS_SELECTED.
 * DESCRIPTION becomes its tooltip and its accessible name. */
void orr_swatch_show (GtkWidget *swatch, OrrPackedColor color, const char *mark, bool is_selected,
                      const char *description);
OrrPackedColor orr_swatch_get_color (GtkWidget *swatch);

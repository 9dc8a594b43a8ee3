/* The locks, which say what a new seed must keep. A lock has no state of its own: closing it gives a group of
 * auto parameters their current values, and opening it makes them auto again. */
#pragma once

#include "dialog/rows/row.h"

/* Returns nullptr unless the effect has a catalog parameter, as those that show a world do. */
[[nodiscard]] GtkWidget *orr_lock_row_new (OrrEditor *editor, OrrRowGroup *group);

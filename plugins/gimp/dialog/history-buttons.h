/* The Undo and Redo buttons, and their keyboard shortcuts. */
#pragma once

#include "dialog/model/editor.h"

/* Creates the history of EDITOR, and returns a box with both buttons. */
[[nodiscard]] GtkWidget *orr_history_buttons_new (OrrEditor *editor);

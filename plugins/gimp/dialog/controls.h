/* Builds the dialog's column of controls: the preset row, the main rows, and a notebook with the other
 * rows. */
#pragma once

#include "dialog/model/preset-model.h"
#include "dialog/widgets/mnemonics.h"

/* Returns the column, with a row for each parameter of the editor's effect. Takes ownership of PRESETS;
 * nullptr omits the preset row. MNEMONICS holds the letters that other widgets have reserved. */
[[nodiscard]] GtkWidget *orr_controls_new (OrrEditor *editor, OrrPresetModel *presets,
                                           OrrMnemonics mnemonics);

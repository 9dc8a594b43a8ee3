/* The row that selects, saves and deletes presets. */
#pragma once

#include "dialog/model/preset-model.h"

#define ORR_PRESET_ROW_LABEL N_ ("_Preset")

/* Takes ownership of MODEL. The row's label is added to LABELS. */
[[nodiscard]] GtkWidget *orr_preset_row_new (OrrPresetModel *model, GtkSizeGroup *labels);

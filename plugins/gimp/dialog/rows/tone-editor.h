/* The panel that edits one tone of the ramps (dialog/model/ramp-model.h): freely, from the palette, or back
 * to automatic. */
#pragma once

#include "dialog/model/ramp-model.h"

typedef struct OrrToneEditor OrrToneEditor;

/* Adds the panel to BOX, which owns the result. */
OrrToneEditor *orr_tone_editor_new (OrrRampModel *model, GtkWidget *box);
/* Shows TONE, which is in the model's ramps, or nullptr. Call it whenever the model changes. */
void orr_tone_editor_set_tone (OrrToneEditor *self, const OrrRampTone *tone);

/* Returns "#rrggbb", followed by the palette entry if TONE has one. */
[[nodiscard]] char *orr_tone_format_description (const OrrRampTone *tone);

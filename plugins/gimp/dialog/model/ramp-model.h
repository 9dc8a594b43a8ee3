/* The ramps that the preview draws with (core/ramp-set.h), and the edits of "ramps" and "palette" that change
 * them. Each edit is one step of the editor. */
#pragma once

#include "dialog/model/editor.h"

G_DECLARE_FINAL_TYPE (OrrRampModel, orr_ramp_model, ORR, RAMP_MODEL, GObject)

/* It emits “changed” when RAMPS does. */
struct _OrrRampModel
{
  GObject parent;
  OrrEditor *editor;
  OrrRampSet ramps; /* as the preview last reported them, with the edits since then */
};

/* Returns the model of EDITOR, which owns it. */
OrrRampModel *orr_editor_get_ramp_model (OrrEditor *editor);
/* Replaces the model's ramps by a copy of RAMPS, which is nullptr if there are none. */
void orr_ramp_model_set_ramps (OrrRampModel *model, const OrrRampSet *ramps);

/* Sets TONE, which is in the model's ramps, to VALUE: automatic, a color, or a palette entry with its color.
 * If INCLUDES_EQUAL_TONES, it sets every tone that has the same color. */
void orr_ramp_model_set_tone (OrrRampModel *model, const OrrRampTone *tone, OrrRampTone value,
                              bool includes_equal_tones);
/* Sets the color of the palette's ENTRY. */
void orr_ramp_model_set_entry (OrrRampModel *model, int entry, OrrPackedColor color);
/* Makes every automatic tone explicit: its palette entry, or else its color. */
void orr_ramp_model_pin_tones (OrrRampModel *model);

/* Call this after changing the config's palette, before the editor refreshes. If most entries are unchanged,
 * it ties every tone to its entry, so that only the pixels of the changed entries change. Otherwise it unties
 * the tones, which are then fitted to the new palette. */
void orr_editor_adapt_ramps_to_palette (OrrEditor *editor);
/* Selects the palette COLORS, an array of OrrColor, and calls orr_editor_adapt_ramps_to_palette(). */
void orr_editor_set_palette (OrrEditor *editor, const GArray *colors);

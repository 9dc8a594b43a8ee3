/* The dialog's model: the call's config, which is read as OrrArgs after each change. “Auto” is a value that
 * the effect derives from the other arguments (ORR_PARAM_AUTO). An implied choice is one that setting a layer
 * argument selects (OrrChoice.implied_by), as “surface-map” selects the custom planet type. */
#pragma once

#include <libgimp/gimpui.h>

#include "call/call.h"

G_DECLARE_FINAL_TYPE (OrrEditor, orr_editor, ORR, EDITOR, GObject)

/* The model. It emits “changed” once for any number of edits, before the next redraw. */
struct _OrrEditor
{
  GObject parent;
  const OrrCall *call;
  OrrArgs *args; /* from the last config that could be read */
  /* ARGS with each auto replaced by its value. If the call filters several drawables as one animation, its
   * FRAMES is their number. */
  OrrArgs *resolved;
  GError *error;          /* why the config cannot be read; or nullptr */
  int serial;             /* incremented when the arguments or the layers change */
  int layers_serial;      /* incremented when the layers change */
  bool is_updating;       /* widgets are being set from the config, so the setters ignore their signals */
  bool has_picked_choice; /* the user has set the choice parameter, so no layer overrides it */
  const char *replaced_choice; /* the value that an implied choice replaced; or nullptr */
  guint idle_id;               /* of the scheduled refresh, or 0 */
};

[[nodiscard]] OrrEditor *orr_editor_new (const OrrCall *call);
/* Reads the config, resets the parameters that the call disables, and emits “changed” immediately. */
void orr_editor_refresh (OrrEditor *editor);
/* Calls CALLBACK (DATA) after each change. */
#define orr_editor_connect_changed(editor, callback, data)                                                   \
  g_signal_connect_swapped (editor, "changed", G_CALLBACK (callback), data)

/* Whether PARAM has an effect with the current arguments, so that its control is enabled. */
bool orr_editor_is_sensitive (const OrrEditor *editor, const OrrParam *param);
/* If the call's drawables or the kind of result make PARAM unusable, a translated sentence that says why;
 * else nullptr. */
const char *orr_editor_get_disabled_reason (const OrrEditor *editor, const OrrParam *param);
/* Whether PARAM, a number or a color, is currently set to auto. */
bool orr_editor_is_auto (const OrrEditor *editor, const OrrParam *param);

/* These return the value with auto resolved. If auto depends on the input pixels, they return NaN or a
 * transparent color. */
double orr_editor_get_number (const OrrEditor *editor, const OrrParam *param);
OrrColor orr_editor_get_color (const OrrEditor *editor, const OrrParam *param);

/* These write to the config, and ignore calls made while the widgets are being updated. A number is rounded
 * unless PARAM is a double. */
void orr_editor_set_number (OrrEditor *editor, const OrrParam *param, double value);
void orr_editor_set_color (OrrEditor *editor, const OrrParam *param, OrrColor color);
void orr_editor_set_text (OrrEditor *editor, const OrrParam *param, const char *text);
void orr_editor_set_object (OrrEditor *editor, const OrrParam *param, gpointer object);
/* Sets PARAM, which is not a layer, to its value in SOURCE. */
void orr_editor_copy_value (OrrEditor *editor, const OrrParam *param, const OrrArgs *source);
/* Sets the layer argument PARAM, and selects the choice that it implies unless the user has picked one. A
 * LAYER of nullptr unsets the argument and restores the replaced choice. */
void orr_editor_set_layer (OrrEditor *editor, const OrrParam *param, GimpLayer *layer);
/* Sets PARAM to its default, which is auto if it has ORR_PARAM_AUTO. */
void orr_editor_reset (OrrEditor *editor, const OrrParam *param);
/* A random seed of at most six digits, so that it is easy to type. */
int orr_generate_random_seed (void);

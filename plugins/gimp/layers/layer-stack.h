/* Creates and arranges the layers of a new image, as docs/layers.md describes: one layer for each output
 * (color, normals…) of each frame. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

typedef struct OrrLayerStack OrrLayerStack;

/* IMAGE receives the layers. PLAN, the prepared effect (core/effect.h), gives their size, frames and outputs,
 * and must outlive the stack. */
[[nodiscard]] OrrLayerStack *orr_layer_stack_new (GimpImage *image, const OrrPlan *plan);
void orr_layer_stack_free (OrrLayerStack *stack);

/* Inserts and returns the empty layer for OUTPUT of FRAME, or nullptr if a libgimp call fails. Add all frames
 * of an output, in order, before the next output. */
[[nodiscard]] GimpLayer *orr_layer_stack_add (OrrLayerStack *stack, int output, int frame);
/* Collapses all frame groups but the first, stores the playback mode, and selects the visible layer. Returns
 * false if a libgimp call fails. */
[[nodiscard]] bool orr_layer_stack_finish (OrrLayerStack *stack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrLayerStack, orr_layer_stack_free)

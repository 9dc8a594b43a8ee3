/* Validates and orders the drawables that a call operates on. */
#pragma once

#include "call/call.h"

/* Validates DRAWABLES, which is null-terminated or nullptr, and stores them in CALL in frame order: the
 * bottom layer first. The caller frees CALL->drawables, also after a failure. */
[[nodiscard]] bool orr_call_set_drawables (OrrCall *call, GimpDrawable **drawables, GError **error);
/* Fails if the user closed the image or deleted one of the drawables while the dialog was open. */
[[nodiscard]] bool orr_call_check_targets_exist (const OrrCall *call, GError **error);
/* Fails if the pixels of DRAWABLE are locked. */
[[nodiscard]] bool orr_drawable_check_unlocked (GimpDrawable *drawable, GError **error);
/* Fails if DRAWABLE is locked, indexed, a group, or a text, vector or link layer. */
[[nodiscard]] bool orr_drawable_check_writable (GimpDrawable *drawable, GError **error);

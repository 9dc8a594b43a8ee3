/* The dialog of a procedure: the preview on the left and the controls on the right. */
#pragma once

#include "call/call.h"

/* Lets the user edit the call's config. Returns true for OK. */
[[nodiscard]] bool orr_dialog_run (const OrrCall *call);
/* Like orr_dialog_run(), which must have run first, after execution failed. Keeps the current config, and
 * shows FAILURE unless it is a cancellation. */
[[nodiscard]] bool orr_dialog_run_again (const OrrCall *call, const GError *failure);

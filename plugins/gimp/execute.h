/* Produces the result of a call: files, a new image or modified drawables. */
#pragma once

#include "call/call.h"

/* Runs the call's effect with the arguments in its config. Returns the call's image if a filter works in
 * place, else a new image without a display; or nullptr on failure. */
[[nodiscard]] GimpImage *orr_call_execute (const OrrCall *call, GError **error);

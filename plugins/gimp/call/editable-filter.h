/* Applies a filter non-destructively, as a GEGL operation that stays editable on the layer. */
#pragma once

#include "call/call.h"

/* A translated sentence that says why CALL cannot add an editable filter, or nullptr if it can. */
const char *orr_call_get_not_editable_reason (const OrrCall *call, const OrrArgs *args);
/* Appends the effect's GEGL operation, configured from ARGS, to the call's layer. Fails if the layer is
 * locked or the filter cannot be editable. Does nothing if the selection does not intersect the layer. */
[[nodiscard]] bool orr_append_editable_filter (const OrrCall *call, const OrrArgs *args, GError **error);

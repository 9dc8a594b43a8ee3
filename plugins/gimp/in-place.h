/* Applies a filter to the pixels of the call's drawables. */
#pragma once

#include "call/call.h"

/* Filters the selected pixels as one undo step. Several drawables are the frames of one animation. */
[[nodiscard]] bool orr_apply_filter_in_place (const OrrCall *call, const OrrArgs *args, GError **error);

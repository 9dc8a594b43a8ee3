/* Whether a parameter is active, that is, affects the result; and which other arguments would make it so. */
#pragma once

#include "core/effect.h"

/* Returns true to include PARAM. */
typedef bool (*OrrParamFilter) (const OrrParam *param);

/* Whether PARAM affects the result with ARGS, which may contain auto values. */
bool orr_param_is_active (const OrrParam *param, const OrrArgs *args);

/* The fewest changes to ARGS that activate PARAM, as translated text: "set “style” to one of: toon, pixel".
 * Only parameters that pass FILTER are changed; nullptr passes all. Returns nullptr if no three changes
 * suffice. */
[[nodiscard]] char *orr_param_describe_activation (const OrrParam *param, const OrrArgs *args,
                                                   OrrParamFilter filter);

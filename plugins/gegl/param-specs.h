/* Property specs, with the hints from which GIMP lays out an operation's dialog. */
#pragma once

#include "shared/properties.h"

/* Returns the spec of PARAM, with a "visible" key if a boolean or a choice controls whether PARAM is
 * active. */
[[nodiscard]] GParamSpec *orr_create_param_spec (const OrrEffect *effect, const OrrParam *param);
/* Returns the hidden spec for NAME, which is one of orr_layer_properties. */
[[nodiscard]] GParamSpec *orr_create_layer_spec (const char *name);

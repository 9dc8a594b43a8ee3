/* The mapping between an effect's parameters and the properties of its GEGL operation, for both front
 * ends. */
#pragma once

#include "core/effect.h"

/* The names of the properties that hold the whole layer's x, y, width and height, in the GEGL graph's
 * coordinates. */
extern const char *const orr_layer_properties[4];

/* Whether EFFECT is also a GEGL operation, which holds if it has the parameter "editable". */
bool orr_effect_has_operation (const OrrEffect *effect);
/* Returns "orrery:NAME". */
[[nodiscard]] char *orr_operation_build_name (const OrrEffect *effect);
/* Whether PARAM is a property of the operation, which renders one frame from the layer alone. Parameters that
 * require several frames or another buffer are not. */
bool orr_operation_has_param (const OrrEffect *effect, const OrrParam *param);
/* Whether PARAM is active when OTHER, a number or a choice, has VALUE and every other argument has its
 * default. */
bool orr_param_is_active_with (const OrrEffect *effect, const OrrParam *param, const OrrParam *other,
                               double value);

/* Returns a new GeglColor. */
[[nodiscard]] GObject *orr_color_to_gegl (OrrColor color);
/* Sets every property of CONFIG, the config object of a GIMP filter, from ARGS and the bounds LAYER. */
void orr_operation_configure (GObject *config, const OrrArgs *args, OrrRect layer);
/* Sets the argument PARAM from the property VALUE. Only a color list, which is text, can be invalid. */
[[nodiscard]] bool orr_param_set_from_property (const OrrParam *param, OrrArgs *args, const GValue *value,
                                                GError **error);

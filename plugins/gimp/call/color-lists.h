/* Converts colors, gradients and palettes between GIMP's objects and OrrArgs. */
#pragma once

#include "call/call.h"
#include "shared/properties.h"

/* Returns encoded sRGB, or transparent black if COLOR is nullptr. */
OrrColor orr_color_from_gegl (GeglColor *color);

/* Registers a gradient or palette argument, and the hidden argument NAME-from-preset. A preset stores colors
 * instead of a resource name; the hidden argument holds them, and overrides the resource until another
 * resource is selected. */
void orr_color_list_declare (GimpProcedure *procedure, const OrrParam *param, const char *help);
/* Copies the colors of the hidden argument, or else those of the selected gradient or palette, to PARAM in
 * ARGS. Clears the hidden argument if another resource has been selected since it was written. */
[[nodiscard]] bool orr_color_list_read (GimpProcedureConfig *config, const OrrParam *param, OrrArgs *args,
                                        GError **error);
/* Stores the colors that PARAM has in ARGS in the hidden argument, where they override the selected
 * resource. */
void orr_color_list_write (GimpProcedureConfig *config, const OrrParam *param, const OrrArgs *args);

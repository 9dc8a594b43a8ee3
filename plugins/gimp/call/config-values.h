/* Maps each OrrParam to a property of a GimpProcedureConfig. GIMP substitutes the default for every argument
 * that a caller omits, so each property's default is a sentinel that means “unset”. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* The “unset” value of number and boolean properties. All of them are declared as doubles, because Script-Fu
 * would truncate 0.5 to an int without an error. */
constexpr double ORR_UNSET_NUMBER = -1e12;

/* Registers PARAM as an argument. A choice or text is a string; the other non-numeric types are GeglColor,
 * GimpGradient, GimpPalette, GimpLayer and GFile. */
void orr_procedure_add_param (GimpProcedure *procedure, const OrrParam *param);

/* Copies the property for PARAM to ARGS if it is set, and stores in IS_SET whether it was. An unset color is
 * copied too, as transparent black. Fails on an invalid value. PARAM must not be a layer. */
[[nodiscard]] bool orr_config_read (GimpProcedureConfig *config, const OrrParam *param, OrrArgs *args,
                                    bool *is_set, GError **error);
/* Copies the value of PARAM in ARGS to its property. PARAM must not be a layer or a file. */
void orr_config_write (GimpProcedureConfig *config, const OrrParam *param, const OrrArgs *args);

/* These return the property's value, or the parameter's default if the property is unset. A color with an
 * alpha of 0 counts as unset, and auto is not resolved. */
double orr_config_get_number (GimpProcedureConfig *config, const OrrParam *param);
OrrColor orr_config_get_color (GimpProcedureConfig *config, const OrrParam *param);

/* Errors that several parts of the plug-in report. Each function sets ORR_ERROR_ARGUMENT and returns
 * false. */
#pragma once

#include "core/core.h"

bool orr_set_argument_error (const char *message, GError **error);
bool orr_set_floating_selection_error (GError **error);
/* For a libgimp call that failed on valid arguments, which means that the user closed the image or layer. */
bool orr_set_closed_error (GError **error);

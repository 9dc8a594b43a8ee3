#include "base/errors.h"

bool
orr_set_argument_error (const char *message, GError **error)
{
  g_set_error_literal (error, ORR_ERROR, ORR_ERROR_ARGUMENT, message);
  return false;
}

bool
orr_set_floating_selection_error (GError **error)
{
  return orr_set_argument_error (_ ("The image has a floating selection. Anchor it, or make it a layer."),
                                 error);
}

bool
orr_set_closed_error (GError **error)
{
  return orr_set_argument_error (
      _ ("An image or layer was closed while Orrery was using it. Try again, and keep it open "
         "until the work is done."),
      error);
}

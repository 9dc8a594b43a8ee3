#include "core/error.h"

GQuark
orr_error_quark (void)
{
  return g_quark_from_static_string ("orrery-error");
}

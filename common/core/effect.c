#include "core/effect.h"

const OrrParam *
orr_effect_find_param (const OrrEffect *effect, const char *name)
{
  ORR_EACH_PARAM (param, effect)
    if (g_ascii_strcasecmp (param->name, name) == 0)
      return param;
  return nullptr;
}

#include "core/overrides.h"

OrrOverrides *
orr_overrides_new (const OrrEffect *effect)
{
  OrrOverrides *overrides = g_new (OrrOverrides, 1);

  *overrides = (OrrOverrides){ orr_args_new (effect), g_hash_table_new (nullptr, nullptr) };
  return overrides;
}

void
orr_overrides_free (OrrOverrides *overrides)
{
  orr_args_free (overrides->values);
  g_hash_table_unref (overrides->params);
  g_free (overrides);
}

bool
orr_overrides_add (OrrOverrides *overrides, const OrrParam *param)
{
  return g_hash_table_add (overrides->params, (gpointer) param);
}

bool
orr_overrides_contain (const OrrOverrides *overrides, const OrrParam *param)
{
  return overrides && g_hash_table_contains (overrides->params, param);
}

void
orr_overrides_apply (const OrrOverrides *overrides, OrrArgs *args)
{
  ORR_EACH_PARAM (param, args->effect)
    if (orr_overrides_contain (overrides, param))
      orr_param_copy (param, args, overrides->values);
}

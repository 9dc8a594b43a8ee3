#include "core/args.h"
#include "core/effect.h"

OrrArgs *
orr_args_new (const OrrEffect *effect)
{
  OrrArgs *args = g_malloc0 (effect->args_size);

  *args = (OrrArgs){ .effect = effect, .frames = 1, .fps = ORR_DEFAULT_FPS };
  ORR_EACH_PARAM (param, effect)
    orr_param_reset (param, args);
  return args;
}

OrrArgs *
orr_args_copy (const OrrArgs *args)
{
  OrrArgs *copy = orr_args_new (args->effect);

  ORR_EACH_PARAM (param, args->effect)
    orr_param_copy (param, copy, args);
  return copy;
}

void
orr_args_free (OrrArgs *args)
{
  ORR_EACH_PARAM (param, args->effect)
    orr_param_reset (param, args);
  g_free (args);
}

OrrArgs *
orr_args_resolve (const OrrArgs *args)
{
  OrrArgs *resolved = orr_args_copy (args);

  if (args->effect->resolve)
    args->effect->resolve (resolved);
  return resolved;
}

bool
orr_args_set_text (OrrArgs *args, const char *name, const char *text, GError **error)
{
  const OrrParam *param = orr_effect_find_param (args->effect, name);

  if (param)
    return orr_param_set_text (param, args, text, error);
  g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
               _ ("orrery-%s has no argument “%s”. Its page in the manual lists them."), args->effect->name,
               name);
  return false;
}

char *
orr_args_build_cache_key (const OrrArgs *args, OrrParamFlags flags)
{
  GString *key = g_string_new (nullptr);

  ORR_EACH_PARAM (param, args->effect)
    if (param->flags & flags)
      {
        g_autofree char *text = orr_param_get_text (param, args);
        g_string_append_printf (key, "%s\n", text);
      }
  return g_string_free (key, false);
}

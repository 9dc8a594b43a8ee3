#include "core/validate.h"
#include "core/activation.h"

/* Whether PARAM is a color list or a buffer, which a choice can select as its source of colors. */
static bool
is_color_source (const OrrParam *param)
{
  return param->type == ORR_PARAM_GRADIENT || param->type == ORR_PARAM_PALETTE
         || param->type == ORR_PARAM_BUFFER;
}

/* Whether the value CHOICE takes its colors from PARAM. By convention, the name of such a value starts with
 * the name of PARAM, or with "gradient" if PARAM is a gradient. */
static bool
choice_selects_source (const OrrChoice *choice, const OrrParam *param)
{
  return is_color_source (param)
         && g_str_has_prefix (choice->name, param->type == ORR_PARAM_GRADIENT ? "gradient" : param->name);
}

bool
orr_param_can_be_implied (const OrrParam *param)
{
  for (const OrrChoice *choice = param->choices; choice && choice->name; choice++)
    if (choice->implied_by && *choice->implied_by)
      return true;
  return false;
}

bool
orr_param_selects_source (const OrrParam *choice, const OrrParam *source)
{
  for (int i = 0; choice->choices && choice->choices[i].name; i++)
    if (choice_selects_source (&choice->choices[i], source))
      return true;
  return false;
}

/* Sets each choice in ARGS that the explicit argument SOURCE implies: to a value that selects SOURCE, if
 * SOURCE is inactive; or to a value whose implied_by names SOURCE, unless PRESET sets that choice. Choices in
 * EXPLICIT are kept. */
static void
apply_implications (const OrrParam *source, const OrrOverrides *preset, const OrrOverrides *explicit,
                    OrrArgs *args)
{
  bool is_active = orr_param_is_active (source, args);

  ORR_EACH_PARAM (param, args->effect)
    for (int i = 0; param->choices && param->choices[i].name && !orr_overrides_contain (explicit, param); i++)
      if ((!is_active && choice_selects_source (&param->choices[i], source))
          || (g_strcmp0 (param->choices[i].implied_by, source->name) == 0
              && !orr_overrides_contain (preset, param)))
        orr_param_set_number (param, args, i, nullptr);
}

bool
orr_args_match_entry (const OrrArgs *args, const OrrParam *param, const OrrCatalogEntry *entry)
{
  return entry->choice
         == orr_param_get_number (orr_effect_find_param (args->effect, param->catalog->choice_param), args);
}

const OrrCatalogEntry *
orr_args_find_mismatched_entry (const OrrArgs *args, const OrrParam *param)
{
  if (!param->catalog || orr_param_is_default (param, args))
    return nullptr;

  const OrrCatalogEntry *entry = param->catalog->find (ORR_PARAM_VALUE (char *, param, args), nullptr);
  return entry && !orr_args_match_entry (args, param, entry) ? entry : nullptr;
}

/* Reconciles the catalog parameter PARAM in ARGS with its choice. An explicit entry selects its own choice,
 * unless that is explicit too. A preset's entry gives way to another choice. */
static void
reconcile_catalog_entry (const OrrParam *param, const OrrOverrides *explicit, OrrArgs *args)
{
  const OrrParam *choice = orr_effect_find_param (args->effect, param->catalog->choice_param);
  const OrrCatalogEntry *entry = orr_args_find_mismatched_entry (args, param);

  if (!entry)
    return;
  if (!orr_overrides_contain (explicit, param))
    orr_param_reset (param, args);
  else if (!orr_overrides_contain (explicit, choice))
    orr_param_set_number (choice, args, entry->choice, nullptr);
}

OrrArgs *
orr_args_merge (const OrrOverrides *preset, const OrrOverrides *explicit)
{
  OrrArgs *args = orr_args_new (explicit->values->effect);

  orr_overrides_apply (preset, args);
  orr_overrides_apply (explicit, args);
  ORR_EACH_PARAM (param, args->effect)
    if (is_color_source (param) && !orr_param_is_default (param, explicit->values))
      apply_implications (param, preset, explicit, args);
  ORR_EACH_PARAM (param, args->effect)
    if (param->catalog)
      reconcile_catalog_entry (param, explicit, args);
  return args;
}

const OrrParam *
orr_args_find_missing_source (const OrrArgs *args, const OrrParam *choice)
{
  const OrrParam *missing = nullptr;

  if (!choice->choices || orr_param_is_default (choice, args))
    return nullptr;
  ORR_EACH_PARAM (param, args->effect)
    if (choice_selects_source (&choice->choices[(int) orr_param_get_number (choice, args)], param))
      {
        if (!orr_param_is_default (param, args))
          return nullptr;
        missing = param;
      }
  return missing;
}

/* Whether the result already matches the value of the inactive PARAM, so that it is no error. For example, a
 * galaxy cannot have rings, which matches rings = 0. */
static bool
is_satisfied_while_inactive (const OrrArgs *args, const OrrParam *param)
{
  if (param->flags & ORR_PARAM_ON_WHILE_INACTIVE)
    return orr_param_get_number (param, args) != 0;
  return orr_param_is_default (param, args)
         || ((param->flags & ORR_PARAM_ZERO_IS_OFF) && orr_param_get_number (param, args) == 0);
}

/* Whether PARAM is active under some entry that an auto catalog parameter of ARGS could select. A script that
 * is valid for one seed is then valid for all, although some of their worlds lack the feature. */
static bool
is_active_for_some_entry (const OrrArgs *args, const OrrParam *param)
{
  g_autoptr (OrrArgs) trial = orr_args_copy (args);

  ORR_EACH_PARAM (selector, args->effect)
    if (selector->catalog && orr_param_is_default (selector, args))
      {
        const GPtrArray *entries = selector->catalog->list ();

        for (guint i = 0; i < entries->len; i++)
          {
            const OrrCatalogEntry *entry = entries->pdata[i];

            orr_param_set_string (selector, trial, entry->name);
            if (entry->is_shipped && orr_args_match_entry (args, selector, entry)
                && orr_param_is_active (param, trial))
              return true;
          }
      }
  return false;
}

bool
orr_args_validate_param (const OrrArgs *args, const OrrParam *param, GError **error)
{
  if (!orr_param_is_active (param, args))
    {
      if (is_satisfied_while_inactive (args, param) || is_active_for_some_entry (args, param))
        return true;

      g_autofree char *remedy = orr_param_describe_activation (param, args, nullptr);
      if (remedy)
        g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                     _ ("“%s” has no effect here. Leave it out, or %s."), param->name, remedy);
      else
        g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                     _ ("“%s” has no effect in orrery-%s. Leave it out."), param->name, args->effect->name);
      return false;
    }
  if (param->validate && !param->validate (args, error))
    return false;

  const OrrParam *source = orr_args_find_missing_source (args, param);
  if (source)
    g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                 _ ("“%s” has no effect without “%s”. Give both, or neither."), param->name, source->name);
  return !source;
}

bool
orr_args_validate (const OrrArgs *args, const OrrOverrides *explicit, GError **error)
{
  ORR_EACH_PARAM (param, args->effect)
    if (orr_overrides_contain (explicit, param) && !orr_args_validate_param (args, param, error))
      return false;
  return true;
}

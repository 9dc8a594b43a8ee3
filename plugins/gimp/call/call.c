#include "call/call.h"
#include "base/errors.h"
#include "call/config-values.h"
#include "call/layer-args.h"
#include "call/layer-references.h"
#include "call/palette-loader.h"
#include "core/data-directories.h"
#include "core/validate.h"

const OrrPresetDirectories *
orr_get_preset_directories (void)
{
  static OrrPresetDirectories directories;

  if (!directories.user)
    {
      directories.shipped = g_build_filename (orr_get_data_directories ()->shipped, "presets", nullptr);
      directories.user = g_build_filename (orr_get_data_directories ()->user, "presets", nullptr);
    }
  return &directories;
}

OrrPreset *
orr_load_preset_with_palette (const OrrEffect *effect, const char *name, GError **error)
{
  g_autoptr (OrrPreset) preset = orr_preset_load (orr_get_preset_directories (), effect, name, error);

  if (preset && !orr_overrides_load_palette_file (preset->overrides, preset->directory, error))
    {
      g_prefix_error (error, "%s: ", preset->origin);
      return nullptr;
    }
  return g_steal_pointer (&preset);
}

/* Adds to EXPLICIT, the arguments that the caller gave, every one that is set in the config, except for
 * layers. */
static bool
read_value_args (const OrrCall *call, OrrOverrides *explicit, GError **error)
{
  ORR_EACH_PARAM (param, call->effect)
    {
      bool is_set = false;

      if (param->type != ORR_PARAM_BUFFER
          && !orr_config_read (call->config, param, explicit->values, &is_set, error))
        return false;
      if (is_set)
        orr_overrides_add (explicit, param);
    }
  return true;
}

/* Fails if a script gives the “palette-file” in EXPLICIT where it has no effect. PRESET may be nullptr. */
static bool
validate_palette_file (const OrrOverrides *explicit, const OrrOverrides *preset, GError **error)
{
  const OrrEffect *effect = explicit->values->effect;
  const OrrStyleArgs *style = &explicit->values->style;
  g_autoptr (OrrArgs) args = orr_args_merge (preset, explicit);

  if (style->palette
      || (orr_overrides_contain (explicit, orr_effect_find_param (effect, "palette-source"))
          && style->palette_source != ORR_PALETTE_SOURCE_ARGUMENT))
    return orr_set_argument_error (
        _ ("“palette-file” sets “palette” and “palette-source”. Leave them out, or leave out the file."),
        error);
  return orr_args_validate_param (args, orr_effect_find_param (effect, "palette-file"), error);
}

/* Replaces the “palette-file” in EXPLICIT, if any, by its colors. PRESET may be nullptr. */
static bool
read_palette_file (const OrrCall *call, OrrOverrides *explicit, const OrrOverrides *preset, GError **error)
{
  static const char *const replaced_names[] = { "palette", "palette-source", "palette-file" };
  bool is_script = call->run_mode == GIMP_RUN_NONINTERACTIVE;

  if (!explicit->values->style.palette_file)
    return true;
  if ((is_script && !validate_palette_file (explicit, preset, error))
      || !orr_overrides_load_palette_file (explicit, nullptr, error))
    return false;
  for (gsize i = 0; !is_script && i < G_N_ELEMENTS (replaced_names); i++)
    orr_config_write (call->config, orr_effect_find_param (call->effect, replaced_names[i]),
                      explicit->values);
  return true;
}

/* Adds to EXPLICIT the pixels of every layer argument that is set in the config. */
static bool
read_layer_args (const OrrCall *call, OrrOverrides *explicit, GError **error)
{
  ORR_EACH_PARAM (param, call->effect)
    if (param->type == ORR_PARAM_BUFFER)
      {
        if (!orr_layer_arg_read (call, param, explicit->values, error))
          return false;
        if (!orr_param_is_default (param, explicit->values))
          orr_overrides_add (explicit, param);
      }
  return true;
}

/* Fails if an argument in EXPLICIT or PRESET has no effect in MERGED, their combination. PRESET may be
 * nullptr. Removes “editable” from EXPLICIT. */
static bool
validate_args (const OrrCall *call, const OrrArgs *merged, const OrrPreset *preset, OrrOverrides *explicit,
               GError **error)
{
  g_autoptr (OrrArgs) args = orr_args_copy (merged);

  if (orr_call_has_frame_set (call))
    args->frames = call->n_drawables;
  /* “editable” also depends on the drawables and on GIMP, so orr_append_editable_filter() validates it. */
  g_hash_table_remove (explicit->params, orr_effect_find_param (call->effect, "editable"));
  return orr_args_validate (args, explicit, error) && (!preset || orr_preset_validate (preset, args, error));
}

bool
orr_call_has_frame_set (const OrrCall *call)
{
  return call->effect->kind == ORR_FILTER && call->n_drawables > 1;
}

OrrArgs *
orr_call_read_args (const OrrCall *call, GError **error)
{
  g_autoptr (OrrOverrides) explicit = orr_overrides_new (call->effect);
  g_autoptr (OrrPreset) preset = nullptr;

  if (!read_value_args (call, explicit, error))
    return nullptr;
  if (explicit->values->preset)
    {
      preset = orr_load_preset_with_palette (call->effect, explicit->values->preset, error);
      if (!preset || !orr_layer_references_restore (call, preset, error))
        return nullptr;
    }
  if (!read_layer_args (call, explicit, error))
    return nullptr;

  const OrrOverrides *preset_overrides = preset ? preset->overrides : nullptr;
  if (!read_palette_file (call, explicit, preset_overrides, error))
    return nullptr;
  if (call->run_mode == GIMP_RUN_NONINTERACTIVE)
    {
      g_autoptr (OrrArgs) args = orr_args_merge (preset_overrides, explicit);
      return validate_args (call, args, preset, explicit, error) ? g_steal_pointer (&args) : nullptr;
    }

  /* Unlike orr_args_merge(), this lets no argument change a choice (OrrChoice.implied_by), because the config
   * already holds the choices that the dialog displayed. */
  OrrArgs *args = orr_args_new (call->effect);
  orr_overrides_apply (preset_overrides, args);
  orr_overrides_apply (explicit, args);
  return args;
}

void
orr_call_write_args (const OrrCall *call, const OrrArgs *args)
{
  g_object_freeze_notify (G_OBJECT (call->config));
  ORR_EACH_PARAM (param, call->effect)
    if (orr_preset_can_store (param))
      orr_config_write (call->config, param, args);
  g_object_thaw_notify (G_OBJECT (call->config));
}

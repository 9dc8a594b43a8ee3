/* Which parameters a preset stores, and the validation of a preset against the merged arguments. */
#include "io/presets/preset.h"
#include "core/validate.h"

static void
free_layer_reference (gpointer data)
{
  OrrLayerReference *reference = data;

  g_free (reference->file);
  g_free (reference->name);
  g_free (reference);
}

GHashTable *
orr_layer_table_new (void)
{
  return g_hash_table_new_full (nullptr, nullptr, nullptr, free_layer_reference);
}

bool
orr_preset_can_store (const OrrParam *param)
{
  return !(param->flags & ORR_PARAM_OUTPUT_OPTION) && param->type != ORR_PARAM_BUFFER
         && param->type != ORR_PARAM_FILE;
}

bool
orr_preset_is_presentation_param (const OrrParam *param)
{
  return (param->flags & ORR_PARAM_LENGTH) || param->offset == offsetof (OrrArgs, frames)
         || param->offset == offsetof (OrrArgs, fps) || param->offset == offsetof (OrrArgs, style.style)
         || g_strcmp0 (param->page, ORR_PAGE_STYLE) == 0 || g_strcmp0 (param->page, ORR_PAGE_OUTPUT) == 0;
}

void
orr_preset_free (OrrPreset *preset)
{
  orr_overrides_free (preset->overrides);
  g_hash_table_unref (preset->layers);
  g_hash_table_unref (preset->inactive_errors);
  g_free (preset->origin);
  g_free (preset->directory);
  g_free (preset);
}

bool
orr_preset_validate (const OrrPreset *preset, const OrrArgs *args, GError **error)
{
  ORR_EACH_PARAM (param, args->effect)
    {
      const GError *inactive_error = g_hash_table_lookup (preset->inactive_errors, param);

      if (inactive_error && !orr_args_validate_param (args, param, nullptr))
        {
          g_propagate_prefixed_error (error, g_error_copy (inactive_error), "%s: ", preset->origin);
          return false;
        }
    }
  return true;
}

/* Serializes arguments as the text of a preset. */
#include "core/activation.h"
#include "core/key-file.h"
#include "core/validate.h"
#include "io/presets/preset-format.h"
#include "io/presets/preset.h"

/* Whether a preset of ARGS has a line for PARAM: it must be storable and active, and select no missing
 * source. A default is written only where leaving it out would let another argument imply a different
 * value. */
static bool
is_serialized (const OrrParam *param, const OrrArgs *args)
{
  return orr_preset_can_store (param)
         && (!orr_param_is_default (param, args) || orr_param_can_be_implied (param))
         && orr_param_is_active (param, args) && !orr_args_find_missing_source (args, param);
}

/* Records the entry that each auto catalog parameter selects, since a later release has other entries and may
 * select another. */
static void
write_selected_entries (GKeyFile *file, const OrrArgs *args)
{
  ORR_EACH_PARAM (param, args->effect)
    if (param->catalog && orr_param_is_default (param, args))
      {
        g_autoptr (OrrArgs) resolved = orr_args_resolve (args);
        const char *name = ORR_PARAM_VALUE (char *, param, resolved);

        if (name)
          g_key_file_set_string (file, ORR_PRESET_SELECTED_GROUP, param->name, name);
      }
}

static void
write_layer_reference (GKeyFile *file, const OrrParam *param, const OrrLayerReference *reference)
{
  g_autofree char *group = g_strconcat (ORR_PRESET_LAYER_GROUP_PREFIX, param->name, nullptr);
  /* A URI is valid UTF-8 for any path. */
  g_autofree char *uri = reference->file ? g_filename_to_uri (reference->file, nullptr, nullptr) : nullptr;

  g_key_file_set_string (file, group, "name", reference->name);
  if (uri)
    g_key_file_set_string (file, group, "uri", uri);
  if (reference->tattoo)
    g_key_file_set_uint64 (file, group, "tattoo", reference->tattoo);
}

char *
orr_preset_serialize (const OrrArgs *args, GHashTable *layers)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  g_key_file_set_integer (file, ORR_HEADER_GROUP, "format", ORR_PRESET_FORMAT_VERSION);
  g_key_file_set_string (file, ORR_HEADER_GROUP, "effect", args->effect->name);
  ORR_EACH_PARAM (param, args->effect)
    if (is_serialized (param, args))
      {
        g_autofree char *text = orr_param_get_text (param, args);
        g_key_file_set_string (file, ORR_PRESET_ARGUMENTS_GROUP, param->name, text);
      }
  write_selected_entries (file, args);
  ORR_EACH_PARAM (param, args->effect)
    if (layers && g_hash_table_contains (layers, param) && orr_param_is_active (param, args))
      write_layer_reference (file, param, g_hash_table_lookup (layers, param));
  return g_key_file_to_data (file, nullptr, nullptr);
}

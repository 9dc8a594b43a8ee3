/* Parses the text of a preset, in any format version. preset.h defines active arguments and implied
 * choices. */
#include "core/activation.h"
#include "core/key-file.h"
#include "core/validate.h"
#include "io/presets/preset-format.h"
#include "io/presets/preset.h"

/* Reads the format VERSION. Fails if it is missing or too new, or if the preset is not for EFFECT. */
static bool
read_header (GKeyFile *file, const OrrEffect *effect, guint64 *version, GError **error)
{
  g_autofree char *format = orr_key_file_get_header_value (file, "format");
  g_autofree char *name = orr_key_file_get_header_value (file, "effect");

  if (!format || !name || !*name
      || !g_ascii_string_to_unsigned (format, 10, 1, G_MAXUINT64, version, nullptr))
    return orr_set_format_error (
        error, _ ("It is not an Orrery preset. One starts with the lines [Orrery], format=%d and effect=%s."),
        ORR_PRESET_FORMAT_VERSION, effect->name);
  if (*version > ORR_PRESET_FORMAT_VERSION)
    return orr_set_format_error (
        error, _ ("It is in format %s, from a newer Orrery; this one reads format %d. Update Orrery."),
        format, ORR_PRESET_FORMAT_VERSION);
  if (g_ascii_strcasecmp (name, effect->name) != 0)
    return orr_set_format_error (error, _ ("It is for orrery-%s, not orrery-%s. Use it there."), name,
                                 effect->name);
  return true;
}

/* Parses the value of KEY in GROUP into OVERRIDES. Fails if the parameter is unknown, set twice or not
 * storable in a preset, or if the value is invalid. */
static bool
read_argument (GKeyFile *file, const char *group, const char *key, OrrOverrides *overrides, GError **error)
{
  const OrrParam *param = orr_effect_find_param (overrides->values->effect, key);

  if (param && !orr_overrides_add (overrides, param))
    return orr_set_format_error (error, _ ("“%s” is set twice. Remove one of the lines."), param->name);
  if (param && !orr_preset_can_store (param))
    return orr_set_format_error (
        error, _ ("A preset cannot set “%s”. Remove the line, and give it as an argument."), param->name);

  g_autofree char *text = g_key_file_get_string (file, group, key, error);
  return text && orr_args_set_text (overrides->values, key, text, error);
}

/* The layer parameter NAME if GROUP is "Layer NAME"; otherwise nullptr. */
static const OrrParam *
find_layer_param (const OrrEffect *effect, const char *group)
{
  gsize prefix_length = strlen (ORR_PRESET_LAYER_GROUP_PREFIX);
  const OrrParam *param = g_ascii_strncasecmp (group, ORR_PRESET_LAYER_GROUP_PREFIX, prefix_length) == 0
                              ? orr_effect_find_param (effect, group + prefix_length)
                              : nullptr;

  return param && param->type == ORR_PARAM_BUFFER ? param : nullptr;
}

/* Adds the reference in GROUP to PRESET's layers, for PARAM. Fails if GROUP has no "name". */
static bool
read_layer_reference (GKeyFile *file, const char *group, const OrrParam *param, OrrPreset *preset,
                      GError **error)
{
  g_autofree char *uri = g_key_file_get_string (file, group, "uri", nullptr);
  OrrLayerReference *reference = g_new (OrrLayerReference, 1);

  *reference = (OrrLayerReference){ uri ? g_filename_from_uri (uri, nullptr, nullptr) : nullptr,
                                    g_key_file_get_string (file, group, "name", error),
                                    g_key_file_get_uint64 (file, group, "tattoo", nullptr) };
  g_hash_table_insert (preset->layers, (gpointer) param, reference);
  return reference->name != nullptr;
}

static const OrrParam *
find_catalog_param (const OrrEffect *effect, const char *name)
{
  const OrrParam *param = orr_effect_find_param (effect, name);

  return param && param->catalog ? param : nullptr;
}

/* Sets each auto catalog parameter of OVERRIDES to the entry that it selected when FILE was written, if it
 * would now select another. An entry of another choice is ignored, since the user has then edited the choice.
 * GROUP is the name of ORR_PRESET_SELECTED_GROUP in FILE. */
static void
restore_selected_entries (GKeyFile *file, const char *group, OrrOverrides *overrides)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, group, nullptr, nullptr);
  OrrArgs *values = overrides->values;
  g_autoptr (OrrArgs) resolved = orr_args_resolve (values);

  for (char **key = keys; *key; key++)
    {
      const OrrParam *param = find_catalog_param (values->effect, *key);
      g_autofree char *name = g_key_file_get_value (file, group, *key, nullptr);
      const OrrCatalogEntry *entry = param->catalog->find (name, nullptr);

      if (!orr_param_is_default (param, values)
          || (entry
              && (!orr_args_match_entry (values, param, entry)
                  || g_strcmp0 (entry->name, ORR_PARAM_VALUE (char *, param, resolved)) == 0)))
        continue;
      orr_overrides_add (overrides, param);
      orr_param_set_text (param, values, name, nullptr);
    }
}

/* Reads the keys of GROUP into PRESET. An unknown key outside the arguments group is an error, since ignoring
 * it would silently give a different result. */
static bool
read_group (GKeyFile *file, const char *group, OrrPreset *preset, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, group, nullptr, nullptr);
  const OrrParam *layer_param = find_layer_param (preset->overrides->values->effect, group);
  bool is_arguments_group = g_ascii_strcasecmp (group, ORR_PRESET_ARGUMENTS_GROUP) == 0;
  bool is_selected_group = g_ascii_strcasecmp (group, ORR_PRESET_SELECTED_GROUP) == 0;
  char **reserved_keys = layer_param ? (char *[]){ "name", "uri", "tattoo", nullptr }
                         : g_ascii_strcasecmp (group, ORR_HEADER_GROUP) == 0
                             ? (char *[]){ "format", "effect", nullptr }
                             : nullptr;

  for (char **key = keys; *key; key++)
    {
      if (orr_strv_find_case_insensitive (reserved_keys, *key))
        continue;
      if (is_selected_group && find_catalog_param (preset->overrides->values->effect, *key))
        continue;
      if (!is_arguments_group)
        return orr_set_format_error (error, _ ("“%s” is under [%s]. Move it under [%s]."), *key, group,
                                     ORR_PRESET_ARGUMENTS_GROUP);
      if (!read_argument (file, group, *key, preset->overrides, error))
        return false;
    }
  return !layer_param || read_layer_reference (file, group, layer_param, preset, error);
}

/* Marks as explicitly set the choices that a format 1 preset must not imply. That format's writer omitted
 * every default, including the "type", and kept inactive values: the dialog's last gradient and palette. It
 * always sampled a gradient at ORR_MAX_COLORS stops, so a shorter gradient was typed by the user, and does
 * imply its choice. */
static void
pin_format_1_choices (OrrOverrides *overrides)
{
  OrrArgs *values = overrides->values;

  ORR_EACH_PARAM (param, values->effect)
    {
      if (orr_param_can_be_implied (param))
        orr_overrides_add (overrides, param);
      if (orr_param_is_default (param, values))
        continue;
      if (param->type == ORR_PARAM_PALETTE
          || (param->type == ORR_PARAM_GRADIENT
              && ORR_PARAM_VALUE (GArray *, param, values)->len == ORR_MAX_COLORS))
        ORR_EACH_PARAM (choice, values->effect)
          if (orr_param_selects_source (choice, param))
            orr_overrides_add (overrides, choice);
    }
}

/* Adds the choices that the explicit arguments imply to OVERRIDES. */
static void
add_implied_choices (OrrOverrides *overrides)
{
  OrrArgs *merged = orr_args_merge (nullptr, overrides);

  ORR_EACH_PARAM (param, merged->effect)
    if (!orr_param_is_default (param, merged))
      orr_overrides_add (overrides, param);
  orr_args_free (overrides->values);
  overrides->values = merged;
}

/* Whether only the caller, and no preset, can set PARAM. */
static bool
is_caller_only (const OrrParam *param)
{
  return !orr_preset_can_store (param);
}

/* Whether PARAM needs no error from the preset alone: it is active in ARGS and lacks no source that a preset
 * could store, or arguments that only the caller can set, such as a layer, would activate it. */
static bool
depends_on_caller (const OrrParam *param, const OrrArgs *args)
{
  const OrrParam *source = orr_args_find_missing_source (args, param);

  if (orr_param_is_active (param, args))
    return !source || is_caller_only (source);

  g_autofree char *remedy = orr_param_describe_activation (param, args, is_caller_only);
  return remedy != nullptr;
}

/* Fills PRESET's inactive_errors. They are reported later, since the caller's arguments may activate those
 * parameters. */
static void
collect_inactive_errors (OrrPreset *preset)
{
  const OrrArgs *args = preset->overrides->values;

  ORR_EACH_PARAM (param, args->effect)
    {
      GError *inactive_error = nullptr;

      if (orr_overrides_contain (preset->overrides, param) && !depends_on_caller (param, args)
          && !orr_args_validate_param (args, param, &inactive_error))
        g_hash_table_insert (preset->inactive_errors, (gpointer) param, inactive_error);
    }
}

static OrrPreset *
create_empty_preset (const OrrEffect *effect)
{
  OrrPreset *preset = g_new (OrrPreset, 1);

  *preset = (OrrPreset){ orr_overrides_new (effect), orr_layer_table_new (),
                         g_hash_table_new_full (nullptr, nullptr, nullptr, (GDestroyNotify) g_error_free) };
  return preset;
}

/* Converts FILE to a preset of EFFECT, and migrates format 1. For ORR_PRESET_EDITABLE, it also adds the
 * implied choices, and from format 2 on collects the errors of inactive arguments. */
static OrrPreset *
read_key_file (GKeyFile *file, const OrrEffect *effect, OrrPresetKind kind, GError **error)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, nullptr);
  g_autoptr (OrrPreset) preset = create_empty_preset (effect);
  guint64 version = 0;

  if (!read_header (file, effect, &version, error))
    return nullptr;
  for (char **group = groups; *group; group++)
    if (!read_group (file, *group, preset, error))
      return nullptr;

  const char *selected_group = orr_strv_find_case_insensitive (groups, ORR_PRESET_SELECTED_GROUP);
  if (selected_group)
    restore_selected_entries (file, selected_group, preset->overrides);
  if (version == 1 && effect->migrate_format_1)
    effect->migrate_format_1 (preset->overrides);
  if (kind == ORR_PRESET_GENERATED)
    return g_steal_pointer (&preset);
  if (version == 1)
    pin_format_1_choices (preset->overrides);
  add_implied_choices (preset->overrides);
  if (version > 1)
    collect_inactive_errors (preset);
  return g_steal_pointer (&preset);
}

/* Whether an effect takes PARAM from PARENT, the arguments in a preset of its preset_parent. Lengths are
 * excluded, since the width of a frame is not that of a map. So is a frame count of 1, since a still does not
 * determine the length of a loop. */
static bool
is_inherited (const OrrParam *param, const OrrArgs *parent)
{
  return !(param->flags & ORR_PARAM_LENGTH)
         && (param->offset != offsetof (OrrArgs, frames) || parent->frames > 1);
}

/* Moves the value of SOURCE_KEY, if SOURCE has one, to DESTINATION_KEY in DESTINATION. */
static void
move_entry (GHashTable *source, const OrrParam *source_key, GHashTable *destination,
            const OrrParam *destination_key)
{
  gpointer value;

  if (g_hash_table_steal_extended (source, source_key, nullptr, &value))
    g_hash_table_insert (destination, (gpointer) destination_key, value);
}

/* Returns a preset of EFFECT with the inherited arguments of PARENT that EFFECT has parameters for. It moves
 * entries out of PARENT's tables. */
static OrrPreset *
inherit_preset (OrrPreset *parent, const OrrEffect *effect, GError **error)
{
  g_autoptr (OrrPreset) preset = create_empty_preset (effect);
  const OrrArgs *values = parent->overrides->values;

  ORR_EACH_PARAM (parent_param, values->effect)
    {
      const OrrParam *param = orr_effect_find_param (effect, parent_param->name);

      if (!param || !is_inherited (parent_param, values))
        continue;
      move_entry (parent->layers, parent_param, preset->layers, param);
      move_entry (parent->inactive_errors, parent_param, preset->inactive_errors, param);
      if (!orr_overrides_contain (parent->overrides, parent_param))
        continue;

      g_autofree char *text = orr_param_get_text (parent_param, values);
      orr_overrides_add (preset->overrides, param);
      if (!orr_param_set_text (param, preset->overrides->values, text, error))
        return nullptr;
    }
  return g_steal_pointer (&preset);
}

/* Does the work of orr_preset_parse(), without setting the origin or prefixing errors with it. */
static OrrPreset *
parse_text (const OrrEffect *effect, const char *text, gsize length, OrrPresetKind kind, GError **error)
{
  g_autoptr (GKeyFile) file = orr_key_file_parse (text, length, error);

  if (!file)
    return nullptr;

  const OrrEffect *parent_effect = effect->preset_parent;
  g_autofree char *name = orr_key_file_get_header_value (file, "effect");
  if (!parent_effect || !name || g_ascii_strcasecmp (name, parent_effect->name) != 0)
    return read_key_file (file, effect, kind, error);

  g_autoptr (OrrPreset) parent = read_key_file (file, parent_effect, kind, error);
  return parent ? inherit_preset (parent, effect, error) : nullptr;
}

OrrPreset *
orr_preset_parse (const OrrEffect *effect, const char *text, gsize length, OrrPresetKind kind,
                  const char *origin, GError **error)
{
  OrrPreset *preset = parse_text (effect, text, length, kind, error);

  if (preset)
    preset->origin = g_strdup (origin);
  else
    g_prefix_error (error, "%s: ", origin);
  return preset;
}

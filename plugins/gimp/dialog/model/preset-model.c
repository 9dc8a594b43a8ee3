#include "dialog/model/preset-model.h"
#include "call/layer-args.h"

static void
clear_entry (gpointer data)
{
  OrrPresetEntry *entry = data;

  g_free (entry->label);
  g_clear_pointer (&entry->preset, orr_preset_free);
  g_clear_pointer (&entry->args, orr_args_free);
  g_clear_pointer (&entry->layer_ids, g_bytes_unref);
}

static void
set_entry_settings (OrrPresetEntry *entry, const OrrArgs *args, GBytes *layer_ids)
{
  g_clear_pointer (&entry->args, orr_args_free);
  g_clear_pointer (&entry->layer_ids, g_bytes_unref);
  entry->args = orr_args_copy (args);
  entry->layer_ids = g_bytes_ref (layer_ids);
}

/* Appends an entry that is not a file. ARGS is nullptr for an entry that has no settings yet. */
static void
add_fixed_entry (OrrPresetModel *model, const char *label, const OrrArgs *args, GBytes *layer_ids)
{
  OrrPresetEntry entry = { g_strdup (label) };

  if (args)
    set_entry_settings (&entry, args, layer_ids);
  g_array_append_val (model->entries, entry);
  model->n_fixed_entries++;
}

/* Returns the defaults, overridden by the presentation values in PRESENTATION and then by PRESET. */
static OrrArgs *
merge_preset (const OrrPreset *preset, const OrrArgs *presentation)
{
  OrrArgs *args = orr_args_new (presentation->effect);

  ORR_EACH_PARAM (param, args->effect)
    if (orr_preset_is_presentation_param (param))
      orr_param_copy (param, args, presentation);
  orr_overrides_apply (preset->overrides, args);
  return args;
}

/* Whether applying ENTRY would leave the arguments CURRENT and their LAYER_IDS unchanged. Compares with
 * CURRENT_TEXT, the serialized CURRENT, which omits arguments that have no effect. */
static bool
entry_matches (const OrrPresetEntry *entry, const OrrArgs *current, const char *current_text,
               GBytes *layer_ids)
{
  if (!entry->preset && !(entry->args && g_bytes_equal (entry->layer_ids, layer_ids)))
    return false;

  g_autoptr (OrrArgs) args =
      entry->preset ? merge_preset (entry->preset, current) : orr_args_copy (entry->args);
  ORR_EACH_PARAM (param, args->effect)
    if (!orr_preset_can_store (param))
      orr_param_copy (param, args, current);

  g_autofree char *text = orr_preset_serialize (args, nullptr);
  return g_str_equal (text, current_text);
}

guint
orr_preset_model_find_match (OrrPresetModel *model, guint preferred_index)
{
  const OrrArgs *current = model->editor->args;
  g_autofree char *text = orr_preset_serialize (current, nullptr);
  g_autoptr (GBytes) layer_ids = orr_layer_args_get_ids (model->editor->call);

  if (preferred_index != ORR_PRESET_ENTRY_CUSTOM
      && entry_matches (orr_preset_model_get_entry (model, preferred_index), current, text, layer_ids))
    return preferred_index;
  for (guint i = ORR_PRESET_ENTRY_CUSTOM + 1; i < model->entries->len; i++)
    if (entry_matches (orr_preset_model_get_entry (model, i), current, text, layer_ids))
      return i;
  set_entry_settings (orr_preset_model_get_entry (model, ORR_PRESET_ENTRY_CUSTOM), current, layer_ids);
  return ORR_PRESET_ENTRY_CUSTOM;
}

OrrPresetModel *
orr_preset_model_new (OrrEditor *editor, const OrrArgs *recipe_args, GBytes *recipe_layer_ids)
{
  OrrPresetModel *model = g_new (OrrPresetModel, 1);
  g_autoptr (GBytes) no_layer_ids = g_bytes_new (nullptr, 0);
  g_autoptr (GBytes) last_layer_ids = orr_layer_args_get_ids (editor->call);
  g_autofree char *last_text = orr_preset_serialize (editor->args, nullptr);

  *model = (OrrPresetModel){ editor, g_array_new (false, false, sizeof (OrrPresetEntry)),
                             .presentation = orr_args_new (editor->call->effect) };
  g_array_set_clear_func (model->entries, clear_entry);
  add_fixed_entry (model, _ ("(Custom)"), nullptr, nullptr);
  if (recipe_args)
    add_fixed_entry (model, _ ("(This image)"), recipe_args, recipe_layer_ids);
  add_fixed_entry (model, _ ("(Defaults)"), model->presentation, no_layer_ids);
  if (!entry_matches (orr_preset_model_get_entry (model, model->entries->len - 1), editor->args, last_text,
                      last_layer_ids))
    add_fixed_entry (model, _ ("(Last used)"), editor->args, last_layer_ids);
  return model;
}

void
orr_preset_model_free (OrrPresetModel *model)
{
  g_array_unref (model->entries);
  orr_args_free (model->presentation);
  g_clear_pointer (&model->last_file_args, orr_args_free);
  g_free (model);
}

void
orr_preset_model_reload_files (OrrPresetModel *model)
{
  const OrrEffect *effect = model->editor->call->effect;
  g_auto (GStrv) names = orr_preset_list_names (orr_get_preset_directories (), effect);

  g_array_set_size (model->entries, model->n_fixed_entries);
  for (char **name = names; *name; name++)
    {
      OrrPresetEntry entry = { g_strdup (*name), true,
                               orr_load_preset_with_palette (effect, *name, nullptr) };
      g_array_append_val (model->entries, entry);
    }
}

/* Copies the editor's size, timing, style and output values to MODEL->presentation. A value that the last
 * preset file set is skipped, so that it does not carry over to the next preset. */
static void
update_presentation (OrrPresetModel *model)
{
  const OrrArgs *current = model->editor->args;

  ORR_EACH_PARAM (param, current->effect)
    if (orr_preset_is_presentation_param (param)
        && (!model->last_file_args || !orr_param_is_equal (param, current, model->last_file_args)))
      orr_param_copy (param, model->presentation, current);
}

OrrArgs *
orr_preset_model_merge_file (OrrPresetModel *model, guint index)
{
  const OrrPreset *preset = orr_preset_model_get_entry (model, index)->preset;

  update_presentation (model);
  return preset ? merge_preset (preset, model->presentation) : nullptr;
}

/* Reloads the file of ENTRY, which may have changed, and applies it. */
static bool
apply_file (OrrPresetModel *model, OrrPresetEntry *entry, GError **error)
{
  const OrrCall *call = model->editor->call;

  g_clear_pointer (&entry->preset, orr_preset_free);
  entry->preset = orr_load_preset_with_palette (call->effect, entry->label, error);
  if (!entry->preset)
    return false;
  update_presentation (model);

  g_autoptr (OrrArgs) args = merge_preset (entry->preset, model->presentation);
  if (!orr_preset_validate (entry->preset, args, error))
    return false;
  orr_call_write_args (call, args);
  g_clear_pointer (&model->last_file_args, orr_args_free);
  model->last_file_args = g_steal_pointer (&args);
  return true;
}

bool
orr_preset_model_apply (OrrPresetModel *model, guint index, GError **error)
{
  OrrPresetEntry *entry = orr_preset_model_get_entry (model, index);

  if (entry->is_file)
    return apply_file (model, entry, error);
  if (entry->args)
    {
      g_clear_pointer (&model->last_file_args, orr_args_free);
      orr_call_write_args (model->editor->call, entry->args);
      orr_layer_args_set_ids (model->editor->call, entry->layer_ids);
    }
  return true;
}

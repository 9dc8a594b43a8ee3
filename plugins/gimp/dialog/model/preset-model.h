/* The entries of the dialog's preset list: what each one sets, and which one the current settings match. */
#pragma once

#include "dialog/model/editor.h"

/* One entry of the list: a preset file, or a fixed entry such as “(Defaults)”. */
typedef struct
{
  char *label;
  bool is_file;      /* LABEL is then the preset's name */
  OrrPreset *preset; /* the parsed file; nullptr for a fixed entry or an unreadable file */
  OrrArgs *args;     /* a fixed entry's settings; nullptr while it has none */
  GBytes *layer_ids; /* the layer arguments of ARGS; see orr_layer_args_get_ids() */
} OrrPresetEntry;

/* The index of “(Custom)”, which is active when the settings match no other entry. Applying it restores the
 * last such settings. */
constexpr int ORR_PRESET_ENTRY_CUSTOM = 0;

/* The list of entries. Presentation values are those that control how a subject is delivered (size, timing,
 * style, outputs); see orr_preset_is_presentation_param(). */
typedef struct
{
  OrrEditor *editor;
  GArray *entries; /* of OrrPresetEntry: the fixed entries, then the files */
  guint n_fixed_entries;
  OrrArgs *presentation;   /* the defaults, with the presentation values that the user chose */
  OrrArgs *last_file_args; /* the result of the last applied entry if it was a file; else nullptr */
} OrrPresetModel;

/* Creates a model with only the fixed entries. RECIPE_ARGS and RECIPE_LAYER_IDS are the settings stored in
 * the call's image, for the entry “(This image)”, which is omitted if RECIPE_ARGS is nullptr. */
[[nodiscard]] OrrPresetModel *orr_preset_model_new (OrrEditor *editor, const OrrArgs *recipe_args,
                                                    GBytes *recipe_layer_ids);
void orr_preset_model_free (OrrPresetModel *model);
/* Replaces the file entries by the effect's current shipped and user presets. */
void orr_preset_model_reload_files (OrrPresetModel *model);

static inline OrrPresetEntry *
orr_preset_model_get_entry (const OrrPresetModel *model, guint index)
{
  return &g_array_index (model->entries, OrrPresetEntry, index);
}

/* The index of an entry that matches the editor's settings; PREFERRED_INDEX if that one does. If none
 * matches, stores the settings in the custom entry and returns its index. */
guint orr_preset_model_find_match (OrrPresetModel *model, guint preferred_index);
/* Returns the settings that applying the entry at INDEX would give, or nullptr unless it is a valid file. */
[[nodiscard]] OrrArgs *orr_preset_model_merge_file (OrrPresetModel *model, guint index);
/* Sets the editor's settings from the entry at INDEX. For a file, the user's presentation values stay unless
 * the file sets them. Fails if the file is unreadable or invalid. */
[[nodiscard]] bool orr_preset_model_apply (OrrPresetModel *model, guint index, GError **error);

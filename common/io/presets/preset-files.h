/* Finds, loads, saves and deletes named presets. Each is the file ROOT/EFFECT/NAME.preset. An effect also
 * accepts the presets of its parent, OrrEffect.preset_parent. */
#pragma once

#include "io/presets/preset.h"

/* The two root directories of presets. A user's preset shadows a shipped one with the same name. */
typedef struct
{
  char *user, *shipped;
} OrrPresetDirectories;

/* The sorted, distinct names of the presets of EFFECT and of its parent. */
[[nodiscard]] GStrv orr_preset_list_names (const OrrPresetDirectories *directories, const OrrEffect *effect);
/* Reads the preset NAME of EFFECT or of its parent. NAME is a preset's name in any letter case, or else the
 * path of a file. Returns nullptr if there is neither, or if the file is invalid. */
[[nodiscard]] OrrPreset *orr_preset_load (const OrrPresetDirectories *directories, const OrrEffect *effect,
                                          const char *name, GError **error);
/* Whether the user's directory has a preset NAME for EFFECT. */
bool orr_preset_is_user_defined (const OrrPresetDirectories *directories, const OrrEffect *effect,
                                 const char *name);
/* Writes ARGS to the user's directory, replacing any preset called NAME. Fails if NAME is not a portable file
 * name. */
[[nodiscard]] bool orr_preset_save (const OrrPresetDirectories *directories, const OrrArgs *args,
                                    const char *name, GError **error);
/* Deletes the file of EFFECT's preset NAME. Fails unless that is in the user's directory. */
[[nodiscard]] bool orr_preset_delete (const OrrPresetDirectories *directories, const OrrEffect *effect,
                                      const char *name, GError **error);

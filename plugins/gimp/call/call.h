/* One call of a procedure, and the conversion between its GimpProcedureConfig and OrrArgs. Main thread
 * only. */
#pragma once

#include <libgimp/gimp.h>

#include "core/scheduler.h"
#include "io/presets/preset-files.h"

/* The inputs of one procedure call. CONFIG has one property for each parameter of EFFECT, with the same name;
 * see config-values.h. */
typedef struct
{
  const OrrEffect *effect;
  GimpProcedure *procedure;
  GimpProcedureConfig *config;
  GimpRunMode run_mode;
  GimpImage *image;         /* may be nullptr for a generator, an effect that reads no layer */
  GimpDrawable **drawables; /* validated, bottom-most first, null-terminated; empty for a generator */
  int n_drawables;
} OrrCall;

/* Whether the call filters a frame set: several drawables, which are the frames of one animation. */
bool orr_call_has_frame_set (const OrrCall *call);
/* Returns the call's arguments: the values of the preset that “preset” names, if any, overridden by those set
 * in the config. Only a non-interactive call fails on an argument that has no effect. Also sets the preset's
 * layers in the config. “palette-file” is loaded into “palette”, and for a dialog also replaced in the
 * config. Layer pixels are cached, so a preview may call this on every change. */
[[nodiscard]] OrrArgs *orr_call_read_args (const OrrCall *call, GError **error);
/* Copies ARGS to the config, except for layers, files and ORR_PARAM_OUTPUT_OPTION arguments. */
void orr_call_write_args (const OrrCall *call, const OrrArgs *args);

/* Like orr_preset_load(), from the data directories, but also loads the preset's "palette-file". */
[[nodiscard]] OrrPreset *orr_load_preset_with_palette (const OrrEffect *effect, const char *name,
                                                       GError **error);

/* The "presets" subdirectories of the data directories (core/data-directories.h). */
const OrrPresetDirectories *orr_get_preset_directories (void);

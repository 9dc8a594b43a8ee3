/* Arguments as versioned text: preset files, and the settings that an image stores in a GIMP parasite. An
 * argument is active if it affects the result (core/activation.h). A choice is implied if setting another
 * argument selects it, as a gradient selects the color source "gradient" (core/validate.h). */
#pragma once

#include "core/overrides.h"

/* Identifies a layer across runs of GIMP. */
typedef struct
{
  char *file; /* the absolute path of its image, or nullptr if GIMP knew none */
  char *name;
  guint tattoo; /* GIMP's persistent ID within an XCF; 0 for other files */
} OrrLayerReference;

/* A parsed preset. */
typedef struct
{
  OrrOverrides *overrides; /* the arguments that it sets */
  GHashTable *layers;      /* OrrParam → OrrLayerReference, for the layer arguments that a parasite stores */
  /* OrrParam → GError, for each argument that is inactive under the preset alone. */
  GHashTable *inactive_errors;
  char *origin;    /* the prefix of error messages, such as the file's path */
  char *directory; /* of its file, or nullptr */
} OrrPreset;

/* Where a preset's text comes from. */
typedef enum : int
{
  ORR_PRESET_EDITABLE,  /* a file, which a user may have typed: implied choices are added, and arguments
                           validated */
  ORR_PRESET_GENERATED, /* a parasite, which only Orrery writes: its arguments are used as they are */
} OrrPresetKind;

/* An empty table for OrrPreset.layers, which owns its references. */
[[nodiscard]] GHashTable *orr_layer_table_new (void);

/* Whether a preset can set PARAM: false for layers, files and ORR_PARAM_OUTPUT_OPTION parameters. */
bool orr_preset_can_store (const OrrParam *param);
/* Whether PARAM controls how the result is presented (size, timing, style, outputs), and not what it
 * depicts. */
bool orr_preset_is_presentation_param (const OrrParam *param);

/* Returns the text of a preset with each storable, active argument of ARGS that differs from its default or
 * could be implied, and with the active layers in LAYERS, a table like OrrPreset.layers or nullptr. */
[[nodiscard]] char *orr_preset_serialize (const OrrArgs *args, GHashTable *layers);
/* Parses LENGTH bytes of TEXT as a preset of EFFECT or of its preset_parent. ORIGIN is the prefix of error
 * messages. Returns nullptr if the text is invalid. */
[[nodiscard]] OrrPreset *orr_preset_parse (const OrrEffect *effect, const char *text, gsize length,
                                           OrrPresetKind kind, const char *origin, GError **error);
void orr_preset_free (OrrPreset *preset);

/* Fails if an argument of PRESET is inactive both under the preset alone and in ARGS, which are the preset's
 * arguments merged with the caller's. */
[[nodiscard]] bool orr_preset_validate (const OrrPreset *preset, const OrrArgs *args, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPreset, orr_preset_free)

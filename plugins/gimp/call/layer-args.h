/* Layer arguments: those of type ORR_PARAM_BUFFER, which name an extra input layer such as a height map.
 * Loads and caches their pixels, and remembers their layers between calls. */
#pragma once

#include "call/call.h"

/* Sets PARAM in ARGS to the pixels of the layer in the config, if there is one. The pixels are cached. */
[[nodiscard]] bool orr_layer_arg_read (const OrrCall *call, const OrrParam *param, OrrArgs *args,
                                       GError **error);
/* Discards the cached pixels. Call this when the user may have edited the layers. */
void orr_layer_args_clear_cache (const OrrCall *call);

/* The layers that the arguments name, deleted ones included. The array holds a reference to each. */
[[nodiscard]] GPtrArray *orr_layer_args_list (const OrrCall *call);
/* An array of gint32 with the ID of each layer argument, or 0 where it is unset. Trailing zeros are
 * omitted. */
[[nodiscard]] GBytes *orr_layer_args_get_ids (const OrrCall *call);
/* Sets the layer arguments in the config from IDS, an array from orr_layer_args_get_ids(); nullptr unsets
 * all. An argument whose layer no longer exists is unset. Returns the last such parameter, or nullptr. */
const OrrParam *orr_layer_args_set_ids (const OrrCall *call, GBytes *ids);

/* Stores the IDs of the layer arguments in a parasite of IMAGE, the call's result. It lasts until GIMP quits,
 * and also covers layers in unsaved images, which have no file to refer to. */
void orr_layer_args_store_image_ids (const OrrCall *call, GimpImage *image);
/* Returns the IDs that were stored in the call's image; empty if there are none. */
[[nodiscard]] GBytes *orr_layer_args_load_image_ids (const OrrCall *call);

/* Moves the layer arguments from the config to a global parasite that lasts until GIMP quits. GIMP cannot
 * store layers in the last-used values, and warns about each one. */
void orr_layer_args_save_last_layers (const OrrCall *call);
/* Sets the layer arguments from that global parasite, if it names any. A deleted layer is an error for
 * GIMP_RUN_WITH_LAST_VALS, and is left unset otherwise. */
[[nodiscard]] bool orr_layer_args_restore_last_layers (const OrrCall *call, GError **error);

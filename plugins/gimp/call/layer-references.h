/* Identifies the layer arguments of a recipe (the settings stored in a generated image) by file and layer
 * name, so that the layers can be found after GIMP restarts. */
#pragma once

#include "call/call.h"

/* Returns a table for OrrPreset.layers, which maps each layer parameter that is set in the config to an
 * OrrLayerReference. */
[[nodiscard]] GHashTable *orr_layer_references_collect (const OrrCall *call);

/* Sets each layer argument of PRESET that is unset in the config, from an open image or else by loading its
 * file. Reports the first missing layer in ERROR, but still sets the others. */
[[nodiscard]] bool orr_layer_references_restore (const OrrCall *call, const OrrPreset *preset,
                                                 GError **error);

/* Opens a display for each image that orr_layer_references_restore() loaded and the config still uses, so
 * that Filters ▸ Repeat finds the image and the user can close it. */
void orr_layer_references_show_images (const OrrCall *call);
/* Deletes the images that orr_layer_references_restore() loaded and that have no display. */
void orr_layer_references_close_images (void);

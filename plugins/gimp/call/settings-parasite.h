/* Stores and reads an image's recipe: the arguments that generated it, as preset text in a parasite. */
#pragma once

#include "call/call.h"

/* The recipe of the call's image for the call's effect, or for the effect whose presets it inherits. Returns
 * nullptr if there is none, and also sets ERROR if it is unreadable. */
[[nodiscard]] OrrPreset *orr_call_read_recipe (const OrrCall *call, GError **error);
/* Stores ARGS, and references to the layers that the call's arguments name, as the recipe of IMAGE. */
void orr_call_store_recipe (const OrrCall *call, const OrrArgs *args, GimpImage *image);

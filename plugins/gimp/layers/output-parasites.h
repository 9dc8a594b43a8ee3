/* Reads and writes the parasites that identify a layer as an output: an extra image of a frame, such as its
 * normals or clouds. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* Marks LAYER as holding OUTPUT. Returns false if a libgimp call fails. */
[[nodiscard]] bool orr_layer_set_output (GimpLayer *layer, OrrOutput output);
/* The output that LAYER, in a frame group, holds. The name is interned, and is nullptr if LAYER is not an
 * output. */
OrrOutput orr_layer_get_output (GimpLayer *layer);

/* Whether version 1.0 marked IMAGE as having outputs, which it stored as top-level layers or groups. */
bool orr_image_has_legacy_outputs (GimpImage *image);
/* orr_layer_get_output() for a top-level layer of such an image. The output is named after the layer. */
OrrOutput orr_layer_get_legacy_output (GimpLayer *layer);

/* Frame groups. A frame with several outputs (images such as color, normals or clouds) is a layer group: its
 * color layer over one hidden layer for each other output. Those cannot be top-level layers, because GIMP's
 * playback and exporters treat each top-level layer as a frame, even a hidden one. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* Adds the white mask that GIF export needs. Call it after inserting the color layer. */
[[nodiscard]] bool orr_frame_group_add_mask (GimpLayer *group);
/* If GROUP has output layers and exactly one other child, returns that child; else nullptr. GROUP may be any
 * layer. */
GimpLayer *orr_frame_group_get_color_layer (GimpLayer *group);
/* Whether GROUP has no mask, or one that hides nothing. */
bool orr_frame_group_is_unmasked (GimpLayer *group);

/* Reads extra outputs such as normals (image-outputs.h) as version 1.0 stored them: a top-level layer for a
 * single frame, or a top-level group with a layer for each frame. */
#pragma once

#include "layers/image-outputs.h"

/* Sets SOURCE->layers, which is already allocated, to the layer of OUTPUT for each of FRAMES, an array of
 * OrrImageFrame. OUTPUT is a top-level layer, or a group, which becomes SOURCE->legacy_group. Fails if a
 * frame has no layer. */
[[nodiscard]] bool orr_legacy_output_match_frames (GimpLayer *output, const GArray *frames,
                                                   OrrOutputLayers *source, GError **error);

/* Finds the outputs that a generator stored in an image, and matches them to its frames. An output is one of
 * the images that each frame has, such as color, normals or clouds. */
#pragma once

#include "layers/image-frames.h"

/* The layers that hold one output. */
typedef struct
{
  GimpLayer **layers;      /* one for each frame */
  GimpLayer *legacy_group; /* the top-level group in which version 1.0 stored them; or nullptr */
} OrrOutputLayers;

/* All outputs of an image. Output 0 is the frames themselves, so SOURCES[0] is empty. */
typedef struct
{
  int n_outputs;
  OrrOutput outputs[ORR_MAX_OUTPUTS];
  OrrOutputLayers sources[ORR_MAX_OUTPUTS];
} OrrImageOutputs;

/* Fills LIST for FRAMES, an array of OrrImageFrame. Fails unless every frame has exactly one layer for each
 * output. The caller clears LIST, also after a failure. */
[[nodiscard]] bool orr_image_list_outputs (GimpImage *image, const GArray *frames, OrrImageOutputs *list,
                                           GError **error);
void orr_image_outputs_clear (OrrImageOutputs *list);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrImageOutputs, orr_image_outputs_clear)

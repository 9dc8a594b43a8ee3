/* Provides each frame of an image, and each of its extra outputs such as normals (image-outputs.h), as a
 * single layer. A layer that needs no compositing is returned directly; GIMP composites any other in a
 * duplicate of the image. */
#pragma once

#include "layers/image-outputs.h"

typedef struct OrrFrameCompositor OrrFrameCompositor;

/* IMAGE, TIMELINE (of OrrImageFrame) and OUTPUTS must outlive the compositor. */
[[nodiscard]] OrrFrameCompositor *orr_frame_compositor_new (GimpImage *image, const GArray *timeline,
                                                            const OrrImageOutputs *outputs);
void orr_frame_compositor_free (OrrFrameCompositor *self);

/* These return a layer that is valid until the next call, or nullptr if a libgimp call failed. The first
 * returns the color of the timeline's next frame that is not skipped. The second needs OUTPUT > 0, and may be
 * called only after all frames have been requested. */
[[nodiscard]] GimpLayer *orr_frame_compositor_get_next_frame (OrrFrameCompositor *self);
[[nodiscard]] GimpLayer *orr_frame_compositor_get_output (OrrFrameCompositor *self, int output, int frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrFrameCompositor, orr_frame_compositor_free)

/* Creates new images, and renders the frames of a plan, a prepared effect (core/effect.h), into one as
 * layers. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* Creates an empty image with undo disabled, grayscale if REFERENCE is. If REFERENCE is a layer, it has the
 * precision and profile of that layer's image; otherwise DEPTH and the default profile. REFERENCE may be
 * nullptr. Returns nullptr if GIMP cannot create the image. */
[[nodiscard]] GimpImage *orr_image_new_like (GimpDrawable *reference, int width, int height, OrrDepth depth);
/* Selects the top layer. GIMP selects the last inserted one, which is hidden in an image of maps or pages. */
void orr_image_select_top_layer (GimpImage *image);

/* Renders every frame and output of PLAN into a new image without a display; nullptr on failure. SOURCE is
 * the drawable that the effect reads, or nullptr. */
[[nodiscard]] GimpImage *orr_plan_render_to_image (const OrrPlan *plan, GimpDrawable *source, GError **error);

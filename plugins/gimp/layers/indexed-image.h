/* Converts a rendered image to indexed mode without changing any color. */
#pragma once

#include <libgimp/gimp.h>

#include "core/ramp-set.h"

/* Converts IMAGE, which is 8-bit RGBA and has no layer groups. The colormap has exactly the colors of the
 * visible pixels: those of RAMPS in their order, then the others from light to dark. RAMPS may be nullptr.
 * Fails if there are more than 256 colors, or if a pixel is translucent. */
[[nodiscard]] bool orr_image_convert_to_indexed (GimpImage *image, const OrrRampSet *ramps, GError **error);

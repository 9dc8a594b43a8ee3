/* Recognizes an image that GIMP's GIF loader made, whose layers follow GIF's disposal rules. */
#pragma once

#include "layers/frame-name.h"

/* Whether IMAGE appears to come from a GIF file. NAMES are the parsed names of its top-level layers, the
 * bottom one first. */
bool orr_image_is_gif_import (GimpImage *image, const OrrFrameName *names, int n_names);

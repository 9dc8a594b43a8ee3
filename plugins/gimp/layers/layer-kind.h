/* Recognizes text, vector and link layers, whose pixels GIMP renders from other data. */
#pragma once

#include <libgimp/gimp.h>

/* Whether writing pixels to DRAWABLE would rasterize it. */
bool orr_drawable_is_unrasterized (GimpDrawable *drawable);

/* Emulates GIMP's merge of a filter's result into a drawable: storage format, selection and locked
 * channels. */
#pragma once

#include "dialog/preview/source-layer.h"

/* Replaces BAND, a strip of rows of a filter's result in the format and coordinates of LAYER, by the pixels
 * that the drawable would hold. Fails only if out of memory. */
[[nodiscard]] bool orr_preview_merge_band (const OrrPreviewLayer *layer, const OrrPixels *band,
                                           GError **error);

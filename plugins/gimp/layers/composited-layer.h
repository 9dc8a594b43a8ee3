/* Provides a layer's pixels with its mask and non-destructive filters applied. The layer's buffer holds the
 * pixels without them, so GIMP composites the layer in a duplicate of the image. */
#pragma once

#include <libgimp/gimp.h>

#include "core/effect.h"

/* A drawable whose buffer holds the composited pixels of a layer. */
typedef struct
{
  GimpDrawable *drawable; /* its image's selection covers the same pixels as for the original layer */
  GimpImage *image_copy;  /* the duplicate image that owns DRAWABLE; nullptr if DRAWABLE is the original */
} OrrCompositedLayer;

bool orr_layer_has_filters (GimpLayer *layer);
bool orr_layer_has_mask_or_filters (GimpLayer *layer);
/* Makes each of ITEMS invisible. ITEMS is null-terminated, or is nullptr. */
void orr_items_hide (GimpItem **items);
/* Duplicates IMAGE with undo disabled and every top-level layer and channel hidden. An indexed image becomes
 * RGB. Returns nullptr if IMAGE has been closed. */
[[nodiscard]] GimpImage *orr_image_duplicate_hidden (GimpImage *image);

/* Composites DRAWABLE alone and at full opacity, even if it is hidden. Without a mask or filters, the result
 * is DRAWABLE itself, which may be nullptr. Otherwise it covers BOUNDS, in image coordinates, or the layer if
 * BOUNDS is nullptr. Fails if a floating selection would be lost. */
[[nodiscard]] bool orr_composited_layer_init (OrrCompositedLayer *composited, GimpDrawable *drawable,
                                              const OrrRect *bounds, GError **error);
/* Deletes the duplicate image, if there is one. */
void orr_composited_layer_clear (OrrCompositedLayer *composited);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrCompositedLayer, orr_composited_layer_clear)

#include "layers/composited-layer.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"

bool
orr_layer_has_filters (GimpLayer *layer)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (GIMP_DRAWABLE (layer));

  return filters && filters[0];
}

bool
orr_layer_has_mask_or_filters (GimpLayer *layer)
{
  return orr_layer_has_filters (layer) || gimp_layer_get_mask (layer);
}

void
orr_items_hide (GimpItem **items)
{
  for (; items && *items; items++)
    gimp_item_set_visible (*items, false);
}

GimpImage *
orr_image_duplicate_hidden (GimpImage *image)
{
  GimpImage *copy = image ? gimp_image_duplicate (image) : nullptr;

  if (!copy)
    return nullptr;
  gimp_image_undo_disable (copy);
  /* An indexed image cannot hold partial alpha. */
  if (gimp_image_get_base_type (copy) == GIMP_INDEXED)
    gimp_image_convert_rgb (copy);

  g_autofree GimpLayer **layers = gimp_image_get_layers (copy);
  g_autofree GimpChannel **channels = gimp_image_get_channels (copy);
  orr_items_hide ((GimpItem **) layers);
  orr_items_hide ((GimpItem **) channels);

  bool is_gray = gimp_image_get_base_type (copy) == GIMP_GRAY;
  for (int i = 0; i < (is_gray ? 1 : 3); i++)
    gimp_image_set_component_visible (copy, is_gray ? GIMP_CHANNEL_GRAY : GIMP_CHANNEL_RED + i, true);
  gimp_image_set_component_visible (copy, GIMP_CHANNEL_ALPHA, true);
  return copy;
}

/* The item of COPY at the same position in the layer tree as ITEM; tattoos cannot be used, since a duplicate
 * has new ones. Returns nullptr if a libgimp call fails. */
static GimpItem *
find_corresponding_item (GimpImage *copy, GimpItem *item)
{
  GimpItem *parent = gimp_item_get_parent (item);
  GimpItem *copied_parent = parent ? find_corresponding_item (copy, parent) : nullptr;
  GimpImage *image = gimp_item_get_image (item);

  if (!image || (parent && !copied_parent))
    return nullptr;

  g_autofree GimpItem **siblings =
      parent ? gimp_item_get_children (copied_parent) : (GimpItem **) gimp_image_get_layers (copy);
  int n_siblings = siblings ? (int) gimp_core_object_array_get_length ((GObject **) siblings) : 0;
  int position = gimp_image_get_item_position (image, item);

  return position >= 0 && position < n_siblings ? siblings[position] : nullptr;
}

/* Moves LAYER to the top level of COPY, and makes it visible at full opacity. */
static void
isolate_layer (GimpImage *copy, GimpLayer *layer)
{
  gimp_image_reorder_item (copy, GIMP_ITEM (layer), nullptr, 0);
  gimp_item_set_visible (GIMP_ITEM (layer), true);
  gimp_layer_set_opacity (layer, 100);
  if (gimp_layer_get_mask (layer))
    gimp_layer_set_show_mask (layer, false);
}

/* Composites LAYER alone in a duplicate of its image that is resized to BOUNDS, in image coordinates. The
 * result's drawable is nullptr if a libgimp call fails. */
static OrrCompositedLayer
composite_layer (GimpDrawable *layer, OrrRect bounds)
{
  GimpImage *copy = orr_image_duplicate_hidden (gimp_item_get_image (GIMP_ITEM (layer)));
  GimpItem *copied_layer = copy ? find_corresponding_item (copy, GIMP_ITEM (layer)) : nullptr;

  if (!copied_layer)
    return (OrrCompositedLayer){ nullptr, copy };
  isolate_layer (copy, GIMP_LAYER (copied_layer));
  gimp_image_resize (copy, bounds.width, bounds.height, -bounds.x, -bounds.y);

  GimpLayer *result = gimp_layer_new_from_visible (copy, copy, "shown");
  if (result)
    gimp_image_insert_layer (copy, result, nullptr, 0);
  return (OrrCompositedLayer){ GIMP_DRAWABLE (result), copy };
}

bool
orr_composited_layer_init (OrrCompositedLayer *composited, GimpDrawable *drawable, const OrrRect *bounds,
                           GError **error)
{
  *composited = (OrrCompositedLayer){ drawable };
  if (drawable && !gimp_item_is_valid (GIMP_ITEM (drawable)))
    return orr_set_closed_error (error);
  if (!GIMP_IS_LAYER (drawable))
    return true;

  /* GIMP shows floating pixels through a filter on their target, which it can neither list nor copy. */
  GimpDrawable *floating_target =
      gimp_image_floating_sel_attached_to (gimp_item_get_image (GIMP_ITEM (drawable)));
  if (floating_target == drawable)
    return orr_set_floating_selection_error (error);
  if (!orr_layer_has_mask_or_filters (GIMP_LAYER (drawable)))
    return true;
  if (floating_target && gimp_layer_is_floating_sel (GIMP_LAYER (drawable)))
    return orr_set_floating_selection_error (error);
  *composited = composite_layer (drawable, bounds ? *bounds : orr_drawable_get_bounds (drawable));
  return composited->drawable || orr_set_closed_error (error);
}

void
orr_composited_layer_clear (OrrCompositedLayer *composited)
{
  if (composited->image_copy)
    gimp_image_delete (composited->image_copy);
}

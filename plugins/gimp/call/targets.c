#include "call/targets.h"
#include "base/errors.h"
#include "layers/frame-group.h"
#include "layers/layer-kind.h"

/* Sets an ORR_ERROR_ARGUMENT that names ITEM, and returns false. */
static bool
set_item_error (gpointer item, const char *reason, GError **error)
{
  g_autofree char *name = gimp_item_get_name (item);

  /* TRANSLATORS: a layer's name, then sentences that give the cause and the remedy. */
  g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT, _ ("Cannot use “%s”. %s"), name, reason);
  return false;
}

/* Walks the layer tree LAYERS from the bottom, and moves each member of REMAINING to ORDERED. Frees
 * LAYERS. */
static void
collect_from_bottom (GimpItem **layers, GHashTable *remaining, GPtrArray *ordered)
{
  for (gsize i = layers ? gimp_core_object_array_get_length ((GObject **) layers) : 0; i-- > 0;)
    {
      if (GIMP_IS_GROUP_LAYER (layers[i]))
        collect_from_bottom (gimp_item_get_children (layers[i]), remaining, ordered);
      if (g_hash_table_remove (remaining, layers[i]))
        g_ptr_array_add (ordered, layers[i]);
    }
  g_free (layers);
}

/* Stores DRAWABLES in CALL without duplicates: layers from the bottom, then masks and channels in their given
 * order. */
static void
store_in_frame_order (OrrCall *call, GimpDrawable **drawables)
{
  g_autoptr (GHashTable) remaining = g_hash_table_new (nullptr, nullptr);
  GPtrArray *ordered = g_ptr_array_new ();

  for (GimpDrawable **drawable = drawables; *drawable; drawable++)
    g_hash_table_add (remaining, *drawable);
  if (g_hash_table_size (remaining) > 1)
    collect_from_bottom ((GimpItem **) gimp_image_get_layers (call->image), remaining, ordered);
  for (GimpDrawable **drawable = drawables; *drawable; drawable++)
    if (g_hash_table_remove (remaining, *drawable))
      g_ptr_array_add (ordered, *drawable);
  call->n_drawables = (int) ordered->len;
  g_ptr_array_add (ordered, nullptr);
  call->drawables = (GimpDrawable **) g_ptr_array_free (ordered, false);
}

/* Returns a copy of DRAWABLES. If there are several, they are frames to filter in place, so each frame group
 * (layers/frame-group.h) is replaced by its color layer. */
static GimpDrawable **
resolve_frame_groups (GimpDrawable **drawables)
{
  gsize n_drawables = gimp_core_object_array_get_length ((GObject **) drawables);
  GimpDrawable **resolved = g_memdup2 (drawables, (n_drawables + 1) * sizeof *drawables);

  for (gsize i = 0; n_drawables > 1 && i < n_drawables; i++)
    {
      GimpLayer *color_layer = GIMP_IS_GROUP_LAYER (resolved[i])
                                   ? orr_frame_group_get_color_layer (GIMP_LAYER (resolved[i]))
                                   : nullptr;

      if (color_layer)
        resolved[i] = GIMP_DRAWABLE (color_layer);
    }
  return resolved;
}

bool
orr_call_set_drawables (OrrCall *call, GimpDrawable **drawables, GError **error)
{
  OrrEffectKind kind = call->effect->kind;
  GimpDrawable *no_drawables[] = { nullptr };

  if (kind == ORR_GENERATOR || !drawables)
    drawables = no_drawables;
  if (kind != ORR_GENERATOR && !call->image)
    return orr_set_argument_error (_ ("No image was given. Open one, or pass it as “image”."), error);
  for (GimpDrawable **drawable = drawables; *drawable; drawable++)
    if (gimp_item_get_image (GIMP_ITEM (*drawable)) != call->image)
      return set_item_error (*drawable, _ ("It belongs to another image. Pass that one as “image”."), error);

  g_autofree GimpDrawable **resolved = resolve_frame_groups (drawables);
  store_in_frame_order (call, resolved);
  if (call->n_drawables == 0 && (kind == ORR_FILTER || kind == ORR_CONVERTER))
    return orr_set_argument_error (_ ("No layer was given. Select one, or pass it in “drawables”."), error);
  if (call->n_drawables > 1 && kind == ORR_CONVERTER)
    return orr_set_argument_error (_ ("Several layers were given, and this reads one. Select only one."),
                                   error);
  return true;
}

bool
orr_call_check_targets_exist (const OrrCall *call, GError **error)
{
  if (call->effect->kind != ORR_GENERATOR && !gimp_image_is_valid (call->image))
    return orr_set_argument_error (_ ("The image has been closed. Open it and try again."), error);
  for (int i = 0; call->effect->kind != ORR_EXPORTER && i < call->n_drawables; i++)
    if (!gimp_item_is_valid (GIMP_ITEM (call->drawables[i])))
      return orr_set_argument_error (_ ("A selected layer has been deleted. Select another and try again."),
                                     error);
  return true;
}

/* A mask inherits the lock of its layer, and a layer inherits the locks of its ancestor groups. */
bool
orr_drawable_check_unlocked (GimpDrawable *drawable, GError **error)
{
  GimpItem *item = GIMP_IS_LAYER_MASK (drawable)
                       ? GIMP_ITEM (gimp_layer_from_mask (GIMP_LAYER_MASK (drawable)))
                       : GIMP_ITEM (drawable);

  for (; item; item = gimp_item_get_parent (item))
    if (gimp_item_get_lock_content (item))
      return set_item_error (item, _ ("Its pixels are locked. Unlock them in the Layers dialog."), error);
  return true;
}

bool
orr_drawable_check_writable (GimpDrawable *drawable, GError **error)
{
  if (GIMP_IS_GROUP_LAYER (drawable))
    return set_item_error (
        drawable,
        _ ("A group has no pixels of its own. Select the layers in it, merge it, or keep the "
           "filter editable."),
        error);
  if (orr_drawable_is_unrasterized (drawable))
    return set_item_error (
        drawable,
        _ ("Changing the pixels of a text, vector or link layer would rasterize it. Keep the "
           "filter editable, or rasterize the layer first with the Layer menu."),
        error);
  if (gimp_drawable_is_indexed (drawable))
    return set_item_error (
        drawable, _ ("An indexed image cannot hold the new colors. Convert it with Image ▸ Mode ▸ RGB."),
        error);
  return orr_drawable_check_unlocked (drawable, error);
}

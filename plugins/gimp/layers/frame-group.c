#include "layers/frame-group.h"
#include "layers/output-parasites.h"

/* GIMP's GIF export fails on groups, which it cannot convert to indexed. But it first merges each group that
 * has a mask, so a white mask makes the group an ordinary frame. */
bool
orr_frame_group_add_mask (GimpLayer *group)
{
  GimpLayerMask *mask = gimp_layer_create_mask (group, GIMP_ADD_MASK_WHITE);

  return mask && gimp_layer_add_mask (group, mask) && gimp_layer_set_edit_mask (group, false);
}

GimpLayer *
orr_frame_group_get_color_layer (GimpLayer *group)
{
  g_autofree GimpItem **children =
      GIMP_IS_GROUP_LAYER (group) ? gimp_item_get_children (GIMP_ITEM (group)) : nullptr;
  GimpLayer *color_layer = nullptr;
  bool has_outputs = false;

  for (GimpItem **child = children; child && *child; child++)
    if (orr_layer_get_output (GIMP_LAYER (*child)).name)
      has_outputs = true;
    else if (color_layer)
      return nullptr;
    else
      color_layer = GIMP_LAYER (*child);
  return has_outputs ? color_layer : nullptr;
}

bool
orr_frame_group_is_unmasked (GimpLayer *group)
{
  GimpLayerMask *mask = gimp_layer_get_mask (group);
  g_autoptr (GeglBuffer) buffer = mask ? gimp_drawable_get_buffer (GIMP_DRAWABLE (mask)) : nullptr;

  if (!buffer)
    return !mask;

  GeglBufferIterator *tiles = gegl_buffer_iterator_new (buffer, nullptr, 0, babl_format ("Y u16"),
                                                        GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 1);
  guint16 common_bits = G_MAXUINT16;
  while (gegl_buffer_iterator_next (tiles))
    for (int i = 0; i < tiles->length; i++)
      common_bits &= ((const guint16 *) tiles->items[0].data)[i];
  return common_bits == G_MAXUINT16;
}

/* Version 1.0 did not record the frame of an output layer, but tattoos (GIMP's persistent item IDs) increase
 * in order of creation, and an XCF keeps them. That order was all frames, then for each output its first
 * layer, its group and its other layers. A copied layer or a duplicated image has new tattoos, and is matched
 * by the number in its name. */
#include "layers/legacy-outputs.h"
#include "layers/frame-name.h"

constexpr int FIRST_FRAME_TATTOO = 2; /* the selection has 1 */

/* Returns a table from each frame's tattoo to that frame's layer among CHILDREN, the children of GROUP. It is
 * empty unless GROUP has its original tattoos. */
static GHashTable *
index_by_frame_tattoo (GimpLayer *group, GimpItem **children)
{
  GHashTable *table = g_hash_table_new (nullptr, nullptr);
  guint group_tattoo = gimp_item_get_tattoo (GIMP_ITEM (group));
  bool has_first = false, has_earlier = false;

  for (GimpItem **child = children; child && *child; child++)
    {
      guint tattoo = gimp_item_get_tattoo (*child);
      bool is_first = tattoo + 1 == group_tattoo;
      guint frame_tattoo = FIRST_FRAME_TATTOO + (is_first ? 0 : tattoo - group_tattoo);

      has_first |= is_first;
      has_earlier |= tattoo + 1 < group_tattoo;
      if (frame_tattoo < group_tattoo)
        g_hash_table_insert (table, GUINT_TO_POINTER (frame_tattoo), *child);
    }
  /* In the original, exactly one child has a lower tattoo than its group. In a copy, all or none do. */
  if (!has_first || has_earlier)
    g_hash_table_remove_all (table);
  return table;
}

/* Maps the number in the name of each of CHILDREN to that layer. */
static GHashTable *
index_by_number (GimpItem **children)
{
  GHashTable *table = g_hash_table_new (nullptr, nullptr);

  for (GimpItem **child = children; child && *child; child++)
    g_hash_table_insert (table, GINT_TO_POINTER (orr_layer_parse_name (GIMP_LAYER (*child)).number), *child);
  return table;
}

bool
orr_legacy_output_match_frames (GimpLayer *output, const GArray *frames, OrrOutputLayers *source,
                                GError **error)
{
  if (!GIMP_IS_GROUP_LAYER (output))
    {
      for (guint i = 0; i < frames->len; i++)
        source->layers[i] = output;
      return true;
    }

  g_autofree GimpItem **children = gimp_item_get_children (GIMP_ITEM (output));
  g_autoptr (GHashTable) by_tattoo = index_by_frame_tattoo (output, children);
  g_autoptr (GHashTable) by_number = index_by_number (children);

  source->legacy_group = output;
  for (guint i = 0; i < frames->len; i++)
    {
      GimpLayer *frame = g_array_index (frames, OrrImageFrame, i).layer;
      GimpLayer *layer =
          g_hash_table_lookup (by_tattoo, GUINT_TO_POINTER (gimp_item_get_tattoo (GIMP_ITEM (frame))));

      if (!layer)
        layer = g_hash_table_lookup (by_number, GINT_TO_POINTER (orr_layer_parse_name (frame).number));
      if (!layer)
        {
          g_autofree char *group_name = gimp_item_get_name (GIMP_ITEM (output)),
                          *name = gimp_item_get_name (GIMP_ITEM (frame));
          g_set_error (
              error, ORR_ERROR, ORR_ERROR_ARGUMENT,
              _ ("“%s” has no layer with the number of “%s”. Add one, or delete the group or the frame."),
              group_name, name);
          return false;
        }
      source->layers[i] = layer;
    }
  return true;
}

#include "input.h"

static bool
is_operation (GeglNode *node, const char *operation_name)
{
  return node && g_strcmp0 (gegl_node_get_operation (node), operation_name) == 0;
}

/* In GIMP, each filter is a subgraph: input, translate, crop or nop, operation. Returns the translate node,
 * or nullptr for any other graph. */
static GeglNode *
find_translate_node (GeglOperation *operation)
{
  GeglNode *crop = gegl_operation_get_source_node (operation, "input");
  GeglNode *filter = crop ? gegl_node_get_parent (crop) : nullptr;

  if (!filter || !gegl_node_has_pad (filter, "input")
      || !(is_operation (crop, "gegl:crop") || is_operation (crop, "gegl:nop")))
    return nullptr;

  GeglNode *translate = gegl_node_get_producer (crop, "input", nullptr);
  if (!is_operation (translate, "gegl:translate"))
    return nullptr;
  return gegl_node_get_producer (translate, "input", nullptr) == gegl_node_get_input_proxy (filter, "input")
             ? translate
             : nullptr;
}

OrrRect
orr_input_get_layer_bounds (GeglOperation *operation, OrrRect declared_bounds)
{
  GeglNode *translate = find_translate_node (operation);
  /* In GIMP's graph, the whole layer is the input of the crop node. */
  GeglOperation *consumer =
      translate ? gegl_node_get_gegl_operation (gegl_operation_get_source_node (operation, "input"))
                : operation;
  const GeglRectangle *bounding_box = gegl_operation_source_get_bounding_box (consumer, "input");

  if (!translate && declared_bounds.width > 0 && declared_bounds.height > 0)
    return declared_bounds;
  if (!bounding_box || gegl_rectangle_is_infinite_plane (bounding_box))
    return (OrrRect){};
  return (OrrRect){ bounding_box->x, bounding_box->y, bounding_box->width, bounding_box->height };
}

/* Returns a new reference to the buffer that is the input of NODE, directly or through gegl:nop nodes; or
 * nullptr. A layer group has none, since its pixels are rendered on demand. */
static GeglBuffer *
get_stored_buffer (GeglNode *node)
{
  GeglBuffer *buffer = nullptr;

  do
    node = gegl_operation_get_source_node (gegl_node_get_gegl_operation (node), "input");
  while (is_operation (node, "gegl:nop"));
  if (is_operation (node, "gimp:buffer-source-validate") || is_operation (node, "gegl:buffer-source"))
    gegl_node_get (node, "buffer", &buffer, nullptr);
  if (buffer && g_object_get_data (G_OBJECT (buffer), "gimp-tile-handler-validate"))
    g_clear_object (&buffer);
  return buffer;
}

GeglBuffer *
orr_input_get_uncropped (GeglOperation *operation, OrrRect layer, const GeglRectangle *required)
{
  bool is_cropped =
      !gegl_rectangle_contains (gegl_operation_source_get_bounding_box (operation, "input"), required);
  GeglNode *translate = is_cropped ? find_translate_node (operation) : nullptr;

  if (!translate)
    return nullptr;

  g_autoptr (GeglBuffer) stored = get_stored_buffer (translate);
  if (!stored)
    {
      GeglBuffer *rendered = gegl_buffer_new (required, gegl_operation_get_format (operation, "input"));

      gegl_node_blit_buffer (translate, rendered, required, 0, GEGL_ABYSS_NONE);
      return rendered;
    }

  const GeglRectangle *extent = gegl_buffer_get_extent (stored);
  return g_object_new (GEGL_TYPE_BUFFER, "source", stored, "x", layer.x, "y", layer.y, "width", layer.width,
                       "height", layer.height, "shift-x", extent->x - layer.x, "shift-y", extent->y - layer.y,
                       nullptr);
}

#include "layers/image-outputs.h"
#include "base/errors.h"
#include "layers/legacy-outputs.h"
#include "layers/output-parasites.h"

/* Appends OUTPUT to LIST, and returns its N_FRAMES layers, all nullptr. Fails if LIST already has
 * ORR_MAX_OUTPUTS. */
static OrrOutputLayers *
add_output (OrrImageOutputs *list, OrrOutput output, guint n_frames, GError **error)
{
  if (list->n_outputs == ORR_MAX_OUTPUTS)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                   _ ("“%s” is past the limit of %d passes or parts. Delete one."), output.name,
                   ORR_MAX_OUTPUTS - 1);
      return nullptr;
    }
  list->outputs[list->n_outputs] = output;
  list->sources[list->n_outputs].layers = g_new0 (GimpLayer *, n_frames);
  return &list->sources[list->n_outputs++];
}

static OrrOutputLayers *
find_or_add_output (OrrImageOutputs *list, OrrOutput output, guint n_frames, GError **error)
{
  for (int i = 1; i < list->n_outputs; i++)
    if (g_str_equal (list->outputs[i].name, output.name))
      return &list->sources[i];
  return add_output (list, output, n_frames, error);
}

/* Adds the output layers in the frame at INDEX to LIST. Fails if the frame has two layers for one output. */
static bool
collect_from_frame (OrrImageOutputs *list, const GArray *frames, guint index, GError **error)
{
  GimpItem *frame = GIMP_ITEM (g_array_index (frames, OrrImageFrame, index).layer);
  g_autofree GimpItem **children = GIMP_IS_GROUP_LAYER (frame) ? gimp_item_get_children (frame) : nullptr;

  for (gsize i = children ? gimp_core_object_array_get_length ((GObject **) children) : 0; i-- > 0;)
    {
      OrrOutput output = orr_layer_get_output (GIMP_LAYER (children[i]));
      if (!output.name)
        continue;

      OrrOutputLayers *source = find_or_add_output (list, output, frames->len, error);
      if (!source)
        return false;
      if (source->layers[index])
        {
          g_autofree char *name = gimp_item_get_name (frame);
          g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                       _ ("“%s” has two layers for the output “%s”. Merge them, or delete one."), name,
                       output.name);
          return false;
        }
      source->layers[index] = GIMP_LAYER (children[i]);
    }
  return true;
}

/* Fails if a frame lacks one of the outputs in LIST. */
static bool
check_complete (const OrrImageOutputs *list, const GArray *frames, GError **error)
{
  for (int output = 1; output < list->n_outputs; output++)
    for (guint i = 0; i < frames->len; i++)
      if (!list->sources[output].layers[i])
        {
          g_autofree char *name =
              gimp_item_get_name (GIMP_ITEM (g_array_index (frames, OrrImageFrame, i).layer));
          g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                       _ ("“%s” has no layer for the output “%s”, which other frames have. Copy one into its "
                          "group, or delete the frame."),
                       name, list->outputs[output].name);
          return false;
        }
  return true;
}

/* Adds to LIST the outputs that version 1.0 stored as top-level layers or groups of IMAGE. */
static bool
collect_legacy_outputs (OrrImageOutputs *list, GimpImage *image, const GArray *frames, GError **error)
{
  g_autofree GimpLayer **layers =
      orr_image_has_legacy_outputs (image) ? gimp_image_get_layers (image) : nullptr;

  for (gsize i = layers ? gimp_core_object_array_get_length ((GObject **) layers) : 0; i-- > 0;)
    {
      OrrOutput output = orr_layer_get_legacy_output (layers[i]);
      if (!output.name)
        continue;

      OrrOutputLayers *source = add_output (list, output, frames->len, error);
      if (!source || !orr_legacy_output_match_frames (layers[i], frames, source, error))
        return false;
    }
  return true;
}

bool
orr_image_list_outputs (GimpImage *image, const GArray *frames, OrrImageOutputs *list, GError **error)
{
  bool ok = true;

  *list = (OrrImageOutputs){ 1, { { "color" } } };
  for (guint i = 0; ok && i < frames->len; i++)
    ok = collect_from_frame (list, frames, i, error);
  ok = ok && check_complete (list, frames, error) && collect_legacy_outputs (list, image, frames, error);
  if (gimp_image_is_valid (image))
    return ok;
  g_clear_error (error);
  return orr_set_closed_error (error);
}

void
orr_image_outputs_clear (OrrImageOutputs *list)
{
  for (int i = 0; i < list->n_outputs; i++)
    g_clear_pointer (&list->sources[i].layers, g_free);
}

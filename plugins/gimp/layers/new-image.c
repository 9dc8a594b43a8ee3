#include "layers/new-image.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "base/progress.h"
#include "layers/layer-stack.h"

/* A render target (OrrSink) that writes each output of each frame to a new layer. */
typedef struct
{
  OrrSink parent;
  const OrrPlan *plan;
  GimpImage *image;
  OrrLayerStack *stack;
  GimpItem *source_item; /* a filter's input drawable, or nullptr */
  bool has_selection;    /* each frame starts as a copy of the source, and only its selected pixels change */
  /* The layers being written and their buffers, indexed by the frame modulo ORR_MAX_BATCH_FRAMES. */
  GimpDrawable *open_layers[ORR_MAX_BATCH_FRAMES];
  GeglBuffer *buffers[ORR_MAX_BATCH_FRAMES];
  const Babl *format; /* of the rendered blocks */
  GeglBuffer *source; /* the pixels of SOURCE_ITEM */
  const Babl *source_format;
} NewImageSink;

GimpImage *
orr_image_new_like (GimpDrawable *reference, int width, int height, OrrDepth depth)
{
  static const GimpPrecision precisions[] = {
    [ORR_U8] = GIMP_PRECISION_U8_NON_LINEAR,
    [ORR_U16] = GIMP_PRECISION_U16_NON_LINEAR,
    [ORR_FLOAT] = GIMP_PRECISION_FLOAT_NON_LINEAR,
  };
  GimpImage *original =
      reference && GIMP_IS_LAYER (reference) ? gimp_item_get_image (GIMP_ITEM (reference)) : nullptr;
  GimpImageBaseType type = reference && gimp_drawable_is_gray (reference) ? GIMP_GRAY : GIMP_RGB;
  GimpImage *image = gimp_image_new_with_precision (
      width, height, type, original ? gimp_image_get_precision (original) : precisions[depth]);
  g_autoptr (GimpColorProfile) profile = original ? gimp_image_get_color_profile (original) : nullptr;

  if (!image)
    return nullptr;
  gimp_image_undo_disable (image);
  if (profile)
    gimp_image_set_color_profile (image, profile);
  return image;
}

void
orr_image_select_top_layer (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  if (layers && layers[0])
    gimp_image_set_selected_layers (image, (const GimpLayer *[]){ layers[0], nullptr });
}

/* Creates the layer for OUTPUT and FRAME, and opens its buffer. If there is a selection, copies the source to
 * the layer and opens its shadow buffer, which GIMP merges through the selection. Returns false if a libgimp
 * call fails. */
static bool
open_frame (NewImageSink *self, int output, int frame)
{
  GimpDrawable *layer = GIMP_DRAWABLE (orr_layer_stack_add (self->stack, output, frame));
  GeglBuffer **buffer = &self->buffers[frame % ORR_MAX_BATCH_FRAMES];

  self->open_layers[frame % ORR_MAX_BATCH_FRAMES] = layer;
  if (!layer || !(*buffer = gimp_drawable_get_buffer (layer)))
    return false;
  if (self->has_selection)
    {
      if (!gimp_item_is_valid (self->source_item))
        return false;
      gegl_buffer_copy (self->source, nullptr, GEGL_ABYSS_NONE, *buffer, nullptr);
      g_object_unref (*buffer);
      if (!(*buffer = gimp_drawable_get_shadow_buffer (layer)))
        return false;
    }
  if (!self->format)
    self->format = orr_drawable_get_rgba_format (layer, ORR_READ_NATIVE_SPACE, self->parent.depth);
  return self->format != nullptr;
}

/* Flushes the buffer of FRAME, and merges it if it is a shadow buffer. */
static bool
close_frame (NewImageSink *self, int output, int frame)
{
  GimpDrawable *layer = self->open_layers[frame % ORR_MAX_BATCH_FRAMES];

  g_clear_object (&self->buffers[frame % ORR_MAX_BATCH_FRAMES]);
  if (self->has_selection
      && !(gimp_drawable_merge_shadow (layer, false) && gimp_drawable_free_shadow (layer)))
    return false;
  /* Invalidates what a frame group may have cached of the empty layer. */
  return output > 0 || self->plan->n_outputs == 1
         || gimp_drawable_update (layer, 0, 0, self->plan->width, self->plan->height);
}

/* The OrrSink.write callback: writes BLOCK to the layer of OUTPUT and FRAME. The top-left block creates the
 * layer, while the workers render the next blocks, and the bottom-right one closes it. */
static bool
write_block (OrrSink *sink, int output, int frame, const OrrPixels *block, GError **error)
{
  NewImageSink *self = (NewImageSink *) sink;
  OrrRect rect = block->rect;

  /* GIMP kills a plug-in that transfers a tile of a deleted drawable. One check covers a batch of frames. */
  if ((frame % ORR_MAX_BATCH_FRAMES == 0 && !gimp_image_is_valid (self->image))
      || (rect.x == 0 && rect.y == 0 && !open_frame (self, output, frame)))
    return orr_set_closed_error (error);
  (self->has_selection ? orr_gegl_buffer_write_shadow : orr_gegl_buffer_write) (
      self->buffers[frame % ORR_MAX_BATCH_FRAMES], self->format, block);
  if (rect.x + rect.width == self->plan->width && rect.y + rect.height == self->plan->height)
    return close_frame (self, output, frame) || orr_set_closed_error (error);
  return true;
}

static bool
read_source (OrrSink *sink, const OrrPixels *pixels, GError **error)
{
  NewImageSink *self = (NewImageSink *) sink;

  if (!gimp_item_is_valid (self->source_item)
      || !orr_gegl_buffer_read (self->source, self->source_format, pixels))
    return orr_set_closed_error (error);
  return true;
}

static GeglBuffer *
get_selection_buffer (GimpImage *image)
{
  GimpSelection *selection = gimp_image_get_selection (image);

  return selection ? gimp_drawable_get_buffer (GIMP_DRAWABLE (selection)) : nullptr;
}

/* Copies the part of the selection of ORIGINAL that covers SOURCE to the selection of IMAGE. */
static bool
copy_selection (GimpImage *original, GimpDrawable *source, GimpImage *image)
{
  g_autoptr (GeglBuffer) from = get_selection_buffer (original);
  g_autoptr (GeglBuffer) to = get_selection_buffer (image);

  if (!from || !to)
    return false;

  GeglRectangle source_rect = *gegl_buffer_get_extent (to);
  gimp_drawable_get_offsets (source, &source_rect.x, &source_rect.y);
  gegl_buffer_copy (from, &source_rect, GEGL_ABYSS_NONE, to, gegl_buffer_get_extent (to));
  return true;
}

/* Opens the buffer of a filter's SOURCE, and copies the selection of its image. Fails if there is a selection
 * and it does not intersect SOURCE. */
static bool
open_source (NewImageSink *self, GimpDrawable *source, GError **error)
{
  GimpImage *original = gimp_item_get_image (GIMP_ITEM (source));

  self->source_item = GIMP_ITEM (source);
  if (!original || !(self->source = gimp_drawable_get_buffer (source))
      || !(self->source_format =
               orr_drawable_get_rgba_format (source, ORR_READ_NATIVE_SPACE, self->parent.depth)))
    return orr_set_closed_error (error);
  self->has_selection = !gimp_selection_is_empty (original);
  if (!self->has_selection)
    return true;
  if (!copy_selection (original, source, self->image))
    return orr_set_closed_error (error);
  return !gimp_selection_is_empty (self->image)
         || orr_set_argument_error (_ ("The selection misses the layer, so no frame would change. Select "
                                       "part of the layer, or none."),
                                    error);
}

GimpImage *
orr_plan_render_to_image (const OrrPlan *plan, GimpDrawable *source, GError **error)
{
  const OrrEffect *effect = plan->args->effect;
  GimpDrawable *reference = effect->source_is_data ? nullptr : source;

  if (source && !gimp_item_is_valid (GIMP_ITEM (source)))
    {
      orr_set_closed_error (error);
      return nullptr;
    }

  OrrDepth depth = reference ? orr_drawable_get_depth (reference) : plan->depth;
  GimpImage *image = orr_image_new_like (reference, plan->width, plan->height, depth);
  if (!image)
    {
      orr_set_closed_error (error);
      return nullptr;
    }

  g_autoptr (OrrLayerStack) stack = orr_layer_stack_new (image, plan);
  NewImageSink sink = {
    .parent = { .depth = depth,
                .tile_size = gimp_tile_width (),
                .read = read_source,
                .write = write_block,
                .progress = orr_progress_update_from_sink },
    .plan = plan,
    .image = image,
    .stack = stack,
  };

  bool ok = (effect->kind != ORR_FILTER || open_source (&sink, source, error))
            && orr_render_to_sink (plan, orr_plan_get_extent (plan), &sink.parent, error)
            && (orr_layer_stack_finish (stack) || orr_set_closed_error (error));

  g_clear_object (&sink.source);
  for (int i = 0; i < ORR_MAX_BATCH_FRAMES; i++)
    g_clear_object (&sink.buffers[i]);
  if (!ok)
    {
      gimp_image_delete (sink.image);
      return nullptr;
    }
  if (sink.has_selection)
    gimp_selection_none (sink.image);
  gimp_image_undo_enable (sink.image);
  return sink.image;
}

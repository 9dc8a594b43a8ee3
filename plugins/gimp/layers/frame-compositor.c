/* Composites frames as a GIF player does. The backdrop is what earlier frames left on the canvas, and a
 * frame's disposal (image-frames.h) says what it leaves. “The copy” is the duplicate image in which GIMP
 * composites. */
#include "layers/frame-compositor.h"
#include "base/drawable-pixels.h"
#include "layers/composited-layer.h"
#include "layers/frame-group.h"
#include "layers/output-parasites.h"

struct OrrFrameCompositor
{
  GimpImage *image;
  const GArray *timeline;
  const OrrImageOutputs *outputs;
  guint next_index;    /* in the timeline */
  GimpImage *copy;     /* a duplicate made on first use, with all top-level layers hidden */
  GHashTable *copies;  /* maps the top-level layers and their children to those of the copy */
  GimpLayer *backdrop; /* in the copy's stack: the canvas after earlier frames' disposal; or nullptr */
  GimpLayer *result;   /* the last composite, outside the stack; or nullptr */
};

OrrFrameCompositor *
orr_frame_compositor_new (GimpImage *image, const GArray *timeline, const OrrImageOutputs *outputs)
{
  OrrFrameCompositor *self = g_new (OrrFrameCompositor, 1);

  *self = (OrrFrameCompositor){ image, timeline, outputs, .copies = g_hash_table_new (nullptr, nullptr) };
  return self;
}

static void
delete_result (OrrFrameCompositor *self)
{
  if (self->result)
    gimp_item_delete (GIMP_ITEM (g_steal_pointer (&self->result)));
}

void
orr_frame_compositor_free (OrrFrameCompositor *self)
{
  delete_result (self);
  if (self->copy)
    gimp_image_delete (self->copy);
  g_hash_table_unref (self->copies);
  g_free (self);
}

/* Whether the opacity and mode of LAYER leave its pixels unchanged when it is composited alone. With nothing
 * to blend with, dissolve is the only mode with an effect. */
static bool
is_composited_unchanged (GimpLayer *layer)
{
  return gimp_layer_get_opacity (layer) == 100 && gimp_layer_get_mode (layer) != GIMP_LAYER_MODE_DISSOLVE;
}

/* Whether the buffer of LAYER equals LAYER composited alone. */
static bool
needs_no_compositing (GimpLayer *layer)
{
  return !GIMP_IS_GROUP_LAYER (layer) && !orr_layer_has_mask_or_filters (layer)
         && is_composited_unchanged (layer);
}

/* Whether GROUP leaves the composite of its children unchanged. */
static bool
is_neutral_group (GimpLayer *group)
{
  return !orr_layer_has_filters (group) && is_composited_unchanged (group)
         && orr_frame_group_is_unmasked (group);
}

/* The existing layer whose buffer equals FRAME composited alone: FRAME itself or its color layer; or
 * nullptr. */
static GimpLayer *
find_equivalent_layer (GimpLayer *frame)
{
  GimpLayer *color_layer = orr_frame_group_get_color_layer (frame);

  if (!color_layer)
    return needs_no_compositing (frame) ? frame : nullptr;
  return needs_no_compositing (color_layer) && is_neutral_group (frame) ? color_layer : nullptr;
}

/* Adds each of ORIGINALS and its copy to SELF->copies, with the children of top-level groups. Frees both
 * arrays. */
static void
map_copies (OrrFrameCompositor *self, GimpItem **originals, GimpItem **copies, bool is_top_level)
{
  for (int i = 0; originals && copies && originals[i] && copies[i]; i++)
    {
      g_hash_table_insert (self->copies, originals[i], copies[i]);
      if (is_top_level && GIMP_IS_GROUP_LAYER (originals[i]))
        map_copies (self, gimp_item_get_children (originals[i]), gimp_item_get_children (copies[i]), false);
    }
  g_free (originals);
  g_free (copies);
}

/* The item that corresponds to LAYER in the duplicate image, which is created on first use. Returns nullptr
 * if a libgimp call fails. */
static GimpItem *
get_copy (OrrFrameCompositor *self, GimpLayer *layer)
{
  if (!self->copy && (self->copy = orr_image_duplicate_hidden (self->image)))
    {
      map_copies (self, (GimpItem **) gimp_image_get_layers (self->image),
                  (GimpItem **) gimp_image_get_layers (self->copy), true);
      for (int i = 1; i < self->outputs->n_outputs; i++)
        {
          GimpItem *group = g_hash_table_lookup (self->copies, self->outputs->sources[i].legacy_group);
          g_autofree GimpItem **children = group ? gimp_item_get_children (group) : nullptr;

          orr_items_hide (children);
        }
    }
  return g_hash_table_lookup (self->copies, layer);
}

/* Composites ITEM, a top-level layer of the copy, over the backdrop. The returned layer replaces
 * SELF->result, and is nullptr on failure. */
static GimpLayer *
composite_item (OrrFrameCompositor *self, GimpItem *item)
{
  delete_result (self);
  if (!gimp_item_set_visible (item, true))
    return nullptr;
  self->result = gimp_layer_new_from_visible (self->copy, self->copy, "frame");
  gimp_item_set_visible (item, false);
  return self->result;
}

/* Hides the output layers of the frame group GROUP, and shows its color layer. */
static void
show_color_only (GimpItem *group)
{
  GimpLayer *color_layer = orr_frame_group_get_color_layer (GIMP_LAYER (group));
  g_autofree GimpItem **children = gimp_item_get_children (group);

  for (GimpItem **child = children; child && *child; child++)
    if (orr_layer_get_output (GIMP_LAYER (*child)).name)
      gimp_item_set_visible (*child, false);
  if (color_layer)
    gimp_item_set_visible (GIMP_ITEM (color_layer), true);
}

/* Makes RECT of LAYER transparent. Returns false if LAYER has been deleted. */
static bool
clear_rect (GimpLayer *layer, OrrRect rect)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  if (!buffer)
    return false;

  /* gegl_buffer_clear() voids whole tiles, which libgimp does not pass on to GIMP. */
  const Babl *format = gegl_buffer_get_format (buffer);
  g_autofree guint8 *zeros = g_malloc0_n (rect.width, babl_format_get_bytes_per_pixel (format));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    gegl_buffer_set (buffer, GEGL_RECTANGLE (rect.x, y, rect.width, 1), 0, format, zeros,
                     GEGL_AUTO_ROWSTRIDE);
  return true;
}

/* The part of the canvas that is cleared after FRAME. */
static OrrRect
get_cleared_rect (const OrrImageFrame *frame, OrrRect canvas)
{
  if (frame->disposal == ORR_DISPOSE_CLEAR_BOUNDS)
    return orr_rect_intersect (orr_drawable_get_bounds (GIMP_DRAWABLE (frame->layer)), canvas);
  return frame->disposal == ORR_DISPOSE_CLEAR_CANVAS ? canvas : (OrrRect){};
}

static OrrRect
get_canvas_rect (GimpImage *image)
{
  return (OrrRect){ 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
}

/* Whether the next backdrop is made from the composite of FRAME. */
static bool
becomes_backdrop (const OrrFrameCompositor *self, const OrrImageFrame *frame)
{
  if (frame->disposal != ORR_DISPOSE_CLEAR_BOUNDS)
    return frame->disposal == ORR_DISPOSE_KEEP;

  OrrRect canvas = get_canvas_rect (self->image);
  return !orr_rect_equal (get_cleared_rect (frame, canvas), canvas);
}

static void
remove_backdrop (OrrFrameCompositor *self)
{
  if (self->backdrop)
    gimp_image_remove_layer (self->copy, g_steal_pointer (&self->backdrop));
}

/* Updates the backdrop according to the disposal of FRAME, the last frame that was drawn. */
static bool
dispose_frame (OrrFrameCompositor *self, const OrrImageFrame *frame)
{
  if (frame->disposal != ORR_DISPOSE_RESTORE)
    remove_backdrop (self);
  if (!becomes_backdrop (self, frame))
    return true;

  OrrRect cleared = get_cleared_rect (frame, get_canvas_rect (self->image));
  if (!self->result || (cleared.width > 0 && cleared.height > 0 && !clear_rect (self->result, cleared))
      || !gimp_image_insert_layer (self->copy, self->result, nullptr, G_MAXINT))
    return false;
  self->backdrop = g_steal_pointer (&self->result);
  return true;
}

/* Returns a layer that holds FRAME composited over the backdrop, or nullptr if a libgimp call fails. */
static GimpLayer *
draw_frame (OrrFrameCompositor *self, const OrrImageFrame *frame)
{
  GimpLayer *equivalent_layer =
      self->backdrop || becomes_backdrop (self, frame) ? nullptr : find_equivalent_layer (frame->layer);
  if (equivalent_layer)
    return equivalent_layer;

  GimpItem *copy = get_copy (self, frame->layer);
  if (!copy)
    return nullptr;
  if (self->outputs->n_outputs > 1 && GIMP_IS_GROUP_LAYER (copy))
    show_color_only (copy);
  return composite_item (self, copy);
}

GimpLayer *
orr_frame_compositor_get_next_frame (OrrFrameCompositor *self)
{
  while (self->next_index < self->timeline->len)
    {
      const OrrImageFrame *frame = &g_array_index (self->timeline, OrrImageFrame, self->next_index);

      if (self->next_index++ > 0 && !dispose_frame (self, frame - 1))
        return nullptr;

      GimpLayer *layer = draw_frame (self, frame);
      if (!layer || !frame->is_skipped)
        return layer;
    }
  g_return_val_if_reached (nullptr);
}

GimpLayer *
orr_frame_compositor_get_output (OrrFrameCompositor *self, int output, int frame)
{
  const OrrOutputLayers *source = &self->outputs->sources[output];
  GimpLayer *layer = source->layers[frame];

  if (needs_no_compositing (layer) && (!source->legacy_group || is_neutral_group (source->legacy_group)))
    return layer;
  remove_backdrop (self);

  GimpItem *copy = get_copy (self, layer);
  if (!copy)
    return nullptr;
  /* The opacity, mask and filters of a frame group apply to its color only. */
  if (!source->legacy_group)
    return gimp_image_reorder_item (self->copy, copy, nullptr, 0) ? composite_item (self, copy) : nullptr;

  GimpItem *group = get_copy (self, source->legacy_group);
  GimpLayer *result = group && gimp_item_set_visible (copy, true) ? composite_item (self, group) : nullptr;
  gimp_item_set_visible (copy, false);
  return result;
}

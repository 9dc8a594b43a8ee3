/* Renders each drawable's result into its shadow buffer, GIMP's staging area for a filter's result, and then
 * merges all of them. A plan is the filter prepared for rendering (core/effect.h). */
#include "in-place.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "base/progress.h"
#include "call/targets.h"
#include "layers/frame-timing.h"

/* A render target (OrrSink) that reads a drawable and writes one frame to its shadow buffer. */
typedef struct
{
  OrrSink parent;
  GimpItem *item;
  GeglBuffer *source, *shadow;
  const Babl *format;
  int frame, n_frames; /* for the progress bar */
} ShadowSink;

static bool
read_source (OrrSink *sink, const OrrPixels *pixels, GError **error)
{
  ShadowSink *self = (ShadowSink *) sink;

  /* GIMP kills a plug-in that transfers a tile of a deleted drawable. */
  if (!gimp_item_is_valid (self->item) || !orr_gegl_buffer_read (self->source, self->format, pixels))
    return orr_set_closed_error (error);
  return true;
}

static bool
write_shadow (OrrSink *sink, [[maybe_unused]] int output, [[maybe_unused]] int frame, const OrrPixels *block,
              GError **error)
{
  ShadowSink *self = (ShadowSink *) sink;

  if (!gimp_item_is_valid (self->item) || !orr_gegl_buffer_write_shadow (self->shadow, self->format, block))
    return orr_set_closed_error (error);
  return true;
}

static void
update_progress (OrrSink *sink, double fraction)
{
  ShadowSink *self = (ShadowSink *) sink;

  orr_progress_update ((self->frame + fraction) / self->n_frames);
}

/* The smallest rectangle on the tile grid that contains RECT, whose origin is not negative. */
static OrrRect
align_to_tiles (OrrRect rect, int tile_size)
{
  int left = rect.x - rect.x % tile_size, top = rect.y - rect.y % tile_size;

  return (OrrRect){ left, top, orr_round_up (rect.x + rect.width, tile_size) - left,
                    orr_round_up (rect.y + rect.height, tile_size) - top };
}

/* Renders FRAME of PLAN into the shadow buffer of DRAWABLE, for the tiles that intersect SELECTED, the
 * selection's bounds in the drawable's coordinates. */
static bool
fill_shadow (const OrrPlan *plan, int frame, GimpDrawable *drawable, OrrRect selected, GError **error)
{
  g_autoptr (GeglBuffer) source = gimp_drawable_get_buffer (drawable);
  g_autoptr (GeglBuffer) shadow = gimp_drawable_get_shadow_buffer (drawable);

  if (!source || !shadow)
    return orr_set_closed_error (error);

  OrrDepth depth = orr_drawable_get_depth (drawable);
  ShadowSink sink = {
    .parent = { .depth = depth,
                .tile_size = gimp_tile_width (),
                .read = read_source,
                .write = write_shadow,
                .progress = update_progress },
    .item = GIMP_ITEM (drawable),
    .source = source,
    .shadow = shadow,
    .format = orr_drawable_get_rgba_format (drawable, ORR_READ_NATIVE_SPACE, depth),
    .frame = frame,
    .n_frames = plan->n_frames,
  };
  OrrRect rect =
      orr_rect_intersect (align_to_tiles (selected, sink.parent.tile_size), orr_plan_get_extent (plan).rect);

  if (!sink.format)
    return orr_set_closed_error (error);
  return orr_render_to_sink (plan, (OrrRenderExtent){ rect, frame, 1, 0, 1 }, &sink.parent, error);
}

/* Fills the shadow buffer of each drawable I with frame I, and stores the rectangle to merge in
 * DIRTY_RECTS[I], unless nothing changes. Consecutive drawables with equal bounds share a plan. */
static bool
fill_shadows (const OrrCall *call, const OrrArgs *args, OrrRect *dirty_rects, GError **error)
{
  g_autoptr (OrrPlan) plan = nullptr;
  OrrRect plan_bounds = {};

  for (int i = 0; i < call->n_drawables; i++)
    {
      OrrRect bounds = orr_drawable_get_bounds (call->drawables[i]), selected;

      if (!gimp_item_is_valid (GIMP_ITEM (call->drawables[i])))
        return orr_set_closed_error (error);
      if (!plan || !orr_rect_equal (bounds, plan_bounds))
        {
          g_autoptr (OrrPlan) previous = g_steal_pointer (&plan);
          OrrContext context = { bounds.width, bounds.height, call->n_drawables, .previous = previous,
                                 .bounds = bounds };

          plan_bounds = bounds;
          if (!(plan = orr_plan_new_for_drawable (call->drawables[i], args, &context, error)))
            return false;
        }
      if (plan->unchanged
          || !gimp_drawable_mask_intersect (call->drawables[i], &selected.x, &selected.y, &selected.width,
                                            &selected.height))
        continue;
      dirty_rects[i] = selected;
      if (!fill_shadow (plan, i, call->drawables[i], selected, error))
        return false;
    }
  return true;
}

/* Merges the shadow buffers with non-empty DIRTY_RECTS into their drawables, as one undo step. With “ramp”
 * and several frames, also marks the animation as playing once. */
static bool
merge_shadows (const OrrCall *call, const OrrArgs *args, const OrrRect *dirty_rects, GError **error)
{
  bool ok = true, is_grouped = call->n_drawables > 1, is_changed = false;

  for (int i = 0; i < call->n_drawables; i++)
    is_changed |= dirty_rects[i].width > 0;
  if (is_grouped)
    gimp_image_undo_group_start (call->image);
  for (int i = 0; ok && i < call->n_drawables; i++)
    if (dirty_rects[i].width > 0)
      ok = gimp_drawable_merge_shadow (call->drawables[i], true)
           && gimp_drawable_update (call->drawables[i], dirty_rects[i].x, dirty_rects[i].y,
                                    dirty_rects[i].width, dirty_rects[i].height);
  if (!ok)
    {
      g_autofree char *message = g_strdup (gimp_pdb_get_last_error (gimp_get_pdb ()));

      if (gimp_image_is_valid (call->image))
        orr_set_argument_error (message, error);
      else
        orr_set_closed_error (error);
    }
  else if (is_grouped && is_changed && args->ramp)
    orr_image_set_plays_once (call->image);
  if (is_grouped)
    gimp_image_undo_group_end (call->image);
  return ok;
}

/* GIMP cancels a plug-in by killing it, so no drawable is modified until every shadow buffer is complete. */
bool
orr_apply_filter_in_place (const OrrCall *call, const OrrArgs *args, GError **error)
{
  for (int i = 0; i < call->n_drawables; i++)
    if (!orr_drawable_check_writable (call->drawables[i], error))
      return false;

  g_autofree OrrRect *dirty_rects = g_new0 (OrrRect, call->n_drawables);
  bool ok = fill_shadows (call, args, dirty_rects, error) && merge_shadows (call, args, dirty_rects, error);

  for (int i = 0; i < call->n_drawables; i++)
    if (dirty_rects[i].width > 0)
      gimp_drawable_free_shadow (call->drawables[i]);
  return ok;
}

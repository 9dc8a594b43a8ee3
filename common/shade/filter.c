#include "shade/filter.h"

/* Calls RENDER for each filter tile of each frame of REGION. With COPIES_AT_ZERO, a frame whose animated
 * value is 0 is copied from the input instead. */
static void
render_frames (const OrrPlan *plan, const OrrRenderTile *region, OrrFilterTileFunc render,
               bool copies_at_zero)
{
  for (int i = 0; i < region->n_frames; i++)
    {
      int frame = region->first_frame + i;
      float value = plan->args->effect->animated_param ? orr_plan_get_animated_value (plan, frame) : 0;
      OrrPixels target = orr_pixels_crop (&region->targets[i], region->rect);

      if (copies_at_zero && value == 0)
        orr_pixels_copy (&target, region->source);
      else
        ORR_EACH_TILE (rect, region->rect, FILTER_TILE_WIDTH, FILTER_TILE_HEIGHT)
          render (plan, &(OrrFilterTile){ rect, frame, value, *region->source, target });
    }
}

void
orr_filter_render (const OrrPlan *plan, const OrrRenderTile *region, OrrFilterTileFunc render)
{
  render_frames (plan, region, render, false);
}

void
orr_filter_render_or_copy (const OrrPlan *plan, const OrrRenderTile *region, OrrFilterTileFunc render)
{
  render_frames (plan, region, render, true);
}

float
orr_filter_get_max_value (const OrrPlan *plan)
{
  return MAX (orr_plan_get_animated_value (plan, 0), orr_plan_get_animated_value (plan, plan->n_frames - 1));
}

/* Copies N_PIXELS pixels from WORD_OFFSETS of SOURCE to consecutive positions of TARGET. It is inlined, so
 * that WORDS_PER_PIXEL is a constant. */
VECTOR void
gather_pixels (guint32 *target, const guint32 *source, const gint32 *word_offsets, int n_pixels,
               gsize words_per_pixel)
{
#pragma GCC unroll 8
  for (int i = 0; i < n_pixels; i++)
    memcpy (target + i * words_per_pixel, source + word_offsets[i], words_per_pixel * sizeof *target);
}

void
orr_pixels_gather_row (const OrrPixels *row, const OrrPixels *source, const gint32 *word_offsets)
{
  guint32 *target = (guint32 *) row->data;
  const guint32 *words = (const guint32 *) source->data;

  if (source->depth == ORR_U8)
    gather_pixels (target, words, word_offsets, row->rect.width, 1);
  else if (source->depth == ORR_U16)
    gather_pixels (target, words, word_offsets, row->rect.width, 2);
  else
    gather_pixels (target, words, word_offsets, row->rect.width, 4);
}

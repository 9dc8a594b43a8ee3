#include "render.h"
#include "shade/tiles.h"

/* A block and its input fit in a core's private cache. Both dimensions are multiples of GEGL's tile size. */
constexpr int BLOCK_WIDTH = 512;
constexpr int BLOCK_HEIGHT = 128;
/* The region that is read at once grows until its input is at most this many times its area. */
constexpr int MAX_READ_RATIO = 2;

/* For a filter that reads no neighboring pixel: renders directly in GEGL's tiles, without a copy. */
static void
render_pointwise (const OrrGeglRenderJob *job, OrrRect rect)
{
  GeglRectangle area = orr_rect_to_gegl (rect, job->layer);
  GeglBufferIterator *iterator =
      gegl_buffer_iterator_new (job->output, &area, 0, job->format, GEGL_ACCESS_WRITE, GEGL_ABYSS_NONE, 2);

  gegl_buffer_iterator_add (iterator, job->input, &area, 0, job->format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (iterator))
    {
      OrrRect tile = orr_rect_from_gegl (&iterator->items[0].roi, job->layer);
      OrrPixels target = orr_pixels_wrap (iterator->items[0].data, tile, job->depth);
      OrrPixels source = orr_pixels_wrap (iterator->items[1].data, tile, job->depth);

      orr_plan_render (job->plan,
                       &(OrrRenderTile){ tile, .n_frames = 1, .source = &source, .targets = &target });
    }
}

/* Renders target->rect from SOURCE into TARGET, and copies TARGET to job->output. */
static void
render_block (const OrrGeglRenderJob *job, const OrrPixels *source, const OrrPixels *target)
{
  GeglRectangle area = orr_rect_to_gegl (target->rect, job->layer);

  orr_plan_render (job->plan,
                   &(OrrRenderTile){ target->rect, .n_frames = 1, .source = source, .targets = target });
  gegl_buffer_set (job->output, &area, 0, job->format, target->data, target->stride);
}

/* Reads the input region of RECT in one call, and renders RECT block by block. SCRATCH holds one block's
 * pixels. */
static bool
render_from_one_read (const OrrGeglRenderJob *job, OrrRect rect, gpointer scratch, GError **error)
{
  OrrRect required = orr_plan_get_required_for_output (job->plan, rect);
  GeglRectangle area = orr_rect_to_gegl (required, job->layer);
  orr_autofree guint8 *data = orr_alloc (orr_rect_get_byte_count (required, job->depth), error);
  OrrPixels source = orr_pixels_wrap (data, required, job->depth);

  if (!data)
    return false;
  gegl_buffer_get (job->input, &area, 1, job->format, data, source.stride, GEGL_ABYSS_CLAMP);
  ORR_EACH_TILE (block, rect, BLOCK_WIDTH, BLOCK_HEIGHT)
    {
      OrrPixels target = orr_pixels_wrap (scratch, block, job->depth);
      render_block (job, &source, &target);
    }
  return true;
}

/* Returns the side, in blocks, of the regions in which RECT is read: the smallest power of two that meets
 * MAX_READ_RATIO or covers RECT. Only the bottom right corner is tested, since a filter's input margin only
 * grows in that direction. */
static int
choose_read_size (const OrrPlan *plan, OrrRect rect)
{
  for (int size = 1;; size *= 2)
    {
      int width = MIN (rect.width, size * BLOCK_WIDTH), height = MIN (rect.height, size * BLOCK_HEIGHT);
      OrrRect corner = { rect.x + rect.width - width, rect.y + rect.height - height, width, height };

      if ((width == rect.width && height == rect.height)
          || orr_rect_get_byte_count (orr_plan_get_required_for_output (plan, corner), ORR_U8)
                 <= MAX_READ_RATIO * orr_rect_get_byte_count (corner, ORR_U8))
        return size;
    }
}

bool
orr_gegl_render_rect (const OrrGeglRenderJob *job, OrrRect rect, GError **error)
{
  if (rect.width <= 0 || rect.height <= 0)
    return true;
  if (!job->plan->args->effect->get_required_for_output)
    {
      render_pointwise (job, rect);
      return true;
    }

  int size = choose_read_size (job->plan, rect);
  orr_autofree guint8 *scratch =
      orr_alloc (orr_rect_get_byte_count ((OrrRect){ 0, 0, BLOCK_WIDTH, BLOCK_HEIGHT }, job->depth), error);
  if (!scratch)
    return false;
  ORR_EACH_TILE (region, rect, size * BLOCK_WIDTH, size * BLOCK_HEIGHT)
    if (!render_from_one_read (job, region, scratch, error))
      return false;
  return true;
}

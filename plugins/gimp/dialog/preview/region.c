#include "dialog/preview/region.h"
#include "core/thread-pool.h"
#include "dialog/preview/downsample.h"
#include "dialog/preview/merge.h"

/* A band is a strip of rows. It fits the CPU cache between rendering and downsampling, and cancellation is
 * checked once per band. */
constexpr int BAND_PIXELS = 1 << 17;
constexpr int BANDS_PER_THREAD = 4;

/* The state shared by the threads that render the bands of one region. */
typedef struct
{
  const OrrPreviewRegion *region;
  OrrSize full_size; /* of the frame before downsampling */
  OrrPixels target;
  int band_height;
  GError *error; /* the first failure; set atomically */
} PreviewBandJob;

/* Renders BAND, a strip of the full-size frame. For a filter, also applies the source layer's selection,
 * locks and storage format. */
static bool
render_pixels (const OrrPreviewRegion *region, const OrrPixels *band, GError **error)
{
  const OrrPreviewLayer *layer = region->layer;

  orr_plan_render (region->plan, &(OrrRenderTile){ band->rect, region->output_index, region->frame_index, 1,
                                                   layer ? &layer->buffer->pixels : nullptr, band });
  return !layer || orr_preview_merge_band (layer, band, error);
}

/* Fills TARGET, an 8-bit part of the frame, without downsampling. Copies the source layer if there is no
 * effect to apply. */
static bool
fill_full_size (const OrrPreviewRegion *region, const OrrPixels *target, GError **error)
{
  OrrDepth depth = region->layer ? region->layer->buffer->pixels.depth : ORR_U8;
  bool needs_render = region->plan && !region->plan->unchanged;
  OrrRect rect = target->rect;

  if (needs_render && depth == ORR_U8)
    return render_pixels (region, target, error);
  g_assert (region->layer);

  orr_autofree guint8 *data =
      needs_render ? orr_alloc (orr_rect_get_byte_count (rect, depth), error) : nullptr;
  OrrPixels native_pixels = needs_render ? orr_pixels_wrap (data, rect, depth)
                                         : orr_pixels_crop (&region->layer->buffer->pixels, rect);

  if (needs_render && !(data && render_pixels (region, &native_pixels, error)))
    return false;
  babl_process_rows (
      babl_fish (region->layer->format, orr_preview_layer_get_format (region->layer, "R'G'B'A u8")),
      native_pixels.data, native_pixels.stride, target->data, target->stride, rect.width, rect.height);
  return true;
}

/* Renders the full-size pixels that BAND requires, and downsamples them into BAND. */
static bool
fill_downsampled (const PreviewBandJob *job, const OrrPixels *band, GError **error)
{
  OrrSize source_size = job->full_size, target_size = job->region->size;
  OrrRect required = orr_downsample_get_required_rect (source_size, target_size, band->rect);

  if (job->region->skips_rows)
    required = (OrrRect){ required.x, required.y + required.height / 2, required.width, 1 };

  orr_autofree guint8 *data = orr_alloc (orr_rect_get_byte_count (required, ORR_U8), error);
  OrrPixels source = orr_pixels_wrap (data, required, ORR_U8);

  if (!data || !fill_full_size (job->region, &source, error))
    return false;
  if (job->region->skips_rows)
    {
      source.rect.y = band->rect.y;
      source_size.height = target_size.height;
    }
  return orr_downsample (&source, source_size, band, target_size, error);
}

/* The orr_parallel_for() callback: fills the band at INDEX of the target. DATA is a PreviewBandJob, which
 * receives any error. */
static void
render_band (int index, gpointer data)
{
  PreviewBandJob *job = data;
  OrrRect rect = job->target.rect;
  OrrRect rows = { rect.x, rect.y + index * job->band_height, rect.width, job->band_height };
  OrrPixels band = orr_pixels_crop (&job->target, orr_rect_intersect (rows, rect));
  GError *error = nullptr;

  if (g_cancellable_is_cancelled (job->region->cancellable))
    return;
  if (orr_size_equal (job->full_size, job->region->size) ? fill_full_size (job->region, &band, &error)
                                                         : fill_downsampled (job, &band, &error))
    return;
  if (!g_atomic_pointer_compare_and_exchange (&job->error, nullptr, error))
    g_error_free (error);
}

OrrBuffer *
orr_preview_render_region (const OrrPreviewRegion *region, GError **error)
{
  OrrRect rect = region->rect;
  g_autoptr (OrrBuffer) buffer = orr_buffer_new (rect.width, rect.height, ORR_U8, error);

  if (!buffer)
    return nullptr;

  OrrSize full_size = region->plan ? (OrrSize){ region->plan->width, region->plan->height }
                                   : orr_rect_get_size (region->layer->buffer->pixels.rect);
  OrrRect required = orr_downsample_get_required_rect (full_size, region->size, rect);
  gint64 n_bands = MAX ((gint64) required.width * required.height / BAND_PIXELS,
                        BANDS_PER_THREAD * orr_pool_get_thread_count ());
  PreviewBandJob job = { region, full_size, orr_pixels_wrap (buffer->pixels.data, rect, ORR_U8),
                         region->skips_rows ? 1 : MAX (1, rect.height / n_bands) };

  orr_parallel_for (orr_divide_up (rect.height, job.band_height), render_band, &job);
  if (job.error)
    g_propagate_error (error, job.error);
  return job.error || g_cancellable_set_error_if_cancelled (region->cancellable, error)
             ? nullptr
             : g_steal_pointer (&buffer);
}

bool
orr_preview_layer_downsample (const OrrPreviewLayer *layer, OrrSize size, OrrPreviewLayer *downsampled,
                              GError **error)
{
  OrrPreviewRegion region = { .layer = layer, .size = size, .rect = { 0, 0, size.width, size.height } };
  OrrPreviewLayer selection = { layer->selection, .format = babl_format ("R'G'B'A u8") };

  *downsampled = (OrrPreviewLayer){ orr_preview_render_region (&region, error),
                                    nullptr,
                                    orr_preview_layer_get_format (layer, "R'G'B'A u8"),
                                    layer->storage_format,
                                    layer->new_image_format,
                                    layer->locked_channels,
                                    layer->bounds };
  region.layer = &selection;
  if (downsampled->buffer && layer->selection
      && !(downsampled->selection = orr_preview_render_region (&region, error)))
    orr_preview_layer_clear (downsampled);
  return downsampled->buffer != nullptr;
}

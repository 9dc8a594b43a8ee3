#include "dialog/preview/renderer.h"
#include "shared/babl-formats.h"

/* If an exact frame renders within this time, the next frame is rendered without a draft. */
constexpr gint64 MAX_FAST_RENDER_US = 20 * G_TIME_SPAN_MILLISECOND;

/* The state of one call of orr_preview_renderer_render(). */
typedef struct
{
  OrrPreviewRenderer *renderer;
  const OrrPreviewRequest *request;
  OrrPreviewSource *source;
  OrrPreviewFrame *frame;
  bool allows_draft;
  OrrPreviewRegion region;
  OrrPreviewLayer layer; /* the storage for REGION.layer */
} PreviewFrameJob;

/* Returns a copy of ARGS with every ORR_PARAM_LENGTH argument multiplied by SCALE and clamped to its range.
 * An integer does not round to 0. */
static OrrArgs *
scale_lengths (const OrrArgs *args, double scale)
{
  OrrArgs *scaled = orr_args_copy (args);

  ORR_EACH_PARAM (param, args->effect)
    {
      double length = param->flags & ORR_PARAM_LENGTH ? orr_param_get_number (param, args) : 0;

      /* Auto and 0 mean the same at every size. */
      if (length == 0 || length < param->min)
        continue;
      length *= scale;
      if (param->type == ORR_PARAM_INT)
        length = copysign (MAX (1, round (fabs (length))), length);
      orr_param_set_number (param, scaled, CLAMP (length, param->min, param->max), nullptr);
    }
  return scaled;
}

/* Sets the job's plan to the one in CACHED, after preparing it again if its inputs have changed or an exact
 * frame needs to replace a draft plan. LAYER is the source, or nullptr; SCALE multiplies the length
 * arguments. */
static bool
ensure_plan (PreviewFrameJob *job, OrrCachedPlan *cached, const OrrPreviewLayer *layer, double scale,
             GError **error)
{
  const OrrPreviewRequest *request = job->request;
  OrrSize size = layer ? orr_rect_get_size (layer->buffer->pixels.rect) : (OrrSize){};
  OrrRect bounds = layer ? layer->bounds : (OrrRect){};
  bool is_filter = request->args->effect->kind == ORR_FILTER;

  if (!cached->plan || cached->args_serial != request->args_serial || cached->scale != scale
      || !orr_size_equal (cached->layer_size, size) || !orr_rect_equal (cached->bounds, bounds)
      || (cached->plan->is_draft && !job->allows_draft))
    {
      g_autoptr (OrrArgs) args = scale_lengths (request->args, scale);
      OrrContext context = { size.width,
                             size.height,
                             .n_frames = is_filter && request->n_layers > 1 ? request->n_layers : 0,
                             .source = layer && !is_filter ? layer->buffer : nullptr,
                             .previous = cached->plan,
                             .draft = job->allows_draft,
                             .cancellable = job->region.cancellable,
                             .bounds = bounds };
      g_autoptr (OrrPlan) plan =
          orr_plan_new_for_format (args, layer ? layer->format : nullptr, &context, error);

      if (!plan || g_cancellable_set_error_if_cancelled (context.cancellable, error))
        return false;
      g_clear_pointer (&cached->plan, orr_plan_unref);
      *cached = (OrrCachedPlan){ g_steal_pointer (&plan), request->args_serial, scale, size, bounds };
    }
  job->region.plan = cached->plan;
  return true;
}

/* The view's zoom for an image of SIZE, but at most 1. */
static double
get_render_scale (const PreviewFrameJob *job, OrrSize size)
{
  return MIN (1, orr_viewport_get_zoom (&job->request->viewport, size));
}

/* The source layer at the size of the job's region, downsampled on first use; or nullptr on failure. */
static const OrrPreviewLayer *
get_scaled_layer (const PreviewFrameJob *job, GError **error)
{
  OrrPreviewSource *source = job->source;

  if (orr_size_equal (job->region.size, job->frame->size))
    return &source->full;
  if (source->downsampled.buffer
      && orr_size_equal (orr_rect_get_size (source->downsampled.buffer->pixels.rect), job->region.size))
    return &source->downsampled;
  orr_preview_layer_clear (&source->downsampled);
  return orr_preview_layer_downsample (&source->full, job->region.size, &source->downsampled, error)
             ? &source->downsampled
             : nullptr;
}

/* Chooses the job's size, source layer and plan for a filter. A draft filters the downsampled layer. */
static bool
set_up_filter_job (PreviewFrameJob *job, GError **error)
{
  OrrPreviewRenderer *renderer = job->renderer;
  const OrrPreviewLayer *full = &job->source->full;
  OrrSize size = job->frame->size = orr_rect_get_size (full->buffer->pixels.rect);
  double scale = get_render_scale (job, size);

  job->region.size = orr_size_scale (size, scale);

  const OrrPreviewLayer *layer =
      job->allows_draft && !renderer->skips_draft ? get_scaled_layer (job, error) : full;
  if (!layer)
    return false;
  job->layer = job->request->in_place
                   ? *layer
                   : (OrrPreviewLayer){ layer->buffer, nullptr, layer->format, layer->new_image_format };
  job->region.layer = &job->layer;
  job->frame->depth = full->buffer->pixels.depth;
  job->frame->is_draft = layer != full;
  if (!job->frame->is_draft)
    return ensure_plan (job, &renderer->plan, full, 1, error);
  return ensure_plan (job, &renderer->downsampled_plan, layer, scale, error);
}

/* The value of the ORR_PARAM_LENGTH parameter NAME, or FALLBACK if it is missing or not positive. */
static int
get_length_arg (const OrrArgs *args, const char *name, int fallback)
{
  const OrrParam *param = orr_effect_find_param (args->effect, name);
  int length = param && (param->flags & ORR_PARAM_LENGTH) ? orr_param_get_number (param, args) : 0;

  return length > 0 ? length : fallback;
}

/* The result's size according to “width”, “height” and “size”; 0 for a side that only a plan determines. */
static OrrSize
get_size_from_args (const OrrArgs *args)
{
  int side = get_length_arg (args, "size", 0);

  return (OrrSize){ get_length_arg (args, "width", side), get_length_arg (args, "height", side) };
}

/* Chooses the job's size and plan for an effect that creates an image. If the arguments specify a size larger
 * than the view, the plan is prepared with that size scaled down. */
static bool
set_up_new_image_job (PreviewFrameJob *job, GError **error)
{
  g_autoptr (OrrArgs) args = orr_args_resolve (job->request->args);
  OrrSize nominal_size = get_size_from_args (args);
  /* Above ORR_MAX_TOTAL_PIXELS the plan keeps its full size, so that it fails with the same error as OK
   * would. */
  bool exceeds_limit =
      (gint64) nominal_size.width * nominal_size.height * args->frames > ORR_MAX_TOTAL_PIXELS;
  double scale = nominal_size.width && !exceeds_limit
                     ? get_render_scale (job, (OrrSize){ nominal_size.width, MAX (1, nominal_size.height) })
                     : 1;

  if (!ensure_plan (job, &job->renderer->plan, job->source ? &job->source->full : nullptr, scale, error))
    return false;

  const OrrPlan *plan = job->region.plan;
  OrrSize plan_size = { plan->width, plan->height }, scaled = get_size_from_args (plan->args);
  double scale_x = scale < 1 ? (double) nominal_size.width / scaled.width : 1;
  double scale_y = scale < 1 && nominal_size.height ? (double) nominal_size.height / scaled.height : scale_x;
  OrrSize size = job->frame->size =
      (OrrSize){ lround (plan_size.width * scale_x), lround (plan_size.height * scale_y) };
  OrrSize view_size = orr_size_scale (size, get_render_scale (job, size));
  bool needs_downsampling = view_size.width + 1 < plan_size.width || view_size.height + 1 < plan_size.height;

  job->region.size = needs_downsampling ? (OrrSize){ MIN (view_size.width, plan_size.width),
                                                     MIN (view_size.height, plan_size.height) }
                                        : plan_size;
  job->frame->is_draft = job->region.skips_rows =
      needs_downsampling && job->allows_draft && !job->renderer->skips_draft;
  job->frame->depth = plan->depth;
  return true;
}

/* Renders REGION, converts it to the monitor's profile, and premultiplies it as CAIRO_FORMAT_ARGB32. */
static OrrBuffer *
render_for_cairo (const OrrPreviewRenderer *renderer, const OrrPreviewRegion *region, GError **error)
{
  OrrBuffer *buffer = orr_preview_render_region (region, error);
  int n_pixels = region->rect.width * region->rect.height;

  if (!buffer)
    return nullptr;
  if (renderer->convert_to_monitor_profile)
    renderer->convert_to_monitor_profile (buffer->pixels.data, n_pixels, renderer->data);
  for (guint8 *pixel = buffer->pixels.data; n_pixels--; pixel += 4)
    {
      guint32 alpha = pixel[3], red = pixel[0], green = pixel[1], blue = pixel[2];

      if (alpha < 255)
        red = (red * alpha + 127) / 255, green = (green * alpha + 127) / 255,
        blue = (blue * alpha + 127) / 255;
      *(guint32 *) pixel = alpha << 24 | red << 16 | green << 8 | blue;
    }
  return buffer;
}

/* Fills the remaining fields of the job's frame and region from its plan. */
static void
set_frame_metadata (PreviewFrameJob *job, int index)
{
  OrrPreviewFrame *frame = job->frame;
  const OrrPlan *plan = job->region.plan;

  frame->scaled_size = job->region.size;
  frame->rect = job->region.rect =
      orr_viewport_get_visible_rect (&job->request->viewport, frame->size, frame->scaled_size);
  frame->index = job->region.frame_index = index % plan->n_frames;
  frame->args_serial = job->request->args_serial;
  frame->is_draft |= plan->is_draft && job->allows_draft;
  frame->n_frames = plan->n_frames;
  frame->n_outputs = plan->n_outputs;
  for (int i = 0; i < plan->n_outputs; i++)
    frame->output_names[i] = g_intern_string (plan->outputs[i].name);
  job->region.output_index = MIN (job->request->output_index, plan->n_outputs - 1);
}

OrrPreviewFrame *
orr_preview_renderer_render (OrrPreviewRenderer *renderer, const OrrPreviewRequest *request,
                             OrrPreviewSource *source, int index, bool allows_draft,
                             GCancellable *cancellable, GError **error)
{
  g_autoptr (OrrPreviewFrame) frame = g_atomic_rc_box_new0 (OrrPreviewFrame);
  PreviewFrameJob job = { renderer, request, source, frame, allows_draft, { .cancellable = cancellable } };
  bool is_filter = request->args->effect->kind == ORR_FILTER;

  if (!(is_filter ? set_up_filter_job (&job, error) : set_up_new_image_job (&job, error)))
    return nullptr;
  set_frame_metadata (&job, index);

  gint64 start = g_get_monotonic_time ();
  if (!(frame->result = render_for_cairo (renderer, &job.region, error)))
    return nullptr;
  if (!frame->is_draft)
    renderer->skips_draft =
        g_get_monotonic_time () - start < MAX_FAST_RENDER_US && !job.region.plan->unchanged;
  if (is_filter && request->includes_source)
    {
      OrrPreviewRegion unfiltered = { .layer = get_scaled_layer (&job, error),
                                      .size = frame->scaled_size,
                                      .rect = frame->rect };
      if (!unfiltered.layer || !(frame->source = render_for_cairo (renderer, &unfiltered, error)))
        return nullptr;
    }
  return g_steal_pointer (&frame);
}

void
orr_preview_renderer_clear (OrrPreviewRenderer *renderer)
{
  g_clear_pointer (&renderer->plan.plan, orr_plan_unref);
  g_clear_pointer (&renderer->downsampled_plan.plan, orr_plan_unref);
}

OrrPreviewFrame *
orr_preview_frame_ref (OrrPreviewFrame *frame)
{
  return g_atomic_rc_box_acquire (frame);
}

static void
clear_frame (gpointer data)
{
  OrrPreviewFrame *frame = data;

  g_clear_pointer (&frame->result, orr_buffer_unref);
  g_clear_pointer (&frame->source, orr_buffer_unref);
}

void
orr_preview_frame_unref (OrrPreviewFrame *frame)
{
  g_atomic_rc_box_release_full (frame, clear_frame);
}

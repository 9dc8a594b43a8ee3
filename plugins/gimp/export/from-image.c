/* Exports the layers of an existing image as a sprite sheet, one cell for each frame. */
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "export/export.h"
#include "export/sheet-source.h"
#include "layers/frame-compositor.h"
#include "layers/frame-timing.h"

/* A sheet source that reads the composited frames of an image. */
typedef struct
{
  OrrSheetSource parent;
  OrrFrameCompositor *compositor;
} ImageSheetSource;

/* The OrrSheetSource.fill_page callback: copies each composited frame of PAGE into its cell. OUTPUT 0 is the
 * color; the others are extra images of each frame, such as normals. */
static bool
fill_page (OrrSheetSource *source, int output, OrrGridPage page, GError **error)
{
  OrrFrameCompositor *compositor = ((ImageSheetSource *) source)->compositor;

  for (int i = page.first_frame; i < page.first_frame + page.n_frames; i++)
    {
      GimpDrawable *layer =
          GIMP_DRAWABLE (output > 0 ? orr_frame_compositor_get_output (compositor, output, i)
                                    : orr_frame_compositor_get_next_frame (compositor));
      g_autoptr (GeglBuffer) buffer = layer ? gimp_drawable_get_buffer (layer) : nullptr;
      OrrPixels cell = orr_sheet_source_get_cell (source, i);
      int x, y;

      if (!buffer || !gimp_drawable_get_offsets (layer, &x, &y))
        return orr_set_closed_error (error);
      cell.rect.x = -x;
      cell.rect.y = -y;
      if (!orr_gegl_buffer_read (buffer, source->format, &cell))
        return orr_set_closed_error (error);
      orr_sheet_source_report_progress (source, output, i + 1);
    }
  return true;
}

GimpImage *
orr_export_image_frames (const OrrCall *call, const OrrArgs *args, GError **error)
{
  g_autoptr (GArray) timeline = orr_image_list_timeline (call->image, args, error);
  g_autoptr (GArray) frames = timeline ? orr_timeline_list_frames (timeline) : nullptr;
  g_auto (OrrImageOutputs) outputs = {};

  if (!frames || !orr_image_list_outputs (call->image, frames, &outputs, error))
    return nullptr;

  g_autofree double *durations_ms = g_new (double, frames->len);
  g_autoptr (OrrFrameCompositor) compositor = orr_frame_compositor_new (call->image, timeline, &outputs);
  ImageSheetSource self = {
    .parent = { .sheet = { .args = &args->sheet,
                           .outputs = outputs.outputs,
                           .n_outputs = outputs.n_outputs,
                           .durations_ms = durations_ms,
                           .default_playback = orr_image_get_playback (call->image) },
                .reference_drawable = GIMP_DRAWABLE (g_array_index (frames, OrrImageFrame, 0).layer),
                .fill_page = fill_page },
    .compositor = compositor,
  };

  for (guint i = 0; i < frames->len; i++)
    durations_ms[i] = g_array_index (frames, OrrImageFrame, i).duration;
  if (!orr_grid_layout_init (&self.parent.sheet.layout, &args->sheet, gimp_image_get_width (call->image),
                             gimp_image_get_height (call->image), (int) frames->len, error))
    return nullptr;

  g_autoptr (OrrFileTransaction) transaction = nullptr;
  if (!orr_export_open_sheet_transaction (call, &self.parent.sheet, &transaction, error))
    return nullptr;
  return orr_export_sheet (&self.parent, transaction, error);
}

#include "render/recolor/frame-scan.h"
#include "core/thread-pool.h"
#include "render/render-loop.h"

/* 128 frames of 256 × 256, the default job, are scanned completely. */
constexpr int MAX_SCANNED_PIXELS = 1 << 23;
/* The consecutive frames, which share their lighting, at each position of a sampled loop. */
constexpr int SAMPLED_BATCH_FRAMES = 8;
constexpr int TILE_HEIGHT = 64;

/* The state that the tasks of orr_scan_frames() share. A task is one tile of one batch of frames. */
typedef struct
{
  const OrrShader *shader;
  int output, n_frames;
  OrrPixelVisitor visit;
  gpointer data;
  GCancellable *cancellable;
  OrrRect bounds;
  int n_columns, n_rows;           /* of tiles */
  int batch_frames, batch_spacing; /* a batch's length, and the frames from its start to the next one's */
} FrameScan;

static void
scan_tile (int index, gpointer data)
{
  const FrameScan *scan = data;
  int column = index % scan->n_columns, row = index / scan->n_columns % scan->n_rows;
  int first_frame = index / (scan->n_columns * scan->n_rows) * scan->batch_spacing,
      n_frames = MIN (scan->batch_frames, scan->n_frames - first_frame);
  OrrRect rect = orr_rect_intersect (
      (OrrRect){ column * ORR_STRIP_WIDTH, row * TILE_HEIGHT, ORR_STRIP_WIDTH, TILE_HEIGHT }, scan->bounds);
  int frame_pixels = rect.width * rect.height;
  g_autofree guint32 *pixels = g_new (guint32, (gsize) frame_pixels * n_frames);
  OrrPixels targets[ORR_MAX_BATCH_FRAMES];

  if (g_cancellable_is_cancelled (scan->cancellable))
    return;
  for (int i = 0; i < n_frames; i++)
    targets[i] = orr_pixels_wrap (pixels + i * frame_pixels, rect, ORR_U8);
  orr_render_tile (scan->shader,
                   &(OrrRenderTile){ rect, scan->output, first_frame, n_frames, .targets = targets });
  scan->visit (pixels, frame_pixels * n_frames, scan->data);
}

static int
divide_rounding_up (int dividend, int divisor)
{
  return (dividend + divisor - 1) / divisor;
}

void
orr_scan_frames (const OrrShader *shader, int output, int n_frames, OrrPixelVisitor visit, gpointer data,
                 GCancellable *cancellable)
{
  int width = shader->scene->camera.params.width, height = shader->scene->camera.params.height;
  int max_frames = MAX (MAX_SCANNED_PIXELS / width / height, 1);
  FrameScan scan = { shader,
                     output,
                     n_frames,
                     visit,
                     data,
                     cancellable,
                     { 0, 0, width, height },
                     divide_rounding_up (width, ORR_STRIP_WIDTH),
                     divide_rounding_up (height, TILE_HEIGHT),
                     ORR_MAX_BATCH_FRAMES,
                     ORR_MAX_BATCH_FRAMES };

  if (n_frames > max_frames)
    {
      scan.batch_frames = CLAMP (max_frames / 4, 1, SAMPLED_BATCH_FRAMES);
      scan.batch_spacing = divide_rounding_up (n_frames, max_frames / scan.batch_frames);
    }
  orr_parallel_for (scan.n_columns * scan.n_rows * divide_rounding_up (n_frames, scan.batch_spacing),
                    scan_tile, &scan);
}

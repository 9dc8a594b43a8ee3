/* An OrrRenderExtent is divided into blocks, which the sink reads and writes; each block is divided into
 * tasks, which the thread pool renders. A block covers a batch of up to ORR_MAX_BATCH_FRAMES frames. */
#include "core/scheduler.h"
#include "core/dispatch.h"
#include "core/thread-pool.h"

constexpr int MAX_BLOCKS_IN_FLIGHT = 4;
constexpr int TARGET_BLOCK_BYTES = 4 << 20; /* over all frames; a few blocks fit in the last-level cache */
constexpr int TARGET_TASK_PIXELS = 1 << 16; /* over all frames of a task */
/* In pixels, for a generator or several frames: a narrow task reads a compact part of a texture. */
constexpr int MAX_TASK_WIDTH = 128;
constexpr int MAX_TASK_WIDTH_WITH_MARGIN = 512; /* px, for a filter that reads neighboring pixels */
constexpr int MIN_TILE_SIZE = 16;               /* px, the lower bound applied to OrrSink.tile_size */

/* Memory that successive blocks reuse. It only grows. */
typedef struct
{
  guint8 *data;
  gsize n_bytes;
} BlockStorage;

/* One block in flight: its pixels, and the tasks that render it. */
typedef struct
{
  const OrrPlan *plan;
  GCancellable *cancellable;
  OrrRenderTile tile;
  OrrPixels source, targets[ORR_MAX_BATCH_FRAMES];
  BlockStorage source_storage, target_storage;
  int task_width, task_height;
  OrrTaskGroup tasks;
} ScheduledBlock;

/* The state of one render. Blocks form a grid, which repeats for each frame batch and each output. */
typedef struct
{
  const OrrPlan *plan;
  OrrRenderExtent extent;
  OrrSink *sink;
  const OrrPixels *whole_source; /* a filter's input in memory; nullptr if the sink reads it */
  OrrRect first_block;           /* the grid's top left cell, which may start outside the extent */
  int n_columns, n_rows, n_batches;
} Scheduler;

void
orr_plan_render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  plan->args->effect->render (plan, tile);
  if (tile->output == 0 && plan->args->background.a > 0)
    for (int i = 0; i < tile->n_frames; i++)
      orr_get_kernels ()->composite_background (&tile->targets[i], tile->rect, plan->args->background);
}

OrrRenderExtent
orr_plan_get_extent (const OrrPlan *plan)
{
  return (OrrRenderExtent){ { 0, 0, plan->width, plan->height }, 0, plan->n_frames, 0, plan->n_outputs };
}

/* Returns the cell at the row-major INDEX of a grid whose top left cell is FIRST_CELL, clipped to BOUNDS. */
static OrrRect
get_grid_cell (OrrRect first_cell, int n_columns, int index, OrrRect bounds)
{
  first_cell.x += index % n_columns * first_cell.width;
  first_cell.y += index / n_columns * first_cell.height;
  return orr_rect_intersect (first_cell, bounds);
}

/* An OrrTask: renders the cell at INDEX of the ScheduledBlock DATA, unless the render is cancelled. */
static void
render_task (int index, gpointer data)
{
  const ScheduledBlock *block = data;
  OrrRenderTile tile = block->tile;
  OrrRect first_cell = { tile.rect.x, tile.rect.y, block->task_width, block->task_height };

  tile.rect = get_grid_cell (first_cell, orr_divide_up (tile.rect.width, first_cell.width), index, tile.rect);
  if (!g_cancellable_is_cancelled (block->cancellable))
    orr_plan_render (block->plan, &tile);
}

/* Makes STORAGE at least N_BYTES large. Growing it discards its contents. */
static bool
reserve_storage (BlockStorage *storage, gsize n_bytes, GError **error)
{
  if (storage->data && n_bytes <= storage->n_bytes)
    return true;
  orr_free (storage->data);
  *storage = (BlockStorage){ orr_alloc (n_bytes, error), n_bytes };
  return storage->data != nullptr;
}

/* Reads the input region of BLOCK from the sink into block->source, and points block->tile.source at it. */
static bool
fetch_source (const Scheduler *scheduler, ScheduledBlock *block, GError **error)
{
  OrrRect required = orr_plan_get_required_for_output (scheduler->plan, block->tile.rect);

  g_assert (scheduler->sink->read);
  if (!reserve_storage (&block->source_storage, orr_rect_get_byte_count (required, scheduler->sink->depth),
                        error))
    return false;
  block->source = orr_pixels_wrap (block->source_storage.data, required, scheduler->sink->depth);
  block->tile.source = &block->source;
  return scheduler->sink->read (scheduler->sink, &block->source, error);
}

/* Points block->targets at the sink's memory if it has map_target, and at the block's storage otherwise. */
static bool
assign_targets (OrrSink *sink, ScheduledBlock *block, GError **error)
{
  const OrrRenderTile *tile = &block->tile;
  /* One cache line of padding between frames keeps their corresponding pixels in different cache sets. */
  gsize frame_bytes = (orr_rect_get_byte_count (tile->rect, sink->depth) + 127) & ~(gsize) 63;

  if (!sink->map_target && !reserve_storage (&block->target_storage, frame_bytes * tile->n_frames, error))
    return false;
  for (int i = 0; i < tile->n_frames; i++)
    if (sink->map_target)
      {
        OrrPixels frame = sink->map_target (sink, tile->output, tile->first_frame + i);
        block->targets[i] = orr_pixels_crop (&frame, tile->rect);
      }
    else
      block->targets[i] =
          orr_pixels_wrap (block->target_storage.data + frame_bytes * i, tile->rect, sink->depth);
  return true;
}

/* Sets the task_width and task_height of BLOCK. It aims for TARGET_TASK_PIXELS per task, and for at least two
 * tasks per thread. */
static void
choose_task_size (ScheduledBlock *block)
{
  const OrrRenderTile *tile = &block->tile;
  bool has_margin = block->plan->args->effect->get_required_for_output != nullptr;
  int max_width = has_margin                            ? MAX_TASK_WIDTH_WITH_MARGIN
                  : tile->n_frames > 1 || !tile->source ? MAX_TASK_WIDTH
                                                        : tile->rect.width;
  int n_pixels = MIN (TARGET_TASK_PIXELS / (has_margin ? 1 : tile->n_frames),
                      tile->rect.width * tile->rect.height / (2 * orr_pool_get_thread_count ()));

  block->task_width = MIN (tile->rect.width, max_width);
  block->task_height = MAX (1, n_pixels / block->task_width);
}

/* Initializes BLOCK as the block at INDEX of the render, reads its input, and submits its tasks. */
static bool
start_block (const Scheduler *scheduler, ScheduledBlock *block, int index, GError **error)
{
  const OrrRenderExtent *extent = &scheduler->extent;
  int n_cells = scheduler->n_columns * scheduler->n_rows,
      frame_offset = index / n_cells % scheduler->n_batches * ORR_MAX_BATCH_FRAMES;
  OrrRenderTile *tile = &block->tile;

  block->plan = scheduler->plan;
  block->cancellable = scheduler->sink->cancellable;
  *tile = (OrrRenderTile){
    .rect = get_grid_cell (scheduler->first_block, scheduler->n_columns, index % n_cells, extent->rect),
    .output = extent->first_output + index / n_cells / scheduler->n_batches,
    .first_frame = extent->first_frame + frame_offset,
    .n_frames = MIN (ORR_MAX_BATCH_FRAMES, extent->n_frames - frame_offset),
    .source = scheduler->whole_source,
    .targets = block->targets,
  };
  if (scheduler->plan->args->effect->kind == ORR_FILTER && !tile->source
      && !fetch_source (scheduler, block, error))
    return false;
  if (!assign_targets (scheduler->sink, block, error))
    return false;

  choose_task_size (block);
  orr_task_group_start (&block->tasks, render_task, block,
                        orr_divide_up (tile->rect.width, block->task_width)
                            * orr_divide_up (tile->rect.height, block->task_height));
  return true;
}

/* Passes each frame of the finished BLOCK to sink->write, if that is set. Fails without writing if the render
 * is cancelled, since tasks may then have been skipped. */
static bool
write_block (OrrSink *sink, const ScheduledBlock *block, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (sink->cancellable, error))
    return false;
  for (int i = 0; sink->write && i < block->tile.n_frames; i++)
    if (!sink->write (sink, block->tile.output, block->tile.first_frame + i, &block->targets[i], error))
      return false;
  return true;
}

/* Sets the block grid of SCHEDULER. Blocks are as wide as TARGET_BLOCK_BYTES allows, since sinks transfer
 * long rows fastest. */
static void
lay_out_blocks (Scheduler *scheduler)
{
  OrrRect rect = scheduler->extent.rect;
  int tile_size = MAX (scheduler->sink->tile_size, MIN_TILE_SIZE);
  gsize tile_bytes = orr_rect_get_byte_count ((OrrRect){ 0, 0, tile_size, tile_size }, scheduler->sink->depth)
                     * MIN (scheduler->extent.n_frames, ORR_MAX_BATCH_FRAMES);
  int n_tiles = MAX (1, TARGET_BLOCK_BYTES / tile_bytes);
  int left = rect.x - rect.x % tile_size, top = rect.y - rect.y % tile_size;
  int width = rect.x + rect.width - left, height = rect.y + rect.height - top;
  int tiles_per_row = MIN (n_tiles, orr_divide_up (width, tile_size));

  scheduler->first_block =
      (OrrRect){ left, top, tiles_per_row * tile_size, n_tiles / tiles_per_row * tile_size };
  scheduler->n_columns = orr_divide_up (width, scheduler->first_block.width);
  scheduler->n_rows = orr_divide_up (height, scheduler->first_block.height);
  scheduler->n_batches = orr_divide_up (scheduler->extent.n_frames, ORR_MAX_BATCH_FRAMES);
}

/* Renders all blocks, up to MAX_BLOCKS_IN_FLIGHT at a time, and writes them in order. It returns only when no
 * task is running, even after a failure. */
static bool
run_scheduler (Scheduler *scheduler, GError **error)
{
  ScheduledBlock blocks[MAX_BLOCKS_IN_FLIGHT] = {};
  bool ok = true;
  int n_started = 0;

  if (scheduler->extent.rect.width <= 0 || scheduler->extent.rect.height <= 0
      || scheduler->extent.n_frames <= 0)
    return true;
  lay_out_blocks (scheduler);

  int n_blocks =
      scheduler->n_columns * scheduler->n_rows * scheduler->n_batches * scheduler->extent.n_outputs;
  for (int next = 0; next < n_blocks; next++)
    {
      while (ok && n_started < MIN (n_blocks, next + MAX_BLOCKS_IN_FLIGHT))
        if ((ok = start_block (scheduler, &blocks[n_started % MAX_BLOCKS_IN_FLIGHT], n_started, error)))
          n_started++;
      /* After a failure, the blocks in flight must still finish before their memory is freed. */
      if (next == n_started)
        break;
      orr_task_group_wait (&blocks[next % MAX_BLOCKS_IN_FLIGHT].tasks);
      ok = ok && write_block (scheduler->sink, &blocks[next % MAX_BLOCKS_IN_FLIGHT], error);
      if (ok && scheduler->sink->progress)
        scheduler->sink->progress (scheduler->sink, (next + 1.0) / n_blocks);
    }
  for (int i = 0; i < MAX_BLOCKS_IN_FLIGHT; i++)
    {
      orr_free (blocks[i].source_storage.data);
      orr_free (blocks[i].target_storage.data);
    }
  return ok;
}

bool
orr_render_to_sink (const OrrPlan *plan, OrrRenderExtent extent, OrrSink *sink, GError **error)
{
  return run_scheduler (&(Scheduler){ .plan = plan, .extent = extent, .sink = sink }, error);
}

/* A sink that renders into the caller's views, one for each frame from FIRST_FRAME on. */
typedef struct
{
  OrrSink parent;
  const OrrPixels *targets;
  int first_frame;
} MemorySink;

static OrrPixels
map_memory_target (OrrSink *sink, [[maybe_unused]] int output, int frame)
{
  const MemorySink *memory = (MemorySink *) sink;

  return memory->targets[frame - memory->first_frame];
}

bool
orr_render_to_pixels (const OrrPlan *plan, int output, int first_frame, int n_frames, const OrrPixels *source,
                      const OrrPixels *targets, GCancellable *cancellable, GError **error)
{
  MemorySink memory = {
    { .depth = targets->depth, .map_target = map_memory_target, .cancellable = cancellable },
    targets,
    first_frame
  };
  OrrRenderExtent extent = { targets->rect, first_frame, n_frames, output, 1 };

  return run_scheduler (
      &(Scheduler){ .plan = plan, .extent = extent, .sink = &memory.parent, .whole_source = source }, error);
}

/* Runs a shader's steps over a tile. Spans, batches, fragments and strips are defined in render/shader.h. */
#include "render/render-loop.h"
#include "render/hit-buffer.h"

static_assert (ORR_STRIP_WIDTH + 2 <= ORR_MAX_BUFFERED_COLUMNS);

/* The state of one call of render_frames(). */
typedef struct
{
  const OrrShaderClass *klass;
  const OrrRenderTile *tile;
  OrrShadingBatch *batch;
  OrrHitBuffer *hits; /* nullptr if each span is intersected separately */
  int frames_per_batch;
  OrrFrameState frames[ORR_MAX_BATCH_FRAMES];
  LongitudeOffset surface_offsets[ORR_MAX_BATCH_FRAMES], cloud_offsets[ORR_MAX_BATCH_FRAMES];
  AdvectedReads surface_reads, cloud_reads;
} RenderLoop;

/* Points LOOP's batch at N_FRAMES frames, starting at FIRST_FRAME, which is relative to the tile's first
 * frame. */
static inline void
select_frames (const RenderLoop *loop, int first_frame, int n_frames)
{
  OrrShadingBatch *batch = loop->batch;

  batch->n_frames = n_frames;
  batch->frames = loop->frames + first_frame;
  batch->surface_offsets = loop->surface_offsets + first_frame;
  batch->cloud_offsets = loop->cloud_offsets + first_frame;
  batch->targets = loop->tile->targets + first_frame;
}

/* Points BATCH at the pixels that resolve will write, and generates their environment rays. N_PIXELS is the
 * number of columns left in the row, from X on. */
static inline void
select_output_span (OrrShadingBatch *batch, int x, int y, int n_pixels)
{
  batch->x = x;
  batch->y = y;
  batch->n_pixels = n_pixels;
  if (batch->scene->environment)
    batch->environment_rays = orr_environment_generate_rays (batch->scene->environment, x, y);
}

/* Computes where BATCH's span reads each advected shell. */
static inline void
advect_shells (OrrShadingBatch *batch)
{
  const OrrEvolution *evolution = &batch->scene->body.evolution;
  const SurfaceInteraction *interaction = &batch->interaction;

  if (batch->surface_reads && interaction->hits_body)
    orr_advect_footprint (batch->surface_reads, &evolution->surface_advection,
                          &interaction->surface_footprint, batch->surface_offsets, batch->n_frames);
  if (batch->cloud_reads && interaction->hits_body)
    orr_advect_footprint (batch->cloud_reads, &evolution->cloud_advection, &interaction->cloud_footprint,
                          batch->cloud_offsets, batch->n_frames);
}

/* Prepares LOOP for the spans of the N_COLUMNS from column X on. */
static inline void
begin_strip (const RenderLoop *loop, int x, int n_columns)
{
  if (loop->hits)
    orr_hit_buffer_init (loop->hits, loop->batch->scene, &loop->frames->body, x, n_columns);
}

/* Sets the interaction of the batch's span, which serves every frame of the tile. */
static inline void
intersect_span (const RenderLoop *loop)
{
  OrrShadingBatch *batch = loop->batch;
  const OrrCamera *camera = &batch->scene->camera;

  if (loop->hits)
    orr_hit_buffer_read (loop->hits, batch->x, batch->y, &batch->interaction.hit);
  orr_interaction_complete (&batch->interaction, batch->scene, &loop->frames->body,
                            camera_get_ray_x (camera, batch->x), camera_get_ray_y (camera, batch->y),
                            loop->hits != nullptr);
}

/* Intersects, lights and shades the batch's span in every frame of the tile. The fragments are buffered in
 * FRAGMENTS, or if that is nullptr, resolved at once. */
static inline void
shade_span (const RenderLoop *loop, guint32 *fragments)
{
  const OrrShaderClass *klass = loop->klass;
  OrrShadingBatch *batch = loop->batch;

  if (!batch->scene->body.volume)
    intersect_span (loop);
  for (int first = 0; first < loop->tile->n_frames; first += loop->frames_per_batch)
    {
      select_frames (loop, first, loop->frames_per_batch);
      advect_shells (batch);
      if (klass->compute_lighting)
        klass->compute_lighting (batch);
      if (fragments)
        batch->fragments = fragments + first * klass->n_fragment_planes * ORR_FRAGMENT_PLANE_STRIDE;
      klass->shade (batch);
      if (!fragments)
        klass->resolve (batch);
    }
}

/* Returns the strip of RECT that starts OFFSET columns from its left edge. */
static inline OrrRect
get_strip (OrrRect rect, int offset)
{
  return (OrrRect){ rect.x + offset, rect.y, MIN (ORR_STRIP_WIDTH, rect.width - offset), rect.height };
}

/* Renders the tile for a shader without fragment planes, resolving each span as soon as it is shaded. */
static void
render_pointwise (const RenderLoop *loop)
{
  OrrRect rect = loop->tile->rect;

  for (int offset = 0; offset < rect.width; offset += ORR_STRIP_WIDTH)
    {
      OrrRect strip = get_strip (rect, offset);

      begin_strip (loop, strip.x, strip.width);
      ORR_EACH_SPAN (strip, x, y, n_pixels)
        {
          select_output_span (loop->batch, x, y, n_pixels);
          shade_span (loop, nullptr);
        }
    }
}

/* Shades STRIP with a border of one pixel into ROWS, a ring buffer, and resolves each row as soon as the one
 * below it is shaded. */
static void
render_strip (const RenderLoop *loop, OrrRect strip, guint32 *const rows[3])
{
  OrrShadingBatch *batch = loop->batch;

  begin_strip (loop, strip.x - 1, strip.width + 2);
  for (int row = 0; row < strip.height + 2; row++)
    {
      batch->y = strip.y - 1 + row;
      for (int column = 0; column < strip.width + 2; column += LANES)
        {
          batch->x = strip.x - 1 + column;
          shade_span (loop, rows[row % 3] + column);
        }
      select_frames (loop, 0, loop->tile->n_frames);
      for (int column = 0; row >= 2 && column < strip.width; column += LANES)
        {
          select_output_span (batch, strip.x + column, strip.y + row - 2, strip.width - column);
          for (int i = 0; i < 3; i++)
            batch->neighborhood[i] = rows[(row - 2 + i) % 3] + column + 1;
          loop->klass->resolve (batch);
        }
    }
}

/* Renders the tile for a shader with fragment planes, in vertical strips whose buffers fit on the stack. */
static void
render_with_neighborhoods (const RenderLoop *loop)
{
  OrrRect rect = loop->tile->rect;
  gsize row_words = (gsize) loop->tile->n_frames * loop->klass->n_fragment_planes * ORR_FRAGMENT_PLANE_STRIDE;
  /* Zeroed, since resolve's last vector reads lanes that shade did not write. */
  guint32 *words = memset (g_newa (guint32, 3 * row_words), 0, 3 * row_words * sizeof *words);

  for (int x = 0; x < rect.width; x += ORR_STRIP_WIDTH)
    render_strip (loop, get_strip (rect, x),
                  (guint32 *const[]){ words, words + row_words, words + 2 * row_words });
}

/* Renders TILE, whose frames share their geometry. */
static void
render_frames (const OrrShader *shader, const OrrRenderTile *tile)
{
  const OrrShaderClass *klass = shader->klass;
  const OrrScene *scene = shader->scene;
  bool lighting_varies = klass->compute_lighting && (orr_scene_get_variance (scene) & ORR_LIGHTING_VARIES);
  OrrShadingBatch *batch =
      __builtin_alloca_with_align (klass->batch_size, CHAR_BIT * alignof (OrrShadingBatch));
  RenderLoop loop;
  OrrHitBuffer hits;

  *batch = (OrrShadingBatch){ shader, scene, tile->output };
  if (scene->body.evolution.surface_advection.is_enabled)
    batch->surface_reads = &loop.surface_reads;
  if (scene->body.evolution.cloud_advection.is_enabled)
    batch->cloud_reads = &loop.cloud_reads;
  loop.klass = klass;
  loop.tile = tile;
  loop.batch = batch;
  loop.hits = orr_hit_buffer_supports_scene (scene) ? &hits : nullptr;
  loop.frames_per_batch = lighting_varies ? 1 : tile->n_frames;
  for (int i = 0; i < tile->n_frames; i++)
    {
      orr_frame_state_init (&loop.frames[i], scene, tile->first_frame + i);
      if (scene->body.volume)
        continue;
      loop.surface_offsets[i] = loop.frames[i].body.surface_offset;
      loop.cloud_offsets[i] = loop.frames[i].body.cloud_offset;
    }
  select_frames (&loop, 0, tile->n_frames);
  if (klass->begin_tile)
    klass->begin_tile (batch);
  if (klass->n_fragment_planes > 0)
    render_with_neighborhoods (&loop);
  else
    render_pointwise (&loop);
}

void
orr_render_tile (const OrrShader *shader, const OrrRenderTile *tile)
{
  OrrRenderTile part = *tile;

  if (orr_scene_get_variance (shader->scene) & ORR_GEOMETRY_VARIES)
    part.n_frames = 1;
  for (int i = 0; i < tile->n_frames; i += part.n_frames)
    {
      part.first_frame = tile->first_frame + i;
      part.targets = tile->targets + i;
      render_frames (shader, &part);
    }
}

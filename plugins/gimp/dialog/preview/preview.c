#include "dialog/preview/preview.h"

constexpr int FRAME_CACHE_BYTES = 192 << 20;
constexpr int LAYER_CACHE_BYTES = 256 << 20;
/* The number of draft frames rendered ahead during playback: enough to play while the effect prepares its
 * full-quality plan (core/effect.h). */
constexpr int DRAFT_LOOKAHEAD = 10;

/* An entry of the source layer cache. */
typedef struct
{
  OrrPreviewSource source;
  int index; /* as passed to the load_layer hook */
} PreviewLayerEntry;

struct OrrPreview
{
  OrrPreviewHooks hooks;
  GThread *thread;

  /* Accessed only by the worker thread. */
  OrrPreviewRenderer renderer;
  OrrPreviewRequest request;
  GQueue layers;    /* of PreviewLayerEntry, the most recently used first */
  bool needs_ramps; /* the request's ramps have not been described */

  GMutex lock; /* protects all the following fields */
  GCond condition;
  bool is_quitting, is_playing;
  OrrPreviewRequest pending; /* the next request; there is none if its args are nullptr */
  GCancellable *cancellable;
  /* The first frame of a request is being rendered. It is never cancelled, or dragging a slider would show
   * nothing. */
  bool is_first_frame;
  int seek_frame;           /* the index from orr_preview_seek() */
  OrrPreviewFrame **frames; /* the frame cache: N_FRAMES entries, nullptr where not rendered */
  int n_frames;
  int capacity;               /* the number of frames, from SEEK_FRAME on, that fit in FRAME_CACHE_BYTES */
  GError *error;              /* of the last render, or nullptr */
  OrrRampSet *ramps;          /* for orr_preview_take_ramps(), or nullptr */
  guint idle_id;              /* of the scheduled dispatch_hooks(), or 0 */
  PreviewLayerEntry *loading; /* the entry that the worker is waiting for the main thread to load */
  GError *loading_error;
};

/* The idle callback on the main thread: reports a change, and loads the layer that the worker is waiting
 * for. */
static gboolean
dispatch_hooks (gpointer data)
{
  OrrPreview *preview = data;

  g_mutex_lock (&preview->lock);
  PreviewLayerEntry *entry = preview->loading;
  preview->idle_id = 0;
  g_mutex_unlock (&preview->lock);

  preview->hooks.changed (preview->hooks.data);
  if (entry)
    {
      preview->hooks.load_layer (entry->index, &entry->source.full, preview->hooks.data,
                                 &preview->loading_error);
      g_mutex_lock (&preview->lock);
      preview->loading = nullptr;
      g_cond_signal (&preview->condition);
      g_mutex_unlock (&preview->lock);
    }
  return G_SOURCE_REMOVE;
}

/* Schedules dispatch_hooks() on the main thread, unless it is pending. Call with the lock held. Layer loads
 * use a low PRIORITY, so that loading many frames does not delay redraws. */
static void
schedule_hooks (OrrPreview *preview, int priority)
{
  if (!preview->idle_id)
    preview->idle_id = g_idle_add_full (priority, dispatch_hooks, preview, nullptr);
}

static void
free_layer_entry (gpointer data)
{
  PreviewLayerEntry *entry = data;

  orr_preview_layer_clear (&entry->source.full);
  orr_preview_layer_clear (&entry->source.downsampled);
  g_free (entry);
}

/* Evicts the least recently used layers until the rest fit in LAYER_CACHE_BYTES, assuming that all have the
 * newest one's size. The newest one always stays. */
static void
evict_layers (GQueue *layers)
{
  const OrrPreviewLayer *newest = &((PreviewLayerEntry *) layers->head->data)->source.full;
  gsize n_bytes = orr_rect_get_byte_count (newest->buffer->pixels.rect, newest->buffer->pixels.depth)
                  * (newest->selection ? 2 : 1);

  while (layers->length > MAX (1, LAYER_CACHE_BYTES / n_bytes))
    free_layer_entry (g_queue_pop_tail (layers));
}

/* Blocks the worker until the layer at INDEX is loaded. Returns nullptr on failure or shutdown. */
static PreviewLayerEntry *
load_layer_on_main_thread (OrrPreview *preview, int index, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&preview->lock);
  PreviewLayerEntry *entry = preview->loading = g_new0 (PreviewLayerEntry, 1);

  entry->index = index;
  schedule_hooks (preview, G_PRIORITY_DEFAULT_IDLE);
  while (preview->loading && !preview->is_quitting)
    g_cond_wait (&preview->condition, &preview->lock);
  if (preview->loading_error)
    g_propagate_error (error, g_steal_pointer (&preview->loading_error));
  else if (entry->source.full.buffer)
    return entry;
  free_layer_entry (entry);
  return nullptr;
}

/* Returns the layer at INDEX, and loads it on a cache miss. */
static OrrPreviewSource *
get_cached_layer (OrrPreview *preview, int index, GError **error)
{
  GList *link = preview->layers.head;

  while (link && ((PreviewLayerEntry *) link->data)->index != index)
    link = link->next;

  PreviewLayerEntry *entry = link ? link->data : load_layer_on_main_thread (preview, index, error);
  if (!entry)
    return nullptr;
  if (link)
    g_queue_delete_link (&preview->layers, link);
  g_queue_push_head (&preview->layers, entry);
  evict_layers (&preview->layers);
  return &entry->source;
}

/* Evicts all cached frames except the N_KEPT that start at seek_frame, wrapping around at the last frame. */
static void
evict_frames (OrrPreview *preview, int n_kept)
{
  for (int i = n_kept; i < preview->n_frames; i++)
    g_clear_pointer (&preview->frames[(preview->seek_frame + i) % preview->n_frames],
                     orr_preview_frame_unref);
}

/* Stores FRAME or ERROR, taking ownership, and notifies the main thread. An error, a request's first frame or
 * a new frame count empties the cache. */
static void
store_result (OrrPreview *preview, OrrPreviewFrame *frame, GError *error)
{
  if (preview->is_first_frame || !frame || frame->n_frames != preview->n_frames)
    {
      evict_frames (preview, 0);
      g_free (preview->frames);
      preview->n_frames = frame ? frame->n_frames : 0;
      preview->frames = g_new0 (OrrPreviewFrame *, preview->n_frames);
    }
  g_clear_error (&preview->error);
  preview->error = error;
  if (frame)
    {
      gsize n_bytes = orr_rect_get_byte_count (frame->rect, ORR_U8) * (frame->source ? 2 : 1);

      preview->capacity = MIN ((gsize) frame->n_frames, MAX (2, FRAME_CACHE_BYTES / n_bytes));
      evict_frames (preview, preview->capacity);
      g_clear_pointer (&preview->frames[frame->index], orr_preview_frame_unref);
      preview->frames[frame->index] = frame;
    }
  schedule_hooks (preview, G_PRIORITY_HIGH_IDLE);
}

/* Renders the frame at INDEX, and stores it or the error unless it was cancelled. Call with the lock held; it
 * is released during rendering. */
static void
render_frame (OrrPreview *preview, int index, bool allows_draft)
{
  int n_layers = preview->request.n_layers;
  OrrPreviewSource *source = nullptr;
  OrrPreviewFrame *frame = nullptr;
  GError *error = nullptr;

  g_mutex_unlock (&preview->lock);
  if (!n_layers || (source = get_cached_layer (preview, index % n_layers, &error)))
    frame = orr_preview_renderer_render (&preview->renderer, &preview->request, source, index, allows_draft,
                                         preview->cancellable, &error);
  g_mutex_lock (&preview->lock);
  if (frame || !g_cancellable_is_cancelled (preview->cancellable))
    store_result (preview, frame, error);
  else
    g_clear_error (&error);
}

/* The index of the first frame that is not cached among the N_AHEAD that start at seek_frame, or −1. Looks no
 * further than the cache's capacity. A draft counts as cached only if ACCEPTS_DRAFT. */
static int
find_missing_frame (const OrrPreview *preview, int n_ahead, bool accepts_draft)
{
  for (int i = 0; preview->n_frames && i < MIN (n_ahead, preview->capacity); i++)
    {
      int index = (preview->seek_frame + i) % preview->n_frames;
      if (!preview->frames[index] || (preview->frames[index]->is_draft && !accepts_draft))
        return index;
    }
  return -1;
}

/* Whether the request's ramps are missing, and its exact plan is ready. */
static bool
can_describe_ramps (const OrrPreview *preview)
{
  return preview->needs_ramps && preview->n_frames > 0 && !preview->renderer.plan.plan->is_draft;
}

/* Stores the ramps of the renderer's plan, unless a newer request is pending. Call with the lock held; it is
 * released during rendering. */
static void
describe_ramps (OrrPreview *preview)
{
  g_mutex_unlock (&preview->lock);
  g_autofree OrrRampSet *ramps = orr_plan_describe_ramps (preview->renderer.plan.plan, preview->cancellable);
  g_mutex_lock (&preview->lock);

  preview->needs_ramps = false;
  if (g_cancellable_is_cancelled (preview->cancellable))
    return;
  preview->ramps = ramps ? g_steal_pointer (&ramps) : g_new0 (OrrRampSet, 1);
  schedule_hooks (preview, G_PRIORITY_HIGH_IDLE);
}

/* Makes the pending request current, and renders its first frame. Call with the lock held. */
static void
start_request (OrrPreview *preview)
{
  if (preview->pending.layers_serial != preview->request.layers_serial)
    g_queue_clear_full (&preview->layers, free_layer_entry);
  g_clear_pointer (&preview->request.args, orr_args_free);
  preview->request = preview->pending;
  preview->pending.args = nullptr;
  g_cancellable_reset (preview->cancellable);
  preview->needs_ramps = preview->request.args->effect->describe_ramps != nullptr;
  preview->is_first_frame = true;
  render_frame (preview, preview->seek_frame, true);
  preview->is_first_frame = false;
}

/* The worker thread. In order of priority: a new request, drafts near the seek frame, the ramps, then exact
 * frames. */
static gpointer
run_worker (gpointer data)
{
  OrrPreview *preview = data;
  int index;

  g_mutex_lock (&preview->lock);
  while (!preview->is_quitting)
    if (preview->pending.args)
      start_request (preview);
    else if ((index = find_missing_frame (preview, preview->is_playing ? DRAFT_LOOKAHEAD : 1, true)) >= 0)
      render_frame (preview, index, true);
    else if (can_describe_ramps (preview))
      describe_ramps (preview);
    else if ((index = find_missing_frame (preview, G_MAXINT, false)) >= 0)
      render_frame (preview, index, false);
    else
      g_cond_wait (&preview->condition, &preview->lock);
  g_mutex_unlock (&preview->lock);
  return nullptr;
}

OrrPreview *
orr_preview_new (const OrrPreviewHooks *hooks)
{
  OrrPreview *preview = g_new (OrrPreview, 1);

  *preview = (OrrPreview){ *hooks, .renderer = { hooks->convert_to_monitor_profile, hooks->data },
                           .cancellable = g_cancellable_new () };
  g_mutex_init (&preview->lock);
  g_cond_init (&preview->condition);
  preview->thread = g_thread_new ("orrery-preview", run_worker, preview);
  return preview;
}

void
orr_preview_free (OrrPreview *preview)
{
  g_mutex_lock (&preview->lock);
  preview->is_quitting = true;
  g_cancellable_cancel (preview->cancellable);
  g_cond_signal (&preview->condition);
  g_mutex_unlock (&preview->lock);
  g_thread_join (preview->thread);

  store_result (preview, nullptr, nullptr);
  g_clear_handle_id (&preview->idle_id, g_source_remove);
  g_queue_clear_full (&preview->layers, free_layer_entry);
  orr_preview_renderer_clear (&preview->renderer);
  g_clear_pointer (&preview->request.args, orr_args_free);
  g_clear_pointer (&preview->pending.args, orr_args_free);
  g_free (preview->ramps);
  g_object_unref (preview->cancellable);
  g_mutex_clear (&preview->lock);
  g_cond_clear (&preview->condition);
  g_free (preview);
}

void
orr_preview_set_request (OrrPreview *preview, const OrrPreviewRequest *request)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&preview->lock);

  g_clear_pointer (&preview->pending.args, orr_args_free);
  g_clear_pointer (&preview->ramps, g_free);
  preview->pending = *request;
  preview->pending.args = orr_args_copy (request->args);
  if (!preview->is_first_frame)
    g_cancellable_cancel (preview->cancellable);
  g_cond_signal (&preview->condition);
}

void
orr_preview_seek (OrrPreview *preview, int index, bool is_playing)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&preview->lock);

  preview->seek_frame = index;
  preview->is_playing = is_playing;
  g_cond_signal (&preview->condition);
}

OrrPreviewFrame *
orr_preview_get_frame (OrrPreview *preview, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&preview->lock);

  for (int distance = 0; distance < preview->n_frames; distance++)
    {
      OrrPreviewFrame *frame =
          preview->frames[(preview->seek_frame + preview->n_frames - distance) % preview->n_frames];
      if (frame)
        return orr_preview_frame_ref (frame);
    }
  if (preview->error)
    g_propagate_error (error, g_error_copy (preview->error));
  return nullptr;
}

OrrRampSet *
orr_preview_take_ramps (OrrPreview *preview)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&preview->lock);

  return g_steal_pointer (&preview->ramps);
}

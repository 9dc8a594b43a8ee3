/* The preview engine: a worker thread that renders and caches the frames of the latest request, first as fast
 * approximate drafts and then exactly. It uses neither GTK nor GIMP. Its functions, and all hooks except the
 * color conversion, run on the main thread. */
#pragma once

#include "dialog/preview/renderer.h"

typedef struct OrrPreview OrrPreview;

/* The callbacks of an OrrPreview. Each receives DATA. */
typedef struct
{
  /* Called when a new frame, an error or the ramps are available. */
  void (*changed) (gpointer data);
  /* Loads the source layer at INDEX. Called again for a layer that was evicted from the cache. */
  bool (*load_layer) (int index, OrrPreviewLayer *layer, gpointer data, GError **error);
  /* Converts pixels to the monitor's color profile in place, on the worker thread. Optional. */
  void (*convert_to_monitor_profile) (guint8 *rgba, int n_pixels, gpointer data);
  gpointer data;
} OrrPreviewHooks;

[[nodiscard]] OrrPreview *orr_preview_new (const OrrPreviewHooks *hooks);
void orr_preview_free (OrrPreview *preview);

/* Starts rendering a copy of REQUEST. The previous request's frames stay available until its first frame is
 * ready. */
void orr_preview_set_request (OrrPreview *preview, const OrrPreviewRequest *request);
/* Sets the index of the frame to display, which is rendered first. If IS_PLAYING, drafts of the following
 * frames are rendered before any exact frame. */
void orr_preview_seek (OrrPreview *preview, int index, bool is_playing);
/* Returns a reference to the frame set by orr_preview_seek(), or to the nearest cached one before it. If
 * there is none, returns nullptr, and sets ERROR if rendering failed. */
[[nodiscard]] OrrPreviewFrame *orr_preview_get_frame (OrrPreview *preview, GError **error);
/* Returns the ramps of the latest request (core/ramp-set.h), once they are known, and only once; otherwise
 * nullptr. The set is empty if the result has none. Free it with g_free(). */
[[nodiscard]] OrrRampSet *orr_preview_take_ramps (OrrPreview *preview);

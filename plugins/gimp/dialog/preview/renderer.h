/* Renders one preview frame for a request, on the calling thread. Between calls it caches plans: effects
 * prepared for rendering (core/effect.h). A draft is a fast approximation of a frame. */
#pragma once

#include "dialog/preview/region.h"

/* Everything that determines the preview's frames. */
typedef struct
{
  OrrArgs *args;
  int args_serial;   /* changes whenever ARGS or the source layers change */
  int n_layers;      /* the number of source layers; if above 1, layer I is the input of frame I */
  int layers_serial; /* changes, together with ARGS_SERIAL, when the layers must be reloaded */
  OrrViewport viewport;
  int output_index;     /* which of the plan's outputs (color, normals…) to render */
  bool includes_source; /* also render a filter's unfiltered source */
  bool in_place;        /* a filter modifies the selected pixels instead of making a new image */
} OrrPreviewRequest;

/* The visible part of one rendered frame. Immutable and reference-counted. */
typedef struct
{
  /* In CAIRO_FORMAT_ARGB32. SOURCE is a filter's unfiltered input; nullptr unless the request includes it. */
  OrrBuffer *result, *source;
  OrrSize scaled_size; /* the size of the whole frame at the scale of the buffers */
  OrrRect rect;        /* the part of SCALED_SIZE that the buffers hold */
  int index;           /* of the frame in the animation */
  int args_serial;     /* of the request */
  bool is_draft;       /* an approximation, to be replaced by an exact frame */

  /* The properties of the full-size result. */
  OrrSize size;
  OrrDepth depth;
  int n_frames, n_outputs;
  const char *output_names[ORR_MAX_OUTPUTS];
} OrrPreviewFrame;

/* A plan, and the inputs that it was prepared for. */
typedef struct
{
  OrrPlan *plan;
  int args_serial;    /* of the request */
  double scale;       /* the factor applied to the ORR_PARAM_LENGTH arguments */
  OrrSize layer_size; /* of the source layer's buffer, which may be downsampled */
  OrrRect bounds;     /* of the source layer in image coordinates, at full size */
} OrrCachedPlan;

/* The state kept between frames. Initialize it to zero, except for the optional CONVERT_TO_MONITOR_PROFILE,
 * which works in place and receives DATA. */
typedef struct
{
  void (*convert_to_monitor_profile) (guint8 *rgba, int n_pixels, gpointer data);
  gpointer data;
  OrrCachedPlan plan;
  OrrCachedPlan downsampled_plan; /* for a filter's drafts, which filter the downsampled layer */
  bool skips_draft;               /* the last exact frame rendered so fast that no draft is needed */
} OrrPreviewRenderer;

/* A source layer, and its copy at the view's scale, which the renderer creates on demand. */
typedef struct
{
  OrrPreviewLayer full, downsampled;
} OrrPreviewSource;

/* Renders the frame at INDEX, modulo the frame count. SOURCE is nullptr for an effect that reads no layer. If
 * ALLOWS_DRAFT, the result may be a draft. Returns nullptr on failure or cancellation. */
[[nodiscard]] OrrPreviewFrame *orr_preview_renderer_render (OrrPreviewRenderer *renderer,
                                                            const OrrPreviewRequest *request,
                                                            OrrPreviewSource *source, int index,
                                                            bool allows_draft, GCancellable *cancellable,
                                                            GError **error);
void orr_preview_renderer_clear (OrrPreviewRenderer *renderer);

[[nodiscard]] OrrPreviewFrame *orr_preview_frame_ref (OrrPreviewFrame *frame);
void orr_preview_frame_unref (OrrPreviewFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrPreviewFrame, orr_preview_frame_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrPreviewRenderer, orr_preview_renderer_clear)

/* Renders a rectangle of one frame as GIMP will store it, in 8 bits and at the scale of the view. A plan is
 * an effect prepared for rendering (core/effect.h). */
#pragma once

#include "core/scheduler.h"
#include "dialog/preview/source-layer.h"
#include "dialog/preview/viewport.h"

/* The input of orr_preview_render_region(). */
typedef struct
{
  const OrrPlan *plan;           /* nullptr renders LAYER unfiltered */
  const OrrPreviewLayer *layer;  /* a filter's source; otherwise nullptr */
  int output_index, frame_index; /* among the plan's outputs and frames */
  OrrSize size;                  /* of the whole frame at the view's scale; at most the plan's size */
  OrrRect rect;                  /* the part of SIZE to render */
  bool skips_rows;               /* for a fast draft: render only one full-size row for each row of RECT */
  GCancellable *cancellable;
} OrrPreviewRegion;

/* Returns a new 8-bit RGBA buffer with the size of REGION->rect, or nullptr on failure or cancellation. Uses
 * the thread pool. */
[[nodiscard]] OrrBuffer *orr_preview_render_region (const OrrPreviewRegion *region, GError **error);
/* Fills DOWNSAMPLED with an 8-bit copy of LAYER and its selection at SIZE. Its bounds stay at full size. */
[[nodiscard]] bool orr_preview_layer_downsample (const OrrPreviewLayer *layer, OrrSize size,
                                                 OrrPreviewLayer *downsampled, GError **error);

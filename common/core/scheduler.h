/* Renders a plan (core/effect.h) into a sink, in rectangular blocks: worker threads render the next blocks
 * while the calling thread transfers finished ones. */
#pragma once

#include "core/effect.h"

typedef struct OrrSink OrrSink;

/* The destination of a render, and the first member of each sink's struct. Every callback runs on the thread
 * that called orr_render_to_sink(). */
struct OrrSink
{
  OrrDepth depth; /* of all pixels that the callbacks read or write */
  /* Blocks start at multiples of this, so that the destination's tiles are written whole. 0 for no
   * constraint. */
  int tile_size;
  /* Fills pixels->rect from a filter's input. It has no frame parameter, so layers that are the frames of an
   * animation must be rendered by separate calls. */
  bool (*read) (OrrSink *sink, const OrrPixels *pixels, GError **error);
  /* Optional, for a sink that holds whole frames in memory: returns the view to render FRAME into. */
  OrrPixels (*map_target) (OrrSink *sink, int output, int frame);
  /* Receives one frame of a finished block. Blocks are ordered by output, then by batch of
   * ORR_MAX_BATCH_FRAMES frames, then from top to bottom. Optional if map_target is set. */
  bool (*write) (OrrSink *sink, int output, int frame, const OrrPixels *block, GError **error);
  /* Optional. Called after each block, with FRACTION in 0..1. */
  void (*progress) (OrrSink *sink, double fraction);
  GCancellable *cancellable;
};

/* The part of a plan to render. */
typedef struct
{
  OrrRect rect;
  int first_frame, n_frames;
  int first_output, n_outputs;
} OrrRenderExtent;

/* Returns the extent of all pixels, frames and outputs. */
OrrRenderExtent orr_plan_get_extent (const OrrPlan *plan);
/* Renders EXTENT of PLAN on the thread pool, and returns when SINK has received it. Fails with a callback's
 * error, with ORR_ERROR_MEMORY or with G_IO_ERROR_CANCELLED. */
[[nodiscard]] bool orr_render_to_sink (const OrrPlan *plan, OrrRenderExtent extent, OrrSink *sink,
                                       GError **error);

/* Renders OUTPUT into TARGETS, which holds one view of the same rectangle per frame. A filter's SOURCE has
 * their depth, and covers the input region of that rectangle. */
[[nodiscard]] bool orr_render_to_pixels (const OrrPlan *plan, int output, int first_frame, int n_frames,
                                         const OrrPixels *source, const OrrPixels *targets,
                                         GCancellable *cancellable, GError **error);

/* Renders TILE on the calling thread, and composites the background under output 0. */
void orr_plan_render (const OrrPlan *plan, const OrrRenderTile *tile);

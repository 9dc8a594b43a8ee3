/* Renders a filter's plan (core/effect.h) from one GeglBuffer into another, on the calling thread. */
#pragma once

#include "core/scheduler.h"
#include "input.h"

/* A plan, its buffers, and the pixel format in which they are accessed. */
typedef struct
{
  const OrrPlan *plan;
  OrrRect layer; /* the layer's bounds, in graph coordinates */
  OrrDepth depth;
  const Babl *format;
  GeglBuffer *input, *output;
} OrrGeglRenderJob;

/* Renders RECT, in layer coordinates, from job->input into job->output. Fails with ORR_ERROR_MEMORY. */
[[nodiscard]] bool orr_gegl_render_rect (const OrrGeglRenderJob *job, OrrRect rect, GError **error);

/* Renders frames of a shader only to collect statistics of their pixels. */
#pragma once

#include "render/shader.h"

/* Receives N_PIXELS 8-bit RGBA pixels, in no particular order. It runs on any thread. */
typedef void (*OrrPixelVisitor) (const guint32 *pixels, int n_pixels, gpointer data);

/* Renders OUTPUT of the first N_FRAMES frames of SHADER on the thread pool, and passes the pixels to VISIT.
 * If they exceed 8 megapixels, it takes evenly spaced frames, which include the first. Returns early if
 * CANCELLABLE, which may be nullptr, is cancelled. */
void orr_scan_frames (const OrrShader *shader, int output, int n_frames, OrrPixelVisitor visit, gpointer data,
                      GCancellable *cancellable) PER_ISA (orr_scan_frames);

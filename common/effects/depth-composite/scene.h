/* The foreground, the two depth maps, and the depth test between them. Depth is 0 near and 1 far. */
#pragma once

#include "shade/filter.h"

/* The input images, each scaled to the layer. An absent depth map has nullptr pixels. */
typedef struct
{
  OrrStretchSampler foreground, foreground_depth, background_depth;
  float default_foreground_depth; /* where foreground_depth is absent or transparent */
} OrrDepthScene;

/* The two surfaces that share a background pixel on a depth discontinuity. Elsewhere, both depths equal the
 * depth map's value. */
typedef struct
{
  VFloat first_depth, second_depth;
  VFloat second_coverage; /* 0 to 1 */
} VDepthEdge;

/* The samplers below take a whole vector from X, Y on, and clamp to the layer. */

/* Returns the background's depth, which is 1 where its map is transparent. */
VECTOR VFloat
sample_background_depth (const OrrDepthScene *scene, int x, int y)
{
  return v_decode_map_value (stretch_load_clamped (&scene->background_depth, x, y), 1);
}

/* Returns the surfaces on both sides of a depth edge. An antialiased or resampled edge has intermediate
 * values that belong to neither surface. DEPTH is sample_background_depth() at X, Y. */
VDepthEdge split_depth_edge (const OrrDepthScene *scene, int x, int y, VFloat depth)
    PER_ISA (split_depth_edge);

/* Returns the foreground's depth, from its map or else SCENE's default. ALPHA is the foreground's alpha at
 * X, Y; the result is unspecified where ALPHA is 0. */
VFloat sample_foreground_depth (const OrrDepthScene *scene, int x, int y, VFloat alpha)
    PER_ISA (sample_foreground_depth);

/* ALPHA, or 0 where the background is strictly nearer. A foreground at depth 1 therefore still covers a
 * background at depth 1. */
VECTOR VFloat
apply_depth_test (VFloat alpha, VFloat foreground_depth, VFloat background_depth)
{
  return v_select_or_zero (foreground_depth <= background_depth, alpha);
}

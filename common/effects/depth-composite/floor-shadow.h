/* The foreground's shadow under an overhead light. A foreground pixel shadows the background pixels below it
 * that are in the same column and at the same depth. */
#pragma once

#include "effects/depth-composite/scene.h"
#include "texture/plane.h"

constexpr int FLOOR_DEPTH_STEPS = 255; /* depth 0..1 is quantized to 0..FLOOR_DEPTH_STEPS */

/* A shadow map of the visible foreground. In both planes, x is the layer's column and y is the quantized
 * depth. */
typedef struct
{
  OrrPlane coverage;   /* 0 to 1 */
  OrrPlane first_row;  /* the topmost row of the layer that is shadowed */
  float *max_coverage; /* over all depths, by column, to skip columns without a shadow */
} OrrFloorShadow;

/* Builds the map for a layer of WIDTH × HEIGHT. BLUR is a radius in pixels, and THICKNESS a radius in depth.
 * SHADOW must be zeroed beforehand, and cleared afterward even on failure. */
[[nodiscard]] bool orr_floor_shadow_init (OrrFloorShadow *shadow, const OrrDepthScene *scene, int width,
                                          int height, int blur, float thickness, GError **error)
    PER_ISA (orr_floor_shadow_init);
/* Frees SHADOW's planes and max_coverage. */
void orr_floor_shadow_clear (OrrFloorShadow *shadow) PER_ISA (orr_floor_shadow_clear);

/* Returns the shadow's coverage of a surface at DEPTH, for the pixels from X, Y on. Depth 1 is the sky, which
 * receives no shadow. */
VECTOR VFloat
look_up_floor_shadow (const OrrFloorShadow *shadow, int x, int y, VFloat depth)
{
  VFloat steps = depth * FLOOR_DEPTH_STEPS;
  VInt step = v_min_int (v_truncate (steps), v_splat_int (FLOOR_DEPTH_STEPS - 1)),
       index = step * shadow->coverage.stride + v_iota (x);
  VFloat coverage =
      v_mix (v_gather (shadow->coverage.data, index),
             v_gather (shadow->coverage.data, index + shadow->coverage.stride), steps - v_to_float (step));

  return v_select_or_zero (
      (v_gather (shadow->first_row.data, index) <= (float) y) & (steps < FLOOR_DEPTH_STEPS - 0.5f), coverage);
}

/* The shadow's coverage from X, Y on, antialiased across depth edges. DEPTH is sample_background_depth()
 * there. */
VECTOR VFloat
sample_floor_shadow (const OrrFloorShadow *shadow, const OrrDepthScene *scene, int x, int y, VFloat depth)
{
  if (!v_any (v_load (shadow->max_coverage + x) > 0))
    return v_splat (0);

  VDepthEdge edge = split_depth_edge (scene, x, y, depth);
  return v_mix (look_up_floor_shadow (shadow, x, y, edge.first_depth),
                look_up_floor_shadow (shadow, x, y, edge.second_depth), edge.second_coverage);
}

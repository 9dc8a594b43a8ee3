/* The paint filter's arguments and plan (core/effect.h). The filter applies its brush in several passes:
 * large ones that form strokes (strokes.h), then a last pass at the brush's own size. A bristle is a streak
 * along a stroke. */
#pragma once

#include "effects/paint/strokes.h"
#include "shade/filter.h"

constexpr int PAINT_MAX_BRUSH_SIZE = 64; /* px */

/* The choices of "brush". */
typedef enum : int
{
  PAINT_BRUSH_FOUR_TAPS,
  PAINT_BRUSH_SIX_TAPS,
} PaintBrushType;

/* The paint filter's arguments; params[] in paint.c describes each. */
typedef struct
{
  OrrArgs parent;
  double amount, brush_x, brush_y, angle, softness, grain, depth_contrast;
  PaintBrushType brush_type;
  int passes;
  bool depth_ramp, depth_invert;
  OrrBuffer *depth_map;
} PaintArgs;

/* The taps and tables that all tiles share. */
typedef struct
{
  OrrPlan parent;
  OrrTaps taps;     /* the brush of the last pass */
  bool has_strokes; /* false if the last pass is the only one */
  OrrStrokes strokes;
  OrrStretchSampler depth; /* the depth map, scaled to the layer */
  float grain;             /* the amplitude of the random variation in color, 0 to 1 */
  guint32 seed;
  float bristles[MAX_LANES]; /* a random brightness offset for each bristle, -1 to 1 */
} PaintPlan;

/* Paints TILE's source into its target. It is an OrrFilterTileFunc, and PARENT is a PaintPlan. */
void orr_paint_render_tile (const OrrPlan *parent, const OrrFilterTile *tile) PER_ISA (orr_paint_render_tile);

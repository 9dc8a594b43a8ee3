/* The types that the files of the gauge, a stat bar, share. A gauge has three layers: the track (the empty
 * bar), the fill, and the frame (its border and outline, not an animation frame). They are composited
 * premultiplied and sRGB-encoded, as game engines do. */
#pragma once

#include "shade/cel-shading.h"
#include "shade/gradient.h"

/* The choices of "direction": where the fill grows. */
typedef enum : int
{
  GAUGE_RIGHT,
  GAUGE_LEFT,
  GAUGE_UP,
  GAUGE_DOWN
} GaugeDirection;

/* The choices of "ends": rounded corners, semicircles or square corners. */
typedef enum : int
{
  GAUGE_ROUNDED,
  GAUGE_ROUND,
  GAUGE_SQUARE
} GaugeEnds;

/* The choices of "color-source". */
typedef enum : int
{
  GAUGE_COLORS_FROM_SWATCHES,
  GAUGE_COLORS_FROM_GRADIENT,
  GAUGE_COLORS_FROM_STRIP
} GaugeColorSource;

/* The choices of "color-by": what selects the position in the gradient. */
typedef enum : int
{
  GAUGE_COLOR_BY_LEVEL,
  GAUGE_COLOR_BY_POSITION
} GaugeColoring;

/* The dark, unchanged and light variants of the fill's color, which the glossy shading mixes. */
typedef enum : int
{
  GAUGE_SHADOW,
  GAUGE_BASE,
  GAUGE_LIGHT,
  GAUGE_N_SHADES
} GaugeShade;

/* The gauge's arguments; params[] in gauge.c describes each. */
typedef struct
{
  OrrArgs parent;
  double level;
  int width, height, border, n_segments, gap;
  GaugeDirection direction;
  GaugeEnds ends;
  GaugeColorSource color_source;
  GaugeColoring coloring;
  bool whole_segments, separate;
  OrrColor swatches[3]; /* the fill's low, middle and high colors */
  OrrColor border_color, track_color;
  GArray *gradient;
  OrrBuffer *strip; /* an image whose top row is a gradient; or nullptr */
  double track_opacity, gloss, glint;
} GaugeArgs;

/* The plan (core/effect.h): the layout and colors that all animation frames share. */
typedef struct
{
  OrrPlan parent;
  OrrStyle style;                        /* tests true for toon and pixel art */
  int length, thickness;                 /* px along the bar and across it */
  int outline_width, inset;              /* px; inset is the outline's plus the border's width */
  int n_segments, gap;                   /* the arguments, reduced to what fits; gap is in px */
  float corner_radius;                   /* px, of the outer edge */
  OrrGradient gradients[GAUGE_N_SHADES]; /* the fill's colors from empty to full */
  OrrToneRamp border_tones, track_tones; /* index 0 is the shadow, 1 the base color, 2 the border's light */
  OrrColor outline_color;
} GaugePlan;

/* A set of layers to render. */
typedef enum : unsigned
{
  GAUGE_TRACK = 1 << 0,
  GAUGE_FILL = 1 << 1,
  GAUGE_FRAME = 1 << 2,
  GAUGE_ALL_LAYERS = GAUGE_TRACK | GAUGE_FILL | GAUGE_FRAME
} GaugeLayers;

/* Composites LAYERS, and writes the result to each of TILE's animation frames. */
void gauge_render (const GaugePlan *plan, GaugeLayers layers, const OrrRenderTile *tile)
    PER_ISA (gauge_render);

static inline bool
gauge_is_vertical (const GaugeArgs *args)
{
  return args->direction == GAUGE_UP || args->direction == GAUGE_DOWN;
}

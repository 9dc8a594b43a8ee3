/* The types and functions that the files of the orb, a glass globe of liquid, share. It has three layers: the
 * back of the glass, the liquid and the front of the glass. The orb_shade_ functions return them
 * premultiplied and sRGB-encoded, and they are composited so, as game engines do. A tone is an index into an
 * OrrToneRamp, a list of colors from dark to light. */
#pragma once

#include "shade/cel-shading.h"
#include "texture/pixel-sampler.h"
#include "texture/texture-2d.h"

constexpr int ORB_N_FLOW_LAYERS = 3; /* moving noise patterns that form the liquid's swirl */
constexpr int ORB_N_BUBBLE_SETS = 2;

/* The choices of "color-source". */
typedef enum : int
{
  ORB_COLORS_FROM_SWATCHES,
  ORB_COLORS_FROM_GRADIENT,
  ORB_COLORS_FROM_TEXTURE
} OrbColorSource;

/* The orb's arguments; params[] in orb.c describes each. */
typedef struct
{
  OrrArgs parent;
  int size, n_levels;
  double level;
  double swirl, swirl_size, speed, veins, glow, bubbles, waves, pitch;
  OrbColorSource color_source;
  OrrColor color, deep_color, glow_color;
  GArray *gradient;
  OrrBuffer *texture;
  double highlights, rim, opacity, halo, bezel;
  OrrColor glass_color, bezel_color;
  bool separate;
} OrbArgs;

/* The plan (core/effect.h): the layout, textures and colors that all frames share. */
typedef struct
{
  OrrPlan parent;
  OrrStyle style; /* tests true for toon and pixel art */
  float outer_diameter, bezel_diameter, glass_diameter, liquid_diameter; /* px, in descending order */
  float outline_width;                                                   /* px, or 0 */
  OrrTexture2D flow_noise; /* tiling noise, with a fine and a coarse channel */
  OrrTexture2D texture;    /* the "texture" argument, resampled; or empty */
  OrrToneRamp liquid_tones, glass_tones, bezel_tones;
  OrrColor outline_color, highlight_color;
} OrbPlan;

/* The frame-independent values of a span, a vector of adjacent pixels. */
typedef struct
{
  VFloat right, up; /* px from the center */
  V3 position;      /* on the liquid's front hemisphere, whose radius is 1 */
  VFloat radius;    /* the distance from the center in the image plane, in liquid radii */
  VFloat dither;    /* from v_get_dither_offsets() */
} OrbSpan;

/* Maps a position to OrbPlan.flow_noise, for one of a flow layer's two cross-faded copies. */
typedef struct
{
  float cos, sin; /* the rotation, multiplied by the scale */
  float u, v;     /* the translation, in texture sizes */
  float weight;   /* in the cross-fade */
} OrbFlowTransform;

/* The liquid in one frame. Lengths are in units of the liquid's radius. */
typedef struct
{
  float level, phase;       /* the fill level and the loop phase, 0 to 1 */
  float height, half_width; /* the surface's height above the center, and its radius */
  float cos_pitch, sin_pitch;
  OrbFlowTransform flow_transforms[ORB_N_FLOW_LAYERS][2];
  struct
  {
    float x[MAX_LANES], y[MAX_LANES], radius[MAX_LANES];
  } bubbles[ORB_N_BUBBLE_SETS]; /* each set has one bubble in each of MAX_LANES columns */
} OrbFrameState;

/* Derives the auto values of "deep-color" and "glow-color" from "color". */
void orb_resolve_colors (OrbArgs *args) PER_ISA (orb_resolve_colors);
/* Fills PLAN's tone ramps and colors. It may read PLAN's texture, so call orb_prepare_swirl() first. */
void orb_init_tones (OrbPlan *plan) PER_ISA (orb_init_tones);

/* Creates PLAN's flow_noise and texture, whose sizes follow from its liquid_diameter. Fails if out of
 * memory. */
[[nodiscard]] bool orb_prepare_swirl (OrbPlan *plan, GError **error) PER_ISA (orb_prepare_swirl);
/* Sets STATE's flow_transforms from its phase. */
void orb_animate_swirl (const OrbPlan *plan, OrbFrameState *state) PER_ISA (orb_animate_swirl);
/* The liquid's brightness at POSITION on the front hemisphere: 0 is its darkest tone and 1 its lightest. */
VFloat orb_sample_brightness (const OrbPlan *plan, const OrbFrameState *state, const V3 *position)
    PER_ISA (orb_sample_brightness);
/* The color of the "texture" argument at POSITION on the front hemisphere. */
VRgb orb_sample_texture (const OrbPlan *plan, const OrbFrameState *state, const V3 *position)
    PER_ISA (orb_sample_texture);

/* The liquid's state at the fill level LEVEL and the loop phase PHASE, both 0..1. */
OrbFrameState orb_get_frame_state (const OrbPlan *plan, double level, double phase)
    PER_ISA (orb_get_frame_state);
/* The liquid's body and surface, and the glow above it. */
VRgba orb_shade_liquid (const OrbPlan *plan, const OrbFrameState *state, const OrbSpan *span)
    PER_ISA (orb_shade_liquid);

/* The glass behind the liquid. */
VRgba orb_shade_back (const OrbPlan *plan, const OrbSpan *span) PER_ISA (orb_shade_back);
/* The glass wall, highlights, bezel and outline, in front of the liquid. */
VRgba orb_shade_front (const OrbPlan *plan, const OrbSpan *span) PER_ISA (orb_shade_front);

static inline const OrbArgs *
orb_get_args (const OrbPlan *plan)
{
  return (const OrbArgs *) plan->parent.args;
}

static inline bool
orb_has_texture_colors (const OrbArgs *args)
{
  return args->texture && args->color_source == ORB_COLORS_FROM_TEXTURE;
}

/* The point of the unit sphere's front hemisphere at X, Y. Outside the unit disc, z is 0. */
VECTOR V3
orb_project_to_sphere (VFloat x, VFloat y)
{
  return (V3) { x, y, v_sqrt (v_max_zero (1 - x * x - y * y)) };
}

/* Each pixel's coverage by a centered disc of DIAMETER px; 0 or 1 in pixel art. */
VECTOR VFloat
orb_get_disc_coverage (const OrbPlan *plan, const OrbSpan *span, float diameter)
{
  if (plan->style == ORR_STYLE_PIXEL)
    return v_select_or_zero (v_is_in_pixel_disc (span->right, span->up, diameter), v_splat (1));
  return v_get_coverage (diameter / 2 - span->radius * (plan->liquid_diameter / 2));
}

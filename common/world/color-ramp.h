/* A world's surface colors: their variation by seed, and the color ramp. The ramp runs from low_color through
 * mid_color to high_color, or along the user's gradient if there is one. */
#pragma once

#include "core/hash.h"
#include "simd/color.h"
#include "simd/isa.h"
#include "world/world-params.h"

/* Rotates the hue of COLOR by HUE (1 is 360°), and multiplies its saturation and brightness by the given
 * factors. The result is opaque, clamped to 0..1 and rounded to 16 bits. */
OrrColor orr_color_adjust (OrrColor color, float hue, float saturation, float brightness)
    PER_ISA (orr_color_adjust);

/* Perturbs COLOR randomly. At an AMOUNT of 1, by up to 10° of hue, 20 % of saturation and 10 % of
 * brightness. */
OrrColor orr_color_jitter (OrrColor color, OrrRandom *random, float amount) PER_ISA (orr_color_jitter);

/* Sets those of low_color, mid_color and high_color that are auto (core/param.h). They get the 0xrrggbb
 * values of SCHEMES[seed % N_SCHEMES], perturbed by orr_color_jitter() with the amount VARIATION. */
void orr_world_resolve_colors (OrrWorldParams *params, const guint32 (*schemes)[3], int n_schemes,
                               float variation) PER_ISA (orr_world_resolve_colors);

/* The opaque, sRGB-encoded color at POSITION, 0..1, of the ramp. */
OrrColor orr_world_sample_color (const OrrWorldParams *params, float position)
    PER_ISA (orr_world_sample_color);

/* A lookup table of the ramp, in linear light. */
typedef struct
{
  OrrColor linear[ORR_MAX_COLORS];
} OrrColorRamp;

/* Tabulates orr_world_sample_color() at evenly spaced positions. */
void orr_color_ramp_init (OrrColorRamp *ramp, const OrrWorldParams *params) PER_ISA (orr_color_ramp_init);

/* The entry nearest to POSITION, which is clamped to 0..1. */
VECTOR VRgb
color_ramp_sample (const OrrColorRamp *ramp, VFloat position)
{
  VQuad quad = v_gather_quad (ramp->linear, (VInt) v_quantize (position, ORR_MAX_COLORS - 1) * 4);

  return (VRgb) { (VFloat) quad.word[0], (VFloat) quad.word[1], (VFloat) quad.word[2] };
}

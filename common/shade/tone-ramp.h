/* Short color ramps for the toon and pixel styles. A tone is one color of a ramp, and a level is a fractional
 * tone index. */
#pragma once

#include "shade/oklab.h"
#include "simd/color.h"

/* Colors from dark to light, sRGB-encoded, with one array per channel for v_lookup(). */
typedef struct
{
  int n_tones; /* 1 to MAX_LANES */
  float r[MAX_LANES], g[MAX_LANES], b[MAX_LANES];
} OrrToneRamp;

/* Returns N_DARKER cooler shadows, then BASE, then N_LIGHTER warmer highlights. */
OrrToneRamp orr_tone_ramp_from_base (OrrColor base, int n_darker, int n_lighter)
    PER_ISA (orr_tone_ramp_from_base);
/* Returns N_TONES evenly spaced samples of the gradient STOPS, interpolated in Oklab. */
OrrToneRamp orr_tone_ramp_from_stops (const OrrColor *stops, int n_stops, int n_tones)
    PER_ISA (orr_tone_ramp_from_stops);
/* Returns BASE darkened (SHADE down to −1, nearly black) or lightened (up to 1, nearly white). Its hue shifts
 * toward blue-violet or yellow respectively. */
OrrColor orr_color_shade (OrrColor base, float shade) PER_ISA (orr_color_shade);

static inline OrrColor
orr_tone_ramp_get (const OrrToneRamp *ramp, int index)
{
  return (OrrColor) { ramp->r[index], ramp->g[index], ramp->b[index], 1 };
}

static inline void
orr_tone_ramp_set (OrrToneRamp *ramp, int index, OrrColor color)
{
  ramp->r[index] = color.r;
  ramp->g[index] = color.g;
  ramp->b[index] = color.b;
}

/* Returns the color at the index TONE, which is clamped to the ramp. */
VECTOR VRgb
tone_ramp_lookup (const OrrToneRamp *ramp, VInt tone)
{
  VInt index = v_clamp_int (tone, 0, ramp->n_tones - 1);

  return (VRgb) { v_lookup (ramp->r, index), v_lookup (ramp->g, index), v_lookup (ramp->b, index) };
}

/* Interpolates linearly between the two tones around LEVEL, which is clamped to the ramp. */
VECTOR VRgb
tone_ramp_interpolate (const OrrToneRamp *ramp, VFloat level)
{
  VFloat clamped = v_clamp (level, 0, ramp->n_tones - 1);
  VInt lower_tone = v_truncate (clamped);

  return rgb_mix (tone_ramp_lookup (ramp, lower_tone), tone_ramp_lookup (ramp, lower_tone + 1),
                  clamped - v_to_float (lower_tone));
}

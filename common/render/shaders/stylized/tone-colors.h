/* The color operations that the stylized ramps (ramps.h) are built from. All work in Oklab. */
#pragma once

#include "core/style-params.h"
#include "render/shaders/stylized/map-analysis.h"

/* The color that shadows converge on. */
constexpr float ORR_SHADOW_HUE = 4.9f; /* blue-violet, in radians of Oklab */
constexpr float ORR_NIGHT_CHROMA = 0.062f;

/* Converts an albedo to a ramp's base color: more saturated, and lighter if it is below TARGET_LIGHTNESS, in
 * Oklab. LIGHTING, 0..1, scales both changes. */
OrrColor orr_brighten_albedo (OrrColor albedo, float lighting, float target_lightness)
    PER_ISA (orr_brighten_albedo);

/* Blends BASE towards its night color, which it reaches at a DARKNESS of 1. AMBIENT, 0..1, lightens that
 * color. The hue turns towards blue-violet around the color wheel, since a straight line would pass through
 * gray. */
OrrColor orr_darken_color (OrrColor base, float darkness, float ambient) PER_ISA (orr_darken_color);

/* Lightens BASE by AMOUNT, 0..1. Its hue turns towards yellow, and it keeps as much chroma as the gamut
 * allows. */
OrrColor orr_lighten_color (OrrColor base, float amount) PER_ISA (orr_lighten_color);

/* Returns the color of the region INDEX of a generated surface under full lighting. Its lightness is nearer
 * to the surface's mean, so that light and shade dominate the picture. Craters take the highland's color, and
 * a dark crust takes the hue of its glow. */
OrrColor orr_get_stylized_albedo (const OrrMapAnalysis *analysis, int index)
    PER_ISA (orr_get_stylized_albedo);

/* Returns COLOR with its hue turned towards that of TARGET, by the fraction WEIGHT. */
OrrColor orr_blend_hue (OrrColor color, OrrColor target, float weight) PER_ISA (orr_blend_hue);

/* Like orr_get_outline_color(), but an automatic color is the darkest of the user's palette if the nearest is
 * much lighter. */
OrrColor orr_choose_outline_color (const OrrStyleArgs *style, OrrColor base)
    PER_ISA (orr_choose_outline_color);

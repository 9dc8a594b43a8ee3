/* The hull of an artificial world: the sample that the hull-*.h stages modify in turn, and its conversion to
 * map texels. A channel is a groove with a light along its floor. */
#pragma once

#include "world/color-ramp.h"
#include "world/stages/panels.h"
#include "world/world.h"

/* The structures on the hull at a vector of texels. The plating (panels.h) is sampled after them. */
typedef struct
{
  V3 direction;
  float texel_size; /* radians */
  VPanelInput panel_input;
  VFloat channel;          /* the coverage of channels, which have no plating */
  VFloat light, halo;      /* the emission of their lights, and the glow around them */
  VFloat tone;             /* an offset on the color ramp */
  VFloat height;           /* an offset for the height map */
  VFloat accent;           /* the coverage of the accent color */
  VFloat melt;             /* the coverage of molten metal */
  VFloat shadow;           /* 0..1: darkens the albedo in a recess */
  VFloat circuit_distance; /* radians to the nearest of the lights that the toon and pixel styles draw */
} VHullSample;

/* The colors of a hull, in linear light. */
typedef struct
{
  OrrColorRamp ramp, melt_ramp;
  OrrColor accent_color;
  OrrColor light_color, window_color; /* the emission of channels and seams, and of windows */
  float intensity;                    /* 0..1: scales the lights of channels */
  float plate_contrast;               /* scales the tones of the plates */
  float region_contrast;              /* scales the range of the biomes of the large plates */
  float seam_light;                   /* scales the lights in seams */
  float accent_fraction;              /* of the large plates */
  guint32 seed;
} OrrHullPalette;

constexpr float HULL_CIRCUIT_HALF_WIDTH = 0.013f; /* radians; see VHullSample.circuit_distance */

/* The first three words of QUAD, as a vector of floats. */
VECTOR V3
v3_from_quad (VQuad quad)
{
  return (V3) { (VFloat) quad.word[0], (VFloat) quad.word[1], (VFloat) quad.word[2] };
}

/* The coverage of the texels in which DISTANCE, in radians, is negative. */
VECTOR VFloat
v_hull_get_coverage (const VHullSample *sample, VFloat distance)
{
  return v_saturate (0.5f - distance * (0.6f / sample->texel_size));
}

/* Merges a channel and its light into SAMPLE. DISTANCE is to its center line, and INTENSITY scales the light.
 * DISTANCE and HALF_WIDTH are in radians. */
VECTOR void
v_hull_add_channel (VHullSample *sample, VFloat distance, float half_width, VFloat intensity)
{
  float texel_size = sample->texel_size;

  sample->channel = v_max (sample->channel,
                           v_linearstep (half_width + texel_size, half_width - texel_size, v_abs (distance)));
  sample->light = v_max (
      sample->light, v_get_line_coverage (distance, v_splat (half_width * 0.32f), texel_size) * intensity);
  sample->halo =
      v_max (sample->halo, v_square (v_linearstep (3.5f * half_width, 0, v_abs (distance))) * intensity);
}

/* Lays SAMPLE's plating out as a rectangular grid with the coordinates U and V, in radians of at most 1. */
VECTOR void
v_hull_set_grid (VHullSample *sample, VFloat u, VFloat v, VUint seed)
{
  sample->panel_input.polar_angle = (float) G_PI / 2 + v;
  sample->panel_input.azimuth = u * (float) (0.5 / G_PI);
  sample->panel_input.seed = seed;
}

/* Fills the colors of PALETTE from WORLD's parameters, and sets WORLD's biomes. */
void orr_hull_palette_init_colors (OrrHullPalette *palette, OrrWorld *world)
    PER_ISA (orr_hull_palette_init_colors);

/* Writes SAMPLE and its plating, PANELS, to the surface, glow, height, specular and biome maps at column X of
 * ROW. */
void v_hull_store_texels (const OrrHullPalette *palette, const VHullSample *sample,
                          const VPanelSample *panels, const OrrMapRow *row, int x)
    PER_ISA (v_hull_store_texels);

/* The cold terrain of a volcanic world: mountains, solidified flows, regions of color, and deposits. */
#pragma once

#include "world/stages/lava-surface.h"

constexpr int LAVA_N_OLD_FLOWS = 5;

/* The strength, 0..1, of each feature. The last three are deposits of the accent color. */
typedef struct
{
  float mountains, old_flows, mottling;
  float polar_tint, ash, frost;
} OrrLavaTerrainOptions;

/* Adds the terrain to SAMPLE. TERRAIN is smooth noise of about −1..1. Frost forms where SHORE_LEVEL
 * (lava-crust.h) is high, and ash falls under SMOKE_TRAILS (smoke.h). */
VECTOR void
v_lava_add_terrain (VLavaSample *sample, const OrrLavaTerrainOptions *options, const VLavaTexels *texels,
                    VFloat terrain, VFloat shore_level, VFloat smoke_trails)
{
  VFloat noise = texels->detail_noise;
  VFloat ridges = v_square (v_max_zero (1 - v_abs (terrain * 1.6f + 0.45f * noise))) * options->mountains;
  VFloat polar = v_smoothstep (0.45f, 1, v_abs (texels->warped.y) + 0.25f * terrain) * options->polar_tint;
  VFloat mottling = 0.1f + 0.17f * terrain + 0.3f * v_smoothstep (0.2f, 0.5f, terrain + 0.3f * noise);

  /* Each old flow ends at a contour of the terrain, in a lobed scarp. */
  for (int i = 0; i < LAVA_N_OLD_FLOWS && options->old_flows > 0; i++)
    {
      VFloat depth = terrain + 0.22f * noise + 0.5f - 0.27f * i;
      VFloat sheet = v_smoothstep (0, 0.02f + 9 * texels->geometry->spacing, depth) * options->old_flows;

      sample->height += 0.022f * sheet - 0.01f * options->old_flows;
      sample->rock_position += sheet * v_linearstep (0.4f, 0, depth) * (i % 2 ? 0.13f : -0.2f);
    }
  sample->height += ridges * (0.3f - 0.16f * v_abs (noise));
  sample->rock_position += 0.18f * ridges - 0.25f * polar + options->mottling * mottling;
  sample->deposit = v_saturate (smoke_trails * (0.6f + 0.4f * noise)) * options->ash + 0.35f * polar
                    + v_smoothstep (0.55f, 1.3f, shore_level + 0.3f * terrain + 0.12f * noise + 0.5f * ridges)
                          * options->frost;
}

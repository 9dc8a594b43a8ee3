/* The tunings (world/world-class.h) of lava.c, which alone includes this file. The defaults give a cracked
 * crust with lakes and volcanoes. */
#pragma once

#include "world/world-class.h"

enum : int
{
  TUNING_CRACKS,
  TUNING_COOLING,
  TUNING_PLATE_RELIEF,
  TUNING_SHORE_CRACKS,
  TUNING_RAFTS,
  TUNING_SWIRL,
  TUNING_SKIN,
  TUNING_RIFT,
  TUNING_HEMISPHERE,
  TUNING_FAULTS,
  TUNING_TRIBUTARIES,
  TUNING_RIVERS,
  TUNING_CHANNEL_LENGTH,
  TUNING_CHANNEL_WIDTH,
  TUNING_VOLCANOES,
  TUNING_VOLCANO_SIZE,
  TUNING_VOLCANO_SPACING,
  TUNING_ERUPTION,
  TUNING_PITS,
  TUNING_PIT_SIZE,
  TUNING_IMPACT,
  TUNING_MOUNTAINS,
  TUNING_OLD_FLOWS,
  TUNING_MOTTLING,
  TUNING_POLAR_TINT,
  TUNING_ASH,
  TUNING_FROST,
  TUNING_ILLUMINATION,
  N_TUNINGS
};

static const OrrTuning tunings[N_TUNINGS + 1] = {
  [TUNING_CRACKS] = { "cracks", 1, 0, 1, "The heat of the cracks far from the lava sea" },
  [TUNING_COOLING] = { "cooling", 0.35, 0, 1, "How much the cracks solidify in regions of low strain" },
  [TUNING_PLATE_RELIEF] = { "plate-relief", 1, 0, 1, "The relief of the plates where their cracks have solidified" },
  [TUNING_SHORE_CRACKS] = { "shore-cracks", 1, 0, 1, "The heat of the cracks near the lava sea" },
  [TUNING_RAFTS] = { "rafts", 0, 0, 1, "How far from the shore pieces of crust float" },
  [TUNING_SWIRL] = { "swirl", 0.6, 0, 1.5, "The strength of the currents in open melt" },
  [TUNING_SKIN] = { "skin", 0.4, 0, 1, "How much of the open melt has a dark skin" },
  [TUNING_RIFT] = { "rift", 0, 0, 1, "Gathers the lava sea into one long rift" },
  [TUNING_HEMISPHERE] = { "hemisphere", 0, 0, 1, "Gathers the lava sea into one round basin" },
  [TUNING_FAULTS] = { "faults", 0, 0, 1, "Scarps and fissures that are parallel to the shore" },
  [TUNING_TRIBUTARIES] = { "tributaries", 0, 0, 80, "The number of branching channels that start at the shore" },
  [TUNING_RIVERS] = { "rivers", 0, 0, 6, "The number of branching channels that start at each volcano" },
  [TUNING_CHANNEL_LENGTH] = { "channel-length", 0.6, 0.1, 1.5, "The length of the longest channels, in radians" },
  [TUNING_CHANNEL_WIDTH] = { "channel-width", 1, 0.3, 2, "Scales the width of the channels" },
  [TUNING_VOLCANOES] = { "volcanoes", 1, 0, 1, "Scales the number of volcanoes" },
  [TUNING_VOLCANO_SIZE] = { "volcano-size", 1, 0.3, 2, "Scales the radius of the volcanoes" },
  [TUNING_VOLCANO_SPACING] = { "volcano-spacing", 0, 0, 1, "Spaces the volcanoes evenly" },
  [TUNING_ERUPTION] = { "eruption", 0, 0, 1, "Widens the lava flows of the volcanoes, and thickens their smoke" },
  [TUNING_PITS] = { "pits", 0, 0, 160, "The number of lava lakes in paterae or craters, at an activity of 1" },
  [TUNING_PIT_SIZE] = { "pit-size", 0.15, 0.03, 0.45, "The radius of the largest pit, in radians" },
  [TUNING_IMPACT] = { "impact", 0, 0, 1, "Changes the pits from paterae with plume rings to craters with glowing rays" },
  [TUNING_MOUNTAINS] = { "mountains", 0, 0, 1, "The height of ridged mountains" },
  [TUNING_OLD_FLOWS] = { "old-flows", 0, 0, 1, "Overlapping sheets of solidified lava" },
  [TUNING_MOTTLING] = { "mottling", 0, 0, 1, "The contrast of pale and dark regions of rock" },
  [TUNING_POLAR_TINT] = { "polar-tint", 0, 0, 1, "Darkens the poles, and covers them with the accent color" },
  [TUNING_ASH] = { "ash", 0.4, 0, 1, "The accent-colored deposit downwind of each volcano" },
  [TUNING_FROST] = { "frost", 0, 0, 1, "The accent-colored deposit far from the lava sea" },
  [TUNING_ILLUMINATION] = { "illumination", 1, 0, 3, "Scales the light that lava casts on the rock around it" },
};

#include "render/shaders/stylized/region-assignment.h"

static OrrColor
get_bin_center_color (int bin)
{
  float r = ((bin & 15) + 0.5f) / 16, g = ((bin >> 4 & 15) + 0.5f) / 16, b = ((bin >> 8) + 0.5f) / 16;

  return orr_decode_stored_color (r, g, b);
}

/* Oklab with less weight on lightness, or else bright sand would be classified as snow. */
static OrrOklab
get_hue_weighted_oklab (OrrColor color)
{
  OrrOklab oklab = orr_oklab_from_color (color);

  return (OrrOklab){ 0.4f * oklab.l, oklab.a, oklab.b };
}

/* Returns the region in the bit mask CANDIDATES whose color is nearest to COLOR. */
static int
find_nearest_region (const OrrMapAnalysis *analysis, OrrColor color, unsigned candidates)
{
  OrrOklab colors[ORR_MAX_REGIONS];

  for (int i = 0; i < analysis->n_regions; i++)
    colors[i] = candidates >> i & 1 ? orr_oklab_from_color (analysis->regions[i].color) : (OrrOklab){ 1e3f };
  return orr_oklab_find_nearest (colors, analysis->n_regions, orr_oklab_from_color (color));
}

void
orr_assign_color_bins (OrrMapAnalysis *analysis)
{
  OrrOklab region_colors[ORR_MAX_REGIONS];

  for (int i = 0; i < analysis->n_regions; i++)
    region_colors[i] = get_hue_weighted_oklab (analysis->regions[i].color);
  for (int i = 0; i < ORR_N_COLOR_BINS; i++)
    analysis->region_by_class[i] = orr_oklab_find_nearest (region_colors, analysis->n_regions,
                                                           get_hue_weighted_oklab (get_bin_center_color (i)));
}

void
orr_assign_biomes (OrrMapAnalysis *analysis, const OrrWorld *world, OrrBiomeMasks masks)
{
  unsigned all_regions = (1U << analysis->n_regions) - 1;

  for (int biome = 0; biome < world->n_biomes; biome++)
    {
      unsigned candidates =
          masks.water_biomes >> biome & 1 ? masks.water_regions : all_regions & ~masks.water_regions;

      if (!candidates || !(masks.sampled_biomes >> biome & 1))
        candidates = all_regions;
      if ((masks.excluded_biomes >> biome & 1) && (candidates & 3))
        candidates &= 3;
      analysis->region_by_class[biome] =
          find_nearest_region (analysis, world->biomes[biome].color, candidates);
    }
  /* By its color, ejecta would join a bright marking. */
  for (int ejecta = 0; ejecta < world->n_biomes; ejecta++)
    for (int highland = 0; highland < world->n_biomes; highland++)
      if (world->biomes[ejecta].role == ORR_BIOME_EJECTA
          && world->biomes[highland].role == ORR_BIOME_HIGHLAND)
        analysis->region_by_class[ejecta] = analysis->region_by_class[highland];
}

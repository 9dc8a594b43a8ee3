/* Colors the land by its rock province, its slope and the wetness of its valleys (land-cover.h). */
#include "world/stages/land-cover.h"
#include "shade/worley.h"
#include "world/antialias.h"

constexpr float COLONY_FREQUENCY = 4.8f; /* per radian */

OrrLandRow
orr_land_row_new (const OrrBiomeWorld *world, const OrrRowGeometry *geometry)
{
  guint32 seed = world->terrain.world.params.seed;
  float spacing = geometry->spacing;

  return (OrrLandRow){
    world,
    orr_fractal_limit_octaves (orr_fractal_new_keyed (seed, ORR_KEY_DUNES, 26, 3, 0.75f), 2.6f * spacing),
    CLAMP (1.5f - 80 * spacing, 0, 1),
    orr_get_detail_weight (geometry, COLONY_FREQUENCY * 5.5f),
  };
}

/* The color without vegetation: provinces of pale and red rock, whose strata crop out along the contours,
 * dark massifs, pale alluvium, and dune fields with wind streaks between them. BEDROCK is noise of about
 * −1..1, and COLD, 0..1, suppresses the red soil and the dunes' hue. */
VECTOR VRgb
compute_bare_ground_color (const OrrLandRow *land_row, const VTerrainSample *terrain, VFloat bedrock,
                           VFloat cold)
{
  const OrrColor *colors = land_row->world->colors;
  V3 p = terrain->direction;
  VFloat detail = terrain->detail_noise * 0.07f + terrain->patch_noise * 0.05f;
  VFloat streaks = v_sample_fractal (
      &land_row->dunes,
      (V3){ p.x * 0.22f, p.y + p.x * 0.3f + terrain->soil * 0.07f + bedrock * 0.02f, p.z * 0.22f });
  VFloat uplift = bedrock * 0.5f + terrain->ranges * 0.85f - terrain->soil * 0.35f
                  + terrain->population * 0.25f + terrain->precipitation * 0.2f
                  + (0.3f - terrain->valley) * 0.2f - 0.04f + detail;
  VFloat strata = v_sin (bedrock * 1.2f + terrain->soil * 1.5f + terrain->elevation * 9 + detail)
                  * land_row->strata_weight;
  VFloat sand = v_smoothstep (0.08f, -0.1f, uplift + streaks * 0.2f + strata * 0.04f);
  VFloat massif = v_smoothstep (0.36f, 0.72f, uplift + detail + terrain->crest * 0.3f);
  VFloat province =
      terrain->soil * 0.6f + terrain->population * 0.7f + strata * 0.1f + terrain->crest * 0.15f + detail;
  VRgb plain = mix_gamma2 (rgb_scale_uniform (colors[COLOR_SAND], v_splat (0.88f)), colors[COLOR_RED_SOIL],
                           (v_smoothstep (-0.5f, 0.5f, province) + v_smoothstep (0.1f, 0.2f, province)) * 0.5f
                               * (1 - cold));
  VRgb dunes = mix_gamma2 (rgb_splat (orr_color_mix (colors[COLOR_SAND], colors[COLOR_SALT], 0.5f)),
                           colors[COLOR_DUNES],
                           v_smoothstep (-0.5f, 0.6f, streaks * 0.6f - uplift * 1.2f - 0.3f) * (1 - cold));

  plain = mix_gamma2 (
      plain, colors[COLOR_ROCK],
      v_smoothstep (0.25f, 1.1f, strata * 0.25f + uplift * 0.5f + terrain->slope * 0.7f + detail * 2) * 0.6f);
  plain =
      mix_gamma2 (plain, colors[COLOR_BASALT], massif * v_saturate (0.5f + terrain->crest * 0.6f + detail));
  plain = mix_gamma2 (plain, colors[COLOR_SALT],
                      v_smoothstep (0.35f, 0.9f, terrain->valley - uplift * 0.3f + detail * 2) * 0.55f);
  return rgb_mix (rgb_scale (plain, 1 - detail * 0.8f + streaks * 0.04f),
                  rgb_scale (dunes, 0.98f + streaks * 0.07f - detail * 0.2f), sand);
}

/* The water that is available to plants: desert below 0.1, and forest from about 0.6. It collects in the
 * valleys, and in dry regions mountains also catch the rain. */
VECTOR VFloat
get_wetness (const OrrBiomeOptions *options, const VTerrainSample *terrain, VFloat bedrock)
{
  VFloat humidity = v_linearstep (-0.1f, 0.45f, terrain->precipitation);
  VFloat concavity = terrain->valley - 0.3f - terrain->crest * (0.25f + terrain->slope * 0.3f);
  VFloat floodplain = v_smoothstep (
      0.45f, 1.1f,
      terrain->valley * (0.68f + terrain->population * 0.35f + terrain->precipitation * 0.25f)
          + terrain->river_proximity * 0.25f - terrain->crest * 0.25f + terrain->patch_noise * 0.1f);
  VFloat wetness =
      terrain->precipitation / (1 + v_max_zero (terrain->precipitation - 0.6f) * 0.4f)
      + (bedrock * 0.12f + concavity * 0.3f + terrain->patch_noise * 0.055f + terrain->detail_noise * 0.035f)
            * humidity
      + terrain->river_proximity * 0.05f + terrain->ranges * 0.12f * (1 - humidity);

  return wetness + v_max_zero (0.85f - wetness) * floodplain * options->oases;
}

/* The coverage of lakes: glacial ones in cool, wet lowlands, and marshes according to OPTIONS. */
VECTOR VFloat
get_lake_coverage (const OrrBiomeOptions *options, const VTerrainSample *terrain)
{
  VFloat likelihood = v_linearstep (0.62f, 0.35f, terrain->temperature)
                      * v_linearstep (0.3f, 0.7f, terrain->precipitation)
                      * v_saturate (0.6f - terrain->population * 1.5f);

  return v_linearstep (1.02f, 1.12f,
                       likelihood * 0.6f + options->wetlands * (0.75f + terrain->soil * 0.6f)
                           + terrain->valley * 0.4f - terrain->detail_noise * 0.8f - terrain->ranges * 2
                           - terrain->elevation * 2);
}

/* The depth of snow, which is 0 at the snow line and about 0.2 where it covers the ground. It lies on ridges
 * first. Ice sheets extend it over the uplands. */
VECTOR VFloat
get_snow_depth (const OrrBiomeOptions *options, const VTerrainSample *terrain)
{
  VFloat peak_cooling = v_linearstep (0.14f, 0.5f, terrain->elevation) * 0.34f;
  VFloat ice_sheet =
      v_linearstep (0.05f, 0.5f, terrain->coast_level + terrain->ranges * 0.4f) * options->ice_sheets * 0.45f;

  VFloat depth = 0.1f + peak_cooling + ice_sheet - terrain->temperature;

  /* Avalanches limit the depth on steep slopes, so the gullies stay visible. */
  return depth / (1 + v_max_zero (depth) * terrain->slope * terrain->ranges * 8 * (1 - options->ice_sheets))
         - terrain->patch_noise * (0.03f + peak_cooling * 0.12f)
         + (terrain->crest - 0.1f) * (0.07f + terrain->ranges * 0.24f) - terrain->valley * 0.06f;
}

/* Colonies of plants, which grow outwards in concentric rings until they meet. */
typedef struct
{
  VFloat coverage;
  VFloat youth;  /* 0 at the center to 1 at the edge, with the rings: the weight of COLOR_FOREST_VARIANT */
  VFloat margin; /* 1 on the growing edge */
} VColonies;

/* The colonies at TERRAIN. BEDROCK is noise of about −1..1 that distorts them. */
VECTOR VColonies
sample_colonies (const OrrLandRow *land_row, const VTerrainSample *terrain, VFloat bedrock)
{
  V3 p = v3_add (v3_scale_uniform (terrain->direction, COLONY_FREQUENCY),
                 (V3){ bedrock * 0.1f, terrain->patch_noise * 0.03f, terrain->crest * 0.05f });
  VWorley cells =
      v_sample_worley (p, orr_hash (land_row->world->terrain.world.params.seed, ORR_KEY_COLONIES));
  VFloat radius = 0.42f + v_saturate (terrain->precipitation) * 0.32f + cells.cell_value * 0.1f;
  VFloat edge_distance = v_min (cells.f2_minus_f1 * 0.5f + 0.005f, radius - cells.f1);
  VFloat rings = v_sin (cells.f1 * (4 + cells.cell_value * 3)) * land_row->ring_weight;
  VFloat amount = v_smoothstep (0.15f, 0.35f, terrain->temperature) * land_row->world->options.colonies;

  return (VColonies){ v_smoothstep (-0.01f, 0.03f, edge_distance) * amount,
                      v_saturate (v_square (v_linearstep (0.2f, 0, edge_distance)) * 0.7f
                                  + cells.cell_value * 0.3f + rings * 0.17f),
                      v_bell (v_square ((edge_distance - 0.025f) * 28)) * amount };
}

VSurfaceCover
v_sample_land_cover (const OrrLandRow *land_row, const VTerrainSample *terrain, VFloat bedrock)
{
  const OrrBiomeWorld *world = land_row->world;
  const OrrBiomeOptions *options = &world->options;
  const OrrColor *colors = world->colors;

  VColonies colonies = options->colonies > 0 ? sample_colonies (land_row, terrain, bedrock) : (VColonies){};
  VFloat relief = terrain->crest * (0.25f + terrain->ranges),
         temperature =
             terrain->temperature + terrain->detail_noise * 0.04f + (terrain->valley - 0.3f) * 0.15f;
  VFloat wetness = get_wetness (options, terrain, bedrock) * (1 - 0.68f * options->colonies);
  VFloat cold = v_smoothstep (0.66f, 0.4f, temperature), tundra = v_smoothstep (0.3f, 0.1f, temperature);
  /* Soil slides off steep slopes, but a rainforest holds it higher up. */
  VFloat rock = v_smoothstep (0.17f, 0.4f,
                              terrain->elevation * 0.8f + terrain->slope * 0.14f + relief * 0.12f
                                  - v_max_zero (terrain->precipitation - 0.7f) * 0.12f);
  VFloat forest = v_smoothstep (0.55f, 0.8f, wetness + terrain->patch_noise * 0.05f);
  VFloat variation =
      v_smoothstep (-0.1f, 0.45f, bedrock * 0.6f - terrain->soil * 0.7f + terrain->crest * 0.3f) * 0.6f;
  VRgb canopy = mix_gamma2 (mix_gamma2 (rgb_splat (colors[COLOR_FOREST]), colors[COLOR_TAIGA], cold),
                            colors[COLOR_FOREST_VARIANT], variation);
  VRgb color = rgb_splat (colors[COLOR_STEPPE]);
  VFloat steppe = v_smoothstep (0.05f, 0.4f, wetness) * 0.85f,
         grass = v_smoothstep (0.28f, 0.6f, wetness + terrain->soil * 0.1f);

  if (v_any (grass < 1))
    color = mix_gamma2 (compute_bare_ground_color (land_row, terrain, bedrock, cold), colors[COLOR_STEPPE],
                        steppe);
  color = rgb_add (rgb_scale (color, 1 - grass), rgb_scale_uniform (colors[COLOR_GRASS], grass));
  color = mix_gamma2 (rgb_mix (color, canopy, forest), colors[COLOR_TUNDRA], tundra);
  color = rgb_mix (color,
                   mix_gamma2 (rgb_scale_uniform (colors[COLOR_FOREST], v_splat (0.8f)),
                               colors[COLOR_FOREST_VARIANT], colonies.youth),
                   colonies.coverage);
  color = mix_gamma2 (color, colors[COLOR_ROCK], rock * 0.7f);
  color = mix_gamma2 (color, colors[COLOR_BASALT], rock * terrain->slope * 0.6f);
  if (orr_world_has_gradient (&world->terrain.world.params))
    color = color_ramp_sample_gamma2 (&world->ramp, 0.51f + v_sqrt (terrain->elevation) * 0.7f);
  /* Gullies receive less skylight than ridges. */
  color =
      rgb_scale (color, 1 - (terrain->detail_noise * 0.03f + terrain->patch_noise * 0.035f) * steppe
                            + terrain->soil * 0.06f + terrain->crest * (terrain->slope * 0.2f + forest * 0.1f)
                            - v_linearstep (0.75f, 1.35f, wetness + bedrock * 0.2f) * 0.2f);

  /* Biomes ignore the fine noise, because the toon and pixel styles need contiguous regions. */
  VFloat precipitation = v_mix (terrain->precipitation * (1 - 0.68f * options->colonies),
                                1 - colonies.youth * 0.6f, colonies.coverage);
  VFloat biome =
      select_biome (select_biome (v_splat (BIOME_DESERT), BIOME_GRASS,
                                  (precipitation > 0.3f) | (terrain->valley * options->oases > 0.55f)),
                    BIOME_FOREST, precipitation + terrain->soil * 0.15f > 0.68f);
  VFloat snow_depth = get_snow_depth (options, terrain), lake = get_lake_coverage (options, terrain);
  /* In a desert, only the largest rivers carry water. */
  VFloat river =
      terrain->river * v_linearstep (0.75f, 1.05f, terrain->valley + v_saturate (terrain->precipitation * 2));
  VFloat water = v_max (river, lake);

  biome = select_biome (biome, BIOME_ROCK,
                        (v_max (rock - v_saturate (precipitation) * 0.3f, tundra) > 0.6f)
                            | ((precipitation < 0.2f) & (terrain->ranges + bedrock * 0.3f > 0.3f)));
  return (VSurfaceCover){
    .color = mix_gamma2 (mix_gamma2 (color, colors[COLOR_RIVER], river * (0.4f + terrain->valley * 0.6f)),
                         colors[COLOR_SHELF], lake),
    .biome = select_biome (biome, BIOME_SHALLOWS, water > 0.5f),
    .ice = v_smoothstep (0, 0.27f, snow_depth),
    .burial = v_smoothstep (0.2f, 0.5f, snow_depth) * v_linearstep (0.9f, 0.2f, terrain->ranges) * 0.85f,
    .water = water,
    .emission = colonies.margin * options->bioluminescence * v_saturate (0.5f + terrain->patch_noise * 0.5f)
                * v_linearstep (0.2f, 0.5f, terrain->precipitation),
  };
}

/* A Mars-like world: bright dust over dark rock, with cratered highlands, dry channels and spiral polar caps.
 * OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "world/gamma2-color.h"
#include "world/generators/generator.h"
#include "world/stages/crater-mask.h"
#include "world/stages/landforms.h"
#include "world/stages/terrain.h"

/* The indices of the field planes (world/field.h). ROCK_EXPOSURE is high where wind has removed the dust, and
 * ROCK_OUTLINE is a smoother version for the biome map. SHIELD and CANYON are the masks of a
 * VLandformSample. */
enum : int
{
  ROCK_EXPOSURE,
  ROCK_OUTLINE,
  DUST,
  SHIELD,
  CANYON,
  N_FIELDS
};

/* The values of the biome map. */
enum : int
{
  BIOME_ROCK,
  BIOME_DEPRESSION,
  BIOME_PLAIN,
  BIOME_DUST,
  BIOME_POLAR_CAP,
  BIOME_WATER,
  BIOME_SCRUB,
  N_BIOMES
};

constexpr float MIN_LOWLAND_FRACTION = 0.33f; /* of the surface, flooded or not */
constexpr float BASE_HEIGHT = 0.33f;          /* the height map's value at the edge of the lowlands */
constexpr float UPLAND_HEIGHT = 0.13f; /* raises the land, to keep most crater floors above sea level */
constexpr float LOWLAND_SLOPE = 0.25f; /* the lowlands' height per unit of coast level */

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrTerrain terrain;
  OrrColorRamp ramp;
  OrrCraters craters;
  OrrCraterMask crater_mask;
  OrrLandforms landforms;
  float *fields;
  float exposure_threshold;     /* the value of ROCK_EXPOSURE above which rock is exposed */
  float flood_level;            /* the coast level below which there is water */
  OrrColor water, scrub, frost; /* gamma 2 (world/gamma2-color.h) */
  guint32 seed;
} DesertWorld;

/* The features at a vector of texels, from which the maps are computed. */
typedef struct
{
  VTerrainSample terrain;
  VCraterSample craters;
  VFloat rock_outline; /* positive where rock is exposed; smooth, for the biome map */
  VFloat exposure;     /* positive where rock is exposed; with fine detail, for the color */
  VFloat dust;         /* noise of about −1..1 that varies the dust's brightness */
  VFloat shield;       /* the height of a shield volcano, 0..1 */
  VFloat shield_base;  /* 0..1: a ring around the foot of a volcano */
  VFloat canyon;       /* 0 outside the canyon, and 1 on its floor */
  VFloat height;       /* the height map's value, without water */
} VDesertSample;

/* The low, middle and high colors of each color scheme. The seed selects one scheme. */
static const guint32 color_schemes[][3] = {
  { 0x3c3636, 0xa4664a, 0xdcaa7c }, { 0x4e3c30, 0xb88a58, 0xead0a2 }, { 0x382a2b, 0x9e5436, 0xd89664 },
  { 0x40403e, 0xaa7852, 0xe0bc92 }, { 0x442e2c, 0xaa6446, 0xe4b48c },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const OrrAutoRanges ranges = { { 0, 0 },         { 0.65f, 0.9f }, { 0.4f, 0.6f },
                                        { 0.46f, 0.58f }, { 0.15f, 0.3f }, { 0.02f, 0.06f } };
  OrrRandom random = orr_terrain_resolve (params, &ranges);

  orr_resolve_random (&params->craters, &random, 0.45f, 0.7f);
  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.4f);
  *appearance = (OrrAppearance){
    .tilt = 18,
    .pitch = 16,
    .clouds.density = 1,
    .atmosphere.density = 0.45,
    .material.pattern = ORR_PATTERN_DUST,
    .material.relief = 1,
    .material.glint = 1,
    .atmosphere.color =
        orr_color_mix (orr_world_sample_color (params, 0.9f), (OrrColor) ORR_RGB (0xf0d0c0), 0.5f),
    .clouds.color = orr_color_mix (orr_world_sample_color (params, 1), (OrrColor) ORR_RGB (0xffffff), 0.65f),
    .rings.color = orr_world_sample_color (params, 0.85f),
    .emitters.plume_color = orr_world_sample_color (params, 1),
  };
}

/* The OrrFieldFunc for the field planes. DATA is the world. The wind stretches the edges of the exposed
 * regions into streaks. */
static void
compute_fields (gconstpointer data, V3 direction, VFloat *values)
{
  const DesertWorld *desert = data;
  V3 wind = v3_sample_fractal (&(OrrFractal){ desert->seed, 1.4f, 2, 0.5f }, direction);
  V3 p = v3_add ((V3){ direction.x, direction.y * 1.5f, direction.z }, v3_scale_uniform (wind, 0.22f));
  VLandformSample landforms = v_landforms_sample (&desert->landforms, direction);
  OrrFractal exposure = { desert->seed + 10, 2.4f * exp2f (-2 * desert->terrain.world.params.continent_size),
                          6, 0.6f };
  VFloat lava = v_linearstep (-2, 0.5f, landforms.shield) * 0.4f;

  values[ROCK_EXPOSURE] = v_sample_fractal (&exposure, p) - lava;
  /* For the toon and pixel styles: the same noise with fewer octaves, and with long streaks downwind. */
  exposure.octaves = 1.3f;
  values[ROCK_OUTLINE] =
      v_sample_fractal (&exposure, p) - lava
      + 0.22f * v_sample_noise ((V3){ p.x * 0.55f, p.y * 3.6f, p.z * 0.55f }, desert->seed + 50);
  values[DUST] = v_sample_fractal (&(OrrFractal){ desert->seed + 20, 1.3f, 3, 0.55f }, p);
  values[SHIELD] = landforms.shield;
  values[CANYON] = landforms.canyon;
}

/* Sets DESERT's color ramp, its biomes, and the colors of water, scrub and frost. */
static void
init_colors (DesertWorld *desert)
{
  OrrWorld *world = &desert->terrain.world;
  OrrColor water = ORR_RGB (0x143c58), scrub = ORR_RGB (0x4c5628), frost = ORR_RGB (0xf4eee8);

  orr_color_ramp_init (&desert->ramp, &world->params);
  orr_world_add_ramp_biomes (world, (const float[]){ 0.42f, 0.25f, 0.64f, 0.84f }, BIOME_POLAR_CAP);
  /* The toon and pixel styles lighten dark colors, so rock also differs from dust by a redder hue. */
  for (int i = 0; i < BIOME_POLAR_CAP; i++)
    world->biomes[i].color = i < BIOME_PLAIN ? orr_color_adjust (world->biomes[i].color, -0.04f, 1.2f, 0.85f)
                                             : orr_color_adjust (world->biomes[i].color, 0, 1.1f, 1.08f);
  world->biomes[BIOME_DEPRESSION].role = ORR_BIOME_DEPRESSION;
  world->biomes[BIOME_DUST].role = ORR_BIOME_SEDIMENT;
  world->biomes[world->n_biomes++].color = frost;
  /* A palette has few entries, so a dry world omits the water and scrub biomes. */
  if (world->params.sea_level > 0 || world->params.moisture > 0.4)
    {
      world->biomes[world->n_biomes++].color = orr_color_adjust (water, 0, 1, 1.8f);
      world->biomes[world->n_biomes++].color = orr_color_adjust (scrub, 0, 1.2f, 1.5f);
    }
  desert->water = orr_color_to_gamma2 (water);
  desert->scrub = orr_color_to_gamma2 (scrub);
  desert->frost = orr_color_to_gamma2 (frost);
}

static bool
prepare (OrrWorld *world, GError **error)
{
  DesertWorld *desert = (DesertWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRandom random = orr_world_get_random (params, ORR_KEY_GENERATOR);
  OrrWeatherOptions weather = { params->cloud_cover, 0.3f, 0, 0, 0.1f, 0.3f + 0.6f * params->moisture };

  desert->seed = orr_random_bits (&random);
  orr_landforms_init (&desert->landforms, &random);
  orr_craters_init (&desert->craters,
                    (OrrCraterOptions){ desert->seed + 30, params->craters, 0.17f, 0.035f, 0, 0 });
  orr_crater_mask_select (&desert->crater_mask, &desert->craters, 0.11f, MAX_MASK_CRATERS);
  orr_crater_mask_select (&desert->crater_mask, &desert->craters, 0.07f,
                          MAX_MASK_CRATERS * 0.7f * params->craters);
  init_colors (desert);
  if (!orr_terrain_prepare (
          &desert->terrain,
          (OrrContinentOptions){ .sea_fraction = MAX (params->sea_level, MIN_LOWLAND_FRACTION),
                                 .island_arcs = 0.3f },
          weather, error)
      || !(desert->fields = orr_fields_new (N_FIELDS, N_FIELDS, compute_fields, desert, error)))
    return false;
  desert->exposure_threshold = orr_field_get_quantile (desert->fields + ROCK_EXPOSURE * FIELD_CELLS,
                                                       orr_random_range (&random, 0.6f, 0.72f));
  desert->flood_level =
      params->sea_level < MIN_LOWLAND_FRACTION
          ? orr_field_get_quantile (desert->terrain.land + LAND_COAST_LEVEL * FIELD_CELLS, params->sea_level)
          : 0;
  return true;
}

static void
clear (OrrWorld *world)
{
  orr_terrain_clear (world);
  orr_free (((DesertWorld *) world)->fields);
}

/* Samples the features at column X. FIELD_ROWS are the field planes at this row, CAP_INDEX indexes the
 * craters, and WIND is the noise that forms wind streaks. */
VECTOR VDesertSample
sample_desert (const DesertWorld *desert, const OrrTerrainRow *terrain_row, const OrrFieldRow *field_rows,
               const OrrCapRowIndex *cap_index, const OrrFractal *wind, int x)
{
  VFieldTaps taps = v_field_get_taps (terrain_row->geometry.width, x);
  VTerrainSample terrain = v_terrain_sample (terrain_row, x, DETAIL_EVERYWHERE);
  float roughness = 2 * terrain_row->roughness;
  VFloat shield = v_field_sample (&field_rows[SHIELD], &taps),
         canyon_mask = v_field_sample (&field_rows[CANYON], &taps);
  VFloat crater_suppression = v_max (v_linearstep (0.1f, -0.15f, terrain.coast_level) * 0.85f,
                                     v_linearstep (-1, 0, v_max (shield, canyon_mask * 2)));
  VDesertSample sample = {
    .terrain = terrain,
    .craters = v_craters_sample (&desert->craters, cap_index, x, terrain.direction, crater_suppression),
    .rock_outline = v_field_sample (&field_rows[ROCK_OUTLINE], &taps) - desert->exposure_threshold,
    .dust = v_field_sample (&field_rows[DUST], &taps),
    .shield = v_get_shield_height (shield + terrain.detail_noise * 0.09f * v_linearstep (0.9f, 0, shield)),
    .shield_base = v_bell (v_square (shield * 3 + 0.2f)),
    .canyon = v_smoothstep (0, 0.5f, canyon_mask + terrain.crest * -0.17f + terrain.patch_noise * 0.04f),
  };

  VFloat streaks =
      v_sample_fractal (wind, (V3){ terrain.direction.x * 0.3f,
                                    terrain.direction.y + sample.dust * 0.12f + terrain.direction.x * 0.25f,
                                    terrain.direction.z * 0.3f });
  sample.exposure =
      v_field_sample (&field_rows[ROCK_EXPOSURE], &taps) - desert->exposure_threshold
      + (terrain.patch_noise * 0.06f + terrain.detail_noise * 0.07f + streaks * 0.13f) * roughness
      + sample.craters.floor * 0.08f - sample.craters.height * 0.9f + terrain.valley * 0.1f;
  sample.height = BASE_HEIGHT + v_min (terrain.coast_level, v_splat (0)) * LOWLAND_SLOPE
                  + terrain.elevation * 0.6f * (1 - sample.canyon) + sample.craters.height * 0.9f
                  + terrain.detail_noise * 0.012f * roughness
                  + v_linearstep (0, 0.2f, terrain.coast_level - desert->flood_level) * UPLAND_HEIGHT
                  + sample.shield * 0.36f - sample.canyon * 0.2f;
  return sample;
}

/* The position on the world's color ramp: high for dust, and low where wind and canyons expose rock. */
VECTOR VFloat
get_ramp_position (const VDesertSample *sample)
{
  const VTerrainSample *terrain = &sample->terrain;
  VFloat detail = terrain->detail_noise * 0.04f + terrain->patch_noise * 0.025f
                  - terrain->crest * terrain->ranges * 0.12f;
  VFloat volcano = sample->shield_base * v_saturate (0.5f + terrain->soil + terrain->detail_noise) * 0.1f
                   - sample->shield * 0.42f;
  VFloat dust = 0.72f + sample->dust * 0.26f + sample->craters.height * 0.5f + detail + volcano;
  VFloat rock = 0.06f + terrain->patch_noise * 0.04f + sample->dust * 0.08f;
  VFloat rock_weight = v_smoothstep (-0.1f, 0.2f, sample->exposure) * 0.23f
                       + v_smoothstep (-0.6f, 0.7f, sample->exposure) * 0.69f;

  return v_mix (dust, rock, v_max (rock_weight, sample->canyon * 0.65f)) + sample->craters.brightness * 0.1f
         - terrain->river * 0.15f;
}

/* The biome index, ignoring ice, water and scrub. IS_IN_CRATER marks the lanes that are inside the crater
 * mask. */
VECTOR VFloat
get_dry_biome (const VDesertSample *sample, VInt is_in_crater)
{
  VFloat biome =
      select_biome (v_splat (BIOME_PLAIN), BIOME_DUST, sample->dust * 0.2f - sample->rock_outline > 0.42f);

  biome = select_biome (biome, BIOME_ROCK, sample->rock_outline > 0.09f);
  return select_biome (biome, BIOME_DEPRESSION, is_in_crater | (sample->canyon > 0.25f));
}

/* The coverage, 0..1, of the polar ice at column X, with the spiral troughs that winds cut into it. */
VECTOR VFloat
get_polar_cap_coverage (const VTerrainSample *terrain, const OrrRowGeometry *geometry, int x)
{
  VFloat spiral = v_sin (v_get_pixel_centers (x) * (5.f / geometry->width) + geometry->cos_latitude * 19
                         + terrain->soil * 0.9f + terrain->detail_noise * 0.15f);
  float trough_weight = MIN (geometry->cos_latitude * 7, 1) * CLAMP (2 - geometry->spacing * 90, 0, 1);

  return v_smoothstep (0.014f, -0.014f,
                       terrain->temperature * 0.4f + 0.24f - (fabsf (geometry->sin_latitude) - 0.7f)
                           + terrain->elevation * 0.25f + terrain->patch_noise * 0.01f
                           + v_square (v_max_zero (spiral)) * (0.045f * trough_weight));
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps, const OrrMapRow *row)
{
  const DesertWorld *desert = (const DesertWorld *) world;
  float water_height = world->params.sea_level > 0 ? BASE_HEIGHT + desert->flood_level * LOWLAND_SLOPE : -1;
  float vegetation = CLAMP ((world->params.moisture - 0.4) * 4, 0, 1);
  OrrFieldRow field_rows[N_FIELDS];
  OrrTerrainRow terrain_row;
  OrrCapRowIndex cap_index, mask_index;

  if (!orr_terrain_begin_row (&terrain_row, &desert->terrain, width, y, requested_maps, row))
    return;
  orr_field_interpolate_rows (desert->fields, N_FIELDS, width, y, field_rows);
  orr_cap_row_index_init (&cap_index, desert->craters.caps, desert->craters.n_large_craters, width, y);
  orr_cap_row_index_init (&mask_index, desert->crater_mask.caps, desert->crater_mask.n_caps, width, y);

  OrrFractal wind = orr_fractal_limit_octaves ((OrrFractal){ desert->seed + 40, 24, 4, 0.75f },
                                               2 * terrain_row.geometry.spacing);
  ORR_EACH_COLUMN (x, row, width)
    {
      VDesertSample sample = sample_desert (desert, &terrain_row, field_rows, &cap_index, &wind, x);
      const VTerrainSample *terrain = &sample.terrain;
      VFloat ramp_position = get_ramp_position (&sample);
      VFloat scrub =
          v_smoothstep (0.75f, 1.3f,
                        terrain->precipitation + terrain->valley * 0.5f + terrain->patch_noise * 0.1f)
          * v_linearstep (0.1f, 0.4f, terrain->temperature) * vegetation;
      VFloat polar_cap = get_polar_cap_coverage (terrain, &terrain_row.geometry, x);
      VFloat water = v_saturate (0.5f + (water_height - sample.height) / terrain_row.geometry.spacing);
      VRgb color =
          mix_gamma2 (color_ramp_sample_gamma2 (&desert->ramp, ramp_position), desert->scrub, scrub * 0.85f);

      color =
          rgb_mix (color,
                   rgb_scale_uniform (desert->water,
                                      0.8f + 0.6f * v_linearstep (0.04f, 0, water_height - sample.height)),
                   water);

      VFloat biome = select_biome (
          select_biome (get_dry_biome (&sample, v_crater_mask_contains (&desert->crater_mask, &mask_index, x,
                                                                        terrain->direction)),
                        BIOME_SCRUB, scrub > 0.5f),
          BIOME_WATER, water > 0.5f);
      rgb_store_planes (row->surface, x, gamma2_to_linear (mix_gamma2 (color, desert->frost, polar_cap)));
      v_store (row->height + x, v_saturate (v_max (sample.height, v_splat (water_height))));
      v_store (row->specular + x, water * (1 - polar_cap));
      v_store (row->biome + x, select_biome (biome, BIOME_POLAR_CAP, polar_cap > 0.5f));
    }
}

const OrrWorldClass orr_desert_class = {
  .name = "desert",
  .label = N_ ("Desert"),
  .id = 2,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_CLOUDS | ORR_MAP_BIOME,
  .sea_maps = ORR_MAP_SPECULAR,
  .usage = {
    ORR_TERRAIN_USAGE,
    .craters = ORR_MAP_SURFACE,
    ORR_COLOR_USAGE (ORR_USED_ALWAYS),
  },
  .instance_size = sizeof (DesertWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

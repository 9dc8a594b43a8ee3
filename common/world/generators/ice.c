/* A frozen world: snow-covered continents in fractured sea ice, with open water where it is warmest.
 * OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "world/gamma2-color.h"
#include "world/generators/generator.h"
#include "world/stages/craters.h"
#include "world/stages/fractures.h"
#include "world/stages/terrain.h"

/* The values of the biome map. */
enum : int
{
  BIOME_WATER,
  BIOME_CRACK,
  BIOME_ICE,
  BIOME_FROST,
  BIOME_SNOW,
  N_BIOMES
};

constexpr int N_FLOE_SCALES = 4;      /* the octaves of Worley noise that divide the sea ice */
constexpr float MAX_EMISSION = 0.45f; /* of the cracks */

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrTerrain terrain;
  OrrColorRamp ramp;
  OrrCraters craters;
  OrrFractures fractures;
  OrrColor rock; /* gamma 2 (world/gamma2-color.h) */
  OrrColor glow; /* linear */
  guint32 seed;
} IceWorld;

/* The sea ice at a vector of texels: a position on the color ramp, an offset for the height map, and the
 * coverage of open water. */
typedef struct
{
  VFloat ramp_position, height, water;
} VSeaIce;

/* The features at a vector of texels, from which the maps are computed. */
typedef struct
{
  VTerrainSample terrain;
  VSeaIce sea;
  VFractureSample cracks;
  VCraterSample craters;
  VFloat sea_coverage;   /* frozen or not */
  VFloat water;          /* the coverage of open water */
  VFloat solid_coverage; /* 0 where the texel is entirely open water, and otherwise about 1 */
} VIceSample;

/* The low, middle and high colors of each color scheme. The seed selects one scheme. */
static const guint32 color_schemes[][3] = {
  { 0x0c3258, 0x629fc8, 0xe6eff7 },
  { 0x0a3a50, 0x5ca0be, 0xe4f0f4 },
  { 0x162c5e, 0x7098cc, 0xe8edf7 },
  { 0x142f48, 0x729cb8, 0xeaedee },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const OrrAutoRanges ranges = { { 0.6f, 0.74f },  { 0.5f, 0.75f }, { 0.45f, 0.65f },
                                        { 0.22f, 0.31f }, { 0.4f, 0.6f },  { 0.06f, 0.14f } };
  OrrRandom random = orr_terrain_resolve (params, &ranges);

  orr_resolve_random (&params->craters, &random, 0.05f, 0.2f);
  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.35f);
  orr_resolve_color (&params->glow_color, orr_color_jitter ((OrrColor) ORR_RGB (0x50d0ff), &random, 1));
  *appearance = (OrrAppearance){
    .tilt = 12,
    .pitch = 14,
    .clouds.density = 1,
    .atmosphere.density = 0.6,
    .material.glow = 1,
    .material.relief = 1,
    .material.glint = 1,
    .material.glow_fade = 0.5,
    .emitters.plumes = 0.8,
    .atmosphere.color =
        orr_color_mix (orr_world_sample_color (params, 0.5f), (OrrColor) ORR_RGB (0x90c8ff), 0.6f),
    .clouds.color = ORR_RGB (0xeaf6ff),
    .rings.color = orr_world_sample_color (params, 0.85f),
    .emitters.plume_color = ORR_RGB (0xe4f2ff),
  };
}

static bool
prepare (OrrWorld *world, GError **error)
{
  IceWorld *ice = (IceWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRandom random = orr_world_get_random (params, ORR_KEY_GENERATOR);

  ice->seed = orr_random_bits (&random);
  ice->rock =
      orr_color_to_gamma2 (orr_color_adjust (orr_world_sample_color (params, 0.2f), 0.02f, 0.6f, 0.9f));
  ice->glow = orr_color_to_linear (params->glow_color);
  orr_color_ramp_init (&ice->ramp, params);
  orr_world_add_ramp_biomes (world, (const float[]){ 0.3f, 0.36f, 0.52f, 0.88f, 1 }, N_BIOMES);
  /* The toon and pixel styles need white snow against saturated colors. */
  for (int i = 0; i < N_BIOMES; i++)
    world->biomes[i].color = orr_color_adjust (world->biomes[i].color, -0.02f, i < BIOME_SNOW ? 1.05f : 0.6f,
                                               i < BIOME_FROST ? 1.14f : 1.08f);
  orr_fractures_init (&ice->fractures, &random);
  orr_craters_init (&ice->craters,
                    (OrrCraterOptions){ ice->seed + 30, params->craters, 0.12f, 0.035f, 0, 2 });
  if (!orr_terrain_prepare (&ice->terrain,
                            (OrrContinentOptions){ .sea_fraction = params->sea_level, .island_arcs = 0.8f },
                            (OrrWeatherOptions){ params->cloud_cover, 0.4f, 4, 0, 0.25f, 0.8f }, error))
    return false;
  return true;
}

/* Samples the sea ice: plates that are recursively divided into floes. As the temperature rises, the leads
 * (the channels between floes) widen and the thinnest floes melt. TEXEL_SIZE is in radians. */
VECTOR VSeaIce
sample_sea_ice (const IceWorld *ice, const VTerrainSample *terrain, float texel_size)
{
  V3 p = v3_add (terrain->direction,
                 v3_scale_uniform ((V3){ terrain->soil * 0.5f + terrain->detail_noise * 0.12f,
                                         terrain->population, terrain->patch_noise * 0.05f },
                                   0.02f));
  VFloat melt_level = terrain->temperature * 0.7f - 0.27f - terrain->soil * 0.06f + terrain->population * 0.3f
                      - v_linearstep (-0.2f, 0, terrain->coast_level) * 0.14f;
  VFloat breakup = v_linearstep (-0.45f, 0.08f, melt_level), lead_scale = v_square (breakup * breakup);
  VSeaIce sea = { 0.6f - melt_level * 0.17f + terrain->soil * 0.09f + terrain->detail_noise * 0.05f
                      + terrain->patch_noise * 0.02f,
                  {},
                  {} };
  float frequency = 6.5f, weight = 1;

  for (int scale = 0; scale < N_FLOE_SCALES && frequency * texel_size < 0.3f;
       scale++, frequency *= 2.9f, weight *= 0.72f)
    {
      VWorley cells = v_sample_worley (v3_scale_uniform (p, frequency), ice->seed + scale);
      float visibility = MIN (3 - frequency * texel_size * 10, 1);
      VFloat width = (0.2f + cells.edge_value * cells.edge_value) * (0.014f + lead_scale * 0.06f),
             filtered_width = v_max (width, v_splat (frequency * texel_size));
      VFloat lead =
          v_saturate ((filtered_width - cells.f2_minus_f1) * (0.8f / (frequency * texel_size)) + 0.3f)
          * (width / filtered_width) * visibility;

      sea.ramp_position += ((cells.cell_value - 0.5f) * (0.07f + breakup * 0.1f)
                            - v_square (v_linearstep (0.3f, 0, cells.f2_minus_f1)) * 0.07f + 0.025f)
                           * (weight * visibility);
      /* Where the pack is closed, floes collide and raise pressure ridges instead of opening leads. */
      VFloat pressure = v_smoothstep (0.25f, 0.75f, cells.edge_value - breakup + 0.75f);

      sea.ramp_position += lead * pressure * (0.55f * weight);
      sea.height += lead * (pressure * 0.03f - 0.006f) * weight;
      sea.water = v_max (sea.water, lead * (1 - pressure) * v_saturate (weight * 0.55f + lead_scale * 0.8f));
      melt_level += (cells.cell_value - 0.5f) * ((scale ? 0.17f : 0.06f) * weight * visibility);
      /* Some plates remain unbroken. */
      lead_scale *= 0.35f + cells.cell_value * 1.1f;
    }
  sea.water = v_max (sea.water, v_smoothstep (0.03f, 0.055f, melt_level));
  sea.height *= 1 - v_linearstep (-0.02f, 0.03f, melt_level);
  return sea;
}

/* Samples the fractures, warped by TERRAIN's noise. They cross the sea ice and fade out under the snow on
 * land. */
VECTOR VFractureSample
sample_cracks (const IceWorld *ice, const VTerrainSample *terrain, float texel_size)
{
  V3 warp = { terrain->population * 1.6f + terrain->crest * 0.12f,
              terrain->soil + terrain->patch_noise * 0.06f,
              terrain->detail_noise * 0.25f - terrain->soil * 0.5f };
  VFractureSample fractures = v_fractures_sample (
      &ice->fractures, v3_add (terrain->direction, v3_scale_uniform (warp, 0.024f)), texel_size);
  VFloat exposure =
      v_linearstep (0.15f, -0.05f, terrain->coast_level) * v_saturate (0.9f + terrain->detail_noise * 0.5f);

  return (VFractureSample){ fractures.crack * exposure, fractures.ridge * exposure,
                            fractures.stain * exposure, fractures.height * exposure };
}

/* Samples all features at column X. CAP_INDEX indexes the craters for the row. */
VECTOR VIceSample
sample_ice (const IceWorld *ice, const OrrTerrainRow *terrain_row, const OrrCapRowIndex *cap_index, int x)
{
  VIceSample sample = { .terrain = v_terrain_sample (terrain_row, x, DETAIL_EVERYWHERE) };

  sample.sea_coverage = 1 - sample.terrain.land;
  if (v_any (sample.sea_coverage > 0))
    sample.sea = sample_sea_ice (ice, &sample.terrain, terrain_row->geometry.spacing);
  sample.water = sample.sea.water * sample.sea_coverage;
  sample.solid_coverage = 1 - v_smoothstep (0.85f, 1, sample.water);
  sample.cracks = sample_cracks (ice, &sample.terrain, terrain_row->geometry.spacing);
  sample.craters =
      v_craters_sample (&ice->craters, cap_index, x, sample.terrain.direction, sample.sea_coverage);
  return sample;
}

/* The surface color, in gamma 2. Blue glaciers fill the valleys, and rock is exposed on the ridges. */
VECTOR VRgb
compute_color (const IceWorld *ice, const VIceSample *sample)
{
  const VTerrainSample *terrain = &sample->terrain;
  float snowfall = ice->terrain.world.params.moisture - 0.5;
  VFloat concavity =
      terrain->valley * 0.7f + terrain->river * 0.6f - terrain->crest * (0.12f + terrain->ranges * 0.4f);
  VFloat glacier =
      v_saturate (0.08f + concavity - terrain->detail_noise * 0.2f - terrain->soil * 0.25f - snowfall * 0.5f);
  VFloat steepness = terrain->ranges * (0.55f + terrain->crest * 0.6f) + terrain->patch_noise * 0.1f;
  VFloat rock =
      v_smoothstep (0.4f, 0.8f, steepness + terrain->temperature * 0.3f - snowfall * 0.7f) * terrain->land;
  VFloat ramp_position = (sample->sea.ramp_position + snowfall * 0.25f) * sample->sea_coverage
                         + (0.97f - glacier * 0.5f) * terrain->land;

  ramp_position += sample->craters.brightness * 0.25f - sample->craters.floor * 0.15f;
  ramp_position -= sample->cracks.stain * (0.16f + terrain->patch_noise * 0.1f);
  /* Snow drifts against the ridges of rubble, and most of a crack has refrozen. */
  ramp_position = v_mix (ramp_position, 1.05f + terrain->patch_noise * 0.15f, sample->cracks.ridge * 0.85f);
  ramp_position = v_mix (ramp_position, 0.3f + terrain->detail_noise * 0.25f, sample->cracks.crack * 0.85f);
  ramp_position = v_mix (ramp_position, v_linearstep (-0.3f, 0, terrain->coast_level) * 0.07f, sample->water);
  return mix_gamma2 (color_ramp_sample_gamma2 (&ice->ramp, ramp_position), ice->rock, rock * 0.85f);
}

VECTOR VFloat
compute_height (const VIceSample *sample)
{
  VFloat land =
      sample->terrain.elevation * 0.75f + v_linearstep (0, 0.02f, sample->terrain.coast_level) * 0.012f;
  VFloat feature_height =
      sample->craters.height * 0.5f + sample->cracks.height * (9 + sample->terrain.patch_noise * 3.5f);

  return v_saturate (SEA_HEIGHT + land + sample->sea.height * sample->sea_coverage
                     + feature_height * sample->solid_coverage);
}

VECTOR VFloat
get_biome (const VIceSample *sample)
{
  const VTerrainSample *terrain = &sample->terrain;
  VFloat biome = select_biome (v_splat (BIOME_ICE), BIOME_FROST,
                               (terrain->coast_level > -0.05f) | (terrain->temperature < -0.35f));

  biome = select_biome (biome, BIOME_SNOW, terrain->land > 0.5f);
  biome = select_biome (biome, BIOME_CRACK, sample->cracks.crack > 0.3f);
  return select_biome (biome, BIOME_WATER, sample->water > 0.6f);
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps, const OrrMapRow *row)
{
  const IceWorld *ice = (const IceWorld *) world;
  OrrTerrainRow terrain_row;
  OrrCapRowIndex cap_index;

  if (!orr_terrain_begin_row (&terrain_row, &ice->terrain, width, y, requested_maps, row))
    return;
  orr_cap_row_index_init (&cap_index, ice->craters.caps, ice->craters.n_large_craters, width, y);
  ORR_EACH_COLUMN (x, row, width)
    {
      VIceSample sample = sample_ice (ice, &terrain_row, &cap_index, x);
      VFloat glow_weight = v_saturate (0.6f + sample.terrain.population + sample.terrain.patch_noise * 0.4f)
                           * sample.solid_coverage;

      rgb_store_planes (row->surface, x, gamma2_to_linear (compute_color (ice, &sample)));
      rgb_store_planes (
          row->glow, x,
          rgb_scale_uniform (ice->glow, v_square (sample.cracks.crack) * glow_weight * MAX_EMISSION));
      v_store (row->height + x, compute_height (&sample));
      v_store (row->specular + x, sample.sea_coverage * 0.15f + sample.water * 0.85f);
      v_store (row->biome + x, get_biome (&sample));
    }
}

const OrrWorldClass orr_ice_class = {
  .name = "ice",
  .label = N_ ("Ice"),
  .id = 3,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_CLOUDS | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = {
    ORR_TERRAIN_USAGE,
    .craters = ORR_MAP_SURFACE,
    .glow_color = ORR_MAP_GLOW,
    ORR_COLOR_USAGE (ORR_USED_ALWAYS),
  },
  .instance_size = sizeof (IceWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = orr_terrain_clear,
  .fill_row = fill_row,
};

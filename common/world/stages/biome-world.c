/* Computes the maps of an Earth-like world from its terrain (terrain.h). Colors are gamma 2
 * (world/gamma2-color.h) until they are stored. */
#include "world/stages/biome-world.h"
#include "world/stages/cities.h"
#include "world/stages/land-cover.h"
#include "world/stages/sea-cover.h"

/* The temperature, on the scale of CLIMATE_TEMPERATURE, below which the open sea needs fine noise for its
 * ice. */
constexpr float FREEZING_TEMPERATURE = 0.2f;
constexpr float MAX_EMISSION = 0.5f;

/* Each biome's position on a user's gradient, whose left half is the sea. */
static const float gradient_positions[N_BIOMES] = { 0.1f, 0.42f, 0.52f, 0.62f, 0.74f, 0.87f, 1 };

/* Like orr_color_adjust(), but lowers BRIGHTNESS so that the largest channel of COLOR reaches at most
 * MAX_VALUE. A biome's color needs room above it for its lit shades. */
static OrrColor
brighten_color (OrrColor color, float hue, float saturation, float brightness, float max_value)
{
  float value = MAX (MAX (color.r, color.g), MAX (color.b, 1e-3f));

  return orr_color_adjust (color, hue, saturation, MIN (brightness, max_value / value));
}

static void
init_colors (OrrBiomeWorld *biome_world)
{
  OrrWorld *world = &biome_world->terrain.world;
  OrrColor sea = world->params.low_color, plants = world->params.mid_color, soil = world->params.high_color;
  OrrColor shallows = world->params.accent_color;
  float flora_hue = biome_world->options.flora_hue;
  OrrColor rock = orr_color_adjust (soil, -0.008f, 1.1f, 0.54f);
  const OrrColor colors[N_SURFACE_COLORS] = {
    [COLOR_DEEP_SEA] = sea,
    [COLOR_SHELF] = orr_color_mix (sea, shallows, 0.3f),
    [COLOR_LAGOON] = shallows,
    [COLOR_RIVER] = orr_color_mix (orr_color_mix (sea, shallows, 0.5f), plants, 0.3f),
    [COLOR_SAND] = orr_color_adjust (soil, 0, 1, 0.93f),
    [COLOR_DUNES] = orr_color_adjust (soil, -0.004f, 1.3f, 0.93f),
    [COLOR_SALT] = orr_color_adjust (soil, 0.004f, 0.65f, 1),
    [COLOR_BASALT] = orr_color_adjust (soil, -0.008f, 0.95f, 0.45f),
    [COLOR_RED_SOIL] = orr_color_adjust (soil, -0.02f, 1.2f, 0.78f),
    [COLOR_STEPPE] = orr_color_mix (orr_color_adjust (soil, -0.005f, 1.15f, 0.64f), plants, 0.2f),
    [COLOR_GRASS] = orr_color_mix (orr_color_adjust (plants, -0.015f, 1.05f, 1), soil, 0.06f),
    [COLOR_FOREST] = orr_color_adjust (plants, 0.012f, 1.25f, 0.66f),
    [COLOR_FOREST_VARIANT] =
        orr_color_adjust (plants, flora_hue, 1.15f - 0.25f * biome_world->options.colonies,
                          0.88f + 0.4f * biome_world->options.colonies),
    [COLOR_TAIGA] = orr_color_adjust (plants, 0.01f, 0.9f, 0.6f),
    [COLOR_TUNDRA] = orr_color_mix (rock, plants, 0.3f),
    [COLOR_ROCK] = rock,
    [COLOR_SNOW] = ORR_RGB (0xebeff4),
    [COLOR_PACK_ICE] = ORR_RGB (0xc0d2e2),
    [COLOR_LIGHTS] = world->params.glow_color,
  };
  /* Stylized forests are bluer than realistic ones, but other hues must stay recognizable. */
  float foliage_green = CLAMP ((plants.g - MAX (plants.r, plants.b)) * 16, 0, 1);
  OrrColor sea_biome = brighten_color (sea, -0.015f, 0.7f, 1.7f, 0.7f);
  /* The stylized renderer merges the most similar biomes, so narrow shelves must resemble the sea rather than
   * the forest. */
  float shallows_contrast = CLAMP (biome_world->options.reefs + biome_world->options.blooms, 0.5f, 1);
  const OrrColor biome_colors[N_BIOMES] = {
    [BIOME_SEA] = sea_biome,
    [BIOME_SHALLOWS] =
        orr_color_mix (sea_biome, brighten_color (shallows, 0.02f, 0.95f, 1.25f, 0.72f), shallows_contrast),
    [BIOME_DESERT] = brighten_color (soil, 0.01f, 1.15f, 1.06f, 0.88f),
    [BIOME_GRASS] = brighten_color (plants, flora_hue + 0.05f, 0.85f, 1.75f, 0.72f),
    [BIOME_FOREST] = brighten_color (plants, 0.1f * foliage_green, 0.9f, 1.25f, 0.52f),
    [BIOME_ROCK] = orr_color_adjust (rock, -0.01f, 1.1f, 1.3f),
    [BIOME_ICE] = colors[COLOR_SNOW],
  };

  for (int i = 0; i < N_SURFACE_COLORS; i++)
    biome_world->colors[i] = orr_color_to_gamma2 (colors[i]);
  for (int i = 0; i < N_BIOMES; i++)
    world->biomes[i].color = orr_world_has_gradient (&world->params) && i != BIOME_ICE
                                 ? orr_world_sample_color (&world->params, gradient_positions[i])
                                 : biome_colors[i];
  world->n_biomes = N_BIOMES;
  orr_color_ramp_init (&biome_world->ramp, &world->params);
}

/* The OrrFieldFunc for OrrBiomeWorld.fields. DATA is the OrrWorldParams. */
static void
sample_cover_noise (gconstpointer data, V3 p, VFloat *values)
{
  const OrrWorldParams *params = data;
  OrrFractal bedrock = orr_fractal_new_keyed (params->seed, ORR_KEY_BEDROCK, 4.5f, 3, 0.5f),
             eddies = orr_fractal_new_keyed (params->seed, ORR_KEY_GENERATOR, 7, 2, 0.9f);

  values[COVER_BEDROCK] = v_sample_fractal (&bedrock, p);
  values[COVER_EDDIES] =
      v_sample_fractal (&eddies, (V3){ p.x, p.y * 1.25f + values[COVER_BEDROCK] * 0.06f, p.z });
}

bool
orr_biome_world_prepare (OrrBiomeWorld *biome_world, GError **error)
{
  init_colors (biome_world);
  biome_world->fields = orr_fields_new_smooth (N_COVER_FIELDS, N_COVER_FIELDS, sample_cover_noise,
                                               &biome_world->terrain.world.params, error);
  return biome_world->fields && orr_sea_prepare_currents (biome_world, error);
}

void
orr_biome_world_clear (OrrWorld *world)
{
  orr_free (((OrrBiomeWorld *) world)->currents);
  orr_free (((OrrBiomeWorld *) world)->fields);
  orr_terrain_clear (world);
}

/* Blends SEA and LAND by the land's COVERAGE. Where that is 0 or 1, the other cover has no effect, so it may
 * be left zero. */
VECTOR VSurfaceCover
blend_covers (const VSurfaceCover *sea, const VSurfaceCover *land, VFloat coverage)
{
  VFloat sea_coverage = 1 - coverage;

  return (VSurfaceCover){
    rgb_add (rgb_scale (sea->color, sea_coverage), rgb_scale (land->color, coverage)),
    v_select (coverage > 0.5f, land->biome, sea->biome),
    sea->ice * sea_coverage + land->ice * coverage,
    sea->water * sea_coverage + land->water * coverage,
    land->burial * coverage,
    sea->emission * sea_coverage + land->emission * coverage,
  };
}

void
orr_biome_world_fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                          const OrrMapRow *row)
{
  const OrrBiomeWorld *biome_world = (const OrrBiomeWorld *) world;
  const OrrColor *colors = biome_world->colors;
  guint32 city_seed = orr_hash (world->params.seed, ORR_KEY_CITIES);
  OrrTerrainRow terrain_row;
  OrrSeaRow sea_row;
  OrrFieldRow field_rows[N_COVER_FIELDS];

  if (!orr_terrain_begin_row (&terrain_row, &biome_world->terrain, width, y, requested_maps, row))
    return;

  OrrLandRow land_row = orr_land_row_new (biome_world, &terrain_row.geometry);
  orr_sea_row_init (&sea_row, biome_world, &terrain_row.geometry);
  orr_field_interpolate_rows (biome_world->fields, N_COVER_FIELDS, width, y, field_rows);
  terrain_row.has_smooth_sea = biome_world->options.floes > 0;
  ORR_EACH_COLUMN (x, row, width)
    {
      VTerrainSample terrain = v_terrain_sample (&terrain_row, x, FREEZING_TEMPERATURE);
      VFieldTaps taps = v_field_get_taps (width, x);
      VSurfaceCover sea = {}, land = {};
      VFloat lights = {};

      if (v_any (terrain.land < 1))
        sea =
            v_sample_sea_cover (&sea_row, &terrain, &taps, v_field_sample (&field_rows[COVER_EDDIES], &taps));
      if (v_any (terrain.land > 0))
        {
          land =
              v_sample_land_cover (&land_row, &terrain, v_field_sample (&field_rows[COVER_BEDROCK], &taps));
          if (requested_maps & ORR_MAP_GLOW)
            lights = v_sample_city_lights (&terrain, biome_world->options.cities, city_seed,
                                           terrain_row.geometry.spacing);
        }

      VSurfaceCover cover = blend_covers (&sea, &land, terrain.land);
      /* Snow is brightest on ridges, and sea ice where it is coldest. */
      VFloat whiteness =
          v_mix (0.3f + terrain.detail_noise * 0.2f + terrain.patch_noise * 0.2f + terrain.soil * 0.5f
                     - terrain.temperature * 0.5f,
                 0.9f + terrain.crest * (0.2f + terrain.slope) * (1 - cover.burial), terrain.land);
      VRgb ice_color =
          mix_gamma2 (rgb_splat (colors[COLOR_PACK_ICE]), colors[COLOR_SNOW], v_saturate (whiteness));
      VFloat dome = v_max_zero (terrain.coast_level) * 0.12f + terrain.ranges * 0.15f * terrain.land;
      VFloat emission = v_saturate (lights + cover.emission * (1 - cover.ice)) * MAX_EMISSION;

      rgb_store_planes (row->surface, x, gamma2_to_linear (rgb_mix (cover.color, ice_color, cover.ice)));
      rgb_store_planes (row->glow, x,
                        rgb_scale (gamma2_to_linear (rgb_splat (colors[COLOR_LIGHTS])), emission));
      v_store (row->height + x, v_saturate (SEA_HEIGHT + v_mix (terrain.elevation, dome, cover.burial)));
      v_store (row->specular + x, cover.water * (1 - cover.ice));
      v_store (row->biome + x, select_biome (cover.biome, BIOME_ICE, cover.ice > 0.5f));
    }
}

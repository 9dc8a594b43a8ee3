/* Runs the terrain stages (terrain.h), which compute the field planes and the rivers. */
#include "world/stages/terrain.h"
#include "core/thread-pool.h"
#include "world/stages/erosion.h"
#include "world/world-random.h"

/* The state of the two parallel tasks of orr_terrain_prepare(). */
typedef struct
{
  OrrTerrain *terrain;
  OrrWeatherOptions weather;
  GError *errors[2];
} TerrainJob;

OrrRandom
orr_terrain_resolve (OrrWorldParams *params, const OrrAutoRanges *ranges)
{
  OrrRandom random = orr_world_get_random (params, ORR_KEY_PARAMS);

  orr_resolve_random (&params->sea_level, &random, ranges->sea_level[0], ranges->sea_level[1]);
  orr_resolve_random (&params->continent_size, &random, ranges->continent_size[0], ranges->continent_size[1]);
  orr_resolve_random (&params->roughness, &random, ranges->roughness[0], ranges->roughness[1]);
  orr_resolve_random (&params->temperature, &random, ranges->temperature[0], ranges->temperature[1]);
  orr_resolve_random (&params->moisture, &random, ranges->moisture[0], ranges->moisture[1]);
  orr_resolve_random (&params->cloud_cover, &random, ranges->cloud_cover[0], ranges->cloud_cover[1]);
  return random;
}

/* The independent seed for the stage that KEY identifies. */
static guint32
derive_seed (const OrrTerrain *terrain, OrrTerrainKey key)
{
  return orr_world_get_random (&terrain->world.params, key + (terrain->layout << 16)).seed;
}

/* A thread pool task, whose DATA is a TerrainJob. Task 0 prepares the weather, and task 1 the rivers. They
 * run concurrently because drainage is serial. Each reports a failure in its element of errors. */
static void
prepare_weather_or_rivers (int task_index, gpointer data)
{
  TerrainJob *job = data;
  OrrTerrain *terrain = job->terrain;
  guint32 seed = derive_seed (terrain, ORR_KEY_RIVERS);
  const float *precipitation = terrain->climate + CLIMATE_PRECIPITATION * FIELD_CELLS;
  g_auto (OrrDrainage) drainage = {};

  if (task_index == 0)
    (void) orr_weather_prepare (&terrain->weather, derive_seed (terrain, ORR_KEY_WEATHER), job->weather,
                                terrain->climate + CLIMATE_CLOUD_BIAS * FIELD_CELLS, &job->errors[0]);
  else if (terrain->land_options.erosion > 0
               ? orr_erode_land (&drainage, terrain->land, precipitation, &terrain->land_options, seed,
                                 &job->errors[1])
               : orr_drainage_init (&drainage, terrain->land, precipitation, seed, &job->errors[1]))
    (void) orr_rivers_init (&terrain->rivers, &drainage, terrain->land, seed, &job->errors[1]);
}

bool
orr_terrain_prepare (OrrTerrain *terrain, OrrContinentOptions land_options, OrrWeatherOptions weather_options,
                     GError **error)
{
  const OrrWorldParams *params = &terrain->world.params;
  TerrainJob job = { terrain, weather_options, { nullptr, nullptr } };

  land_options.size = params->continent_size;
  land_options.roughness = params->roughness;
  terrain->land_options = land_options;
  terrain->rivers.has_valleys = land_options.erosion > 0;
  if (weather_options.cover <= 0)
    terrain->world.maps &= ~ORR_MAP_CLOUDS;
  if (!(terrain->land = orr_continents_new (derive_seed (terrain, ORR_KEY_CONTINENTS), land_options, error))
      || !(terrain->climate =
               orr_climate_new (derive_seed (terrain, ORR_KEY_CLIMATE), terrain->land, params->temperature,
                                params->moisture, terrain->climate_options, error)))
    return false;
  orr_parallel_for (G_N_ELEMENTS (job.errors), prepare_weather_or_rivers, &job);
  orr_weather_add_rotors (&terrain->weather, &terrain->world);

  GError *first_error = g_steal_pointer (&job.errors[job.errors[0] ? 0 : 1]);
  g_clear_error (&job.errors[1]);
  if (first_error)
    g_propagate_error (error, first_error);
  return !first_error;
}

void
orr_terrain_clear (OrrWorld *world)
{
  OrrTerrain *terrain = (OrrTerrain *) world;

  orr_free (terrain->land);
  orr_free (terrain->climate);
  orr_rivers_clear (&terrain->rivers);
  orr_weather_clear (&terrain->weather);
}

/* The stages that all worlds with continents share (land, climate, rivers and weather), and the fine
 * detail that is added per texel. The stages store their results as field planes (world/field.h). */
#pragma once

#include "shade/noise.h"
#include "world/stages/climate.h"
#include "world/stages/rivers.h"
#include "world/stages/weather.h"
#include "world/world.h"

/* The value of the height map at sea level. */
constexpr float SEA_HEIGHT = 0.25f;

/* The first member of the struct of each generator that uses this stage. */
typedef struct
{
  OrrWorld world;
  float *land, *climate; /* from orr_continents_new() and orr_climate_new() */
  /* The next two members may be set before orr_terrain_prepare(). */
  int layout; /* each value gives the same seed independent land, climate and weather */
  OrrClimateOptions climate_options;
  OrrContinentOptions land_options; /* set by orr_terrain_prepare() */
  OrrRivers rivers;
  OrrWeather weather;
} OrrTerrain;

/* Initializes the members of an OrrWorldParamUsage for the parameters that every terrain reads. The weather
 * depends on the land and its precipitation. */
#define ORR_TERRAIN_USAGE                                                                                    \
  .seed = ORR_USED_ALWAYS, .sea_level = ORR_MAP_SURFACE | ORR_MAP_CLOUDS,                                    \
  .continent_size = ORR_MAP_SURFACE | ORR_MAP_CLOUDS, .roughness = ORR_MAP_SURFACE | ORR_MAP_CLOUDS,         \
  .temperature = ORR_MAP_SURFACE, .moisture = ORR_MAP_SURFACE | ORR_MAP_CLOUDS,                              \
  .cloud_cover = ORR_MAP_CLOUDS

/* Keys that derive independent seeds from a world's seed. Changing a value changes every world. */
typedef enum : int
{
  ORR_KEY_CONTINENTS = 0x6e00,
  ORR_KEY_CLIMATE,
  ORR_KEY_RIVERS,
  ORR_KEY_WEATHER,
  ORR_KEY_RIDGES,
  ORR_KEY_PATCH_NOISE,
  ORR_KEY_PARAMS,
  ORR_KEY_CITIES,
  ORR_KEY_GENERATOR,
  ORR_KEY_GULLIES,
  ORR_KEY_BEDROCK,
  ORR_KEY_DUNES,
  ORR_KEY_CURRENTS,
  ORR_KEY_FLOES,
  ORR_KEY_COLONIES,
} OrrTerrainKey;

/* The minimum and the maximum of each parameter's automatic value. */
typedef struct
{
  float sea_level[2], continent_size[2], roughness[2], temperature[2], moisture[2], cloud_cover[2];
} OrrAutoRanges;

/* Gives those of the six parameters in RANGES that are auto (core/param.h) a random value in their range.
 * Returns the random sequence, for the generator's further draws. */
OrrRandom orr_terrain_resolve (OrrWorldParams *params, const OrrAutoRanges *ranges)
    PER_ISA (orr_terrain_resolve);

/* Computes the land, climate, rivers and weather. The size and roughness come from the world's parameters,
 * not from LAND_OPTIONS. Removes ORR_MAP_CLOUDS from the world's maps if WEATHER_OPTIONS has no cover. Fails
 * when out of memory; call orr_terrain_clear() even then. */
[[nodiscard]] bool orr_terrain_prepare (OrrTerrain *terrain, OrrContinentOptions land_options,
                                        OrrWeatherOptions weather_options, GError **error)
    PER_ISA (orr_terrain_prepare);
/* The OrrWorldClass.clear function for a WORLD that is an OrrTerrain. */
void orr_terrain_clear (OrrWorld *world) PER_ISA (orr_terrain_clear);

/* The state that v_terrain_sample() needs for one map row. */
typedef struct
{
  OrrRowGeometry geometry;
  OrrFieldRow land[N_LAND_FIELDS], climate[N_CLIMATE_FIELDS];
  OrrRiverRow rivers;
  OrrFractal ridged_noise, gullies, patch_noise;
  float roughness;
  float drowning; /* as in OrrContinentOptions */
  bool is_eroded;
  bool has_smooth_sea; /* may be set after orr_terrain_begin_row(): the open sea has only patch_noise */
  float valley_weight; /* 0..1: fades out the smallest valleys where the map is too small for them */
} OrrTerrainRow;

/* Generates ROW's clouds if they are requested. If any other map is requested, initializes TERRAIN_ROW and
 * returns true. The rivers use ROW's glow planes as scratch, so store a vector's glow only after calling
 * v_terrain_sample() for it. */
[[nodiscard]] bool orr_terrain_begin_row (OrrTerrainRow *terrain_row, const OrrTerrain *terrain, int width,
                                          int y, OrrMapSet requested_maps, const OrrMapRow *row)
    PER_ISA (orr_terrain_begin_row);

/* The terrain at a vector of texels. */
typedef struct
{
  V3 direction;
  VFloat coast_level;     /* LAND_COAST_LEVEL plus the fine detail of the coast */
  VFloat land;            /* coverage: 0 at sea and 1 on land */
  VFloat elevation;       /* above sea level, including the ridged noise */
  VFloat ranges;          /* 0 on plains, 1 along the highest mountain ranges */
  VFloat slope;           /* of eroded terrain: 0 on level ground, up to 1 on mountain slopes */
  VFloat crest;           /* the ridged noise: about −1 in gullies to 1 on ridges */
  VFloat valley;          /* LAND_VALLEY: 0 on watersheds, 1 along the largest rivers */
  VFloat river_proximity; /* 1 in a river, falling to 0 about one field cell away */
  VFloat river;           /* the coverage of river water */
  VFloat temperature;     /* at this elevation */
  VFloat precipitation, soil, population; /* the CLIMATE_ planes of these names */
  VFloat patch_noise, detail_noise;       /* independent fractal noises of about −1..1 */
} VTerrainSample;

/* Below this coast level, fine detail is computed only where the sea can freeze. */
constexpr float OPEN_SEA_LEVEL = -0.32f;
/* A FREEZING_TEMPERATURE for v_terrain_sample() that exceeds every temperature, so that the open sea has fine
 * detail too. */
constexpr float DETAIL_EVERYWHERE = 9.f;

/* Samples the LANES texels from column X on. Below OPEN_SEA_LEVEL, patch_noise, detail_noise and crest are 0
 * unless the temperature is below FREEZING_TEMPERATURE. */
VTerrainSample v_terrain_sample (const OrrTerrainRow *terrain_row, int x, float freezing_temperature)
    PER_ISA (v_terrain_sample);

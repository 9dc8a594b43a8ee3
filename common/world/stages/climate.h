/* Computes temperature and precipitation from the latitude, the prevailing winds and the terrain. */
#pragma once

#include "world/stages/continents.h"

/* The indices of the field planes (world/field.h) that orr_climate_new() returns. Only the first
 * N_CLIMATE_FIELDS are sampled per texel. */
enum : int
{
  CLIMATE_TEMPERATURE,   /* at sea level: ice below 0, tropics at 1 */
  CLIMATE_PRECIPITATION, /* desert at 0, forest from about 0.6 */
  CLIMATE_SOIL,          /* noise of about −1..1 that varies the ground by region */
  CLIMATE_POPULATION,    /* noise of about −1..1 that varies the population density by region */
  N_CLIMATE_FIELDS,
  CLIMATE_CLOUD_BIAS = N_CLIMATE_FIELDS, /* added to the cloud density; lowest over deserts */
};

/* How a climate differs from Earth's, for which every member is 0. */
typedef struct
{
  float tidal_lock;     /* 0..1: at 1, the north pole is the substellar point, and the south is frozen */
  float polar_cooling;  /* −1..1: the relative change of the temperature drop from the equator to the poles */
  float continentality; /* 0..1: dries the land in proportion to its distance from the sea */
} OrrClimateOptions;

/* LAND is from orr_continents_new(). TEMPERATURE and MOISTURE are in 0..1, where Earth is 0.5. Returns
 * planes to free with orr_free(), or nullptr when out of memory. */
[[nodiscard]] float *orr_climate_new (guint32 seed, const float *land, float temperature, float moisture,
                                      OrrClimateOptions options, GError **error) PER_ISA (orr_climate_new);

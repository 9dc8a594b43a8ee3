/* Generates a cloud map: zonal belts and fronts warped by storms, plus streaks, cumulus and cirrus. */
#pragma once

#include "world/stages/storms.h"
#include "world/world.h"

/* The amount and the kinds of cloud. */
typedef struct
{
  float cover;            /* the cloudy fraction of the sky, 0..1 */
  float belts;            /* 1 gives Earth's cloudy tropics and storm tracks; 0 is uniform */
  int n_cyclones;         /* at most MAX_CYCLONES */
  int n_hurricanes;       /* at most MAX_HURRICANES */
  float cumulus_amount;   /* 1 gives Earth's fine cumulus; 0 is smooth haze or smoke */
  float opacity;          /* of the thickest cloud */
  float veil;             /* 0..1: the extent of thin, translucent sheets around the clouds */
  float streaks;          /* 0..1: additional stretching of the clouds from west to east */
  float patchiness;       /* −1..1: from a few large cloud systems to many small ones */
  float hurricane_growth; /* the relative increase of the hurricanes' radius */
  bool has_polar_storm;   /* moves the first hurricane to the north pole */
} OrrWeatherOptions;

/* A prepared cloud layer. */
typedef struct
{
  OrrWeatherOptions options;
  guint32 seed;
  OrrStorms storms;
  float *fields;   /* field planes (world/field.h); nullptr if the cover is 0 */
  float threshold; /* the density at the edge of a cloud */
} OrrWeather;

/* Computes the large-scale cloud layer, and fails when out of memory. CLOUD_BIAS is nullptr or a field plane
 * that is added to the cloud density: 1 makes cloud nearly certain, and −1 clears the sky. */
[[nodiscard]] bool orr_weather_prepare (OrrWeather *weather, guint32 seed, OrrWeatherOptions options,
                                        const float *cloud_bias, GError **error)
    PER_ISA (orr_weather_prepare);
/* Adds the cores of WEATHER's hurricanes and cyclones to WORLD's rotors. */
void orr_weather_add_rotors (const OrrWeather *weather, OrrWorld *world) PER_ISA (orr_weather_add_rotors);
void orr_weather_clear (OrrWeather *weather) PER_ISA (orr_weather_clear);
/* Writes the cloud coverage of row Y, in a map that is WIDTH texels wide, to ROW->clouds. */
void orr_weather_fill_row (const OrrWeather *weather, int width, int y, const OrrMapRow *row)
    PER_ISA (orr_weather_fill_row);

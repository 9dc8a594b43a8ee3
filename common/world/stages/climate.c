/* Computes the climate's field planes (world/field.h): zonal temperature and precipitation, perturbed by
 * noise, with rain shadows downwind of land. */
#include "world/stages/climate.h"
#include "shade/noise.h"

/* The index of a scratch plane after those of climate.h, which compute_rain_barriers() fills. */
enum : int
{
  RAIN_BARRIER = CLIMATE_CLOUD_BIAS + 1,
  N_PLANES
};

/* Keys that derive independent seeds. */
enum : int
{
  KEY_LATITUDE_NOISE,
  KEY_PRECIPITATION,
  KEY_SOIL,
  KEY_POPULATION
};

constexpr int UPWIND_DISTANCE = 12; /* the distance in cells at which the upwind terrain is sampled */

/* An OrrFieldFunc that fills the first N_CLIMATE_FIELDS planes with noise. DATA is an OrrFractal for each
 * plane. */
static void
sample_noise (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrFractal *fractals = data;

  for (int i = 0; i < N_CLIMATE_FIELDS; i++)
    values[i] = v_sample_fractal (&fractals[i], direction);
}

/* Fills the RAIN_BARRIER plane of FIELDS with the moisture that the air loses over each cell: a little over
 * any land, and more over mountains. Overwrites the CLIMATE_CLOUD_BIAS plane as scratch. */
static void
compute_rain_barriers (float *fields, const float *land)
{
  float *barrier = fields + RAIN_BARRIER * FIELD_CELLS;

  for (int cell = 0; cell < FIELD_CELLS; cell += LANES)
    v_store (barrier + cell,
             v_linearstep (-0.03f, 0.03f, v_load (land + LAND_COAST_LEVEL * FIELD_CELLS + cell)) * 0.7f
                 + v_load (land + LAND_ELEVATION * FIELD_CELLS + cell) * 2.5f);
  orr_field_blur (barrier, fields + CLIMATE_CLOUD_BIAS * FIELD_CELLS, 4);
}

/* The mean precipitation at LATITUDE, which is 0 at the equator and 1 at either pole: wet tropics, dry
 * subtropics and wet high latitudes. */
VECTOR VFloat
get_zonal_precipitation (VFloat latitude)
{
  return 0.62f + 0.32f * v_bell (v_square (latitude * 4.5f))
         - 0.3f * v_bell (v_square ((latitude - 0.29f) * 4.5f))
         + 0.3f * v_smoothstep (0.42f, 0.66f, latitude);
}

/* Replaces the noise in row Y of the temperature and precipitation planes with the final values, and
 * computes CLIMATE_CLOUD_BIAS. The other arguments are as for orr_climate_new(). */
static void
compute_climate_row (float *fields, const float *land, int y, float temperature, float moisture,
                     OrrClimateOptions options)
{
  const float *barrier = fields + RAIN_BARRIER * FIELD_CELLS + y * FIELD_WIDTH;
  float signed_latitude = orr_get_row_latitude (FIELD_WIDTH, y) / (float) G_PI_2;
  /* On a locked world, the angle from the substellar point takes the place of the latitude. */
  float latitude =
      orr_mix (fabsf (signed_latitude), MIN ((1 - signed_latitude) * 1.2f, 1.3f), options.tidal_lock);
  /* Trade winds blow from the east, and the winds beyond 30° from the west. */
  VFloat westerly = v_smoothstep (0.3f, 0.5f, v_splat (latitude));

  for (int x = 0; x < FIELD_WIDTH; x += LANES)
    {
      float *cell = fields + y * FIELD_WIDTH + x;
      VFloat latitude_noise = v_load (cell + CLIMATE_TEMPERATURE * FIELD_CELLS),
             local_barrier = v_load (barrier + x),
             perturbed_latitude = v_abs (latitude + latitude_noise * 0.085f);
      VFloat upwind_barrier = v_mix (v_field_load_wrapped (barrier, x + UPWIND_DISTANCE),
                                     v_field_load_wrapped (barrier, x - UPWIND_DISTANCE), westerly);
      VFloat coast_level = v_load (land + LAND_COAST_LEVEL * FIELD_CELLS + y * FIELD_WIDTH + x);
      VFloat precipitation =
          v_mix (get_zonal_precipitation (perturbed_latitude),
                 v_smoothstep (0.15f, 0.5f, perturbed_latitude) * 1.1f - 0.1f, v_splat (options.tidal_lock))
          + 0.26f - (v_linearstep (0, 0.6f, coast_level) - 0.3f) * options.continentality
          - upwind_barrier * (0.5f + 0.3f * v_bell (v_square ((perturbed_latitude - 0.32f) * 3)))
          + local_barrier * 0.13f + v_load (cell + CLIMATE_PRECIPITATION * FIELD_CELLS) * 0.24f
          + (moisture - 0.5f) * 1.6f;
      VFloat land_weight = v_linearstep (-0.22f, 0.02f, coast_level);

      v_store (cell + CLIMATE_TEMPERATURE * FIELD_CELLS,
               1 - perturbed_latitude * (0.5f + perturbed_latitude * 0.7f) * (1 + options.polar_cooling)
                   + (temperature - 0.5f) * (temperature < 0.5f ? 2.2f : 1.4f));
      v_store (cell + CLIMATE_PRECIPITATION * FIELD_CELLS, precipitation - MAX (temperature - 0.6f, 0));
      v_store (cell + CLIMATE_CLOUD_BIAS * FIELD_CELLS,
               land_weight * (v_smoothstep (0.6f, 0.1f, precipitation) * -0.22f - 0.17f));
    }
}

float *
orr_climate_new (guint32 seed, const float *land, float temperature, float moisture,
                 OrrClimateOptions options, GError **error)
{
  OrrFractal fractals[N_CLIMATE_FIELDS] = {
    [CLIMATE_TEMPERATURE] = orr_fractal_new_keyed (seed, KEY_LATITUDE_NOISE, 1.5f, 2, 0.45f),
    [CLIMATE_PRECIPITATION] = orr_fractal_new_keyed (seed, KEY_PRECIPITATION, 2.2f, 3, 0.6f),
    [CLIMATE_SOIL] = orr_fractal_new_keyed (seed, KEY_SOIL, 3, 3, 0.6f),
    [CLIMATE_POPULATION] = orr_fractal_new_keyed (seed, KEY_POPULATION, 2.5f, 1, 0),
  };
  float *fields = orr_fields_new_smooth (N_PLANES, N_CLIMATE_FIELDS, sample_noise, fractals, error);

  if (!fields)
    return nullptr;
  compute_rain_barriers (fields, land);
  for (int y = 0; y < FIELD_HEIGHT; y++)
    compute_climate_row (fields, land, y, temperature, moisture, options);
  return fields;
}

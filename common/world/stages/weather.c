/* Generates the cloud map (weather.h) in two steps: the large-scale weather as field planes (world/field.h),
 * and then the fine noise for each texel. */
#include "world/stages/weather.h"
#include "shade/noise.h"

/* The indices of the field planes. There is cloud where DENSITY exceeds the threshold. CUMULUS and CIRRUS
 * weight those kinds of cloud. ORIGIN is the warped position at which the fine noise is sampled. */
enum : int
{
  DENSITY,
  CUMULUS,
  CIRRUS,
  ORIGIN_X,
  ORIGIN_Y,
  ORIGIN_Z,
  N_FIELDS
};

/* Keys that derive independent seeds. */
enum : int
{
  KEY_STORMS,
  KEY_WARP,
  KEY_SYSTEMS,
  KEY_CUMULUS,
  KEY_CIRRUS,
  KEY_STRATUS_DETAIL,
  KEY_CUMULUS_DETAIL,
  KEY_CIRRUS_DETAIL,
  KEY_MESOSCALE
};

constexpr float MIN_ROTOR_MATURITY = 0.3f; /* a younger cyclone has no closed circulation */
constexpr float CLEAR_DENSITY = -0.6f;     /* relative to the threshold: drier air has no cloud of any kind */
constexpr float MAX_COVER = 0.985f;        /* full cover would give a featureless map */

/* The cloud density that the latitude contributes: air rises at the equator and along the storm tracks, and
 * sinks between them. Y is the sine of the latitude. */
VECTOR VFloat
get_zonal_density (VFloat y)
{
  VFloat abs_y = v_abs (y);

  return 0.26f * v_bell (v_square ((y - 0.05f) * 9)) - 0.25f * v_bell (v_square ((abs_y - 0.36f) * 4))
         + 0.17f * v_bell (v_square ((abs_y - 0.82f) * 5));
}

/* Warps the noise position P so that clouds stretch from west to east and slant towards the poles, as they do
 * in zonal winds. STREAKS is as in OrrWeatherOptions. */
VECTOR V3
apply_wind_shear (V3 p, float streaks)
{
  float zonal_scale = 1 - 0.6f * streaks;

  return v3_rotate_east ((V3){ p.x * zonal_scale, p.y * (1.35f + 0.9f * streaks), p.z * zonal_scale },
                         p.y * p.y * (-0.17f - 0.2f * streaks));
}

/* The OrrFieldFunc that fills the first three planes with the noise that warps the storms. DATA is the
 * OrrWeather. */
static void
sample_warp (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrWeather *weather = data;
  OrrFractal fractal = orr_fractal_new_keyed (weather->seed, KEY_WARP, 3.5f, 3, 0.5f);
  V3 warp = v3_sample_fractal (&fractal, direction);

  values[0] = warp.x;
  values[1] = warp.y;
  values[2] = warp.z;
}

/* The OrrFieldFunc from the planes of sample_warp() to all planes. DATA is the OrrWeather. */
static void
compute_weather_fields (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrWeather *weather = data;
  OrrFractal systems =
      orr_fractal_new_keyed (weather->seed, KEY_SYSTEMS, 1.9f * (1 + 0.6f * weather->options.patchiness), 3,
                             0.7f + 0.25f * weather->options.patchiness);
  OrrFractal cumulus = orr_fractal_new_keyed (weather->seed, KEY_CUMULUS, 2.6f, 2, 0.6f),
             cirrus = orr_fractal_new_keyed (weather->seed, KEY_CIRRUS, 2.2f, 1, 0);
  OrrFractal mesoscale = orr_fractal_new_keyed (weather->seed, KEY_MESOSCALE, 9, 2, 0.8f);
  VStormSample storms = v_storms_sample (
      &weather->storms,
      v3_normalize (v3_add (direction, v3_scale_uniform ((V3){ values[0], values[1], values[2] }, 0.03f))));
  V3 origin = apply_wind_shear (storms.origin, weather->options.streaks);
  VFloat tropics = v_bell (v_square (direction.y * 1.7f)) * weather->options.belts;

  values[DENSITY] = v_sample_fractal (&systems, origin) * 0.7f + storms.cloud * 0.75f
                    + get_zonal_density (storms.origin.y) * weather->options.belts
                    + v_sample_fractal (&mesoscale, direction) * (0.14f + 0.2f * tropics)
                          * (1 - 0.6f * weather->options.streaks);
  values[CUMULUS] = v_saturate (0.35f + v_sample_fractal (&cumulus, origin) + storms.convection * 0.8f
                                + tropics * 0.35f - v_max_zero (storms.cloud) * 0.6f)
                    * weather->options.cumulus_amount;
  values[CIRRUS] = v_sample_fractal (&cirrus, origin);
  values[ORIGIN_X] = origin.x;
  values[ORIGIN_Y] = origin.y;
  values[ORIGIN_Z] = origin.z;
}

bool
orr_weather_prepare (OrrWeather *weather, guint32 seed, OrrWeatherOptions options, const float *cloud_bias,
                     GError **error)
{
  *weather = (OrrWeather){ .options = options, .seed = seed };
  if (options.cover <= 0)
    return true;
  orr_storms_init (&weather->storms, orr_hash (seed, KEY_STORMS), options.n_cyclones, options.n_hurricanes);
  orr_storms_adjust_hurricanes (&weather->storms, 1 + options.hurricane_growth, options.has_polar_storm,
                                cloud_bias);
  if (!(weather->fields = orr_fields_new_smooth (N_FIELDS, 3, sample_warp, weather, error)))
    return false;
  orr_fields_update (weather->fields, 3, N_FIELDS, compute_weather_fields, weather);

  float *density = weather->fields + DENSITY * FIELD_CELLS;
  for (int i = 0; cloud_bias && i < FIELD_CELLS; i += LANES)
    v_store (density + i, v_load (density + i) + v_load (cloud_bias + i));
  weather->threshold = orr_field_get_quantile (density, 1 - options.cover * MAX_COVER);
  return true;
}

void
orr_weather_add_rotors (const OrrWeather *weather, OrrWorld *world)
{
  for (int i = 0; i < weather->storms.n_storms; i++)
    {
      const OrrStorm *storm = &weather->storms.storms[i];

      if (storm->kind == ORR_STORM_HURRICANE || storm->maturity > MIN_ROTOR_MATURITY)
        orr_world_add_rotor (world, (OrrRotor){ storm->cap, 1, storm->twist < 0 ? -1 : 1, ORR_MAP_CLOUDS });
    }
}

void
orr_weather_clear (OrrWeather *weather)
{
  g_clear_pointer (&weather->fields, orr_free);
}

/* The state that get_optical_depth() needs for one map row. */
typedef struct
{
  OrrRowGeometry geometry;
  OrrFractal stratus_fractal, cumulus_fractal, cirrus_fractal;
  OrrFieldRow field_rows[N_FIELDS];
} WeatherRow;

/* The clouds' optical depth at column X: the sum of streaked stratus sheets, cumulus cells around them,
 * cirrus and veils. */
VECTOR VFloat
get_optical_depth (const WeatherRow *weather_row, int x, const OrrWeather *weather)
{
  VFieldTaps taps = v_field_get_taps (weather_row->geometry.width, x);
  V3 origin = { v_field_sample (&weather_row->field_rows[ORIGIN_X], &taps),
                v_field_sample (&weather_row->field_rows[ORIGIN_Y], &taps),
                v_field_sample (&weather_row->field_rows[ORIGIN_Z], &taps) };
  VFloat cumulus = v_field_sample (&weather_row->field_rows[CUMULUS], &taps),
         cirrus = v_field_sample (&weather_row->field_rows[CIRRUS], &taps);
  VFloat excess_density = v_field_sample (&weather_row->field_rows[DENSITY], &taps) - weather->threshold;
  /* Compressed, so that even the densest cloud keeps its texture. */
  VFloat density = excess_density / (1 + v_max_zero (excess_density) * 1.1f);
  VFloat humidity = v_linearstep (CLEAR_DENSITY, CLEAR_DENSITY + 0.25f, density);

  if (!v_any (humidity > 0))
    return v_splat (0);

  VFloat stratus_noise = v_sample_fractal (&weather_row->stratus_fractal, origin);
  VFloat cumulus_noise =
      v_sample_fractal (&weather_row->cumulus_fractal,
                        v3_add (v3_scale_uniform (v_get_texel_directions (&weather_row->geometry, x), 0.93f),
                                v3_scale_uniform (origin, 0.07f)));
  VFloat cirrus_noise = v_sample_fractal (
      &weather_row->cirrus_fractal,
      (V3){ origin.x * 0.42f, origin.y + stratus_noise * 0.03f + cumulus_noise * 0.008f, origin.z * 0.42f });

  /* The zero set of the stretched noise draws the clouds' fringes into filaments. */
  VFloat filaments = v_square (v_max_zero (1 - v_abs (stratus_noise + cirrus_noise * 0.25f + 0.1f) * 3.2f));
  VFloat stratus =
      v_max_zero (density + 0.1f + stratus_noise * (0.24f - 0.06f * cumulus) + filaments * 0.1f
                  + cirrus_noise * 0.07f * (1 - cumulus) + cumulus_noise * (0.09f + 0.17f * cumulus));
  VFloat thickness = v_clamp (2.1f + cirrus * 3 + density * 3, 0.7f, 4);
  VFloat cells = v_max_zero (cumulus_noise + filaments * 0.5f + stratus_noise * 0.3f
                             + v_min (density, v_splat (0)) * 0.9f - 0.3f)
                 * cumulus;
  VFloat cirrus_depth =
      v_saturate (cirrus * 1.5f + density * 0.6f + 0.2f)
      * v_square (v_max_zero (cirrus_noise * 0.32f + stratus_noise * 0.4f + cumulus_noise * 0.3f + 0.58f));
  /* Veils extend beyond the clouds, smooth where the air is stable and fibrous in the jets. */
  VFloat veil =
      v_smoothstep (-0.75f, 0.35f, density - cirrus * 0.5f + stratus_noise * 0.2f)
      * v_max_zero (0.6f + cirrus_noise * 0.2f + stratus_noise * 0.2f + cumulus_noise * 0.15f * cumulus);
  return humidity
         * (stratus * (0.4f + stratus * (thickness + stratus * 4)) + cells * cells * 0.9f
            + cirrus_depth * 0.17f + veil * veil * (0.32f * weather->options.veil));
}

void
orr_weather_fill_row (const OrrWeather *weather, int width, int y, const OrrMapRow *row)
{
  WeatherRow weather_row;

  if (!weather->fields)
    {
      memset (row->clouds, 0, width * sizeof (float));
      return;
    }
  weather_row.geometry = orr_get_row_geometry (width, y);
  weather_row.stratus_fractal =
      orr_fractal_limit_octaves (orr_fractal_new_keyed (weather->seed, KEY_STRATUS_DETAIL, 11, 3, 0.65f),
                                 1.8f * weather_row.geometry.spacing);
  weather_row.cumulus_fractal =
      orr_fractal_limit_octaves (orr_fractal_new_keyed (weather->seed, KEY_CUMULUS_DETAIL, 44, 7, 0.8f),
                                 1.45f * weather_row.geometry.spacing);
  weather_row.cirrus_fractal =
      orr_fractal_limit_octaves (orr_fractal_new_keyed (weather->seed, KEY_CIRRUS_DETAIL, 24, 3, 0.7f),
                                 3 * weather_row.geometry.spacing);
  orr_field_interpolate_rows (weather->fields, N_FIELDS, width, y, weather_row.field_rows);
  ORR_EACH_COLUMN (x, row, width)
    v_store (row->clouds + x,
             (1 - v_exp (-get_optical_depth (&weather_row, x, weather))) * weather->options.opacity);
}

/* An unbroken cloud deck that rotates faster than its planet, as on Venus. The wind shears its streaks into
 * chevrons, which spiral into a vortex at each pole. OrrWorldClass (world/world-class.h) describes the
 * functions. */
#include "world/generators/generator.h"
#include "world/stages/shroud.h"

enum : int
{
  TUNING_SHEAR,
  TUNING_PLANETARY_WAVE,
  TUNING_STREAKS,
  TUNING_CELLS,
  TUNING_COLLAR_LATITUDE,
  TUNING_POLAR_ARMS,
  TUNING_CYCLONE_SIZE,
};

static const OrrTuning tunings[] = {
  [TUNING_SHEAR] = { "shear", 0.3, 0, 0.6, "The slant of the chevrons, in turns per radian of latitude" },
  [TUNING_PLANETARY_WAVE] = { "planetary-wave", 1, 0, 2, "The contrast of the dark Y along the equator" },
  [TUNING_STREAKS] = { "streaks", 1, 0, 3, "The contrast of the streaks" },
  [TUNING_CELLS] = { "cells", 1, 0, 3, "The contrast of the convection cells at low latitudes" },
  [TUNING_COLLAR_LATITUDE] = { "collar-latitude", 58, 30, 80, "Of the bright polar collars, in degrees" },
  [TUNING_POLAR_ARMS] = { "polar-arms", 0, 0, 1, "The contrast of the two spiral arms of each polar vortex" },
  [TUNING_CYCLONE_SIZE] = { "cyclone-size", 0.45, 0.1, 0.9,
                            "The radius of the largest storm, in body radii" },
  {},
};

/* The field planes after the wind's. MARKINGS is a tone offset, and CONVECTION the amount of cells. */
enum : int
{
  MARKINGS = N_SHROUD_FIELDS,
  CONVECTION,
  N_FIELDS
};

constexpr float BIOME_CONTRAST = 1.8f; /* spreads the clouds' narrow range of tones over the biomes */

/* The tuned shear, in the direction of rotation that the seed selects. */
static float
get_shear (const OrrShroudedWorld *shroud)
{
  return shroud->world.params.tunings[TUNING_SHEAR] * (shroud->seed & 1 ? -1 : 1);
}

/* Returns P rotated east by an angle that grows with the distance from the equator, as on a Mercator map.
 * Meridians become chevrons, and logarithmic spirals around the poles. */
VECTOR V3
apply_shear (const OrrShroudedWorld *shroud, V3 p)
{
  VFloat sine = v_min (v_sqrt (p.y * p.y + 0.012f) * 0.985f, v_splat (0.995f));

  return v3_rotate_east (p, v_log2 ((1 + sine) / (1 - sine)) * ((float) G_LN2 / 2 * get_shear (shroud)));
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrShroudedWorld *shroud = data;
  const OrrWorldParams *params = &shroud->world.params;
  V3 p = v3_wind_trace (&shroud->wind, direction, values + SHROUD_WIND), sheared = apply_shear (shroud, p);
  VFloat noise = v_sample_fractal (
      &(OrrFractal){ shroud->seed, 1.1f * orr_shroud_get_frequency_scale (params), 2, 0.6f }, sheared);
  /* The wave's crest is the arms of the Y, and the equatorial band behind it the stem. */
  VFloat longitude = v_atan2 (sheared.x, sheared.z) + 0.04f * noise + 0.04f - 0.25f * get_shear (shroud)
                     + 0.06f * orr_hash_unit (shroud->seed);
  VFloat arms = v_smoothstep (0.1f, 1, v_cos (2 * longitude)) * v_smoothstep (0.9f, 0.5f, v_abs (p.y)),
         stem = v_bell (v_square (p.y * 3.2f))
                * (0.5f + 0.5f * v_cos (2 * longitude + copysignf (0.3f, get_shear (shroud))));
  VFloat polar_arms =
      v_cos (2 * longitude) * v_smoothstep (0.1f, 0.6f, v_abs (p.y)) * v_smoothstep (1, 0.97f, v_abs (p.y));

  values[MARKINGS] = 0.16f * noise
                     - params->tunings[TUNING_PLANETARY_WAVE] * (0.32f * v_max (arms, stem) - 0.08f)
                     + 0.2f * params->tunings[TUNING_POLAR_ARMS] * polar_arms
                     + 0.25f * v_bell (v_square (1.4f * v_wind_get_eye_distance (&shroud->wind, direction)));
  values[CONVECTION] = v_smoothstep (0.7f, 0.1f, v_abs (p.y) + 0.3f * noise);
}

static bool
prepare (OrrWorld *world, GError **error)
{
  return orr_shroud_prepare (world, 0.4f, world->params.tunings[TUNING_CYCLONE_SIZE], N_FIELDS,
                             compute_fields, error);
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet, const OrrMapRow *row)
{
  const OrrShroudedWorld *shroud = (const OrrShroudedWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrFieldRow field_rows[N_FIELDS];
  float collar_colatitude = 0.25f - params->tunings[TUNING_COLLAR_LATITUDE] / 360; /* turns */
  OrrFractal streak_fractal = orr_fractal_limit_octaves (
                 (OrrFractal){ shroud->seed + 10, 1.8f * orr_shroud_get_frequency_scale (params), 6, 0.68f },
                 geometry.spacing * 5),
             cell_fractal = orr_fractal_limit_octaves ((OrrFractal){ shroud->seed + 20, 11, 5, 0.72f },
                                                       geometry.spacing * 2);

  orr_field_interpolate_rows (shroud->fields, N_FIELDS, width, y, field_rows);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      V3 p = v3_normalize (
          v3_add (v_get_texel_directions (&geometry, x), v3_field_sample (&field_rows[SHROUD_WIND], &taps)));
      V3 sheared = apply_shear (shroud, p);
      VFloat latitude = v_asin (p.y), convection = v_field_sample (&field_rows[CONVECTION], &taps);
      VFloat streaks =
                 v_sample_fractal (&streak_fractal, (V3){ sheared.x * 1.1f, latitude * 4, sheared.z * 1.1f }),
             cells = v_sample_fractal (&cell_fractal, (V3){ p.x * 0.7f, p.y * 1.2f, p.z * 0.7f });
      /* The distance from the pole, in units of the collar's. */
      VFloat polar_distance =
          (0.25f - v_abs (latitude)) / collar_colatitude * (1 + 0.22f * streaks + 0.2f * sheared.x);
      VFloat collar = v_bell (v_square ((polar_distance - 0.95f) * 2)),
             vortex = v_smoothstep (0.7f, 0.3f, polar_distance);
      VFloat tone =
          0.56f + v_field_sample (&field_rows[MARKINGS], &taps) * (1 - 0.4f * collar) + 0.3f * collar
          + 0.17f * params->tunings[TUNING_STREAKS] * streaks * (1 - 0.35f * convection)
          + 0.11f * params->tunings[TUNING_CELLS] * (float) params->roughness * cells * (0.15f + convection);
      VFloat accent_weight =
          v_max (0.55f * vortex * v_saturate (0.9f - streaks), 0.7f * v_smoothstep (0.4f, -0.1f, tone));

      rgb_store_planes (
          row->surface, x,
          rgb_mix (color_ramp_sample (&shroud->ramp, tone), rgb_splat (shroud->accent_color), accent_weight));
      v_store (row->biome + x, select_biome (v_shroud_get_biome (0.55f + BIOME_CONTRAST * (tone - 0.6f)),
                                             SHROUD_BIOME_ACCENT, vortex > 0.6f));
    }
}

const OrrWorldClass orr_shrouded_class = {
  .name = "shrouded",
  .label = N_ ("Shrouded"),
  .id = 16,
  .maps = ORR_MAP_SURFACE | ORR_MAP_BIOME,
  .usage = { SHROUD_USAGE (ORR_MAP_SURFACE) },
  .tunings = tunings,
  .instance_size = sizeof (OrrShroudedWorld),
  .resolve = orr_shroud_resolve,
  .prepare = prepare,
  .clear = orr_shroud_clear,
  .fill_row = fill_row,
};

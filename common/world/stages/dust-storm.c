/* Generates a dust storm (dust-storm.h) in two steps: its shape as field planes, and then the billows for
 * each texel. */
#include "world/stages/dust-storm.h"
#include "world/stages/provinces.h"

/* The indices of the field planes. DENSITY is about the distance behind a front, in radians, and ORIGIN is
 * the position before the storm twisted it. */
enum : int
{
  DENSITY,
  ORIGIN_X,
  ORIGIN_Y,
  ORIGIN_Z,
  N_FIELDS
};

constexpr int N_FRONTS = 4;
constexpr float FRONT_SPACING = 0.12f; /* in units of DENSITY */

/* The OrrFieldFunc for all planes. DATA is the OrrDustStorm. */
static void
compute_storm_fields (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrDustStorm *storm = data;
  VFloat alignment = v3_dot_uniform (direction, storm->center);
  /* The fourth power gives the far side a vortex too. */
  V3 origin = v3_rotate (direction, v3_splat (storm->center), v_square (v_square (alignment)) * storm->twist);

  values[DENSITY] = v_sample_fractal (&(OrrFractal){ storm->seed, 0.9f, 2, 0.5f }, origin) * 0.4f
                    + v_sample_noise (v3_scale_uniform (direction, 3.5f), storm->seed + 2) * 0.07f
                    + alignment * (0.08f + alignment * 0.32f);
  values[ORIGIN_X] = origin.x;
  values[ORIGIN_Y] = origin.y;
  values[ORIGIN_Z] = origin.z;
}

bool
orr_dust_storm_prepare (OrrDustStorm *storm, guint32 seed, float cover, GError **error)
{
  OrrRandom random = { seed };
  float latitude = orr_random_range (&random, -0.6f, 0.6f);

  /* The center is on the sunlit side of the first frame. */
  storm->center = orr_cap_new (latitude, orr_random_range (&random, -0.7f, 0.1f), 1, 1).center;
  storm->twist = copysignf (orr_random_range (&random, 0.2f, 0.5f), latitude);
  storm->seed = orr_random_bits (&random);
  if (!(storm->fields = orr_fields_new (N_FIELDS, N_FIELDS, compute_storm_fields, storm, error)))
    return false;
  storm->threshold = orr_field_get_quantile (storm->fields + DENSITY * FIELD_CELLS, 1 - cover);
  return true;
}

void
orr_dust_storm_fill_row (const OrrDustStorm *storm, int width, int y, const OrrMapRow *row)
{
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrFractal billow_fractal = orr_fractal_limit_octaves ((OrrFractal){ storm->seed + 10, 8, 6, 0.68f },
                                                         1.6f * geometry.spacing),
             wake_fractal = orr_fractal_limit_octaves ((OrrFractal){ storm->seed + 20, 4, 4, 0.7f },
                                                       4 * geometry.spacing);
  OrrFieldRow field_rows[N_FIELDS];

  orr_field_interpolate_rows (storm->fields, N_FIELDS, width, y, field_rows);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      VFloat billows = v_sample_billows (&billow_fractal, v_get_texel_directions (&geometry, x)).density;
      V3 origin = v3_field_sample (&field_rows[ORIGIN_X], &taps);
      VFloat wake = v_sample_fractal (&wake_fractal, origin);
      VFloat density =
          v_field_sample (&field_rows[DENSITY], &taps) - storm->threshold + billows * 0.055f + wake * 0.015f;
      /* A thin haze precedes the storm. */
      VFloat optical_depth = v_smoothstep (-0.2f, 0.15f, density) * v_max_zero (0.25f + wake * 0.3f);

      /* The fronts are steep on one side of the storm, and diffuse on the other. */
      VFloat front_width =
          0.03f + geometry.spacing + v_smoothstep (-0.3f, 0.7f, origin.y + wake * 0.3f) * 0.14f;

      for (int i = 0; i < N_FRONTS; i++)
        {
          VFloat behind = density - i * FRONT_SPACING,
                 head = v_square (v_linearstep (1.2f * FRONT_SPACING, 0, behind));

          optical_depth += v_ease (v_saturate (behind / front_width))
                           * v_max_zero (0.16f + 0.1f * i + wake * 0.2f + head * (0.75f + billows * 1.2f));
        }
      v_store (row->clouds + x, 1 - v_exp (-optical_depth));
    }
}

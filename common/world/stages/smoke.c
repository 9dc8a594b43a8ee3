/* Generates the smoke of smoke.h: a field of density, and then billows for each texel near smoke. */
#include "world/stages/smoke.h"
#include "shade/noise.h"

constexpr float FRINGE_WIDTH = 0.16f; /* how far below the threshold of density wisps reach */

VFloat
v_smoke_get_trail (const OrrSphericalCap *source, V3 p)
{
  VTangentCoords coords = v_cap_get_coords (source, p);
  float length = MIN (5, 1.3f / source->radius);

  if (!v_any (coords.distance < length))
    return v_splat (0);

  VFloat trail = v_bell (v_square (coords.north / (0.28f + 0.3f * v_abs (coords.east))))
                 * v_smoothstep (0.05f, 0.45f, coords.east);
  return trail * v_saturate (1.6f * (length - coords.distance) / length)
         - v_bell (v_square (coords.distance * 2.5f));
}

/* The position at which noise is sampled for the direction P, so that it streaks from west to east. */
VECTOR V3
apply_wind (const OrrSmoke *smoke, V3 p)
{
  p = v3_apply_shears (&smoke->wind, p);
  return (V3){ p.x * 0.7f, p.y * 1.3f, p.z * 0.7f };
}

/* The OrrFieldFunc for the density. DATA is the OrrSmoke. */
static void
compute_density (gconstpointer data, V3 p, VFloat *values)
{
  const OrrSmoke *smoke = data;

  values[0] = v_sample_fractal (&(OrrFractal){ smoke->options.seed, 2.2f, 2, 0.6f }, apply_wind (smoke, p));
}

bool
orr_smoke_prepare (OrrSmoke *smoke, OrrSmokeOptions options, GError **error)
{
  *smoke = (OrrSmoke){ options };
  if (options.cover <= 0)
    return true;
  orr_shears_init (&smoke->wind, options.seed, 0.55f);
  if (!(smoke->density = orr_fields_new (1, 1, compute_density, smoke, error)))
    return false;
  for (int i = 0; options.trails && i < FIELD_CELLS; i += LANES)
    v_store (smoke->density + i, v_load (smoke->density + i) + 0.6f * v_load (options.trails + i));
  smoke->threshold = orr_field_get_quantile (smoke->density, 1 - options.cover);
  return true;
}

void
orr_smoke_clear (OrrSmoke *smoke)
{
  g_clear_pointer (&smoke->density, orr_free);
}

void
orr_smoke_fill_row (const OrrSmoke *smoke, int width, int y, const OrrMapRow *row)
{
  const OrrSmokeOptions *options = &smoke->options;
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrFractal fractal =
      orr_fractal_limit_octaves ((OrrFractal){ options->seed + 10, 10, 7, 0.68f }, geometry.spacing * 2.2f);
  bool has_trails = options->trails && options->trail_density > 0;
  OrrFieldRow density_row, trail_row;

  memset (row->clouds, 0, width * sizeof (float));
  if (!smoke->density)
    return;
  orr_field_interpolate_rows (smoke->density, 1, width, y, &density_row);
  if (has_trails)
    orr_field_interpolate_rows (options->trails, 1, width, y, &trail_row);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      VFloat veil =
                 v_linearstep (-FRINGE_WIDTH, 0.6f, v_field_sample (&density_row, &taps) - smoke->threshold),
             trail = has_trails ? v_saturate (v_field_sample (&trail_row, &taps)) : v_splat (0);

      if (!v_any (veil + trail > 0))
        continue;

      VFloat billows = v_sample_fractal (&fractal, apply_wind (smoke, v_get_texel_directions (&geometry, x)));
      VFloat depth = 3 * options->veil_density * v_sqrt (veil)
                         * v_square (v_max_zero (0.6f * veil + 0.2f + 0.5f * billows))
                     + options->trail_density * v_sqrt (trail)
                           * v_square (v_max_zero (0.85f * trail + 0.05f + 0.45f * billows));
      v_store (row->clouds + x, depth / (depth + 0.7f));
    }
}

/* Computes the land's field planes (world/field.h) from noise and from tectonic plates (plates.h). */
#include "world/stages/continents.h"
#include "shade/noise.h"
#include "world/stages/tectonics.h"

constexpr int N_STATIC_PLATES = 13;

/* Keys that derive independent seeds. */
enum : int
{
  KEY_PLATES,
  KEY_WARP,
  KEY_LAND_MASSES,
  KEY_BAYS,
  KEY_STRESS,
  KEY_JAGGEDNESS,
  KEY_HILLS,
  KEY_MARGINS
};

/* The planes after sample_smooth_noise(), which sample_crust() reads. */
enum : int
{
  SMOOTH_WARP_X,
  SMOOTH_WARP_Y,
  SMOOTH_WARP_Z,
  SMOOTH_JAGGEDNESS,
  SMOOTH_MARGINS,
  SMOOTH_STRESS,
  N_SMOOTH_FIELDS
};

/* These planes hold intermediate noise until compute_elevation() overwrites them. */
constexpr int RAW_HILLS = LAND_ELEVATION;
constexpr int RAW_MARGINS = LAND_VALLEY;
constexpr OrrVec3 FIRST_VIEW = { -0.26f, 0.17f, 0.95f }; /* the center of the first frame's sunlit part */
constexpr float WARP_AMPLITUDE = 0.17f;                  /* of the domain warp, in body radii */

/* The tectonic plates and the noise functions from which the planes are computed. */
typedef struct
{
  OrrContinentOptions options;
  OrrPlates plates;
  float sea_level;              /* of the land noise; known after sample_crust() */
  float rotation;               /* about the polar axis, in turns */
  OrrFractal warp;              /* displaces the position at which the plates and land masses are sampled */
  OrrFractal land_masses, bays; /* the coarse and the finer outline of the coast */
  OrrFractal stress;            /* high where plates collide, and low where they form a rift */
  OrrFractal jaggedness, hills;
  OrrFractal margins; /* high for coastal ranges and shallow seas, and low for eroded ranges */
} ContinentCrust;

/* The coarse land noise at P, which is high on land. At the lowest frequencies the sphere spans less than one
 * wavelength, so the noise is amplified there to dominate the bays. */
VECTOR VFloat
sample_land_masses (const ContinentCrust *crust, V3 p)
{
  return v_sample_fractal (&crust->land_masses, p) * MAX (0.66f / crust->land_masses.frequency, 1);
}

/* The OrrFieldFunc for the N_SMOOTH_FIELDS planes. DATA is a ContinentCrust. */
static void
sample_smooth_noise (gconstpointer data, V3 map_direction, VFloat *values)
{
  const ContinentCrust *crust = data;
  V3 direction = v3_rotate_east (map_direction, v_splat (crust->rotation));
  V3 warp = v3_sample_fractal (&crust->warp, direction);

  values[SMOOTH_WARP_X] = warp.x;
  values[SMOOTH_WARP_Y] = warp.y;
  values[SMOOTH_WARP_Z] = warp.z;
  values[SMOOTH_JAGGEDNESS] = v_sample_fractal (&crust->jaggedness, direction);
  values[SMOOTH_MARGINS] =
      v_sample_fractal (&crust->margins, v3_add (direction, v3_scale_uniform (warp, WARP_AMPLITUDE)));
  values[SMOOTH_STRESS] = v_sample_fractal (&crust->stress, direction);
}

/* The OrrFieldFunc from the N_SMOOTH_FIELDS planes to those before LAND_UPHILL_EAST. DATA is a
 * ContinentCrust. compute_elevation() must then complete the planes. */
static void
sample_crust (gconstpointer data, V3 map_direction, VFloat *values)
{
  const ContinentCrust *crust = data;
  const OrrContinentOptions *options = &crust->options;
  V3 direction = v3_rotate_east (map_direction, v_splat (crust->rotation));
  V3 warp = { values[SMOOTH_WARP_X], values[SMOOTH_WARP_Y], values[SMOOTH_WARP_Z] },
     p = v3_add (direction, v3_scale_uniform (warp, WARP_AMPLITUDE));
  VFloat hills = v_sample_fractal (&crust->hills, direction), margins = values[SMOOTH_MARGINS];
  VFloat bays = v_sample_fractal (&crust->bays, v3_add (direction, v3_scale_uniform (warp, 0.06f)));

  VFloat jaggedness =
      v_saturate (0.3f + values[SMOOTH_JAGGEDNESS] + v_square (v_square (direction.y)) * 0.45f);
  VTectonics tectonics = v_sample_tectonics (&crust->plates, options,
                                             &(VTectonicInput){ p, values[SMOOTH_STRESS], hills, bays });

  VFloat noise = sample_land_masses (crust, p) * (1 - 0.85f * options->fragmentation)
                 + (bays + hills * 0.6f) * (0.25f * options->fragmentation)
                 + bays * (0.08f + 0.2f * jaggedness) * (0.3f + 1.4f * options->roughness);

  /* Land is less likely near the poles, where ice would hide it. */
  values[LAND_COAST_LEVEL] = noise * (1 - 0.85f * options->leveling) + tectonics.coast_level
                             + direction.y * (options->northern_land - direction.y * 0.1f)
                             + v3_dot_uniform (map_direction, FIRST_VIEW) * options->supercontinent;
  values[LAND_RANGES] = tectonics.ranges;
  values[LAND_JAGGEDNESS] = v_max (jaggedness, tectonics.jaggedness);
  values[RAW_HILLS] = hills;
  values[RAW_MARGINS] = margins;
}

/* The OrrFieldFunc that completes the planes of sample_crust(): subtracts the sea level so that
 * LAND_COAST_LEVEL is 0 on the coast, adds coastal ranges and eroded inland hills, computes LAND_ELEVATION
 * and zeroes LAND_VALLEY. */
static void
compute_elevation (gconstpointer data, V3 map_direction, VFloat *values)
{
  const ContinentCrust *crust = data;
  const OrrContinentOptions *options = &crust->options;

  values[LAND_COAST_LEVEL] -= crust->sea_level;
  if (options->n_hotspots > 0 || options->atolls > 0)
    v_add_volcanic_islands (&crust->plates, options,
                            v3_rotate_east (map_direction, v_splat (crust->rotation)), values[RAW_HILLS],
                            values);

  VFloat coast_level = values[LAND_COAST_LEVEL], hills = values[RAW_HILLS], margins = values[RAW_MARGINS];
  VFloat inland_weight = v_max_zero (coast_level) / (0.45f + v_max_zero (coast_level));
  VFloat coastal_ranges = v_bell (v_square ((coast_level - 0.12f) * 7)) * v_smoothstep (0.1f, 0.45f, margins)
                          * (options->n_moving_plates > 0 ? 0.35f : 0.8f);
  VFloat eroded_ranges = v_smoothstep (-0.1f, -0.6f, margins + hills * 0.4f) * 0.35f;
  VFloat ranges = v_saturate (v_max (values[LAND_RANGES], v_max (coastal_ranges, eroded_ranges))
                              * (0.9f + hills * 0.55f));
  VFloat basin = v_smoothstep (-0.3f, 0.15f, margins + hills * 0.15f);
  /* Outside the sedimentary basins, uplift compensates for the elevation that erosion will remove. */
  VFloat elevation = inland_weight * (0.16f + hills * 0.06f) * (1 - 0.6f * options->erosion * basin)
                     + (ranges * (0.1f + 0.25f * options->roughness) * (1 + 0.3f * options->erosion)
                        + (0.06f - basin * 0.05f) * options->erosion)
                           * v_smoothstep (-0.02f, 0.14f, coast_level);
  VFloat shallows = v_smoothstep (-0.45f, -0.12f, coast_level) * v_smoothstep (-0.3f, 0.3f, margins)
                    * options->shallow_seas;

  values[LAND_COAST_LEVEL] = coast_level - v_min (coast_level, v_splat (0)) * shallows;
  values[LAND_RANGES] = ranges;
  values[LAND_ELEVATION] = v_select_or_zero (coast_level > 0, elevation);
  values[LAND_VALLEY] = v_splat (0);
}

/* Returns the rotation, in turns, that puts both land and sea in the sunlit part of the first frame, just
 * west of the center. It is independent of the sea level and the roughness, so that changing those does
 * not rotate the world. */
static float
choose_rotation (const ContinentCrust *crust)
{
  constexpr int N_COLUMNS = 32;
  constexpr int VIEW_RADIUS = 3;

  const float target_land = 14; /* of 35 samples in view */
  float land[N_COLUMNS] = {}, min_error = G_MAXFLOAT;
  int best_column = 0;

  for (int y = N_COLUMNS * 5 / 32; y < N_COLUMNS * 10 / 32; y++)
    for (int x = 0; x < N_COLUMNS; x += LANES)
      {
        OrrRowGeometry geometry = orr_get_row_geometry (N_COLUMNS, y);
        V3 direction = v_get_texel_directions (&geometry, x);
        V3 p = v3_add (direction,
                       v3_scale_uniform (v3_sample_fractal (&crust->warp, direction), WARP_AMPLITUDE));
        VFloat coast_level = sample_land_masses (crust, p) - crust->options.typical_coast_level;

        if (crust->options.n_moving_plates > 0)
          coast_level +=
              v_sample_tectonics (&crust->plates, &crust->options, &(VTectonicInput){ .position = p })
                  .coast_level;
        v_store (land + x, v_load (land + x) + v_linearstep (0, 0.3f, coast_level));
      }
  for (int x = 0; x < N_COLUMNS; x++)
    {
      float visible_land = 0;

      for (int offset = -VIEW_RADIUS; offset <= VIEW_RADIUS; offset++)
        visible_land += land[(x + offset + N_COLUMNS) % N_COLUMNS];

      /* Among equal views, prefer the one with land at its center. */
      float error = fabsf (visible_land - target_land) - land[x];
      best_column = error < min_error ? x : best_column;
      min_error = MIN (error, min_error);
    }
  return (best_column + 1.5f) / N_COLUMNS - 0.5f;
}

float *
orr_continents_new (guint32 seed, OrrContinentOptions options, GError **error)
{
  ContinentCrust crust = {
    .options = options,
    .warp = orr_fractal_new_keyed (seed, KEY_WARP, 1.4f, 3, 0.5f),
    .land_masses = orr_fractal_new_keyed (seed, KEY_LAND_MASSES, 3.2f * exp2f (-3 * options.size), 3, 0.48f),
    .bays = orr_fractal_new_keyed (seed, KEY_BAYS, 4.6f, 3, 0.6f),
    .stress = orr_fractal_new_keyed (seed, KEY_STRESS, 1.2f, 1, 0),
    .jaggedness = orr_fractal_new_keyed (seed, KEY_JAGGEDNESS, 2.3f, 1, 0),
    .hills = orr_fractal_new_keyed (seed, KEY_HILLS, 7, 2, 0.6f),
    .margins = orr_fractal_new_keyed (seed, KEY_MARGINS, 1.7f, 1, 0),
  };

  orr_plates_init (&crust.plates, orr_hash (seed, KEY_PLATES),
                   options.n_moving_plates > 0 ? options.n_moving_plates : N_STATIC_PLATES,
                   options.n_hotspots);
  crust.rotation = choose_rotation (&crust);

  float *fields = orr_fields_new_smooth (N_LAND_FIELDS, N_SMOOTH_FIELDS, sample_smooth_noise, &crust, error);
  if (!fields)
    return nullptr;
  orr_fields_update (fields, N_SMOOTH_FIELDS, LAND_UPHILL_EAST, sample_crust, &crust);
  crust.sea_level = orr_field_get_quantile (fields + LAND_COAST_LEVEL * FIELD_CELLS, options.sea_fraction);
  orr_fields_update (fields, LAND_UPHILL_EAST, LAND_UPHILL_EAST, compute_elevation, &crust);
  orr_field_compute_gradient (fields + LAND_RANGES * FIELD_CELLS, 0.1f,
                              fields + LAND_UPHILL_EAST * FIELD_CELLS,
                              fields + LAND_UPHILL_NORTH * FIELD_CELLS);
  return fields;
}

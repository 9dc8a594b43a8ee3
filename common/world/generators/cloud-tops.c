/* A deep, convective cloud deck with relief: cells, hurricanes, and gaps that show the ground, which may
 * glow. OrrWorldClass (world/world-class.h) describes the functions. */
#include "world/generators/generator.h"
#include "world/stages/lava-surface.h"
#include "world/stages/shroud.h"

enum : int
{
  TUNING_CELLS,
  TUNING_CELL_FREQUENCY,
  TUNING_GAPS,
  TUNING_HAZE,
  TUNING_MASSES,
  TUNING_STRETCH,
  TUNING_TURBULENCE,
  TUNING_CYCLONE_SIZE,
};

static const OrrTuning tunings[] = {
  [TUNING_CELLS] = { "cells", 1, 0, 2, "The depth of the lanes between convection cells" },
  [TUNING_CELL_FREQUENCY] = { "cell-frequency", 5, 1, 16, "Cells per radian, if `continent-size` is 0.5" },
  [TUNING_GAPS] = { "gaps", 0.1, 0, 0.6, "About the fraction of the ground that shows" },
  [TUNING_HAZE] = { "haze", 0, 0, 1, "How much haze fills the gaps and softens their edges" },
  [TUNING_MASSES] = { "masses", 1, 0.2, 2, "The contrast of the large cloud masses" },
  [TUNING_STRETCH] = { "stretch", 1.5, 1, 5, "The ratio of their length to their breadth" },
  [TUNING_TURBULENCE] = { "turbulence", 0.7, 0, 1.5,
                          "How much eddies distort the clouds, if `roughness` is 1" },
  [TUNING_CYCLONE_SIZE] = { "cyclone-size", 0.45, 0.1, 0.9,
                            "The radius of the largest storm, in body radii" },
  {},
};

/* The field planes after the wind's. THICKNESS is that of the cloud masses, about −1..1, and EYE_DISTANCE
 * is as v_wind_get_eye_distance() returns it. */
enum : int
{
  THICKNESS = N_SHROUD_FIELDS,
  EYE_DISTANCE,
  GROUND_NOISE,
  N_FIELDS
};

typedef struct
{
  OrrShroudedWorld shroud;
  OrrColorRamp heat_ramp;
  float gap_level; /* the thickness below which the ground shows */
} CloudTopsWorld;

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  orr_shroud_resolve (params, appearance);
  appearance->material.relief = 1;
}

static void
resolve_glowing (OrrWorldParams *params, OrrAppearance *appearance)
{
  resolve (params, appearance);
  orr_resolve_color (&params->glow_color, (OrrColor) ORR_RGB (0xff6420));
  appearance->material.glow = 1;
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrShroudedWorld *shroud = data;
  const OrrWorldParams *params = &shroud->world.params;
  V3 p = v3_wind_trace (&shroud->wind, direction, values + SHROUD_WIND),
     sheared = v3_rotate_east (p, -0.25f * p.y * p.y);
  VFloat thickness = v_sample_fractal (
      &(OrrFractal){ shroud->seed, 1.4f * orr_shroud_get_frequency_scale (params), 3, 0.6f },
      (V3){ sheared.x, p.y * params->tunings[TUNING_STRETCH], sheared.z });
  VFloat distance = v_wind_get_eye_distance (&shroud->wind, direction);

  /* A hurricane has a dense overcast around its eye, and sinking air further out. */
  values[THICKNESS] = v_mix (thickness * params->tunings[TUNING_MASSES]
                                 - 0.3f * v_bell (v_square ((distance - 0.68f) * 3.2f)),
                             v_splat (0.75f), v_smoothstep (0.62f, 0.05f, distance));
  values[EYE_DISTANCE] = distance;
  values[GROUND_NOISE] = v_sample_fractal (&(OrrFractal){ shroud->seed + 10, 3, 3, 0.6f }, direction);
}

static bool
prepare (OrrWorld *world, GError **error)
{
  CloudTopsWorld *tops = (CloudTopsWorld *) world;

  if (!orr_shroud_prepare (world, world->params.tunings[TUNING_TURBULENCE],
                           world->params.tunings[TUNING_CYCLONE_SIZE], N_FIELDS, compute_fields, error))
    return false;
  tops->gap_level = orr_field_get_quantile (tops->shroud.fields + THICKNESS * FIELD_CELLS,
                                            world->params.tunings[TUNING_GAPS]);
  if (world->maps & ORR_MAP_GLOW)
    orr_incandescence_ramp_init (&tops->heat_ramp, world->params.glow_color);
  return true;
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps, const OrrMapRow *row)
{
  const CloudTopsWorld *tops = (const CloudTopsWorld *) world;
  const OrrShroudedWorld *shroud = &tops->shroud;
  const OrrWorldParams *params = &world->params;
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrFieldRow field_rows[N_FIELDS];
  float haze = params->tunings[TUNING_HAZE],
        cell_frequency = params->tunings[TUNING_CELL_FREQUENCY] * orr_shroud_get_frequency_scale (params),
        cell_depth = params->tunings[TUNING_CELLS] * orr_get_detail_weight (&geometry, cell_frequency);
  OrrFractal billow_fractal =
      orr_fractal_limit_octaves ((OrrFractal){ shroud->seed + 20, 6, 6, 0.6f }, geometry.spacing * 2.5f);

  orr_field_interpolate_rows (shroud->fields, N_FIELDS, width, y, field_rows);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      V3 direction = v_get_texel_directions (&geometry, x),
         wind = v3_field_sample (&field_rows[SHROUD_WIND], &taps);
      VFloat eye_distance = v_field_sample (&field_rows[EYE_DISTANCE], &taps),
             calm = v_smoothstep (0.05f, 0.55f, eye_distance);
      /* Billows are short-lived, so the wind stretches them less than the cells. */
      VBillows noise = v_sample_billows (&billow_fractal, v3_add (direction, v3_scale_uniform (wind, 0.33f)));
      VFloat billow_gain = (0.6f + 0.4f * calm) * (0.5f + (float) params->roughness),
             billows = noise.density * billow_gain;
      VFloat thickness = v_field_sample (&field_rows[THICKNESS], &taps), cells = {};

      if (cell_depth > 0)
        {
          VWorley cell = v_sample_worley (v3_scale_uniform (v3_add (direction, wind), cell_frequency),
                                          shroud->seed + 30);
          VFloat dome =
              1
              - v_square (v_linearstep (0.55f, -0.1f, cell.f2_minus_f1 + 0.2f * noise.height * billow_gain));

          cells = (dome * (0.45f + 0.3f * cell.cell_value) + 0.55f - 1.5f * cell.f1 * cell.f1) * cell_depth
                  * calm;
        }

      /* The deck's depth, which is negative in the gaps and in the eyes of hurricanes. */
      VFloat depth = v_mix (thickness + cells + 0.6f * billows - tops->gap_level, v_splat (-0.1f),
                            v_smoothstep (0.085f, 0.02f, eye_distance));
      VFloat opacity = v_smoothstep (-0.2f - 0.5f * haze, 0.28f + 0.3f * haze, depth),
             ground_noise = v_field_sample (&field_rows[GROUND_NOISE], &taps);
      VFloat tone = 1.05f * (1 - v_exp2 (-1.4f * v_max_zero (depth))) + 0.1f + 0.1f * billows;
      VFloat top = depth + 0.6f * (noise.height * billow_gain - billows);
      VRgb ground = rgb_scale_uniform (shroud->accent_color, v_max_zero (0.9f + 0.7f * ground_noise));

      rgb_store_planes (row->surface, x,
                        rgb_saturate (rgb_mix (ground, color_ramp_sample (&shroud->ramp, tone), opacity)));

      v_store (row->height + x, v_saturate (0.1f + v_smoothstep (-0.5f, 0.5f, top) * (0.2f + 0.3f * top)));
      v_store (row->biome + x,
               select_biome (v_shroud_get_biome (tone - 0.22f * params->tunings[TUNING_CELLS]),
                             SHROUD_BIOME_ACCENT, opacity < 0.5f));

      /* The ground's light diffuses through thin cloud. */
      VFloat heat = 0.34f - 0.42f * depth + (1 - opacity) * (0.07f + 0.16f * (ground_noise - billows));
      if (requested_maps & ORR_MAP_GLOW)
        rgb_store_planes (row->glow, x, color_ramp_sample (&tops->heat_ramp, heat));
    }
}

const OrrWorldClass orr_cloud_tops_class = {
  .name = "cloud-tops",
  .id = 162,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_BIOME,
  .usage = { SHROUD_USAGE (ORR_MAP_SURFACE) },
  .tunings = tunings,
  .instance_size = sizeof (CloudTopsWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = orr_shroud_clear,
  .fill_row = fill_row,
};

const OrrWorldClass orr_underlit_clouds_class = {
  .name = "underlit-clouds",
  .id = 163,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = { SHROUD_USAGE (ORR_MAP_SURFACE), .glow_color = ORR_MAP_GLOW },
  .tunings = tunings,
  .instance_size = sizeof (CloudTopsWorld),
  .resolve = resolve_glowing,
  .prepare = prepare,
  .clear = orr_shroud_clear,
  .fill_row = fill_row,
};

/* A photochemical haze, as on Titan. Equatorial dune fields and polar lakes show dimly through it, below a
 * polar hood and a few bright clouds. OrrWorldClass (world/world-class.h) describes the functions. */
#include "world/generators/generator.h"
#include "world/stages/shroud.h"

enum : int
{
  TUNING_TRANSPARENCY,
  TUNING_DUNES,
  TUNING_LAKES,
  TUNING_HOOD,
  TUNING_ASYMMETRY,
};

static const OrrTuning tunings[] = {
  [TUNING_TRANSPARENCY] = { "transparency", 0.6, 0.1, 1,
                            "How much of the ground’s contrast passes the haze" },
  [TUNING_DUNES] = { "dunes", 0.5, 0, 1, "The extent of the dark equatorial dune fields" },
  [TUNING_LAKES] = { "lakes", 0.5, 0, 1, "The extent of the polar lakes" },
  [TUNING_HOOD] = { "hood", 24, 5, 60, "The radius of the north polar hood, in degrees" },
  [TUNING_ASYMMETRY] = { "asymmetry", 0.1, -0.4, 0.4,
                         "How much brighter the southern haze is than the northern" },
  {},
};

/* The field planes after the wind's. The dunes fill the negative parts of ELEVATION, and the lakes those of
 * BASIN_HEIGHT. */
enum : int
{
  ELEVATION = N_SHROUD_FIELDS,
  BASIN_HEIGHT,
  ALBEDO_NOISE,
  CLOUD_DENSITY,
  N_FIELDS
};

constexpr float CYCLONE_RADIUS = 0.3f;

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  orr_shroud_resolve (params, appearance);
  orr_resolve_double (&params->cloud_cover, 0.15);
  /* The surface map shows solid ground, which must not flow as a gas does. */
  appearance->material.brdf = ORR_BRDF_LAMBERT;
  appearance->material.flow = 0;
  appearance->clouds = (OrrCloudParams){
    .density = 1, .height = 1, .drift = 12, .color = orr_world_sample_color (params, 0.95f)
  };
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 p, VFloat *values)
{
  const OrrShroudedWorld *shroud = data;
  const OrrWorldParams *params = &shroud->world.params;
  float scale = orr_shroud_get_frequency_scale (params);
  V3 origin = v3_wind_trace (&shroud->wind, p, values + SHROUD_WIND);

  values[ELEVATION] =
      v_sample_fractal (&(OrrFractal){ shroud->seed, 1.3f * scale, 3, 0.55f }, (V3){ p.x, p.y * 1.5f, p.z })
      + 2.4f * p.y * p.y + 0.2f - 0.9f * params->tunings[TUNING_DUNES];
  values[ALBEDO_NOISE] = v_sample_fractal (&(OrrFractal){ shroud->seed + 10, 2.4f * scale, 3, 0.6f }, p);
  values[BASIN_HEIGHT] = values[ALBEDO_NOISE] + 5 * v_max_zero (0.9f - v_abs (p.y)) + 0.5f
                         - 0.6f * params->tunings[TUNING_LAKES];
  values[CLOUD_DENSITY] = v_sample_fractal (&(OrrFractal){ shroud->seed + 20, 1.3f, 2, 0.5f },
                                            (V3){ origin.x, origin.y * 5, origin.z })
                          + 0.4f * v_bell (v_square ((v_abs (p.y) - 0.62f) * 5))
                          + 1.4f * (float) params->cloud_cover - 0.85f
                          + 0.9f * v_bell (v_square (v_wind_get_eye_distance (&shroud->wind, p)));
}

static bool
prepare (OrrWorld *world, GError **error)
{
  return orr_shroud_prepare (world, 0.3f, CYCLONE_RADIUS, N_FIELDS, compute_fields, error);
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet, const OrrMapRow *row)
{
  const OrrShroudedWorld *shroud = (const OrrShroudedWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrFieldRow field_rows[N_FIELDS];
  OrrFractal ground_fractal = orr_fractal_limit_octaves ((OrrFractal){ shroud->seed + 30, 8, 5, 0.66f },
                                                         geometry.spacing * 2),
             haze_fractal = orr_fractal_limit_octaves ((OrrFractal){ shroud->seed + 40, 6, 4, 0.6f },
                                                       geometry.spacing * 3);

  orr_field_interpolate_rows (shroud->fields, N_FIELDS, width, y, field_rows);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      V3 p = v_get_texel_directions (&geometry, x),
         origin = v3_add (p, v3_field_sample (&field_rows[SHROUD_WIND], &taps));
      VFloat detail = v_sample_fractal (&ground_fractal, (V3){ p.x * 0.75f, p.y * 1.2f, p.z * 0.75f })
                      * (0.3f + 1.4f * (float) params->roughness),
             streaks = v_sample_fractal (&haze_fractal, (V3){ p.x * 0.15f, p.y * 1.2f, p.z * 0.15f }),
             wisps = v_sample_fractal (&haze_fractal, (V3){ origin.z * 0.4f, origin.y * 2, origin.x * 0.4f });
      VFloat elevation = v_field_sample (&field_rows[ELEVATION], &taps) + 0.2f * detail + 0.12f * streaks;
      VFloat dunes = v_smoothstep (0.32f, -0.4f, elevation),
             lakes = v_smoothstep (0.14f, -0.14f,
                                   v_field_sample (&field_rows[BASIN_HEIGHT], &taps) + 0.25f * detail);
      /* The highlands are brightest where they border the dunes. */
      VFloat ground = v_mix (0.14f * v_field_sample (&field_rows[ALBEDO_NOISE], &taps) + 0.06f * detail
                                 + 0.2f * v_smoothstep (0.8f, 0.1f, elevation),
                             -0.42f + 0.15f * elevation + 0.04f * detail, dunes);
      VFloat hood_distance = (0.25f - v_asin (p.y)) * (360 / params->tunings[TUNING_HOOD]) + 0.1f * streaks;
      VFloat hood = 0.6f * v_smoothstep (1.7f, 0.6f, hood_distance)
                    + 0.25f * v_bell (v_square ((hood_distance - 1) * 4));
      VFloat tone = 0.54f + params->tunings[TUNING_TRANSPARENCY] * v_mix (ground, v_splat (-0.7f), lakes)
                    - params->tunings[TUNING_ASYMMETRY] * v_clamp (3 * p.y, -1, 1) / 2 + 0.07f * streaks;
      VFloat cloud = v_square (
          v_linearstep (-0.3f, 0.5f, v_field_sample (&field_rows[CLOUD_DENSITY], &taps) + 0.33f * wisps));
      VRgb color = rgb_mix (color_ramp_sample (&shroud->ramp, tone),
                            rgb_scale_uniform (shroud->accent_color, 0.45f + v_saturate (tone)), hood);

      rgb_store_planes (row->surface, x, rgb_saturate (color));
      v_store (row->clouds + x, 0.9f * cloud);
      v_store (row->biome + x,
               select_biome (v_shroud_get_biome (0.6f + 0.9f * v_mix (ground, v_splat (-0.7f), lakes)),
                             SHROUD_BIOME_ACCENT, (hood_distance < 1) & (lakes < 0.5f)));
    }
}

const OrrWorldClass orr_haze_class = {
  .name = "haze",
  .id = 161,
  .maps = ORR_MAP_SURFACE | ORR_MAP_CLOUDS | ORR_MAP_BIOME,
  .usage = { SHROUD_USAGE (ORR_MAP_CLOUDS), .cloud_cover = ORR_MAP_CLOUDS },
  .tunings = tunings,
  .instance_size = sizeof (OrrShroudedWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = orr_shroud_clear,
  .fill_row = fill_row,
};

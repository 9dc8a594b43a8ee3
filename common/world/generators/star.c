/* A star's photosphere: convection granules, and groups of dark spots among faculae (bright patches).
 * OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "world/generators/generator.h"
#include "world/stages/star-spots.h"
#include "world/stages/wind.h"

/* Keys that derive independent random sequences. */
enum : int
{
  KEY_PARAMS,
  KEY_SURFACE,
  KEY_WIND,
  KEY_COLORS
};

enum : int
{
  TUNING_GRANULES,
  TUNING_GRANULE_FREQUENCY,
  TUNING_CELLS,
  TUNING_CELL_FREQUENCY,
  TUNING_TURBULENCE,
  TUNING_MOTTLING,
  TUNING_FACULAE,
  TUNING_SPOT_SIZE,
  TUNING_SPOT_LATITUDE,
  TUNING_FILAMENTS,
  TUNING_FLARES,
  TUNING_POLAR_BRIGHTNESS,
  TUNING_ZONAL_STRETCH,
  TUNING_TONE,
  TUNING_EXPOSURE,
  TUNING_CORONA_TONE,
  TUNING_COLOR_VARIATION,
};

static const OrrTuning tunings[] = {
  [TUNING_GRANULES] = { "granules", 1, 0, 3, "The contrast of the smallest convection cells" },
  [TUNING_GRANULE_FREQUENCY] = { "granule-frequency", 42, 2, 80,
                                 "Granules per radian, if `continent-size` is 0.5" },
  [TUNING_CELLS] = { "cells", 0.06, 0, 0.6, "The contrast of the largest convection cells" },
  [TUNING_CELL_FREQUENCY] = { "cell-frequency", 5, 0.8, 16,
                              "Those cells per radian, if `continent-size` is 0.5" },
  [TUNING_TURBULENCE] = { "turbulence", 0, 0, 1.2, "How much eddies distort the cells" },
  [TUNING_MOTTLING] = { "mottling", 1, 0, 4, "The contrast of irregular bright and dark patches" },
  [TUNING_FACULAE] = { "faculae", 1, 0, 2, "The brightness of the network around the spots" },
  [TUNING_SPOT_SIZE] = { "spot-size", 1, 0.2, 4, "Scales the spots" },
  [TUNING_SPOT_LATITUDE] = { "spot-latitude", 0.6, 0.2, 1.4, "The spots’ highest latitude, in radians" },
  [TUNING_FILAMENTS] = { "filaments", 0, 0, 1, "The darkness of long, winding clouds of cool gas" },
  [TUNING_FLARES] = { "flares", 0, 0, 1, "The brightness of flare ribbons near the spots" },
  [TUNING_POLAR_BRIGHTNESS] = { "polar-brightness", 0, -1, 1,
                                "How much brighter the poles are than the equator" },
  [TUNING_ZONAL_STRETCH] = { "zonal-stretch", 0, 0, 0.9,
                             "How much rotation stretches the patches into bands" },
  [TUNING_TONE] = { "tone", 0.5, 0, 1, "The surface’s mean position between the low and the high color" },
  [TUNING_EXPOSURE] = { "exposure", 0.77, 0.3, 1,
                        "Scales the surface; above about 0.8, the disc’s center clips" },
  [TUNING_CORONA_TONE] = { "corona-tone", 0.45, 0, 1,
                           "The position of the default `air-color` on the same scale" },
  [TUNING_COLOR_VARIATION] = { "color-variation", 0, 0, 2,
                               "How far `color-seed` moves the temperature’s colors" },
  {},
};

/* The indices of the field planes (world/field.h). PLAGE is high in the magnetically active regions. POLARITY
 * is the sign of the magnetic field, and filaments and flares follow its zeros. WARP and WIND are vectors
 * that displace the sampling position: WARP slightly, and WIND (stages/wind.h) by whole eddies. */
enum : int
{
  PLAGE,
  POLARITY,
  WARP,
  WIND = WARP + 3,
  N_FIELDS = WIND + 3
};

/* The values of the biome map. A lane is the dark border between convection cells. */
enum : int
{
  BIOME_UMBRA,
  BIOME_PENUMBRA,
  BIOME_LANE,
  BIOME_GRANULE,
  BIOME_FACULA
};

constexpr float SHOULDER_TONE = 0.7f; /* brighter tones approach the high color asymptotically */

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrWorld world;
  OrrColorRamp ramp;
  OrrStarSpots spots;
  OrrWind wind;
  float *fields;
  guint32 seed;
} StarWorld;

/* The stops of the low, middle and high colors (spots, surface and faculae), from a red dwarf to a blue
 * giant. */
static const OrrColor colors_by_temperature[3][6] = {
  { ORR_RGB (0x3c0404), ORR_RGB (0x6a1002), ORR_RGB (0x8c2402), ORR_RGB (0xa8621c), ORR_RGB (0x3c58a8),
    ORR_RGB (0x101c84) },
  { ORR_RGB (0xdc3010), ORR_RGB (0xf8680e), ORR_RGB (0xffa41e), ORR_RGB (0xffdc86), ORR_RGB (0xb4d2ff),
    ORR_RGB (0x4c92ff) },
  { ORR_RGB (0xffb060), ORR_RGB (0xffe08a), ORR_RGB (0xfffbc8), ORR_RGB (0xfffff8), ORR_RGB (0xffffff),
    ORR_RGB (0xe4faff) },
};

/* Returns the low, middle or high color, for an INDEX of 0, 1 or 2, at the temperature in PARAMS. */
static OrrColor
get_default_color (const OrrWorldParams *params, int index)
{
  OrrRandom random = { orr_hash (params->color_seed, KEY_COLORS), 0 };
  float variation = params->tunings[TUNING_COLOR_VARIATION];
  OrrColor color = orr_color_sample_stops (colors_by_temperature[index],
                                           G_N_ELEMENTS (colors_by_temperature[index]), params->temperature);

  if (variation == 0)
    return orr_color_quantize (color);

  float hue = variation * orr_random_range (&random, -0.012f, 0.008f);
  return orr_color_adjust (color, hue, 1 - variation * orr_random_range (&random, -0.04f, 0.08f), 1);
}

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const float temperatures[] = { 0.38f, 0.95f, 0.07f, 0.54f, 0.22f, 0.83f, 0.44f };
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);
  float base_temperature = temperatures[(guint32) params->seed % G_N_ELEMENTS (temperatures)];
  OrrColor *colors[] = { &params->low_color, &params->mid_color, &params->high_color };

  orr_resolve_random (&params->temperature, &random, base_temperature - 0.04f, base_temperature + 0.04f);
  orr_resolve_random (&params->continent_size, &random, 0.35f, 0.65f);
  orr_resolve_random (&params->roughness, &random, 0.45f, 0.6f);
  orr_resolve_random (&params->activity, &random, 0.25f, 0.55f);
  for (int i = 0; i < 3; i++)
    orr_resolve_color (colors[i], get_default_color (params, i));
  appearance->material.brdf = ORR_BRDF_EMISSIVE;
  appearance->atmosphere.model = ORR_ATMOSPHERE_CORONA;
  appearance->atmosphere.density = appearance->emitters.plumes = 1;
  appearance->atmosphere.color = appearance->emitters.plume_color = orr_color_adjust (
      orr_world_sample_color (params, params->tunings[TUNING_CORONA_TONE]), -0.01f, 1.05f, 1.08f);
  appearance->material.flow = 2;
  appearance->tilt = 7;
}

/* Scales P so that noise sampled at the result is longer from east to west. TUNING is the world's tunings. */
VECTOR V3
apply_zonal_stretch (const float *tuning, V3 p)
{
  float stretch = tuning[TUNING_ZONAL_STRETCH];

  return (V3){ p.x * (1 - stretch), p.y * (1 + stretch), p.z * (1 - stretch) };
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 p, VFloat *values)
{
  const StarWorld *star = data;
  const float *tuning = star->world.params.tunings;
  V3 origin = v3_wind_trace (&star->wind, p, values + WIND);
  VFloat activity = {};

  for (int axis = 0; axis < 3; axis++)
    values[WARP + axis] = v_sample_fractal (&(OrrFractal){ star->seed + 10 * axis, 4, 3, 0.55f }, p);
  for (int i = 0; i < star->spots.n_groups; i++)
    activity =
        v_max (activity, v_smoothstep (1.3f, 0.2f, v_cap_get_coords (&star->spots.groups[i], p).distance));
  values[PLAGE] = 0.85f * activity
                  + 0.7f
                        * v_sample_fractal (&(OrrFractal){ star->seed + 30, 1.7f, 4, 0.62f },
                                            apply_zonal_stretch (tuning, origin));
  values[POLARITY] = v_splat (1);
  if (tuning[TUNING_FILAMENTS] > 0 || tuning[TUNING_FLARES] > 0)
    values[POLARITY] = v_sample_fractal (&(OrrFractal){ star->seed + 50, 1.3f, 2, 0.3f },
                                         v3_scale_uniform (v3_add (p, origin), 0.5f));
}

static bool
prepare (OrrWorld *world, GError **error)
{
  StarWorld *star = (StarWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRandom random = orr_world_get_random (params, KEY_SURFACE),
            wind_random = orr_world_get_random (params, KEY_WIND);

  orr_world_add_ramp_biomes (world, (const float[]){ 0, 0.2f, 0.42f, 0.64f, 0.93f }, 5);
  orr_color_ramp_init (&star->ramp, params);
  orr_wind_init (&star->wind, &wind_random, params->tunings[TUNING_TURBULENCE]);
  star->seed = star->spots.seed = orr_random_bits (&random);
  while (star->spots.n_groups < params->activity * MAX_SPOT_GROUPS)
    orr_star_spots_add_group (&star->spots, &random, params->tunings[TUNING_SPOT_SIZE],
                              params->tunings[TUNING_SPOT_LATITUDE]);
  return (star->fields = orr_fields_new (N_FIELDS, N_FIELDS, compute_fields, star, error)) != nullptr;
}

static void
clear (OrrWorld *world)
{
  orr_free (((StarWorld *) world)->fields);
}

/* The brightness at P of convection cells with FREQUENCY cells per radian: about −1 in the lanes between
 * cells, where gas sinks, and 1 at their centers, where it rises. It fades to 0 if GEOMETRY cannot resolve
 * them. */
VECTOR VFloat
sample_granules (const OrrRowGeometry *geometry, V3 p, float frequency, guint32 seed)
{
  float detail = orr_get_detail_weight (geometry, frequency);

  if (detail == 0)
    return v_splat (0);

  VWorley cells = v_sample_worley (v3_scale_uniform (p, frequency), seed);
  VFloat dome = 1 - v_square (v_linearstep (0.55f + geometry->spacing * frequency, 0, cells.f2_minus_f1));
  return (dome * (1.1f + 0.5f * cells.cell_value) - 1.3f * cells.f1 - 0.05f) * detail;
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet, const OrrMapRow *row)
{
  const StarWorld *star = (const StarWorld *) world;
  const float *tuning = world->params.tunings;
  float contrast = 0.3f + 1.4f * world->params.roughness,
        scale = exp2f (1.5f - 3 * world->params.continent_size);
  float cell_frequency = tuning[TUNING_CELL_FREQUENCY] * scale,
        granule_frequency = tuning[TUNING_GRANULE_FREQUENCY] * scale;
  OrrFieldRow field_rows[N_FIELDS];
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrCapRowIndex cap_index;

  orr_cap_row_index_init (&cap_index, star->spots.spots, star->spots.n_groups * SPOTS_PER_GROUP, width, y);
  orr_field_interpolate_rows (star->fields, N_FIELDS, width, y, field_rows);

  OrrFractal detail_fractal =
      orr_fractal_limit_octaves ((OrrFractal){ star->seed + 40, 14, 6, 0.65f }, geometry.spacing * 2);
  float base_tone =
      tuning[TUNING_TONE]
      + tuning[TUNING_POLAR_BRIGHTNESS] * (geometry.sin_latitude * geometry.sin_latitude - 0.25f);
  ORR_EACH_COLUMN (x, row, width)
    {
      V3 p = v_get_texel_directions (&geometry, x);
      VFieldTaps taps = v_field_get_taps (width, x);
      V3 warp = v3_field_sample (&field_rows[WARP], &taps), wind = v3_field_sample (&field_rows[WIND], &taps);
      V3 warped = v3_add (p, v3_scale_uniform (warp, 0.02f)), advected = v3_add (warped, wind);
      VFloat plage = v_field_sample (&field_rows[PLAGE], &taps),
             detail_noise = v_sample_fractal (
                 &detail_fractal,
                 apply_zonal_stretch (tuning, v3_add (advected, v3_scale_uniform (warp, 0.03f))));
      VFloat granules = sample_granules (&geometry, v3_add (warped, v3_scale_uniform (wind, 0.6f)),
                                         granule_frequency, star->seed + 2);
      VFloat cells =
          sample_granules (&geometry, apply_zonal_stretch (tuning, advected), cell_frequency, star->seed + 1);
      /* The magnetic field that causes faculae collects in the lanes between the largest cells. */
      VFloat facula =
          v_smoothstep (0.2f, 1.6f, plage - 0.45f * cells + 0.7f * detail_noise) * tuning[TUNING_FACULAE];
      VFloat coarse_tone = base_tone + 0.12f * tuning[TUNING_MOTTLING] * plage
                           + tuning[TUNING_CELLS] * cells * contrast * v_max_zero (1 - facula);
      VFloat polarity = v_field_sample (&field_rows[POLARITY], &taps) + 0.012f * detail_noise;
      VFloat filament = tuning[TUNING_FILAMENTS]
                        * v_get_line_coverage (polarity + 0.05f * detail_noise, v_splat (0.075f),
                                               geometry.spacing * 2)
                        * v_smoothstep (0.1f, -0.3f, plage + 0.25f * detail_noise),
             flare = tuning[TUNING_FLARES] * v_smoothstep (0.65f, 1.2f, plage + 0.25f * detail_noise)
                     * (0.7f * v_get_line_coverage (polarity, v_splat (0.025f), geometry.spacing * 2)
                        + 0.35f * v_square (v_bell (v_square (polarity * 3))));
      VStarSpotSample spots = v_star_spots_sample (&star->spots, &geometry, &cap_index, x, warped,
                                                   0.3f * detail_noise + 0.4f * warp.x);
      VFloat tone = coarse_tone + 0.4f * facula
                    + (0.115f * tuning[TUNING_GRANULES] * granules + 0.1f * detail_noise) * contrast;

      /* A shoulder keeps the texture of the brightest regions inside the ramp. */
      tone = v_min (tone, v_splat (SHOULDER_TONE))
             + (1 - SHOULDER_TONE)
                   * (1 - v_exp (-v_max_zero (tone - SHOULDER_TONE) * (1 / (1 - SHOULDER_TONE))));
      tone = v_mix (tone * (1 - 0.85f * filament), 0.22f + 0.12f * spots.filaments + 0.06f * detail_noise,
                    spots.penumbra)
             * (1 - spots.umbra);

      VFloat brightness = v_mix (v_splat (tuning[TUNING_EXPOSURE]), v_splat (1), v_saturate (flare))
                          * (1 - 0.75f * spots.umbra * (1 - flare));
      rgb_store_planes (
          row->surface, x,
          rgb_saturate (rgb_scale (color_ramp_sample (&star->ramp, tone + 1.2f * flare), brightness)));

      VFloat biome = select_biome (v_splat (BIOME_LANE), BIOME_GRANULE, coarse_tone > tuning[TUNING_TONE]);
      biome = select_biome (biome, BIOME_FACULA,
                            coarse_tone + 0.4f * facula + flare > 0.55f + tuning[TUNING_TONE] / 2);
      biome =
          select_biome (biome, BIOME_PENUMBRA, (spots.penumbra + filament > 0.5f) | (coarse_tone < 0.28f));
      v_store (row->biome + x, select_biome (biome, BIOME_UMBRA, spots.umbra > 0.5f));
    }
}

const OrrWorldClass orr_star_class = {
  .name = "star",
  .label = N_ ("Star"),
  .id = 10,
  .maps = ORR_MAP_SURFACE | ORR_MAP_BIOME,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .continent_size = ORR_MAP_SURFACE,
    .activity = ORR_MAP_SURFACE,
    .roughness = ORR_MAP_SURFACE | ORR_USED_UNLESS_STYLIZED,
    .temperature = ORR_USED_ALWAYS,
    ORR_COLOR_USAGE (ORR_USED_ALWAYS),
  },
  .tunings = tunings,
  .instance_size = sizeof (StarWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

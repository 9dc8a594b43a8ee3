/* A volcanic world: a cracked crust with a lava sea, volcanoes, channels, pits and smoke. OrrWorldClass
 * (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "core/thread-pool.h"
#include "world/generators/generator.h"
#include "world/generators/lava-tunings.h"
#include "world/stages/lava-channels.h"
#include "world/stages/lava-crust.h"
#include "world/stages/lava-terrain.h"
#include "world/stages/lava-vents.h"
#include "world/stages/smoke.h"

/* Keys that derive independent random sequences. */
enum : int
{
  KEY_PARAMS,
  KEY_SURFACE,
  KEY_BASIN,
  KEY_CHANNELS
};

/* The indices of the field planes (world/field.h). The sea forms where LOWLAND is low, and cracks where
 * STRAIN is high. WARP is a vector that displaces the sampling position. TERRAIN shapes the mountains and
 * colors the rock. SMOKE_TRAILS is the sum of the volcanoes' trails (smoke.h). ILLUMINATION is the blurred
 * emission. */
enum : int
{
  LOWLAND,
  STRAIN,
  WARP_X,
  WARP_Y,
  WARP_Z,
  TERRAIN,
  SMOKE_TRAILS,
  N_COMPUTED_FIELDS,
  ILLUMINATION = N_COMPUTED_FIELDS,
  N_ROW_FIELDS,
  SCRATCH = N_ROW_FIELDS,
  N_FIELDS
};

constexpr int MAX_VOLCANOES = 24;

constexpr int N_FRACTURED_PITS = 12;

constexpr int EMISSION_STEP = 4; /* the field cells per sample of the emission, along each axis */

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrWorld world;
  OrrLavaPalette palette;
  OrrLavaCrustOptions crust;
  OrrLavaTerrainOptions terrain;
  OrrMeltTexture melt_texture;
  OrrLavaPits pits;
  OrrLavaChannels channels;
  OrrSphericalCap volcanoes[MAX_VOLCANOES];
  int n_volcanoes;
  OrrSphericalCap basin;       /* the center of the rift or the round sea */
  float rift_east, rift_north; /* the unit normal of the rift there */
  float *fields;
  OrrSmoke smoke;
  float shore_lowland; /* the value of LOWLAND at the shore */
  guint32 seed;
} LavaWorld;

/* The state that sample_surface() needs for one map row. */
typedef struct
{
  OrrRowGeometry geometry;
  OrrFieldRow field_rows[N_ROW_FIELDS];
  OrrCapRowIndex volcano_index, pit_index;
  OrrLavaChannelIndex channel_index;
  OrrFractal detail_fractal;
} LavaRow;

/* The low, middle and high colors of each color scheme. The seed selects one scheme. */
static const guint32 color_schemes[][3] = {
  { 0x161314, 0x3d3433, 0x75655d }, { 0x160e0d, 0x3c2622, 0x7a5242 }, { 0x121215, 0x33333a, 0x686870 },
  { 0x181310, 0x44362a, 0x86704e }, { 0x161015, 0x3a2c34, 0x6c5860 },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);

  orr_resolve_random (&params->sea_level, &random, 0.05f, 0.2f);
  orr_resolve_random (&params->continent_size, &random, 0.3f, 0.62f);
  orr_resolve_random (&params->roughness, &random, 0.4f, 0.65f);
  orr_resolve_random (&params->temperature, &random, 0.46f, 0.64f);
  orr_resolve_random (&params->cloud_cover, &random, 0.22f, 0.32f);
  orr_resolve_random (&params->activity, &random, 0.35f, 0.6f);
  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.8f);
  orr_resolve_color (&params->glow_color, orr_color_quantize (orr_color_mix (
                                              (OrrColor) ORR_RGB (0xff5010), (OrrColor) ORR_RGB (0xff7414),
                                              orr_random_range (&random, 0, 1))));
  orr_resolve_color (&params->accent_color, orr_color_adjust (params->high_color, 0, 0.7f, 0.85f));
  appearance->material.glow = appearance->clouds.density = appearance->emitters.plumes = 1;
  appearance->material.relief = 1.4;
  appearance->atmosphere.density = 0.3;
  appearance->atmosphere.color = appearance->emitters.plume_color = params->glow_color;
  appearance->clouds.color = (OrrColor) ORR_RGB (0x1c1918);
  appearance->tilt = 12;
  appearance->pitch = 12;
}

/* The value of LOWLAND at the warped direction P: noise, a rift along a great circle, or a round basin. */
VECTOR VFloat
compute_lowland (const LavaWorld *lava, V3 p)
{
  const float *tuning = lava->world.params.tunings;
  VFloat lowland =
      v_sample_fractal (&(OrrFractal){ lava->seed + 30, lava->crust.plate_frequency * 0.45f, 3, 0.5f }, p);
  VTangentCoords coords = v_cap_get_coords (&lava->basin, v3_normalize (p));
  VFloat rift_distance = v_abs (coords.north * lava->rift_north + coords.east * lava->rift_east);

  lowland = v_mix (lowland, 2.8f * rift_distance + 0.07f * v_square (coords.distance),
                   v_splat (tuning[TUNING_RIFT]));
  return v_mix (lowland, 1.8f * coords.distance, v_splat (tuning[TUNING_HEMISPHERE]));
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 p, VFloat *values)
{
  const LavaWorld *lava = data;

  for (int axis = 0; axis < 3; axis++)
    values[WARP_X + axis] = v_sample_fractal (&(OrrFractal){ lava->seed + 10 * axis, 2.2f, 4, 0.5f }, p);

  V3 warp = { values[WARP_X], values[WARP_Y], values[WARP_Z] },
     warped = v3_add (p, v3_scale_uniform (warp, 0.13f));
  values[LOWLAND] = compute_lowland (lava, warped);
  values[SMOKE_TRAILS] = v_splat (0);
  for (int i = 0; i < lava->n_volcanoes; i++)
    values[SMOKE_TRAILS] += v_smoke_get_trail (&lava->volcanoes[i], warped);
  values[TERRAIN] = v_sample_fractal (&(OrrFractal){ lava->seed + 70, 2.6f, 3, 0.65f },
                                      v3_add (p, v3_scale_uniform (warp, 0.045f)));
  values[STRAIN] = v_sample_fractal (&(OrrFractal){ lava->seed + 40, 1.4f, 2, 0.6f }, p);
}

/* Starts channels at the volcanoes, at the largest craters and along the shore, and grows them. */
static void
create_channels (LavaWorld *lava)
{
  const float *tuning = lava->world.params.tunings;
  OrrRandom random = orr_world_get_random (&lava->world.params, KEY_CHANNELS);
  int n_rivers = roundf (tuning[TUNING_RIVERS]);
  float length = tuning[TUNING_CHANNEL_LENGTH];

  for (int i = 0; i < lava->n_volcanoes; i++)
    orr_lava_channels_add_radial_roots (&lava->channels, &random, &lava->volcanoes[i], n_rivers, 0.f, length);
  for (int i = 0; i < MIN (lava->pits.options.n_pits, N_FRACTURED_PITS) && tuning[TUNING_IMPACT] > 0; i++)
    {
      const OrrSphericalCap *pit = &lava->pits.caps[i];

      orr_lava_channels_add_radial_roots (&lava->channels, &random, pit, 9 * pit->radius * n_rivers,
                                          0.85f * pit->radius, 2.5f * pit->radius * length);
    }
  orr_lava_channels_add_shore_roots (&lava->channels, &random, lava->fields + LOWLAND * FIELD_CELLS,
                                     lava->shore_lowland, roundf (tuning[TUNING_TRIBUTARIES]), length);
  orr_lava_channels_grow (&lava->channels, orr_random_bits (&random), tuning[TUNING_CHANNEL_WIDTH]);
}

/* Prepares LAVA_ROW for row Y of a map that is WIDTH texels wide, with the first N_PLANES field planes. */
static void
init_row (LavaRow *lava_row, const LavaWorld *lava, int width, int y, int n_planes)
{
  lava_row->geometry = orr_get_row_geometry (width, y);
  orr_field_interpolate_rows (lava->fields, n_planes, width, y, lava_row->field_rows);
  orr_cap_row_index_init (&lava_row->volcano_index, lava->volcanoes, lava->n_volcanoes, width, y);
  orr_cap_row_index_init (&lava_row->pit_index, lava->pits.caps, lava->pits.options.n_pits, width, y);
  orr_lava_channel_index_init (&lava_row->channel_index, &lava->channels, &lava_row->geometry);
  lava_row->detail_fractal = orr_fractal_limit_octaves ((OrrFractal){ lava->seed + 60, 15, 7, 0.58f },
                                                        lava_row->geometry.spacing * 1.5f);
}

/* Samples the surface from column X of LAVA_ROW, and fills TEXELS. Sets *REGION_POSITION for
 * v_lava_store_texels(). */
static VLavaSample
sample_surface (const LavaWorld *lava, const LavaRow *lava_row, int x, VLavaTexels *texels,
                VFloat *region_position)
{
  const OrrWorldParams *params = &lava->world.params;
  const float *tuning = params->tunings;
  const OrrFieldRow *field_rows = lava_row->field_rows;
  float roughness = params->roughness;
  VFieldTaps taps = v_field_get_taps (lava_row->geometry.width, x);
  V3 p = v_get_texel_directions (&lava_row->geometry, x), warp = v3_field_sample (&field_rows[WARP_X], &taps);
  VFloat noise = v_sample_fractal (&lava_row->detail_fractal, p),
         strain = v_field_sample (&field_rows[STRAIN], &taps);
  V3 jitter = { noise * 0.12f, noise * -0.1f, noise * 0.11f };
  VLavaCrustState state = { v_field_sample (&field_rows[LOWLAND], &taps) - lava->shore_lowland,
                            strain * 0.75f + (lava->crust.temperature - 0.5f) };
  VLavaSample sample = { .height = 0.4f + noise * (0.085f * roughness) + 0.06f * warp.x,
                         .rock_position = 0.46f + 0.1f * noise + 0.2f * warp.y };

  *texels =
      (VLavaTexels){ &lava_row->geometry, x, p,
                     v3_add (p, v3_scale_uniform (v3_add (warp, jitter), 0.01f + 0.06f * roughness)), noise };
  state.crack_heat =
      v_max (tuning[TUNING_CRACKS]
                 * (1 - tuning[TUNING_COOLING] * v_smoothstep (0.15f, -0.25f, strain + 0.3f * warp.z)),
             tuning[TUNING_SHORE_CRACKS] * v_smoothstep (0.55f, 0, state.shore_level));
  v_lava_add_terrain (&sample, &lava->terrain, texels, v_field_sample (&field_rows[TERRAIN], &taps),
                      state.shore_level, v_field_sample (&field_rows[SMOKE_TRAILS], &taps));
  *region_position = sample.rock_position - 0.08f * noise;

  VFloat plate_value = v_lava_add_crust (&sample, &lava->crust, texels, &state);
  *region_position += (plate_value - 0.85f) * (0.4f * tuning[TUNING_CRACKS]);
  ORR_EACH_CAP (i, &lava_row->volcano_index, x)
    v_lava_add_volcano (&sample, &lava->volcanoes[i], texels, tuning[TUNING_ERUPTION], lava->seed + i);
  v_lava_add_channels (&sample, &lava->channels, &lava_row->channel_index, texels, lava->crust.temperature);
  v_lava_add_pits (&sample, &lava->pits, &lava_row->pit_index, texels);
  v_lava_resolve_melt (&sample, &lava->melt_texture, texels);
  return sample;
}

/* A thread pool task that writes the emitted power of row Y of a coarse map to EMISSION_STEP rows of the
 * ILLUMINATION plane. DATA is the world. */
static void
compute_emission_row (int y, gpointer data)
{
  const LavaWorld *lava = data;
  float *cells = lava->fields + ILLUMINATION * FIELD_CELLS + y * EMISSION_STEP * FIELD_WIDTH;
  LavaRow lava_row;

  init_row (&lava_row, lava, FIELD_WIDTH / EMISSION_STEP, y, N_COMPUTED_FIELDS);
  for (int x = 0; x < FIELD_WIDTH / EMISSION_STEP; x += LANES)
    {
      VLavaTexels texels;
      VFloat region_position,
          heat = v_saturate (sample_surface (lava, &lava_row, x, &texels, &region_position).heat),
          power = heat * heat * heat;

      for (int i = 0; i < LANES * EMISSION_STEP; i++)
        cells[x * EMISSION_STEP + i] = power[i / EMISSION_STEP];
    }
  for (int i = 1; i < EMISSION_STEP; i++)
    memcpy (cells + i * FIELD_WIDTH, cells, FIELD_WIDTH * sizeof (float));
}

static bool
prepare (OrrWorld *world, GError **error)
{
  LavaWorld *lava = (LavaWorld *) world;
  const OrrWorldParams *params = &world->params;
  const float *tuning = params->tunings;
  OrrRandom random = orr_world_get_random (params, KEY_SURFACE),
            basin_random = orr_world_get_random (params, KEY_BASIN);
  float basin_latitude = orr_random_range (&basin_random, -0.25f, 0.4f);

  /* The basin faces the camera in the first frame, on the side away from the default sun. */
  lava->basin = orr_cap_new (
      basin_latitude, orr_random_range (&basin_random, 0.1f, 0.5f) + 0.45f * tuning[TUNING_HEMISPHERE], 1, 1);
  lava->rift_north = cosf (orr_random_range (&basin_random, 0.4f, 2.7f));
  lava->rift_east = sqrtf (1 - lava->rift_north * lava->rift_north);
  lava->seed = orr_random_bits (&random);
  lava->crust = (OrrLavaCrustOptions){ lava->seed,           orr_mix (4.2f, 1.2f, params->continent_size),
                                       params->temperature,  tuning[TUNING_PLATE_RELIEF],
                                       tuning[TUNING_RAFTS], tuning[TUNING_FAULTS] };
  lava->terrain =
      (OrrLavaTerrainOptions){ tuning[TUNING_MOUNTAINS],  tuning[TUNING_OLD_FLOWS], tuning[TUNING_MOTTLING],
                               tuning[TUNING_POLAR_TINT], tuning[TUNING_ASH],       tuning[TUNING_FROST] };
  lava->n_volcanoes = params->activity * MAX_VOLCANOES * tuning[TUNING_VOLCANOES];
  orr_lava_distribute_volcanoes (lava->volcanoes, lava->n_volcanoes, &random, tuning[TUNING_VOLCANO_SIZE],
                                 tuning[TUNING_VOLCANO_SPACING]);
  /* An empty cloud layer would still cost rendering time. */
  world->maps = orr_world_get_maps (params);
  orr_lava_palette_init (&lava->palette, world);
  orr_melt_texture_init (&lava->melt_texture, lava->seed + 80, tuning[TUNING_SWIRL], tuning[TUNING_SKIN]);
  orr_lava_pits_init (&lava->pits, (OrrLavaPitOptions){
                                       lava->seed + 90, tuning[TUNING_PITS] * params->activity,
                                       tuning[TUNING_PIT_SIZE], tuning[TUNING_IMPACT], params->temperature });
  if (!(lava->fields = orr_fields_new (N_FIELDS, N_COMPUTED_FIELDS, compute_fields, lava, error)))
    return false;
  lava->shore_lowland = orr_field_get_flood_level (lava->fields + LOWLAND * FIELD_CELLS, params->sea_level);
  create_channels (lava);
  orr_parallel_for (FIELD_HEIGHT / EMISSION_STEP, compute_emission_row, lava);
  orr_field_blur (lava->fields + ILLUMINATION * FIELD_CELLS, lava->fields + SCRATCH * FIELD_CELLS, 4);
  return orr_smoke_prepare (&lava->smoke,
                            (OrrSmokeOptions){ lava->seed + 50, params->cloud_cover,
                                               0.7f - 0.4f * tuning[TUNING_ERUPTION],
                                               tuning[TUNING_ERUPTION] * MIN (params->cloud_cover * 25, 6),
                                               lava->fields + SMOKE_TRAILS * FIELD_CELLS },
                            error);
}

static void
clear (OrrWorld *world)
{
  orr_free (((LavaWorld *) world)->fields);
  orr_smoke_clear (&((LavaWorld *) world)->smoke);
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps, const OrrMapRow *row)
{
  const LavaWorld *lava = (const LavaWorld *) world;
  LavaRow lava_row;

  if (requested_maps & ORR_MAP_CLOUDS)
    orr_smoke_fill_row (&lava->smoke, width, y, row);
  if (requested_maps == ORR_MAP_CLOUDS)
    return;
  init_row (&lava_row, lava, width, y, N_ROW_FIELDS);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFieldTaps taps = v_field_get_taps (width, x);
      VLavaTexels texels;
      VFloat region_position, illumination = v_field_sample (&lava_row.field_rows[ILLUMINATION], &taps);
      VLavaSample sample = sample_surface (lava, &lava_row, x, &texels, &region_position);

      /* Low ground faces more of the lava than the tops of plates and ridges do. */
      sample.irradiance +=
          illumination / (1 + 11 * illumination) * v_clamp (13 - 17 * sample.height, 2.5f, 8);
      sample.irradiance *= world->params.tunings[TUNING_ILLUMINATION];
      v_lava_store_texels (&lava->palette, &sample, region_position, &texels, row);
    }
}

const OrrWorldClass orr_lava_class = {
  .name = "lava",
  .label = N_ ("Lava"),
  .id = 4,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_CLOUDS | ORR_MAP_GLOW | ORR_MAP_BIOME,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .sea_level = ORR_MAP_SURFACE,
    .continent_size = ORR_MAP_SURFACE,
    .roughness = ORR_MAP_SURFACE,
    .activity = ORR_MAP_SURFACE,
    .temperature = ORR_USED_ALWAYS,
    .cloud_cover = ORR_MAP_CLOUDS,
    .glow_color = ORR_USED_ALWAYS,
    .accent_color = ORR_MAP_SURFACE,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = tunings,
  .instance_size = sizeof (LavaWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

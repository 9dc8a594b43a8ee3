/* Airless, cratered bodies: "moon" has maria (dark lava plains), and "asteroid" has boulders and larger
 * craters. OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "simd/geometry.h"
#include "world/generators/generator.h"
#include "world/stages/airless-markings.h"
#include "world/stages/crater-mask.h"

/* Keys that derive independent random sequences. */
enum : int
{
  KEY_PARAMS,
  KEY_SURFACE,
  KEY_FEATURES
};

enum : int
{
  TUNING_CRATER_SIZE,
  TUNING_RAYED_CRATERS,
  TUNING_EJECTA,
  TUNING_GIANT_CRATER,
  TUNING_BASIN_RINGS,
  TUNING_FAULTS,
  TUNING_FAULT_FREQUENCY,
  TUNING_FAULT_BELT,
  TUNING_RUBBLE,
  TUNING_DARK_FRACTION,
  TUNING_DARK_LATITUDE,
  TUNING_ELONGATION,
  TUNING_WAIST,
  TUNING_EQUATORIAL_RIDGE,
  TUNING_FACETS,
  N_TUNINGS
};

static const OrrTuning tunings[N_TUNINGS + 1] = {
  [TUNING_CRATER_SIZE] = { "crater-size", 1, 0.3, 1.5, "Scales the largest craters" },
  [TUNING_RAYED_CRATERS] = { "rayed-craters", 0, 0, 24, "How many more young craters have rays" },
  [TUNING_EJECTA] = { "ejecta", 1, 0, 3, "The brightness of rims, ejecta and rays" },
  [TUNING_GIANT_CRATER] = { "giant-crater", 0, 0, 0.7, "The radius of one great crater, in body radii" },
  [TUNING_BASIN_RINGS] = { "basin-rings", 0, 0, 1, "Concentric scarps around a bright plain" },
  [TUNING_FAULTS] = { "faults", 0, 0, 1, "The depth of parallel troughs" },
  [TUNING_FAULT_FREQUENCY] = { "fault-frequency", 7, 2, 30, "From a few canyons to many grooves" },
  [TUNING_FAULT_BELT] = { "fault-belt", 0.25, 0.05, 2,
                          "The half-width of the belt of troughs, in body radii" },
  [TUNING_RUBBLE] = { "rubble", 0, 0, 1, "Packed, angular blocks" },
  [TUNING_DARK_FRACTION] = { "dark-fraction", 0, 0, 0.7, "The share of the surface under one dark deposit" },
  [TUNING_DARK_LATITUDE] = { "dark-latitude", 0, -90, 90, "The latitude of that deposit's center" },
  [TUNING_ELONGATION] = { "elongation", 0, -0.5, 1.5, "With `lumps`: from a round body to a long one" },
  [TUNING_WAIST] = { "waist", 0, 0, 1, "With `lumps`: a neck between two lobes" },
  [TUNING_EQUATORIAL_RIDGE] = { "equatorial-ridge", 0, 0, 1,
                                "With `lumps` and no waist: the shape of a spinning top" },
  [TUNING_FACETS] = { "facets", 0, 0, 1, "With `lumps`: flat faces in place of rounded lumps" },
};

/* The indices of the field planes (world/field.h). Maria form where LOWLAND is low. */
enum : int
{
  LOWLAND,
  ALBEDO_NOISE,
  HUE_NOISE,
  N_FIELDS
};

/* The values of the biome map. */
enum : int
{
  BIOME_MARE,
  BIOME_CRATER_FLOOR,
  BIOME_HIGHLAND,
  BIOME_EJECTA,
  BIOME_DEPOSIT, /* the dark deposit of OrrAirlessFeatures */
  BIOME_BRIGHT,  /* prominent rays, and the rings of a basin */
  N_BIOMES
};

constexpr int N_BASINS = 12;              /* large impact basins, which lower LOWLAND */
constexpr int MAX_LARGE_MASK_CRATERS = 7; /* the limit for those that exceed large_mask_radius */

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrWorld world;
  OrrColorRamp ramp;
  OrrCraters craters;
  OrrSphericalCap basins[N_BASINS];
  OrrCraterMask crater_mask; /* the craters that appear in the biome map */
  OrrAirlessFeatures features;
  float *fields;
  float mare_level; /* the value of LOWLAND at the edge of a mare */
  float scale;      /* of the maria and basins; 1 at a continent_size of 0.5 */
  guint32 seed;
} CrateredWorld;

/* The OrrWorldClass.config of these types. */
typedef struct
{
  OrrCraterOptions craters; /* except for the seed and the density */
  /* The minimum radii for the crater mask: of the large craters that it selects first, and of the rest. */
  float large_mask_radius, small_mask_radius;
  bool has_boulders;
} CrateredConfig;

static const CrateredConfig moon_config = {
  .craters = { .max_radius = 0.26f, .min_radius = 0.04f, .n_rayed = 6 },
  .large_mask_radius = 0.16f,
  .small_mask_radius = 0.075f,
};

static const CrateredConfig asteroid_config = {
  .craters = { .max_radius = 0.45f, .min_radius = 0.06f, .bowl_weight = 1 },
  .large_mask_radius = 0.22f,
  .small_mask_radius = 0.11f,
  .has_boulders = true,
};

/* The low, middle and high colors of each color scheme. The seed selects one scheme. */
static const guint32 moon_schemes[][3] = {
  { 0x42444c, 0x9a9997, 0xf4f3f1 }, { 0x4a3c36, 0x9c8b78, 0xf2ebdd }, { 0x3c4456, 0x939ca9, 0xeaf1f8 },
  { 0x503630, 0xa8968a, 0xf5ece2 }, { 0x3c3a3a, 0x85807a, 0xe2ded6 }, { 0x484252, 0x9b95a0, 0xf1ebf2 },
  { 0x5c4c30, 0xb3a17c, 0xf8f1da },
};

static const guint32 asteroid_schemes[][3] = {
  { 0x40372f, 0x86786a, 0xcdc2b2 }, { 0x33353b, 0x70737a, 0xbcc0c6 }, { 0x482c22, 0x92684e, 0xd6b694 },
  { 0x30353e, 0x727c88, 0xc8d2da }, { 0x3a332c, 0x887c68, 0xd6cab0 },
};

static OrrShapeParams
get_shape (const OrrWorldParams *params)
{
  return (OrrShapeParams){ params->tunings[TUNING_ELONGATION], params->tunings[TUNING_WAIST],
                           params->tunings[TUNING_EQUATORIAL_RIDGE], params->tunings[TUNING_FACETS] };
}

static void
resolve_moon (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);

  orr_resolve_random (&params->sea_level, &random, 0.2f, 0.38f);
  orr_resolve_random (&params->continent_size, &random, 0.4f, 0.7f);
  orr_resolve_random (&params->roughness, &random, 0.4f, 0.6f);
  orr_resolve_random (&params->craters, &random, 0.55f, 0.85f);
  orr_world_resolve_colors (params, moon_schemes, G_N_ELEMENTS (moon_schemes), 0.5f);
  appearance->shape = get_shape (params);
  appearance->material.brdf = ORR_BRDF_REGOLITH;
  appearance->material.relief = 1.2;
  appearance->tilt = 6;
  appearance->pitch = 10;
}

static void
resolve_asteroid (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);

  orr_resolve_double (&params->sea_level, 0);
  orr_resolve_double (&params->continent_size, 0.5);
  orr_resolve_random (&params->roughness, &random, 0.55f, 0.85f);
  orr_resolve_random (&params->craters, &random, 0.3f, 0.5f);
  orr_world_resolve_colors (params, asteroid_schemes, G_N_ELEMENTS (asteroid_schemes), 0.7f);
  appearance->shape = get_shape (params);
  appearance->material.brdf = ORR_BRDF_REGOLITH;
  appearance->material.relief = 2.4;
  appearance->lumps = 1;
  appearance->tilt = orr_random_range (&random, -35, 35);
  appearance->pitch = 20;
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 p, VFloat *values)
{
  const CrateredWorld *body = data;
  VFloat basins = {};

  for (int i = 0; i < N_BASINS; i++)
    basins = v_max (basins, v_smoothstep (1.25f, 0.7f, v_cap_get_coords (&body->basins[i], p).distance));
  values[LOWLAND] =
      v_sample_fractal (&(OrrFractal){ body->seed, 0.95f / body->scale, 5, 0.56f }, p) - 0.6f * basins;
  values[ALBEDO_NOISE] = v_sample_fractal (&(OrrFractal){ body->seed + 10, 1.6f, 4, 0.65f }, p);
  values[HUE_NOISE] = v_sample_fractal (&(OrrFractal){ body->seed + 20, 1.9f, 2, 0.5f }, p);
}

/* Sets BODY's features and its giant crater. They lie near longitude 0, so that a still shows them. */
static void
add_features (CrateredWorld *body)
{
  const float *tuning = body->world.params.tunings;
  OrrRandom random = orr_world_get_random (&body->world.params, KEY_FEATURES);
  float latitude = orr_random_range (&random, -0.3f, 0.4f),
        longitude = orr_random_range (&random, -0.15f, 0.3f);
  float ring_radius = orr_random_range (&random, 0.2f, 0.3f);
  float fault_longitude = orr_random_range (&random, -115, -75),
        fault_latitude = orr_random_range (&random, 30, 70);
  float dark_longitude = orr_random_range (&random, -105, -60);

  body->features = (OrrAirlessFeatures){
    .seed = orr_random_bits (&random),
    .basin = orr_cap_new (latitude, longitude, ring_radius, 1),
    .basin_rings = tuning[TUNING_BASIN_RINGS],
    .faults = tuning[TUNING_FAULTS],
    .fault_frequency = tuning[TUNING_FAULT_FREQUENCY],
    .fault_belt_width = tuning[TUNING_FAULT_BELT],
    .fault_normal = orr_vec3_from_lon_lat (fault_longitude, fault_latitude),
    .rubble = tuning[TUNING_RUBBLE],
    .dark_fraction = tuning[TUNING_DARK_FRACTION],
    .dark_center = orr_vec3_from_lon_lat (dark_longitude, tuning[TUNING_DARK_LATITUDE]),
  };
  if (tuning[TUNING_GIANT_CRATER] > 0)
    orr_craters_add_giant (&body->craters, latitude, longitude, MAX (tuning[TUNING_GIANT_CRATER], 0.05f));
}

static bool
prepare (OrrWorld *world, GError **error)
{
  CrateredWorld *body = (CrateredWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrRandom random = orr_world_get_random (params, KEY_SURFACE);
  const CrateredConfig *config = world->klass->config;
  OrrCraterOptions crater_options = config->craters;

  orr_world_add_ramp_biomes (world, (const float[]){ 0.13f, 0.32f, 0.6f, 0.85f, 0, 1 }, N_BIOMES);
  world->biomes[BIOME_CRATER_FLOOR].role = ORR_BIOME_DEPRESSION;
  world->biomes[BIOME_HIGHLAND].role = ORR_BIOME_HIGHLAND;
  world->biomes[BIOME_EJECTA].role = ORR_BIOME_EJECTA;
  world->biomes[BIOME_DEPOSIT].role = world->biomes[BIOME_BRIGHT].role = ORR_BIOME_MARKING;
  orr_color_ramp_init (&body->ramp, params);
  body->seed = orr_random_bits (&random);
  body->scale = exp2f (2 * params->continent_size - 1);
  for (int i = 0; i < N_BASINS; i++)
    body->basins[i] =
        orr_cap_new_random (&random, 0.75f, orr_random_range (&random, 0.13f, 0.34f) * body->scale, 1);
  crater_options.seed = body->seed + 30;
  crater_options.density = params->craters;
  crater_options.max_radius *= params->tunings[TUNING_CRATER_SIZE];
  crater_options.n_rayed += (int) params->tunings[TUNING_RAYED_CRATERS];
  orr_craters_init (&body->craters, crater_options);
  add_features (body);
  orr_crater_mask_select (&body->crater_mask, &body->craters, config->large_mask_radius,
                          MAX_LARGE_MASK_CRATERS);
  orr_crater_mask_select (&body->crater_mask, &body->craters, config->small_mask_radius,
                          MAX_MASK_CRATERS * params->craters);
  if (!(body->fields = orr_fields_new (N_FIELDS, N_FIELDS, compute_fields, body, error)))
    return false;
  body->mare_level = orr_field_get_flood_level (body->fields + LOWLAND * FIELD_CELLS, params->sea_level);
  return true;
}

static void
clear (OrrWorld *world)
{
  orr_free (((CrateredWorld *) world)->fields);
}

/* The height of scattered boulders, 0..1, at the direction P, in every size that GEOMETRY resolves. DENSITY,
 * about 0..1, determines how many there are. */
VECTOR VFloat
sample_boulders (const OrrRowGeometry *geometry, V3 p, VFloat density, guint32 seed)
{
  VFloat height = {};

  for (int frequency = 9; orr_get_detail_weight (geometry, 3 * frequency) > 0; frequency *= 2)
    {
      VDisc disc = v_sample_disc (p, frequency, 0.22f, orr_hash (seed, frequency));
      VFloat dome = v_max_zero (1 - disc.normalized_distance * disc.normalized_distance) * disc.radius
                    * sqrtf (frequency * 200);

      height = v_max (height, dome * v_saturate ((density * 0.7f - v_get_disc_random (disc, 1)) * 8)
                                  * orr_get_detail_weight (geometry, 3 * frequency));
    }
  return height;
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet, const OrrMapRow *row)
{
  const CrateredWorld *body = (const CrateredWorld *) world;
  const CrateredConfig *config = world->klass->config;
  float roughness = world->params.roughness, ejecta = world->params.tunings[TUNING_EJECTA];
  OrrFieldRow field_rows[N_FIELDS];
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrCapRowIndex cap_index, mask_index;

  orr_cap_row_index_init (&cap_index, body->craters.caps, body->craters.n_large_craters, width, y);
  orr_cap_row_index_init (&mask_index, body->crater_mask.caps, body->crater_mask.n_caps, width, y);
  orr_field_interpolate_rows (body->fields, N_FIELDS, width, y, field_rows);

  OrrFractal detail_fractal =
      orr_fractal_limit_octaves ((OrrFractal){ body->seed + 40, 13, 7, 0.6f }, geometry.spacing * 1.5f);
  ORR_EACH_COLUMN (x, row, width)
    {
      V3 p = v_get_texel_directions (&geometry, x);
      VFieldTaps taps = v_field_get_taps (width, x);
      VFloat albedo_noise = v_field_sample (&field_rows[ALBEDO_NOISE], &taps),
             hue = v_field_sample (&field_rows[HUE_NOISE], &taps),
             detail_noise = v_sample_fractal (&detail_fractal, p);
      VFloat boulders = config->has_boulders
                            ? sample_boulders (&geometry, p, albedo_noise + roughness, body->seed + 50)
                            : v_splat (0);
      VFloat shore_level =
          v_field_sample (&field_rows[LOWLAND], &taps) - body->mare_level + 0.07f * detail_noise;
      VFloat lava_cover = v_smoothstep (0.12f, -0.12f, shore_level);
      VCraterSample craters = v_craters_sample (&body->craters, &cap_index, x, p, lava_cover);
      /* Lava floods the craters along the edge of a mare, but not their rims. */
      VFloat mare = v_smoothstep (0.24f, -0.16f,
                                  shore_level + 0.7f * craters.height * v_linearstep (-0.4f, 0, shore_level));
      VFloat highland_position = 0.53f + 0.1f * albedo_noise + 0.06f * detail_noise + 0.24f * craters.height
                                 + 0.1f * boulders - 0.04f * craters.floor;
      VFloat ramp_position = v_mix (highland_position,
                                    0.14f + 0.09f * albedo_noise + 0.025f * detail_noise
                                        + 0.1f * v_linearstep (-0.6f, 0, shore_level),
                                    mare);
      VAirlessSample features = v_airless_features_sample (&body->features, &geometry, p, albedo_noise,
                                                           detail_noise, craters.height);

      ramp_position =
          v_mix (ramp_position + features.brightness, 0.5f * ramp_position - 0.16f, features.darkness);
      ramp_position += v_saturate (craters.brightness * ejecta * (1 - 0.75f * features.darkness))
                       * (1.05f - ramp_position) * 0.85f;

      VRgb color = color_ramp_sample (&body->ramp, ramp_position);
      VFloat hills =
          (0.17f * albedo_noise + 0.035f * detail_noise) * (2 * roughness) * (1 - 0.85f * lava_cover);

      rgb_store_planes (
          row->surface, x,
          rgb_saturate (rgb_multiply (color, (VRgb){ 1 + 0.06f * hue, v_splat (1), 1 - 0.07f * hue })));
      v_store (row->height + x, v_saturate (0.6f + 0.6f * hills - 0.07f * lava_cover + craters.height
                                            + 0.025f * boulders + features.height));

      VFloat biome = select_biome (select_biome (v_splat (BIOME_HIGHLAND), BIOME_MARE, shore_level < 0),
                                   BIOME_EJECTA, craters.brightness * (0.4f + craters.rim) > 0.2f);

      biome =
          select_biome (biome, BIOME_CRATER_FLOOR,
                        features.is_trough | v_crater_mask_contains (&body->crater_mask, &mask_index, x, p));
      if (world->params.tunings[TUNING_RAYED_CRATERS] >= 1)
        biome = select_biome (biome, BIOME_BRIGHT, v_is_on_crater_ray (&body->craters, p));
      if (body->features.basin_rings > 0)
        {
          VBullseyeSample bullseye = v_sample_bullseye (&body->features, p, albedo_noise);

          biome = select_biome (select_biome (biome, BIOME_HIGHLAND, bullseye.is_inside), BIOME_BRIGHT,
                                bullseye.is_bright);
        }
      v_store (row->biome + x, select_biome (biome, BIOME_DEPOSIT, features.darkness > 0.5f));
    }
}

const OrrWorldClass orr_moon_class = {
  .name = "moon",
  .label = N_ ("Moon"),
  .id = 6,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_BIOME,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .sea_level = ORR_MAP_SURFACE,
    .continent_size = ORR_MAP_SURFACE,
    .craters = ORR_MAP_SURFACE,
    .roughness = ORR_MAP_SURFACE | ORR_USED_UNLESS_STYLIZED,
    .low_color = ORR_MAP_SURFACE,
    .mid_color = ORR_MAP_SURFACE,
    .high_color = ORR_MAP_SURFACE,
  },
  .tunings = tunings,
  .config = &moon_config,
  .instance_size = sizeof (CrateredWorld),
  .resolve = resolve_moon,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

const OrrWorldClass orr_asteroid_class = {
  .name = "asteroid",
  .label = N_ ("Asteroid"),
  .id = 7,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_BIOME,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .sea_level = ORR_MAP_SURFACE,
    .craters = ORR_MAP_SURFACE,
    .roughness = ORR_MAP_SURFACE | ORR_USED_UNLESS_STYLIZED,
    .low_color = ORR_MAP_SURFACE | ORR_USED_UNLESS_STYLIZED,
    .mid_color = ORR_MAP_SURFACE,
    .high_color = ORR_MAP_SURFACE,
  },
  .tunings = tunings,
  .config = &asteroid_config,
  .instance_size = sizeof (CrateredWorld),
  .resolve = resolve_asteroid,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

/* A cartoon planet, which the biome painter (world/stages/biome-painter.h) colors from a small map of four
 * biomes. OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "world/generators/generator.h"
#include "world/stages/biome-painter.h"

/* Keys that derive independent random sequences. */
enum : int
{
  KEY_PARAMS,
  KEY_MAP,
  KEY_CLOUDS
};

/* The indices of the field planes (world/field.h), from which the biome map is generated. */
enum : int
{
  ALTITUDE,
  HUMIDITY,
  COLDNESS,
  N_FIELDS
};

/* The biomes that follow those of OrrPaintedBiome. */
enum : int
{
  BIOME_WOODS = ORR_N_PAINTED_BIOMES,
  BIOME_SHALLOWS
};

constexpr int MAP_WIDTH = 64; /* of the generated biome map, in pixels */
constexpr int MAP_HEIGHT = MAP_WIDTH / 2;
constexpr int MAX_CLOUDS = 96;
constexpr float SEA_HEIGHT = 0.3f;    /* the height map's value at sea level */
constexpr float SEABED_HEIGHT = 0.3f; /* the amplitude of the pattern that the height map holds under water */

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrWorld world;
  OrrBuffer *generated_map; /* nullptr if the user gave a biome map */
  OrrBiomePainter painter;
  OrrSphericalCap clouds[MAX_CLOUDS];
  int n_clouds;
  guint32 seed;
} ToyWorld;

/* The low, middle and high colors of each color scheme: water, plants and sand. */
static const guint32 color_schemes[][3] = {
  { 0x2884d0, 0x5cac44, 0xe8c47c }, { 0x1c94ac, 0x80b440, 0xecb474 }, { 0x5080dc, 0xe884ac, 0xecd4a4 },
  { 0x2478b4, 0xe0882c, 0xe8d094 }, { 0x6c60d0, 0x38b490, 0xecbca4 }, { 0x2890d4, 0x44a460, 0xe0d098 },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);

  orr_resolve_random (&params->sea_level, &random, 0.42f, 0.56f);
  orr_resolve_random (&params->continent_size, &random, 0.4f, 0.65f);
  orr_resolve_random (&params->roughness, &random, 0.35f, 0.55f);
  orr_resolve_random (&params->temperature, &random, 0.45f, 0.6f);
  orr_resolve_random (&params->moisture, &random, 0.62f, 0.8f);
  orr_resolve_random (&params->cloud_cover, &random, 0.15f, 0.22f);
  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.4f);
  appearance->atmosphere.density = appearance->clouds.density = appearance->material.relief =
      appearance->material.rim = 1;
  appearance->lumps = 0.11;
  appearance->atmosphere.model = ORR_ATMOSPHERE_HALO_DISC;
  appearance->clouds.has_solid_shapes = appearance->material.has_seabed = true;
  appearance->atmosphere.color = (OrrColor) ORR_RGB (0x7cc4f4);
  appearance->clouds.color = (OrrColor) ORR_RGB (0xffffff);
  appearance->tilt = 14;
  appearance->pitch = 18;
}

/* The OrrFieldFunc for the field planes. DATA is the world. */
static void
compute_fields (gconstpointer data, V3 p, VFloat *values)
{
  const ToyWorld *toy = data;
  float frequency = 1.15f * exp2f (1.1f - 2.2f * toy->world.params.continent_size);

  values[ALTITUDE] = v_sample_fractal (&(OrrFractal){ toy->seed, frequency, 2, 0.45f }, p);
  values[HUMIDITY] = v_sample_noise (v3_scale_uniform (p, frequency * 0.9f), toy->seed + 5)
                     + 0.5f * v_abs (p.y) + 0.3f * values[ALTITUDE];
  values[COLDNESS] = v_abs (p.y) + 0.06f * v_sample_noise (v3_scale_uniform (p, 2.5f), toy->seed + 6);
}

/* Creates TOY->generated_map. Each pixel holds, in the encoding ORR_BIOMES_OPAQUE, the fraction of each biome
 * in a window of field cells around it. Fails when out of memory. */
static bool
generate_biome_map (ToyWorld *toy, GError **error)
{
  constexpr int CELLS_PER_PIXEL = FIELD_WIDTH / MAP_WIDTH;
  constexpr int WINDOW_SIZE = 7 * CELLS_PER_PIXEL / 4;
  constexpr int MARGIN = (WINDOW_SIZE - CELLS_PER_PIXEL) / 2;

  const OrrWorldParams *params = &toy->world.params;
  orr_autofree float *fields = orr_fields_new (N_FIELDS, N_FIELDS, compute_fields, toy, error);

  if (!fields || !(toy->generated_map = orr_buffer_new (MAP_WIDTH, MAP_HEIGHT, ORR_U8, error)))
    return false;

  const float *altitude = fields + ALTITUDE * FIELD_CELLS, *humidity = fields + HUMIDITY * FIELD_CELLS,
              *coldness = fields + COLDNESS * FIELD_CELLS;
  float sea_threshold = orr_field_get_quantile (altitude, params->sea_level),
        dry_threshold = orr_field_get_quantile (humidity, 1 - params->moisture);
  float ice_threshold = orr_field_get_quantile (coldness, 1 - powf (1 - params->temperature, 3.2f));
  for (int y = 0; y < MAP_HEIGHT; y++)
    for (int x = 0; x < MAP_WIDTH; x++)
      {
        int counts[ORR_N_PAINTED_BIOMES] = {};
        guint8 *pixel = orr_pixels_get_address (&toy->generated_map->pixels, x, y);

        for (int i = 0; i < WINDOW_SIZE * WINDOW_SIZE; i++)
          {
            int row = CLAMP (y * CELLS_PER_PIXEL + i / WINDOW_SIZE - MARGIN, 0, FIELD_HEIGHT - 1);
            int cell = row * FIELD_WIDTH
                       + (x * CELLS_PER_PIXEL + i % WINDOW_SIZE - MARGIN + FIELD_WIDTH) % FIELD_WIDTH;

            counts[coldness[cell] > ice_threshold   ? ORR_PAINTED_ICE
                   : altitude[cell] < sea_threshold ? ORR_PAINTED_WATER
                   : humidity[cell] < dry_threshold ? ORR_PAINTED_SAND
                                                    : ORR_PAINTED_PLANTS]++;
          }
        for (int channel = 0; channel < 3; channel++)
          pixel[channel] = (counts[channel] + counts[ORR_PAINTED_ICE]) * 255 / (WINDOW_SIZE * WINDOW_SIZE);
        pixel[3] = 255;
      }
  return true;
}

/* The OrrWorld.paint_biomes function. It exports the biome map in the encoding ORR_BIOMES_OPAQUE, so that a
 * user can edit it and pass it as "biome-map". */
static VRgb
paint_biomes (const OrrWorld *world, int width, int x, int y)
{
  VBiomeValues weights =
      v_painter_sample_weights (&((const ToyWorld *) world)->painter, v_get_pixel_centers (x) * (1.f / width),
                                v_splat ((y + 0.5f) * 2 / width));

  return rgb_add ((VRgb){ weights.values[0], weights.values[1], weights.values[2] },
                  rgb_gray (weights.values[ORR_PAINTED_ICE]));
}

/* Sets TOY's clouds, whose number and size grow with cloud_cover. Their positions form a low-discrepancy
 * sequence, so that few overlap. */
static void
scatter_clouds (ToyWorld *toy)
{
  OrrRandom random = orr_world_get_random (&toy->world.params, KEY_CLOUDS);
  float start = orr_random_range (&random, 0, 1), cover = toy->world.params.cloud_cover;

  toy->n_clouds = ceilf (cover * MAX_CLOUDS);
  for (int i = 0; i < toy->n_clouds; i++)
    toy->clouds[i] = orr_cap_new (asinf (1.7f * fmodf (start + i * 0.56984f, 1) - 0.85f),
                                  2 * G_PI * (start + i * 0.75488f),
                                  orr_random_range (&random, 0.11f, 0.19f) * (0.9f + cover), 1.25f);
}

static bool
prepare (OrrWorld *world, GError **error)
{
  ToyWorld *toy = (ToyWorld *) world;
  const OrrWorldParams *params = &world->params;
  OrrBiomePainterOptions painter_options = params->painter;

  toy->seed = orr_world_get_random (params, KEY_MAP).seed;
  if (!params->biome_map && !generate_biome_map (toy, error))
    return false;
  if (toy->generated_map)
    painter_options.encoding = ORR_BIOMES_OPAQUE;
  orr_biome_painter_init (&toy->painter, &painter_options,
                          toy->generated_map ? toy->generated_map : params->biome_map, ORR_WRAP_X,
                          (const OrrColor[]){ orr_world_sample_color (params, 1),
                                              orr_world_sample_color (params, 0.5f),
                                              orr_world_sample_color (params, 0) });
  scatter_clouds (toy);

  static const struct
  {
    OrrPaintedBiome row;
    float position;
  } biome_colors[] = {
    { ORR_PAINTED_SAND, 0.5f }, { ORR_PAINTED_PLANTS, 0.75f }, { ORR_PAINTED_WATER, 0.2f },
    { ORR_PAINTED_ICE, 1 },     { ORR_PAINTED_PLANTS, 0.3f },  { ORR_PAINTED_WATER, 0.6f },
  };
  for (guint i = 0; i < G_N_ELEMENTS (biome_colors); i++)
    {
      OrrColor color =
          orr_gradient_evaluate (&toy->painter.palette[biome_colors[i].row], biome_colors[i].position);

      world->biomes[world->n_biomes++].color =
          orr_color_quantize ((OrrColor){ color.r, color.g, color.b, 1 });
    }
  world->paint_biomes = paint_biomes;
  return true;
}

static void
clear (OrrWorld *world)
{
  g_clear_pointer (&((ToyWorld *) world)->generated_map, orr_buffer_unref);
}

/* The coverage at P of the cloud whose footprint is CAP, antialiased over TEXEL_SIZE radians. A cloud is the
 * union of a flat capsule and four discs, each given as east, north and radius. IS_MIRRORED swaps east and
 * west. */
VECTOR VFloat
get_cloud_coverage (const OrrSphericalCap *cap, bool is_mirrored, V3 p, float texel_size)
{
  static const float discs[][3] = {
    { -0.72f, -0.08f, 0.24f }, { -0.25f, 0.1f, 0.42f }, { 0.27f, 0.02f, 0.33f }, { 0.68f, -0.1f, 0.22f }
  };
  VTangentCoords coords = v_cap_get_coords (cap, p);
  VFloat east = is_mirrored ? -coords.east : coords.east;
  VFloat signed_distance =
      0.16f - v_sqrt (v_square (v_max_zero (v_abs (east) - 0.7f)) + v_square (coords.north + 0.16f));

  for (guint i = 0; i < G_N_ELEMENTS (discs); i++)
    signed_distance =
        v_max (signed_distance,
               discs[i][2] - v_sqrt (v_square (east - discs[i][0]) + v_square (coords.north - discs[i][1])));
  return v_select_or_zero (coords.distance < 1.2f, v_linearstep (-0.7f * texel_size, 0.7f * texel_size,
                                                                 signed_distance * cap->radius));
}

/* The biome weights at the map coordinates U, V (0..1), whose direction is P, sampled through a domain warp
 * that hides the map's pixels. Plants next to water become sand. */
VECTOR VBiomeValues
sample_weights (const ToyWorld *toy, const OrrRowGeometry *geometry, V3 p, VFloat u, VFloat v)
{
  float warp_amplitude = 0.009f * toy->world.params.roughness * geometry->cos_latitude;
  V3 noise_position = v3_scale_uniform (p, 4.5f);
  VBiomeValues weights = v_painter_sample_weights (
      &toy->painter, u + v_sample_noise (noise_position, toy->seed + 7) * warp_amplitude,
      v + v_sample_noise (noise_position, toy->seed + 8) * (2 * warp_amplitude));
  VFloat beach =
      weights.values[ORR_PAINTED_PLANTS] * v_smoothstep (0.05f, 0.4f, weights.values[ORR_PAINTED_WATER]);

  weights.values[ORR_PAINTED_SAND] += beach;
  weights.values[ORR_PAINTED_PLANTS] -= beach;
  return weights;
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet, const OrrMapRow *row)
{
  const ToyWorld *toy = (const ToyWorld *) world;
  const OrrBiomePainter *painter = &toy->painter;
  float map_pixels_per_texel = (float) MIN (painter->map->rect.width, MAP_WIDTH) / width;
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrCapRowIndex cap_index;

  orr_cap_row_index_init (&cap_index, toy->clouds, toy->n_clouds, width, y);
  ORR_EACH_COLUMN (x, row, width)
    {
      V3 p = v_get_texel_directions (&geometry, x);
      VFloat u = v_get_pixel_centers (x) * (1.f / width), v = v_splat ((y + 0.5f) * 2 / width), trees = {},
             cloud_coverage = {};
      VBiomeValues smooth_weights = sample_weights (toy, &geometry, p, u, v),
                   weights = v_painter_sharpen_weights (painter, smooth_weights, 2.5f * map_pixels_per_texel);
      VBiomeValues patterns =
          painter->options.patterns
              ? v_painter_sample_patterns (painter, u, v, width, width / 2)
              : v_painter_generate_patterns (p, smooth_weights, geometry.spacing, toy->seed + 10, &trees);
      VFloat water = weights.values[ORR_PAINTED_WATER], ice = weights.values[ORR_PAINTED_ICE];
      VFloat land = v_smoothstep (0.5f, 0, smooth_weights.values[ORR_PAINTED_WATER]) * (0.1f + 0.3f * trees)
                    + v_smoothstep (0.3f, 0.9f, smooth_weights.values[ORR_PAINTED_ICE])
                          * (0.1f + 0.05f * patterns.values[ORR_PAINTED_ICE]);
      VFloat seabed = painter->options.patterns ? patterns.values[ORR_PAINTED_PLANTS]
                                                : v_smoothstep (0, 0.3f, trees) * 0.7f;

      ORR_EACH_CAP (i, &cap_index, x)
        cloud_coverage =
            v_max (cloud_coverage, get_cloud_coverage (&toy->clouds[i], i % 2, p, geometry.spacing));
      rgb_store_planes (
          row->surface, x,
          rgb_decode (v_painter_blend_colors (painter, weights, patterns, MIN (geometry.spacing * 25, 1)),
                      ORR_U8));
      v_store (row->height + x,
               SEA_HEIGHT + land
                   + SEABED_HEIGHT * v_smoothstep (0.5f, 0.9f, smooth_weights.values[ORR_PAINTED_WATER])
                         * seabed);
      v_store (row->specular + x, water);
      v_store (row->clouds + x, cloud_coverage);

      VInt has_plants = weights.values[ORR_PAINTED_PLANTS] > weights.values[ORR_PAINTED_SAND];
      VFloat biome = select_biome (select_biome (v_splat (ORR_PAINTED_SAND), ORR_PAINTED_PLANTS, has_plants),
                                   BIOME_WOODS, has_plants & (trees > 0.1f));
      biome = select_biome (select_biome (biome, BIOME_SHALLOWS, water > 0.5f), ORR_PAINTED_WATER,
                            smooth_weights.values[ORR_PAINTED_WATER] > 0.85f);
      v_store (row->biome + x, select_biome (biome, ORR_PAINTED_ICE, ice > 0.5f));
    }
}

const OrrWorldClass orr_toy_class = {
  .name = "toy",
  .label = N_ ("Toy"),
  .id = 13,
  .maps = ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_CLOUDS | ORR_MAP_BIOME,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .sea_level = ORR_MAP_SURFACE,
    .continent_size = ORR_MAP_SURFACE,
    .roughness = ORR_MAP_SURFACE,
    .temperature = ORR_MAP_SURFACE,
    .moisture = ORR_MAP_SURFACE,
    .painter = ORR_MAP_SURFACE,
    .cloud_cover = ORR_MAP_CLOUDS,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .instance_size = sizeof (ToyWorld),
  .resolve = resolve,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

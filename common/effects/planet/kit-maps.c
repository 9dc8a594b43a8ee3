/* Bakes the equirectangular maps of a kit (a planet exported for a game engine; io/kit.h). A map that the
 * body lacks is a placeholder of a few neutral texels, so that one shader serves every planet. */
#include "core/thread-pool.h"
#include "effects/planet/kit.h"
#include "shade/sepia.h"

constexpr int ROWS_PER_TASK = 16;
constexpr int MAX_MAP_WIDTH = 4096; /* the largest texture that is safe on phones */
constexpr int PLACEHOLDER_WIDTH = MAX_LANES;
constexpr int N_KIT_MAPS = ORR_KIT_LOOKUP; /* the textures before ORR_KIT_LOOKUP are the maps */

/* The body's maps that each kit texture is made from. */
static const OrrMapSet source_maps[N_KIT_MAPS] = {
  [ORR_KIT_SURFACE] = ORR_MAP_SURFACE, [ORR_KIT_RELIEF] = ORR_MAP_HEIGHT | ORR_MAP_NORMAL | ORR_MAP_SPECULAR,
  [ORR_KIT_CLOUDS] = ORR_MAP_CLOUDS,   [ORR_KIT_GLOW] = ORR_MAP_GLOW,
  [ORR_KIT_NIGHT] = ORR_MAP_NIGHT,
};

/* The state that the tasks of orr_kit_bake_maps() share. */
typedef struct
{
  const OrrKit *kit;
  const OrrMapSource *source;
  float relief, terraform_amount;
  float *heights;       /* every row; nullptr unless the slopes come from heights */
  int is_out_of_memory; /* atomic */
} KitMapJob;

/* Returns row Y of JOB's heights. Y is clamped to the map. */
static float *
get_height_row (const KitMapJob *job, int y)
{
  return job->heights + (gsize) CLAMP (y, 0, job->source->width / 2 - 1) * job->source->width;
}

VECTOR VRgb
load_as_srgb (float *const linear[3], int x)
{
  return rgb_encode ((VRgb){ v_load (linear[0] + x), v_load (linear[1] + x), v_load (linear[2] + x) },
                     ORR_U8);
}

/* Red and green are those of a normal map, level at exactly 128, and blue is SPECULAR. */
VECTOR VRgb
encode_relief (const KitMapJob *job, VSlope slope, VFloat specular)
{
  VFloat scale = (specular - 1) * job->relief;
  V3 normal = v3_normalize ((V3){ slope.east * scale, slope.north * scale, v_splat (1) });

  return (VRgb){ (128 + 127 * normal.x) * (1 / 255.f), (128 + 127 * normal.y) * (1 / 255.f), specular };
}

/* Returns the colors of TEXTURE for LANES texels of READER's row, from column X on. */
VECTOR VRgb
encode_texel (const KitMapJob *job, const OrrMapReader *reader, OrrKitTexture texture, int x)
{
  switch (texture)
    {
    case ORR_KIT_SURFACE:
      return rgb_sepia (load_as_srgb (reader->row.surface, x), 1 - job->terraform_amount);
    case ORR_KIT_RELIEF:
      return encode_relief (job, (VSlope){ v_load (reader->slopes[0] + x), v_load (reader->slopes[1] + x) },
                            v_load (reader->row.specular + x));
    case ORR_KIT_CLOUDS:
      return rgb_gray (v_load (reader->row.clouds + x));
    default:
      return load_as_srgb (texture == ORR_KIT_GLOW ? reader->row.glow : reader->night, x);
    }
}

/* Stores READER's row as row Y of each texture that is not a placeholder, and of JOB's heights. */
static void
store_row (const KitMapJob *job, const OrrMapReader *reader, int y)
{
  int width = job->source->width;

  if (job->heights)
    memcpy (get_height_row (job, y), reader->row.height, width * sizeof (float));
  for (int texture = 0; texture < N_KIT_MAPS; texture++)
    for (int x = 0; (job->source->available & source_maps[texture]) && x < width; x += LANES)
      pixels_store (&job->kit->textures[texture]->pixels, x, y, LANES,
                    (VRgba){ encode_texel (job, reader, texture, x), v_splat (1) });
}

/* An orr_parallel_for() task: reads and stores ROWS_PER_TASK rows. */
static void
bake_rows (int task_index, gpointer data)
{
  KitMapJob *job = data;
  g_auto (OrrMapReader) reader = {};
  OrrMapSet maps = 0;

  if (!orr_map_reader_init (&reader, job->source))
    {
      g_atomic_int_set (&job->is_out_of_memory, true);
      return;
    }
  for (int texture = 0; texture < N_KIT_MAPS; texture++)
    maps |= source_maps[texture];
  for (int y = task_index * ROWS_PER_TASK; y < MIN ((task_index + 1) * ROWS_PER_TASK, job->source->width / 2);
       y++)
    {
      orr_map_read_row (job->source, &reader, y, maps);
      store_row (job, &reader, y);
    }
}

/* An orr_parallel_for() task: replaces the flat normals in row Y of ORR_KIT_RELIEF by normals computed from
 * the heights. */
static void
derive_normals (int y, gpointer data)
{
  const KitMapJob *job = data;
  const OrrPixels *relief = &job->kit->textures[ORR_KIT_RELIEF]->pixels;
  int width = job->source->width;
  float cos_latitude = cosf (orr_get_row_latitude (width, y));
  float *heights[] = { get_height_row (job, y - 1), get_height_row (job, y), get_height_row (job, y + 1) };

  for (int x = 0; x < width; x += LANES)
    {
      VRgba texel = pixels_load (relief, x, y, LANES);

      texel.rgb = encode_relief (job, v_compute_row_slopes (heights, x, y, width, cos_latitude), texel.rgb.b);
      pixels_store (relief, x, y, LANES, texel);
    }
}

/* Returns a small opaque buffer: black, or flat normals for ORR_KIT_RELIEF. Returns nullptr when out of
 * memory. */
static OrrBuffer *
create_placeholder (OrrKitTexture texture, GError **error)
{
  OrrBuffer *buffer = orr_buffer_new (PLACEHOLDER_WIDTH, PLACEHOLDER_WIDTH / 2, ORR_U8, error);
  guint8 neutral = texture == ORR_KIT_RELIEF ? 128 : 0, texel[] = { neutral, neutral, 0, 255 };

  for (int i = 0; buffer && i < PLACEHOLDER_WIDTH * PLACEHOLDER_WIDTH / 2; i++)
    memcpy (buffer->pixels.data + i * sizeof texel, texel, sizeof texel);
  return buffer;
}

bool
orr_kit_bake_maps (OrrKit *kit, const OrrBody *body, OrrMapRequest request, GError **error)
{
  int width = request.width = MIN (request.width, MAX_MAP_WIDTH), height = width / 2;
  g_auto (OrrMapSource) source = {};

  if (!orr_map_source_init (&source, &request, body->material.maps->world, error))
    return false;

  bool uses_heights = (source.available & (ORR_MAP_HEIGHT | ORR_MAP_NORMAL)) == ORR_MAP_HEIGHT;
  orr_autofree float *heights = uses_heights ? orr_alloc (sizeof (float) * width * height, error) : nullptr;
  KitMapJob job = { kit, &source, body->material.params.relief, body->terraform_amounts[0], heights };

  if (uses_heights && !heights)
    return false;
  for (int texture = 0; texture < N_KIT_MAPS; texture++)
    if (!(kit->textures[texture] = source.available & source_maps[texture]
                                       ? orr_buffer_new (width, height, ORR_U8, error)
                                       : create_placeholder (texture, error)))
      return false;
  orr_parallel_for (orr_divide_up (height, ROWS_PER_TASK), bake_rows, &job);
  if (job.is_out_of_memory)
    orr_set_map_memory_error (error);
  else if (uses_heights)
    orr_parallel_for (height, derive_normals, &job);
  return !job.is_out_of_memory;
}

#include "scene/maps/texture-packer.h"
#include "core/thread-pool.h"

/* The maps that each texture of the set stores. */
static const OrrMapSet maps_by_slot[ORR_N_TEXTURE_SLOTS] = {
  [ORR_TEXTURE_ALBEDO_SPECULAR] = ORR_MAP_SURFACE | ORR_MAP_SPECULAR,
  [ORR_TEXTURE_SLOPE_HEIGHT_BIOME] = ORR_MAP_HEIGHT | ORR_MAP_NORMAL | ORR_MAP_BIOME,
  [ORR_TEXTURE_EMISSION_CLOUD] = ORR_MAP_GLOW | ORR_MAP_CLOUDS,
  [ORR_TEXTURE_NIGHT_EMISSION] = ORR_MAP_NIGHT,
};

/* Shared by the tasks, each of which packs one band of rows. */
typedef struct
{
  const OrrMapSource *source;
  const OrrTextureSet *textures;
  GCancellable *cancellable;
  int band_height;
  OrrMapSet packed_maps; /* every map of the allocated slots */
  int is_out_of_memory;  /* atomic */
  int max_glow_byte;     /* atomic: the largest stored channel value of the glow map */
} TexturePackJob;

/* Stores the square roots of the three LINEAR planes, and ALPHA, in TEXELS as RGBA bytes. ALPHA may be
 * nullptr, for 0. */
static void
pack_colors (guint32 *texels, int width, float *const linear[3], const float *alpha)
{
  for (int x = 0; x < width; x += LANES)
    {
      VRgb stored = { v_sqrt (v_load (linear[0] + x)), v_sqrt (v_load (linear[1] + x)),
                      v_sqrt (v_load (linear[2] + x)) };
      v_store_uint (texels + x, rgba_to_bytes ((VRgba){ stored, alpha ? v_load (alpha + x) : v_splat (0) }));
    }
}

/* Adds a vector of slopes and heights to TEXELS, which already hold the biomes. */
VECTOR void
store_relief (guint32 *texels, VSlope slope, VFloat height)
{
  v_store_uint (texels, v_load_uint (texels) | encode_texel_slope (slope.east)
                            | encode_texel_slope (slope.north) << 8 | v_quantize (height, 255) << 16);
}

/* Stores row Y's slopes and heights. HEIGHTS are rows Y − 1, Y and Y + 1. */
static void
pack_height_slopes (const OrrTextureSet *textures, int y, float *const heights[3])
{
  guint32 *texels = orr_texture_set_get_row (textures, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, 0, y);
  int width = textures->width;
  float cos_latitude = cosf (orr_get_row_latitude (width, y));

  for (int x = 0; x < width; x += LANES)
    store_relief (texels + x, v_compute_row_slopes (heights, x, y, width, cos_latitude),
                  v_load (heights[1] + x));
}

/* Stores READER's planes as row Y of each allocated texture. Without a normal map, it leaves the slopes and
 * heights to pack_height_slopes(). */
static void
pack_row (const TexturePackJob *job, const OrrMapReader *reader, int y)
{
  const OrrTextureSet *textures = job->textures;
  const OrrMapRow *row = &reader->row;
  int width = textures->width;

  pack_colors (orr_texture_set_get_row (textures, ORR_TEXTURE_ALBEDO_SPECULAR, 0, y), width, row->surface,
               row->specular);
  if (textures->texels[ORR_TEXTURE_EMISSION_CLOUD])
    pack_colors (orr_texture_set_get_row (textures, ORR_TEXTURE_EMISSION_CLOUD, 0, y), width, row->glow,
                 row->clouds);
  if (textures->texels[ORR_TEXTURE_NIGHT_EMISSION])
    pack_colors (orr_texture_set_get_row (textures, ORR_TEXTURE_NIGHT_EMISSION, 0, y), width, reader->night,
                 nullptr);
  if (!textures->texels[ORR_TEXTURE_SLOPE_HEIGHT_BIOME])
    return;

  guint32 *relief = orr_texture_set_get_row (textures, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, 0, y);
  for (int x = 0; x < width; x += LANES)
    v_store_uint (relief + x, (VUint) v_round (v_load (row->biome + x)) << 24);
  for (int x = 0; (job->source->available & ORR_MAP_NORMAL) && x < width; x += LANES)
    store_relief (relief + x, (VSlope){ v_load (reader->slopes[0] + x), v_load (reader->slopes[1] + x) },
                  v_load (row->height + x));
}

/* Reads and packs rows TOP to BOTTOM − 1. Without a normal map, slopes are central differences of the
 * heights. They are then packed one row late, from the ring buffer HEIGHTS, and the band reads one more row
 * at each end. */
static void
pack_rows (const TexturePackJob *job, OrrMapReader *reader, float *heights[3], int top, int bottom)
{
  int width = job->textures->width;
  int margin =
      job->textures->texels[ORR_TEXTURE_SLOPE_HEIGHT_BIOME] && !(job->source->available & ORR_MAP_NORMAL);

  for (int y = top - margin; y < bottom + margin; y++)
    {
      bool is_in_band = y >= top && y < bottom;

      orr_map_read_row (job->source, reader, CLAMP (y, 0, width / 2 - 1),
                        is_in_band ? job->packed_maps : ORR_MAP_HEIGHT);
      if (is_in_band)
        pack_row (job, reader, y);
      if (!margin)
        continue;

      float *newest = memcpy (heights[0], reader->row.height, width * sizeof (float));
      heights[0] = heights[1];
      heights[1] = heights[2];
      heights[2] = newest;
      if (y > top)
        pack_height_slopes (job->textures, y - 1, heights);
    }
}

/* Atomically raises JOB's max_glow_byte to the largest glow channel in rows TOP to BOTTOM − 1. */
static void
update_max_glow (TexturePackJob *job, int top, int bottom)
{
  VInt maximum = {};

  for (int y = top; y < bottom; y++)
    {
      const guint32 *texels = orr_texture_set_get_row (job->textures, ORR_TEXTURE_EMISSION_CLOUD, 0, y);

      for (int x = 0; x < job->textures->width; x += LANES)
        {
          VInt texel = (VInt) v_load_uint (texels + x);
          maximum =
              v_max_int (v_max_int (maximum, texel & 255), v_max_int (texel >> 8 & 255, texel >> 16 & 255));
        }
    }
  for (int lane = 0; lane < LANES; lane++)
    for (int current; (current = g_atomic_int_get (&job->max_glow_byte)) < maximum[lane];)
      g_atomic_int_compare_and_exchange (&job->max_glow_byte, current, maximum[lane]);
}

/* An orr_parallel_for() task: packs the rows of the band at index BAND, and builds their mip levels. */
static void
pack_band (int band, gpointer data)
{
  TexturePackJob *job = data;
  int width = job->textures->width;
  int top = band * job->band_height, bottom = MIN (top + job->band_height, width / 2);
  orr_autofree float *heights = orr_alloc (3 * sizeof (float) * width, nullptr);
  g_auto (OrrMapReader) reader = {};

  if (g_cancellable_is_cancelled (job->cancellable))
    return;
  if (!heights || !orr_map_reader_init (&reader, job->source))
    {
      g_atomic_int_set (&job->is_out_of_memory, true);
      return;
    }
  pack_rows (job, &reader, (float *[]){ heights, heights + width, heights + 2 * width }, top, bottom);
  for (OrrTextureSlot slot = 0; slot < ORR_N_TEXTURE_SLOTS; slot++)
    if (job->textures->texels[slot])
      orr_texture_set_build_mipmaps (job->textures, slot, top, bottom);
  if (job->source->available & ORR_MAP_GLOW)
    update_max_glow (job, top, bottom);
}

bool
orr_pack_textures (const OrrMapSource *source, OrrTextureSet *textures, float *max_glow,
                   GCancellable *cancellable, GError **error)
{
  int height = source->width / 2;
  /* Tall bands read fewer rows twice, and short ones balance the threads' load. */
  TexturePackJob job = { source, textures, cancellable,
                         CLAMP (height / (8 * orr_pool_get_thread_count ()) / 8 * 8, 8, 64) };
  unsigned slot_mask = 0;

  for (OrrTextureSlot slot = 0; slot < ORR_N_TEXTURE_SLOTS; slot++)
    if (slot == ORR_TEXTURE_ALBEDO_SPECULAR || (source->available & maps_by_slot[slot]))
      {
        slot_mask |= 1U << slot;
        job.packed_maps |= maps_by_slot[slot];
      }
  if (!orr_texture_set_init (textures, source->width, slot_mask, error))
    return false;
  orr_parallel_for (orr_divide_up (height, job.band_height), pack_band, &job);
  *max_glow = powf ((job.max_glow_byte + 0.5f) / 255, 2);
  if (job.is_out_of_memory)
    {
      orr_set_map_memory_error (error);
      return false;
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

#include "render/shaders/stylized/regions.h"
#include "core/thread-pool.h"
#include "render/shaders/stylized/small-components.h"
#include "shade/worley.h"

/* The blur's east-west scale, for ORR_PATTERN_BELTS . */
constexpr float ZONAL_STRETCH = 1.6f;
/* A region's votes are divided by its area fraction to this power, or else thin features would all lose. */
constexpr float RARITY_EXPONENT = 0.13f;
constexpr float ISLAND_VOTE_WEIGHT = 6; /* of land, under ORR_PATTERN_ISLANDS */
constexpr float MARKING_VOTE_WEIGHT = 1.4f;

/* The state that the tasks of orr_segment_regions() share. A label is a texel's region index. */
typedef struct
{
  const OrrBody *body;
  const OrrTextureSet *textures;
  const OrrMapAnalysis *analysis;
  float min_feature_size;
  guint32 *raw_labels, *labels; /* before and after the majority filter */
} SegmentationJob;

OrrBlurredField
orr_create_region_field (const OrrMaterial *material, const OrrMapAnalysis *analysis, const guint32 *labels,
                         int region, float min_feature_size)
{
  bool is_belts = material->params.pattern == ORR_PATTERN_BELTS,
       is_dust = material->params.pattern == ORR_PATTERN_DUST && region != analysis->depression_region;
  float blur_scale = is_belts ? 0.65f : is_dust ? 1.1f : 0.8f;

  /* Small sprites have calmer coasts. */
  if (material->params.pattern == ORR_PATTERN_TERRAIN && analysis->uses_biomes
      && !analysis->has_depression_relief)
    blur_scale *= CLAMP (min_feature_size / 0.021f, 1, 1.45f);
  OrrBlurredField field = orr_blurred_field_new (&material->maps->textures, ORR_FIELD_REGION_MASK, labels,
                                                 region, min_feature_size * blur_scale);

  field.zonal_stretch = is_belts ? ZONAL_STRETCH : 1;
  return field;
}

/* Rotates DIRECTION by at most MAX_TURNS around scattered centers, about 1 / FREQUENCY apart. */
VECTOR V3
warp_with_vortices (V3 direction, float frequency, float max_turns, guint32 seed)
{
  VDisc disc = v_sample_disc (direction, frequency, 0.49f, seed);
  VFloat angle =
      v_square (v_max_zero (1 - disc.normalized_distance)) * disc.radius * (2 * frequency * max_turns);

  return v3_add (direction, v3_add (v3_scale (disc.offset, v_cos (angle) - 1),
                                    v3_scale (v3_cross (direction, disc.offset), v_sin (angle))));
}

/* The indices of the texels that vortices move to DIRECTION. The vortices already in a generated map are too
 * small to survive the blur. */
VECTOR VInt
get_warped_indices (const SegmentationJob *job, V3 direction)
{
  int width = job->textures->width;
  float turns = MIN (job->body->material.turbulence, 0.7f);
  V3 p =
      warp_with_vortices (warp_with_vortices (direction, 1.15f, 1.15f * turns, orr_hash (job->body->seed, 1)),
                          1.9f, turns, orr_hash (job->body->seed, 2));
  VFloat column = v_atan2 (p.x, p.z) + 0.5f, row = 0.25f - v_atan2 (p.y, v_sqrt (p.x * p.x + p.z * p.z));

  return v_clamp_int (v_truncate (row * (float) width), 0, width / 2 - 1) * job->textures->stride
         + v_clamp_int (v_truncate (column * (float) width), 0, width - 1);
}

/* An orr_parallel_for() task: fills row Y of raw_labels with the region of each texel's biome or color bin.
 * Belts are warped by vortices first. */
static void
classify_row (int y, gpointer data)
{
  const SegmentationJob *job = data;
  const OrrMapAnalysis *analysis = job->analysis;
  const guint32 *texels =
      job->textures
          ->texels[analysis->uses_biomes ? ORR_TEXTURE_SLOPE_HEIGHT_BIOME : ORR_TEXTURE_ALBEDO_SPECULAR];
  bool is_warped = job->body->material.params.pattern == ORR_PATTERN_BELTS;
  OrrRowGeometry row = orr_get_row_geometry (job->textures->width, y);

  for (int x = 0, index = y * job->textures->stride; x < row.width; x += LANES, index += LANES)
    {
      VUint texel = is_warped
                        ? v_gather_uint (texels, get_warped_indices (job, v_get_texel_directions (&row, x)))
                        : v_load_uint (texels + index);

      v_store_uint (job->raw_labels + index,
                    analysis->uses_biomes
                        ? (VUint) v_lookup ((const float *) analysis->region_by_class, (VInt) (texel >> 24))
                        : v_gather_uint (analysis->region_by_class, (VInt) ORR_GET_COLOR_BIN (texel)));
    }
}

/* Gives each texel of row Y the region with the most weighted votes in its neighborhood. SCRATCH holds four
 * rows. */
static void
filter_row_by_majority (const SegmentationJob *job, int y, float *scratch)
{
  const OrrMaterial *material = &job->body->material;
  int width = job->textures->width;
  guint32 *labels = job->labels + y * job->textures->stride;
  float *max_votes = scratch, *votes = scratch + width;

  for (int index = 0; index < job->analysis->n_regions; index++)
    {
      const OrrRegion *region = &job->analysis->regions[index];
      OrrBlurredField field =
          orr_create_region_field (material, job->analysis, job->raw_labels, index, job->min_feature_size);
      float weight = powf (MAX (region->area_fraction, 0.004f), -RARITY_EXPONENT);

      if (material->params.pattern == ORR_PATTERN_ISLANDS && region->specular < 0.5f)
        weight *= ISLAND_VOTE_WEIGHT;
      if (region->is_marking)
        weight *= MARKING_VOTE_WEIGHT;

      orr_blurred_field_evaluate_row (&field, y, votes, votes + width);
      for (int x = 0; x < width; x += LANES)
        {
          VFloat score = v_load (votes + x) * weight,
                 best = index > 0 ? v_load (max_votes + x) : v_splat (-1);

          v_store_uint (labels + x, (VUint) v_select_int (score > best, v_splat_int (index),
                                                          (VInt) v_load_uint (labels + x)));
          v_store (max_votes + x, v_max (score, best));
        }
    }
}

static void
filter_band_by_majority (gconstpointer job, int top, float *scratch)
{
  for (int y = top; y < top + ORR_BAND_HEIGHT; y++)
    filter_row_by_majority (job, y, scratch);
}

/* Repeats the first column and the last row, as a texture set does. */
static void
pad_labels (guint32 *labels, const OrrTextureSet *layout)
{
  guint32 *row = labels;

  for (int y = 0; y < layout->width / 2; y++, row += layout->stride)
    row[layout->width] = row[0];
  memcpy (row, row - layout->stride, layout->width * sizeof *row);
}

guint32 *
orr_segment_regions (const OrrBody *body, const OrrMapAnalysis *analysis, float min_feature_size,
                     GError **error)
{
  const OrrTextureSet *textures = &body->material.maps->textures;
  int height = textures->width / 2;
  gsize n_bytes = sizeof (guint32) * textures->stride * (height + 1);
  orr_autofree guint32 *raw_labels = orr_alloc (n_bytes, error),
                       *labels = raw_labels ? orr_alloc (n_bytes, error) : nullptr;
  SegmentationJob job = { body, textures, analysis, min_feature_size, raw_labels, labels };

  if (!labels)
    return nullptr;
  orr_parallel_for (height, classify_row, &job);
  if (!orr_run_in_bands (textures->width, filter_band_by_majority, &job, error))
    return nullptr;
  orr_remove_small_components (labels, textures, analysis, min_feature_size);
  pad_labels (labels, textures);
  return g_steal_pointer (&labels);
}

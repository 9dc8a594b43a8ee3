/* The stylized shader's resolve step: from each 3 × 3 neighborhood of packed fragments (fragment.h) to a
 * color. */
#include "render/shaders/stylized/stylized-private.h"

/* The neighbor whose edge covers the most of a pixel. */
typedef struct
{
  VInt index;                      /* the neighbor's palette index */
  VFloat distance, total_distance; /* the edge lies DISTANCE / TOTAL_DISTANCE of the way to that neighbor */
  /* PRIORITY / TOTAL_DISTANCE is proportional to the neighbor's coverage of the pixel. It is multiplied by 4
   * for a change of ramp (material), which is more visible than a change of tone. */
  VFloat priority;
} NearestEdge;

/* Returns the undithered palette indices of LANES packed FRAGMENTS. */
VECTOR VInt
load_indices (const guint32 *fragments)
{
  return (VInt) v_load_uint (fragments) & 255;
}

/* Returns the pixel style's RGBA bytes from the palette COLORS. ROWS are the fragments above, at and below
 * the pixels. A pixel whose index differs from all eight neighbors' takes the most common index of its
 * 4-neighbors. The outline fills the transparent 4-neighbors of opaque pixels, which leaves no doubled
 * corners. */
VECTOR VUint
resolve_despeckled (const guint32 *const rows[3], const guint32 *colors, bool has_outline)
{
  VInt fragment = (VInt) v_load_uint (rows[1]), center = fragment & 255;
  VInt left = load_indices (rows[1] - 1), right = load_indices (rows[1] + 1), up = load_indices (rows[0]),
       down = load_indices (rows[2]);
  VInt has_equal_neighbor = (center == left) | (center == right) | (center == up) | (center == down)
                            | (center == load_indices (rows[0] - 1)) | (center == load_indices (rows[0] + 1))
                            | (center == load_indices (rows[2] - 1)) | (center == load_indices (rows[2] + 1));
  /* Transparent sides do not count, or else the silhouette would change. */
  VInt horizontal = v_select_int (left > 0, left, right), vertical = v_select_int (up > 0, up, down);
  VInt majority = v_select_int (
      (horizontal > 0) & ((left == right) | (horizontal == up) | (horizontal == down) | (vertical == 0)),
      horizontal, vertical);
  VInt index = v_select_int (has_equal_neighbor, fragment >> 8, majority);

  if (has_outline)
    index |=
        (center == 0) & ((left | right | up | down) > 0) & (index == 0) & PALETTE_INDEX (RAMP_OUTLINE, 0);
  return v_gather_uint (colors, index);
}

/* Replaces NEAREST by the edge between the fragments CENTER and NEIGHBOR where that has the higher priority.
 */
VECTOR NearestEdge
update_nearest_edge (NearestEdge nearest, VUint center, VUint neighbor)
{
  VUint index_difference = (center ^ neighbor) & 255;
  VInt is_other_ramp = index_difference >= TONES_PER_RAMP;
  VFloat distance =
      unpack_distance ((VUint) v_select_int (is_other_ramp, (VInt) (center >> 8), (VInt) (center >> 20)));
  VFloat total_distance = distance
                          + unpack_distance ((VUint) v_select_int (is_other_ramp, (VInt) (neighbor >> 8),
                                                                   (VInt) (neighbor >> 20)));
  VFloat priority = (total_distance - 2 * distance) * v_select (is_other_ramp, v_splat (4), v_splat (1));
  VInt is_nearer =
      (index_difference != 0) & (priority * nearest.total_distance > nearest.priority * total_distance);

  return (NearestEdge){ v_select_int (is_nearer, (VInt) neighbor & 255, nearest.index),
                        v_select (is_nearer, distance, nearest.distance),
                        v_select (is_nearer, total_distance, nearest.total_distance),
                        v_select (is_nearer, priority, nearest.priority) };
}

/* Like resolve_despeckled(), for the toon style. A pixel that an edge crosses is blended with the color
 * beyond the edge, by coverage. */
VECTOR VUint
resolve_antialiased (const guint32 *const rows[3], const guint32 *colors)
{
  VUint center = v_load_uint (rows[1]), color = v_gather_uint (colors, (VInt) center & 255);
  const guint32 *neighbors[] = { rows[1] - 1, rows[1] + 1, rows[0], rows[2] };
  NearestEdge edge = { (VInt) center & 255, v_splat (1), v_splat (2) };
  VUint differences = {};

#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    differences |= center ^ v_load_uint (neighbors[i]);
  if (!v_any ((differences & 255) != 0))
    return color;
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    edge = update_nearest_edge (edge, center, v_load_uint (neighbors[i]));

  VRgba inner = rgba_from_bytes (color), outer = rgba_from_bytes (v_gather_uint (colors, edge.index));
  VFloat coverage = 0.5f - edge.distance / edge.total_distance, alpha = v_mix (inner.a, outer.a, coverage);

  return rgba_to_bytes (
      (VRgba){ rgb_mix (inner.rgb, outer.rgb, coverage * outer.a / v_max (alpha, v_splat (1e-6f))), alpha });
}

/* Stores COLOR over the environment, in the batch's frame FRAME. */
static void
store_over_environment (const OrrShadingBatch *batch, int frame, VRgba color)
{
  const OrrPixels *target = &batch->targets[frame];

  if (v_any (color.a < 1))
    color.rgb =
        rgb_select (color.a < 1,
                    rgb_mix (rgb_encode (rgb_saturate (sample_environment (batch, frame)), target->depth),
                             color.rgb, color.a),
                    color.rgb);
  pixels_store (target, batch->x, batch->y, batch->n_pixels, (VRgba){ color.rgb, v_splat (1) });
}

void
orr_resolve_fragments (OrrShadingBatch *batch)
{
  const OrrStylizedShader *shader = get_stylized_shader (batch);
  const guint32 *const *frame_colors = ((const StylizedBatch *) batch)->frame_colors;
  const guint32 *rows[3] = { batch->neighborhood[0], batch->neighborhood[1], batch->neighborhood[2] };
  bool is_pixel_style = shader->is_pixel_style, has_outline = shader->outline_width > 0,
       has_environment = batch->scene->environment;
  int x = batch->x, y = batch->y, n_pixels = batch->n_pixels;

  for (int i = 0; i < batch->n_frames; i++)
    {
      int offset = i * ORR_FRAGMENT_PLANE_STRIDE;
      const guint32 *const frame_rows[3] = { rows[0] + offset, rows[1] + offset, rows[2] + offset };
      const OrrPixels *target = &batch->targets[i];
      VUint bytes = is_pixel_style ? resolve_despeckled (frame_rows, frame_colors[i], has_outline)
                                   : resolve_antialiased (frame_rows, frame_colors[i]);

      if (has_environment)
        store_over_environment (batch, i, rgba_from_bytes (bytes));
      else if (target->depth == ORR_U8)
        v_store_first (orr_pixels_get_address (target, x, y), bytes, n_pixels);
      else
        pixels_store (target, x, y, n_pixels, rgba_from_bytes (bytes));
    }
}

/* Reconstructs surface depths where antialiasing or resampling has blended the values of a depth map. */
#include "effects/depth-composite/scene.h"

constexpr int MAX_EDGE_TEXELS = 4;            /* from a pixel to either end of its depth edge */
constexpr float MIN_EDGE_STEP = 1.5f / 255;   /* per texel; above the quantization of an 8-bit map */
constexpr int EDGE_TO_SURFACE_SLOPE = 3;      /* an edge ends where the slope falls by this factor */
constexpr float MIN_RELATIVE_STEP = 1.f / 16; /* an edge ends below this fraction of the pixel's step */
constexpr int MAX_SILHOUETTE_TEXELS = 2;      /* search radius for an opaque neighbor */

/* Layer pixels per texel, at least 1. SCALE is texels per layer pixel. */
static int
get_texel_size (float scale)
{
  return scale > 0 && scale < 1 ? ceilf (1 / scale - 0.01f) : 1;
}

/* Follows the monotonic ramp from X, Y in steps of DX, DY to the surface at which its slope falls, and
 * returns that surface's depth extrapolated to X, Y; or DEPTH, the depth at X, Y, on a continuous slope. NEXT
 * is the depth one step away. The search ends at a depth difference of at most MIN_STEP or MIN_EDGE_STEP, or
 * after MAX_EDGE_TEXELS steps. */
VECTOR VFloat
extrapolate_surface_depth (const OrrDepthScene *scene, int x, int y, int dx, int dy, VFloat depth,
                           VFloat next, VFloat min_step)
{
  VFloat end = depth, direction = next - depth, step = v_abs (direction);
  VInt is_on_ramp = step > MIN_EDGE_STEP;

  for (int i = 2; i <= MAX_EDGE_TEXELS + 1 && v_any (is_on_ramp); i++)
    {
      VFloat depth_after_next = sample_background_depth (scene, x + i * dx, y + i * dy);
      VFloat next_step = v_flip_sign (depth_after_next - next, direction);
      /* A steep reversal is the far side of a thin object, not its slope. */
      VFloat slope = v_select_or_zero (step > -EDGE_TO_SURFACE_SLOPE * next_step, depth_after_next - next);

      end = v_select (is_on_ramp & (step > EDGE_TO_SURFACE_SLOPE * next_step),
                      v_saturate (next - slope * (i - 1.f)), end);
      is_on_ramp &= (step > min_step) & (next_step > MIN_EDGE_STEP);
      step = next_step;
      next = depth_after_next;
    }
  return end;
}

/* Finds the depth edge that the direction DX, DY crosses at X, Y, whose depth is DEPTH. Returns it where its
 * two depths differ more than those of EDGE, and EDGE elsewhere. */
VECTOR VDepthEdge
split_edge_along_axis (const OrrDepthScene *scene, int x, int y, int dx, int dy, VFloat depth,
                       VDepthEdge edge)
{
  VFloat previous_depth = sample_background_depth (scene, x - dx, y - dy),
         next_depth = sample_background_depth (scene, x + dx, y + dy);
  VInt is_between = (depth - previous_depth) * (next_depth - depth) > 0;

  if (!v_any (is_between))
    return edge;

  VFloat min_step = v_max (v_abs (depth - previous_depth), v_abs (next_depth - depth)) * MIN_RELATIVE_STEP;
  VFloat first = extrapolate_surface_depth (scene, x, y, -dx, -dy, depth, previous_depth, min_step),
         second = extrapolate_surface_depth (scene, x, y, dx, dy, depth, next_depth, min_step);
  VInt is_edge = is_between & (first != depth) & (second != depth)
                 & (v_abs (second - first) > v_abs (edge.second_depth - edge.first_depth));

  return (VDepthEdge){
    v_select (is_edge, first, edge.first_depth), v_select (is_edge, second, edge.second_depth),
    v_select (is_edge, v_saturate ((depth - first) / (second - first)), edge.second_coverage)
  };
}

VDepthEdge
split_depth_edge (const OrrDepthScene *scene, int x, int y, VFloat depth)
{
  VDepthEdge edge = { depth, depth, v_splat (0) };

  edge =
      split_edge_along_axis (scene, x, y, get_texel_size (scene->background_depth.scale_x), 0, depth, edge);
  return split_edge_along_axis (scene, x, y, 0, get_texel_size (scene->background_depth.scale_y), depth,
                                edge);
}

VECTOR VFloat
sample_foreground_alpha (const OrrDepthScene *scene, int x, int y)
{
  return v_saturate (stretch_load_clamped (&scene->foreground, x, y).a);
}

/* Returns the reliability of the foreground's depth map at X, Y, 0..1. That is the foreground's alpha; or, if
 * the map is coarser than the foreground, its mean with the four diagonal neighbors at TEXEL_WIDTH,
 * TEXEL_HEIGHT px, since such a map blends opaque pixels with its background value too. */
VECTOR VFloat
get_depth_confidence (const OrrDepthScene *scene, int x, int y, int texel_width, int texel_height)
{
  VFloat alpha = sample_foreground_alpha (scene, x, y);

  if (scene->foreground_depth.scale_x >= scene->foreground.scale_x
      && scene->foreground_depth.scale_y >= scene->foreground.scale_y)
    return alpha;
  for (int i = 0; i < 4; i++)
    alpha += sample_foreground_alpha (scene, x + (i & 1 ? texel_width : -texel_width),
                                      y + (i & 2 ? texel_height : -texel_height));
  return alpha / 5;
}

/* The foreground's depth, or FALLBACK where its map is transparent. The map's alpha does not weight the
 * depth. */
VECTOR VFloat
load_foreground_depth (const OrrDepthScene *scene, int x, int y, VFloat fallback)
{
  VRgba texel = stretch_load_clamped (&scene->foreground_depth, x, y);

  return v_select (texel.a > 0, v_saturate (texel.rgb.g), fallback);
}

/* On an antialiased silhouette, a depth map blends the foreground's depth with the map's background value,
 * and an outline would show through nearer background pixels. So a pixel takes the depth of its most opaque
 * neighbor. */
VFloat
sample_foreground_depth (const OrrDepthScene *scene, int x, int y, VFloat alpha)
{
  static const int directions[][2] = { { 1, 0 }, { -1, 0 },  { 0, 1 },  { 0, -1 },
                                       { 1, 1 }, { -1, -1 }, { 1, -1 }, { -1, 1 } };
  const OrrStretchSampler *map = &scene->foreground_depth, *foreground = &scene->foreground;

  if (!map->pixels)
    return v_splat (scene->default_foreground_depth);

  int texel_width = get_texel_size (MIN (map->scale_x, foreground->scale_x)),
      texel_height = get_texel_size (MIN (map->scale_y, foreground->scale_y));
  VFloat depth = load_foreground_depth (scene, x, y, v_splat (scene->default_foreground_depth));
  VFloat best_confidence = get_depth_confidence (scene, x, y, texel_width, texel_height);

  for (int radius = 1; radius <= MAX_SILHOUETTE_TEXELS; radius++)
    for (gsize i = 0; i < G_N_ELEMENTS (directions) && v_any ((alpha > 0) & (best_confidence < 1)); i++)
      {
        int neighbor_x = x + directions[i][0] * radius * texel_width,
            neighbor_y = y + directions[i][1] * radius * texel_height;
        VFloat confidence = get_depth_confidence (scene, neighbor_x, neighbor_y, texel_width, texel_height);

        if (v_any (confidence > best_confidence))
          depth = v_select (confidence > best_confidence,
                            load_foreground_depth (scene, neighbor_x, neighbor_y, depth), depth);
        best_confidence = v_max (best_confidence, confidence);
      }
  return depth;
}

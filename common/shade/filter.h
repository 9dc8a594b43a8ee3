/* The tile loop and the pixel access that the filters share. Plans and animated_param are defined in
 * core/effect.h. */
#pragma once

#include "shade/tiles.h"
#include "texture/pixel-sampler.h"

/* The part of one frame that a filter processes in one call. */
typedef struct
{
  OrrRect rect; /* at most FILTER_TILE_WIDTH × FILTER_TILE_HEIGHT, so that its scratch data stays cached */
  int frame;
  float animated_value; /* the effect's animated_param in this frame, or 0 if it has none */
  OrrPixels source, target;
} OrrFilterTile;

constexpr int FILTER_TILE_WIDTH = 512;
constexpr int FILTER_TILE_HEIGHT = 128;

/* Writes the pixels of tile->target in tile->rect. */
typedef void (*OrrFilterTileFunc) (const OrrPlan *plan, const OrrFilterTile *tile);

/* Divides each frame of REGION into filter tiles, and calls RENDER for each. */
void orr_filter_render (const OrrPlan *plan, const OrrRenderTile *region, OrrFilterTileFunc render)
    PER_ISA (orr_filter_render);
/* Like orr_filter_render(), but copies the input exactly in a frame whose animated value is 0. */
void orr_filter_render_or_copy (const OrrPlan *plan, const OrrRenderTile *region, OrrFilterTileFunc render)
    PER_ISA (orr_filter_render_or_copy);
/* Returns the maximum of the effect's animated_param over all frames. */
float orr_filter_get_max_value (const OrrPlan *plan) PER_ISA (orr_filter_get_max_value);

/* Loads LANES pixels from X, Y on. Coordinates are clamped to the view. */
VECTOR VRgba
pixels_load_clamped (const OrrPixels *pixels, int x, int y)
{
  const OrrRect *rect = &pixels->rect;

  if (x >= rect->x && x + LANES <= rect->x + rect->width)
    return pixels_load (pixels, x, CLAMP (y, rect->y, rect->y + rect->height - 1), LANES);
  return pixels_gather (pixels, v_iota (x), v_splat_int (y));
}

/* Like stretch_load(), for LANES pixels whose coordinates are clamped to the layer. */
VECTOR VRgba
stretch_load_clamped (const OrrStretchSampler *stretch, int x, int y)
{
  if (stretch->scale_x == 1 && stretch->scale_y == 1)
    return pixels_load_clamped (stretch->pixels, x, y);
  return stretch_sample (stretch, v_get_pixel_centers (x), v_splat (y + 0.5f));
}

/* Fills ROW with the pixels of SOURCE at WORD_OFFSETS, from pixels_get_word_offset(). For a long row, this is
 * faster than vector gathers. */
void orr_pixels_gather_row (const OrrPixels *row, const OrrPixels *source, const gint32 *word_offsets)
    PER_ISA (orr_pixels_gather_row);

/* Returns the color for a pixel that takes the color of REPLACEMENT but keeps the alpha of ORIGINAL. Where
 * REPLACEMENT is more transparent, the result is mixed toward ORIGINAL by the ratio of the alphas, so that
 * the color of a transparent pixel does not appear. */
VECTOR VRgb
rgb_mix_by_alpha_ratio (VRgba original, VRgba replacement)
{
  VInt is_more_transparent = replacement.a < original.a;

  if (!v_any (is_more_transparent))
    return replacement.rgb;
  return rgb_select (is_more_transparent,
                     rgb_mix (original.rgb, replacement.rgb, v_saturate (replacement.a / original.a)),
                     replacement.rgb);
}

/* The value of a grayscale data map, 0..1, read from the green channel of TEXEL. It blends toward
 * TRANSPARENT_VALUE as alpha falls. */
VECTOR VFloat
v_decode_map_value (VRgba texel, float transparent_value)
{
  VFloat value = v_saturate (texel.rgb.g), alpha = v_saturate (texel.a);

  return value * alpha + transparent_value * (1 - alpha);
}

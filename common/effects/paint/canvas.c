/* Renders the paint filter. It colors the strokes from their keys (strokes.h) into the canvas, a scratch
 * image, and then applies the last pass, the brush itself. paint.h defines plan, pass, grain and bristle. */
#include "effects/paint/paint.h"

constexpr float MAX_GRAIN_OFFSET = 0.12f;   /* the maximum change in brightness of a pixel or a stroke */
constexpr float MAX_BRISTLE_OFFSET = 0.09f; /* the maximum change in brightness of a bristle */
constexpr float MAX_RED_BLUE_SHIFT = 0.11f; /* a stroke's maximum shift between red and blue */

/* A pixel reads this fraction of the way to its stroke's origin. Below 1, the underlying image shows in the
 * stroke, magnified. */
constexpr float STROKE_OFFSET_SCALE = 0.9f;
/* A stroke crosses an edge where it differs from the pixel by more than this, summed over red, green and
 * blue. */
constexpr float EDGE_THRESHOLD = 0.16f;
/* Replaces STROKE_OFFSET_SCALE across an edge, and varies from bristle to bristle by up to the jitter. */
constexpr float EDGE_OFFSET_SCALE = 0.16f;
constexpr float EDGE_OFFSET_JITTER = 0.12f;

/* A rotated brush spans less than 3 times its size. */
constexpr int MAX_CANVAS_WIDTH = FILTER_TILE_WIDTH + 3 * PAINT_MAX_BRUSH_SIZE;
constexpr int BAND_ROWS = 32; /* rendered at a time, so that the canvas stays in the cache */

/* Returns the effect's strength, 0..1, at the pixels from X, Y on: AMOUNT, scaled by the depth map or by the
 * vertical gradient of "depth-ramp". */
VECTOR VFloat
get_strength (const PaintPlan *plan, float amount, int x, int y)
{
  const PaintArgs *args = (const PaintArgs *) plan->parent.args;
  VFloat depth;

  if (args->depth_map)
    depth = v_decode_map_value (stretch_load_clamped (&plan->depth, x, y), 1);
  else if (args->depth_ramp)
    depth = v_splat (1 - (y + 0.5f) / plan->parent.height);
  else
    return v_splat (amount);
  return amount
         * v_saturate (0.5f
                       + (depth - 0.5f)
                             * (float) (args->depth_invert ? -args->depth_contrast : args->depth_contrast));
}

/* Maps HASH to -1..1. */
VECTOR VFloat
hash_to_signed_unit (VUint hash)
{
  return v_to_float ((VInt) hash) * 0x1p-31f;
}

/* Returns the brightness offset, -1..1, of the streaks along a stroke whose direction index is DIRECTION. DX,
 * DY is the offset in px to the stroke's origin, and HASH is the hash of that origin. */
VECTOR VFloat
get_bristle_brightness (const PaintPlan *plan, VInt direction, VFloat dx, VFloat dy, VUint hash)
{
  const OrrStrokes *strokes = &plan->strokes;
  VFloat across =
      v_select (direction != 0, dx * strokes->bristle_frequency_x[1] + dy * strokes->bristle_frequency_y[1],
                dx * strokes->bristle_frequency_x[0] + dy * strokes->bristle_frequency_y[0]);
  VInt bristle_index = v_floor_int (across), bristle = bristle_index + (VInt) (hash & 255);

  return v_mix (v_lookup (plan->bristles, bristle & (MAX_LANES - 1)),
                v_lookup (plan->bristles, (bristle + 1) & (MAX_LANES - 1)),
                across - v_to_float (bristle_index));
}

/* A vector of pixel coordinates or offsets. */
typedef struct
{
  VInt x, y;
} PaintPoint;

/* The offset from each pixel, from X, Y on, to the origin that KEY holds. */
VECTOR PaintPoint
get_origin_offset (VInt key, int x, int y)
{
  return (PaintPoint){ stroke_get_offset (key, v_iota (x)),
                       stroke_get_offset (key >> STROKE_COORD_BITS, v_splat_int (y)) };
}

/* The coordinates of the pixels from X, Y on, plus SCALE * OFFSET. */
VECTOR PaintPoint
add_scaled_offset (PaintPoint offset, VFloat scale, int x, int y)
{
  return (PaintPoint){ v_iota (x) + v_round (v_to_float (offset.x) * scale),
                       y + v_round (v_to_float (offset.y) * scale) };
}

/* The input of the last pass. All planes have the same rectangle and stride, so one index serves them all. */
typedef struct
{
  OrrPlane red, green, blue, alpha, strength;
} PaintCanvas;

VECTOR VRgba
canvas_load (const PaintCanvas *canvas, gssize index)
{
  return (VRgba){ { v_load (canvas->red.data + index), v_load (canvas->green.data + index),
                    v_load (canvas->blue.data + index) },
                  v_load (canvas->alpha.data + index) };
}

VECTOR void
canvas_store (const PaintCanvas *canvas, gssize index, VRgb color, VFloat alpha)
{
  v_store (canvas->red.data + index, color.r);
  v_store (canvas->green.data + index, color.g);
  v_store (canvas->blue.data + index, color.b);
  v_store (canvas->alpha.data + index, alpha);
}

VECTOR gssize
canvas_get_index (const PaintCanvas *canvas, int x, int y)
{
  return plane_get_address (&canvas->red, x, y) - canvas->red.data;
}

/* Fills CANVAS with SOURCE plus per-pixel noise, scaled by CANVAS's strength plane. Used when there are no
 * stroke passes. */
static void
fill_canvas_with_noise (const PaintArgs *args, OrrPixels source, PaintCanvas canvas)
{
  ORR_EACH_SPAN (canvas.red.rect, x, y, n_pixels)
    {
      gssize index = canvas_get_index (&canvas, x, y);
      VRgba pixel = pixels_load_clamped (&source, x, y);
      VFloat brightness_offset =
          MAX_GRAIN_OFFSET
          * hash_to_signed_unit (v_hash (v_splat_uint (orr_hash (args->parent.seed, y)), v_iota (x)));

      canvas_store (&canvas, index,
                    rgb_add (pixel.rgb, rgb_gray (brightness_offset * (float) args->grain
                                                  * v_load (canvas.strength.data + index))),
                    pixel.a);
    }
}

/* For each pixel of a row, the word offsets in the source of two candidate colors. STROKE is near the
 * stroke's origin. EDGE is near the pixel, and is used where the stroke crosses an edge, so that small
 * features survive. The strength scales both distances, which smears where a cross-fade would show two
 * images. */
typedef struct
{
  gint32 stroke[MAX_CANVAS_WIDTH + MAX_LANES], edge[MAX_CANVAS_WIDTH + MAX_LANES];
} PaintSourceOffsets;

/* Fills OFFSETS for ROW from its KEYS. Also stores each pixel's brightness offset in CANVAS's green plane and
 * its red-blue shift in the red plane, for store_stroke_colors(). */
static void
compute_source_offsets (const PaintPlan *restrict plan, OrrPixels source, const float *keys,
                        PaintCanvas canvas, OrrRect row, PaintSourceOffsets *restrict offsets)
{
  ORR_EACH_SPAN (row, x, y, n_pixels)
    {
      gssize index = canvas_get_index (&canvas, x, y);
      VInt key = (VInt) v_load_uint (keys + (x - row.x));
      PaintPoint offset = get_origin_offset (key, x, y);
      VUint hash = v_hash (v_splat_uint (plan->seed), key & ((1 << 2 * STROKE_COORD_BITS) - 1));
      VFloat bristle =
          get_bristle_brightness (plan, stroke_get_direction (&plan->strokes, key, key >> STROKE_COORD_BITS),
                                  v_to_float (offset.x), v_to_float (offset.y), hash);
      VFloat strength = v_load (canvas.strength.data + index), grain = strength * plan->grain;
      PaintPoint stroke = add_scaled_offset (offset, strength * STROKE_OFFSET_SCALE, x, y),
                 edge = add_scaled_offset (
                     offset, strength * (EDGE_OFFSET_SCALE + EDGE_OFFSET_JITTER * bristle), x, y);

      v_store_uint (offsets->stroke + (x - row.x),
                    (VUint) pixels_get_word_offset (&source, stroke.x, stroke.y));
      v_store_uint (offsets->edge + (x - row.x), (VUint) pixels_get_word_offset (&source, edge.x, edge.y));
      v_store (canvas.green.data + index,
               grain * (MAX_GRAIN_OFFSET * hash_to_signed_unit (hash) + MAX_BRISTLE_OFFSET * bristle));
      v_store (canvas.red.data + index, grain * MAX_RED_BLUE_SHIFT * hash_to_signed_unit (hash << 12));
    }
}

/* Writes one row of CANVAS: the color from STROKE, or from EDGE across an edge, plus the offsets that
 * compute_source_offsets() left in CANVAS. STROKE and EDGE are the row's gathered candidate colors. */
static void
store_stroke_colors (OrrPixels source, OrrPixels stroke, OrrPixels edge, PaintCanvas canvas)
{
  ORR_EACH_SPAN (stroke.rect, x, y, n_pixels)
    {
      gssize index = canvas_get_index (&canvas, x, y);
      VRgba pixel = pixels_load_clamped (&source, x, y);
      VRgb color = rgb_mix_by_alpha_ratio (pixel, pixels_load (&stroke, x, y, n_pixels));
      VInt crosses_edge =
          v_abs (color.r - pixel.rgb.r) + v_abs (color.g - pixel.rgb.g) + v_abs (color.b - pixel.rgb.b)
          > EDGE_THRESHOLD;
      VFloat brightness_offset = v_load (canvas.green.data + index),
             red_blue_shift = v_load (canvas.red.data + index);

      color = rgb_select (crosses_edge, rgb_mix_by_alpha_ratio (pixel, pixels_load (&edge, x, y, n_pixels)),
                          color);
      canvas_store (&canvas, index,
                    rgb_add (color, (VRgb){ brightness_offset + red_blue_shift, brightness_offset,
                                            brightness_offset - red_blue_shift }),
                    pixel.a);
    }
}

/* Fills CANVAS with the colors of the strokes that KEYS identify. */
static void
fill_canvas_with_strokes (const PaintPlan *plan, OrrPixels source, OrrPlane keys, PaintCanvas canvas)
{
  const OrrRect rect = canvas.red.rect;
  OrrColor scratch[2][MAX_CANVAS_WIDTH];
  PaintSourceOffsets offsets;

  for (OrrRect row = { rect.x, rect.y, rect.width, 1 }; row.y < rect.y + rect.height; row.y++)
    {
      const OrrPixels stroke = orr_pixels_wrap (scratch[0], row, source.depth),
                      edge = orr_pixels_wrap (scratch[1], row, source.depth);

      compute_source_offsets (plan, source, plane_get_address (&keys, row.x, row.y), canvas, row, &offsets);
      orr_pixels_gather_row (&stroke, &source, offsets.stroke);
      orr_pixels_gather_row (&edge, &source, offsets.edge);
      store_stroke_colors (source, stroke, edge, canvas);
    }
}

/* Blends CANVAS's color at each of TAPS from INDEX over PIXEL, in order, if it is brighter than the result so
 * far. The tap's opacity goes from 1 at a SOFTNESS of 0 to its luma at a SOFTNESS of 1. */
VECTOR VRgb
blend_taps (const OrrTaps *taps, const PaintCanvas *canvas, gssize index, VRgba pixel, float softness)
{
  VRgb color = pixel.rgb;
  VFloat current_intensity = rgb_get_luma (color);

  for (int i = 0; i < taps->n_taps; i++)
    {
      VRgb tap =
          rgb_mix_by_alpha_ratio ((VRgba){ color, pixel.a },
                                  canvas_load (canvas, index + taps->y[i] * canvas->red.stride + taps->x[i]));
      VFloat intensity = rgb_get_luma (tap),
             opacity = v_select_or_zero (intensity > current_intensity,
                                         1 - softness + softness * v_saturate (intensity));

      color = rgb_mix (color, tap, opacity);
      current_intensity = v_mix (current_intensity, intensity, opacity);
    }
  return color;
}

/* Renders BAND, some rows of a tile. KEYS is read only if the plan has strokes. */
static void
render_band (const PaintPlan *plan, OrrFilterTile band, const OrrPlane *keys)
{
  const PaintArgs *args = (const PaintArgs *) plan->parent.args;
  const float softness = args->softness;
  const OrrRect rect = orr_rect_dilate (band.rect, plan->taps.kernel_extent);
  g_auto (OrrPlane) red = orr_plane_new (rect), green = orr_plane_new (rect), blue = orr_plane_new (rect);
  g_auto (OrrPlane) alpha = orr_plane_new (rect), strength = orr_plane_new (rect);
  const PaintCanvas canvas = { red, green, blue, alpha, strength };

  ORR_EACH_SPAN (rect, x, y, n_pixels)
    v_store (plane_get_address (&canvas.strength, x, y), get_strength (plan, band.animated_value, x, y));
  if (plan->has_strokes)
    fill_canvas_with_strokes (plan, band.source, *keys, canvas);
  else
    fill_canvas_with_noise (args, band.source, canvas);
  ORR_EACH_SPAN (band.rect, x, y, n_pixels)
    {
      gssize index = canvas_get_index (&canvas, x, y);
      VRgba pixel = canvas_load (&canvas, index);

      pixel.rgb = rgb_mix (pixel.rgb, blend_taps (&plan->taps, &canvas, index, pixel, softness),
                           v_load (canvas.strength.data + index));
      pixels_store (&band.target, x, y, n_pixels, pixel);
    }
}

void
orr_paint_render_tile (const OrrPlan *parent, const OrrFilterTile *tile)
{
  const PaintPlan *plan = (const PaintPlan *) parent;
  g_auto (OrrPlane) keys =
      plan->has_strokes ? orr_strokes_compute_keys (&plan->strokes, &tile->source,
                                                    orr_rect_dilate (tile->rect, plan->taps.kernel_extent),
                                                    plan->grain, plan->seed)
                        : (OrrPlane){};

  ORR_EACH_TILE (rect, tile->rect, FILTER_TILE_WIDTH,
                 plan->taps.kernel_extent.height < BAND_ROWS / 4 ? BAND_ROWS : FILTER_TILE_HEIGHT)
    render_band (plan, (OrrFilterTile){ rect, tile->frame, tile->animated_value, tile->source, tile->target },
                 &keys);
}

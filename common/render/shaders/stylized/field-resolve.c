#include "render/shaders/stylized/field-resolve.h"
#include "render/shaders/stylized/palette.h"

/* The limit of the silhouette field's change per pixel. A larger change is a discontinuity in the interior,
 * and not an edge. */
constexpr float MAX_SILHOUETTE_GRADIENT = 3;
constexpr float OUTLINE_WIDTH = 0.009f; /* of the diameter */

/* One field at a vector of pixels and at their four neighbors. */
typedef struct
{
  VFloat center, left, right, up, down;
} FieldStencil;

/* The members of VToneFields (scene/volumes/volume.h), with their neighbors where resolve needs them. */
typedef struct
{
  FieldStencil level, silhouette, accent;
  VFloat highlight_distance;
} ToneFieldStencils;

OrrFieldPalette
orr_field_palette_new (const OrrShadingBatch *batch)
{
  const OrrScene *scene = batch->scene;
  const guint32 *colors = orr_get_frame_colors (batch, 0);
  float diameter = scene->camera.params.diameter;
  OrrFieldPalette palette = { scene->style.style,
                              scene->style.dither,
                              scene->style.outline ? MAX (OUTLINE_WIDTH * diameter, 1) : 0,
                              { scene->body.volume->tones.n_tones },
                              orr_color_unpack (colors[ORR_VOLUME_ACCENT_INDEX]),
                              orr_color_unpack (colors[PALETTE_INDEX (RAMP_OUTLINE, 0)]) };

  for (int i = 0; i < palette.tones.n_tones; i++)
    orr_tone_ramp_set (&palette.tones, i, orr_color_unpack (colors[ORR_VOLUME_TONES_INDEX + i]));
  return palette;
}

/* Loads PLANE around BATCH's pixels, in the batch's frame FRAME. */
VECTOR FieldStencil
load_stencil (const OrrShadingBatch *batch, int frame, OrrFieldPlane plane)
{
  int offset = (frame * ORR_N_FIELD_PLANES + plane) * ORR_FRAGMENT_PLANE_STRIDE;
  const float *row = (const float *) batch->neighborhood[1] + offset;

  return (FieldStencil){ v_load (row), v_load (row - 1), v_load (row + 1),
                         v_load ((const float *) batch->neighborhood[0] + offset),
                         v_load ((const float *) batch->neighborhood[2] + offset) };
}

VECTOR VFloat
get_neighbor_min (FieldStencil stencil)
{
  return v_min (v_min (stencil.left, stencil.right), v_min (stencil.up, stencil.down));
}

VECTOR VFloat
get_neighbor_max (FieldStencil stencil)
{
  return v_max (v_max (stencil.left, stencil.right), v_max (stencil.up, stencil.down));
}

/* The center, clamped to its neighbors' range, which removes isolated extremes. */
VECTOR VFloat
despeckle_field (FieldStencil stencil)
{
  return v_min (v_max (stencil.center, get_neighbor_min (stencil)), get_neighbor_max (stencil));
}

/* The gradient's magnitude, by central differences. Never 0. */
VECTOR VFloat
get_gradient (FieldStencil stencil)
{
  return 0.5f * v_sqrt (v_square (stencil.right - stencil.left) + v_square (stencil.down - stencil.up))
         + 1e-6f;
}

/* The largest absolute difference between the center and a neighbor. Unlike the gradient, it is large on a
 * ridge, where dithering would leave isolated pixels. */
VECTOR VFloat
get_max_difference (FieldStencil stencil)
{
  return v_max (get_neighbor_max (stencil) - stencil.center, stencil.center - get_neighbor_min (stencil));
}

/* Returns the lightest color of PALETTE's ramp. */
VECTOR VRgb
get_highlight_color (const OrrFieldPalette *palette)
{
  return rgb_splat (orr_tone_ramp_get (&palette->tones, palette->tones.n_tones - 1));
}

/* Returns a palette color with an alpha of 1, or transparent black. X and Y are the first pixel's
 * coordinates, which align the dither pattern. */
VECTOR VRgba
resolve_pixel_style (const OrrFieldPalette *palette, const ToneFieldStencils *fields, int x, int y)
{
  VFloat tone =
      v_quantize_level (ORR_STYLE_PIXEL, despeckle_field (fields->level), get_max_difference (fields->level),
                        v_get_dither_offsets (x, y, palette->dither));
  VRgb color = rgb_select (despeckle_field (fields->accent) > 0, rgb_splat (palette->accent_color),
                           tone_ramp_lookup (&palette->tones, v_truncate (tone)));
  VInt is_opaque = despeckle_field (fields->silhouette) > 0, is_highlight = fields->highlight_distance > 0;

  if (palette->outline_width > 0)
    {
      color = rgb_select (is_opaque, color, rgb_splat (palette->outline_color));
      is_opaque = get_neighbor_max (fields->silhouette) > 0;
    }
  color = rgb_select (is_highlight, get_highlight_color (palette), color);
  return rgba_premultiply ((VRgba){ color, v_select_or_zero (is_opaque | is_highlight, v_splat (1)) });
}

/* Returns the antialiased color, with straight alpha. */
VECTOR VRgba
resolve_toon_style (const OrrFieldPalette *palette, const ToneFieldStencils *fields)
{
  VFloat gradient = v_min (get_gradient (fields->silhouette), v_splat (MAX_SILHOUETTE_GRADIENT));
  VRgb color = tone_ramp_interpolate (
      &palette->tones, v_quantize_toon_level (fields->level.center, get_gradient (fields->level)));

  color = rgb_mix (color, rgb_splat (palette->accent_color),
                   v_get_coverage (fields->accent.center / get_gradient (fields->accent)));
  if (palette->outline_width > 0)
    color = rgb_mix (rgb_splat (palette->outline_color), color,
                     v_get_coverage (fields->silhouette.center / gradient - palette->outline_width));
  return rgba_unpremultiply (rgba_over_color (
      rgba_premultiply ((VRgba){ color, v_get_coverage (fields->silhouette.center / gradient) }),
      get_highlight_color (palette), v_get_coverage (fields->highlight_distance)));
}

void
orr_resolve_tone_fields (const OrrShadingBatch *batch, const OrrFieldPalette *palette)
{
  for (int i = 0; i < batch->n_frames; i++)
    {
      ToneFieldStencils fields = { load_stencil (batch, i, ORR_PLANE_LEVEL),
                                   load_stencil (batch, i, ORR_PLANE_SILHOUETTE),
                                   load_stencil (batch, i, ORR_PLANE_ACCENT),
                                   load_stencil (batch, i, ORR_PLANE_HIGHLIGHT).center };

      pixels_store (&batch->targets[i], batch->x, batch->y, batch->n_pixels,
                    palette->style == ORR_STYLE_PIXEL
                        ? resolve_pixel_style (palette, &fields, batch->x, batch->y)
                        : resolve_toon_style (palette, &fields));
    }
}

/* Draws the toon and pixel styles' rings, from the bands of ring-bands.h. */
#pragma once

#include "render/shaders/stylized/stylized-private.h"
#include "render/visibility.h"

/* A narrower ring gap, in pixels along the minor axis, is omitted. */
constexpr float MIN_GAP_WIDTH = 0.5f;

/* Returns the tone of the ring band at RADIUS, in body radii, darkened in the body's shadow.
 * PIXELS_PER_RADIUS converts radial distances to pixels. */
VECTOR IndexedFragment
shade_ring_bands (const CelContext *context, VFloat radius, VFloat pixels_per_radius)
{
  const OrrRingBands *bands = &context->shader->ring_bands;
  const OrrScene *scene = context->scene;
  IndexedFragment tones = fragment_from_index (0);
  VInt band = {};

  for (int i = 1; i < bands->n_bands; i++)
    {
      band -= radius > bands->edges[i];
      tones.tone_distance = v_min (tones.tone_distance, v_abs (radius - bands->edges[i]) * pixels_per_radius);
    }
  tones.index = tones.dithered_index = (int) TONE_BASE + v_round (v_lookup (bands->tone_offsets, band));
  if (scene->body.material.is_lit && scene->sun.params.strength > 0)
    {
      float penumbra_pixels = 4 + 0.03f * context->shader->radius;
      VFloat visibility = get_visibility_past_body (context->interaction->ring.position,
                                                    context->frame->sun_direction, scene->camera.pixel_size);

      fragment_shift_tone (&tones, (0.5f - visibility) * penumbra_pixels, v_splat_int (-3));
    }
  return fragment_assign_ramp (tones, v_splat_int (RAMP_RING), TONE_NIGHT, TONE_LIGHT);
}

/* Sets LIGHTING's far_rings and near_rings: the halves behind and in front of the body's center. */
static inline void
draw_rings (CelLighting *lighting, const CelContext *context)
{
  const OrrStylizedShader *shader = context->shader;
  const OrrRingBands *bands = &shader->ring_bands;
  V3 position = context->interaction->ring.position, pole = v3_splat (context->frame->body.basis.y);
  float n_dot_v = orr_clamp_grazing_cosine (context->frame->body.basis.y.z),
        gap_width = bands->gap_end - bands->gap_start;
  VFloat radius = v_sqrt (v3_dot (position, position));
  /* Measured perpendicular to the bands, on screen. */
  VFloat pixels_per_radius = shader->radius * radius
                             / v_max (v_sqrt (v_square (position.x - position.z * pole.x / n_dot_v)
                                              + v_square (position.y - position.z * pole.y / n_dot_v)),
                                      v_splat (1e-6f));
  FilledShape rings = { v_min (radius - bands->edges[0], bands->edges[bands->n_bands] - radius)
                            * pixels_per_radius,
                        shade_ring_bands (context, radius, pixels_per_radius) };

  /* The gap is widened to over a pixel, or else it would be dotted. */
  if (gap_width * shader->radius * fabsf (n_dot_v) > MIN_GAP_WIDTH)
    rings.signed_distance = v_min (
        rings.signed_distance, v_abs (radius - (bands->gap_start + bands->gap_end) / 2) * pixels_per_radius
                                   - v_max (gap_width * pixels_per_radius / 2, v_splat (0.56f)));
  if (!shader->is_pixel_style)
    rings = add_outline (rings, 0.7f * shader->outline_width);
  lighting->far_rings = (FilledShape) { mask_distance (position.z <= 0, rings.signed_distance), rings.fill };
  lighting->near_rings = (FilledShape) { mask_distance (position.z > 0, rings.signed_distance), rings.fill };
}

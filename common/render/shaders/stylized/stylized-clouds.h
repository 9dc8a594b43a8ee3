/* Draws the toon and pixel styles' clouds and lightning from ORR_PREFILTERED_NIGHT_CLOUD. */
#pragma once

#include "render/shaders/stylized/cumulus.h"
#include "render/shaders/stylized/prefilter.h"
#include "render/shaders/stylized/stylized-private.h"

constexpr float CLOUD_TONE_BIAS = 0.45f; /* the sun sets later at the clouds' altitude */
constexpr float CLOUD_GROWTH = 0.018f;   /* radii that a cloud's edge moves, at an evolution amount of 1 */

/* Converts the cloud fields of one frame to distances. */
typedef struct
{
  float gain;              /* multiplies the field of the clouds' shapes */
  float scale;             /* pixels for each unit of a field */
  float growth_weights[2]; /* px; of the two modes in get_cloud_growth() */
} CloudDecoder;

/* Returns the decoder for BATCH's frame FRAME. */
VECTOR CloudDecoder
create_cloud_decoder (const OrrShadingBatch *batch, int frame)
{
  const OrrStylizedShader *shader = get_stylized_shader (batch);
  const OrrBody *body = &batch->scene->body;
  float phase = (float) batch->frames[frame].index / batch->scene->n_frames,
        parabola = 4 * phase * (1 - phase);
  float amplitude = orr_has_growing_clouds (body)
                        ? CLOUD_GROWTH * shader->radius * MIN ((float) body->evolution.params.amount, 1.5f)
                        : 0;

  /* The number of cumulus clouds already follows their density. The weights approximate sin 2πt and sin² πt.
   */
  return (CloudDecoder) {
    orr_uses_cumulus (body) ? batch->frames->body.terraform_amount : get_cloud_density (batch),
    ORR_CLOUD_FIELD_RANGE * shader->min_feature_size,
    { amplitude * 2.6f * parabola * (1 - 2 * phase), amplitude * parabola * parabola }
  };
}

/* Returns the pixels by which the clouds have grown at TEXEL. The noise in its byte 0 decides which clouds
 * form while others dissolve. */
VECTOR VFloat
get_cloud_growth (const CloudDecoder *decoder, VRgba texel)
{
  VFloat noise = 2 * texel.rgb.r - 1;

  return noise * decoder->growth_weights[0] + (1.6f * noise * noise - 0.7f) * decoder->growth_weights[1];
}

/* Returns the approximate signed distance to a cloud's edge at TEXEL, in pixels and positive inside. */
VECTOR VFloat
get_cloud_distance (const CloudDecoder *decoder, FilteredTexel texel)
{
  VRgba bytes = unpack_texel (texel);

  return ((bytes.a + bytes.rgb.b * (1 / 256.f)) * decoder->gain - ORR_CLOUD_THRESHOLD) * decoder->scale
         + get_cloud_growth (decoder, bytes);
}

/* Darkens TONES where clouds shadow the day side in the batch's frame FRAME. */
VECTOR void
shade_cloud_shadows (IndexedFragment *tones, const StylizedBatch *self, int frame)
{
  CloudDecoder decoder = create_cloud_decoder (&self->parent, frame);

  decoder.gain *= orr_mix (0.7f, 1.12f, self->parent.scene->body.clouds.params.shadows);
  fragment_shift_tone (
      tones, v_min (get_cloud_distance (&decoder, self->shadow_texels[frame]), self->lighting.day_distance),
      v_splat_int (-1));
}

/* Draws the flashes of EMITTERS over CLOUD, on the night side. */
VECTOR IndexedFragment
draw_lightning (const StylizedBatch *self, const OrrEmitterState *emitters, IndexedFragment cloud)
{
  VInt is_night = self->lighting.day_distance < 0;

  if (emitters->n_flashes == 0 || !v_any (is_night))
    return cloud;

  VFloat intensity = v_sqrt (orr_get_lightning_intensity (emitters, self->parent.interaction.hit.normal));
  float scale = 0.06f * get_stylized_shader (&self->parent)->radius;
  IndexedFragment flash =
      draw_shape ((FilledShape) { (intensity - 0.55f) * scale,
                                  fragment_from_index (PALETTE_INDEX (RAMP_ACCENT, ACCENT_LIGHTNING)) },
                  fragment_from_index (PALETTE_INDEX (RAMP_CLOUD, TONE_SHADE)));

  return draw_shape (
      (FilledShape) { mask_distance (is_night & (intensity > 0), (intensity - 0.2f) * scale), flash }, cloud);
}

/* Draws the clouds over each frame's body fragment. A cloud is one tone darker on its underside or, if it has
 * none, on the side that faces away from the sun. */
static inline void
draw_clouds (StylizedBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  bool is_cumulus = orr_uses_cumulus (&batch->scene->body);
  IndexedFragment unshadowed =
      quantize_light_level (self, v_splat (CLOUD_TONE_BIAS), v_splat (0), v_splat (TONE_BASE));
  FilteredTexel texels[ORR_MAX_BATCH_FRAMES];

  sample_clouds (batch, &batch->interaction.cloud_footprint, texels);
  for (int i = 0; i < batch->n_frames; i++)
    {
      CloudDecoder decoder = create_cloud_decoder (batch, i);
      VRgba bytes = unpack_texel (texels[i]);
      VFloat distance = get_cloud_distance (&decoder, texels[i]);
      VFloat shade_distance =
          is_cumulus
              ? (ORR_CLOUD_THRESHOLD - bytes.rgb.g) * decoder.scale - get_cloud_growth (&decoder, bytes)
              : get_cloud_distance (&decoder, self->shadow_texels[i]) - 1.7f * distance;
      IndexedFragment tones = unshadowed;

      fragment_shift_tone (&tones, v_min (shade_distance, self->lighting.day_distance), v_splat_int (-1));
      tones = fragment_assign_ramp (tones, v_splat_int (RAMP_CLOUD), TONE_NIGHT, TONE_BASE);
      self->body_fragments[i] = draw_shape (
          (FilledShape) { distance, draw_lightning (self, &batch->frames[i].body.emitters, tones) },
          self->body_fragments[i]);
    }
}

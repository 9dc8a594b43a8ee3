#include "render/modulation.h"

void
orr_sample_waves (const OrrShadingBatch *batch, float min_feature_size, VFloat *waves)
{
  const OrrTextureSet *textures = &batch->scene->body.evolution.waves;
  const SurfaceInteraction *interaction = &batch->interaction;
  VFloat length =
      v_max (get_footprint_length (textures, interaction->hit.normal.z, batch->scene->camera.pixel_size),
             get_footprint_length (textures, v_splat (1), 2 * min_feature_size));
  Footprint footprint;
  FilteredTexel texels[ORR_MAX_BATCH_FRAMES];

  footprint.n_taps = 1;
  footprint.taps[0] =
      compute_texture_tap (textures, interaction->surface_footprint.lon_lat, length, v_splat_int (65535));
  orr_sample_frames (textures, ORR_MODULATION_SLOT, &footprint, batch->surface_offsets, batch->n_frames,
                     texels);
  for (int i = 0; i < batch->n_frames; i++)
    waves[i] = sum_modulation_fields (texels[i], batch->frames[i].body.evolution.wave_weights);
}

/* Returns the 8.8 fixed-point CHANNEL plus CHANGE, of which 1 is the full range, clamped. */
VECTOR VUint
add_to_channel (VUint channel, VFloat change)
{
  return (VUint) v_clamp_int ((VInt) channel + v_round (change * (255 * 256)), 0, 65535);
}

void
orr_boil_surface (const OrrShadingBatch *batch, FilteredTexel *texels)
{
  const OrrGranuleMap *granules = &batch->scene->body.evolution.granules;
  FilteredTexel fields[ORR_MAX_BATCH_FRAMES];

  sample_surface_textures (batch, &granules->textures, ORR_MODULATION_SLOT, fields);
  for (int i = 0; i < batch->n_frames; i++)
    {
      VFloat change = sum_modulation_fields (fields[i], batch->frames[i].body.evolution.granule_weights);
      VRgb stored = unpack_texel (texels[i]).rgb;
      /* The slope halfway through the change is exact for a parabola. */
      VFloat brightness = stored.r + stored.g + stored.b + change * (0.5f * granules->range);
      VRgb color_change = rgb_scale (
          rgb_add (rgb_splat (granules->slope), rgb_scale_uniform (granules->slope_gradient, brightness)),
          change);
      VUint even = (VUint) texels[i].even, odd = (VUint) texels[i].odd;

      texels[i] = (FilteredTexel){
        (VUint16) (add_to_channel (even & 0xffff, color_change.r)
                   | add_to_channel (even >> 16, color_change.b) << 16),
        (VUint16) (add_to_channel (odd & 0xffff, color_change.g) | (odd & 0xffff0000)),
      };
    }
}

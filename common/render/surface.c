#include "render/surface.h"

/* The view-space depth by which the seabed's sample is displaced, in radii. */
constexpr float SEABED_PARALLAX = 3 * 0.09f;
/* The least that the waves leave of the stored glow, so that melt never goes black. */
constexpr float MIN_GLOW_FACTOR = 0.12f;

VFloat
orr_sample_seabed (const OrrShadingBatch *batch, int frame)
{
  const OrrBody *body = &batch->scene->body;
  V3 position = batch->interaction.hit.position;
  Footprint footprint;
  FilteredTexel texel;

  position.z -= SEABED_PARALLAX;
  footprint_init_isotropic (&footprint, get_surface_mapping (body, &batch->frames[frame].body), position,
                            get_surface_footprint_length (&batch->interaction, batch->scene));
  orr_sample_frames (body->material.textures, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, &footprint,
                     &batch->surface_offsets[frame], 1, &texel);
  return unpack_texel (texel).rgb.b;
}

bool
orr_sample_emission (const OrrShadingBatch *batch, OrrTextureSlot slot, VRgb *emission)
{
  OrrColor sensitivity = batch->scene->body.evolution.glow_sensitivity;
  bool is_modulated = slot == ORR_TEXTURE_EMISSION_CLOUD && glow_is_modulated (batch);
  FilteredTexel texels[ORR_MAX_BATCH_FRAMES];
  VFloat waves[ORR_MAX_BATCH_FRAMES];
  VUint color_bits = {};

  sample_surface (batch, slot, texels);
  for (int i = 0; i < batch->n_frames; i++)
    color_bits |= (VUint) texels[i].even | (VUint) texels[i].odd << 16;
  if (!v_any (color_bits != 0))
    return false;
  if (is_modulated)
    orr_sample_waves (batch, 0, waves);
  for (int i = 0; i < batch->n_frames; i++)
    {
      VRgb stored = unpack_texel (texels[i]).rgb;

      if (is_modulated)
        {
          VRgb factors = { v_max (1 + waves[i] * sensitivity.r, v_splat (MIN_GLOW_FACTOR)),
                           v_max (1 + waves[i] * sensitivity.g, v_splat (MIN_GLOW_FACTOR)),
                           v_max (1 + waves[i] * sensitivity.b, v_splat (MIN_GLOW_FACTOR)) };

          stored = rgb_scale (rgb_multiply (stored, factors),
                              v_splat (batch->frames[i].body.evolution.glow_scale));
        }
      emission[i] = decode_texel_color (stored);
    }
  return true;
}

void
orr_sample_cloud_opacity (const OrrShadingBatch *batch, const Footprint *footprint,
                          VFloat opacities[ORR_CLOUD_SAMPLE_COUNT])
{
  float density = get_cloud_density (batch);
  int n_frames = batch->n_frames;

  if (batch->cloud_reads)
    orr_sample_advected_opacity (&batch->scene->body.evolution.cloud_opacity, footprint, batch->cloud_reads,
                                 opacities);
  else
    {
      FilteredTexel texels[ORR_MAX_BATCH_FRAMES];

      sample_clouds (batch, footprint, texels);
      for (int i = 0; i < n_frames; i++)
        opacities[i] = unpack_texel (texels[i]).a;
    }
  for (int i = 0; i < n_frames; i++)
    opacities[i] = v_min (opacities[i] * density, v_splat (1));
}

/* Decodes sampled texels into the surface's material properties. Batches are defined in render/shader.h. */
#pragma once

#include "render/modulation.h"
#include "shade/sepia.h"

typedef struct
{
  VRgb albedo;     /* linear */
  VFloat specular; /* 1 on open water */
} SurfaceReflectance;

/* The pattern that lies below the water of a material with a seabed, 0..1, in the batch's frame FRAME. */
VFloat orr_sample_seabed (const OrrShadingBatch *batch, int frame) PER_ISA (orr_sample_seabed);

/* Fills TEXELS from ORR_TEXTURE_ALBEDO_SPECULAR for each of BATCH's frames, including a star's boiling. */
VECTOR void
sample_reflectance (const OrrShadingBatch *batch, FilteredTexel *texels)
{
  sample_surface (batch, ORR_TEXTURE_ALBEDO_SPECULAR, texels);
  if (surface_is_boiling (batch))
    orr_boil_surface (batch, texels);
}

/* Decodes TEXEL, from ORR_TEXTURE_ALBEDO_SPECULAR in the batch's frame FRAME. Adds the seabed under water,
 * and turns the albedo sepia as the terraform amount falls. */
VECTOR SurfaceReflectance
decode_reflectance (const OrrShadingBatch *batch, int frame, FilteredTexel texel)
{
  float terraform_amount = batch->frames[frame].body.terraform_amount;
  VRgba stored = unpack_texel (texel);

  if (batch->scene->body.material.has_seabed && v_any (stored.a > 0))
    stored.rgb = rgb_add (stored.rgb, rgb_scale_uniform ((OrrColor) { 0.16f, 0.26f, 0.18f },
                                                         stored.a * orr_sample_seabed (batch, frame)));
  /* The stored square root is close enough to the sRGB curve for the sepia formula. */
  if (terraform_amount < 1)
    stored.rgb = rgb_sepia (stored.rgb, 1 - terraform_amount);
  return (SurfaceReflectance) { decode_texel_color (stored.rgb), stored.a };
}

/* Returns the slopes in TEXEL, from ORR_TEXTURE_SLOPE_HEIGHT_BIOME, times RELIEF. They fall to 0 as SPECULAR
 * reaches 1, since water is level whatever the height map holds. */
VECTOR VSlope
decode_slopes (FilteredTexel texel, float relief, VFloat specular)
{
  VRgba stored = unpack_texel (texel);
  VFloat scale = v_max_zero (1 - 1.02f * specular) * relief;

  return (VSlope) { decode_texel_slope (stored.rgb.r) * scale, decode_texel_slope (stored.rgb.g) * scale };
}

/* Fills EMISSION, for each of BATCH's frames, with the linear emission of either emission texture SLOT,
 * before the glow amount. Returns false, and may leave EMISSION unset, if it is 0 in every lane and frame. */
bool orr_sample_emission (const OrrShadingBatch *batch, OrrTextureSlot slot, VRgb *emission)
    PER_ISA (orr_sample_emission);

/* The length of the array that orr_sample_cloud_opacity() needs. */
constexpr int ORR_CLOUD_SAMPLE_COUNT = 2 * ORR_MAX_BATCH_FRAMES;

/* Fills OPACITIES, for each of BATCH's frames, with the clouds' opacity at FOOTPRINT, as for sample_clouds().
 * It includes their density, and is clamped to 1. */
void orr_sample_cloud_opacity (const OrrShadingBatch *batch, const Footprint *footprint,
                               VFloat opacities[ORR_CLOUD_SAMPLE_COUNT]) PER_ISA (orr_sample_cloud_opacity);

/* The factor from orr_sample_emission() to radiance. It is proportional to the terraform amount. */
VECTOR float
get_emission_gain (const OrrShadingBatch *batch)
{
  return batch->scene->body.material.params.glow * batch->frames->body.terraform_amount;
}

/* Reads the fields that make glow pulse and a star boil (scene/evolution.h). They are 0 in the loop's first
 * frame. Each function that fills an array fills one element for each frame of BATCH (render/shader.h), whose
 * rays must hit the body. */
#pragma once

#include "render/shader.h"

VECTOR bool
glow_is_modulated (const OrrShadingBatch *batch)
{
  return batch->scene->body.evolution.has_modulated_glow;
}

VECTOR bool
surface_is_boiling (const OrrShadingBatch *batch)
{
  return batch->scene->body.evolution.is_boiling;
}

/* Fills WAVES with a smooth field that travels over the surface, with a mean of 0 and a typical magnitude of
 * ½. Detail below MIN_FEATURE_SIZE, in radii, is removed. One of the predicates above must hold. */
void orr_sample_waves (const OrrShadingBatch *batch, float min_feature_size, VFloat *waves)
    PER_ISA (orr_sample_waves);

/* Adds the change of a boiling surface's granules to TEXELS, from ORR_TEXTURE_ALBEDO_SPECULAR. */
void orr_boil_surface (const OrrShadingBatch *batch, FilteredTexel *texels) PER_ISA (orr_boil_surface);

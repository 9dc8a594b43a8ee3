/* A copy of one texture's alpha channel, laid out so that one 32-bit load fetches the four texels of a
 * bilinear tap. It gives the same values as the texture, at less than half the cost. */
#pragma once

#include "texture/sampler.h"

typedef struct
{
  guint16 *pairs; /* at each index of the texture set: that texel's alpha, and then that of the one below */
  int stride;
} OrrAlphaPlane;

/* Copies the alpha of the texture SLOT, on the thread pool. Fails when out of memory. */
[[nodiscard]] bool orr_alpha_plane_init (OrrAlphaPlane *plane, const OrrTextureSet *textures,
                                         OrrTextureSlot slot, GError **error) PER_ISA (orr_alpha_plane_init);

static inline void
orr_alpha_plane_clear (OrrAlphaPlane *plane)
{
  g_clear_pointer (&plane->pairs, orr_free);
}

/* Fills VALUES[i] with the alpha, 0..1, filtered over FOOTPRINT and displaced by element i of READS. */
void orr_alpha_plane_sample (const OrrAlphaPlane *plane, const Footprint *footprint,
                             const TextureReads *reads, VFloat *values) PER_ISA (orr_alpha_plane_sample);

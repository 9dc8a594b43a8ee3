/* Modulation textures: texture sets whose one slot holds four signed fields, one in each byte. A weighted sum
 * of the fields makes a surface change without moving it (scene/evolution.h). */
#pragma once

#include "texture/sampler.h"

constexpr int ORR_N_MODULATION_FIELDS = 4;
constexpr OrrTextureSlot ORR_MODULATION_SLOT = ORR_TEXTURE_ALBEDO_SPECULAR;

/* The fine detail of a star's surface. Field 0 is the detail that the surface map has at each texel, and the
 * others are that of other parts of the map. All are 0 in dark spots. */
typedef struct
{
  OrrTextureSet textures; /* with the layout of the surface's, so that one Footprint addresses both */
  /* The change of the stored surface color for a field value of 1 is SLOPE + SLOPE_GRADIENT × brightness,
   * where brightness is the sum of the stored channels, 0..3. That follows a curved color ramp. */
  OrrColor slope, slope_gradient;
  float range; /* the change of brightness for a field value of 1 */
} OrrGranuleMap;

/* Both functions use the thread pool, and fail when out of memory. Clear the texture set even then. */

/* Fills WAVES with the cosine and the sine part of a broad wave, and then of a fine one. Their fronts are
 * irregular, and travel as the weights of a pair rotate. */
[[nodiscard]] bool orr_bake_waves (OrrTextureSet *waves, guint32 seed, GError **error)
    PER_ISA (orr_bake_waves);

/* Extracts GRANULES from the ORR_TEXTURE_ALBEDO_SPECULAR slot of SURFACE. */
[[nodiscard]] bool orr_granule_map_init (OrrGranuleMap *granules, const OrrTextureSet *surface,
                                         GError **error) PER_ISA (orr_granule_map_init);

/* Returns the byte that stores VALUE, clamped to −1..1. */
VECTOR VUint
encode_modulation_field (VFloat value)
{
  return (VUint) (128 + v_round (v_clamp (value, -1, 1) * 127));
}

/* Returns the sum of the fields in TEXEL, each in −1..1, times WEIGHTS. */
VECTOR VFloat
sum_modulation_fields (FilteredTexel texel, const float weights[ORR_N_MODULATION_FIELDS])
{
  VRgba stored = unpack_texel (texel);

  return (stored.rgb.r * weights[0] + stored.rgb.g * weights[1] + stored.rgb.b * weights[2]
          + stored.a * weights[3] - (weights[0] + weights[1] + weights[2] + weights[3]) * (128 / 255.f))
         * (255 / 127.f);
}

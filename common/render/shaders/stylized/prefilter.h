/* Converts a body's maps to smooth scalar fields whose level sets are the stylized shapes. The shapes' edges
 * stay smooth under magnification and stable under minification. */
#pragma once

#include "render/shaders/stylized/map-analysis.h"
#include "scene/scene.h"

/* The slots of the prefiltered textures. The first two hold the weights of four surface regions
 * (map-analysis.h) each. */
constexpr OrrTextureSlot ORR_PREFILTERED_REGIONS_0_3 =
    ORR_TEXTURE_ALBEDO_SPECULAR; /* a weight in each byte */
constexpr OrrTextureSlot ORR_PREFILTERED_REGIONS_4_7 = ORR_TEXTURE_NIGHT_EMISSION;
/* Bytes 0 and 1: east and north slopes, centered on ½. Byte 2: the seabed, the light of melt on the ground,
 * or else the light level's noise in the lower half of the range and dark lines in the upper half. Byte 3:
 * the glow. */
constexpr OrrTextureSlot ORR_PREFILTERED_RELIEF_GLOW = ORR_TEXTURE_SLOPE_HEIGHT_BIOME;
/* Night emission or the noise of growing clouds in byte 0, and the lit tops of cumulus clouds in byte 1.
 * Clouds, whose gradients are small, have 16 bits in bytes 2 and 3. */
constexpr OrrTextureSlot ORR_PREFILTERED_NIGHT_CLOUD = ORR_TEXTURE_EMISSION_CLOUD;

/* The fields' values at the shapes' edges, when the relief, glow and cloud amounts are 1. */
constexpr float ORR_SLOPE_THRESHOLD = 0.16f;
constexpr float ORR_LINE_THRESHOLD = 0.5f;
constexpr float ORR_TONE_NOISE_CENTER = 0.21f;
constexpr float ORR_EMISSION_THRESHOLD = 0.3f; /* the brightest tone starts at about twice this */
constexpr float ORR_MELT_LIGHT_THRESHOLD = 0.5f;
constexpr float ORR_CLOUD_THRESHOLD = 0.45f;
/* A cloud field changes by 1 over this many minimum feature sizes: exactly for cumulus clouds, else roughly.
 */
constexpr float ORR_CLOUD_FIELD_RANGE = 8;

/* Whether noise perturbs the light level: granules on an emissive body, and in the pixel style, low-frequency
 * noise that makes the bands look hand-drawn. */
static inline bool
orr_uses_tone_noise (const OrrScene *scene, const OrrMapAnalysis *analysis)
{
  const OrrMaterial *material = &scene->body.material;

  return analysis->uses_biomes
         && (!material->is_lit || (scene->style.style == ORR_STYLE_PIXEL && material->has_relief))
         && !material->has_seabed && !analysis->has_melt && scene->sun.params.strength > 0
         && material->params.pattern != ORR_PATTERN_PANELS && material->params.pattern != ORR_PATTERN_DIAGRAM;
}

/* Whether the thin, dark lines of a generated surface are drawn. Seas, sand, gas, craters, belts, panels and
 * glowing cracks have other details instead, and a small sprite has no room for them. */
static inline bool
orr_uses_lines (const OrrScene *scene, const OrrMapAnalysis *analysis)
{
  constexpr float MAX_PIXEL_SIZE = 1 / 36.f; /* radii */
  const OrrMaterial *material = &scene->body.material;

  return analysis->uses_biomes && material->has_relief && !material->has_seabed
         && scene->sun.params.strength > 0
         && (material->params.pattern == ORR_PATTERN_TERRAIN || material->params.pattern == ORR_PATTERN_DUST)
         && !analysis->has_sediment && analysis->highland_region < 0 && analysis->water_fraction < 0.04f
         && material->params.brdf != ORR_BRDF_GAS && !(material->has_glow && !analysis->glow.is_night_only)
         && scene->camera.pixel_size <= MAX_PIXEL_SIZE;
}

/* Initializes PREFILTERED from the maps of SCENE's body; clear it even on failure. Detail below
 * MIN_FEATURE_SIZE, in radii, is removed. Adapts SCENE's clouds and their advection to the shapes that are
 * drawn. Uses the thread pool. */
[[nodiscard]] bool orr_prefilter_textures (OrrTextureSet *prefiltered, OrrScene *scene,
                                           const OrrMapAnalysis *analysis, float min_feature_size,
                                           GError **error) PER_ISA (orr_prefilter_textures);

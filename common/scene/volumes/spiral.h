/* The disc of a galaxy, baked face-on into textures that serve every frame. */
#pragma once

#include "scene/volumes/disc-view.h"
#include "texture/texture-2d.h"
#include "world/world-params.h"

typedef struct
{
  /* Realistic style, RGBA8: the square roots of the old and the young stars' light, dust, and H II regions.
   * Other styles, RG16: a brightness, and a value that exceeds ½ inside the silhouette. */
  OrrTexture2D disc;
  /* Toon and pixel styles only, RG16: a value that exceeds ½ inside the H II regions, and dust. */
  OrrTexture2D gas;
} OrrSpiralTextures;

/* The silhouette channel's value at and beyond the rim. */
constexpr float ORR_MIN_SPIRAL_SILHOUETTE = 0.45f;

/* Generates TEXTURES at a resolution that suits VIEW. TEXTURES must be zeroed on entry; clear both of its
 * members, even on failure. */
[[nodiscard]] bool orr_spiral_bake (OrrSpiralTextures *textures, const OrrWorldParams *world, OrrStyle style,
                                    const OrrDiscView *view, GError **error) PER_ISA (orr_spiral_bake);

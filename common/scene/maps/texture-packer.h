/* Quantizes a map source's rows into the channels of a texture set. */
#pragma once

#include "scene/maps/map-source.h"
#include "texture/texture-set.h"

/* Initializes and fills TEXTURES, on the thread pool; clear them even on failure. Sets *MAX_GLOW to a linear
 * upper bound of the glow map. */
[[nodiscard]] bool orr_pack_textures (const OrrMapSource *source, OrrTextureSet *textures, float *max_glow,
                                      GCancellable *cancellable, GError **error) PER_ISA (orr_pack_textures);

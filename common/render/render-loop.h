/* The loop over pixels and frames that every shader runs in. */
#pragma once

#include "render/shader.h"

/* Writes every pixel of TILE (core/effect.h), in each of its frames. Thread-safe, and the result does not
 * depend on how the image is tiled. */
void orr_render_tile (const OrrShader *shader, const OrrRenderTile *tile) PER_ISA (orr_render_tile);

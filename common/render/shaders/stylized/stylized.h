/* The toon and pixel styles' shader for a solid body. */
#pragma once

#include "render/shader.h"

/* The map width, in texels, that suits a body of DIAMETER pixels. Finer detail would be blurred away. */
static inline int
orr_get_stylized_map_width (double diameter)
{
  return CLAMP (4.5 * diameter, 192, 1024);
}

/* Returns a shader for SCENE, which must outlive it; or nullptr on failure. Its textures and palette are
 * derived from MAPS, which it does not keep: the body's own maps, or the same at another width. Uses the
 * thread pool. */
[[nodiscard]] OrrShader *orr_stylized_shader_new (const OrrScene *scene, OrrSurfaceMaps *maps, GError **error)
    PER_ISA (orr_stylized_shader_new);

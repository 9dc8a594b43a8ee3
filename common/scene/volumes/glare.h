/* The light that a lens scatters around a bright source: a low-resolution convolution that serves every
 * frame. */
#pragma once

#include "scene/volumes/disc-view.h"
#include "texture/texture-2d.h"

/* Returns the source's mean intensity at COORDS, about 0..1. */
typedef VFloat (*OrrIntensityFunc) (gconstpointer data, VDiscCoords coords);

/* Fills GLARE from the source INTENSITY_FUNC, which lies inside the unit circle. Free it with
 * orr_texture_2d_clear(). */
[[nodiscard]] bool orr_glare_bake (OrrTexture2D *glare, OrrIntensityFunc intensity_func, gconstpointer data,
                                   GError **error) PER_ISA (orr_glare_bake);

/* Returns the glare at COORDS: the intensity of a wide, uniform source, and 0 outside the unit circle. */
VECTOR VFloat
sample_glare (const OrrTexture2D *glare, VDiscCoords coords)
{
  return texture_2d_sample_rg16 (glare, 0.5f + 0.5f * coords.x, 0.5f + 0.5f * coords.y).first
         * v_smoothstep (1, 0.5f, v_square (coords.x) + v_square (coords.y));
}

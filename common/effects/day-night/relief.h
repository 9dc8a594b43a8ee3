/* Shading and cast shadows from a height map. */
#pragma once

#include "texture/pixel-sampler.h"
#include "texture/plane.h"

/* A height map as a grid of cells. A cell is one pixel for layers up to 1920 px, and larger beyond that. */
typedef struct
{
  OrrPlane heights;   /* in cells; free its data with orr_free */
  int cell_size;      /* px */
  float height_range; /* maximum minus minimum height, in cells */
} OrrRelief;

/* Resamples the height map MAP for a layer of WIDTH × HEIGHT. MAX_HEIGHT is the height of white, in pixels.
 * RELIEF must be zeroed beforehand. Fails if out of memory. */
[[nodiscard]] bool orr_relief_init (OrrRelief *relief, const OrrBuffer *map, int width, int height,
                                    float max_height, GError **error) PER_ISA (orr_relief_init);

/* Returns the factor on sunlight, 1 on flat unshadowed ground, for the cells that cover the pixels of RECT.
 * The plane has cell coordinates. SUN is a unit vector toward the sun, y up. SHADE_SLOPES includes diffuse
 * shading, and SHADOW_OPACITY is the fraction of sunlight that a shadow removes. */
[[nodiscard]] OrrPlane orr_relief_compute_sunlight (const OrrRelief *relief, OrrRect rect, OrrVec3 sun,
                                                    bool shade_slopes, float shadow_opacity)
    PER_ISA (orr_relief_compute_sunlight);

/* Below this sine of the sun's elevation, compute_diffuse() becomes wrap lighting, so that it stays bounded.
 */
constexpr float RELIEF_MIN_SUN_SINE = 0.5f;

/* Returns Lambert's law for the unit vectors NORMAL and SUN, normalized to 1 on flat ground, so that flat
 * ground gets the full sun color at any hour. */
VECTOR VFloat
compute_diffuse (V3 normal, OrrVec3 sun)
{
  return v_max_zero (1 + (v3_dot_uniform (normal, sun) - sun.z) * (1 / MAX (sun.z, RELIEF_MIN_SUN_SINE)));
}

/* Interpolates SUNLIGHT, from orr_relief_compute_sunlight(), at the pixels from X, Y on. A vector of pixels
 * spans no more cells than v_lookup() can index. */
VECTOR VFloat
sample_relief_sunlight (const OrrRelief *relief, const OrrPlane *sunlight, int x, int y)
{
  if (relief->cell_size == 1)
    return v_load (plane_get_address (sunlight, x, y));

  float cells_per_pixel = 1.f / relief->cell_size, cell_y = (y + 0.5f) * cells_per_pixel + 0.5f;
  VFloat cell_x = v_get_pixel_centers (x) * cells_per_pixel + 0.5f;
  VInt column = v_truncate (cell_x), index = column - column[0];
  const float *above = plane_get_address (sunlight, column[0] - 1, (int) cell_y - 1),
              *below = above + sunlight->stride;
  VFloat fraction_x = cell_x - v_to_float (column);

  return v_mix (v_mix (v_lookup (above, index), v_lookup (above + 1, index), fraction_x),
                v_mix (v_lookup (below, index), v_lookup (below + 1, index), fraction_x),
                v_splat (cell_y - (int) cell_y));
}

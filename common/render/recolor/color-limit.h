/* Limits the number of colors in a pixel-style shader's frames. It works on rendered pixels, and so covers
 * the sky too, whose colors are in no ramp. */
#pragma once

#include "core/ramp-set.h"
#include "render/shader.h"
#include "shade/oklab.h"

/* The colors that are kept. */
typedef struct
{
  int n_colors; /* 0 if there is no limit */
  OrrPackedColor colors[ORR_MAX_COLORS];
  OrrOklab coordinates[ORR_MAX_COLORS];
} OrrColorLimit;

/* Chooses the colors of SHADER's frames to keep: at most MAX_COLORS, including the opaque BACKGROUND if that
 * is not nullptr. Fails if the background and the explicit colors in use exceed MAX_COLORS. Uses the thread
 * pool. */
[[nodiscard]] bool orr_color_limit_init (OrrColorLimit *limit, const OrrShader *shader, int max_colors,
                                         const OrrColor *background, GCancellable *cancellable,
                                         GError **error) PER_ISA (orr_color_limit_init);

/* Returns the kept color that is nearest to COLOR. LIMIT must have colors. */
OrrPackedColor orr_color_limit_map (const OrrColorLimit *limit, OrrPackedColor color)
    PER_ISA (orr_color_limit_map);
/* Replaces the color of each visible pixel of the rendered TILE by orr_color_limit_map(). */
void orr_color_limit_apply (const OrrColorLimit *limit, const OrrRenderTile *tile)
    PER_ISA (orr_color_limit_apply);

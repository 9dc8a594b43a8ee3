/* Bakes a scene into the textures of a kit: a planet exported for a game engine to render (io/kit.h). */
#pragma once

#include "io/kit.h"
#include "scene/scene.h"

/* Creates KIT's equirectangular maps, at the first frame's terraform amount. REQUEST must describe the world
 * and user maps that BODY was built from. Uses the thread pool. */
[[nodiscard]] bool orr_kit_bake_maps (OrrKit *kit, const OrrBody *body, OrrMapRequest request, GError **error)
    PER_ISA (orr_kit_bake_maps);
/* Creates KIT's ORR_KIT_LIGHT texture, a table of the lighting terms in FRAME. */
[[nodiscard]] bool orr_kit_bake_light (OrrKit *kit, const OrrScene *scene, const OrrFrameState *frame,
                                       GError **error) PER_ISA (orr_kit_bake_light);

/* Returns the height above the surface that the lighting table covers, in body radii. Never 0, so that the
 * table's last column is empty space. */
static inline float
orr_kit_get_halo_height (const OrrBody *body)
{
  return (float) MAX (body->outer_radius - 1, 1e-3);
}

/* The is_sensitive predicates of the planet's parameters: each tells whether a parameter is active, that is,
 * can affect the result. All take resolved arguments, in which no value is auto. "Passes" are the extra
 * outputs of render/shaders/aov.h. */
#pragma once

#include "effects/planet/args.h"

/* Defines the predicate NAME. EXPRESSION may use `args`, `planet` (the same, as OrrPlanetArgs), `scene`,
 * `appearance`, `material` and `maps`. */
#define CONDITION(name, expression)                                                                          \
  static inline bool name (const OrrArgs *args)                                                              \
  {                                                                                                          \
    const OrrPlanetArgs *planet = (const OrrPlanetArgs *) args;                                              \
    const OrrSceneParams *scene = &planet->scene;                                                            \
    const OrrAppearance *appearance = &scene->body.appearance;                                               \
    [[maybe_unused]] const OrrMaterialParams *material = &appearance->material;                              \
    [[maybe_unused]] const OrrUserMaps *maps = &scene->body.maps;                                            \
    return (expression);                                                                                     \
  }

/* Whether the world generates MAP, and no user's surface replaces it. */
static inline bool
shows_generated_map (const OrrPlanetArgs *planet, OrrMapSet map)
{
  return !planet->scene.body.maps.surface && (orr_world_get_maps (&planet->world.params) & map);
}

CONDITION (uses_size, planet->uses_size)
CONDITION (is_solid, orr_planet_is_solid (planet))
CONDITION (is_lit, orr_planet_is_lit (planet))
CONDITION (can_terraform, orr_planet_can_terraform (planet))
CONDITION (has_sun, is_lit (args) && scene->sun.strength > 0)
CONDITION (has_passes, is_solid (args) && planet->has_passes)
CONDITION (has_rings, is_solid (args) && appearance->rings.amount > 0)
CONDITION (has_plumes, is_solid (args) && appearance->emitters.plumes > 0)
CONDITION (has_sky, is_solid (args) && scene->environment.brightness > 0)
CONDITION (can_move_sun, has_sun (args) && orr_args_have_motion (args))
/* The rim light and a star's flares take the atmosphere's color. */
CONDITION (uses_air_color, (is_solid (args) && appearance->atmosphere.density > 0)
                               || (has_sun (args) && material->rim > 0)
                               || (has_plumes (args) && !is_lit (args)))
/* Stylized panels have no glint, and in the pixel style no relief. */
CONDITION (has_stylized_panels, material->pattern == ORR_PATTERN_PANELS && planet->world.is_stylized)

/* Relief, glint, glow and clouds each have two predicates. The amount parameter is active if some map
 * supplies the feature. The map parameter (uses_*_map) is active if the amount is nonzero, or if it is unset,
 * since setting it makes an auto amount nonzero. */
CONDITION (can_shade_surface, has_sun (args) || (is_lit (args) && has_passes (args)))
CONDITION (can_show_relief,
           can_shade_surface (args) && !(has_stylized_panels (args) && args->style.style == ORR_STYLE_PIXEL))
CONDITION (has_slopes, can_show_relief (args)
                           && (maps->height || maps->normal || shows_generated_map (planet, ORR_MAP_HEIGHT)))
/* A normal map replaces the height map's slopes, but not the seabed that it holds. */
CONDITION (uses_height_map,
           can_show_relief (args)
               && (material->has_seabed || (!maps->normal && (!maps->height || material->relief > 0))))
CONDITION (uses_normal_map, can_show_relief (args) && (!maps->normal || material->relief > 0))

CONDITION (has_water,
           has_sun (args) && !orr_planet_is_barren (planet)
               && (maps->specular
                   || (shows_generated_map (planet, ORR_MAP_SPECULAR) && !has_stylized_panels (args))))
CONDITION (uses_specular_map,
           can_shade_surface (args) && (!maps->specular || material->glint > 0 || material->relief > 0))

CONDITION (can_glow, is_solid (args) && !orr_planet_is_barren (planet))
CONDITION (has_glow_source, maps->glow || shows_generated_map (planet, ORR_MAP_GLOW))
CONDITION (uses_night_map,
           can_glow (args) && can_shade_surface (args) && (!maps->night || material->glow > 0))
CONDITION (uses_glow_map, can_glow (args) && (!maps->glow || material->glow > 0))
CONDITION (has_emission,
           !is_solid (args)
               || (can_glow (args) && (has_glow_source (args) || (maps->night && can_shade_surface (args)))))
CONDITION (has_sunlit_glow, is_lit (args) && can_glow (args) && has_glow_source (args) && material->glow > 0)

CONDITION (can_have_clouds, is_lit (args) && !orr_planet_is_barren (planet))
CONDITION (has_cloud_source,
           can_have_clouds (args)
               && (maps->clouds || (orr_world_get_maps (&planet->world.params) & ORR_MAP_CLOUDS)))
CONDITION (uses_cloud_map, can_have_clouds (args) && (!maps->clouds || appearance->clouds.density > 0))
CONDITION (has_clouds, has_cloud_source (args) && appearance->clouds.density > 0)
CONDITION (has_sunlit_clouds, has_clouds (args) && has_sun (args))
CONDITION (can_move_clouds, has_clouds (args) && orr_args_have_motion (args))

CONDITION (has_modulated_glow, appearance->evolution.glow != ORR_GLOW_STEADY && can_glow (args)
                                   && has_glow_source (args) && material->glow > 0)
/* Without spin, evolution also replaces the cross-fade of "flow". */
CONDITION (can_evolve, is_solid (args) && orr_args_have_motion (args)
                           && (has_clouds (args) || has_modulated_glow (args)
                               || appearance->evolution.surface != ORR_SURFACE_RIGID
                               || (material->flow > 0 && scene->body.spin == 0)))

#undef CONDITION

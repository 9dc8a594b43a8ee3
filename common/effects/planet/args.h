/* The arguments of the effects that render a planet, and their parameter tables. An argument that is "auto"
 * gets its value from the effect's resolve hook (core/effect.h). */
#pragma once

#include "effects/planet/world-params.h"
#include "scene/scene.h"

/* The screen direction that green encodes in the normal output. */
typedef enum : int
{
  ORR_NORMAL_Y_UP,
  ORR_NORMAL_Y_DOWN,
} OrrNormalDirection;

typedef struct
{
  OrrWorldArgs world;
  OrrSceneParams scene; /* the resolve hook fills the fields that no parameter is bound to */
  int size;             /* px: the frame's width and height, where those are auto */
  bool uses_size;       /* set by the resolve hook: the width or the height was auto */
  double terraform;     /* 0 is a sepia surface without clouds or glow, and 1 shows the maps unchanged */
  bool has_passes;      /* also output the albedo, normals, emission and clouds (render/shaders/aov.h) */
  OrrNormalDirection normal_y;
} OrrPlanetArgs;

/* "size" and "frames". */
extern const OrrParam orr_planet_frame_params[] PER_ISA (orr_planet_frame_params);
/* Orientation, motion, light, atmosphere and the user's maps. */
extern const OrrParam orr_planet_params[] PER_ISA (orr_planet_params);
/* The parameters that apply to rendered frames but not to an exported kit: evolution, the animation of
 * "terraform", the frame's shape, the camera's orbit, the sky and the extra outputs. */
extern const OrrParam orr_planet_scene_params[] PER_ISA (orr_planet_scene_params);

/* The resolve hook: replaces every auto value in PARENT, an OrrPlanetArgs, and sets its derived fields. */
void orr_planet_resolve (OrrArgs *parent) PER_ISA (orr_planet_resolve);

/* The remaining functions take resolved arguments. */

/* Whether the body has a surface, unlike a black hole, a galaxy or a comet. */
static inline bool
orr_planet_is_solid (const OrrPlanetArgs *args)
{
  return args->scene.body.appearance.volume == ORR_VOLUME_NONE;
}

/* Whether the body is solid and reflects sunlight, unlike a star. */
static inline bool
orr_planet_is_lit (const OrrPlanetArgs *args)
{
  return orr_planet_is_solid (args) && args->scene.body.appearance.material.brdf != ORR_BRDF_EMISSIVE;
}

/* Whether "terraform" applies: the body is lit, and is not a gas giant. */
static inline bool
orr_planet_can_terraform (const OrrPlanetArgs *args)
{
  return orr_planet_is_lit (args) && args->scene.body.appearance.material.brdf != ORR_BRDF_GAS;
}

/* Whether "terraform" is 0 in every frame, which removes clouds, glow and glint. */
static inline bool
orr_planet_is_barren (const OrrPlanetArgs *args)
{
  const OrrArgs *parent = &args->world.parent;

  return orr_planet_can_terraform (args) && args->terraform == 0 && !(parent->ramp && parent->ramp_to > 0);
}

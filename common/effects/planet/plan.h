/* The plan (the prepared, immutable render state; core/effect.h) of the effects that render a planet: a scene
 * and its shaders. */
#pragma once

#include "effects/planet/args.h"
#include "render/recolor/color-limit.h"

typedef struct
{
  OrrPlan parent;
  OrrScene scene;
  OrrShader *beauty_shader;  /* for output 0, the lit color */
  OrrShader *aov_shader;     /* for the other outputs; nullptr if there are none */
  OrrColorLimit color_limit; /* of output 0 */
} OrrPlanetPlan;

/* The prepare, clear, render and describe_ramps hooks of OrrEffect. PARENT is an OrrPlanetPlan whose
 * arguments are an OrrPlanetArgs. */
[[nodiscard]] bool orr_planet_prepare (OrrPlan *parent, const OrrContext *context, GError **error)
    PER_ISA (orr_planet_prepare);
void orr_planet_clear (OrrPlan *parent) PER_ISA (orr_planet_clear);
void orr_planet_render (const OrrPlan *parent, const OrrRenderTile *tile) PER_ISA (orr_planet_render);
[[nodiscard]] OrrRampSet *orr_planet_describe_ramps (const OrrPlan *parent, GCancellable *cancellable)
    PER_ISA (orr_planet_describe_ramps);

/* Returns the argument "ramps" of ARGS, which is empty in the realistic style; or nullptr if it is invalid.
 */
[[nodiscard]] OrrRampSet *orr_planet_read_ramps (const OrrArgs *args, GError **error)
    PER_ISA (orr_planet_read_ramps);

/* Arbitrary output variables: a solid body's unlit components, for an engine that does its own lighting. */
#pragma once

#include "render/shader.h"

/* The images that each frame can have. The values are indices into OrrPlan.outputs (core/effect.h). */
typedef enum : int
{
  ORR_AOV_BEAUTY, /* the lit image, which another shader renders */
  ORR_AOV_ALBEDO,
  ORR_AOV_NORMAL, /* in view space */
  ORR_AOV_EMISSION,
  ORR_AOV_CLOUDS,
  ORR_N_AOVS
} OrrAov;

/* Returns a shader for every output but ORR_AOV_BEAUTY. SCENE must outlive it. If NORMAL_Y_IS_DOWN, green
 * points down in the normals. */
[[nodiscard]] OrrShader *orr_aov_shader_new (const OrrScene *scene, bool normal_y_is_down)
    PER_ISA (orr_aov_shader_new);

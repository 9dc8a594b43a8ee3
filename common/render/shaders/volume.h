/* The shaders for a scene whose body is a volume. */
#pragma once

#include "render/shader.h"

/* Returns the shader for the style of SCENE, whose body must be a volume. SCENE must outlive it. */
[[nodiscard]] OrrShader *orr_volume_shader_new (const OrrScene *scene) PER_ISA (orr_volume_shader_new);

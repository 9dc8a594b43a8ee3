/* The realistic style's shader for a solid body. */
#pragma once

#include "render/shader.h"

/* SCENE must outlive the shader. Free it with orr_shader_free(). */
[[nodiscard]] OrrShader *orr_realistic_shader_new (const OrrScene *scene) PER_ISA (orr_realistic_shader_new);

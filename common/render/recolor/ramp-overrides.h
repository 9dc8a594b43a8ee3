/* Replaces the automatic colors of a toon or pixel shader by the user's ramps (core/ramp-set.h), and finds
 * the tones that its frames use. */
#pragma once

#include "core/ramp-set.h"
#include "render/shader.h"

/* Completes the palette of the new SHADER: applies GIVEN, whose entries must exist in the style's palette,
 * and fills in the reported ramps, except for is_used. May use the thread pool. */
void orr_shader_apply_ramps (OrrShader *shader, const OrrRampSet *given) PER_ISA (orr_shader_apply_ramps);

/* Returns a copy of SHADER's reported ramps, with is_used set from the frames that orr_scan_frames() takes.
 * The result is incomplete if CANCELLABLE is cancelled. */
[[nodiscard]] OrrRampSet *orr_shader_describe_ramps (const OrrShader *shader, GCancellable *cancellable)
    PER_ISA (orr_shader_describe_ramps);

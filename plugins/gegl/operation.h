/* The GEGL operation of a filter. */
#pragma once

#include "core/effect.h"

/* Registers the operation of EFFECT, unless another copy of the module has done so. */
void orr_operation_register (const OrrEffect *effect);

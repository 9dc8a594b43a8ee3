/* Declares every effect's descriptor. meson.build generates ORR_EFFECT_LIST and compiles each effect's file.
 */
#pragma once

#include "effect-list.h"
#include "simd/color.h"

#define ORR_DECLARE_EFFECT(name) extern const OrrEffect orr_##name##_effect PER_ISA (orr_##name##_effect);
ORR_EFFECT_LIST (ORR_DECLARE_EFFECT)

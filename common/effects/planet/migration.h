/* Migrates the worlds that version 1.0 stored, in format 1. */
#pragma once

#include "core/overrides.h"
#include "simd/isa.h"

/* The migrate_format_1 hook (core/effect.h) of an effect whose arguments start with OrrWorldArgs. */
void orr_world_migrate_format_1 (OrrOverrides *overrides) PER_ISA (orr_world_migrate_format_1);

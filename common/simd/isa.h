/* Symbol names for code that is compiled once per instruction set. */
#pragma once

#include "core/effect.h"

/* Follows the declaration of each function or table NAME that is compiled per instruction set (ISA), and
 * appends the ISA to its symbol. Omitting it fails at link time. */
#define PER_ISA(name) __asm__ (G_STRINGIFY (__USER_LABEL_PREFIX__) #name "_" G_STRINGIFY (ORR_ISA))

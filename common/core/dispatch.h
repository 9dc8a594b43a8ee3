/* Run-time selection of the kernels: the vectorized rendering code, which is compiled once per instruction
 * set. */
#pragma once

#include "core/effect.h"

/* The entry points of one instruction set's kernels. effects/registry.c defines one for each. */
typedef struct
{
  const char *isa;                 /* "baseline", "avx2" or "avx512" */
  const OrrEffect *const *effects; /* nullptr-terminated */
  /* Composites PIXELS over the color BACKGROUND in place, within RECT. */
  void (*composite_background) (const OrrPixels *pixels, OrrRect rect, OrrColor background);
} OrrKernels;

/* Returns the kernels that the environment variable ORRERY_ISA names, if this processor supports them, and
 * otherwise those of its widest instruction set. The choice is made once. */
const OrrKernels *orr_get_kernels (void);
/* Returns the effect called NAME, or nullptr. */
const OrrEffect *orr_find_effect (const char *name);

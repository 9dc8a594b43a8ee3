/* The arguments of orrery-sheet. The GIMP front end implements the effect, because it reads an image's
 * layers. */
#pragma once

#include "core/args.h"

typedef struct
{
  OrrArgs parent;
  bool skip_hidden; /* omit the layers that are not visible */
} OrrSheetEffectArgs;

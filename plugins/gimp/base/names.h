/* The names under which GIMP stores the plug-in's procedures and recipes (the settings that generated an
 * image). Scripts and XCF files depend on them. */
#pragma once

#include "core/effect.h"

#define ORR_PROCEDURE_PREFIX "orrery-"

/* The name of the image parasite that holds the arguments with which EFFECT generated the image. */
[[nodiscard]] static inline char *
orr_build_recipe_parasite_name (const OrrEffect *effect)
{
  return g_strconcat (ORR_PROCEDURE_PREFIX, effect->name, "-recipe", nullptr);
}

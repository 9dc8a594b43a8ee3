/* The text templates of the files of a kit, a planet's textures and shaders for a game engine (io/kit.h).
 * They are embedded from data/shaders. */
#pragma once

#include "core/core.h"

/* Identifies a template. */
typedef enum : int
{
  ORR_KIT_TEMPLATE_SHADER_BODY, /* the code that the fragment shader and the Godot shader share */
  ORR_KIT_TEMPLATE_FRAGMENT_SHADER,
  ORR_KIT_TEMPLATE_GODOT_SHADER,
  ORR_KIT_TEMPLATE_GODOT_SCENE,
  ORR_KIT_TEMPLATE_GODOT_IMPORT, /* the import settings of one texture */
  ORR_KIT_TEMPLATE_WEB_PAGE,
  ORR_KIT_N_TEMPLATES
} OrrKitTemplate;

/* Returns the text of TEMPLATE_ID with each @NAME@ replaced by NAME's value in VARIABLES, a table of strings
 * that must have every such NAME. An @NAME@ inside a value is not expanded. */
[[nodiscard]] char *orr_kit_expand_template (OrrKitTemplate template_id, GHashTable *variables);

/* Godot 4's text format for resources and scenes. */
#pragma once

#include "core/core.h"

/* TEXT as a string literal, quotes included. */
[[nodiscard]] char *orr_godot_quote (const char *text);
/* Inserts the UID of the existing resource at PATH, if it has one, into the header of TEXT, which will
 * replace it. Scenes refer to a resource by its UID. */
void orr_godot_inherit_uid (GString *text, const char *path);
/* A normal form of the resource TEXT, which does not change when Godot loads and saves the resource, but does
 * after an edit. */
[[nodiscard]] char *orr_godot_normalize_resource (const char *text);

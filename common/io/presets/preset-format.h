/* The constants of the preset text format, which is a GKeyFile. */
#pragma once

/* The version that is written. Every earlier version is read too. */
constexpr int ORR_PRESET_FORMAT_VERSION = 2;

#define ORR_PRESET_ARGUMENTS_GROUP "Arguments"
#define ORR_PRESET_SELECTED_GROUP "Selected"   /* the catalog entries that auto selected */
#define ORR_PRESET_LAYER_GROUP_PREFIX "Layer " /* followed by the name of a layer parameter */

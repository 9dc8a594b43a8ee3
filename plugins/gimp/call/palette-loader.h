/* Loads the file of the argument "palette-file" into "palette", so that recipes and presets store its colors
 * and not its path. */
#pragma once

#include "core/overrides.h"

/* Returns the array of OrrColor in the .gpl, .hex or PNG file at PATH, or nullptr. The content decides the
 * format. */
[[nodiscard]] GArray *orr_palette_load_file (const char *path, GError **error);

/* If OVERRIDES has a "palette-file", replaces it by "palette" and the "palette-source" that selects it. A
 * relative path starts at DIRECTORY, or if that is nullptr, at the working directory. */
[[nodiscard]] bool orr_overrides_load_palette_file (OrrOverrides *overrides, const char *directory,
                                                    GError **error);

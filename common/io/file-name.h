/* The names of an export's files. The main file is the one that the user named. Its siblings are the export's
 * other files, which share its directory and its stem, the name without the extension. */
#pragma once

#include "core/core.h"

/* Whether PATH ends with EXTENSION, which includes its dot, in any letter case. */
bool orr_path_has_extension (const char *path, const char *extension);
/* Fails unless PATH has MAIN_EXTENSION or no extension. If IS_REFERENCED, other files will contain its name,
 * which must then be UTF-8. */
[[nodiscard]] bool orr_check_file_name (const char *path, const char *main_extension, bool is_referenced,
                                        GError **error);
/* Returns PATH with its MAIN_EXTENSION, if it has that, removed, and with SUFFIX and EXTENSION appended. If
 * EXTENSION is MAIN_EXTENSION, it keeps the letter case that it has in PATH. */
[[nodiscard]] char *orr_build_sibling_path (const char *path, const char *main_extension, const char *suffix,
                                            const char *extension);
/* The path of the file NAME in MAIN_PATH's directory. */
[[nodiscard]] char *orr_resolve_sibling_name (const char *main_path, const char *name);
/* Whether NAME is MAIN_PATH's stem, an optional suffix that starts with a hyphen, and one of EXTENSIONS. That
 * array starts with MAIN_PATH's extension and ends with nullptr. */
bool orr_is_sibling_name (const char *main_path, const char *const *extensions, const char *name);

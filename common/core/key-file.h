/* Reads GKeyFile text as users save it: with a byte order mark, any line ending and any letter case. */
#pragma once

#include "core/core.h"

/* The group that identifies each of Orrery's formats and its version. */
#define ORR_HEADER_GROUP "Orrery"

/* Sets an ORR_ERROR_FILE error, and returns false. */
G_GNUC_PRINTF (2, 3) bool orr_set_format_error (GError **error, const char *format, ...);

/* Maps the text file at PATH. Fails if it exceeds 1 MiB. */
[[nodiscard]] GMappedFile *orr_map_text_file (const char *path, GError **error);
/* Parses LENGTH bytes of TEXT. Returns nullptr if they are not UTF-8 or not a key file. */
[[nodiscard]] GKeyFile *orr_key_file_parse (const char *text, gsize length, GError **error);

/* The element of NAMES that equals NAME in any letter case, or nullptr. NAMES may be nullptr. */
const char *orr_strv_find_case_insensitive (char **names, const char *name);
/* The value of the key NAME in ORR_HEADER_GROUP, both in any letter case; or nullptr. */
[[nodiscard]] char *orr_key_file_get_header_value (GKeyFile *file, const char *name);

/* The confirmation dialog for replacing or removing existing files. */
#pragma once

#include "io/transaction/request.h"

/* Asks only if CHANGES, an array of OrrFileChange, affects an existing file other than MANIFEST_PATH, the
 * export's own list of its files. Fails as cancelled if the user declines, and with ORR_ERROR_FILE if there
 * is no display. */
[[nodiscard]] bool orr_confirm_file_changes (const GArray *changes, const char *manifest_path,
                                             GError **error);

/* Recognizes exports of Orrery 1.0 by their contents. That release wrote no manifest, the list of an export's
 * files (io/transaction/manifest.h), and users still have its files. */
#pragma once

#include "core/core.h"

/* Adds to NAMES, as newly allocated file names, the unmodified metadata and pages that release 1.0 exported
 * with the sprite sheet at MAIN_PATH. It implements OrrExportClass.find_release_1_0_files. */
void orr_find_release_1_0_sheet_files (const char *main_path, GPtrArray *names);
/* Likewise adds the unmodified textures, shaders and scene of the kit (io/kit.h) whose web page is at
 * MAIN_PATH. */
void orr_find_release_1_0_kit_files (const char *main_path, GPtrArray *names);

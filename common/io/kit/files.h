/* Names and writes the files of a kit, the textures and uniforms of a real-time planet (io/kit.h): a web
 * page, shaders, a Godot scene and the textures. The web page is the main file, and the others have its
 * stem. */
#pragma once

#include "io/kit.h"
#include "io/transaction/transaction.h"

/* Lists every file that a kit writes. Fails if ARGS->file, the web page's path, is missing or invalid. */
[[nodiscard]] OrrFileRequest *orr_kit_build_file_request (const OrrSheetArgs *args, GError **error);
/* Writes every file that orr_kit_build_file_request() lists into TRANSACTION, without committing it.
 * MAIN_PATH is the web page's path. */
[[nodiscard]] bool orr_kit_write_files (const OrrKit *kit, const char *main_path,
                                        OrrFileTransaction *transaction, GError **error);

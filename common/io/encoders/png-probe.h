/* Reads a PNG file's size, and detects whether Orrery wrote it, without decoding it. */
#pragma once

#include "core/core.h"

/* The properties that follow from a PNG file's first and last bytes. */
typedef struct
{
  gint64 width, height;
  bool is_exported; /* the file ends with the chunks that Orrery's PNG encoder writes */
} OrrPngProbe;

/* Fills PROBE. Returns false unless PATH is a readable PNG file. */
[[nodiscard]] bool orr_png_probe (const char *path, OrrPngProbe *probe);

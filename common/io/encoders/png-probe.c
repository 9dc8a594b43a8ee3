#include "io/encoders/png-probe.h"

constexpr int SIZE_OFFSET = 16;   /* of the width and height in the IHDR chunk */
constexpr int TRAILER_BYTES = 28; /* an IDAT chunk that holds only the zlib checksum, then IEND */

bool
orr_png_probe (const char *path, OrrPngProbe *probe)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, false, nullptr) : nullptr;
  gsize length = file ? g_mapped_file_get_length (file) : 0;
  guint32 size[2];

  if (length < SIZE_OFFSET + sizeof size + TRAILER_BYTES)
    return false;

  const char *bytes = g_mapped_file_get_contents (file);
  memcpy (size, bytes + SIZE_OFFSET, sizeof size);
  *probe = (OrrPngProbe){ GUINT32_FROM_BE (size[0]), GUINT32_FROM_BE (size[1]),
                          memcmp (bytes + length - TRAILER_BYTES, "\0\0\0\4IDAT", 8) == 0 };
  return memcmp (bytes, "\x89PNG", 4) == 0;
}

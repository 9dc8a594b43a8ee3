/* A digest guards against accidents and not against forgery, so it is the length and zlib's two checksums,
 * which are several times faster than GLib's hashes. */
#include "io/transaction/digest.h"
#include "io/encoders/encoder.h"
#include "io/file-system.h"

#include <glib/gstdio.h>
#include <zlib.h>

constexpr int BLOCK_BYTES = 1 << 18;
constexpr int MAX_NORMALIZED_BYTES = 16 << 20; /* far above the size of any file that has a normalizer */

/* The length, CRC-32 and Adler-32 of the bytes so far. */
typedef struct
{
  gint64 length;
  uLong crc, adler;
} DigestState;

static void
update_digest (DigestState *state, const char *bytes, gsize length)
{
  state->length += (gint64) length;
  state->crc = crc32_z (state->crc, (const Bytef *) bytes, length);
  state->adler = adler32_z (state->adler, (const Bytef *) bytes, length);
}

/* Removes the carriage returns from BYTES in place, and returns the new length. */
static gsize
remove_carriage_returns (char *bytes, gsize length)
{
  gsize new_length = 0;

  for (gsize i = 0; i < length; i++)
    if (bytes[i] != '\r')
      bytes[new_length++] = bytes[i];
  return new_length;
}

/* Adds the next LENGTH bytes of FD to STATE, without carriage returns if IS_TEXT. */
static bool
digest_blocks (DigestState *state, int fd, gint64 length, bool is_text)
{
  g_autofree char *block = g_malloc (BLOCK_BYTES);

  for (; length > 0; length -= BLOCK_BYTES)
    {
      gsize block_length = MIN (length, BLOCK_BYTES);
      if (!orr_read_all (fd, block, block_length))
        return false;
      update_digest (state, block, is_text ? remove_carriage_returns (block, block_length) : block_length);
    }
  return true;
}

/* Adds the result of NORMALIZE on the next LENGTH bytes of FD to STATE. Sets errno on failure. */
static bool
digest_normalized_text (DigestState *state, int fd, gint64 length, OrrNormalizeFunc normalize)
{
  g_autofree char *text = g_malloc0 (length + 1);

  if (!orr_read_all (fd, text, length))
    return false;

  g_autofree char *normalized = normalize (text);
  update_digest (state, normalized, strlen (normalized));
  return true;
}

char *
orr_compute_digest (const OrrFileRequest *request, const char *path, int fd, gint64 length)
{
  OrrNormalizeFunc normalize = request->export_class->find_normalizer (path);
  bool is_text = !orr_find_encoder (path);
  DigestState state = { .adler = 1 };

  if (normalize && length <= MAX_NORMALIZED_BYTES ? !digest_normalized_text (&state, fd, length, normalize)
                                                  : !digest_blocks (&state, fd, length, is_text))
    return nullptr;
  return g_strdup_printf ("%08lx%08lx-%" G_GINT64_FORMAT, state.crc, state.adler, state.length);
}

char *
orr_compute_file_digest (const OrrFileRequest *request, const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return nullptr;

  int fd = g_open (path, O_RDONLY | O_BINARY, 0);
  if (fd < 0)
    return nullptr;

  char *digest = orr_compute_digest (request, path, fd, status.st_size);
  g_close (fd, nullptr);
  return digest;
}

bool
orr_file_has_digest (const OrrFileRequest *request, const char *path, const char *digest)
{
  g_autofree char *actual = digest ? orr_compute_file_digest (request, path) : nullptr;

  return actual && g_str_equal (actual, digest);
}

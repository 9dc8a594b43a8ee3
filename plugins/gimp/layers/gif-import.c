#include "layers/gif-import.h"
#include "base/parasite-text.h"

#include <math.h>

static bool
has_gif_file (GimpImage *image)
{
  g_autoptr (GFile) file = gimp_image_get_imported_file (image);
  g_autofree char *basename = file ? g_file_get_basename (file) : nullptr;
  const char *suffix = basename ? strrchr (basename, '.') : nullptr;

  return suffix && g_ascii_strcasecmp (suffix, ".gif") == 0;
}

/* Whether NAMES follow the GIF loader's pattern: “Background (70ms)”, “Frame 2 (70ms)”, “Frame 3 (70ms)”…,
 * translated. It omits the delays only if the file has none. Later frames may have been deleted. */
static bool
has_loader_names (GimpImage *image, const OrrFrameName *names, int n_names)
{
  bool is_indexed = gimp_image_get_base_type (image) == GIMP_INDEXED;

  if (n_names < 2 || names[0].number != 0 || names[1].number != 2 || names[0].stem_hash == names[1].stem_hash)
    return false;
  for (int i = 0; i < n_names; i++)
    if (!(names[i].has_duration_tag || is_indexed) || fmod (names[i].duration, 10) != 0
        || (i > 1 && (names[i].number <= names[i - 1].number || names[i].stem_hash != names[1].stem_hash)))
      return false;
  return true;
}

/* No single test suffices: only a looping GIF gets the parasite, an XCF does not record the imported file,
 * and users rename layers. */
bool
orr_image_is_gif_import (GimpImage *image, const OrrFrameName *names, int n_names)
{
  g_autoptr (GimpParasite) loop_count = gimp_image_get_parasite (image, "gif/animated");

  return loop_count || has_gif_file (image) || has_loader_names (image, names, n_names);
}

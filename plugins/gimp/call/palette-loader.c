#include <gdk-pixbuf/gdk-pixbuf.h>

#include "call/palette-loader.h"
#include "core/key-file.h"
#include "io/palette-file.h"

#define PNG_SIGNATURE "\x89PNG"

/* A small file can hold a huge image. */
constexpr int MAX_IMAGE_PIXELS = 1 << 24;

/* Returns the palette in the PNG file at PATH. The stored values are used, as in a text file, so a color
 * profile is ignored. */
static GArray *
load_image (const char *path, GError **error)
{
  g_autoptr (GError) decoder_error = nullptr;
  int width, height;

  if (gdk_pixbuf_get_file_info (path, &width, &height) && (gint64) width * height > MAX_IMAGE_PIXELS)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                   _ ("At %d × %d pixels it is too large for a palette. Scale it down."), width, height);
      return nullptr;
    }

  g_autoptr (GdkPixbuf) decoded = gdk_pixbuf_new_from_file (path, &decoder_error);
  g_autoptr (GdkPixbuf) rgba = decoded ? gdk_pixbuf_add_alpha (decoded, false, 0, 0, 0) : nullptr;
  if (!rgba)
    {
      orr_set_format_error (error, _ ("The PNG image cannot be decoded (%s). Export it again."),
                            decoder_error ? decoder_error->message : g_strerror (ENOMEM));
      return nullptr;
    }
  return orr_palette_read_swatches (
      &(OrrPixels){ { 0, 0, gdk_pixbuf_get_width (rgba), gdk_pixbuf_get_height (rgba) },
                    ORR_U8,
                    gdk_pixbuf_get_rowstride (rgba),
                    gdk_pixbuf_get_pixels (rgba) },
      error);
}

GArray *
orr_palette_load_file (const char *path, GError **error)
{
  g_autofree char *display_name = g_filename_display_name (path);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      orr_set_format_error (
          error, _ ("There is no palette file %s. Give the path of a .gpl, .hex or PNG file."), display_name);
      return nullptr;
    }

  g_autoptr (GMappedFile) file = orr_map_text_file (path, error);
  if (!file)
    return nullptr;

  const char *data = g_mapped_file_get_contents (file);
  gsize length = g_mapped_file_get_length (file);
  GArray *colors =
      length >= strlen (PNG_SIGNATURE) && memcmp (data, PNG_SIGNATURE, strlen (PNG_SIGNATURE)) == 0
          ? load_image (path, error)
          : orr_palette_parse_text (data, length, error);
  if (!colors)
    g_prefix_error (error, "%s: ", display_name);
  return colors;
}

bool
orr_overrides_load_palette_file (OrrOverrides *overrides, const char *directory, GError **error)
{
  OrrArgs *values = overrides->values;

  if (!values->style.palette_file)
    return true;

  const OrrParam *palette = orr_effect_find_param (values->effect, "palette");
  g_autofree char *current_directory = directory ? nullptr : g_get_current_dir ();
  g_autofree char *path =
      g_canonicalize_filename (values->style.palette_file, directory ? directory : current_directory);
  g_autoptr (GArray) colors = orr_palette_load_file (path, error);
  if (!colors)
    return false;
  orr_param_set_colors (palette, values, (const OrrColor *) colors->data, colors->len);
  orr_overrides_add (overrides, palette);
  values->style.palette_source = ORR_PALETTE_SOURCE_ARGUMENT;
  orr_overrides_add (overrides, orr_effect_find_param (values->effect, "palette-source"));
  g_clear_pointer (&values->style.palette_file, g_free);
  return true;
}

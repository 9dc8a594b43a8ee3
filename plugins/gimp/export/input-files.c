/* GIMP records an image's files only when they are opened or saved from its menus or command line. For an
 * image that a script has loaded, or a layer from Open as Layers, the only evidence is that the pixels are
 * equal. */
#include "export/input-files.h"
#include "base/drawable-pixels.h"
#include "call/layer-args.h"
#include "io/encoders/png-probe.h"
#include "io/transaction/ownership.h"

#include <stdlib.h>

/* Adds IMAGE's XCF, imported and exported files as inputs. GIMP clears the imported file when the image is
 * exported, so all three count. */
static void
add_image_files (OrrFileRequest *request, GimpImage *image)
{
  GFile *files[] = { gimp_image_get_xcf_file (image), gimp_image_get_imported_file (image),
                     gimp_image_get_exported_file (image) };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GFile) file = files[i];

      if (file && g_file_peek_path (file))
        orr_file_request_add_input (request, g_file_peek_path (file));
    }
}

/* Whether two 8-bit rows differ by at most TOLERANCE in each channel, ignoring the RGB of transparent pixels.
 * DECODED has N_CHANNELS, 3 or 4. */
static bool
rows_are_equal (const guint8 *rgba, const guint8 *decoded, int n_channels, int width, int tolerance)
{
  for (int x = 0; x < width; x++, rgba += 4, decoded += n_channels)
    {
      int alpha = n_channels == 4 ? decoded[3] : 255;

      if (abs (rgba[3] - alpha) > tolerance)
        return false;
      for (int c = 0; alpha > 0 && c < 3; c++)
        if (abs (rgba[c] - decoded[c]) > tolerance)
          return false;
    }
  return true;
}

/* Whether DRAWABLE and DECODED, which have the same size, are equal at 8 bits. For a deeper drawable the
 * tolerance is 1, since GdkPixbuf truncates where babl rounds. */
static bool
pixels_are_equal (GimpDrawable *drawable, const GdkPixbuf *decoded)
{
  int width = gdk_pixbuf_get_width (decoded), tolerance = orr_drawable_get_depth (drawable) == ORR_U8 ? 0 : 1;
  const Babl *format = orr_drawable_get_rgba_format (drawable, ORR_READ_RAW, ORR_U8);
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);
  g_autofree guint8 *row = g_malloc_n (width, 4);

  for (int y = 0; y < gdk_pixbuf_get_height (decoded); y++)
    {
      gegl_buffer_get (buffer, GEGL_RECTANGLE (0, y, width, 1), 1, format, row, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      if (!rows_are_equal (row,
                           gdk_pixbuf_get_pixels (decoded) + (gsize) y * gdk_pixbuf_get_rowstride (decoded),
                           gdk_pixbuf_get_n_channels (decoded), width, tolerance))
        return false;
    }
  return true;
}

/* Whether the PNG at PATH, whose header is PROBE, has the same size and pixels as one of DRAWABLES. */
static bool
file_matches_a_drawable (const char *path, const OrrPngProbe *probe, const GPtrArray *drawables)
{
  g_autoptr (GdkPixbuf) decoded = nullptr;

  for (guint i = 0; i < drawables->len; i++)
    {
      OrrRect rect = orr_drawable_get_extent (drawables->pdata[i]);

      if (rect.width != probe->width || rect.height != probe->height)
        continue;
      if (!decoded && !(decoded = gdk_pixbuf_new_from_file (path, nullptr)))
        return false;
      if (pixels_are_equal (drawables->pdata[i], decoded))
        return true;
    }
  return false;
}

/* Unless the effect is a generator, adds the files of the call's image to REQUEST, and the layers that the
 * effect reads to DRAWABLES. */
static void
add_source_image (const OrrCall *call, OrrFileRequest *request, GPtrArray *drawables)
{
  if (call->effect->kind == ORR_GENERATOR)
    return;

  g_autofree GimpLayer **layers =
      call->effect->kind == ORR_EXPORTER ? gimp_image_get_layers (call->image) : nullptr;
  for (int i = 0; layers && layers[i]; i++)
    g_ptr_array_add (drawables, g_object_ref (layers[i]));
  for (int i = 0; !layers && i < call->n_drawables; i++)
    g_ptr_array_add (drawables, g_object_ref (call->drawables[i]));
  add_image_files (request, call->image);
}

/* Adds each PNG that REQUEST would replace or remove as an input if its pixels equal one of DRAWABLES.
 * CAN_COPY_INPUT means that the export may write an input unchanged. Files that Orrery wrote are then
 * skipped, since an equal one may be the previous export. */
static void
add_matching_files (OrrFileRequest *request, const GPtrArray *drawables, bool can_copy_input)
{
  g_autoptr (GPtrArray) paths = orr_list_affected_paths (request);
  OrrPngProbe probe;

  for (guint i = 0; i < paths->len; i++)
    if (orr_png_probe (paths->pdata[i], &probe) && !(probe.is_exported && can_copy_input)
        && file_matches_a_drawable (paths->pdata[i], &probe, drawables))
      orr_file_request_add_input (request, paths->pdata[i]);
}

void
orr_export_add_input_files (const OrrCall *call, OrrFileRequest *request)
{
  g_autoptr (GPtrArray) drawables = orr_layer_args_list (call);

  for (guint i = 0; i < drawables->len; i++)
    add_image_files (request, gimp_item_get_image (drawables->pdata[i]));
  add_source_image (call, request, drawables);
  if (drawables->len > 0)
    add_matching_files (request, drawables, call->effect->kind != ORR_GENERATOR || call->effect->bake_kit);
}

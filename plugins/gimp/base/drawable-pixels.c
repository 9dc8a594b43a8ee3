#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "shared/babl-formats.h"

/* Masks and channels store coverage instead of color, so their values are never converted. */
OrrDepth
orr_drawable_get_depth (GimpDrawable *drawable)
{
  const Babl *stored_format = gimp_drawable_get_format (drawable);

  if (!stored_format)
    return ORR_U8;
  return GIMP_IS_LAYER (drawable) ? orr_format_get_working_depth (stored_format)
                                  : orr_format_get_component_depth (stored_format);
}

const Babl *
orr_drawable_get_rgba_format (GimpDrawable *drawable, OrrReadMode mode, OrrDepth depth)
{
  if (mode == ORR_READ_SRGB && GIMP_IS_LAYER (drawable))
    return orr_format_from_model ("R'G'B'A", depth, nullptr);

  const Babl *stored_format = gimp_drawable_get_format (drawable);
  if (!stored_format)
    return nullptr;
  if (orr_format_has_model_flag (stored_format, BABL_MODEL_FLAG_LINEAR)
      && (mode == ORR_READ_RAW || !GIMP_IS_LAYER (drawable)))
    return orr_format_from_model ("RGBA", depth, babl_format_get_space (stored_format));
  return orr_format_get_encoded_rgba (stored_format, depth);
}

OrrRect
orr_drawable_get_extent (GimpDrawable *drawable)
{
  return (OrrRect){ 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };
}

OrrRect
orr_drawable_get_bounds (GimpDrawable *drawable)
{
  OrrRect rect = orr_drawable_get_extent (drawable);

  gimp_drawable_get_offsets (drawable, &rect.x, &rect.y);
  return rect;
}

double
orr_drawable_get_total_opacity (GimpDrawable *drawable)
{
  double opacity = 1;

  for (GimpItem *item = GIMP_ITEM (drawable); GIMP_IS_LAYER (item); item = gimp_item_get_parent (item))
    opacity *= gimp_layer_get_opacity (GIMP_LAYER (item)) / 100;
  return opacity;
}

bool
orr_drawable_check_size (GimpDrawable *drawable, OrrRect rect, GError **error)
{
  if (MAX (rect.width, rect.height) <= ORR_MAX_MAP_SIZE)
    return true;

  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (drawable));
  g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
               _ ("“%s” is %d × %d, past the limit of %d pixels a side. Scale it down."), name, rect.width,
               rect.height, ORR_MAX_MAP_SIZE);
  return false;
}

/* Fills PIXELS from DRAWABLE, one row of tiles at a time. Before each row it checks that DRAWABLE still
 * exists, because GIMP kills a plug-in that requests a tile of a deleted drawable. */
static bool
read_tile_rows (GimpDrawable *drawable, const Babl *format, const OrrPixels *pixels)
{
  g_autoptr (GeglBuffer) gegl_buffer = gimp_drawable_get_buffer (drawable);
  OrrRect rect = pixels->rect;
  int tile_height = (int) gimp_tile_height ();

  for (int y = rect.y - (rect.y % tile_height + tile_height) % tile_height; y < rect.y + rect.height;
       y += tile_height)
    {
      OrrPixels row = orr_pixels_crop (
          pixels, orr_rect_intersect (rect, (OrrRect){ rect.x, y, rect.width, tile_height }));

      if (!gimp_item_is_valid (GIMP_ITEM (drawable)) || !orr_gegl_buffer_read (gegl_buffer, format, &row))
        return false;
    }
  return true;
}

OrrBuffer *
orr_drawable_load_region (GimpDrawable *drawable, const Babl *format, OrrRect rect, GError **error)
{
  /* A deleted drawable reports a width and height of 0 or less. */
  if (!format || rect.width <= 0 || rect.height <= 0)
    {
      orr_set_closed_error (error);
      return nullptr;
    }

  g_autoptr (OrrBuffer) buffer =
      orr_buffer_new (rect.width, rect.height, orr_format_get_component_depth (format), error);
  if (!buffer)
    return nullptr;

  OrrPixels view = orr_pixels_wrap (buffer->pixels.data, rect, buffer->pixels.depth);
  if (!read_tile_rows (drawable, format, &view))
    {
      orr_set_closed_error (error);
      return nullptr;
    }
  return g_steal_pointer (&buffer);
}

OrrBuffer *
orr_drawable_load (GimpDrawable *drawable, OrrReadMode mode, GError **error)
{
  if (!orr_drawable_check_size (drawable, orr_drawable_get_extent (drawable), error))
    return nullptr;
  return orr_drawable_load_region (
      drawable, orr_drawable_get_rgba_format (drawable, mode, orr_drawable_get_depth (drawable)),
      orr_drawable_get_extent (drawable), error);
}

OrrPlan *
orr_plan_new_for_drawable (GimpDrawable *drawable, const OrrArgs *args, const OrrContext *context,
                           GError **error)
{
  const Babl *format =
      drawable ? orr_drawable_get_rgba_format (drawable, ORR_READ_NATIVE_SPACE, ORR_FLOAT) : nullptr;

  if (drawable && !format)
    {
      orr_set_closed_error (error);
      return nullptr;
    }
  return orr_plan_new_for_format (args, format, context, error);
}

/* Reads the geometry, formats and pixels of drawables. Main thread only. */
#pragma once

#include <libgimp/gimp.h>

#include "base/tile-transfer.h"
#include "core/effect.h"

/* The color conversion applied when a layer is read. Masks and channels are never converted. */
typedef enum : int
{
  ORR_READ_NATIVE_SPACE, /* encoded RGB in the drawable's color space: filter input and sheet frames */
  ORR_READ_SRGB,         /* converted to sRGB: a color map */
  ORR_READ_RAW,          /* the stored values, unconverted: a data map */
} OrrReadMode;

/* libgimp returns nullptr as the format of a deleted drawable. The functions below then fail or return
 * nullptr, instead of crashing. */

/* The smallest depth that represents DRAWABLE without loss; ORR_U8 if it has been deleted. */
OrrDepth orr_drawable_get_depth (GimpDrawable *drawable);
/* The RGBA format in which to read or write DRAWABLE at DEPTH. */
const Babl *orr_drawable_get_rgba_format (GimpDrawable *drawable, OrrReadMode mode, OrrDepth depth);

/* Fails with ORR_ERROR_LIMIT, naming DRAWABLE, if a side of RECT exceeds ORR_MAX_MAP_SIZE. */
[[nodiscard]] bool orr_drawable_check_size (GimpDrawable *drawable, OrrRect rect, GError **error);
/* Copies the whole drawable to a new buffer at orr_drawable_get_depth(). Fails if a side exceeds
 * ORR_MAX_MAP_SIZE. */
[[nodiscard]] OrrBuffer *orr_drawable_load (GimpDrawable *drawable, OrrReadMode mode, GError **error);
/* Loads RECT, in the drawable's coordinates; pixels outside the drawable are transparent. FORMAT is from
 * orr_drawable_get_rgba_format(). */
[[nodiscard]] OrrBuffer *orr_drawable_load_region (GimpDrawable *drawable, const Babl *format, OrrRect rect,
                                                   GError **error);

/* The drawable's rectangle in its own coordinates, so x and y are 0. */
OrrRect orr_drawable_get_extent (GimpDrawable *drawable);
/* The drawable's rectangle in the coordinates of its image. */
OrrRect orr_drawable_get_bounds (GimpDrawable *drawable);

/* The product of the opacities of a layer and all its ancestor groups, from 0 to 1. */
double orr_drawable_get_total_opacity (GimpDrawable *drawable);

/* Prepares a plan, the immutable state that an effect renders from (core/effect.h), with the colors in ARGS
 * converted to the color space of DRAWABLE. DRAWABLE is nullptr for an effect that reads no layer. */
[[nodiscard]] OrrPlan *orr_plan_new_for_drawable (GimpDrawable *drawable, const OrrArgs *args,
                                                  const OrrContext *context, GError **error);

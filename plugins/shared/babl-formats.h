/* The babl format in which a filter processes a layer. The GIMP plug-in and the GEGL module share it, so that
 * their pixels agree. */
#pragma once

#include <babl/babl.h>

#include "core/effect.h"

/* Whether the color model of FORMAT has any bit of FLAG. False for an indexed format. */
static inline bool
orr_format_has_model_flag (const Babl *format, BablModelFlag flag)
{
  return !babl_format_is_palette (format) && (babl_get_model_flags (format) & flag);
}

/* The depth of the components of FORMAT. Every type but u8 and u16 gives ORR_FLOAT. */
static inline OrrDepth
orr_format_get_component_depth (const Babl *format)
{
  const Babl *type = babl_format_get_type (format, 0);

  return type == babl_type ("u8") ? ORR_U8 : type == babl_type ("u16") ? ORR_U16 : ORR_FLOAT;
}

/* The smallest depth that holds the pixels of LAYER_FORMAT without loss once they are non-linear: the depth
 * of its components, or the next larger OrrDepth for a linear format. */
static inline OrrDepth
orr_format_get_working_depth (const Babl *layer_format)
{
  return MIN (orr_format_get_component_depth (layer_format)
                  + orr_format_has_model_flag (layer_format, BABL_MODEL_FLAG_LINEAR),
              ORR_FLOAT);
}

/* Returns the format for a babl MODEL name, such as "R'G'B'A". */
static inline const Babl *
orr_format_from_model (const char *model, OrrDepth depth, const Babl *space)
{
  static const char *const types[] = { [ORR_U8] = "u8", [ORR_U16] = "u16", [ORR_FLOAT] = "float" };
  g_autofree char *encoding = g_strconcat (model, " ", types[depth], nullptr);

  return babl_format_with_space (encoding, space);
}

/* Returns non-linear RGBA in the space of LAYER_FORMAT. The transfer curve of a linear image's space may be
 * the identity, so the sRGB curve is used instead. */
static inline const Babl *
orr_format_get_encoded_rgba (const Babl *layer_format, OrrDepth depth)
{
  const Babl *space = babl_format_get_space (layer_format);
  bool needs_srgb_curve =
      orr_format_has_model_flag (layer_format, BABL_MODEL_FLAG_LINEAR | BABL_MODEL_FLAG_PERCEPTUAL)
      && space != babl_space ("sRGB");

  return orr_format_from_model (needs_srgb_curve ? "R~G~B~A" : "R'G'B'A", depth, space);
}

/* Like orr_plan_new(), but first converts the color arguments from sRGB to the space of FORMAT, since a plan
 * works on the layer's unconverted values. FORMAT is nullptr if there is no layer. */
static inline OrrPlan *
orr_plan_new_for_format (const OrrArgs *args, const Babl *format, const OrrContext *context, GError **error)
{
  if (!format || args->effect->source_is_data || babl_format_get_space (format) == babl_space ("sRGB"))
    return orr_plan_new (args, context, error);

  const Babl *fish =
      babl_fish (babl_format ("R'G'B'A float"), orr_format_get_encoded_rgba (format, ORR_FLOAT));
  g_autoptr (OrrArgs) converted = orr_args_copy (args);
  ORR_EACH_PARAM (param, args->effect)
    if (param->type == ORR_PARAM_COLOR && ORR_PARAM_VALUE (OrrColor, param, args).a > 0)
      {
        OrrColor color;
        babl_process (fish, &ORR_PARAM_VALUE (OrrColor, param, args), &color, 1);
        orr_param_set_color (param, converted, color);
      }
    else if ((param->type == ORR_PARAM_GRADIENT || param->type == ORR_PARAM_PALETTE)
             && !orr_param_is_default (param, args))
      {
        const GArray *list = ORR_PARAM_VALUE (GArray *, param, args);
        babl_process (fish, list->data, ORR_PARAM_VALUE (GArray *, param, converted)->data, list->len);
      }
  return orr_plan_new (converted, context, error);
}

#include <gegl.h>

#include "core/activation.h"
#include "shared/properties.h"

#define COLOR_FORMAT "R'G'B'A float"

const char *const orr_layer_properties[4] = { "layer-x", "layer-y", "layer-width", "layer-height" };

bool
orr_effect_has_operation (const OrrEffect *effect)
{
  return orr_effect_find_param (effect, orr_editable_params->name) != nullptr;
}

char *
orr_operation_build_name (const OrrEffect *effect)
{
  return g_strconcat ("orrery:", effect->name, nullptr);
}

bool
orr_param_is_active_with (const OrrEffect *effect, const OrrParam *param, const OrrParam *other, double value)
{
  g_autoptr (OrrArgs) args = orr_args_new (effect);

  orr_param_set_number (other, args, value, nullptr);
  return orr_param_is_active (param, args);
}

/* Whether PARAM is meaningful for an operation, which renders one frame and has no second input. */
static bool
is_property_candidate (const OrrParam *param)
{
  return param->type != ORR_PARAM_BUFFER && !(param->flags & ORR_PARAM_OUTPUT_OPTION)
         && g_strcmp0 (param->page, ORR_PAGE_ANIMATION) != 0;
}

/* Whether PARAM is active for some choice of OTHER, or at an end of its range. */
static bool
can_activate (const OrrEffect *effect, const OrrParam *other, const OrrParam *param)
{
  if (orr_param_is_number (other))
    return orr_param_is_active_with (effect, param, other, other->min)
           || orr_param_is_active_with (effect, param, other, other->max);
  for (int i = 0; other->choices && other->choices[i].name; i++)
    if (orr_param_is_active_with (effect, param, other, i))
      return true;
  return false;
}

bool
orr_operation_has_param (const OrrEffect *effect, const OrrParam *param)
{
  if (!is_property_candidate (param))
    return false;
  ORR_EACH_PARAM (other, effect)
    if (is_property_candidate (other) && can_activate (effect, other, param))
      return true;
  return false;
}

GObject *
orr_color_to_gegl (OrrColor color)
{
  GeglColor *gegl_color = gegl_color_new (nullptr);

  gegl_color_set_pixel (gegl_color, babl_format (COLOR_FORMAT), &color);
  return G_OBJECT (gegl_color);
}

/* Sets the property of CONFIG for PARAM from ARGS. A seed is passed as an int, which GEGL reads as unsigned.
 * A choice is passed as text, since libgimp exposes an operation's enum as a string. */
static void
set_config_property (GObject *config, const OrrParam *param, const OrrArgs *args)
{
  if (param->type == ORR_PARAM_DOUBLE)
    g_object_set (config, param->name, orr_param_get_number (param, args), nullptr);
  else if (orr_param_is_number (param))
    g_object_set (config, param->name, (int) orr_param_get_number (param, args), nullptr);
  else if (param->type == ORR_PARAM_COLOR)
    {
      g_autoptr (GObject) color = orr_color_to_gegl (ORR_PARAM_VALUE (OrrColor, param, args));
      g_object_set (config, param->name, color, nullptr);
    }
  else
    {
      g_autofree char *text = orr_param_get_text (param, args);
      g_object_set (config, param->name, text, nullptr);
    }
}

void
orr_operation_configure (GObject *config, const OrrArgs *args, OrrRect layer)
{
  const char *const *names = orr_layer_properties;

  ORR_EACH_PARAM (param, args->effect)
    if (orr_operation_has_param (args->effect, param))
      set_config_property (config, param, args);
  g_object_set (config, names[0], layer.x, names[1], layer.y, names[2], layer.width, names[3], layer.height,
                nullptr);
}

bool
orr_param_set_from_property (const OrrParam *param, OrrArgs *args, const GValue *value, GError **error)
{
  OrrColor color = {};

  switch (param->type)
    {
    case ORR_PARAM_BOOL:
      return orr_param_set_number (param, args, g_value_get_boolean (value), error);
    case ORR_PARAM_INT:
      return orr_param_set_number (param, args, g_value_get_int (value), error);
    case ORR_PARAM_SEED:
      return orr_param_set_number (param, args, MAX ((gint32) g_value_get_uint (value), param->min), error);
    case ORR_PARAM_DOUBLE:
      return orr_param_set_number (param, args, g_value_get_double (value), error);
    case ORR_PARAM_CHOICE:
      return orr_param_set_number (param, args, g_value_get_enum (value), error);
    case ORR_PARAM_COLOR:
      if (g_value_get_object (value))
        gegl_color_get_pixel (g_value_get_object (value), babl_format (COLOR_FORMAT), &color);
      orr_param_set_color (param, args, color);
      return true;
    default:
      return orr_param_set_text (param, args, g_value_get_string (value), error);
    }
}

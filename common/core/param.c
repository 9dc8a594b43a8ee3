#include "core/param.h"

bool
orr_param_is_number (const OrrParam *param)
{
  return param->type <= ORR_PARAM_DOUBLE;
}
double
orr_param_get_pspec_min (const OrrParam *param)
{
  return param->flags & ORR_PARAM_AUTO ? param->min - 1 : param->min;
}
double
orr_param_get_pspec_default (const OrrParam *param)
{
  return param->flags & ORR_PARAM_AUTO ? param->min - 1 : param->default_value;
}

char *
orr_param_list_choices (const OrrParam *param)
{
  GString *list = g_string_new (nullptr);

  for (const OrrChoice *choice = param->choices; choice->name; choice++)
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", choice->name);
  return g_string_free (list, false);
}

/* Writes VALUE to the field without validation. A value below param->min means auto. */
static void
store_number (const OrrParam *param, OrrArgs *args, double value)
{
  bool is_auto = value < param->min;

  if (param->type == ORR_PARAM_DOUBLE)
    ORR_PARAM_VALUE (double, param, args) = is_auto ? NAN : value;
  else if (param->type == ORR_PARAM_BOOL)
    ORR_PARAM_VALUE (bool, param, args) = value != 0;
  else
    ORR_PARAM_VALUE (int, param, args) = is_auto ? ORR_AUTO_INT : (int) value;
}

double
orr_param_get_number (const OrrParam *param, const OrrArgs *args)
{
  double value = param->type == ORR_PARAM_DOUBLE ? ORR_PARAM_VALUE (double, param, args)
                 : param->type == ORR_PARAM_BOOL ? ORR_PARAM_VALUE (bool, param, args)
                                                 : ORR_PARAM_VALUE (int, param, args);

  return value >= param->min ? value : param->min - 1;
}

bool
orr_param_set_number (const OrrParam *param, OrrArgs *args, double value, GError **error)
{
  if (param->type != ORR_PARAM_CHOICE && value != orr_param_get_pspec_min (param)
      && !(value >= param->min && value <= param->max))
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                   _ ("“%s” cannot be %.10g. Use a value from %.10g to %.10g."), param->name, value,
                   param->min, param->max);
      return false;
    }
  if (param->type != ORR_PARAM_DOUBLE && value != floor (value))
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT, _ ("“%s” cannot be %.10g. Use a whole number."),
                   param->name, value);
      return false;
    }
  store_number (param, args, value);
  return true;
}

void
orr_param_set_color (const OrrParam *param, OrrArgs *args, OrrColor color)
{
  color = orr_color_quantize (color);
  ORR_PARAM_VALUE (OrrColor, param, args) = color.a > 0 ? color : orr_color_quantize (param->default_color);
}

void
orr_param_set_colors (const OrrParam *param, OrrArgs *args, const OrrColor *colors, int n_colors)
{
  GArray *list = n_colors ? g_array_sized_new (false, false, sizeof *colors, n_colors) : nullptr;

  for (int i = 0; i < n_colors; i++)
    {
      OrrColor color = orr_color_quantize (colors[i]);
      g_array_append_val (list, color);
    }
  g_clear_pointer (&ORR_PARAM_VALUE (GArray *, param, args), g_array_unref);
  ORR_PARAM_VALUE (GArray *, param, args) = list;
}

void
orr_param_set_buffer (const OrrParam *param, OrrArgs *args, OrrBuffer *buffer)
{
  if (buffer)
    orr_buffer_ref (buffer);
  g_clear_pointer (&ORR_PARAM_VALUE (OrrBuffer *, param, args), orr_buffer_unref);
  ORR_PARAM_VALUE (OrrBuffer *, param, args) = buffer;
}

void
orr_param_set_string (const OrrParam *param, OrrArgs *args, const char *string)
{
  char *copy = g_strdup (string);

  g_free (ORR_PARAM_VALUE (char *, param, args));
  ORR_PARAM_VALUE (char *, param, args) = copy;
}

void
orr_param_copy (const OrrParam *param, OrrArgs *target, const OrrArgs *source)
{
  const GArray *colors;

  switch (param->type)
    {
    case ORR_PARAM_COLOR:
      ORR_PARAM_VALUE (OrrColor, param, target) = ORR_PARAM_VALUE (OrrColor, param, source);
      break;
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
      colors = ORR_PARAM_VALUE (GArray *, param, source);
      orr_param_set_colors (param, target, colors ? (OrrColor *) colors->data : nullptr,
                            colors ? colors->len : 0);
      break;
    case ORR_PARAM_BUFFER:
      orr_param_set_buffer (param, target, ORR_PARAM_VALUE (OrrBuffer *, param, source));
      break;
    case ORR_PARAM_TEXT:
    case ORR_PARAM_FILE:
      orr_param_set_string (param, target, ORR_PARAM_VALUE (char *, param, source));
      break;
    default:
      store_number (param, target, orr_param_get_number (param, source));
    }
}

void
orr_param_reset (const OrrParam *param, OrrArgs *args)
{
  switch (param->type)
    {
    case ORR_PARAM_COLOR:
      orr_param_set_color (param, args, param->default_color);
      break;
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
      orr_param_set_colors (param, args, nullptr, 0);
      break;
    case ORR_PARAM_BUFFER:
      orr_param_set_buffer (param, args, nullptr);
      break;
    case ORR_PARAM_TEXT:
    case ORR_PARAM_FILE:
      g_clear_pointer (&ORR_PARAM_VALUE (char *, param, args), g_free);
      break;
    default:
      store_number (param, args, orr_param_get_pspec_default (param));
    }
}

bool
orr_param_is_default (const OrrParam *param, const OrrArgs *args)
{
  if (param->type <= ORR_PARAM_CHOICE)
    return orr_param_get_number (param, args) == orr_param_get_pspec_default (param);
  if (param->type != ORR_PARAM_COLOR)
    return ORR_PARAM_VALUE (gpointer, param, args) == nullptr;

  OrrColor color = ORR_PARAM_VALUE (OrrColor, param, args),
           default_rgba = orr_color_quantize (param->default_color);
  return color.r == default_rgba.r && color.g == default_rgba.g && color.b == default_rgba.b
         && color.a == default_rgba.a;
}

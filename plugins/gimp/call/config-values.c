#include "call/config-values.h"
#include "call/color-lists.h"

/* Appends the accepted values and the default to the help text, because the procedure browser cannot derive
 * them from the property. */
static char *
format_help (const OrrParam *param)
{
  bool has_auto = (param->flags & ORR_PARAM_AUTO) != 0;

  if (param->type == ORR_PARAM_CHOICE)
    {
      g_autofree char *choices = orr_param_list_choices (param);
      return g_strdup_printf ("%s { %s%s } [%s]", _ (param->help), has_auto ? "auto, " : "", choices,
                              has_auto ? "auto" : param->choices[(int) param->default_value].name);
    }
  if (param->type == ORR_PARAM_BOOL)
    return g_strdup_printf ("%s { TRUE, FALSE } [%s]", _ (param->help),
                            param->default_value != 0 ? "TRUE" : "FALSE");
  if (!orr_param_is_number (param))
    return g_strdup (_ (param->help));

  g_autofree char *help = g_strdup_printf ("%s { %.10g … %.10g }", _ (param->help), param->min, param->max);
  return has_auto ? g_strdup_printf (_ ("%s (%g: automatic)"), help, orr_param_get_pspec_min (param))
                  : g_strdup_printf ("%s [%g]", help, param->default_value);
}

void
orr_procedure_add_param (GimpProcedure *procedure, const OrrParam *param)
{
  const GParamFlags flags = G_PARAM_READWRITE;
  const char *name = param->name, *label = _ (param->label);
  g_autofree char *help = format_help (param);
  g_autoptr (GObject) color = nullptr;

  switch (param->type)
    {
    /* orr_config_read() checks the range, because Python would drop a value outside a GParamSpec's range. */
    case ORR_PARAM_BOOL:
    case ORR_PARAM_INT:
    case ORR_PARAM_SEED:
    case ORR_PARAM_DOUBLE:
      gimp_procedure_add_double_argument (procedure, name, label, help, -G_MAXDOUBLE, G_MAXDOUBLE,
                                          ORR_UNSET_NUMBER, flags);
      break;
    /* GIMP would silently turn a misspelled GimpChoice into the default. */
    case ORR_PARAM_CHOICE:
    case ORR_PARAM_TEXT:
      gimp_procedure_add_string_argument (procedure, name, label, help, "", flags);
      break;
    case ORR_PARAM_COLOR:
      color = orr_color_to_gegl ((OrrColor){});
      gimp_procedure_add_color_argument (procedure, name, label, help, true, GEGL_COLOR (color), flags);
      break;
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
      orr_color_list_declare (procedure, param, help);
      break;
    case ORR_PARAM_BUFFER:
      gimp_procedure_add_layer_argument (procedure, name, label, help, true, flags);
      break;
    case ORR_PARAM_FILE:
      gimp_procedure_add_file_argument (procedure, name, label, help, GIMP_FILE_CHOOSER_ACTION_SAVE, true,
                                        nullptr, flags);
      break;
    }
}

/* Stores the path of FILE in ARGS, unless FILE is nullptr or empty. Fails if FILE has no local path. */
static bool
read_file (GFile *file, const OrrParam *param, OrrArgs *args, GError **error)
{
  g_autofree char *uri = file ? g_file_get_uri (file) : nullptr;

  /* Script-Fu's "" arrives as a file with an empty URI. */
  if (!uri || !*uri)
    return true;
  if (g_file_peek_path (file))
    return orr_param_set_text (param, args, g_file_peek_path (file), error);
  g_set_error (error, ORR_ERROR, ORR_ERROR_FILE, _ ("“%s” is not a file on this computer. Give a full path."),
               uri);
  return false;
}

bool
orr_config_read (GimpProcedureConfig *config, const OrrParam *param, OrrArgs *args, bool *is_set,
                 GError **error)
{
  g_auto (GValue) value = G_VALUE_INIT;
  OrrColor color;
  bool is_valid;

  g_object_get_property (G_OBJECT (config), param->name, &value);
  switch (param->type)
    {
    case ORR_PARAM_CHOICE:
    case ORR_PARAM_TEXT:
      *is_set = g_value_get_string (&value) && *g_value_get_string (&value);
      return !*is_set || orr_param_set_text (param, args, g_value_get_string (&value), error);
    case ORR_PARAM_COLOR:
      color = orr_color_from_gegl (g_value_get_object (&value));
      *is_set = color.r != 0 || color.g != 0 || color.b != 0 || color.a != 0;
      orr_param_set_color (param, args, color);
      return true;
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
    case ORR_PARAM_FILE:
      is_valid = param->type == ORR_PARAM_FILE ? read_file (g_value_get_object (&value), param, args, error)
                                               : orr_color_list_read (config, param, args, error);
      *is_set = !orr_param_is_default (param, args);
      return is_valid;
    default:
      *is_set = g_value_get_double (&value) != ORR_UNSET_NUMBER;
      return !*is_set || orr_param_set_number (param, args, g_value_get_double (&value), error);
    }
}

void
orr_config_write (GimpProcedureConfig *config, const OrrParam *param, const OrrArgs *args)
{
  g_autoptr (GObject) color = nullptr;
  g_autofree char *text = nullptr;

  switch (param->type)
    {
    case ORR_PARAM_CHOICE:
    case ORR_PARAM_TEXT:
      text = orr_param_get_text (param, args);
      g_object_set (config, param->name, text, nullptr);
      break;
    case ORR_PARAM_COLOR:
      color = orr_color_to_gegl (ORR_PARAM_VALUE (OrrColor, param, args));
      g_object_set (config, param->name, color, nullptr);
      break;
    case ORR_PARAM_GRADIENT:
    case ORR_PARAM_PALETTE:
      orr_color_list_write (config, param, args);
      break;
    default:
      g_object_set (config, param->name, orr_param_get_number (param, args), nullptr);
    }
}

double
orr_config_get_number (GimpProcedureConfig *config, const OrrParam *param)
{
  double value;

  g_object_get (config, param->name, &value, nullptr);
  return value == ORR_UNSET_NUMBER ? orr_param_get_pspec_default (param) : value;
}

OrrColor
orr_config_get_color (GimpProcedureConfig *config, const OrrParam *param)
{
  g_autoptr (GObject) object = nullptr;

  g_object_get (config, param->name, &object, nullptr);

  OrrColor color = orr_color_from_gegl (GEGL_COLOR (object));
  return color.a > 0 ? color : param->default_color;
}

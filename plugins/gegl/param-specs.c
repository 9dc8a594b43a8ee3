#include <gegl-plugin.h>

#include "param-specs.h"

constexpr GParamFlags PROPERTY_FLAGS = G_PARAM_READWRITE | G_PARAM_CONSTRUCT;

/* Registers a static enum type for the choices of PARAM. Its values are never freed. */
static GType
register_choices (const OrrEffect *effect, const OrrParam *param)
{
  g_autofree char *name = g_strdup_printf ("Orrery-%s-%s", effect->name, param->name);
  GArray *values = g_array_new (true, true, sizeof (GEnumValue));

  for (int i = 0; param->choices[i].name; i++)
    {
      GEnumValue value = { i, _ (param->choices[i].label), param->choices[i].name };
      g_array_append_val (values, value);
    }
  return g_enum_register_static (name, (GEnumValue *) g_array_free (values, false));
}

/* Returns the spec of an int or double PARAM, with its slider's range and steps. LABEL and HELP are
 * translated. */
static GParamSpec *
create_number_spec (const OrrParam *param, const char *label, const char *help)
{
  bool has_slider = param->slider_min != param->slider_max;
  double min = orr_param_get_pspec_min (param), default_value = orr_param_get_pspec_default (param);
  double ui_min = has_slider && !(param->flags & ORR_PARAM_AUTO) ? param->slider_min : min,
         ui_max = has_slider ? param->slider_max : param->max;
  double step = ui_max - ui_min > 50 ? 1 : ui_max - ui_min > 5 ? 0.1 : 0.01;

  if (param->type == ORR_PARAM_INT)
    return gegl_param_spec_int (param->name, label, help, min, param->max, default_value, ui_min, ui_max, 1.0,
                                PROPERTY_FLAGS);

  GParamSpec *spec = gegl_param_spec_double (param->name, label, help, min, param->max, default_value, ui_min,
                                             ui_max, 1, PROPERTY_FLAGS);
  gegl_param_spec_double_set_steps (GEGL_PARAM_SPEC_DOUBLE (spec), step, 10 * step);
  gegl_param_spec_double_set_digits (GEGL_PARAM_SPEC_DOUBLE (spec), step < 1 ? 2 : 1);
  if (ui_max - ui_min == 360)
    gegl_param_spec_set_property_key (spec, "unit", "degree");
  return spec;
}

static GParamSpec *
create_color_spec (const OrrParam *param, const char *label, const char *help)
{
  g_autoptr (GObject) default_value = orr_color_to_gegl (param->default_color);

  return gegl_param_spec_color (param->name, label, help, GEGL_COLOR (default_value), PROPERTY_FLAGS);
}

/* Returns the spec that matches the type of PARAM, without a "visible" key. A color list is a string
 * property. */
static GParamSpec *
create_typed_spec (const OrrEffect *effect, const OrrParam *param)
{
  g_autofree char *label = param->unit ? g_strdup_printf ("%s (%s)", _ (param->label), _ (param->unit))
                                       : g_strdup (_ (param->label));
  /* TRANSLATORS: an argument's help, and the number that stands for auto. */
  g_autofree char *help =
      param->flags & ORR_PARAM_AUTO
          ? g_strdup_printf (_ ("%s (%g: automatic)"), _ (param->help), orr_param_get_pspec_min (param))
          : g_strdup (_ (param->help));

  switch (param->type)
    {
    case ORR_PARAM_BOOL:
      return g_param_spec_boolean (param->name, label, help, param->default_value != 0, PROPERTY_FLAGS);
    case ORR_PARAM_SEED:
      return gegl_param_spec_seed (param->name, label, help, PROPERTY_FLAGS);
    case ORR_PARAM_INT:
    case ORR_PARAM_DOUBLE:
      return create_number_spec (param, label, help);
    case ORR_PARAM_CHOICE:
      return gegl_param_spec_enum (param->name, label, help, register_choices (effect, param),
                                   param->default_value, PROPERTY_FLAGS);
    case ORR_PARAM_COLOR:
      return create_color_spec (param, label, help);
    default:
      {
        g_autofree char *hint =
            g_strconcat (help, "\n", _ ("Write colors as #rrggbb, with spaces between them."), nullptr);
        return g_param_spec_string (param->name, label, hint, "", PROPERTY_FLAGS);
      }
    }
}

/* Returns a GIMP property expression, such as "style {toon, pixel}", for the values of OTHER that activate
 * PARAM. Returns nullptr unless OTHER is a boolean or a choice that decides whether PARAM is active. */
static char *
build_visibility_condition (const OrrEffect *effect, const OrrParam *param, const OrrParam *other)
{
  if (other->type == ORR_PARAM_BOOL)
    {
      bool is_active_when_on = orr_param_is_active_with (effect, param, other, 1);
      return is_active_when_on == orr_param_is_active_with (effect, param, other, 0)
                 ? nullptr
                 : g_strconcat (is_active_when_on ? "" : "! ", other->name, nullptr);
    }

  g_autoptr (GString) names = g_string_new (nullptr);
  bool has_inactive_choice = false;
  for (int i = 0; other->choices && other->choices[i].name; i++)
    if (orr_param_is_active_with (effect, param, other, i))
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", other->choices[i].name);
    else
      has_inactive_choice = true;
  return has_inactive_choice && names->len ? g_strdup_printf ("%s {%s}", other->name, names->str) : nullptr;
}

GParamSpec *
orr_create_param_spec (const OrrEffect *effect, const OrrParam *param)
{
  GParamSpec *spec = create_typed_spec (effect, param);

  ORR_EACH_PARAM (other, effect)
    {
      g_autofree char *condition = orr_operation_has_param (effect, other)
                                       ? build_visibility_condition (effect, param, other)
                                       : nullptr;
      if (condition)
        gegl_param_spec_set_property_key (spec, "visible", condition);
    }
  return spec;
}

GParamSpec *
orr_create_layer_spec (const char *name)
{
  constexpr int max_coordinate = 1 << 24;
  GParamSpec *spec = g_param_spec_int (name, name,
                                       _ ("The whole layer’s rectangle, for a host that crops the input; "
                                          "with no width, the input is the layer"),
                                       -max_coordinate, max_coordinate, 0, PROPERTY_FLAGS);

  gegl_param_spec_set_property_key (spec, "visible", "0");
  return spec;
}

/* Prints the effect registry as JSON, for the tests that iterate over it and for the manual's tables. */
#include <json-glib/json-glib.h>
#include <stdio.h>

#include "core/data-directories.h"
#include "core/dispatch.h"

/* Adds a boolean member for each of the lowest bits of OrrParamFlags, in the order of its enumerators. */
static void
add_flags (JsonObject *object, OrrParamFlags flags)
{
  static const char *const names[] = { "auto",   "invalidates_maps", "output_option", "data",
                                       "length", "image_aligned",    "zero_is_off" };

  for (gsize bit = 0; bit < G_N_ELEMENTS (names); bit++)
    json_object_set_boolean_member (object, names[bit], (flags >> bit & 1) != 0);
}

static JsonArray *
describe_tunings (const OrrTuning *tunings)
{
  JsonArray *array = json_array_new ();

  for (const OrrTuning *tuning = tunings; tuning && tuning->name; tuning++)
    {
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "name", tuning->name);
      json_object_set_string_member (object, "help", tuning->help);
      json_object_set_double_member (object, "default", tuning->default_value);
      json_object_set_double_member (object, "min", tuning->min);
      json_object_set_double_member (object, "max", tuning->max);
      json_array_add_object_element (array, object);
    }
  return array;
}

/* Describes the entries of CATALOG, whose choice parameter is CHOICE. An invalid header is a fatal error. */
static JsonArray *
describe_catalog (const OrrCatalog *catalog, const OrrParam *choice)
{
  const GPtrArray *entries = catalog->list ();
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < entries->len; i++)
    {
      const OrrCatalogEntry *entry = entries->pdata[i];
      JsonObject *object = json_object_new ();

      if (entry->error)
        g_error ("%s", entry->error->message);
      json_object_set_string_member (object, "name", entry->name);
      json_object_set_string_member (object, "label", entry->label);
      json_object_set_string_member (object, "description", entry->description);
      json_object_set_string_member (object, "generator", entry->generator);
      json_object_set_array_member (object, "tunings", describe_tunings (entry->tunings));
      json_object_set_string_member (object, choice->name, choice->choices[entry->choice].name);
      json_array_add_object_element (array, object);
    }
  return array;
}

static JsonObject *
describe_param (const OrrParam *param, const OrrArgs *defaults)
{
  static const char *const types[] = { "bool",     "int",     "seed",   "double", "choice", "color",
                                       "gradient", "palette", "buffer", "text",   "file" };
  static_assert (G_N_ELEMENTS (types) == ORR_PARAM_FILE + 1);
  JsonObject *object = json_object_new ();
  JsonArray *choices = json_array_new ();
  g_autofree char *default_text = orr_param_get_text (param, defaults);

  for (const OrrChoice *choice = param->choices; choice && choice->name; choice++)
    json_array_add_string_element (choices, choice->name);
  json_object_set_string_member (object, "name", param->name);
  json_object_set_string_member (object, "label", param->label);
  json_object_set_string_member (object, "help", param->help);
  json_object_set_string_member (object, "type", types[param->type]);
  json_object_set_string_member (object, "default", default_text);
  json_object_set_double_member (object, "min", param->min);
  json_object_set_double_member (object, "max", param->max);
  bool has_slider = param->slider_min != param->slider_max;
  json_object_set_double_member (object, "slider_min", has_slider ? param->slider_min : param->min);
  json_object_set_double_member (object, "slider_max", has_slider ? param->slider_max : param->max);
  json_object_set_array_member (object, "choices", choices);
  json_object_set_string_member (object, "unit", param->unit);
  json_object_set_string_member (object, "page", param->page);
  json_object_set_int_member (object, "revision", param->revision);
  if (param->catalog)
    json_object_set_array_member (
        object, "catalog",
        describe_catalog (param->catalog,
                          orr_effect_find_param (defaults->effect, param->catalog->choice_param)));
  add_flags (object, param->flags);
  return object;
}

static JsonObject *
describe_effect (const OrrEffect *effect)
{
  static const char *const kinds[] = { "generator", "filter", "converter", "exporter" };
  static_assert (G_N_ELEMENTS (kinds) == ORR_EXPORTER + 1);
  g_autoptr (OrrArgs) defaults = orr_args_new (effect);
  JsonObject *object = json_object_new ();
  JsonArray *params = json_array_new ();

  ORR_EACH_PARAM (param, effect)
    json_array_add_object_element (params, describe_param (param, defaults));
  json_object_set_string_member (object, "name", effect->name);
  json_object_set_string_member (object, "label", effect->label);
  json_object_set_string_member (object, "blurb", effect->blurb);
  json_object_set_string_member (object, "help", effect->help);
  json_object_set_string_member (object, "kind", kinds[effect->kind]);
  json_object_set_string_member (object, "animated_param", effect->animated_param);
  json_object_set_array_member (object, "params", params);
  return object;
}

int
main (void)
{
  g_autoptr (JsonArray) effects = json_array_new ();

  orr_set_data_directories (SOURCE_DATA_DIRECTORY, nullptr);
  for (const OrrEffect *const *effect = orr_get_kernels ()->effects; *effect; effect++)
    json_array_add_object_element (effects, describe_effect (*effect));

  g_autoptr (JsonNode) root = json_node_init_array (json_node_alloc (), effects);
  g_autofree char *text = json_to_string (root, true);
  return puts (text) == EOF;
}

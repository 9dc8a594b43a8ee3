#include "layers/output-parasites.h"
#include "base/parasite-text.h"

#define LEGACY_IMAGE_PARASITE "orrery-has-outputs"
#define COLOR_PARASITE "orrery-color-output"
#define DATA_PARASITE "orrery-data-output"
#define LEGACY_TEXT "1" /* what version 1.0 stored instead of the output's name */

bool
orr_layer_set_output (GimpLayer *layer, OrrOutput output)
{
  return orr_item_set_parasite_text (GIMP_ITEM (layer), output.is_data ? DATA_PARASITE : COLOR_PARASITE,
                                     output.name);
}

/* The text of the color or data parasite of LAYER, or nullptr. Stores in IS_DATA which one it is. */
static char *
read_parasite (GimpLayer *layer, bool *is_data)
{
  char *text = orr_item_get_parasite_text (GIMP_ITEM (layer), COLOR_PARASITE);

  *is_data = !text;
  return text ? text : orr_item_get_parasite_text (GIMP_ITEM (layer), DATA_PARASITE);
}

/* Interns NAME after replacing, in place, the characters that are unsafe in a file name. */
static const char *
intern_name (char *name)
{
  return name ? g_intern_string (g_strdelimit (name, " /\\:*?\"<>|", '-')) : nullptr;
}

OrrOutput
orr_layer_get_output (GimpLayer *layer)
{
  bool is_data;
  g_autofree char *text = read_parasite (layer, &is_data);

  return (OrrOutput){ g_strcmp0 (text, LEGACY_TEXT) == 0 ? nullptr : intern_name (text), is_data };
}

bool
orr_image_has_legacy_outputs (GimpImage *image)
{
  g_autofree char *text = orr_image_get_parasite_text (image, LEGACY_IMAGE_PARASITE);

  return text != nullptr;
}

OrrOutput
orr_layer_get_legacy_output (GimpLayer *layer)
{
  bool is_data;
  g_autofree char *text = read_parasite (layer, &is_data);
  g_autofree char *name = text ? gimp_item_get_name (GIMP_ITEM (layer)) : nullptr;

  return (OrrOutput){ intern_name (name), is_data };
}

#include "call/color-lists.h"

OrrColor
orr_color_from_gegl (GeglColor *color)
{
  OrrColor converted = {};

  if (color)
    gegl_color_get_pixel (color, babl_format ("R'G'B'A float"), &converted);
  return converted;
}

/* The name of the hidden argument that holds a preset's colors for PARAM. */
static char *
build_hidden_name (const OrrParam *param)
{
  return g_strconcat (param->name, "-from-preset", nullptr);
}

void
orr_color_list_declare (GimpProcedure *procedure, const OrrParam *param, const char *help)
{
  g_autofree char *hidden_name = build_hidden_name (param);

  if (param->type == ORR_PARAM_GRADIENT)
    gimp_procedure_add_gradient_argument (procedure, param->name, _ (param->label), help, true, nullptr,
                                          false, G_PARAM_READWRITE);
  else
    gimp_procedure_add_palette_argument (procedure, param->name, _ (param->label), help, true, nullptr, false,
                                         G_PARAM_READWRITE);
  gimp_procedure_add_string_aux_argument (procedure, hidden_name, nullptr, nullptr, nullptr,
                                          G_PARAM_READWRITE);
}

/* Returns the first line of the hidden argument: the name of RESOURCE, which the colors on the next line
 * override. The name is empty if RESOURCE is nullptr or deleted. */
static char *
build_header (GimpResource *resource)
{
  g_autofree char *name =
      resource && gimp_resource_is_valid (resource) ? gimp_resource_get_name (resource) : nullptr;

  return g_strconcat (name ? name : "", "\n", nullptr);
}

/* Copies ORR_MAX_COLORS samples of a gradient, or the entries of a palette, to ARGS. Fails if RESOURCE has
 * been deleted, or has more than ORR_MAX_COLORS entries. */
static bool
read_resource (GimpResource *resource, const OrrParam *param, OrrArgs *args, GError **error)
{
  if (!gimp_resource_is_valid (resource))
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                   _ ("The gradient or palette chosen for “%s” has been deleted. Choose another."),
                   param->name);
      return false;
    }
  GeglColor **gegl_colors =
      param->type == ORR_PARAM_GRADIENT
          ? gimp_gradient_get_uniform_samples (GIMP_GRADIENT (resource), ORR_MAX_COLORS, false)
          : gimp_palette_get_colors (GIMP_PALETTE (resource));
  int n_colors = gegl_colors ? gimp_color_array_get_length (gegl_colors) : 0;
  OrrColor colors[ORR_MAX_COLORS];

  /* An empty palette is accepted: the dialog always has one selected, and only the effect knows whether it is
   * used. */
  for (int i = 0; i < MIN (n_colors, ORR_MAX_COLORS); i++)
    colors[i] = orr_color_from_gegl (gegl_colors[i]);
  g_clear_pointer (&gegl_colors, gimp_color_array_free);
  if (n_colors > ORR_MAX_COLORS)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                   _ ("The palette for “%s” has %d colors, past the limit of %d. Choose a smaller one."),
                   param->name, n_colors, ORR_MAX_COLORS);
      return false;
    }
  orr_param_set_colors (param, args, colors, n_colors);
  return true;
}

bool
orr_color_list_read (GimpProcedureConfig *config, const OrrParam *param, OrrArgs *args, GError **error)
{
  g_autofree char *hidden_name = build_hidden_name (param);
  g_autofree char *from_preset = nullptr;
  g_autoptr (GimpResource) resource = nullptr;

  g_object_get (config, param->name, &resource, hidden_name, &from_preset, nullptr);
  if (from_preset && *from_preset)
    {
      g_autofree char *header = build_header (resource);
      if (g_str_has_prefix (from_preset, header))
        return orr_param_set_text (param, args, from_preset + strlen (header), error);
      g_object_set (config, hidden_name, nullptr, nullptr);
    }
  return !resource || read_resource (resource, param, args, error);
}

void
orr_color_list_write (GimpProcedureConfig *config, const OrrParam *param, const OrrArgs *args)
{
  g_autofree char *hidden_name = build_hidden_name (param);
  g_autofree char *colors = orr_param_get_text (param, args);
  g_autoptr (GimpResource) resource = nullptr;

  g_object_get (config, param->name, &resource, nullptr);

  g_autofree char *header = build_header (resource);
  g_autofree char *from_preset = *colors ? g_strconcat (header, colors, nullptr) : nullptr;
  g_object_set (config, hidden_name, from_preset, nullptr);
}

#include "procedure.h"
#include "call/config-values.h"

/* The menu path of each OrrEffectKind, and the selections for which its menu item is enabled. */
static const struct
{
  const char *menu_path;
  GimpProcedureSensitivityMask sensitivity;
} menu_entries[] = {
  [ORR_GENERATOR] = { "<Image>/Filters/Render/Orrery", GIMP_PROCEDURE_SENSITIVE_ALWAYS },
  [ORR_FILTER] = { "<Image>/Filters/Orrery",
                   GIMP_PROCEDURE_SENSITIVE_DRAWABLE | GIMP_PROCEDURE_SENSITIVE_DRAWABLES },
  [ORR_CONVERTER] = { "<Image>/Filters/Orrery", GIMP_PROCEDURE_SENSITIVE_DRAWABLE },
  [ORR_EXPORTER] = { "<Image>/Filters/Animation", GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                      | GIMP_PROCEDURE_SENSITIVE_DRAWABLES
                                                      | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES },
};

GimpProcedure *
orr_procedure_new (GimpPlugIn *plug_in, const char *name, const OrrEffect *effect)
{
  g_return_val_if_fail (effect, nullptr);

  GimpProcedure *procedure = gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                       orr_procedure_run, (gpointer) effect, nullptr);
  g_autofree char *label = g_strconcat (_ (effect->label), "...", nullptr);

  if (effect->kind != ORR_GENERATOR)
    gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, menu_entries[effect->kind].sensitivity);
  gimp_procedure_set_menu_label (procedure, label);
  gimp_procedure_add_menu_path (procedure, menu_entries[effect->kind].menu_path);
  gimp_procedure_set_documentation (procedure, _ (effect->blurb), _ (effect->help), name);
  gimp_procedure_set_attribution (procedure, "The Orrery authors", "GPL-3.0-or-later", "2027");
  for (int revision = 0; revision <= ORR_PARAM_REVISION; revision++)
    ORR_EACH_PARAM (param, effect)
      if (param->revision == revision)
        orr_procedure_add_param (procedure, param);
  gimp_procedure_add_image_return_value (procedure, "image", _ ("Image"),
                                         _ ("The image that holds the result"), false, G_PARAM_READWRITE);
  return procedure;
}

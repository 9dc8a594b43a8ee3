/* The entry points of the GEGL module, which registers one operation for each editable filter. */
#include <gegl-plugin.h>

#include "core/dispatch.h"
#include "operation.h"
#include "shared/properties.h"

G_MODULE_EXPORT const char *g_module_check_init (GModule *module);
G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query (GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register (GTypeModule *module);

/* Binds the text domain only if the module has its own catalogs: the plug-in loads this module too, and must
 * otherwise keep its binding. */
static void
bind_translations (GModule *module)
{
  g_autofree char *module_directory = g_path_get_dirname (g_module_name (module));
  g_autofree char *locale_directory = g_build_filename (module_directory, "orrery-locale", nullptr);

  if (!g_file_test (locale_directory, G_FILE_TEST_IS_DIR))
    return;
  bindtextdomain (GETTEXT_PACKAGE, locale_directory);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

/* GModule's load hook. Returns nullptr for success. */
const char *
g_module_check_init (GModule *module)
{
  bind_translations (module);
  /* The registered types are static and point into the effect descriptors, so the module must never be
   * unloaded. */
  g_module_make_resident (module);
  return nullptr;
}

const GeglModuleInfo *
gegl_module_query ([[maybe_unused]] GTypeModule *module)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

gboolean
gegl_module_register ([[maybe_unused]] GTypeModule *module)
{
  for (const OrrEffect *const *effect = orr_get_kernels ()->effects; *effect; effect++)
    if (orr_effect_has_operation (*effect))
      orr_operation_register (*effect);
  return TRUE;
}

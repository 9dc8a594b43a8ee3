/* The plug-in's entry point: a GimpPlugIn with one procedure for each effect in the registry. */
#include "base/names.h"
#include "core/data-directories.h"
#include "core/dispatch.h"
#include "procedure.h"

G_DECLARE_FINAL_TYPE (OrrPlugIn, orr_plug_in, ORR, PLUG_IN, GimpPlugIn)
struct _OrrPlugIn
{
  GimpPlugIn parent;
};
G_DEFINE_FINAL_TYPE (OrrPlugIn, orr_plug_in, GIMP_TYPE_PLUG_IN)

static GList *
query_procedures ([[maybe_unused]] GimpPlugIn *plug_in)
{
  GList *names = nullptr;

  for (const OrrEffect *const *effect = orr_get_kernels ()->effects; *effect; effect++)
    names = g_list_append (names, g_strconcat (ORR_PROCEDURE_PREFIX, (*effect)->name, nullptr));
  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  g_autofree char *shipped_directory = g_path_get_dirname (gimp_get_progname ());
  g_autofree char *user_directory = g_build_filename (gimp_directory (), "orrery", nullptr);

  orr_set_data_directories (shipped_directory, user_directory);
  babl_init ();
  return orr_procedure_new (plug_in, name, orr_find_effect (name + strlen (ORR_PROCEDURE_PREFIX)));
}

static gboolean
set_i18n ([[maybe_unused]] GimpPlugIn *plug_in, [[maybe_unused]] const char *procedure_name, char **domain,
          [[maybe_unused]] char **catalog_directory)
{
  *domain = g_strdup (GETTEXT_PACKAGE);
  return TRUE;
}

static void
ignore_message ([[maybe_unused]] const char *domain, [[maybe_unused]] GLogLevelFlags level,
                [[maybe_unused]] const char *message, [[maybe_unused]] gpointer data)
{
}

/* Silences libgimp's warnings during shutdown: it reports a broken pipe if GIMP has closed the connection
 * first. */
static void
quit ([[maybe_unused]] GimpPlugIn *plug_in)
{
  g_log_set_handler ("LibGimp", G_LOG_LEVEL_WARNING, ignore_message, nullptr);
}

static void
orr_plug_in_class_init (OrrPlugInClass *class)
{
  GimpPlugInClass *plug_in_class = GIMP_PLUG_IN_CLASS (class);

  plug_in_class->query_procedures = query_procedures;
  plug_in_class->create_procedure = create_procedure;
  plug_in_class->quit = quit;
  plug_in_class->set_i18n = set_i18n;
}

/* Disables babl's lookup tables. Evaluating them before the first 8-bit conversion takes 270 MB, and more
 * time than most renders. */
static void
orr_plug_in_init ([[maybe_unused]] OrrPlugIn *plug_in)
{
  g_setenv ("BABL_LUT", "0", false);
}

GIMP_MAIN (orr_plug_in_get_type ())

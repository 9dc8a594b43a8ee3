/* The baseline for procedures: a plug-in that transfers pixels through GEGL buffers and computes nothing. */
#include <libgimp/gimp.h>

G_DECLARE_FINAL_TYPE (BaselinePlugIn, baseline_plug_in, BASELINE, PLUG_IN, GimpPlugIn)
struct _BaselinePlugIn
{
  GimpPlugIn parent;
};
G_DEFINE_FINAL_TYPE (BaselinePlugIn, baseline_plug_in, GIMP_TYPE_PLUG_IN)

/* Copies DRAWABLE to its shadow buffer and merges that back, as a filter does. */
static void
copy_through_shadow (GimpDrawable *drawable)
{
  GeglBuffer *source = gimp_drawable_get_buffer (drawable),
             *shadow = gimp_drawable_get_shadow_buffer (drawable);

  gegl_buffer_copy (source, nullptr, GEGL_ABYSS_NONE, shadow, nullptr);
  g_object_unref (source);
  g_object_unref (shadow);
  gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_update (drawable, 0, 0, gimp_drawable_get_width (drawable),
                        gimp_drawable_get_height (drawable));
}

/* Returns a new image of the size and precision in CONFIG, with "frames" layers of constant pixels. */
static GimpImage *
create_filled_image (GimpProcedureConfig *config)
{
  int width, height, n_frames, precision;

  g_object_get (config, "width", &width, "height", &height, "frames", &n_frames, "precision", &precision,
                nullptr);

  GimpImage *image = gimp_image_new_with_precision (width, height, GIMP_RGB, precision);
  g_autofree guint8 *pixels = nullptr;
  gimp_image_undo_disable (image);
  for (int i = 0; i < n_frames; i++)
    {
      g_autofree char *name = g_strdup_printf ("Frame %d", i + 1);
      GimpLayer *layer =
          gimp_layer_new (image, name, width, height, GIMP_RGBA_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);
      gimp_image_insert_layer (image, layer, nullptr, 0);

      g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
      gsize n_bytes =
          (gsize) width * height * babl_format_get_bytes_per_pixel (gegl_buffer_get_format (buffer));
      if (!pixels)
        pixels = memset (g_malloc (n_bytes), '?', n_bytes);
      gegl_buffer_set (buffer, nullptr, 0, nullptr, pixels, GEGL_AUTO_ROWSTRIDE);
    }
  gimp_image_undo_enable (image);
  return image;
}

/* Copies each of DRAWABLES onto itself, or creates a filled image if IMAGE is null. */
static GimpValueArray *
run_procedure (GimpProcedure *procedure, GimpRunMode, GimpImage *image, GimpDrawable **drawables,
               GimpProcedureConfig *config, gpointer)
{
  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, nullptr);

  gegl_init (nullptr, nullptr);
  for (; drawables && *drawables; drawables++)
    copy_through_shadow (*drawables);
  GIMP_VALUES_SET_IMAGE (values, 1, image ? image : create_filled_image (config));
  return values;
}

static GList *
query_procedures (GimpPlugIn *)
{
  return g_list_append (nullptr, g_strdup ("orrery-baseline"));
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  static const char *const argument_names[] = { "width", "height", "frames", "precision" };
  GimpProcedure *procedure =
      gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run_procedure, nullptr, nullptr);

  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  for (gsize i = 0; i < G_N_ELEMENTS (argument_names); i++)
    gimp_procedure_add_int_argument (procedure, argument_names[i], nullptr, nullptr, 0, G_MAXINT, 0,
                                     G_PARAM_READWRITE);
  gimp_procedure_add_image_return_value (procedure, "image", nullptr, nullptr, FALSE, G_PARAM_READWRITE);
  return procedure;
}

static void
baseline_plug_in_class_init (BaselinePlugInClass *class)
{
  GIMP_PLUG_IN_CLASS (class)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (class)->create_procedure = create_procedure;
  GIMP_PLUG_IN_CLASS (class)->set_i18n = nullptr;
}

static void
baseline_plug_in_init (BaselinePlugIn *)
{
}

GIMP_MAIN (baseline_plug_in_get_type ())

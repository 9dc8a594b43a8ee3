/* The baseline for GEGL operations: bench:no-op, which copies each pixel in the input's format. */
#include <gegl-plugin.h>
#include <string.h>

G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query (GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register (GTypeModule *module);

/* Selects the source's format for both pads, so that GEGL converts nothing. */
static void
prepare (GeglOperation *operation)
{
  const Babl *format = gegl_operation_get_source_format (operation, "input");

  gegl_operation_set_format (operation, "input", format ? format : babl_format ("RGBA float"));
  gegl_operation_set_format (operation, "output", gegl_operation_get_format (operation, "input"));
}

static gboolean
process (GeglOperation *operation, void *input, void *output, glong n_pixels, const GeglRectangle *, int)
{
  memmove (output, input,
           n_pixels * babl_format_get_bytes_per_pixel (gegl_operation_get_format (operation, "input")));
  return TRUE;
}

static void
no_op_class_init (gpointer class, gpointer)
{
  GEGL_OPERATION_CLASS (class)->prepare = prepare;
  GEGL_OPERATION_POINT_FILTER_CLASS (class)->process = process;
  gegl_operation_class_set_keys (class, "name", "bench:no-op", "title", "No-op", nullptr);
}

const GeglModuleInfo *
gegl_module_query (GTypeModule *)
{
  static const GeglModuleInfo module_info = { GEGL_MODULE_ABI_VERSION };

  return &module_info;
}

gboolean
gegl_module_register (GTypeModule *module)
{
  GTypeInfo info = { .class_size = sizeof (GeglOperationPointFilterClass),
                     .class_init = no_op_class_init,
                     .instance_size = sizeof (GeglOperationPointFilter) };

  return gegl_module_register_type (module, GEGL_TYPE_OPERATION_POINT_FILTER, "BenchNoOp", &info, 0) != 0;
}

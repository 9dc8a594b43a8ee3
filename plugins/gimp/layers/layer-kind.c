#include "layers/layer-kind.h"

#include <gmodule.h>

typedef gboolean (*IsRasterizedFunc) (GimpDrawable *rasterizable);

/* The interface is new in GIMP 3.2, and this binary also loads in 3.0, so it looks up the type and the
 * function by name. In 3.0, a text layer stops being one when its pixels are modified. */
bool
orr_drawable_is_unrasterized (GimpDrawable *drawable)
{
  static gpointer is_rasterized;
  GType rasterizable = g_type_from_name ("GimpRasterizable");

  if (!rasterizable || !g_type_is_a (G_OBJECT_TYPE (drawable), rasterizable))
    return gimp_item_is_text_layer (GIMP_ITEM (drawable));
  if (!is_rasterized)
    g_module_symbol (g_module_open (nullptr, 0), "gimp_rasterizable_is_rasterized", &is_rasterized);
  return !is_rasterized || !((IsRasterizedFunc) is_rasterized) (drawable);
}

/* Fault injector: closes all images just before one of the plug-in's libgimp calls. The fault file holds the
 * zero-based index of that call among the functions wrapped here. */
#include "preload.h"

/* The test compiles this file without GIMP's headers; its objects are opaque here. */
void **gimp_get_images (void);
void **gimp_image_get_layers (void *image);
int gimp_image_remove_layer (void *image, void *layer);
int gimp_image_delete (void *image);

static void
close_image (void *image)
{
  /* The image passed to the running procedure outlives its deletion, but its layers become invalid once they
   * are removed. */
  for (void **layer = gimp_image_get_layers (image); *layer; layer++)
    gimp_image_remove_layer (image, *layer);
  gimp_image_delete (image);
}

static void
inject_fault (void)
{
  static long call_index;
  long fault_index = read_fault_file ();

  if (fault_index < 0 || call_index++ != fault_index)
    return;
  remove_fault_file ();
  for (void **image = gimp_get_images (); *image; image++)
    close_image (*image);
}

/* Defines the libgimp function `name` as inject_fault() followed by the real call. */
#define WRAP(type, name, parameters, ...)                                                                    \
  type name parameters;                                                                                      \
  type name parameters                                                                                       \
  {                                                                                                          \
    inject_fault ();                                                                                         \
    return NEXT_DEFINITION (name) (__VA_ARGS__);                                                             \
  }

/* clang-format off */
WRAP (void *, gimp_drawable_get_buffer, (void *drawable), drawable)
WRAP (void *, gimp_drawable_get_shadow_buffer, (void *drawable), drawable)
WRAP (int, gimp_drawable_merge_shadow, (void *drawable, int undo), drawable, undo)
WRAP (void *, gimp_image_duplicate, (void *image), image)
WRAP (void **, gimp_image_get_layers, (void *image), image)
WRAP (void **, gimp_item_get_children, (void *item), item)
WRAP (void *, gimp_group_layer_new, (void *image, const char *name), image, name)
WRAP (void *, gimp_layer_create_mask, (void *layer, int mask_type), layer, mask_type)
WRAP (int, gimp_image_insert_layer, (void *image, void *layer, void *parent, int position),
      image, layer, parent, position)
WRAP (void *, gimp_layer_new_from_visible, (void *image, void *target, const char *name), image, target, name)
WRAP (void *, gimp_drawable_filter_new, (void *drawable, const char *operation, const char *name),
      drawable, operation, name)
WRAP (void *, gimp_layer_new,
      (void *image, const char *name, int width, int height, int type, double opacity, int mode),
      image, name, width, height, type, opacity, mode)
/* clang-format on */

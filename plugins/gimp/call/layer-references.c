#include "call/layer-references.h"
#include "base/parasite-text.h"

/* GIMP records no file for an image that a plug-in imports, so this parasite holds its URI. */
#define IMPORT_PARASITE "orrery-imported-file"

/* The GimpImages that this process loaded and that have no display. */
static GList *loaded_images;

/* The layer that PARAM has in the config, not owned; nullptr if PARAM is unset or is not a layer
 * parameter. */
static GimpItem *
get_config_layer (const OrrCall *call, const OrrParam *param)
{
  g_autoptr (GimpItem) layer = nullptr;

  if (param->type == ORR_PARAM_BUFFER)
    g_object_get (call->config, param->name, &layer, nullptr);
  return layer; /* libgimp keeps its own reference */
}

/* The file that IMAGE was imported from, or nullptr. */
static GFile *
get_imported_file (GimpImage *image)
{
  g_autofree char *uri = orr_image_get_parasite_text (image, IMPORT_PARASITE);

  return uri ? g_file_new_for_uri (uri) : gimp_image_get_imported_file (image);
}

/* Describes LAYER by its image's file, its name and, for an XCF, its tattoo (GIMP's persistent item ID). */
static OrrLayerReference *
create_reference (GimpItem *layer)
{
  GimpImage *image = gimp_item_get_image (layer);
  g_autoptr (GFile) xcf = gimp_image_get_xcf_file (image);
  g_autoptr (GFile) file = xcf ? g_object_ref (xcf) : get_imported_file (image);
  OrrLayerReference *reference = g_new (OrrLayerReference, 1);

  *reference = (OrrLayerReference){ file ? g_file_get_path (file) : nullptr, gimp_item_get_name (layer),
                                    xcf ? gimp_item_get_tattoo (layer) : 0 };
  return reference;
}

GHashTable *
orr_layer_references_collect (const OrrCall *call)
{
  GHashTable *references = orr_layer_table_new ();

  ORR_EACH_PARAM (param, call->effect)
    {
      GimpItem *layer = get_config_layer (call, param);

      if (layer && gimp_item_is_valid (layer))
        g_hash_table_insert (references, (gpointer) param, create_reference (layer));
    }
  return references;
}

static GimpImage *
find_open_image (GFile *file)
{
  g_autofree GimpImage **images = gimp_get_images ();

  for (GimpImage **image = images; *image; image++)
    {
      g_autoptr (GFile) xcf = gimp_image_get_xcf_file (*image);
      g_autoptr (GFile) imported = get_imported_file (*image);

      if ((xcf && g_file_equal (xcf, file)) || (imported && g_file_equal (imported, file)))
        return *image;
    }
  return nullptr;
}

/* Returns the open image for PATH, or else loads the file and adds it to loaded_images. Returns nullptr if
 * that fails. */
static GimpImage *
open_image (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GimpImage *image = find_open_image (file);

  if (image || !g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || !(image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file)))
    return image;

  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GimpParasite) parasite = gimp_parasite_new (IMPORT_PARASITE, 0, strlen (uri), uri);
  gimp_image_attach_parasite (image, parasite);
  gimp_image_clean_all (image);
  loaded_images = g_list_prepend (loaded_images, image);
  return image;
}

/* Returns the layer that REFERENCE describes, loading its file if needed; or nullptr. The files may have
 * moved together, so the base name is also tried in DIRECTORY, that of the recipe's file, unless that is
 * nullptr. */
static GimpLayer *
find_layer (const OrrLayerReference *reference, const char *directory)
{
  if (!reference->file)
    return nullptr;

  g_autofree char *basename = g_path_get_basename (reference->file);
  g_autofree char *fallback_path = g_build_filename (directory ? directory : "", basename, nullptr);
  GimpImage *image = open_image (reference->file);

  if (!image && directory)
    image = open_image (fallback_path);
  if (!image)
    return nullptr;

  GimpLayer *layer = gimp_image_get_layer_by_name (image, reference->name);
  if (!layer && reference->tattoo)
    layer = gimp_image_get_layer_by_tattoo (image, reference->tattoo);

  /* File > Open names an image's only layer after the file, and a plug-in's import does not. */
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  if (!layer && g_str_equal (reference->name, basename) && layers[0] && !layers[1])
    layer = layers[0];
  return layer;
}

static void
set_missing_layer_error (const OrrPreset *preset, const OrrParam *param, const OrrLayerReference *reference,
                         GError **error)
{
  g_autofree char *file = reference->file ? g_filename_display_name (reference->file) : nullptr;

  if (file)
    g_set_error (error, ORR_ERROR, ORR_ERROR_FILE,
                 _ ("“%s” was the layer “%s” of %s, which is missing. Open its image, and choose it again."),
                 param->name, reference->name, file);
  else
    g_set_error (
        error, ORR_ERROR, ORR_ERROR_FILE,
        _ ("“%s” was the layer “%s” of an image with no known file. Open that image, and choose it again."),
        param->name, reference->name);
  g_prefix_error (error, "%s: ", preset->origin);
}

bool
orr_layer_references_restore (const OrrCall *call, const OrrPreset *preset, GError **error)
{
  bool is_complete = true;

  ORR_EACH_PARAM (param, call->effect)
    {
      const OrrLayerReference *reference = g_hash_table_lookup (preset->layers, param);
      if (!reference || get_config_layer (call, param))
        continue;

      GimpLayer *layer = find_layer (reference, preset->directory);
      if (layer)
        g_object_set (call->config, param->name, layer, nullptr);
      else if (is_complete)
        set_missing_layer_error (preset, param, reference, error);
      is_complete = is_complete && layer;
    }
  return is_complete;
}

void
orr_layer_references_show_images (const OrrCall *call)
{
  ORR_EACH_PARAM (param, call->effect)
    {
      GimpItem *layer = loaded_images ? get_config_layer (call, param) : nullptr;
      GimpImage *image = layer ? gimp_item_get_image (layer) : nullptr;

      if (g_list_find (loaded_images, image) && gimp_display_new (image))
        loaded_images = g_list_remove (loaded_images, image);
    }
}

void
orr_layer_references_close_images (void)
{
  for (const GList *node = loaded_images; node; node = node->next)
    gimp_image_delete (node->data);
  g_clear_list (&loaded_images, nullptr);
}

#include "call/settings-parasite.h"
#include "base/names.h"
#include "base/parasite-text.h"
#include "call/layer-args.h"
#include "call/layer-references.h"

void
orr_call_store_recipe (const OrrCall *call, const OrrArgs *args, GimpImage *image)
{
  g_autofree char *name = orr_build_recipe_parasite_name (args->effect);
  g_autoptr (GHashTable) layers = orr_layer_references_collect (call);
  g_autofree char *text = orr_preset_serialize (args, layers);
  g_autoptr (GimpParasite) parasite = gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT, strlen (text), text);

  gimp_image_attach_parasite (image, parasite);
  orr_layer_args_store_image_ids (call, image);
}

/* Parses the parasite PARASITE_NAME, which the call's image must have. Sets the recipe's directory to that of
 * the image's file, if it has one, as a fallback location of referenced layers' files. */
static OrrPreset *
parse_recipe (const OrrCall *call, const char *parasite_name, GError **error)
{
  g_autoptr (GimpParasite) parasite = gimp_image_get_parasite (call->image, parasite_name);
  g_autoptr (GFile) file = gimp_image_get_file (call->image);
  guint32 length;
  const char *text = gimp_parasite_get_data (parasite, &length);
  OrrPreset *recipe =
      orr_preset_parse (call->effect, text, length, ORR_PRESET_GENERATED, _ ("This image’s recipe"), error);

  if (recipe && file && g_file_peek_path (file))
    recipe->directory = g_path_get_dirname (g_file_peek_path (file));
  return recipe;
}

OrrPreset *
orr_call_read_recipe (const OrrCall *call, GError **error)
{
  g_auto (GStrv) names =
      call->image && gimp_image_is_valid (call->image) ? gimp_image_get_parasite_list (call->image) : nullptr;

  for (const OrrEffect *effect = call->effect; names && effect; effect = effect->preset_parent)
    {
      g_autofree char *name = orr_build_recipe_parasite_name (effect);
      if (g_strv_contains ((const char *const *) names, name))
        return parse_recipe (call, name, error);
    }
  return nullptr;
}

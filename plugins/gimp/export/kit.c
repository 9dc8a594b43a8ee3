#include "export/kit.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "export/output-files.h"
#include "io/kit/files.h"
#include "layers/new-image.h"

/* Returns an image with a layer for each texture. Only the surface layer is visible. */
static GimpImage *
create_kit_image (const OrrKit *kit, GError **error)
{
  OrrRect canvas = kit->textures[ORR_KIT_SURFACE]->pixels.rect;
  GimpImage *image = orr_image_new_like (nullptr, canvas.width, canvas.height, ORR_U8);

  for (int i = 0; i < ORR_KIT_N_TEXTURES; i++)
    {
      const OrrPixels *pixels = &kit->textures[i]->pixels;
      GimpLayer *layer = gimp_layer_new (image, orr_kit_get_texture_name (i), pixels->rect.width,
                                         pixels->rect.height, GIMP_RGBA_IMAGE, 100, GIMP_LAYER_MODE_NORMAL);

      gimp_image_insert_layer (image, layer, nullptr, i);
      gimp_item_set_visible (GIMP_ITEM (layer), i == ORR_KIT_SURFACE);

      g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
      if (!buffer || !orr_gegl_buffer_write (buffer, gegl_buffer_get_format (buffer), pixels))
        {
          gimp_image_delete (image);
          orr_set_closed_error (error);
          return nullptr;
        }
    }
  orr_image_select_top_layer (image);
  gimp_image_undo_enable (image);
  return image;
}

OrrFileTransaction *
orr_export_open_kit_transaction (const OrrCall *call, const OrrArgs *args, GError **error)
{
  OrrFileRequest *request = orr_kit_build_file_request (&args->sheet, error);

  return request ? orr_export_open_transaction (call, request, error) : nullptr;
}

GimpImage *
orr_export_kit (const OrrPlan *plan, OrrFileTransaction *transaction, GError **error)
{
  g_auto (OrrKit) kit = {};

  if (!plan->args->effect->bake_kit (plan, &kit, error)
      || !orr_kit_write_files (&kit, plan->args->sheet.file, transaction, error)
      || !orr_file_transaction_commit (transaction, error))
    return nullptr;
  return create_kit_image (&kit, error);
}

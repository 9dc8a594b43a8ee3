/* Loads the call's drawables for the preview engine: pixels, selection, locks and color space. */
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "call/targets.h"
#include "dialog/view/view.h"
#include "layers/composited-layer.h"

/* Sets LAYER->selection to the part of the selection that covers DRAWABLE, unless the selection is empty or
 * is DRAWABLE itself. */
static bool
load_selection (const OrrCall *call, GimpDrawable *drawable, OrrPreviewLayer *layer, GError **error)
{
  GimpDrawable *selection = GIMP_DRAWABLE (gimp_image_get_selection (call->image));
  OrrRect rect = layer->buffer->pixels.rect;

  if (gimp_selection_is_empty (call->image) || selection == drawable)
    return true;
  if (!(layer->selection = orr_buffer_new (rect.width, rect.height, ORR_U8, error)))
    return false;

  g_autoptr (GeglBuffer) selection_buffer = gimp_drawable_get_buffer (selection);
  OrrPixels in_image = layer->selection->pixels;
  gimp_drawable_get_offsets (drawable, &in_image.rect.x, &in_image.rect.y);
  return orr_gegl_buffer_read (selection_buffer,
                               orr_drawable_get_rgba_format (selection, ORR_READ_RAW, ORR_U8), &in_image)
         || orr_set_closed_error (error);
}

/* Sets LAYER->storage_format if DRAWABLE lacks color or alpha, and LAYER->new_image_format if it is
 * grayscale. */
static void
set_storage_formats (GimpDrawable *drawable, OrrPreviewLayer *layer)
{
  if (!gimp_drawable_is_rgb (drawable) || !gimp_drawable_has_alpha (drawable))
    layer->storage_format = gimp_drawable_get_format (drawable);
  if (gimp_drawable_is_gray (drawable))
    layer->new_image_format = babl_format_with_space ("Y'A float", layer->format);
}

/* The mask for OrrPreviewLayer.locked_channels. The layer can lock alpha, and the Channels dialog can
 * deactivate any channel. */
static guint
get_locked_channels (GimpImage *image, GimpLayer *layer)
{
  bool is_gray = gimp_drawable_is_gray (GIMP_DRAWABLE (layer));
  guint locked_channels =
      (gimp_layer_get_lock_alpha (layer) || !gimp_image_get_component_active (image, GIMP_CHANNEL_ALPHA))
      << 3;

  for (int i = 0; i < 3 && !gimp_drawable_is_indexed (GIMP_DRAWABLE (layer)); i++)
    locked_channels |=
        !gimp_image_get_component_active (image, is_gray ? GIMP_CHANNEL_GRAY : GIMP_CHANNEL_RED + i) << i;
  return locked_channels;
}

bool
orr_view_load_layer (int index, OrrPreviewLayer *layer, gpointer view, GError **error)
{
  const OrrCall *call = ((OrrView *) view)->editor->call;
  GimpDrawable *drawable = call->drawables[index];
  OrrReadMode mode = call->effect->source_is_data ? ORR_READ_RAW : ORR_READ_NATIVE_SPACE;

  if (!gimp_item_is_valid (GIMP_ITEM (drawable)) && !orr_call_check_targets_exist (call, error))
    return false;

  g_auto (OrrCompositedLayer) composited = { drawable };
  if (!((OrrView *) view)->in_place && !orr_composited_layer_init (&composited, drawable, nullptr, error))
    return false;

  g_autoptr (GError) load_error = nullptr;
  if (!(layer->buffer = orr_drawable_load (composited.drawable, mode, &load_error)))
    {
      /* Only the preview loads the whole layer; the filter itself reads strips, and has no size limit. */
      if (call->effect->kind == ORR_FILTER && !g_error_matches (load_error, ORR_ERROR, ORR_ERROR_ARGUMENT))
        g_set_error_literal (error, ORR_ERROR, ORR_ERROR_MEMORY,
                             _ ("This layer is too large to preview. OK still applies the filter."));
      else
        g_propagate_error (error, g_steal_pointer (&load_error));
      return false;
    }
  layer->format = orr_drawable_get_rgba_format (drawable, mode, layer->buffer->pixels.depth);
  if (call->effect->kind != ORR_FILTER)
    return true;
  layer->bounds = orr_drawable_get_bounds (drawable);
  set_storage_formats (drawable, layer);
  if (GIMP_IS_LAYER (drawable))
    layer->locked_channels = get_locked_channels (call->image, GIMP_LAYER (drawable));
  return load_selection (call, drawable, layer, error);
}

/* A result made from an RGB layer's colors has the image's profile. Any other result is sRGB. */
GimpColorTransform *
orr_view_create_color_transform (const OrrView *view)
{
  const OrrCall *call = view->editor->call;
  bool has_profile = call->effect->kind != ORR_GENERATOR && !call->effect->source_is_data
                     && gimp_drawable_is_rgb (call->drawables[0]);
  g_autoptr (GimpColorConfig) config = gimp_get_color_configuration ();
  g_autoptr (GimpColorProfile) image_profile =
      has_profile ? gimp_image_get_effective_color_profile (call->image) : nullptr;
  g_autoptr (GimpColorProfile) profile =
      !image_profile ? gimp_color_profile_new_rgb_srgb ()
      : gimp_color_profile_is_linear (image_profile)
          ? gimp_color_profile_new_srgb_trc_from_color_profile (image_profile)
          : g_object_ref (image_profile);
  const Babl *format = babl_format ("R'G'B'A u8");

  return gimp_widget_get_color_transform (view->canvas, config, profile, format, format, nullptr,
                                          GIMP_COLOR_RENDERING_INTENT_PERCEPTUAL, false);
}

#include "call/layer-args.h"
#include "base/drawable-pixels.h"
#include "base/names.h"
#include "base/parasite-text.h"
#include "layers/composited-layer.h"

/* The pixels of a layer argument. Attached to the config as object data, under the parameter's name. */
typedef struct
{
  GimpLayer *layer;
  OrrBuffer *buffer;
} LayerArgCache;

static void
free_cache (gpointer data)
{
  LayerArgCache *cache = data;

  g_object_unref (cache->layer);
  orr_buffer_unref (cache->buffer);
  g_free (cache);
}

static bool
set_deleted_layer_error (const OrrParam *param, GError **error)
{
  g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
               _ ("The layer chosen for “%s” has been deleted. Choose another in the dialog."), param->name);
  return false;
}

/* The format in which to load LAYER for PARAM: unconverted for ORR_PARAM_RAW_DATA; else in the color space of
 * the call's first drawable if that is a color layer; else sRGB. */
static const Babl *
choose_format (const OrrCall *call, const OrrParam *param, GimpDrawable *layer)
{
  GimpDrawable *target = call->effect->source_is_data ? nullptr : call->drawables[0];
  OrrDepth depth = orr_drawable_get_depth (layer);

  if (param->flags & ORR_PARAM_RAW_DATA)
    return orr_drawable_get_rgba_format (layer, ORR_READ_RAW, depth);
  if (target && GIMP_IS_LAYER (target))
    return orr_drawable_get_rgba_format (target, ORR_READ_NATIVE_SPACE, depth);
  return orr_drawable_get_rgba_format (layer, ORR_READ_SRGB, depth);
}

/* The union of the bounds of the call's drawables, in image coordinates. */
static OrrRect
get_target_bounds (const OrrCall *call)
{
  OrrRect bounds = orr_drawable_get_bounds (call->drawables[0]);

  for (int i = 1; i < call->n_drawables; i++)
    bounds = orr_rect_union (bounds, orr_drawable_get_bounds (call->drawables[i]));
  return bounds;
}

/* Loads LAYER with its mask and non-destructive filters applied. If PARAM is ORR_PARAM_IMAGE_ALIGNED and
 * LAYER is in the call's image, it is cropped or padded to the bounds of the call's drawables. */
static OrrBuffer *
load_layer (const OrrCall *call, const OrrParam *param, GimpDrawable *layer, GError **error)
{
  bool is_aligned = (param->flags & ORR_PARAM_IMAGE_ALIGNED) && call->n_drawables > 0
                    && gimp_item_get_image (GIMP_ITEM (layer)) == call->image;
  OrrRect layer_bounds = orr_drawable_get_bounds (layer),
          bounds = is_aligned ? get_target_bounds (call) : layer_bounds;
  g_auto (OrrCompositedLayer) composited = {};

  if (!orr_drawable_check_size (is_aligned ? call->drawables[0] : layer, bounds, error)
      || !orr_composited_layer_init (&composited, layer, &bounds, error))
    return nullptr;

  OrrRect source_bounds = composited.image_copy ? bounds : layer_bounds;
  OrrBuffer *buffer = orr_drawable_load_region (
      composited.drawable, choose_format (call, param, layer),
      (OrrRect){ bounds.x - source_bounds.x, bounds.y - source_bounds.y, bounds.width, bounds.height },
      error);
  /* The layer's opacity applies to a color layer that is composited over the target, but not to a map. */
  if (buffer && (param->flags & ORR_PARAM_IMAGE_ALIGNED) && !(param->flags & ORR_PARAM_RAW_DATA))
    {
      g_autoptr (OrrBuffer) unscaled = buffer;
      buffer = orr_buffer_scale_alpha (unscaled, orr_drawable_get_total_opacity (layer), error);
    }
  if (buffer && is_aligned)
    buffer->bounds = bounds;
  return buffer;
}

bool
orr_layer_arg_read (const OrrCall *call, const OrrParam *param, OrrArgs *args, GError **error)
{
  LayerArgCache *cache = g_object_get_data (G_OBJECT (call->config), param->name);
  g_autoptr (GimpLayer) layer = nullptr;

  g_object_get (call->config, param->name, &layer, nullptr);
  if (!layer)
    return true;
  if (!gimp_item_is_valid (GIMP_ITEM (layer)))
    return set_deleted_layer_error (param, error);
  if (!cache || cache->layer != layer)
    {
      OrrBuffer *buffer = load_layer (call, param, GIMP_DRAWABLE (layer), error);
      if (!buffer)
        return false;
      cache = g_memdup2 (&(LayerArgCache){ g_object_ref (layer), buffer }, sizeof *cache);
      g_object_set_data_full (G_OBJECT (call->config), param->name, cache, free_cache);
    }
  orr_param_set_buffer (param, args, cache->buffer);
  return true;
}

void
orr_layer_args_clear_cache (const OrrCall *call)
{
  ORR_EACH_PARAM (param, call->effect)
    if (param->type == ORR_PARAM_BUFFER)
      g_object_set_data (G_OBJECT (call->config), param->name, nullptr);
}

GPtrArray *
orr_layer_args_list (const OrrCall *call)
{
  GPtrArray *layers = g_ptr_array_new_with_free_func (g_object_unref);

  ORR_EACH_PARAM (param, call->effect)
    {
      GimpItem *layer = nullptr;

      if (param->type == ORR_PARAM_BUFFER)
        g_object_get (call->config, param->name, &layer, nullptr);
      if (layer)
        g_ptr_array_add (layers, layer);
    }
  return layers;
}

GBytes *
orr_layer_args_get_ids (const OrrCall *call)
{
  GByteArray *ids = g_byte_array_new ();
  guint used_size = 0;

  ORR_EACH_PARAM (param, call->effect)
    if (param->type == ORR_PARAM_BUFFER)
      {
        g_autoptr (GimpItem) layer = nullptr;

        g_object_get (call->config, param->name, &layer, nullptr);
        gint32 id = layer ? gimp_item_get_id (layer) : 0;
        g_byte_array_append (ids, (guint8 *) &id, sizeof id);
        if (layer)
          used_size = ids->len;
      }
  g_byte_array_set_size (ids, used_size);
  return g_byte_array_free_to_bytes (ids);
}

const OrrParam *
orr_layer_args_set_ids (const OrrCall *call, GBytes *ids)
{
  const OrrParam *deleted_param = nullptr;
  gsize index = 0;

  ORR_EACH_PARAM (param, call->effect)
    if (param->type == ORR_PARAM_BUFFER)
      {
        const gint32 *id = ids ? g_bytes_get_region (ids, sizeof *id, index++ * sizeof *id, 1) : nullptr;
        bool exists = id && *id && gimp_item_id_is_valid (*id);

        g_object_set (call->config, param->name, exists ? gimp_layer_get_by_id (*id) : nullptr, nullptr);
        if (id && *id && !exists)
          deleted_param = param;
      }
  return deleted_param;
}

static char *
build_parasite_name (const OrrEffect *effect)
{
  return g_strconcat (ORR_PROCEDURE_PREFIX, effect->name, "-layers", nullptr);
}

/* Returns a parasite that holds orr_layer_args_get_ids(). It is not persistent, because item IDs are valid
 * only until GIMP quits. */
static GimpParasite *
create_ids_parasite (const OrrCall *call)
{
  g_autofree char *name = build_parasite_name (call->effect);
  g_autoptr (GBytes) ids = orr_layer_args_get_ids (call);

  return gimp_parasite_new (name, 0, g_bytes_get_size (ids), g_bytes_get_data (ids, nullptr));
}

/* Returns the data of PARASITE, which may be nullptr, and frees PARASITE. */
static GBytes *
extract_ids (GimpParasite *parasite)
{
  guint32 size = 0;
  gconstpointer data = parasite ? gimp_parasite_get_data (parasite, &size) : nullptr;
  GBytes *ids = g_bytes_new (data, size);

  g_clear_pointer (&parasite, gimp_parasite_free);
  return ids;
}

void
orr_layer_args_save_last_layers (const OrrCall *call)
{
  g_autoptr (GimpParasite) parasite = create_ids_parasite (call);

  gimp_attach_parasite (parasite);
  orr_layer_args_set_ids (call, nullptr);
}

bool
orr_layer_args_restore_last_layers (const OrrCall *call, GError **error)
{
  g_autofree char *name = build_parasite_name (call->effect);
  g_autoptr (GBytes) ids = extract_ids (gimp_get_parasite (name));
  const OrrParam *deleted_param = g_bytes_get_size (ids) ? orr_layer_args_set_ids (call, ids) : nullptr;

  return !deleted_param || call->run_mode != GIMP_RUN_WITH_LAST_VALS
         || set_deleted_layer_error (deleted_param, error);
}

void
orr_layer_args_store_image_ids (const OrrCall *call, GimpImage *image)
{
  g_autoptr (GimpParasite) parasite = create_ids_parasite (call);

  gimp_image_attach_parasite (image, parasite);
}

GBytes *
orr_layer_args_load_image_ids (const OrrCall *call)
{
  g_autofree char *name = build_parasite_name (call->effect);

  return extract_ids (gimp_image_get_parasite (call->image, name));
}

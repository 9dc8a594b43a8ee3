#include "call/editable-filter.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "call/targets.h"
#include "shared/properties.h"

/* Returns an unattached filter with the GEGL operation of EFFECT, or nullptr if GIMP cannot create it. */
static GimpDrawableFilter *
create_filter (const OrrEffect *effect, GimpDrawable *drawable)
{
  g_autofree char *operation = orr_operation_build_name (effect);

  return gimp_drawable_filter_new (drawable, operation, _ (effect->label));
}

/* Creates a temporary filter to test for the operation, because GIMP may have started before the GEGL module
 * was installed. The result is cached for all effects, since one module provides every operation. */
static bool
is_operation_loaded (const OrrCall *call)
{
  static bool is_cached, is_loaded;

  if (!is_cached)
    {
      GimpDrawableFilter *probe = create_filter (call->effect, call->drawables[0]);
      is_loaded = probe != nullptr;
      is_cached = true;
      if (probe)
        gimp_drawable_filter_delete (probe);
    }
  return is_loaded;
}

const char *
orr_call_get_not_editable_reason (const OrrCall *call, const OrrArgs *args)
{
  if (!orr_effect_has_operation (call->effect))
    return _ ("This effect has no editable form.");
  if (!orr_args_work_in_place (args))
    return _ ("An editable filter cannot write frames to a new image.");
  if (call->n_drawables > 1)
    return _ ("Several layers are treated as animation frames, and an editable filter cannot animate.");
  if (!GIMP_IS_LAYER (call->drawables[0]))
    return _ ("GIMP keeps editable filters on layers only, not on masks or channels.");
  ORR_EACH_PARAM (param, call->effect)
    if (param->type == ORR_PARAM_BUFFER && !orr_param_is_default (param, args))
      return _ ("An editable filter cannot read a second layer.");
  if (!is_operation_loaded (call))
    return _ ("GIMP has not loaded Orrery’s GEGL module. Install it and restart GIMP.");
  return nullptr;
}

bool
orr_append_editable_filter (const OrrCall *call, const OrrArgs *args, GError **error)
{
  GimpDrawable *layer = call->drawables[0];
  const char *reason = orr_call_get_not_editable_reason (call, args);
  OrrRect extent = orr_drawable_get_extent (layer), selected;

  if (reason)
    {
      /* TRANSLATORS: after a sentence that gives the cause. */
      g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                   _ ("%s To change the pixels instead, turn “editable” off."), reason);
      return false;
    }
  if (!orr_drawable_check_unlocked (layer, error))
    return false;
  if (!gimp_drawable_mask_intersect (layer, &selected.x, &selected.y, &selected.width, &selected.height))
    return gimp_item_is_valid (GIMP_ITEM (layer)) || orr_set_closed_error (error);

  GimpDrawableFilter *filter = create_filter (call->effect, layer);
  if (!filter)
    return orr_set_closed_error (error);
  orr_operation_configure (G_OBJECT (gimp_drawable_filter_get_config (filter)), args,
                           (OrrRect){ -selected.x, -selected.y, extent.width, extent.height });
  gimp_drawable_append_filter (layer, filter);
  return gimp_item_is_valid (GIMP_ITEM (layer)) || orr_set_closed_error (error);
}

#include "execute.h"
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "base/names.h"
#include "base/parasite-text.h"
#include "call/editable-filter.h"
#include "call/layer-args.h"
#include "call/settings-parasite.h"
#include "export/export.h"
#include "in-place.h"
#include "layers/composited-layer.h"
#include "layers/indexed-image.h"
#include "layers/new-image.h"

/* Fails if the call's drawables or selection cannot be the source of a new image. */
static bool
check_source (const OrrCall *call, const OrrArgs *args, GError **error)
{
  if (call->n_drawables > 1)
    return orr_set_argument_error (
        _ ("Several layers are already frames, so they are changed in place. Set “frames” to "
           "1 and ask for no sheet, or select one layer."),
        error);
  if (call->effect->kind == ORR_FILTER && orr_export_is_requested (args)
      && !gimp_selection_is_empty (call->image))
    return orr_set_argument_error (
        _ ("A sheet cannot follow the selection. Select none, or make layers and pack those "
           "with Sprite Sheet."),
        error);
  return true;
}

/* Converts IMAGE, the result of PLAN, to indexed mode if that is requested. If it is, or if “ramps” is given,
 * attaches the complete ramps as a parasite; finding them renders the frames again. Stills each have their
 * own ramps, of which these are the first. */
static bool
finish_colors (GimpImage *image, const OrrPlan *plan, GError **error)
{
  bool is_indexed = orr_args_request_indexed_image (plan->args);
  g_autofree OrrRampSet *ramps =
      is_indexed || plan->args->style.ramps ? orr_plan_describe_ramps (plan, nullptr) : nullptr;

  if (is_indexed && !orr_image_convert_to_indexed (image, ramps, error))
    return false;
  if (!ramps)
    return true;
  orr_ramp_set_make_explicit (ramps);

  g_autofree char *text = orr_ramp_set_format (ramps);
  return (gimp_image_undo_disable (image)
          && orr_image_set_parasite_text (image, ORR_PROCEDURE_PREFIX "ramps", text)
          && gimp_image_undo_enable (image))
         || orr_set_closed_error (error);
}

/* Renders the effect into a new image, as layers or as an export (export/export.h), and writes any requested
 * files. Stores a generator's settings in the image. Returns nullptr on failure. */
static GimpImage *
render_new_image (const OrrCall *call, const OrrArgs *args, GError **error)
{
  g_auto (OrrCompositedLayer) composited = {};

  if (!check_source (call, args, error)
      || !orr_composited_layer_init (&composited, call->drawables[0], nullptr, error))
    return nullptr;

  GimpDrawable *source = composited.drawable;
  g_autoptr (OrrBuffer) source_buffer = nullptr;
  OrrRect rect = source ? orr_drawable_get_extent (source) : (OrrRect){};

  if (call->effect->kind == ORR_CONVERTER
      && !(source_buffer = orr_drawable_load (
               source, call->effect->source_is_data ? ORR_READ_RAW : ORR_READ_NATIVE_SPACE, error)))
    return nullptr;

  /* All validation precedes orr_plan_new_for_drawable(), which may take long to generate maps. */
  OrrContext context = { rect.width, rect.height, .source = source_buffer };
  g_autoptr (OrrPlan) measured = orr_plan_new_measured (args, &context, error);
  g_autoptr (OrrFileTransaction) files = nullptr;
  if (!measured || (orr_export_is_requested (args) && !orr_export_begin (call, measured, &files, error)))
    return nullptr;

  g_autoptr (OrrPlan) plan = orr_plan_new_for_drawable (source, args, &context, error);
  if (!plan)
    return nullptr;

  GimpImage *image = orr_export_is_requested (args) ? orr_export_plan (call, plan, source, files, error)
                                                    : orr_plan_render_to_image (plan, source, error);
  if (image && !finish_colors (image, plan, error))
    {
      gimp_image_delete (image);
      return nullptr;
    }
  if (image && call->effect->kind == ORR_GENERATOR)
    orr_call_store_recipe (call, args, image);
  return image;
}

GimpImage *
orr_call_execute (const OrrCall *call, GError **error)
{
  g_autoptr (OrrArgs) args = orr_call_read_args (call, error);

  if (!args)
    return nullptr;
  if (call->effect->kind == ORR_EXPORTER)
    return orr_export_image_frames (call, args, error);
  /* The dialog disables “editable” when the result is a new image; a non-interactive call gets an error. */
  if (args->editable && (orr_args_work_in_place (args) || call->run_mode == GIMP_RUN_NONINTERACTIVE))
    return orr_append_editable_filter (call, args, error) ? call->image : nullptr;
  if (orr_args_work_in_place (args))
    return orr_apply_filter_in_place (call, args, error) ? call->image : nullptr;
  return render_new_image (call, args, error);
}

#include "core/common-params.h"
#include "core/effect.h"

static const OrrChoice precisions[] = {
  [ORR_U8] = { "8-bit", N_ ("8-bit") },
  [ORR_U16] = { "16-bit", N_ ("16-bit") },
  [ORR_FLOAT] = { "float", N_ ("32-bit float") },
  { nullptr },
};

static bool
is_background_visible (const OrrArgs *args)
{
  return !args->is_opaque;
}

const OrrParam orr_generator_params[] = {
  ORR_FPS_PARAM,
  { "background", N_ ("Background"), N_ ("The color behind every frame; fully transparent for none"),
    ORR_FIELD (COLOR, OrrArgs, background), .page = ORR_PAGE_OUTPUT, .is_sensitive = is_background_visible },
  { "precision", N_ ("Precision"), N_ ("The precision of the new image"),
    ORR_CHOICE (OrrArgs, precision, precisions, ORR_U8), .page = ORR_PAGE_OUTPUT,
    .flags = ORR_PARAM_OUTPUT_OPTION },
  ORR_PRESET_PARAM,
  { nullptr },
};

const OrrParam orr_filter_params[] = {
  { "frames", N_ ("Frames"),
    N_ ("Above 1, leave the layer as it is and make a new image of this many looping frames"),
    ORR_INT (OrrArgs, frames, 1, 1, ORR_MAX_FRAMES), ORR_SLIDER (1, 128), .page = ORR_PAGE_ANIMATION,
    .flags = ORR_PARAM_OUTPUT_OPTION },
  ORR_FPS_PARAM,
  { nullptr },
};

const OrrParam orr_editable_params[] = {
  { "editable", N_ ("Keep editable"),
    N_ ("Add a live filter instead of changing pixels; a GIMP without Orrery drops it when it opens the "
        "file"),
    ORR_BOOL (OrrArgs, editable, false), .flags = ORR_PARAM_OUTPUT_OPTION,
    .is_sensitive = orr_args_work_in_place },
  { nullptr },
};

bool
orr_args_are_animated (const OrrArgs *args)
{
  return args->frames > 1;
}
bool
orr_args_have_motion (const OrrArgs *args)
{
  return orr_args_are_animated (args) && !args->sheet.stills;
}

bool
orr_args_can_ramp (const OrrArgs *args)
{
  const OrrParam *animated = orr_effect_find_param (args->effect, args->effect->animated_param);

  return orr_args_are_animated (args) && (!animated->is_sensitive || animated->is_sensitive (args));
}

bool
orr_args_are_ramped (const OrrArgs *args)
{
  return args->ramp && orr_args_can_ramp (args);
}

bool
orr_args_work_in_place (const OrrArgs *args)
{
  return args->effect->kind == ORR_FILTER && !orr_args_are_animated (args) && !orr_args_request_sheet (args);
}

bool
orr_args_validate_ramp (const OrrArgs *args, GError **error)
{
  if (!args->ramp)
    return true;

  g_autoptr (OrrArgs) resolved = orr_args_resolve (args);
  const OrrParam *animated = orr_effect_find_param (args->effect, args->effect->animated_param);

  if (orr_param_get_number (animated, resolved) != args->ramp_to)
    return true;
  g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
               _ ("“ramp” has no effect, because “%s” and “ramp-to” are both %g. Change one of them."),
               animated->name, args->ramp_to);
  return false;
}

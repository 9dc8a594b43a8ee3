/* The life cycle of a plan (core/effect.h), and the values that it derives for each frame. */
#include "core/effect.h"

/* Fails if the frames and outputs of PLAN total more than ORR_MAX_TOTAL_PIXELS. */
static bool
check_pixel_limit (const OrrPlan *plan, GError **error)
{
  gint64 n_pixels = (gint64) plan->width * plan->height * plan->n_frames * plan->n_outputs;

  if (n_pixels <= ORR_MAX_TOTAL_PIXELS)
    return true;
  g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
               _ ("%d frames of %d × %d are past the limit of %d megapixels in all. Use a smaller size or "
                  "fewer frames."),
               plan->n_frames * plan->n_outputs, plan->width, plan->height,
               (int) (ORR_MAX_TOTAL_PIXELS >> 20));
  return false;
}

/* Returns the argument NAME, or DEFAULT_LENGTH if the effect has none. A generator's size follows from its
 * arguments, so that a job above the limit fails before any work. */
static int
get_length_argument (const OrrArgs *args, const char *name, int default_length)
{
  const OrrParam *param = orr_effect_find_param (args->effect, name);

  return param ? (int) orr_param_get_number (param, args) : default_length;
}

/* Replaces each ORR_PARAM_IMAGE_ALIGNED buffer of ARGS, which covers all the selected layers, by its part
 * within BOUNDS: one layer's rectangle in image coordinates. Empty BOUNDS change nothing. */
static bool
crop_aligned_buffers (OrrArgs *args, OrrRect bounds, GError **error)
{
  ORR_EACH_PARAM (param, args->effect)
    {
      const OrrBuffer *buffer =
          param->flags & ORR_PARAM_IMAGE_ALIGNED ? ORR_PARAM_VALUE (OrrBuffer *, param, args) : nullptr;
      if (!buffer || buffer->bounds.width == 0 || bounds.width == 0
          || orr_rect_equal (buffer->bounds, bounds))
        continue;

      g_autoptr (OrrBuffer) cropped =
          orr_buffer_new (bounds.width, bounds.height, buffer->pixels.depth, error);
      if (!cropped)
        return false;

      OrrPixels target = orr_pixels_wrap (cropped->pixels.data, bounds, buffer->pixels.depth),
                source = orr_pixels_wrap (buffer->pixels.data, buffer->bounds, buffer->pixels.depth);
      orr_pixels_copy (&target, &source);
      orr_param_set_buffer (param, args, cropped);
    }
  return true;
}

OrrPlan *
orr_plan_new_measured (const OrrArgs *args, const OrrContext *context, GError **error)
{
  g_autoptr (OrrPlan) plan = g_atomic_rc_box_alloc0 (args->effect->plan_size);

  *plan = (OrrPlan){
    .args = orr_args_resolve (args),
    .width = context->width,
    .height = context->height,
    .n_frames = context->n_frames > 0 ? context->n_frames : args->frames,
    .n_outputs = 1,
    .outputs = { { "color" } },
    .depth = args->precision,
  };
  if (args->effect->kind == ORR_GENERATOR)
    {
      int size = get_length_argument (plan->args, "size", 0);
      plan->width = get_length_argument (plan->args, "width", size);
      plan->height = get_length_argument (plan->args, "height", size);
    }
  if ((args->effect->measure && !args->effect->measure (plan, context, error))
      || !check_pixel_limit (plan, error))
    return nullptr;
  return g_steal_pointer (&plan);
}

OrrPlan *
orr_plan_new (const OrrArgs *args, const OrrContext *context, GError **error)
{
  g_autoptr (OrrPlan) plan = orr_plan_new_measured (args, context, error);

  if (!plan || !crop_aligned_buffers (plan->args, context->bounds, error)
      || (args->effect->prepare && !args->effect->prepare (plan, context, error)))
    return nullptr;
  return g_steal_pointer (&plan);
}

OrrPlan *
orr_plan_ref (OrrPlan *plan)
{
  return g_atomic_rc_box_acquire (plan);
}

static void
clear_plan (gpointer data)
{
  OrrPlan *plan = data;

  if (plan->args->effect->clear)
    plan->args->effect->clear (plan);
  orr_args_free (plan->args);
}

void
orr_plan_unref (OrrPlan *plan)
{
  g_atomic_rc_box_release_full (plan, clear_plan);
}

OrrRect
orr_plan_get_required_for_output (const OrrPlan *plan, OrrRect rect)
{
  const OrrEffect *effect = plan->args->effect;

  return orr_rect_intersect (effect->get_required_for_output ? effect->get_required_for_output (plan, rect)
                                                             : rect,
                             (OrrRect){ 0, 0, plan->width, plan->height });
}

OrrRampSet *
orr_plan_describe_ramps (const OrrPlan *plan, GCancellable *cancellable)
{
  const OrrEffect *effect = plan->args->effect;

  return effect->describe_ramps ? effect->describe_ramps (plan, cancellable) : nullptr;
}

double
orr_plan_get_phase (const OrrPlan *plan, int frame)
{
  return (double) frame / plan->n_frames;
}

double
orr_plan_get_animated_value (const OrrPlan *plan, int frame)
{
  const OrrArgs *args = plan->args;
  double first_value =
      orr_param_get_number (orr_effect_find_param (args->effect, args->effect->animated_param), args);
  double fraction = args->ramp && plan->n_frames > 1 ? (double) frame / (plan->n_frames - 1) : 0;

  return first_value * (1 - fraction) + args->ramp_to * fraction;
}

#include "layers/layer-stack.h"
#include "layers/frame-group.h"
#include "layers/frame-timing.h"
#include "layers/output-parasites.h"

struct OrrLayerStack
{
  GimpImage *image;
  const OrrPlan *plan;
  GimpImageType layer_type;
  int loop_length;        /* in frames; a sheet may hold several loops */
  int *delays;            /* for each frame of a loop, in ms */
  GimpLayer **groups;     /* for each frame; each is nullptr if the plan has only one output */
  GimpLayer *first_layer; /* of output 0 and frame 0 */
};

OrrLayerStack *
orr_layer_stack_new (GimpImage *image, const OrrPlan *plan)
{
  OrrLayerStack *stack = g_new (OrrLayerStack, 1);
  int loop_length = MAX (plan->n_frames / MAX (plan->args->sheet.n_loops, 1), 1);

  *stack = (OrrLayerStack){
    .image = image,
    .plan = plan,
    .layer_type = gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE,
    .loop_length = loop_length,
    .delays = g_new (int, loop_length),
    .groups = g_new0 (GimpLayer *, plan->n_frames),
  };
  orr_distribute_delays (1000 / plan->args->fps, loop_length, stack->delays);
  return stack;
}

void
orr_layer_stack_free (OrrLayerStack *stack)
{
  g_free (stack->delays);
  g_free (stack->groups);
  g_free (stack);
}

/* Inserts LAYER at POSITION in PARENT, or at the top level if that is nullptr, and returns it. Returns
 * nullptr if LAYER is nullptr or a libgimp call fails. */
static GimpLayer *
insert_layer (const OrrLayerStack *stack, GimpLayer *layer, GimpLayer *parent, int position, bool is_visible)
{
  bool ok = layer && (is_visible || gimp_item_set_visible (GIMP_ITEM (layer), false))
            && gimp_image_insert_layer (stack->image, layer, parent, position);

  return ok ? layer : nullptr;
}

static GimpLayer *
create_layer (const OrrLayerStack *stack, const char *name)
{
  return gimp_layer_new (stack->image, name, stack->plan->width, stack->plan->height, stack->layer_type, 100,
                         GIMP_LAYER_MODE_NORMAL);
}

/* Inserts the top-level layer or group of FRAME. GIMP's playback and its GIF and WebP export read the delay
 * and the disposal from its name, and ignore its visibility. */
static GimpLayer *
add_frame (const OrrLayerStack *stack, int frame, bool is_group)
{
  int delay = stack->delays[frame % stack->loop_length];
  g_autofree char *name = g_strdup_printf ("Frame %d (%dms)(replace)", frame + 1, delay);
  GimpLayer *layer =
      is_group ? GIMP_LAYER (gimp_group_layer_new (stack->image, name)) : create_layer (stack, name);

  if (!layer || !orr_layer_set_exact_duration (layer, delay, 1000 / stack->plan->args->fps))
    return nullptr;
  return insert_layer (stack, layer, nullptr, 0, frame == 0);
}

/* Inserts the layer of OUTPUT into the group of FRAME, which output 0 creates. The color layer is on top; the
 * hidden outputs under it are stacked in compositing order. */
static GimpLayer *
add_to_frame_group (const OrrLayerStack *stack, int output, int frame)
{
  OrrOutput description = stack->plan->outputs[output];
  /* GIMP would append a number to a name that is not unique within the image. */
  g_autofree char *name = stack->plan->n_frames > 1 ? g_strdup_printf ("%s %d", description.name, frame + 1)
                                                    : g_strdup (description.name);

  if (output == 0 && !(stack->groups[frame] = add_frame (stack, frame, true)))
    return nullptr;

  GimpLayer *group = stack->groups[frame];
  GimpLayer *layer = insert_layer (stack, create_layer (stack, name), group, MIN (output, 1), output == 0);
  if (!layer)
    return nullptr;
  if (output > 0)
    return orr_layer_set_output (layer, description) ? layer : nullptr;
  return orr_frame_group_add_mask (group) ? layer : nullptr;
}

/* Whether the layers are named as frames, which includes a single frame of an effect that can animate. */
static bool
has_frames (const OrrPlan *plan)
{
  return plan->n_frames > 1 || orr_effect_find_param (plan->args->effect, "frames");
}

GimpLayer *
orr_layer_stack_add (OrrLayerStack *stack, int output, int frame)
{
  const OrrPlan *plan = stack->plan;
  GimpLayer *layer;

  if (!has_frames (plan))
    layer =
        insert_layer (stack, create_layer (stack, plan->outputs[output].name), nullptr, output, output == 0);
  else if (plan->n_outputs > 1)
    layer = add_to_frame_group (stack, output, frame);
  else
    layer = add_frame (stack, frame, false);
  if (output == 0 && frame == 0)
    stack->first_layer = layer;
  return layer;
}

bool
orr_layer_stack_finish (OrrLayerStack *stack)
{
  const OrrPlan *plan = stack->plan;

  for (int frame = 1; frame < plan->n_frames; frame++)
    if (stack->groups[frame] && !gimp_item_set_expanded (GIMP_ITEM (stack->groups[frame]), false))
      return false;
  if (plan->args->ramp && plan->n_frames > 1 && !orr_image_set_plays_once (stack->image))
    return false;
  return gimp_image_set_selected_layers (stack->image, (const GimpLayer *[]){ stack->first_layer, nullptr });
}

/* One implementation serves all filters: each effect gets its own GType, which is built from its descriptor.
 * An instance renders from a plan (core/effect.h); input.h defines the layer and graph coordinates. */
#include "operation.h"
#include "param-specs.h"
#include "render.h"
#include "shared/babl-formats.h"

/* The class of one effect's operation. */
typedef struct
{
  GeglOperationFilterClass parent;
  const OrrEffect *effect;
  GPtrArray *params; /* of OrrParam; element i has the property ID N_LAYER_PROPERTIES + i + 1 */
} OrrFilterOperationClass;

/* An instance: its property values, and the plan that is cached for them. */
typedef struct
{
  GeglOperationFilter parent;
  GValue *values; /* indexed by property ID − 1 */
  bool is_plan_stale;
  OrrRect layer; /* the layer's bounds, in graph coordinates */
  OrrDepth depth;
  const Babl *format; /* of the input and the output */
  OrrPlan *plan;      /* nullptr passes the input through */
} OrrFilterOperation;

constexpr guint N_LAYER_PROPERTIES = G_N_ELEMENTS (orr_layer_properties);
#define GET_CLASS(self) ((const OrrFilterOperationClass *) G_OBJECT_GET_CLASS (self))

static GeglOperationClass *parent_class;

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  OrrFilterOperation *self = (OrrFilterOperation *) object;

  g_value_unset (&self->values[id - 1]);
  g_value_copy (value, g_value_init (&self->values[id - 1], spec->value_type));
  self->is_plan_stale = true;
}

static void
get_property (GObject *object, guint id, GValue *value, [[maybe_unused]] GParamSpec *spec)
{
  g_value_copy (&((OrrFilterOperation *) object)->values[id - 1], value);
}

/* Returns a new plan for the current property values, layer size and format of SELF, or nullptr on
 * failure. */
static OrrPlan *
create_plan (const OrrFilterOperation *self, GError **error)
{
  const OrrFilterOperationClass *class = GET_CLASS (self);
  g_autoptr (OrrArgs) args = orr_args_new (class->effect);

  for (guint i = 0; i < class->params->len; i++)
    if (!orr_param_set_from_property (class->params->pdata[i], args, &self->values[N_LAYER_PROPERTIES + i],
                                      error))
      return nullptr;
  return orr_plan_new_for_format (args, self->format, &(OrrContext){ self->layer.width, self->layer.height },
                                  error);
}

/* Sets the pixel formats and updates self->plan; a failure is logged and leaves no plan. GEGL calls this
 * before every chunk, so the plan is rebuilt only if a property, the layer's size or the format has
 * changed. */
static void
prepare (GeglOperation *operation)
{
  OrrFilterOperation *self = (OrrFilterOperation *) operation;
  const GValue *values = self->values;
  OrrRect declared_bounds = { g_value_get_int (&values[0]), g_value_get_int (&values[1]),
                              g_value_get_int (&values[2]), g_value_get_int (&values[3]) };
  OrrRect layer = orr_input_get_layer_bounds (operation, declared_bounds);
  g_autoptr (GError) error = nullptr;

  const Babl *source_format = gegl_operation_get_source_format (operation, "input");
  self->depth = source_format ? orr_format_get_working_depth (source_format) : ORR_FLOAT;
  const Babl *format = source_format ? orr_format_get_encoded_rgba (source_format, self->depth)
                                     : babl_format ("R'G'B'A float");
  gegl_operation_set_format (operation, "input", format);
  gegl_operation_set_format (operation, "output", format);

  self->is_plan_stale |=
      layer.width != self->layer.width || layer.height != self->layer.height || format != self->format;
  self->layer = layer;
  self->format = format;
  if (!self->is_plan_stale)
    return;
  self->is_plan_stale = false;
  g_clear_pointer (&self->plan, orr_plan_unref);
  if (layer.width > 0 && layer.height > 0 && !(self->plan = create_plan (self, &error)))
    g_message ("%s: %s", gegl_operation_get_name (operation), error->message);
}

static bool
is_passthrough (const OrrFilterOperation *self)
{
  return !self->plan || self->plan->unchanged;
}

/* GEGL's hook: returns the input's bounding box, clipped to the layer unless the input passes through. */
static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  const OrrFilterOperation *self = (OrrFilterOperation *) operation;
  GeglRectangle box = parent_class->get_bounding_box (operation);

  return is_passthrough (self) ? box : orr_rect_to_gegl (orr_rect_from_gegl (&box, self->layer), self->layer);
}

static GeglRectangle
get_required_for_output (GeglOperation *operation, [[maybe_unused]] const char *pad, const GeglRectangle *roi)
{
  const OrrFilterOperation *self = (OrrFilterOperation *) operation;

  if (is_passthrough (self))
    return *roi;
  return orr_rect_to_gegl (
      orr_plan_get_required_for_output (self->plan, orr_rect_from_gegl (roi, self->layer)), self->layer);
}

/* GEGL's hook: returns the output region that a change of the input within ROI can affect. */
static GeglRectangle
get_invalidated_by_change (GeglOperation *operation, [[maybe_unused]] const char *pad,
                           const GeglRectangle *roi)
{
  const OrrFilterOperation *self = (OrrFilterOperation *) operation;

  if (is_passthrough (self))
    return *roi;

  /* The first pixel's input region bounds the kernel extent to the right and down, and the last pixel's to
   * the left and up. */
  OrrRect last = { self->layer.width - 1, self->layer.height - 1, 1, 1 };
  OrrRect first_required = orr_plan_get_required_for_output (self->plan, (OrrRect){ 0, 0, 1, 1 }),
          last_required = orr_plan_get_required_for_output (self->plan, last);
  OrrRect invalidated = orr_rect_grow (orr_rect_from_gegl (roi, self->layer),
                                       MAX (first_required.width, last_required.width) - 1,
                                       MAX (first_required.height, last_required.height) - 1);
  return orr_rect_to_gegl (invalidated, self->layer);
}

/* GeglOperationFilter's hook, which runs on GEGL's threads. On failure, it copies the input. */
static gboolean
process_region (GeglOperation *operation, GeglBuffer *input, GeglBuffer *output, const GeglRectangle *roi,
                [[maybe_unused]] int level)
{
  const OrrFilterOperation *self = (OrrFilterOperation *) operation;
  OrrGeglRenderJob job = { self->plan, self->layer, self->depth, self->format, input, output };
  g_autoptr (GError) error = nullptr;

  if (orr_gegl_render_rect (&job, orr_rect_from_gegl (roi, self->layer), &error))
    return TRUE;
  g_message ("%s: %s", gegl_operation_get_name (operation), error->message);
  gegl_buffer_copy (input, roi, GEGL_ABYSS_NONE, output, roi);
  return FALSE;
}

/* GeglOperation's hook, which runs before the work is split. It substitutes the uncropped input if
 * necessary. */
static gboolean
process (GeglOperation *operation, GeglOperationContext *context, const char *pad, const GeglRectangle *roi,
         int level)
{
  const OrrFilterOperation *self = (OrrFilterOperation *) operation;
  GObject *input = gegl_operation_context_get_object (context, "input");

  if (!input || is_passthrough (self))
    {
      gegl_operation_context_set_object (context, "output", input);
      return TRUE;
    }

  GeglRectangle required = get_required_for_output (operation, "input", roi);
  g_autoptr (GeglBuffer) uncropped = orr_input_get_uncropped (operation, self->layer, &required);
  if (uncropped)
    gegl_operation_context_set_object (context, "input", G_OBJECT (uncropped));
  return parent_class->process (operation, context, pad, roi, level);
}

static void
instance_init (GTypeInstance *instance, gpointer class)
{
  ((OrrFilterOperation *) instance)->values =
      g_new0 (GValue, N_LAYER_PROPERTIES + ((OrrFilterOperationClass *) class)->params->len);
}

static void
finalize (GObject *object)
{
  OrrFilterOperation *self = (OrrFilterOperation *) object;

  for (guint i = 0; i < N_LAYER_PROPERTIES + GET_CLASS (self)->params->len; i++)
    g_value_unset (&self->values[i]);
  g_free (self->values);
  g_clear_pointer (&self->plan, orr_plan_unref);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

/* Installs a property for each parameter that the operation has and the layer-* properties, and fills
 * class->params. */
static void
install_properties (OrrFilterOperationClass *class)
{
  GObjectClass *object_class = (GObjectClass *) class;

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  class->params = g_ptr_array_new ();
  ORR_EACH_PARAM (param, class->effect)
    if (orr_operation_has_param (class->effect, param))
      {
        g_ptr_array_add (class->params, (gpointer) param);
        g_object_class_install_property (object_class, N_LAYER_PROPERTIES + class->params->len,
                                         orr_create_param_spec (class->effect, param));
      }
  for (guint i = 0; i < N_LAYER_PROPERTIES; i++)
    g_object_class_install_property (object_class, i + 1, orr_create_layer_spec (orr_layer_properties[i]));
}

/* CLASS_DATA is the OrrEffect. There is no op-version key, since GIMP drops a saved filter when that
 * changes. */
static void
class_init (gpointer data, gpointer class_data)
{
  const OrrEffect *effect = class_data;
  GeglOperationClass *class = data;
  g_autofree char *name = orr_operation_build_name (effect);

  parent_class = g_type_class_peek_parent (class);
  ((OrrFilterOperationClass *) class)->effect = effect;
  install_properties (data);
  G_OBJECT_CLASS (class)->finalize = finalize;
  class->prepare = prepare;
  class->get_bounding_box = get_bounding_box;
  class->get_required_for_output = get_required_for_output;
  class->get_invalidated_by_change = get_invalidated_by_change;
  class->process = process;
  GEGL_OPERATION_FILTER_CLASS (class)->process = process_region;
  gegl_operation_class_set_keys (class, "name", name, "title", _ (effect->label), "description",
                                 _ (effect->blurb), "categories", "artistic", "license", "GPL3+", nullptr);
}

void
orr_operation_register (const OrrEffect *effect)
{
  g_autofree char *type_name = g_strconcat ("Orrery-", effect->name, nullptr);
  GTypeInfo info = { .class_size = sizeof (OrrFilterOperationClass),
                     .class_init = class_init,
                     .class_data = effect,
                     .instance_size = sizeof (OrrFilterOperation),
                     .instance_init = instance_init };

  if (!g_type_from_name (type_name))
    g_type_register_static (GEGL_TYPE_OPERATION_FILTER, type_name, &info, 0);
}

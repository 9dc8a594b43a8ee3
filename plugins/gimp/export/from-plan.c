/* Exports a plan, an effect prepared for rendering (core/effect.h). The frames of a sprite sheet are rendered
 * directly into their cells. With “stills”, each cell is instead a separate image with its own seed. */
#include "base/drawable-pixels.h"
#include "base/errors.h"
#include "export/export.h"
#include "export/kit.h"
#include "export/sheet-source.h"

/* A sheet source that renders a plan: either its frames, or stills with consecutive seeds. */
typedef struct
{
  OrrSheetSource parent;
  const OrrPlan *plan;
  GimpDrawable *layer;        /* the input layer; nullptr for a generator */
  GeglBuffer *filter_input;   /* the layer's pixels, for a filter */
  OrrBuffer *converter_input; /* the layer's pixels, for the stills of an ORR_CONVERTER */
  OrrArgs *still_args;        /* the arguments of a still; unresolved, since auto values depend on the seed */
} PlanSheetSource;

/* A render target (OrrSink) that maps consecutive frames of one output to consecutive cells of the current
 * page. */
typedef struct
{
  OrrSink parent;
  const PlanSheetSource *owner;
  int output;
  int first_cell, n_cells;
  int first_frame; /* the plan's frame that goes into first_cell */
} SheetCellSink;

/* The OrrSink.map_target callback: the pixels of the cell into which FRAME is rendered. */
static OrrPixels
map_cell (OrrSink *sink, int, int frame)
{
  const SheetCellSink *cells = (SheetCellSink *) sink;

  return orr_sheet_source_get_cell (&cells->owner->parent, cells->first_cell + frame - cells->first_frame);
}

/* The OrrSink.read callback: fills PIXELS from a filter's input layer. */
static bool
read_input (OrrSink *sink, const OrrPixels *pixels, GError **error)
{
  const PlanSheetSource *owner = ((SheetCellSink *) sink)->owner;

  return orr_gegl_buffer_read (owner->filter_input, owner->parent.format, pixels)
         || orr_set_closed_error (error);
}

static void
report_progress (OrrSink *sink, double fraction)
{
  const SheetCellSink *cells = (SheetCellSink *) sink;

  orr_sheet_source_report_progress (&cells->owner->parent, cells->output,
                                    cells->first_cell + fraction * cells->n_cells);
}

/* Renders PLAN into the cells that CELLS describes. The caller leaves CELLS.parent unset. */
static bool
render_cells (const OrrPlan *plan, SheetCellSink cells, GError **error)
{
  OrrRenderExtent extent = { orr_plan_get_extent (plan).rect, cells.first_frame, cells.n_cells, cells.output,
                             1 };

  cells.parent = (OrrSink){ cells.owner->parent.depth, .read = read_input, .map_target = map_cell,
                            .progress = report_progress };
  return orr_render_to_sink (plan, extent, &cells.parent, error);
}

/* The OrrSheetSource.fill_page callback for an animation: renders frame I of the plan into cell I. */
static bool
fill_page_with_frames (OrrSheetSource *source, int output, OrrGridPage page, GError **error)
{
  const PlanSheetSource *self = (PlanSheetSource *) source;

  return render_cells (
      self->plan, (SheetCellSink){ .owner = self, output, page.first_frame, page.n_frames, page.first_frame },
      error);
}

/* Sets the effect's animated_param in still_args to the value that “ramp” interpolates for frame CELL,
 * clamped to its range. */
static bool
set_still_animated_value (const PlanSheetSource *self, int cell, GError **error)
{
  const OrrEffect *effect = self->plan->args->effect;
  const OrrParam *param = orr_effect_find_param (effect, effect->animated_param);

  return orr_param_set_number (param, self->still_args,
                               CLAMP (orr_plan_get_animated_value (self->plan, cell), param->min, param->max),
                               error);
}

/* The OrrSheetSource.fill_page callback for stills: renders each cell from its own plan, whose seed is the
 * sheet's seed plus the cell's index. */
static bool
fill_page_with_stills (OrrSheetSource *source, int output, OrrGridPage page, GError **error)
{
  const PlanSheetSource *self = (PlanSheetSource *) source;
  OrrContext context = { self->plan->width, self->plan->height, .source = self->converter_input,
                         .previous = self->plan };

  for (int cell = page.first_frame; cell < page.first_frame + page.n_frames; cell++)
    {
      self->still_args->seed = self->plan->args->seed + cell;
      if (self->plan->args->ramp && !set_still_animated_value (self, cell, error))
        return false;

      g_autoptr (OrrPlan) still = orr_plan_new_for_drawable (self->layer, self->still_args, &context, error);
      if (!still)
        return false;

      /* A still has one frame, except that the orb effect has one for each fill level. This selects the
       * cell's level. */
      int frame = cell * still->n_frames / self->plan->n_frames;
      if (!render_cells (still, (SheetCellSink){ .owner = self, output, cell, 1, frame }, error))
        return false;
    }
  return true;
}

/* Fails if PLAN's effect has no seed, or if the last still's seed would overflow. */
static bool
check_stills (const OrrPlan *plan, GError **error)
{
  const OrrEffect *effect = plan->args->effect;

  if (!orr_effect_find_param (effect, "seed"))
    g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                 _ ("orrery-%s has no seed, so its stills would all be alike. Turn “stills” off."),
                 effect->name);
  else if (plan->args->seed > G_MAXINT32 - (plan->n_frames - 1))
    g_set_error (
        error, ORR_ERROR, ORR_ERROR_ARGUMENT,
        _ ("“seed” (%d) + the number of stills (%d) - 1 exceeds the largest seed, %d. Use a smaller “seed”."),
        plan->args->seed, plan->n_frames, G_MAXINT32);
  else
    return true;
  return false;
}

/* Makes SELF render stills. Reads their arguments from CALL, and loads LAYER if the effect is an
 * ORR_CONVERTER. */
static bool
prepare_stills (PlanSheetSource *self, const OrrCall *call, GimpDrawable *layer, GError **error)
{
  const OrrEffect *effect = call->effect;

  self->still_args = orr_call_read_args (call, error);
  if (!self->still_args)
    return false;
  self->still_args->frames = 1;
  self->parent.fill_page = fill_page_with_stills;
  return effect->kind != ORR_CONVERTER
         || (self->converter_input = orr_drawable_load (
                 layer, effect->source_is_data ? ORR_READ_RAW : ORR_READ_NATIVE_SPACE, error));
}

/* Whether “ramp” is on and makes the animated parameter differ between the first and the last frame, so that
 * the animation does not loop. */
static bool
has_effective_ramp (const OrrPlan *plan)
{
  return plan->args->ramp
         && orr_plan_get_animated_value (plan, 0) != orr_plan_get_animated_value (plan, plan->n_frames - 1);
}

/* Sets all fields of SHEET except durations_ms and icc_profile. PLAN may be from orr_plan_new_measured().
 * Fails if the frames cannot be laid out. */
static bool
init_sheet (OrrSheet *sheet, const OrrPlan *plan, GError **error)
{
  *sheet = (OrrSheet){
    .args = &plan->args->sheet,
    .outputs = plan->outputs,
    .n_outputs = plan->n_outputs,
    .default_playback = has_effective_ramp (plan) ? ORR_PLAYBACK_ONCE : ORR_PLAYBACK_LOOP,
  };
  return orr_grid_layout_init (&sheet->layout, sheet->args, plan->width, plan->height, plan->n_frames, error);
}

/* orr_export_plan() for a sprite sheet. */
static GimpImage *
export_plan_as_sheet (const OrrCall *call, const OrrPlan *plan, GimpDrawable *source,
                      OrrFileTransaction *transaction, GError **error)
{
  g_autofree double *durations_ms = g_new (double, plan->n_frames);
  g_autoptr (GeglBuffer) input =
      call->effect->kind == ORR_FILTER ? gimp_drawable_get_buffer (source) : nullptr;
  PlanSheetSource self = {
    .parent = { .reference_drawable = call->effect->source_is_data ? nullptr : source,
                .depth = plan->depth,
                .fill_page = fill_page_with_frames },
    .plan = plan,
    .layer = source,
    .filter_input = input,
  };
  GimpImage *image = nullptr;

  for (int frame = 0; frame < plan->n_frames; frame++)
    durations_ms[frame] = 1000 / plan->args->fps;
  if (init_sheet (&self.parent.sheet, plan, error)
      && (!plan->args->sheet.stills || prepare_stills (&self, call, source, error)))
    {
      self.parent.sheet.durations_ms = durations_ms;
      image = orr_export_sheet (&self.parent, transaction, error);
    }
  g_clear_pointer (&self.still_args, orr_args_free);
  g_clear_pointer (&self.converter_input, orr_buffer_unref);
  return image;
}

bool
orr_export_is_requested (const OrrArgs *args)
{
  return orr_args_request_sheet (args) || args->effect->bake_kit;
}

bool
orr_export_begin (const OrrCall *call, const OrrPlan *measured, OrrFileTransaction **transaction,
                  GError **error)
{
  OrrSheet sheet;

  if (call->effect->bake_kit)
    return (*transaction = orr_export_open_kit_transaction (call, measured->args, error)) != nullptr;
  return init_sheet (&sheet, measured, error) && (!sheet.args->stills || check_stills (measured, error))
         && orr_export_open_sheet_transaction (call, &sheet, transaction, error);
}

GimpImage *
orr_export_plan (const OrrCall *call, const OrrPlan *plan, GimpDrawable *source,
                 OrrFileTransaction *transaction, GError **error)
{
  return call->effect->bake_kit ? orr_export_kit (plan, transaction, error)
                                : export_plan_as_sheet (call, plan, source, transaction, error);
}

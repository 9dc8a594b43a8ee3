/* Runs one procedure call: validates the drawables, shows the dialog, executes the effect and displays the
 * result. */
#include "base/progress.h"
#include "call/config-values.h"
#include "call/layer-args.h"
#include "call/layer-references.h"
#include "call/targets.h"
#include "core/thread-pool.h"
#include "dialog/dialog.h"
#include "execute.h"
#include "layers/image-frames.h"
#include "procedure.h"

/* Limits GEGL's tile cache, which would otherwise keep every tile in this process until its buffer is
 * freed. */
constexpr guint64 TILE_CACHE_BYTES = (guint64) 16 << 20;

static GimpImage *
execute_with_progress (const OrrCall *call, GError **error)
{
  orr_progress_begin (_ (call->effect->label));
  GimpImage *result = orr_call_execute (call, error);
  orr_progress_end ();
  return result;
}

/* Shows the dialog and executes the call. After a failure it reopens the dialog with the same settings. */
static GimpImage *
execute_interactively (const OrrCall *call, GError **error)
{
  for (bool is_accepted = orr_dialog_run (call); is_accepted;)
    {
      g_autoptr (GError) failure = nullptr;

      orr_layer_args_clear_cache (call);
      if (!orr_call_check_targets_exist (call, error))
        return nullptr;

      GimpImage *result = execute_with_progress (call, &failure);
      if (result)
        {
          orr_layer_references_show_images (call);
          orr_layer_args_save_last_layers (call);
          return result;
        }
      is_accepted = orr_dialog_run_again (call, failure);
    }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "");
  return nullptr;
}

/* Opens a display for RESULT if it is a new image, and flushes all displays. This follows rendering, because
 * GIMP would redraw a display for every new layer. */
static void
display_result (const OrrCall *call, GimpImage *result)
{
  if (result != call->image)
    gimp_display_new (result);
  gimp_displays_flush ();
}

/* The config's “fps”, which may be ORR_UNSET_NUMBER; 0 if the effect has no such parameter. */
static double
get_config_fps (const OrrCall *call)
{
  double fps = 0;

  if (orr_effect_find_param (call->effect, "fps"))
    g_object_get (call->config, "fps", &fps, nullptr);
  return fps;
}

/* If the drawables are frames, sets “fps” from their shortest duration, so that a flashing effect never
 * exceeds its requested frequency. Only an explicit non-interactive argument takes precedence; a last-used
 * value does not. Returns the rate that it set, or 0. */
static double
set_fps_from_frames (const OrrCall *call)
{
  const OrrParam *param = orr_effect_find_param (call->effect, "fps");

  if (!orr_call_has_frame_set (call) || !param
      || (call->run_mode == GIMP_RUN_NONINTERACTIVE && get_config_fps (call) != ORR_UNSET_NUMBER))
    return 0;

  double fps = 1000 / orr_layers_get_min_duration (call->drawables);
  if (fps == 0)
    return 0;
  g_object_set (call->config, param->name, CLAMP (fps, param->min, param->max), nullptr);
  return get_config_fps (call);
}

/* Sets the call's drawables from DRAWABLES, and executes it in its run mode. Returns the image that holds the
 * result, or nullptr on failure or cancellation. */
static GimpImage *
run_call (OrrCall *call, GimpDrawable **drawables, GError **error)
{
  bool has_display = call->run_mode != GIMP_RUN_NONINTERACTIVE;

  if (!orr_call_set_drawables (call, drawables, error)
      || (has_display && !orr_layer_args_restore_last_layers (call, error)))
    return nullptr;

  double original_fps = get_config_fps (call), derived_fps = set_fps_from_frames (call);
  GimpImage *result =
      (call->run_mode == GIMP_RUN_INTERACTIVE ? execute_interactively : execute_with_progress) (call, error);
  /* GIMP stores the config as the last-used values, which must not include the derived rate. */
  if (derived_fps > 0 && get_config_fps (call) == derived_fps)
    g_object_set (call->config, "fps", original_fps, nullptr);
  if (result && has_display)
    display_result (call, result);
  return result;
}

/* Returns GIMP_PDB_CANCEL for a cancellation, else GIMP_PDB_EXECUTION_ERROR. Takes ownership of ERROR. */
static GimpValueArray *
create_error_return_values (GimpProcedure *procedure, GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_error_free (error);
      return gimp_procedure_new_return_values (procedure, GIMP_PDB_CANCEL, nullptr);
    }
  return gimp_procedure_new_return_values (procedure, GIMP_PDB_EXECUTION_ERROR, error);
}

/* Initializes GEGL and limits its tile cache. Loads its operations only for the dialog: only GIMP's widgets
 * can need them, and loading takes longer than a small render. */
static void
init_gegl (GimpRunMode run_mode)
{
  if (run_mode != GIMP_RUN_INTERACTIVE)
    g_setenv ("GEGL_PATH", "", true);
  gegl_init (nullptr, nullptr);
  g_object_set (gegl_config (), "tile-cache-size", TILE_CACHE_BYTES, nullptr);
}

GimpValueArray *
orr_procedure_run (GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image, GimpDrawable **drawables,
                   GimpProcedureConfig *config, gpointer effect)
{
  OrrCall call = { effect, procedure, config, run_mode, image };
  GError *error = nullptr;

  gimp_plug_in_set_pdb_error_handler (gimp_procedure_get_plug_in (procedure), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  init_gegl (run_mode);
  orr_pool_set_thread_count (gimp_get_num_processors ());

  GimpImage *result = run_call (&call, drawables, &error);
  orr_layer_references_close_images ();
  g_free (call.drawables);
  if (!result)
    return create_error_return_values (procedure, error);

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, nullptr);
  GIMP_VALUES_SET_IMAGE (values, 1, result);
  return values;
}

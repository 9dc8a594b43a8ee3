/* Runs one effect without GIMP, for tests/render_harness.py.
 *
 *   orrery-render [OPTION…] EFFECT [NAME=VALUE…]
 *
 * A buffer is given as WIDTH:HEIGHT:DEPTH:PATH, where PATH holds raw RGBA. The output is the line
 * "WIDTH HEIGHT FRAMES DEPTH ISA PREPARE_MS RENDER_MS OUTPUT…", and then each output's frames as raw RGBA.
 */
#include <stdio.h>

#include "core/data-directories.h"
#include "core/dispatch.h"
#include "core/scheduler.h"
#include "core/thread-pool.h"

static char *source_text;
static int n_threads, tile_width, tile_height, n_repeats = 1;
static gboolean draft, quiet, lists_active_params, prints_resolved_args, prints_ramps;

static const GOptionEntry options[] = {
  { "source", 0, 0, G_OPTION_ARG_FILENAME, &source_text, "The layer that a filter or converter reads",
    "BUFFER" },
  { "threads", 0, 0, G_OPTION_ARG_INT, &n_threads, "Number of threads", "N" },
  { "tile-width", 0, 0, G_OPTION_ARG_INT, &tile_width,
    "Render one frame at a time in tiles of this width, each from only its input region", "PX" },
  { "tile-height", 0, 0, G_OPTION_ARG_INT, &tile_height, "The height of the tiles", "PX" },
  { "repeat", 0, 0, G_OPTION_ARG_INT, &n_repeats, "Report the fastest of this many runs", "N" },
  { "draft", 0, 0, G_OPTION_ARG_NONE, &draft, "Prepare a draft plan, as for a first preview", nullptr },
  { "quiet", 0, 0, G_OPTION_ARG_NONE, &quiet, "Print no pixels", nullptr },
  { "list-active", 0, 0, G_OPTION_ARG_NONE, &lists_active_params, "Only list the active parameters",
    nullptr },
  { "resolve", 0, 0, G_OPTION_ARG_NONE, &prints_resolved_args, "Only print the resolved arguments", nullptr },
  { "describe-ramps", 0, 0, G_OPTION_ARG_NONE, &prints_ramps, "Only print the complete ramps", nullptr },
  { nullptr },
};

/* TEXT is WIDTH:HEIGHT:DEPTH:PATH. */
static OrrBuffer *
read_buffer (const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 4);
  g_autofree char *data = nullptr;
  gsize n_bytes;

  g_assert (g_strv_length (parts) == 4);
  if (!g_file_get_contents (parts[3], &data, &n_bytes, error))
    return nullptr;

  OrrBuffer *buffer =
      orr_buffer_new (g_ascii_strtoll (parts[0], nullptr, 10), g_ascii_strtoll (parts[1], nullptr, 10),
                      g_ascii_strtoll (parts[2], nullptr, 10), error);
  if (buffer)
    {
      g_assert (n_bytes == orr_rect_get_byte_count (buffer->pixels.rect, buffer->pixels.depth));
      memcpy (buffer->pixels.data, data, n_bytes);
    }
  return buffer;
}

/* ASSIGNMENT is NAME=VALUE. */
static bool
set_argument (OrrArgs *args, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  const OrrParam *param = orr_effect_find_param (args->effect, parts[0]);

  if (!param || param->type != ORR_PARAM_BUFFER)
    return orr_args_set_text (args, parts[0], parts[1], error);

  g_autoptr (OrrBuffer) buffer = read_buffer (parts[1], error);
  orr_param_set_buffer (param, args, buffer);
  return buffer != nullptr;
}

/* The input is a copy of exactly the tile's input region, which exposes an error in
 * get_required_for_output. */
static void
render_tile (const OrrPlan *plan, OrrRenderTile tile, const OrrPixels *source)
{
  OrrRect required = orr_plan_get_required_for_output (plan, tile.rect);
  g_autofree guint8 *data = source ? g_malloc (orr_rect_get_byte_count (required, source->depth)) : nullptr;
  OrrPixels input_copy = orr_pixels_wrap (data, required, tile.targets->depth);

  if (source)
    {
      orr_pixels_copy (&input_copy, source);
      tile.source = &input_copy;
    }
  orr_plan_render (plan, &tile);
}

static bool
render_output (const OrrPlan *plan, int output, const OrrPixels *source, const OrrPixels *frames,
               GError **error)
{
  if (!tile_width)
    return orr_render_to_pixels (plan, output, 0, plan->n_frames, source, frames, nullptr, error);
  for (int frame = 0; frame < plan->n_frames; frame++)
    for (int y = 0; y < plan->height; y += tile_height)
      for (int x = 0; x < plan->width; x += tile_width)
        {
          OrrRect tile = orr_rect_intersect ((OrrRect){ x, y, tile_width, tile_height }, frames->rect);
          render_tile (plan, (OrrRenderTile){ tile, output, frame, 1, .targets = &frames[frame] }, source);
        }
  return true;
}

/* Prepares and renders ARGS, and records the fastest times. If IS_LAST_RUN, prints them and the pixels. */
static bool
render_once (const OrrArgs *args, const OrrContext *context, bool is_last_run, GError **error)
{
  static double best_prepare_ms = G_MAXFLOAT, best_render_ms = G_MAXFLOAT;
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (OrrPlan) plan = orr_plan_new (args, context, error);
  double prepare_ms = g_timer_elapsed (timer, nullptr) * 1e3;

  if (!plan)
    return false;

  const OrrPixels *source =
      args->effect->kind == ORR_FILTER && context->source ? &context->source->pixels : nullptr;
  OrrDepth depth = source ? source->depth : plan->depth;
  OrrRect rect = { 0, 0, plan->width, plan->height };
  gsize frame_bytes = orr_rect_get_byte_count (rect, depth),
        n_images = (gsize) plan->n_frames * plan->n_outputs;
  orr_autofree guint8 *data = orr_alloc (frame_bytes * n_images, error);
  g_autofree OrrPixels *frames = g_new0 (OrrPixels, n_images);

  if (!data)
    return false;
  /* The fill value differs between tiled and untiled runs, which exposes unwritten pixels. Filling also keeps
   * page faults out of the measured time. */
  memset (data, tile_width ? 0x3a : 0x3b, frame_bytes * n_images);
  for (gsize i = 0; i < n_images; i++)
    frames[i] = orr_pixels_wrap (data + frame_bytes * i, rect, depth);
  g_timer_start (timer);
  for (int output = 0; output < plan->n_outputs; output++)
    if (!render_output (plan, output, source, frames + output * plan->n_frames, error))
      return false;

  double render_ms = g_timer_elapsed (timer, nullptr) * 1e3;
  if (prepare_ms + render_ms < best_prepare_ms + best_render_ms)
    {
      best_prepare_ms = prepare_ms;
      best_render_ms = render_ms;
    }
  if (!is_last_run)
    return true;
  printf ("%d %d %d %d %s %.3f %.3f", plan->width, plan->height, plan->n_frames, depth,
          orr_get_kernels ()->isa, best_prepare_ms, best_render_ms);
  for (int output = 0; output < plan->n_outputs; output++)
    printf (" %s", plan->outputs[output].name);
  printf ("\n");
  if (!quiet && fwrite (data, frame_bytes, n_images, stdout) != n_images)
    g_error ("cannot write the pixels to standard output");
  return true;
}

static bool
print_active_params (const OrrArgs *args)
{
  g_autoptr (OrrArgs) resolved = orr_args_resolve (args);

  ORR_EACH_PARAM (param, args->effect)
    if (!param->is_sensitive || param->is_sensitive (resolved))
      puts (param->name);
  return true;
}

static bool
print_resolved_args (const OrrArgs *args)
{
  g_autoptr (OrrArgs) resolved = orr_args_resolve (args);

  ORR_EACH_PARAM (param, args->effect)
    {
      g_autofree char *text = orr_param_get_text (param, resolved);
      printf ("%s=%s\n", param->name, text);
    }
  return true;
}

static bool
print_ramps (const OrrArgs *args, const OrrContext *context, GError **error)
{
  g_autoptr (OrrPlan) plan = orr_plan_new (args, context, error);
  g_autofree OrrRampSet *ramps = plan ? orr_plan_describe_ramps (plan, nullptr) : nullptr;

  if (!ramps)
    return plan != nullptr;
  orr_ramp_set_make_explicit (ramps);

  g_autofree char *text = orr_ramp_set_format (ramps);
  puts (text);
  return true;
}

static bool
run_command (int argc, char **argv, GError **error)
{
  g_autoptr (GOptionContext) parser = g_option_context_new ("EFFECT [NAME=VALUE...]");
  g_autoptr (OrrBuffer) source = nullptr;

  g_option_context_add_main_entries (parser, options, nullptr);
  if (!g_option_context_parse (parser, &argc, &argv, error))
    return false;

  const OrrEffect *effect = argc > 1 ? orr_find_effect (argv[1]) : nullptr;
  if (!effect || !effect->render || (effect->kind != ORR_GENERATOR && !source_text))
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                   "EFFECT must name an effect that renders; a filter or converter also requires --source");
      return false;
    }

  g_autoptr (OrrArgs) args = orr_args_new (effect);
  for (int i = 2; i < argc; i++)
    if (!set_argument (args, argv[i], error))
      return false;
  if (lists_active_params)
    return print_active_params (args);
  if (prints_resolved_args)
    return print_resolved_args (args);
  if (source_text && !(source = read_buffer (source_text, error)))
    return false;
  if (n_threads)
    orr_pool_set_thread_count (n_threads);

  OrrRect layer = source ? source->pixels.rect : (OrrRect){};
  OrrContext context = { layer.width, layer.height, .source = source, .draft = draft };
  if (prints_ramps)
    return print_ramps (args, &context, error);
  for (int i = 1; i <= n_repeats; i++)
    if (!render_once (args, &context, i == n_repeats, error))
      return false;
  return true;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = nullptr;

  orr_set_data_directories (SOURCE_DATA_DIRECTORY, nullptr);
  if (run_command (argc, argv, &error))
    return 0;
  fprintf (stderr, "%s\n", error->message);
  return 3;
}

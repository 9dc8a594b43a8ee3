/* Drives the dialog's preview engine with no window, for tests/gui/engine.py.
 *
 *   orrery-preview [OPTION…] EFFECT STEP…
 *
 * A step sets arguments: "NAME=VALUE NAME=VALUE…". A layer parameter is set to the source, whatever VALUE is.
 * Each step prints the line "FIRST_MS EXACT_MS", the times until its first and its exact frame. After the
 * last step follow the line "X Y WIDTH HEIGHT RESULT_WIDTH RESULT_HEIGHT" and the frame's pixels.
 */
#include <stdio.h>

#include "core/data-directories.h"
#include "core/dispatch.h"
#include "dialog/preview/preview.h"

static char *source_path;
static int source_width, source_depth, frame_index;
static gboolean skips_exact_frames;
static OrrPreviewRequest request = { .viewport = { { 640, 512 }, ORR_ZOOM_FIT, 0.5, 0.5 }, .in_place = true };

static const GOptionEntry options[] = {
  { "source", 0, 0, G_OPTION_ARG_FILENAME, &source_path, "The layer, as raw RGBA", "PATH" },
  { "source-width", 0, 0, G_OPTION_ARG_INT, &source_width, "The width of the source layer", "PX" },
  { "source-depth", 0, 0, G_OPTION_ARG_INT, &source_depth, "The OrrDepth of the source layer", "N" },
  { "layers", 0, 0, G_OPTION_ARG_INT, &request.n_layers, "The number of copies of the source layer", "N" },
  { "frame", 0, 0, G_OPTION_ARG_INT, &frame_index, "The frame to show", "N" },
  { "output", 0, 0, G_OPTION_ARG_INT, &request.output_index, "The output to show", "N" },
  { "zoom", 0, 0, G_OPTION_ARG_DOUBLE, &request.viewport.zoom, "The zoom; 0 fits the image", "FACTOR" },
  { "center-x", 0, 0, G_OPTION_ARG_DOUBLE, &request.viewport.center_x, "The horizontal scroll position",
    "0..1" },
  { "skip-exact-frames", 0, 0, G_OPTION_ARG_NONE, &skips_exact_frames,
    "Wait for an exact frame only after the last step", nullptr },
  { nullptr },
};

/* Reads the raw RGBA file that --source names. Its height follows from its size. */
static OrrBuffer *
load_source (void)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (source_path, false, nullptr);
  gsize n_bytes = g_mapped_file_get_length (file);
  OrrBuffer *buffer = orr_buffer_new (
      source_width, n_bytes / orr_get_pixel_size (source_depth) / source_width, source_depth, nullptr);

  memcpy (buffer->pixels.data, g_mapped_file_get_contents (file), n_bytes);
  return buffer;
}

/* The OrrPreviewHooks.load_layer callback: every layer is SOURCE, an OrrBuffer. */
static bool
load_layer ([[maybe_unused]] int index, OrrPreviewLayer *layer, gpointer source,
            [[maybe_unused]] GError **error)
{
  static const char *const formats[] = { "R'G'B'A u8", "R'G'B'A u16", "R'G'B'A float" };

  *layer = (OrrPreviewLayer){ orr_buffer_ref (source), .format = babl_format (formats[source_depth]) };
  return true;
}

static void
ignore_change ([[maybe_unused]] gpointer data)
{
}

/* Sets in ARGS the NAME=VALUE pairs of STEP, with SOURCE for any layer parameter, and increments the
 * request's serial. */
static bool
apply_step (OrrArgs *args, const char *step, OrrBuffer *source, GError **error)
{
  g_auto (GStrv) tokens = g_strsplit_set (step, " =", -1);

  for (char **token = tokens; *token; token += 2)
    {
      const OrrParam *param = orr_effect_find_param (args->effect, token[0]);

      if (param && param->type == ORR_PARAM_BUFFER)
        orr_param_set_buffer (param, args, source);
      else if (!orr_args_set_text (args, token[0], token[1], error))
        return false;
    }
  request.args_serial++;
  return true;
}

/* Runs the main loop until the current request has a frame or an error. An approximate draft frame counts
 * only if ACCEPTS_DRAFT. */
static OrrPreviewFrame *
wait_for_frame (OrrPreview *preview, bool accepts_draft, GError **error)
{
  for (;; g_main_context_iteration (nullptr, true))
    {
      g_autoptr (OrrPreviewFrame) frame = orr_preview_get_frame (preview, error);

      if (*error
          || (frame && frame->args_serial == request.args_serial && (accepts_draft || !frame->is_draft)))
        return g_steal_pointer (&frame);
    }
}

/* Submits the request and prints its times; if IS_LAST, also prints the frame. */
static bool
run_request (OrrPreview *preview, bool is_last, GError **error)
{
  g_autoptr (GTimer) timer = g_timer_new ();

  orr_preview_set_request (preview, &request);

  g_autoptr (OrrPreviewFrame) first = wait_for_frame (preview, true, error);
  double first_ms = g_timer_elapsed (timer, nullptr) * 1e3;
  g_autoptr (OrrPreviewFrame) frame =
      first ? wait_for_frame (preview, skips_exact_frames && !is_last, error) : nullptr;

  if (!frame)
    return false;
  printf ("%.3f %.3f\n", first_ms, g_timer_elapsed (timer, nullptr) * 1e3);
  if (!is_last)
    return true;

  OrrRect region = frame->rect;
  printf ("%d %d %d %d %d %d\n", region.x, region.y, region.width, region.height, frame->size.width,
          frame->size.height);
  return fwrite (frame->result->pixels.data, orr_rect_get_byte_count (region, ORR_U8), 1, stdout) == 1;
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) parser = g_option_context_new ("EFFECT STEP...");
  g_autoptr (GError) error = nullptr;

  orr_set_data_directories (SOURCE_DATA_DIRECTORY, nullptr);
  babl_init ();
  g_option_context_add_main_entries (parser, options, nullptr);
  if (!g_option_context_parse (parser, &argc, &argv, nullptr) || argc < 3 || !orr_find_effect (argv[1]))
    g_error ("name an effect and at least one step");

  g_autoptr (OrrBuffer) source = source_path ? load_source () : nullptr;
  g_autoptr (OrrArgs) args = request.args = orr_args_new (orr_find_effect (argv[1]));
  OrrPreview *preview = orr_preview_new (&(OrrPreviewHooks){ ignore_change, load_layer, .data = source });
  bool ok = true;

  orr_preview_seek (preview, frame_index, false);
  for (int i = 2; ok && i < argc; i++)
    ok = apply_step (args, argv[i], source, &error) && run_request (preview, i == argc - 1, &error);
  orr_preview_free (preview);
  if (error)
    fprintf (stderr, "%s\n", error->message);
  return !ok;
}

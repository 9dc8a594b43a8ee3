/* Formats the line under the preview that describes the result. */
#include "dialog/view/view.h"

/* Formats the seconds per rotation if the effect has an active, non-zero “spin” (rotations per loop); else
 * the duration of the animation's loop. */
static char *
format_duration (const OrrView *view)
{
  const OrrEditor *editor = view->editor;
  const OrrParam *spin = orr_effect_find_param (editor->call->effect, "spin");
  double turns =
      spin && orr_editor_is_sensitive (editor, spin) ? fabs (orr_editor_get_number (editor, spin)) : 0;
  double seconds = view->frame->n_frames / editor->args->fps;

  /* TRANSLATORS: s is seconds. */
  return turns > 0 ? g_strdup_printf (_ ("%.1f s per turn"), seconds / turns)
                   : g_strdup_printf (_ ("%.1f s loop"), seconds);
}

char *
orr_view_format_summary (const OrrView *view)
{
  const OrrPreviewFrame *frame = view->frame;
  const OrrCall *call = view->editor->call;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  int n_frames = frame->n_frames;

  g_ptr_array_add (parts, g_strdup_printf (_ ("%d × %d px"), frame->size.width, frame->size.height));
  if (n_frames > 1)
    g_ptr_array_add (parts, format_duration (view));
  if (call->effect->kind != ORR_FILTER || orr_args_are_animated (view->editor->args))
    {
      guint64 frame_bytes =
          orr_rect_get_byte_count ((OrrRect){ 0, 0, frame->size.width, frame->size.height }, frame->depth);
      g_autofree char *memory = g_format_size (frame_bytes * n_frames * frame->n_outputs);

      /* TRANSLATORS: an amount such as “33.6 MB”. */
      g_ptr_array_add (parts, g_strdup_printf (_ ("%s of memory"), memory));
    }
  g_ptr_array_add (parts, nullptr);
  return g_strjoinv ("  ·  ", (char **) parts->pdata);
}

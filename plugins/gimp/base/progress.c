#include "base/progress.h"

#include <libgimp/gimp.h>

constexpr gint64 UPDATE_INTERVAL_US = 150 * G_TIME_SPAN_MILLISECOND;

/* The state of the plug-in's single progress bar. Times are monotonic microseconds. */
static struct
{
  const char *label;
  gint64 next_update_time;
  bool is_shown;
} progress;

void
orr_progress_begin (const char *label)
{
  progress.label = label;
  progress.next_update_time = g_get_monotonic_time () + UPDATE_INTERVAL_US;
}

void
orr_progress_update (double fraction)
{
  gint64 now = g_get_monotonic_time ();

  if (now < progress.next_update_time)
    return;
  if (!progress.is_shown)
    gimp_progress_init (progress.label);
  progress.is_shown = true;
  gimp_progress_update (fraction);
  progress.next_update_time = now + UPDATE_INTERVAL_US;
}

void
orr_progress_update_from_sink ([[maybe_unused]] OrrSink *sink, double fraction)
{
  orr_progress_update (fraction);
}

void
orr_progress_end (void)
{
  if (progress.is_shown)
    gimp_progress_end ();
  progress.is_shown = false;
}

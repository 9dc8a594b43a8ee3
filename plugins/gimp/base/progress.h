/* Shows GIMP's progress bar during long renders. */
#pragma once

#include "core/scheduler.h"

/* Starts a task named LABEL, which is not copied. The bar appears only after a delay, because showing it
 * takes longer than a small render. */
void orr_progress_begin (const char *label);
/* Sets the bar to FRACTION, from 0 to 1. Calls that follow the previous update too soon are ignored. */
void orr_progress_update (double fraction);
/* orr_progress_update() as an OrrSink.progress callback. */
void orr_progress_update_from_sink (OrrSink *sink, double fraction);
void orr_progress_end (void);

/* A widget that shows the first frame of a generator. Thumbnails are rendered one at a time on a worker
 * thread, and only once they are drawn. */
#pragma once

#include <gtk/gtk.h>

#include "core/args.h"

/* WIDTH and HEIGHT are in logical pixels. */
[[nodiscard]] GtkWidget *orr_thumbnail_new (int width, int height);
/* Renders a copy of ARGS after DELAY_MS. Until then, the widget dims its previous picture. */
void orr_thumbnail_set_args (GtkWidget *widget, const OrrArgs *args, guint delay_ms);
/* Whether EFFECT's frames are equirectangular maps, which need a wide thumbnail. */
bool orr_effect_has_wide_frames (const OrrEffect *effect);

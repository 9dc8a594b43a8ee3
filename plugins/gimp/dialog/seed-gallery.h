/* A clickable gallery of thumbnails that show the current settings with other seeds. */
#pragma once

#include "dialog/model/editor.h"

/* Returns the gallery, or nullptr unless the effect is an ORR_GENERATOR with a “seed” parameter. */
[[nodiscard]] GtkWidget *orr_seed_gallery_new (OrrEditor *editor);

/* Reads and writes persistent parasites (GIMP's named metadata) that hold UTF-8 text. */
#pragma once

#include <libgimp/gimp.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GimpParasite, gimp_parasite_free)

/* These attach TEXT as the parasite NAME, and return false if a libgimp call fails. Only the image's parasite
 * is undoable. */
[[nodiscard]] bool orr_item_set_parasite_text (GimpItem *item, const char *name, const char *text);
[[nodiscard]] bool orr_image_set_parasite_text (GimpImage *image, const char *name, const char *text);

/* These return a copy of the text of the parasite NAME, or nullptr if it is missing or is not UTF-8. */
[[nodiscard]] char *orr_item_get_parasite_text (GimpItem *item, const char *name);
[[nodiscard]] char *orr_image_get_parasite_text (GimpImage *image, const char *name);

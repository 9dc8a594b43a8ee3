/* The entry points for exporting sprite sheets and kits (a planet's textures and shader uniforms, io/kit.h)
 * from a procedure call. A plan is an effect prepared for rendering (core/effect.h). */
#pragma once

#include "call/call.h"
#include "io/transaction/transaction.h"

/* Whether ARGS request an export, which is a sheet or a kit, in place of layers. */
bool orr_export_is_requested (const OrrArgs *args);

/* Validates the export before rendering. MEASURED, from orr_plan_new_measured(), supplies the size and frame
 * count. If the export writes files, opens *TRANSACTION, and asks before any is replaced unless the call is
 * non-interactive. */
[[nodiscard]] bool orr_export_begin (const OrrCall *call, const OrrPlan *measured,
                                     OrrFileTransaction **transaction, GError **error);
/* Renders PLAN, commits TRANSACTION unless that is nullptr, and returns the sheet or kit as a new image
 * without a display. SOURCE is the input layer, or nullptr for a generator. */
[[nodiscard]] GimpImage *orr_export_plan (const OrrCall *call, const OrrPlan *plan, GimpDrawable *source,
                                          OrrFileTransaction *transaction, GError **error);

/* Runs an ORR_EXPORTER effect: packs the frames of the call's image into a sheet, writes its files, and
 * returns it as a new image without a display. */
[[nodiscard]] GimpImage *orr_export_image_frames (const OrrCall *call, const OrrArgs *args, GError **error);

/* A dialog widget that shows the sheet's layout and size. It updates itself when the call's config changes.
 */
struct _GtkWidget *orr_layout_preview_new (const OrrCall *call);

/* Declares an effect as a PDB procedure, and runs it. */
#pragma once

#include "call/call.h"

/* Creates the procedure NAME for EFFECT, with its menu item, an argument for each parameter, and the result
 * image as its return value. */
[[nodiscard]] GimpProcedure *orr_procedure_new (GimpPlugIn *plug_in, const char *name,
                                                const OrrEffect *effect);
/* The GimpRunImageFunc of every procedure. EFFECT is its OrrEffect. */
[[nodiscard]] GimpValueArray *orr_procedure_run (GimpProcedure *procedure, GimpRunMode run_mode,
                                                 GimpImage *image, GimpDrawable **drawables,
                                                 GimpProcedureConfig *config, gpointer effect);

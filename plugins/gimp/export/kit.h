/* Exports a kit: the textures and uniforms with which a game's shader renders a planet (io/kit.h). The effect
 * must have the bake_kit hook. */
#pragma once

#include "call/call.h"
#include "io/transaction/transaction.h"

/* Opens the transaction for the kit's files, whose path is in ARGS, with orr_export_open_transaction(). */
[[nodiscard]] OrrFileTransaction *orr_export_open_kit_transaction (const OrrCall *call, const OrrArgs *args,
                                                                   GError **error);
/* Bakes the kit from PLAN, the prepared effect (core/effect.h), writes and commits its files, and returns its
 * textures as the layers of a new image. */
[[nodiscard]] GimpImage *orr_export_kit (const OrrPlan *plan, OrrFileTransaction *transaction,
                                         GError **error);

/* Opens the transaction through which a call writes either all of its output files or none. */
#pragma once

#include "call/call.h"
#include "io/transaction/transaction.h"

/* Takes ownership of REQUEST, and adds the call's input files to it, which protects them from being
 * overwritten. Unless the call is non-interactive, it asks before any file is replaced or removed, and fails
 * as cancelled if the user declines. */
[[nodiscard]] OrrFileTransaction *orr_export_open_transaction (const OrrCall *call, OrrFileRequest *request,
                                                               GError **error);

#include "export/output-files.h"
#include "export/input-files.h"
#include "export/replace-dialog.h"
#include "io/transaction/manifest.h"

OrrFileTransaction *
orr_export_open_transaction (const OrrCall *call, OrrFileRequest *request, GError **error)
{
  g_autofree char *manifest_path = orr_manifest_build_path (request);

  orr_export_add_input_files (call, request);

  g_autoptr (OrrFileTransaction) transaction = orr_file_transaction_new (request, error);
  if (transaction && call->run_mode != GIMP_RUN_NONINTERACTIVE
      && !orr_confirm_file_changes (orr_file_transaction_get_changes (transaction), manifest_path, error))
    return nullptr;
  return g_steal_pointer (&transaction);
}

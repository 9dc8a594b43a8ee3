/* Finds the files that a call's source image and layer arguments came from. */
#pragma once

#include "call/call.h"
#include "io/transaction/request.h"

/* Adds those files to REQUEST's inputs, so that the export cannot replace or remove them. */
void orr_export_add_input_files (const OrrCall *call, OrrFileRequest *request);

/* The undo and redo steps of a dialog. It records each change of an editor; a drag is one step. */
#pragma once

#include "dialog/model/editor.h"

typedef struct OrrHistory OrrHistory;

/* The direction of a step. */
typedef enum : int
{
  ORR_HISTORY_UNDO = -1,
  ORR_HISTORY_REDO = 1,
} OrrHistoryDirection;

/* The first state is that at EDITOR's next “changed” signal. EDITOR owns the history. */
OrrHistory *orr_history_new (OrrEditor *editor);
bool orr_history_can_step (const OrrHistory *history, OrrHistoryDirection direction);
/* Restores the adjacent state, if there is one. */
void orr_history_step (OrrHistory *history, OrrHistoryDirection direction);

#include "dialog/model/history.h"
#include "call/layer-args.h"

constexpr guint MAX_STATES = 500;
/* Changes of the same amounts are one step while they follow one another within this time. */
constexpr gint64 MERGE_INTERVAL_US = 700000;

/* The dialog's settings at one time. */
typedef struct
{
  OrrArgs *args;     /* without layers, whose pixels would stay in memory */
  GBytes *layer_ids; /* see orr_layer_args_get_ids() */
} HistoryState;

struct OrrHistory
{
  OrrEditor *editor;
  GArray *states; /* of HistoryState, oldest first */
  int index;      /* of the current state; −1 before the first */
  bool is_restoring;
  char *last_amounts; /* the result of list_changed_amounts() for the last step; or nullptr */
  gint64 last_time_us;
};

static void
clear_state (gpointer data)
{
  HistoryState *state = data;

  orr_args_free (state->args);
  g_bytes_unref (state->layer_ids);
}

static HistoryState
capture_state (const OrrEditor *editor)
{
  HistoryState state = { orr_args_copy (editor->args), orr_layer_args_get_ids (editor->call) };

  ORR_EACH_PARAM (param, state.args->effect)
    if (param->type == ORR_PARAM_BUFFER)
      orr_param_reset (param, state.args);
  return state;
}

/* Returns the names of the parameters that differ between two states, which is "" if they are equal. Returns
 * nullptr if the difference is not only in values that a drag or typing changes continuously. */
static char *
list_changed_amounts (const HistoryState *before, const HistoryState *after)
{
  g_autoptr (GString) names = g_string_new (nullptr);

  if (!g_bytes_equal (before->layer_ids, after->layer_ids))
    return nullptr;
  ORR_EACH_PARAM (param, before->args->effect)
    {
      bool is_continuous = param->type == ORR_PARAM_INT || param->type == ORR_PARAM_DOUBLE
                           || param->type == ORR_PARAM_COLOR || param->type == ORR_PARAM_PALETTE
                           || (param->type == ORR_PARAM_TEXT && !param->catalog);

      if (orr_param_is_equal (param, before->args, after->args))
        continue;
      if (!is_continuous || ((param->flags & ORR_PARAM_AUTO) && orr_param_is_default (param, after->args)))
        return nullptr;
      g_string_append_printf (names, "%s ", param->name);
    }
  return g_strdup (names->str);
}

/* Records the editor's state as a new step, or as the continuation of the last one. */
static void
record_state (OrrHistory *history)
{
  if (history->is_restoring || history->editor->error)
    return;

  HistoryState state = capture_state (history->editor);
  g_autofree char *amounts =
      history->index < 0
          ? nullptr
          : list_changed_amounts (&g_array_index (history->states, HistoryState, history->index), &state);
  if (amounts && !*amounts)
    {
      clear_state (&state);
      return;
    }

  /* A drag of the sun may change either angle or both, so one list need only contain the other. */
  bool continues_step =
      amounts && history->last_amounts
      && (strstr (history->last_amounts, amounts) || strstr (amounts, history->last_amounts))
      && g_get_monotonic_time () - history->last_time_us < MERGE_INTERVAL_US;
  g_array_set_size (history->states, history->index + !continues_step);
  if (history->states->len == MAX_STATES)
    g_array_remove_index (history->states, 0);
  g_array_append_val (history->states, state);
  history->index = (int) history->states->len - 1;
  history->last_time_us = g_get_monotonic_time ();
  if (continues_step && strlen (amounts) < strlen (history->last_amounts))
    return;
  g_free (history->last_amounts);
  history->last_amounts = g_steal_pointer (&amounts);
}

static void
free_history (OrrHistory *history)
{
  g_array_unref (history->states);
  g_free (history->last_amounts);
  g_free (history);
}

OrrHistory *
orr_history_new (OrrEditor *editor)
{
  OrrHistory *history = g_new (OrrHistory, 1);

  *history = (OrrHistory){ editor, g_array_new (false, false, sizeof (HistoryState)), -1 };
  g_array_set_clear_func (history->states, clear_state);
  g_object_set_data_full (G_OBJECT (editor), "orrery-history", history, (GDestroyNotify) free_history);
  orr_editor_connect_changed (editor, record_state, history);
  return history;
}

bool
orr_history_can_step (const OrrHistory *history, OrrHistoryDirection direction)
{
  return history->index + direction >= 0 && history->index + direction < (int) history->states->len;
}

void
orr_history_step (OrrHistory *history, OrrHistoryDirection direction)
{
  OrrEditor *editor = history->editor;

  /* Records an edit whose refresh is still scheduled. */
  orr_editor_refresh (editor);
  if (!orr_history_can_step (history, direction))
    return;
  history->index += direction;
  g_clear_pointer (&history->last_amounts, g_free);

  HistoryState *state = &g_array_index (history->states, HistoryState, history->index);
  ORR_EACH_PARAM (param, editor->call->effect)
    if (param->type != ORR_PARAM_BUFFER && !orr_param_is_equal (param, state->args, editor->args))
      orr_editor_copy_value (editor, param, state->args);
  orr_layer_args_set_ids (editor->call, state->layer_ids);
  history->is_restoring = true;
  orr_editor_refresh (editor);
  history->is_restoring = false;
  /* The restored settings can differ from the stored ones, as when a layer has been deleted. That must not
   * count as an edit, which would discard the redo steps. */
  clear_state (state);
  *state = capture_state (editor);
}

#include "dialog/history-buttons.h"
#include "dialog/model/history.h"
#include "dialog/widgets/widgets.h"

/* The state of one button, which owns it. */
typedef struct
{
  OrrHistory *history;
  OrrHistoryDirection direction;
  GtkWidget *widget;
} HistoryButton;

static void
update_button (const HistoryButton *button)
{
  gtk_widget_set_sensitive (button->widget, orr_history_can_step (button->history, button->direction));
}

static void
step_history (const HistoryButton *button)
{
  orr_history_step (button->history, button->direction);
}

/* Undoes on Ctrl+Z, and redoes on Ctrl+Y or Ctrl+Shift+Z, wherever the focus is. */
static gboolean
on_window_key_press (OrrHistory *history, const GdkEventKey *event, GtkWidget *window)
{
  GdkModifierType modifiers = event->state & gtk_accelerator_get_default_mod_mask ();
  guint key = gdk_keyval_to_lower (event->keyval);

  if ((modifiers & ~GDK_SHIFT_MASK)
          != gtk_widget_get_modifier_mask (window, GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR)
      || (key != GDK_KEY_z && key != GDK_KEY_y))
    return FALSE;
  orr_history_step (history,
                    key == GDK_KEY_y || (modifiers & GDK_SHIFT_MASK) ? ORR_HISTORY_REDO : ORR_HISTORY_UNDO);
  return TRUE;
}

static void
connect_shortcuts (OrrHistory *history, GtkWidget *box)
{
  orr_connect_swapped (gtk_widget_get_toplevel (box), "key-press-event", on_window_key_press, history);
}

static void
add_button (GtkWidget *box, OrrEditor *editor, HistoryButton state, const char *icon, const char *help)
{
  state.widget = orr_icon_button_new (GTK_TYPE_BUTTON, icon, help);

  HistoryButton *button = orr_widget_take_data (state.widget, g_memdup2 (&state, sizeof state));
  orr_connect_swapped (state.widget, "clicked", step_history, button);
  orr_editor_connect_changed (editor, update_button, button);
  orr_box_add (box, state.widget, false);
}

GtkWidget *
orr_history_buttons_new (OrrEditor *editor)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  OrrHistory *history = orr_history_new (editor);

  orr_widget_set_class (box, GTK_STYLE_CLASS_LINKED, true);
  add_button (box, editor, (HistoryButton){ history, ORR_HISTORY_UNDO }, GIMP_ICON_EDIT_UNDO,
              _ ("Undo the last change (Ctrl+Z)"));
  add_button (box, editor, (HistoryButton){ history, ORR_HISTORY_REDO }, GIMP_ICON_EDIT_REDO,
              _ ("Redo the change (Ctrl+Y)"));
  orr_connect_swapped (box, "realize", connect_shortcuts, history);
  return box;
}

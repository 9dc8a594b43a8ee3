#include "dialog/lock-row.h"
#include "core/activation.h"

static bool
is_variant (const OrrParam *param)
{
  return param->catalog != nullptr;
}

static bool
is_terrain_amount (const OrrParam *param)
{
  return (param->flags & ORR_PARAM_INVALIDATES_MAPS) && orr_param_is_number (param);
}

static bool
is_world_color (const OrrParam *param)
{
  return param->type == ORR_PARAM_COLOR && g_strcmp0 (param->page, ORR_PAGE_STYLE) != 0;
}

static bool
is_pose_angle (const OrrParam *param)
{
  return g_str_equal (param->name, "tilt") || g_str_equal (param->name, "pitch");
}

/* One lock: the auto parameters that pass its filter. */
typedef struct
{
  const char *label, *help;
  OrrParamFilter filter;
} LockGroup;

static const LockGroup lock_groups[] = {
  { N_ ("Variant"), N_ ("A new seed keeps this kind of world"), is_variant },
  { N_ ("Terrain"), N_ ("A new seed keeps the sea level, the climate and the amounts of features"),
    is_terrain_amount },
  { N_ ("Colors"), N_ ("A new seed keeps these colors"), is_world_color },
  { N_ ("Pose"), N_ ("A new seed keeps the tilt and the pitch"), is_pose_angle },
};

/* The state of one lock, owned by its button. */
typedef struct
{
  OrrEditor *editor;
  const LockGroup *group;
  GtkWidget *button;
} LockButton;

static bool
is_in_group (const LockButton *lock, const OrrParam *param)
{
  return (param->flags & ORR_PARAM_AUTO) && lock->group->filter (param);
}

/* Whether closing LOCK sets PARAM. A value that has no effect now is left to the next world. */
static bool
is_lockable (const LockButton *lock, const OrrParam *param)
{
  return is_in_group (lock, param) && orr_editor_is_sensitive (lock->editor, param)
         && !orr_param_is_default (param, lock->editor->resolved);
}

/* Shows the lock as closed if most of its parameters are set. A new seed's world may use a few more. */
static void
update_lock (const LockButton *lock)
{
  int n_params = 0, n_set = 0;

  ORR_EACH_PARAM (param, lock->editor->call->effect)
    if (is_lockable (lock, param))
      {
        n_params++;
        n_set += !orr_param_is_default (param, lock->editor->args);
      }
  gtk_widget_set_sensitive (lock->button, n_params > 0);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (lock->button), 2 * n_set > n_params);
}

static void
on_lock_toggled (const LockButton *lock)
{
  bool is_closed = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (lock->button));

  if (lock->editor->is_updating)
    return;
  ORR_EACH_PARAM (param, lock->editor->call->effect)
    if (is_closed && is_lockable (lock, param))
      orr_editor_copy_value (lock->editor, param, lock->editor->resolved);
    else if (!is_closed && is_in_group (lock, param))
      orr_editor_reset (lock->editor, param);
}

/* Whether a parameter of the effect belongs to LOCK. */
static bool
has_params (const LockButton *lock)
{
  ORR_EACH_PARAM (param, lock->editor->call->effect)
    if (is_in_group (lock, param))
      return true;
  return false;
}

GtkWidget *
orr_lock_row_new (OrrEditor *editor, OrrRowGroup *group)
{
  if (!has_params (&(LockButton){ editor, &lock_groups[0] }))
    return nullptr;

  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING / 2), *first_button = nullptr;
  GtkWidget *buttons = g_object_new (GTK_TYPE_BOX, "spacing", ORR_SPACING / 2, "homogeneous", TRUE, nullptr);
  for (const LockGroup *lock_group = lock_groups; lock_group < lock_groups + G_N_ELEMENTS (lock_groups);
       lock_group++)
    {
      LockButton state = { editor, lock_group };

      if (!has_params (&state))
        continue;
      state.button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (lock_group->label), "image",
                                   gtk_image_new_from_icon_name (GIMP_ICON_LOCK, GTK_ICON_SIZE_MENU),
                                   "always-show-image", TRUE, nullptr);
      first_button = first_button ? first_button : state.button;

      LockButton *lock = orr_widget_take_data (state.button, g_memdup2 (&state, sizeof state));
      orr_widget_set_class (lock->button, "small", true);
      orr_widget_set_tooltip (lock->button, _ (lock_group->help));
      orr_connect_swapped (lock->button, "toggled", on_lock_toggled, lock);
      orr_editor_connect_changed (editor, update_lock, lock);
      orr_box_add (buttons, lock->button, true);
    }

  /* TRANSLATORS: labels the buttons that say what a new seed must keep. */
  g_autofree char *label = orr_mnemonics_assign (&group->mnemonics, _ ("Lock"), "Lock");
  orr_box_add (row, orr_mnemonic_label_new (label, first_button, group->labels), false);
  orr_box_add (row, buttons, true);
  return row;
}

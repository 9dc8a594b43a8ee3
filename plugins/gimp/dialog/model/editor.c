#include "dialog/model/editor.h"
#include "call/color-lists.h"
#include "call/config-values.h"
#include "call/editable-filter.h"
#include "core/validate.h"

constexpr int MAX_RANDOM_SEED = 999999;

G_DEFINE_FINAL_TYPE (OrrEditor, orr_editor, G_TYPE_OBJECT)

/* Whether the value of PARAM is stored within the SIZE bytes at OFFSET of OrrArgs. */
static bool
is_within_member (const OrrParam *param, gsize offset, gsize size)
{
  return param->offset >= offset && param->offset < offset + size;
}

const char *
orr_editor_get_disabled_reason (const OrrEditor *editor, const OrrParam *param)
{
  if (param->offset == offsetof (OrrArgs, editable))
    return orr_call_get_not_editable_reason (editor->call, editor->args);
  if (orr_call_has_frame_set (editor->call)
      && (param->offset == offsetof (OrrArgs, frames)
          || is_within_member (param, offsetof (OrrArgs, sheet), sizeof (OrrSheetArgs))))
    return _ ("The selected layers are the frames, and are changed in place.");
  return nullptr;
}

bool
orr_editor_is_sensitive (const OrrEditor *editor, const OrrParam *param)
{
  return (!param->is_sensitive || param->is_sensitive (editor->resolved))
         && !orr_editor_get_disabled_reason (editor, param);
}

static bool
args_are_equal (const OrrArgs *a, const OrrArgs *b)
{
  ORR_EACH_PARAM (param, a->effect)
    if (!orr_param_is_equal (param, a, b))
      return false;
  return true;
}

/* Replaces the editor's ARGS and RESOLVED, and increments SERIAL if a value has changed. Takes ownership of
 * ARGS. */
static void
set_args (OrrEditor *editor, OrrArgs *args)
{
  editor->serial += !editor->args || !args_are_equal (args, editor->args);
  g_clear_pointer (&editor->args, orr_args_free);
  g_clear_pointer (&editor->resolved, orr_args_free);
  editor->args = args;
  editor->resolved = orr_args_resolve (args);
  if (orr_call_has_frame_set (editor->call))
    editor->resolved->frames = editor->call->n_drawables;
}

/* Selects the choice of each catalog entry that the caller gave, as a non-interactive call does. */
static void
select_choices_of_entries (OrrEditor *editor)
{
  ORR_EACH_PARAM (param, editor->call->effect)
    {
      const OrrCatalogEntry *entry = orr_args_find_mismatched_entry (editor->args, param);

      if (entry)
        {
          const OrrParam *choice = orr_effect_find_param (editor->call->effect, param->catalog->choice_param);

          orr_param_set_number (choice, editor->args, entry->choice, nullptr);
          orr_editor_copy_value (editor, choice, editor->args);
        }
    }
}

/* Resets every parameter that the call disables, since the user cannot change its control and OK would fail;
 * and every catalog entry whose choice has been replaced. Returns whether any was reset. */
static bool
reset_disabled_params (OrrEditor *editor)
{
  bool has_reset = false;

  ORR_EACH_PARAM (param, editor->call->effect)
    if ((!orr_param_is_default (param, editor->args) && orr_editor_get_disabled_reason (editor, param))
        || orr_args_find_mismatched_entry (editor->args, param))
      {
        orr_editor_reset (editor, param);
        has_reset = true;
      }
  return has_reset;
}

/* Updates the editor's arguments from the config. On failure, keeps them, sets EDITOR->error and returns
 * false. */
static bool
read_config (OrrEditor *editor)
{
  g_clear_error (&editor->error);

  OrrArgs *args = orr_call_read_args (editor->call, &editor->error);
  if (args)
    set_args (editor, args);
  return args != nullptr;
}

void
orr_editor_refresh (OrrEditor *editor)
{
  if (read_config (editor) && reset_disabled_params (editor))
    read_config (editor);
  g_clear_handle_id (&editor->idle_id, g_source_remove);
  editor->is_updating = true;
  g_signal_emit_by_name (editor, "changed");
  editor->is_updating = false;
}

static gboolean
on_refresh_idle (gpointer editor)
{
  orr_editor_refresh (editor);
  return G_SOURCE_REMOVE;
}

static void
schedule_refresh (OrrEditor *editor)
{
  if (!editor->idle_id)
    editor->idle_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_refresh_idle, editor, nullptr);
}

OrrEditor *
orr_editor_new (const OrrCall *call)
{
  OrrEditor *editor = g_object_new (orr_editor_get_type (), nullptr);

  editor->call = call;
  set_args (editor, orr_args_new (call->effect));
  read_config (editor);
  select_choices_of_entries (editor);
  g_signal_connect_object (call->config, "notify", G_CALLBACK (schedule_refresh), editor, G_CONNECT_SWAPPED);
  return editor;
}

static void
dispose (GObject *object)
{
  OrrEditor *editor = ORR_EDITOR (object);

  g_clear_handle_id (&editor->idle_id, g_source_remove);
  g_clear_pointer (&editor->args, orr_args_free);
  g_clear_pointer (&editor->resolved, orr_args_free);
  g_clear_error (&editor->error);
  G_OBJECT_CLASS (orr_editor_parent_class)->dispose (object);
}

static void
orr_editor_class_init (OrrEditorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = dispose;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
                G_TYPE_NONE, 0);
}

static void
orr_editor_init ([[maybe_unused]] OrrEditor *editor)
{
}

bool
orr_editor_is_auto (const OrrEditor *editor, const OrrParam *param)
{
  if (!(param->flags & ORR_PARAM_AUTO))
    return false;
  return param->type == ORR_PARAM_COLOR ? orr_config_get_color (editor->call->config, param).a == 0
                                        : orr_config_get_number (editor->call->config, param) < param->min;
}

double
orr_editor_get_number (const OrrEditor *editor, const OrrParam *param)
{
  double value = orr_editor_is_auto (editor, param) ? orr_param_get_number (param, editor->resolved)
                                                    : orr_config_get_number (editor->call->config, param);

  return value < param->min ? NAN : value;
}

OrrColor
orr_editor_get_color (const OrrEditor *editor, const OrrParam *param)
{
  return orr_editor_is_auto (editor, param) ? ORR_PARAM_VALUE (OrrColor, param, editor->resolved)
                                            : orr_config_get_color (editor->call->config, param);
}

void
orr_editor_set_number (OrrEditor *editor, const OrrParam *param, double value)
{
  if (!editor->is_updating)
    g_object_set (editor->call->config, param->name, param->type == ORR_PARAM_DOUBLE ? value : round (value),
                  nullptr);
}

void
orr_editor_set_object (OrrEditor *editor, const OrrParam *param, gpointer object)
{
  if (!editor->is_updating)
    g_object_set (editor->call->config, param->name, object, nullptr);
}

void
orr_editor_set_color (OrrEditor *editor, const OrrParam *param, OrrColor color)
{
  g_autoptr (GObject) converted = orr_color_to_gegl (color);

  orr_editor_set_object (editor, param, converted);
}

void
orr_editor_set_text (OrrEditor *editor, const OrrParam *param, const char *text)
{
  if (editor->is_updating)
    return;
  g_object_set (editor->call->config, param->name, text, nullptr);
  if (orr_param_can_be_implied (param))
    {
      editor->has_picked_choice = true;
      editor->replaced_choice = nullptr;
    }
}

void
orr_editor_copy_value (OrrEditor *editor, const OrrParam *param, const OrrArgs *source)
{
  if (param->type == ORR_PARAM_FILE)
    {
      const char *path = ORR_PARAM_VALUE (char *, param, source);
      g_autoptr (GFile) file = path ? g_file_new_for_path (path) : nullptr;

      orr_editor_set_object (editor, param, file);
    }
  else if (!editor->is_updating)
    orr_config_write (editor->call->config, param, source);
}

/* Selects the choice that the layer parameter SOURCE implies, as a non-interactive call does, unless the user
 * has picked one in this dialog. Removing the layer restores the previous choice. */
static void
update_implied_choice (OrrEditor *editor, const OrrParam *source, bool has_layer)
{
  bool had_layer = !orr_param_is_default (source, editor->args);

  ORR_EACH_PARAM (param, editor->call->effect)
    for (int i = 0; param->choices && param->choices[i].name; i++)
      {
        if (g_strcmp0 (param->choices[i].implied_by, source->name) != 0)
          continue;

        int current = (int) orr_param_get_number (param, editor->args);
        if (has_layer && !had_layer && !editor->has_picked_choice)
          {
            editor->replaced_choice = param->choices[current].name;
            g_object_set (editor->call->config, param->name, param->choices[i].name, nullptr);
          }
        else if (!has_layer && current == i && editor->replaced_choice)
          g_object_set (editor->call->config, param->name, editor->replaced_choice, nullptr);
      }
}

void
orr_editor_set_layer (OrrEditor *editor, const OrrParam *param, GimpLayer *layer)
{
  update_implied_choice (editor, param, layer != nullptr);
  orr_editor_set_object (editor, param, layer);
}

void
orr_editor_reset (OrrEditor *editor, const OrrParam *param)
{
  if (orr_param_is_number (param))
    orr_editor_set_number (editor, param, orr_param_get_pspec_default (param));
  else if (param->type == ORR_PARAM_COLOR)
    orr_editor_set_color (editor, param, param->default_color);
  else
    orr_editor_set_object (editor, param, nullptr);
  if (orr_param_can_be_implied (param))
    editor->has_picked_choice = false;
}

int
orr_generate_random_seed (void)
{
  return g_random_int_range (1, MAX_RANDOM_SEED + 1);
}

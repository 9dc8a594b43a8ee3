/* Builds and runs the dialog. A recipe is the settings stored in a generated image
 * (call/settings-parasite.h); the dialog starts from them if the call's image has one. */
#include "dialog/dialog.h"
#include "call/layer-args.h"
#include "call/layer-references.h"
#include "call/settings-parasite.h"
#include "dialog/change-monitor.h"
#include "dialog/controls.h"
#include "dialog/help.h"
#include "dialog/preset-row.h"
#include "dialog/seed-gallery.h"
#include "dialog/view/view.h"
#include "export/export.h"

constexpr int RESPONSE_RESET = 1;
constexpr int WARNING_WIDTH_CHARS = 80;
/* The initial size of the preview, in pixels: VIEW_SIZE square, or WIDE_VIEW_WIDTH wide for an effect without
 * a “size” parameter. */
constexpr int VIEW_SIZE = 512;
constexpr int WIDE_VIEW_WIDTH = 640;
/* Pixels reserved for the window manager's decorations. */
constexpr int DECORATION_MARGIN = 48;

/* The state of an open dialog. */
typedef struct
{
  OrrEditor *editor;
  GtkWidget *window;
  OrrView *view;            /* the rendered preview; nullptr for an ORR_EXPORTER */
  GtkWidget *sheet_preview; /* the sprite sheet's layout preview, or nullptr */
} EffectDialog;

static GtkWidget *
get_ok_button (const EffectDialog *dialog)
{
  return gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK);
}

static void
show_help ([[maybe_unused]] const char *help_id, gpointer window)
{
  const EffectDialog *dialog = g_object_get_data (window, "orrery-dialog");

  orr_help_show (dialog->editor->call->effect, window);
}

static void
update_sheet_visibility (const EffectDialog *dialog)
{
  gtk_widget_set_visible (dialog->sheet_preview, orr_export_is_requested (dialog->editor->args));
}

/* Returns the widget for the dialog's left side: the sprite sheet's layout preview for an ORR_EXPORTER, else
 * the rendered preview, with a layout preview under it if the effect has “sheet”. Stores both of the latter
 * in DIALOG. */
static GtkWidget *
create_previews (EffectDialog *dialog)
{
  const OrrCall *call = dialog->editor->call;

  if (call->effect->kind == ORR_EXPORTER)
    return orr_layout_preview_new (call);
  dialog->view = orr_view_new (dialog->editor, get_ok_button (dialog));
  if (orr_effect_find_param (call->effect, "sheet"))
    {
      dialog->sheet_preview = orr_layout_preview_new (call);
      gtk_widget_set_no_show_all (dialog->sheet_preview, true);
      gtk_widget_hide (dialog->sheet_preview);
      orr_box_add (dialog->view->box, dialog->sheet_preview, false);
      orr_editor_connect_changed (dialog->editor, update_sheet_visibility, dialog);
    }
  return dialog->view->box;
}

/* Reserves the mnemonics of the widgets that are not generated from parameters. */
static OrrMnemonics
reserve_fixed_mnemonics (const OrrEffect *effect)
{
  const char *labels[] = { N_ ("_OK"),
                           N_ ("_Cancel"),
                           N_ ("_Reset"),
                           N_ ("_Help"),
                           ORR_PRESET_ROW_LABEL,
                           orr_effect_find_param (effect, "seed") ? ORR_NEW_SEED_LABEL : nullptr,
                           effect->kind == ORR_FILTER ? ORR_VIEW_PREVIEW_LABEL : nullptr,
                           effect->kind == ORR_FILTER ? ORR_VIEW_SPLIT_LABEL : nullptr };
  OrrMnemonics mnemonics = {};

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (labels[i])
      orr_mnemonics_reserve (&mnemonics, _ (labels[i]));
  return mnemonics;
}

/* A GtkCallback: if WIDGET is a notebook with tabs at its side, sets whether they scroll to *IS_SCROLLABLE.
 */
static void
set_tabs_scrollable (GtkWidget *widget, gpointer is_scrollable)
{
  if (GTK_IS_NOTEBOOK (widget) && gtk_notebook_get_tab_pos (GTK_NOTEBOOK (widget)) == GTK_POS_LEFT)
    gtk_notebook_set_scrollable (GTK_NOTEBOOK (widget), *(bool *) is_scrollable);
}

/* Sizes the window for the initial size of PREVIEW and for all tabs of CONTROLS, but no larger than the
 * monitor's work area. */
static void
set_default_size (const EffectDialog *dialog, GtkWidget *preview, GtkWidget *controls)
{
  GdkDisplay *display = gtk_widget_get_display (dialog->window);
  GdkMonitor *monitor = gdk_display_get_monitor (display, gimp_monitor_number ());
  GdkRectangle work_area;
  GtkRequisition size;
  int min_width, min_height;

  gdk_monitor_get_workarea (monitor ? monitor : gdk_display_get_monitor (display, 0), &work_area);
  gtk_widget_get_size_request (preview, &min_width, &min_height);
  gtk_widget_set_size_request (
      preview, orr_effect_find_param (dialog->editor->call->effect, "size") ? VIEW_SIZE : WIDE_VIEW_WIDTH,
      VIEW_SIZE);
  gtk_container_foreach (GTK_CONTAINER (controls), set_tabs_scrollable, &(bool){ false });
  gtk_widget_get_preferred_size (dialog->window, &size, nullptr);
  gtk_container_foreach (GTK_CONTAINER (controls), set_tabs_scrollable, &(bool){ true });
  gtk_widget_set_size_request (preview, min_width, min_height);
  gtk_window_set_default_size (GTK_WINDOW (dialog->window),
                               MIN (size.width, work_area.width - DECORATION_MARGIN),
                               MIN (size.height, work_area.height - DECORATION_MARGIN));
}

/* The IDs of the layer arguments of RECIPE: those stored in the image during this GIMP session, or else those
 * found by file and name, which may load files. Sets ERROR if a layer is missing, but still returns the IDs.
 * Leaves the config unchanged. */
static GBytes *
find_recipe_layers (const OrrCall *call, const OrrPreset *recipe, GError **error)
{
  g_autoptr (GBytes) current_ids = orr_layer_args_get_ids (call);
  g_autoptr (GBytes) session_ids = orr_layer_args_load_image_ids (call);

  orr_layer_args_set_ids (call, session_ids);
  /* A missing layer is only a warning, which ERROR carries. */
  (void) orr_layer_references_restore (call, recipe, error);

  GBytes *ids = orr_layer_args_get_ids (call);
  orr_layer_args_set_ids (call, current_ids);
  return ids;
}

/* Copies the image's recipe to the config, if USES_RECIPE and there is one, and returns a new preset model.
 * Sets WARNING if the recipe is unreadable or one of its layers is missing. */
static OrrPresetModel *
load_initial_settings (OrrEditor *editor, bool uses_recipe, GError **warning)
{
  const OrrCall *call = editor->call;
  const OrrParam *preset_param = orr_effect_find_param (call->effect, "preset");
  g_autoptr (OrrPreset) recipe = uses_recipe ? orr_call_read_recipe (call, warning) : nullptr;
  g_autoptr (GBytes) layer_ids = recipe ? find_recipe_layers (call, recipe, warning) : nullptr;
  const OrrArgs *recipe_args = recipe ? recipe->overrides->values : nullptr;
  OrrPresetModel *presets = orr_preset_model_new (editor, recipe_args, layer_ids);

  /* The controls show only the config, so the values of a “preset” argument are copied to it. */
  if (recipe || editor->args->preset)
    orr_call_write_args (call, recipe ? recipe_args : editor->args);
  if (preset_param)
    orr_editor_reset (editor, preset_param);
  if (recipe)
    orr_layer_args_set_ids (call, layer_ids);
  return presets;
}

static void
add_warning_bar (const EffectDialog *dialog, const GError *error)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_INFO_BAR, "message-type", GTK_MESSAGE_WARNING, "show-close-button",
                                 TRUE, nullptr);
  GtkWidget *content = gtk_info_bar_get_content_area (GTK_INFO_BAR (bar)),
            *label = orr_left_label_new (error->message);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", WARNING_WIDTH_CHARS,
                "max-width-chars", WARNING_WIDTH_CHARS, nullptr);
  orr_box_add (content, gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_BUTTON), false);
  orr_box_add (content, label, true);
  g_signal_connect (bar, "response", G_CALLBACK (gtk_widget_hide), nullptr);
  orr_box_add (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window)), bar, false);
  gtk_widget_show_all (bar);
}

/* Loads the initial settings, and adds the seed gallery, previews and controls to the window. FAILURE is the
 * error of the previous execution, to show as a warning, or nullptr. */
static void
add_window_content (EffectDialog *dialog, const GError *failure)
{
  OrrEditor *editor = dialog->editor;
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", ORR_SPACING, "margin", ORR_BORDER, "margin-bottom",
                                 ORR_SPACING, nullptr);
  g_autoptr (GError) warning = nullptr;
  OrrPresetModel *presets = editor->call->effect->kind == ORR_EXPORTER
                                ? nullptr
                                : load_initial_settings (editor, !failure, &warning);
  GtkWidget *controls = orr_controls_new (editor, presets, reserve_fixed_mnemonics (editor->call->effect));

  if (warning || (failure && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)))
    add_warning_bar (dialog, warning ? warning : failure);

  GtkWidget *gallery = orr_seed_gallery_new (editor), *previews = create_previews (dialog);

  if (gallery)
    orr_box_add (box, gallery, false);
  orr_box_add (box, previews, true);
  orr_box_add (box, controls, false);
  gtk_widget_set_margin_start (controls, ORR_SPACING);
  orr_widget_set_class (box, "orrery", true);
  orr_box_add (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window)), box, true);
  gtk_widget_show_all (box);
  set_default_size (dialog, dialog->view ? dialog->view->canvas : previews, controls);
}

static void
reset_to_defaults (OrrEditor *editor)
{
  g_autoptr (OrrArgs) defaults = orr_args_new (editor->call->effect);

  ORR_EACH_PARAM (param, editor->call->effect)
    orr_editor_reset (editor, param);
  orr_call_write_args (editor->call, defaults);
}

/* Runs the dialog and handles Reset. Returns true when the user presses OK with a readable config, and false
 * on Cancel. */
static bool
run_until_closed (EffectDialog *dialog)
{
  for (;;)
    {
      int response = gimp_dialog_run (GIMP_DIALOG (dialog->window));

      if (response == RESPONSE_RESET)
        reset_to_defaults (dialog->editor);
      else if (response != GTK_RESPONSE_OK)
        return false;
      orr_editor_refresh (dialog->editor);
      if (response == GTK_RESPONSE_OK && !dialog->editor->error)
        return true;
      if (response == GTK_RESPONSE_OK && !dialog->view)
        orr_show_error (dialog->window, dialog->editor->error->message);
    }
}

static GtkWidget *
window_new (const OrrCall *call)
{
  const char *name = gimp_procedure_get_name (call->procedure);
  GtkWidget *window = gimp_dialog_new (_ (call->effect->label), name, nullptr, 0, show_help, name,
                                       _ ("_Reset"), RESPONSE_RESET, _ ("_Cancel"), GTK_RESPONSE_CANCEL,
                                       _ ("_OK"), GTK_RESPONSE_OK, nullptr);

  gimp_dialog_set_alternative_button_order (GTK_DIALOG (window), RESPONSE_RESET, GTK_RESPONSE_OK,
                                            GTK_RESPONSE_CANCEL, -1);
  gimp_window_set_transient (GTK_WINDOW (window));
  gtk_dialog_set_default_response (GTK_DIALOG (window), GTK_RESPONSE_OK);
  orr_widget_set_tooltip (gtk_dialog_get_widget_for_response (GTK_DIALOG (window), RESPONSE_RESET),
                          _ ("Go back to the defaults"));
  return window;
}

/* Creates, runs and destroys the dialog, and returns true for OK. FAILURE is the error of the previous
 * execution, or nullptr. */
static bool
open_dialog (const OrrCall *call, const GError *failure)
{
  g_autoptr (OrrEditor) editor = orr_editor_new (call);
  EffectDialog dialog = { editor, window_new (call) };

  g_object_set_data (G_OBJECT (dialog.window), "orrery-dialog", &dialog);
  add_window_content (&dialog, failure);
  orr_start_change_monitor (editor, dialog.window);
  orr_editor_refresh (editor);
  gtk_widget_grab_focus (dialog.view ? dialog.view->canvas : get_ok_button (&dialog));

  bool is_accepted = run_until_closed (&dialog);
  /* Widgets emit signals during destruction, which must not change the config. */
  editor->is_updating = true;
  gtk_widget_destroy (dialog.window);
  g_clear_pointer (&dialog.view, orr_view_free);
  return is_accepted;
}

bool
orr_dialog_run (const OrrCall *call)
{
  gimp_ui_init (GETTEXT_PACKAGE);
  orr_widgets_load_style ();
  return open_dialog (call, nullptr);
}

bool
orr_dialog_run_again (const OrrCall *call, const GError *failure)
{
  return open_dialog (call, failure);
}

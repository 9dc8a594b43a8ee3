#include "dialog/controls.h"
#include "dialog/history-buttons.h"
#include "dialog/lock-row.h"
#include "dialog/preset-row.h"
#include "dialog/rows/row.h"

constexpr int ROW_SPACING = 3;
constexpr int MIN_WIDTH = 360;
constexpr int MAX_HORIZONTAL_TABS = 4;
/* A taller page scrolls, unless the user enlarges the window. */
constexpr int MAX_PAGE_HEIGHT = 400;

/* One page of the notebook. */
typedef struct
{
  OrrEditor *editor;
  const char *name; /* the untranslated OrrParam.page */
  GtkWidget *tab;
} ControlsPage;

/* Whether the row of PARAM belongs on the notebook page named PAGE, or among the main rows if PAGE is
 * nullptr. “preset” and “editable” belong to neither: they have their own rows at the top and the bottom. */
static bool
is_on_page (const OrrParam *param, const char *page)
{
  return param->offset != offsetof (OrrArgs, preset) && param->offset != offsetof (OrrArgs, editable)
         && g_strcmp0 (param->page, page) == 0;
}

/* Whether PARAM is “frames” or “fps” on a notebook page. These come first, because the other animation rows
 * depend on them. */
static bool
is_first_on_page (const OrrParam *param)
{
  return param->page
         && (param->offset == offsetof (OrrArgs, frames) || param->offset == offsetof (OrrArgs, fps));
}

/* Adds the row of PARAM to BOX. The locks follow the seed. */
static void
add_row (GtkWidget *box, OrrEditor *editor, const OrrParam *param, OrrRowGroup *group)
{
  orr_box_add (box, orr_row_new (editor, param, group), false);

  GtkWidget *locks = param->offset == offsetof (OrrArgs, seed) ? orr_lock_row_new (editor, group) : nullptr;
  if (locks)
    orr_box_add (box, locks, false);
}

/* Adds to BOX a row for each parameter on PAGE, which is nullptr for the main rows. */
static void
add_rows (GtkWidget *box, OrrEditor *editor, const char *page, OrrRowGroup *group)
{
  g_autoptr (GtkSizeGroup) auto_buttons = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  ORR_EACH_PARAM (param, editor->call->effect)
    if (is_on_page (param, page) && orr_row_has_auto_button (param))
      group->auto_buttons = auto_buttons;
  for (int pass = 0; pass < 2; pass++)
    ORR_EACH_PARAM (param, editor->call->effect)
      if (is_on_page (param, page) && is_first_on_page (param) == (pass == 0))
        add_row (box, editor, param, group);
  group->auto_buttons = nullptr;
}

/* Dims the tab if no parameter on its page is sensitive. */
static void
update_tab (const ControlsPage *page)
{
  bool is_inactive = true;

  ORR_EACH_PARAM (param, page->editor->call->effect)
    is_inactive =
        is_inactive && !(is_on_page (param, page->name) && orr_editor_is_sensitive (page->editor, param));
  orr_widget_set_class (page->tab, GTK_STYLE_CLASS_DIM_LABEL, is_inactive);
}

/* Appends a scrollable page with the rows whose OrrParam.page is NAME. Each page assigns mnemonics from its
 * own copy of MNEMONICS. */
static void
add_page (GtkNotebook *notebook, OrrEditor *editor, const char *name, OrrMnemonics mnemonics)
{
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *rows = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  ROW_SPACING, "margin", ORR_SPACING, nullptr);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling",
                    FALSE, "propagate-natural-height", TRUE, "max-content-height", MAX_PAGE_HEIGHT, nullptr);
  ControlsPage *page = orr_widget_take_data (scroller, g_new (ControlsPage, 1));

  *page = (ControlsPage){ editor, name, orr_left_label_new (_ (name)) };
  gtk_widget_set_size_request (rows, MIN_WIDTH, -1);
  gtk_container_add (GTK_CONTAINER (scroller), rows);
  gtk_container_set_focus_vadjustment (GTK_CONTAINER (rows),
                                       gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  add_rows (rows, editor, name, &(OrrRowGroup){ mnemonics, labels });
  gtk_notebook_append_page (notebook, scroller, page->tab);
  orr_editor_connect_changed (editor, update_tab, page);
}

/* Switches pages on Alt+1 to Alt+9, Ctrl+Page Up and Ctrl+Page Down, wherever the focus is. */
static gboolean
on_window_key_press (GtkNotebook *notebook, const GdkEventKey *event)
{
  GdkModifierType modifiers = event->state & gtk_accelerator_get_default_mod_mask ();
  int n_pages = gtk_notebook_get_n_pages (notebook), page = gtk_notebook_get_current_page (notebook);

  if (modifiers == GDK_MOD1_MASK && event->keyval >= GDK_KEY_1 && event->keyval <= GDK_KEY_9)
    page = MIN ((int) event->keyval - GDK_KEY_1, n_pages - 1);
  else if (modifiers == GDK_CONTROL_MASK
           && (event->keyval == GDK_KEY_Page_Down || event->keyval == GDK_KEY_Page_Up))
    page = (page + n_pages + (event->keyval == GDK_KEY_Page_Down ? 1 : -1)) % n_pages;
  else
    return FALSE;
  gtk_notebook_set_current_page (notebook, page);
  gtk_widget_grab_focus (GTK_WIDGET (notebook));
  return TRUE;
}

static void
connect_page_shortcuts (GtkWidget *notebook)
{
  g_signal_connect_object (gtk_widget_get_toplevel (notebook), "key-press-event",
                           G_CALLBACK (on_window_key_press), notebook, G_CONNECT_SWAPPED);
}

/* The names of the notebook pages in the order of their first parameters, except that the pages common to
 * many effects come last. */
static GPtrArray *
list_pages (const OrrEffect *effect)
{
  static const char *const last_pages[] = { ORR_PAGE_STYLE, ORR_PAGE_ANIMATION, ORR_PAGE_OUTPUT,
                                            ORR_PAGE_SHEET };
  GPtrArray *pages = g_ptr_array_new ();
  guint index;

  ORR_EACH_PARAM (param, effect)
    if (param->page && !g_ptr_array_find_with_equal_func (pages, param->page, g_str_equal, nullptr))
      g_ptr_array_add (pages, (gpointer) param->page);
  for (gsize i = 0; i < G_N_ELEMENTS (last_pages); i++)
    if (g_ptr_array_find_with_equal_func (pages, last_pages[i], g_str_equal, &index))
      g_ptr_array_add (pages, g_ptr_array_steal_index (pages, index));
  return pages;
}

static GtkWidget *
notebook_new (OrrEditor *editor, const GPtrArray *pages, OrrMnemonics mnemonics)
{
  GtkWidget *notebook = g_object_new (
      GTK_TYPE_NOTEBOOK, "tab-pos", pages->len > MAX_HORIZONTAL_TABS ? GTK_POS_LEFT : GTK_POS_TOP,
      "scrollable", pages->len > MAX_HORIZONTAL_TABS, "margin-top", ORR_SPACING, nullptr);

  for (guint i = 0; i < pages->len; i++)
    add_page (GTK_NOTEBOOK (notebook), editor, pages->pdata[i], mnemonics);
  g_signal_connect (notebook, "realize", G_CALLBACK (connect_page_shortcuts), nullptr);
  return notebook;
}

/* Adds the preset row, unless PRESETS is nullptr, and the Undo and Redo buttons to BOX, above a separator. */
static void
add_header (GtkWidget *box, OrrEditor *editor, OrrPresetModel *presets, GtkSizeGroup *labels)
{
  GtkWidget *header = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING);

  if (presets)
    orr_box_add (header, orr_preset_row_new (presets, labels), true);
  gtk_box_pack_end (GTK_BOX (header), orr_history_buttons_new (editor), false, false, 0);
  orr_box_add (box, header, false);
  orr_box_add (
      box,
      g_object_new (GTK_TYPE_SEPARATOR, "margin-top", ROW_SPACING, "margin-bottom", ORR_SPACING, nullptr),
      false);
}

GtkWidget *
orr_controls_new (OrrEditor *editor, OrrPresetModel *presets, OrrMnemonics mnemonics)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, ROW_SPACING);
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr (GPtrArray) pages = list_pages (editor->call->effect);
  const OrrParam *editable = orr_effect_find_param (editor->call->effect, "editable");
  OrrRowGroup group = { mnemonics, labels };

  gtk_widget_set_size_request (box, MIN_WIDTH, -1);
  add_header (box, editor, presets, labels);
  add_rows (box, editor, nullptr, &group);
  if (editable)
    gtk_box_pack_end (GTK_BOX (box), orr_row_new (editor, editable, &group), false, false, 0);
  if (pages->len)
    orr_box_add (box, notebook_new (editor, pages, group.mnemonics), true);
  return box;
}

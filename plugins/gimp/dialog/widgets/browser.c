#include "dialog/widgets/browser.h"
#include "dialog/widgets/thumbnail.h"
#include "dialog/widgets/widgets.h"

constexpr int CELL_SIZE = 104; /* of a square thumbnail, in logical pixels */
constexpr int WIDE_CELL_WIDTH = 128;
constexpr int MAX_COLUMNS = 6;
constexpr int MAX_GRID_HEIGHT = 420; /* a taller grid scrolls */

#define INDEX_KEY "orrery-index"

/* The state of a browser, owned by its button. */
typedef struct
{
  GtkComboBox *combo;
  OrrBrowserFunc get_entry;
  gpointer data;
} ThumbnailBrowser;

/* Returns a cell with the thumbnail of ARGS above the label of the combo box's entry at INDEX. */
static GtkWidget *
cell_new (const ThumbnailBrowser *browser, int index, const OrrArgs *args)
{
  GtkTreeModel *model = gtk_combo_box_get_model (browser->combo);
  GtkTreeIter iter;
  g_autofree char *text = nullptr;

  gtk_tree_model_iter_nth_child (model, &iter, nullptr, index);
  gtk_tree_model_get (model, &iter, 0, &text, -1);

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, ORR_SPACING / 2);
  GtkWidget *cell = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, nullptr);
  GtkWidget *thumbnail = orr_effect_has_wide_frames (args->effect)
                             ? orr_thumbnail_new (WIDE_CELL_WIDTH, WIDE_CELL_WIDTH / 2)
                             : orr_thumbnail_new (CELL_SIZE, CELL_SIZE);
  orr_thumbnail_set_args (thumbnail, args, 0);
  orr_box_add (box, thumbnail, false);
  orr_box_add (box,
               g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                             "max-width-chars", 1, nullptr),
               false);
  atk_object_set_name (gtk_widget_get_accessible (cell), text);
  orr_widget_set_tooltip (cell, text);
  g_object_set_data (G_OBJECT (cell), INDEX_KEY, GINT_TO_POINTER (index));
  return cell;
}

static void
select_cell (const ThumbnailBrowser *browser, GtkWidget *cell)
{
  int index = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (cell), INDEX_KEY));

  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (cell, GTK_TYPE_POPOVER)));
  gtk_combo_box_set_active (browser->combo, index);
}

/* Adds a cell to GRID for each entry, and returns that of the active entry, or else the first. */
static GtkWidget *
fill_grid (const ThumbnailBrowser *browser, GtkWidget *grid)
{
  int n_entries = gtk_tree_model_iter_n_children (gtk_combo_box_get_model (browser->combo), nullptr);
  int n_cells = 0;
  GtkWidget *focused_cell = nullptr;

  for (int i = 0; i < n_entries; i++)
    {
      const char *help = nullptr;
      g_autoptr (OrrArgs) args = browser->get_entry (browser->data, i, &help);

      if (!args)
        continue;

      GtkWidget *cell = cell_new (browser, i, args);
      gtk_container_add (GTK_CONTAINER (grid), cell);
      if (help)
        orr_widget_set_tooltip (cell, help);
      if (n_cells++ == 0 || i == gtk_combo_box_get_active (browser->combo))
        focused_cell = cell;
    }

  int n_rows = orr_divide_up (MAX (n_cells, 1), MAX_COLUMNS),
      n_columns = orr_divide_up (MAX (n_cells, 1), n_rows);
  g_object_set (grid, "min-children-per-line", n_columns, "max-children-per-line", n_columns, nullptr);
  return focused_cell;
}

static void
open_popover (ThumbnailBrowser *browser, GtkWidget *button)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "margin", ORR_SPACING, nullptr);
  GtkWidget *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling",
      FALSE, "propagate-natural-height", TRUE, "max-content-height", MAX_GRID_HEIGHT, nullptr);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "relative-to", button, "position", GTK_POS_BOTTOM,
                                     "child", scroller, nullptr);
  GtkWidget *focused_cell = fill_grid (browser, grid);

  orr_widget_set_class (grid, "browser", true);
  gtk_flow_box_set_vadjustment (GTK_FLOW_BOX (grid),
                                gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)));
  orr_connect_swapped (grid, "child-activated", select_cell, browser);
  g_signal_connect_after (popover, "hide", G_CALLBACK (gtk_widget_destroy), nullptr);
  gtk_widget_show_all (popover);
  if (!focused_cell)
    return;
  gtk_widget_grab_focus (focused_cell);
  if (GPOINTER_TO_INT (g_object_get_data (G_OBJECT (focused_cell), INDEX_KEY))
      == gtk_combo_box_get_active (browser->combo))
    gtk_flow_box_select_child (GTK_FLOW_BOX (grid), GTK_FLOW_BOX_CHILD (focused_cell));
  else
    gtk_flow_box_unselect_all (GTK_FLOW_BOX (grid));
}

GtkWidget *
orr_browser_button_new (GtkWidget *combo, const char *help, OrrBrowserFunc get_entry, gpointer data)
{
  GtkWidget *button = orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_GRID, help);
  ThumbnailBrowser *browser = orr_widget_take_data (button, g_new (ThumbnailBrowser, 1));

  *browser = (ThumbnailBrowser){ GTK_COMBO_BOX (combo), get_entry, data };
  orr_connect_swapped (button, "clicked", open_popover, browser);
  return button;
}

/* The row for a parameter with a catalog (core/catalog.h): a list of the entries that belong to the current
 * choice, and their thumbnails. */
#include "core/validate.h"
#include "dialog/rows/row.h"
#include "dialog/widgets/browser.h"

#define AUTO_ID "auto"
#define CONTENTS_KEY "orrery-contents"

/* Whether the list shows ENTRY. An invalid file whose choice is unknown is listed, so that selecting it shows
 * the error. */
static bool
is_listed (const OrrRow *row, const OrrCatalogEntry *entry)
{
  return entry->choice < 0 || orr_args_match_entry (row->editor->args, row->param, entry);
}

/* Returns a copy of the editor's arguments, with the row's parameter set to the text ID. */
static OrrArgs *
copy_args_with_entry (const OrrRow *row, const char *id)
{
  OrrArgs *args = orr_args_copy (row->editor->args);

  orr_param_set_text (row->param, args, id, nullptr);
  return args;
}

/* The label of auto, which names the entry that it selects. */
static char *
format_auto_label (const OrrRow *row)
{
  g_autoptr (OrrArgs) args = copy_args_with_entry (row, AUTO_ID);
  g_autoptr (OrrArgs) resolved = orr_args_resolve (args);
  const char *name = ORR_PARAM_VALUE (char *, row->param, resolved);
  const OrrCatalogEntry *entry = name ? row->param->catalog->find (name, nullptr) : nullptr;

  /* TRANSLATORS: %s is the variant that the seed selects. */
  return entry ? g_strdup_printf (_ ("Auto (%s)"), entry->label) : g_strdup (_ ("Auto"));
}

/* Lists auto and the entries. A value that is not among them, such as a path, is appended. */
static void
fill_list (const OrrRow *row, const char *auto_label, const char *value)
{
  GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT (row->control);
  const GPtrArray *entries = row->param->catalog->list ();

  gtk_combo_box_text_remove_all (combo);
  gtk_combo_box_text_append (combo, AUTO_ID, auto_label);
  for (guint i = 0; i < entries->len; i++)
    {
      const OrrCatalogEntry *entry = entries->pdata[i];

      if (is_listed (row, entry))
        gtk_combo_box_text_append (combo, entry->name, entry->label);
    }
  if (gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), value))
    return;
  gtk_combo_box_text_append (combo, value, value);
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), value);
}

static void
update_catalog (OrrRow *row)
{
  g_autofree char *auto_label = format_auto_label (row);
  g_autofree char *text = orr_param_get_text (row->param, row->editor->args);
  const OrrCatalogEntry *entry = orr_param_is_default (row->param, row->editor->args)
                                     ? nullptr
                                     : row->param->catalog->find (text, nullptr);
  const OrrParam *choice =
      orr_effect_find_param (row->editor->call->effect, row->param->catalog->choice_param);
  g_autofree char *contents =
      g_strdup_printf ("%g %s %s", orr_param_get_number (choice, row->editor->args), auto_label, text);

  /* Refilling an open list would close it. */
  if (g_strcmp0 (contents, g_object_get_data (G_OBJECT (row->control), CONTENTS_KEY)) == 0)
    return;
  fill_list (row, auto_label, entry ? entry->name : text);
  g_object_set_data_full (G_OBJECT (row->control), CONTENTS_KEY, g_steal_pointer (&contents), g_free);
}

static void
on_entry_changed (OrrRow *row, GtkComboBox *combo)
{
  orr_editor_set_text (row->editor, row->param, gtk_combo_box_get_active_id (combo));
}

/* The OrrBrowserFunc. DATA is the row. */
static OrrArgs *
get_browser_entry (gpointer data, int index, const char **help)
{
  const OrrRow *row = data;
  GtkComboBox *combo = GTK_COMBO_BOX (row->control);
  GtkTreeIter iter;
  g_autofree char *id = nullptr;

  gtk_tree_model_iter_nth_child (gtk_combo_box_get_model (combo), &iter, nullptr, index);
  gtk_tree_model_get (gtk_combo_box_get_model (combo), &iter, gtk_combo_box_get_id_column (combo), &id, -1);

  const OrrCatalogEntry *entry = index > 0 ? row->param->catalog->find (id, nullptr) : nullptr;
  *help = entry ? entry->description : nullptr;
  return copy_args_with_entry (row, id);
}

void
orr_row_build_catalog (OrrRow *row)
{
  row->control = orr_combo_new ();
  row->button = orr_browser_button_new (row->control, _ ("Choose from thumbnails"), get_browser_entry, row);
  row->update = update_catalog;
  orr_connect_swapped (row->control, "changed", on_entry_changed, row);
}

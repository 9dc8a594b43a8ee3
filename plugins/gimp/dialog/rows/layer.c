/* The row for a layer parameter: any layer of any open image, or none. The menu is rebuilt each time it
 * opens. */
#include "dialog/rows/row.h"

constexpr int THUMBNAIL_SIZE = 24;
/* The number of thumbnails per image. Each costs a PDB call, and an animation may have hundreds of layers. */
constexpr int MAX_THUMBNAILS = 32;
constexpr int MAX_NAME_CHARS = 40;
#define LAYER_ID_KEY "orrery-layer-id"

/* Shows the name of the selected layer on the button. */
static void
update_layer (OrrRow *row)
{
  g_autoptr (GimpItem) layer = nullptr;

  g_object_get (row->editor->call->config, row->param->name, &layer, nullptr);

  g_autofree char *name = layer && gimp_item_is_valid (layer) ? gimp_item_get_name (layer) : nullptr;
  gtk_label_set_text (GTK_LABEL (row->aux_widget), name    ? name
                                                   : layer ? _ ("(Deleted layer)")
                                                           : _ ("(None)"));
  /* A deleted layer blocks OK even if the parameter is inactive, so the row must stay sensitive. */
  if (layer && !name)
    gtk_widget_set_sensitive (row->box, true);
}

static void
on_item_activate (OrrRow *row, GObject *item)
{
  orr_editor_set_layer (row->editor, row->param,
                        gimp_layer_get_by_id (GPOINTER_TO_INT (g_object_get_data (item, LAYER_ID_KEY))));
}

/* Appends an item to MENU, and returns it. THUMBNAIL may be nullptr. */
static GtkWidget *
add_menu_item (GtkWidget *menu, const char *name, GdkPixbuf *thumbnail)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING), *label = orr_left_label_new (name);
  GtkWidget *item = g_object_new (GTK_TYPE_MENU_ITEM, "child", box, nullptr),
            *image = gtk_image_new_from_pixbuf (thumbnail);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", MAX_NAME_CHARS, nullptr);
  gtk_widget_set_size_request (image, THUMBNAIL_SIZE, -1);
  orr_box_add (box, image, false);
  orr_box_add (box, label, true);
  gtk_menu_shell_append (GTK_MENU_SHELL (menu), item);
  return item;
}

/* Adds an item for each of LAYERS and their descendants, indented by DEPTH. N_THUMBNAILS counts the image's
 * items so far, to limit their thumbnails. Frees LAYERS. */
static void
add_layers (OrrRow *row, GtkWidget *menu, GimpItem **layers, int depth, int *n_thumbnails)
{
  for (GimpItem **layer = layers; *layer; layer++)
    {
      g_autofree char *name = gimp_item_get_name (*layer);
      g_autoptr (GdkPixbuf) thumbnail =
          (*n_thumbnails)++ >= MAX_THUMBNAILS
              ? nullptr
              : gimp_drawable_get_thumbnail (GIMP_DRAWABLE (*layer), THUMBNAIL_SIZE, THUMBNAIL_SIZE,
                                             GIMP_PIXBUF_SMALL_CHECKS);
      GtkWidget *item = add_menu_item (menu, name, thumbnail);

      gtk_widget_set_margin_start (gtk_bin_get_child (GTK_BIN (item)), depth * ORR_BORDER);
      g_object_set_data (G_OBJECT (item), LAYER_ID_KEY, GINT_TO_POINTER (gimp_item_get_id (*layer)));
      orr_connect_swapped (item, "activate", on_item_activate, row);
      if (gimp_item_is_group (*layer))
        add_layers (row, menu, gimp_item_get_children (*layer), depth + 1, n_thumbnails);
    }
  g_free (layers);
}

/* Adds the layers of IMAGE, in a submenu unless IS_ONLY_IMAGE. */
static void
add_image (OrrRow *row, GtkWidget *menu, GimpImage *image, bool is_only_image)
{
  GtkWidget *layer_menu = is_only_image ? menu : gtk_menu_new ();

  if (!is_only_image)
    {
      g_autofree char *name = gimp_image_get_name (image);
      g_autofree char *label = g_strdup_printf ("%s-%d", name, gimp_image_get_id (image));
      g_autoptr (GdkPixbuf) thumbnail =
          gimp_image_get_thumbnail (image, THUMBNAIL_SIZE, THUMBNAIL_SIZE, GIMP_PIXBUF_SMALL_CHECKS);

      gtk_menu_item_set_submenu (GTK_MENU_ITEM (add_menu_item (menu, label, thumbnail)), layer_menu);
    }
  add_layers (row, layer_menu, (GimpItem **) gimp_image_get_layers (image), 0, &(int){ 0 });
}

/* Builds and pops up the menu of all open images' layers, and destroys the previous menu. */
static void
open_layer_menu (OrrRow *row)
{
  g_autofree GimpImage **images = gimp_get_images ();
  GtkWidget *menu =
      g_object_new (GTK_TYPE_MENU, "reserve-toggle-size", FALSE, "attach-widget", row->control, nullptr);
  GList *attached = gtk_menu_get_for_attach_widget (row->control);

  if (attached->next)
    gtk_widget_destroy (attached->next->data);
  orr_connect_swapped (add_menu_item (menu, _ ("(None)"), nullptr), "activate", on_item_activate, row);
  for (GimpImage **image = images; *image; image++)
    add_image (row, menu, *image, !images[1]);
  if (!*images)
    gtk_widget_set_sensitive (add_menu_item (menu, _ ("Open an image to use one of its layers"), nullptr),
                              false);
  gtk_widget_show_all (menu);
  gtk_menu_popup_at_widget (GTK_MENU (menu), row->control, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST,
                            nullptr);
  gtk_menu_shell_select_first (GTK_MENU_SHELL (menu), true);
}

/* Focuses the button, and opens the menu unless IS_SHARED, which means that other widgets have the same
 * mnemonic. The default handler would click the button with no current event, which the menu needs to pop
 * up. */
static gboolean
on_mnemonic_activate (OrrRow *row, gboolean is_shared)
{
  gtk_widget_grab_focus (row->control);
  if (!is_shared)
    open_layer_menu (row);
  return TRUE;
}

/* Opens the menu on Space and Enter, for which GTK would click the button only after the event has ended. */
static gboolean
on_key_press (OrrRow *row, const GdkEventKey *event)
{
  guint key = event->keyval;

  return (key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
         && on_mnemonic_activate (row, false);
}

void
orr_row_build_layer (OrrRow *row)
{
  row->control = orr_chooser_button_new ("pan-down-symbolic", &row->aux_widget);
  row->update = update_layer;
  orr_connect_swapped (row->control, "clicked", open_layer_menu, row);
  orr_connect_swapped (row->control, "mnemonic-activate", on_mnemonic_activate, row);
  orr_connect_swapped (row->control, "key-press-event", on_key_press, row);
}

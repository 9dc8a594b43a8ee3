#include "dialog/widgets/widgets.h"

#define ACCENT_COLOR "#5b8fd6"

/* Makes rows as compact as those of GIMP's filter dialogs, so that a dozen fit on a laptop screen. */
static const char style_sheet[] =
    ".orrery spinbutton, .orrery GimpSpinScale, .orrery entry, .orrery button { min-height: 22px; }"
    ".orrery button { padding-top: 1px; padding-bottom: 1px; }"
    ".orrery button.image-button { min-width: 16px; padding-left: 6px; padding-right: 6px; }"
    ".orrery GimpSpinScale button, .orrery spinbutton button { padding: 0 3px; min-width: 14px; }"
    ".orrery notebook header tabs tab { min-height: 22px; padding: 1px 10px; }"
    ".orrery notebook header.left tabs tab { margin: 0; border-width: 0; }"
    ".orrery notebook header.left tabs tab:checked { box-shadow: -3px 0 alpha(currentColor, 0.6) inset; }"
    ".orrery notebook header tabs tab label { background-color: transparent; }"
    ".orrery notebook header.left { border-width: 0; background-color: alpha(black, 0.1); }"
    ".orrery notebook header.left tabs tab:not(:checked):not(:hover) { background-color: transparent; }"
    ".orrery GimpSpinScale:disabled, .orrery GimpColorArea:disabled { opacity: 0.4; }"
    ".orrery button.seed:checked { background: " ACCENT_COLOR "; }"
    ".orrery label.inside { background-color: transparent; }"
    ".orrery button.small { font-size: 85%; padding-left: 6px; padding-right: 6px; }"
    ".orrery button.small:not(:checked) label { opacity: 0.6; }"
    ".orrery button.small:checked:not(:disabled) { background: alpha(" ACCENT_COLOR ", 0.3); }"
    ".orrery button.small label { background-color: transparent; }"
    ".orrery button.seed { padding: 2px; border-width: 0; }"
    "flowbox.browser flowboxchild:selected { background: " ACCENT_COLOR "; }"
    "flowbox.browser flowboxchild label { background-color: transparent; font-size: 90%; }"
    ".orrery scale { padding-top: 4px; padding-bottom: 4px; }";

void
orr_widgets_load_style (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (provider, style_sheet, -1, nullptr);
  /* GIMP loads its theme at the priority of applications. */
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

void
orr_widget_set_class (GtkWidget *widget, const char *name, bool is_enabled)
{
  (is_enabled ? gtk_style_context_add_class
              : gtk_style_context_remove_class) (gtk_widget_get_style_context (widget), name);
}

void
orr_widget_set_tooltip (GtkWidget *widget, const char *help)
{
  g_autofree char *old_help = gtk_widget_get_tooltip_text (widget);

  if (g_strcmp0 (old_help, help) == 0)
    return;
  gtk_widget_set_tooltip_text (widget, help);
  atk_object_set_description (gtk_widget_get_accessible (widget), help);
}

gpointer
orr_widget_take_data (GtkWidget *widget, gpointer data)
{
  g_object_set_data_full (G_OBJECT (widget), "orrery-state", data, g_free);
  return data;
}

GtkWidget *
orr_icon_button_new (GType type, const char *icon, const char *help)
{
  GtkWidget *button =
      g_object_new (type, "image", gtk_image_new_from_icon_name (icon, GTK_ICON_SIZE_MENU), nullptr);

  orr_widget_set_tooltip (button, help);
  return button;
}

GtkWidget *
orr_left_label_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, nullptr);
}

GtkWidget *
orr_combo_new (void)
{
  GtkWidget *combo = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "popup-fixed-width", FALSE, nullptr);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, nullptr);
  return combo;
}

GtkWidget *
orr_chooser_button_new (const char *icon, GtkWidget **label)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING);

  *label = orr_left_label_new (nullptr);
  g_object_set (*label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, nullptr);
  orr_box_add (box, *label, true);
  orr_box_add (box, gtk_image_new_from_icon_name (icon, GTK_ICON_SIZE_MENU), false);
  return g_object_new (GTK_TYPE_BUTTON, "child", box, nullptr);
}

GtkWidget *
orr_mnemonic_label_new (const char *text, GtkWidget *control, GtkSizeGroup *size_group)
{
  GtkWidget *label = orr_left_label_new (text);

  g_object_set (label, "use-underline", TRUE, "mnemonic-widget", control, "margin-end", ORR_SPACING, nullptr);
  gtk_size_group_add_widget (size_group, label);
  return label;
}

void
orr_box_add (GtkWidget *box, GtkWidget *child, bool expands)
{
  gtk_box_pack_start (GTK_BOX (box), child, expands, expands, 0);
}

void
orr_show_error (GtkWidget *widget, const char *message)
{
  GtkWidget *dialog = gtk_message_dialog_new (GTK_WINDOW (gtk_widget_get_toplevel (widget)), GTK_DIALOG_MODAL,
                                              GTK_MESSAGE_WARNING, GTK_BUTTONS_CLOSE, "%s", message);

  gtk_dialog_run (GTK_DIALOG (dialog));
  gtk_widget_destroy (dialog);
}

cairo_surface_t *
orr_surface_new_for_buffer (const OrrBuffer *buffer)
{
  const OrrPixels *pixels = &buffer->pixels;

  return cairo_image_surface_create_for_data (pixels->data, CAIRO_FORMAT_ARGB32, pixels->rect.width,
                                              pixels->rect.height, pixels->stride);
}

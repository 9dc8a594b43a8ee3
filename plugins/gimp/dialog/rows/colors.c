/* The rows for color, gradient and palette parameters. */
#include "call/color-lists.h"
#include "dialog/model/ramp-model.h"
#include "dialog/rows/row.h"

constexpr int SWATCH_WIDTH = 48;
constexpr int SWATCH_HEIGHT = 16;
constexpr double INSENSITIVE_OPACITY = 0.3;

static OrrColor
get_button_color (const OrrRow *row)
{
  g_autoptr (GObject) color = G_OBJECT (gimp_color_button_get_color (GIMP_COLOR_BUTTON (row->control)));

  return orr_color_from_gegl (GEGL_COLOR (color));
}

/* Whether the color can be absent, as a background can: its default is transparent and does not mean auto. */
static bool
is_optional_color (const OrrParam *param)
{
  return param->default_color.a == 0 && !(param->flags & ORR_PARAM_AUTO);
}

/* Whether the colors are equal after orr_color_quantize(), which hides conversion errors. */
static bool
are_colors_equal (OrrColor first, OrrColor second)
{
  OrrColor a = orr_color_quantize (first), b = orr_color_quantize (second);

  return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

/* Sets the color button from the editor, and records the color if it is the value of auto. */
static void
update_color (OrrRow *row)
{
  OrrColor color = orr_editor_get_color (row->editor, row->param);
  g_autoptr (GObject) converted = orr_color_to_gegl (color);

  if (orr_editor_is_auto (row->editor, row->param))
    row->auto_color = color;
  if (!are_colors_equal (color, get_button_color (row)))
    gimp_color_button_set_color (GIMP_COLOR_BUTTON (row->control), GEGL_COLOR (converted));
  if (row->button)
    gtk_widget_set_sensitive (row->button, color.a > 0);
}

static void
on_color_changed (OrrRow *row)
{
  OrrColor color = get_button_color (row), old_color = orr_editor_get_color (row->editor, row->param);

  if (are_colors_equal (color, old_color))
    return;
  /* A hue picked while the color was absent would be invisible, so it becomes opaque. */
  if (color.a == 0 && old_color.a == 0)
    color.a = 1;
  /* The picker reports Cancel as a change back to its initial color, which must restore auto. */
  if ((row->param->flags & ORR_PARAM_AUTO) && are_colors_equal (color, row->auto_color))
    orr_editor_reset (row->editor, row->param);
  else
    orr_editor_set_color (row->editor, row->param, color);
}

/* Draws text instead of a transparent swatch, which GIMP would draw half black. */
static gboolean
draw_placeholder (GtkWidget *swatch, cairo_t *cr, const OrrRow *row)
{
  if (get_button_color (row).a > 0)
    return FALSE;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (
      swatch, is_optional_color (row->param) ? _ ("(None)") : _ ("(From the picture)"));
  int height;

  pango_layout_get_pixel_size (layout, nullptr, &height);
  gtk_render_layout (gtk_widget_get_style_context (row->control), cr, 0,
                     (gtk_widget_get_allocated_height (swatch) - height) >> 1, layout);
  return TRUE;
}

static void
clear_color (OrrRow *row)
{
  orr_editor_reset (row->editor, row->param);
}

void
orr_row_build_color (OrrRow *row)
{
  g_autoptr (GObject) color = orr_color_to_gegl (row->param->default_color);
  g_autoptr (GimpColorConfig) config = gimp_get_color_configuration ();

  row->control = gimp_color_button_new (_ (row->param->label), SWATCH_WIDTH, SWATCH_HEIGHT,
                                        GEGL_COLOR (color), GIMP_COLOR_AREA_SMALL_CHECKS);
  row->update = update_color;
  gimp_color_button_set_update (GIMP_COLOR_BUTTON (row->control), true);
  gimp_color_button_set_color_config (GIMP_COLOR_BUTTON (row->control), config);
  orr_connect_swapped (row->control, "color-changed", on_color_changed, row);
  g_signal_connect (gtk_bin_get_child (GTK_BIN (row->control)), "draw", G_CALLBACK (draw_placeholder), row);
  if (is_optional_color (row->param))
    {
      row->button = orr_icon_button_new (GTK_TYPE_BUTTON, GIMP_ICON_EDIT_CLEAR, _ ("No color"));
      orr_connect_swapped (row->button, "clicked", clear_color, row);
    }
}

/* The array of OrrColor in the current arguments, or nullptr. */
static const GArray *
get_color_list (const OrrRow *row)
{
  return ORR_PARAM_VALUE (GArray *, row->param, row->editor->args);
}

/* Draws the gradient or palette as vertical stripes over STRIP, the button's label. */
static gboolean
draw_color_list (GtkWidget *strip, cairo_t *cr, const OrrRow *row)
{
  const GArray *colors = get_color_list (row);
  int width = gtk_widget_get_allocated_width (strip), height = gtk_widget_get_allocated_height (strip);

  for (int x = 0; colors && x < width; x++)
    {
      OrrColor color = g_array_index (colors, OrrColor, x * colors->len / width);

      cairo_set_source_rgba (cr, color.r, color.g, color.b,
                             color.a * (gtk_widget_is_sensitive (strip) ? 1 : INSENSITIVE_OPACITY));
      cairo_rectangle (cr, x, 0, 1, height);
      cairo_fill (cr);
    }
  return FALSE;
}

static void
update_color_list (OrrRow *row)
{
  GtkWidget *label = gtk_bin_get_child (GTK_BIN (row->control));

  gtk_label_set_text (GTK_LABEL (label), get_color_list (row) ? "" : _ ("Choose…"));
  gtk_widget_queue_draw (label);
}

static void
on_resource_set (OrrRow *row, GimpResource *resource)
{
  g_autoptr (OrrArgs) defaults = orr_args_new (row->editor->call->effect);

  /* Discards the colors of a preset or a file, which would override a resource that was already selected. */
  orr_editor_copy_value (row->editor, row->param, defaults);
  orr_editor_set_object (row->editor, row->param, resource);
  orr_editor_adapt_ramps_to_palette (row->editor);
}

static void
click_if_button (GtkWidget *widget, gpointer)
{
  if (GTK_IS_BUTTON (widget))
    gtk_button_clicked (GTK_BUTTON (widget));
}

/* Opens GIMP's list of gradients or palettes, by clicking the button of a hidden chooser widget. The widget
 * stays hidden because it can display neither a preset's colors nor an empty value. */
static void
open_resource_chooser (OrrRow *row)
{
  if (!row->aux_widget)
    {
      g_autoptr (GimpResource) resource = nullptr;
      const char *title = _ (row->param->label);

      g_object_get (row->editor->call->config, row->param->name, &resource, nullptr);
      row->aux_widget = row->param->type == ORR_PARAM_GRADIENT
                            ? gimp_gradient_chooser_new (title, nullptr, GIMP_GRADIENT (resource))
                            : gimp_palette_chooser_new (title, nullptr, GIMP_PALETTE (resource));
      orr_box_add (row->box, row->aux_widget, false);
      gtk_widget_hide (row->aux_widget);
      orr_connect_swapped (row->aux_widget, "resource-set", on_resource_set, row);
    }
  gtk_container_foreach (GTK_CONTAINER (row->aux_widget), click_if_button, nullptr);
}

void
orr_row_build_color_list (OrrRow *row)
{
  row->control = gtk_button_new_with_label (_ ("Choose…"));
  row->update = update_color_list;
  g_signal_connect_after (gtk_bin_get_child (GTK_BIN (row->control)), "draw", G_CALLBACK (draw_color_list),
                          row);
  orr_connect_swapped (row->control, "clicked", open_resource_chooser, row);
}

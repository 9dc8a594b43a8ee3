#include "dialog/rows/swatch.h"

#define STATE_KEY "orrery-swatch"

constexpr double MARK_SIZE = 9; /* px */
/* The luma above which marks are black. */
constexpr float LIGHT_THRESHOLD = 0.5f;

typedef struct
{
  OrrPackedColor color;
  char mark[8];
  bool is_selected;
} SwatchState;

static void
stroke_frame (cairo_t *cr, GtkWidget *swatch, double inset, double gray)
{
  cairo_set_source_rgb (cr, gray, gray, gray);
  cairo_set_line_width (cr, 1);
  cairo_rectangle (cr, inset + 0.5, inset + 0.5, gtk_widget_get_allocated_width (swatch) - 2 * inset - 1,
                   gtk_widget_get_allocated_height (swatch) - 2 * inset - 1);
  cairo_stroke (cr);
}

static void
draw_mark (cairo_t *cr, GtkWidget *swatch, const char *mark, double gray)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (swatch, mark);
  PangoFontDescription *font =
      pango_font_description_copy (pango_context_get_font_description (pango_layout_get_context (layout)));
  int width, height;

  pango_font_description_set_absolute_size (font, MARK_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_set_source_rgb (cr, gray, gray, gray);
  cairo_move_to (cr, (gtk_widget_get_allocated_width (swatch) - width) >> 1,
                 (gtk_widget_get_allocated_height (swatch) - height) >> 1);
  pango_cairo_show_layout (cr, layout);
}

static gboolean
draw_swatch (GtkWidget *swatch, cairo_t *cr, const SwatchState *state)
{
  OrrColor color = orr_color_unpack (state->color);
  double contrast = 0.3f * color.r + 0.6f * color.g + 0.1f * color.b < LIGHT_THRESHOLD;

  cairo_set_source_rgb (cr, color.r, color.g, color.b);
  cairo_rectangle (cr, 0, 0, gtk_widget_get_allocated_width (swatch),
                   gtk_widget_get_allocated_height (swatch));
  cairo_fill (cr);
  draw_mark (cr, swatch, state->mark, contrast);
  if (state->is_selected)
    {
      stroke_frame (cr, swatch, 0, 1);
      stroke_frame (cr, swatch, 1, 1);
      stroke_frame (cr, swatch, 2, 0);
    }
  else if (gtk_widget_has_visible_focus (swatch)
           || (gtk_widget_get_state_flags (swatch) & GTK_STATE_FLAG_PRELIGHT))
    stroke_frame (cr, swatch, 1, contrast);
  return TRUE;
}

GtkWidget *
orr_swatch_new (void)
{
  GtkWidget *swatch = g_object_new (GTK_TYPE_BUTTON, "no-show-all", TRUE, nullptr);
  SwatchState *state = g_new0 (SwatchState, 1);
  static GtkCssProvider *provider;

  if (!provider)
    {
      provider = gtk_css_provider_new ();
      gtk_css_provider_load_from_data (
          provider, "button { min-width: 0; min-height: 0; padding: 0; margin: 0; border-width: 0; }", -1,
          nullptr);
    }
  gtk_style_context_add_provider (gtk_widget_get_style_context (swatch), GTK_STYLE_PROVIDER (provider),
                                  GTK_STYLE_PROVIDER_PRIORITY_USER);
  g_object_set_data_full (G_OBJECT (swatch), STATE_KEY, state, g_free);
  g_signal_connect (swatch, "draw", G_CALLBACK (draw_swatch), state);
  return swatch;
}

void
orr_swatch_show (GtkWidget *swatch, OrrPackedColor color, const char *mark, bool is_selected,
                 const char *description)
{
  SwatchState *state = g_object_get_data (G_OBJECT (swatch), STATE_KEY);

  *state = (SwatchState){ color, .is_selected = is_selected };
  g_strlcpy (state->mark, mark, sizeof state->mark);
  orr_widget_set_tooltip (swatch, description);
  atk_object_set_name (gtk_widget_get_accessible (swatch), description);
  gtk_widget_show (swatch);
  gtk_widget_queue_draw (swatch);
}

OrrPackedColor
orr_swatch_get_color (GtkWidget *swatch)
{
  return ((const SwatchState *) g_object_get_data (G_OBJECT (swatch), STATE_KEY))->color;
}

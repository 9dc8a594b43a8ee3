#include "dialog/rows/tone-editor.h"
#include "call/color-lists.h"
#include "dialog/rows/swatch.h"

constexpr int GRID_WIDTH = 144;
constexpr int MIN_GRID_COLUMNS = 8;
/* A longer palette gets twice the columns. */
constexpr int MAX_LARGE_SWATCHES = 64;
constexpr int BUTTON_WIDTH = 24;
constexpr int BUTTON_HEIGHT = 16;

struct OrrToneEditor
{
  OrrRampModel *model;
  const OrrRampTone *tone; /* or nullptr */
  GtkWidget *color_button, *hex_entry, *auto_button, *everywhere_check, *grid;
  GtkWidget *choices[ORR_MAX_COLORS]; /* the swatches of GRID, created on demand */
  bool is_updating;                   /* the widgets are being set from the model */
};

char *
orr_tone_format_description (const OrrRampTone *tone)
{
  g_autoptr (GString) color = g_string_new (nullptr);

  orr_color_print (orr_color_unpack (tone->color), color);
  /* TRANSLATORS: a color such as #ff8800, and its index. */
  return tone->entry >= 0 ? g_strdup_printf (_ ("%s, palette entry %d"), color->str, tone->entry)
                          : g_strdup (color->str);
}

static const GArray *
get_palette (const OrrToneEditor *self)
{
  return orr_style_get_ramp_palette (&self->model->editor->args->style);
}

static bool
applies_everywhere (const OrrToneEditor *self)
{
  return gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->everywhere_check));
}

static void
set_tone (OrrToneEditor *self, OrrRampTone value)
{
  if (self->tone && !self->is_updating)
    orr_ramp_model_set_tone (self->model, self->tone, value, applies_everywhere (self));
}

static void
set_free_color (OrrToneEditor *self, OrrPackedColor color)
{
  if (!self->tone || self->is_updating || color == self->tone->color)
    return;
  if (applies_everywhere (self) && get_palette (self) && self->tone->entry >= 0
      && self->tone->entry < (int) get_palette (self)->len)
    orr_ramp_model_set_entry (self->model, self->tone->entry, color);
  else
    set_tone (self, (OrrRampTone){ ORR_TONE_COLOR, .entry = -1, .color = color });
}

static void
on_button_color_changed (OrrToneEditor *self)
{
  g_autoptr (GObject) color = G_OBJECT (gimp_color_button_get_color (GIMP_COLOR_BUTTON (self->color_button)));

  set_free_color (self, orr_color_pack (orr_color_from_gegl (GEGL_COLOR (color))));
}

/* Returns whether the entry's text is a complete color, and stores that in COLOR. */
static bool
read_hex_entry (const OrrToneEditor *self, OrrPackedColor *color)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (self->hex_entry))));

  return orr_packed_color_parse (text, color);
}

static void
on_hex_changed (OrrToneEditor *self)
{
  OrrPackedColor color;

  if (read_hex_entry (self, &color))
    set_free_color (self, color);
}

static void
on_auto_toggled (OrrToneEditor *self, GtkToggleButton *button)
{
  if (!self->tone)
    return;

  OrrRampTone value = *self->tone;
  value.source = gtk_toggle_button_get_active (button) ? ORR_TONE_AUTOMATIC
                 : value.entry >= 0                    ? ORR_TONE_ENTRY
                                                       : ORR_TONE_COLOR;
  set_tone (self, value);
}

static void
on_choice_clicked (OrrToneEditor *self, GtkWidget *swatch)
{
  int index = 0;

  while (self->choices[index] != swatch)
    index++;
  set_tone (self, (OrrRampTone){ get_palette (self) ? ORR_TONE_ENTRY : ORR_TONE_COLOR,
                                 .entry = get_palette (self) ? index : -1,
                                 .color = orr_swatch_get_color (swatch) });
}

/* Returns the OrrColor to choose from: the palette, or else the distinct colors in use. */
static GArray *
list_choices (const OrrToneEditor *self)
{
  const OrrRampSet *set = &self->model->ramps;

  if (get_palette (self))
    return g_array_copy ((GArray *) get_palette (self));

  GArray *colors = g_array_new (false, false, sizeof (OrrColor));
  for (const OrrNamedRamp *ramp = set->ramps; ramp < set->ramps + set->n_ramps; ramp++)
    for (const OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
      if (tone->is_used && orr_color_list_find (colors, tone->color) < 0)
        g_array_append_vals (colors, (OrrColor[]){ orr_color_unpack (tone->color) }, 1);
  return colors;
}

/* Returns the swatch at INDEX of the grid, sized and placed for N_COLUMNS. */
static GtkWidget *
place_choice (OrrToneEditor *self, int index, int n_columns)
{
  GtkWidget **swatch = &self->choices[index];

  if (!*swatch)
    {
      gtk_container_add (GTK_CONTAINER (self->grid), *swatch = orr_swatch_new ());
      orr_connect_swapped (*swatch, "clicked", on_choice_clicked, self);
    }
  gtk_widget_set_size_request (*swatch, GRID_WIDTH / n_columns, GRID_WIDTH / n_columns);
  gtk_container_child_set (GTK_CONTAINER (self->grid), *swatch, "left-attach", index % n_columns,
                           "top-attach", index / n_columns, nullptr);
  return *swatch;
}

static void
update_choices (OrrToneEditor *self)
{
  g_autoptr (GArray) colors = list_choices (self);
  int n_colors = MIN (colors->len, ORR_MAX_COLORS);

  for (int i = 0; i < n_colors; i++)
    {
      OrrRampTone choice = { .entry = get_palette (self) ? i : -1,
                             .color = orr_color_pack (g_array_index (colors, OrrColor, i)) };
      g_autofree char *description = orr_tone_format_description (&choice);

      orr_swatch_show (place_choice (self, i, MIN_GRID_COLUMNS * (n_colors > MAX_LARGE_SWATCHES ? 2 : 1)),
                       choice.color, "",
                       choice.color == self->tone->color && choice.entry == self->tone->entry, description);
    }
  for (int i = n_colors; i < ORR_MAX_COLORS && self->choices[i]; i++)
    gtk_widget_hide (self->choices[i]);
}

void
orr_tone_editor_set_tone (OrrToneEditor *self, const OrrRampTone *tone)
{
  self->tone = tone;
  if (!tone)
    return;

  g_autoptr (GObject) color = orr_color_to_gegl (orr_color_unpack (tone->color));
  g_autoptr (GString) hex = g_string_new (nullptr);
  OrrPackedColor typed_color;

  self->is_updating = true;
  gimp_color_button_set_color (GIMP_COLOR_BUTTON (self->color_button), GEGL_COLOR (color));
  orr_color_print (orr_color_unpack (tone->color), hex);
  /* Text that is being typed is left alone. */
  if (read_hex_entry (self, &typed_color) ? typed_color != tone->color
                                          : !gtk_widget_is_focus (self->hex_entry))
    gtk_entry_set_text (GTK_ENTRY (self->hex_entry), hex->str);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->auto_button), tone->source == ORR_TONE_AUTOMATIC);
  update_choices (self);
  self->is_updating = false;
}

/* Returns a box with the color button and the entry for hexadecimal digits. */
static GtkWidget *
create_color_controls (OrrToneEditor *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING / 2);
  g_autoptr (GObject) black = orr_color_to_gegl (orr_color_unpack (0));
  g_autoptr (GimpColorConfig) config = gimp_get_color_configuration ();

  self->color_button = gimp_color_button_new (_ ("Color ramps"), BUTTON_WIDTH, BUTTON_HEIGHT,
                                              GEGL_COLOR (black), GIMP_COLOR_AREA_FLAT);
  gimp_color_button_set_update (GIMP_COLOR_BUTTON (self->color_button), true);
  gimp_color_button_set_color_config (GIMP_COLOR_BUTTON (self->color_button), config);
  orr_widget_set_tooltip (self->color_button, _ ("Pick any color"));
  orr_connect_swapped (self->color_button, "color-changed", on_button_color_changed, self);
  self->hex_entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 8, nullptr);
  orr_widget_set_tooltip (self->hex_entry, _ ("Write a color as #rrggbb."));
  orr_connect_swapped (self->hex_entry, "changed", on_hex_changed, self);
  orr_box_add (box, self->color_button, false);
  orr_box_add (box, self->hex_entry, true);
  return box;
}

OrrToneEditor *
orr_tone_editor_new (OrrRampModel *model, GtkWidget *box)
{
  OrrToneEditor *self = orr_widget_take_data (box, g_new0 (OrrToneEditor, 1));
  GtkWidget *options = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING / 2);

  self->model = model;
  self->auto_button = gtk_toggle_button_new_with_label (_ ("Auto"));
  orr_widget_set_class (self->auto_button, "small", true);
  orr_widget_set_tooltip (self->auto_button,
                          _ ("Choose this value automatically, to suit the other settings"));
  orr_connect_swapped (self->auto_button, "toggled", on_auto_toggled, self);
  /* TRANSLATORS: a narrow check box. */
  self->everywhere_check = gtk_check_button_new_with_label (_ ("Everywhere"));
  orr_widget_set_tooltip (self->everywhere_check,
                          _ ("Change every tone that has this color; with a palette, change its entry"));
  self->grid = gtk_grid_new ();
  gtk_widget_set_size_request (self->grid, GRID_WIDTH, -1);
  orr_box_add (options, self->everywhere_check, true);
  orr_box_add (options, self->auto_button, false);
  orr_box_add (box, create_color_controls (self), false);
  orr_box_add (box, options, false);
  orr_box_add (box, self->grid, false);
  return self;
}

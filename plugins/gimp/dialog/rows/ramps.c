/* The row of "ramps": a line of swatches for each ramp, with only the tones in use, and an editor of the
 * selected tone. */
#include "dialog/rows/row.h"
#include "dialog/rows/swatch.h"
#include "dialog/rows/tone-editor.h"

#define EXPLICIT_COLOR_MARK "•"

constexpr int SWATCH_WIDTH = 19;
constexpr int SWATCH_HEIGHT = 17;
constexpr int LINE_SPACING = 1;
constexpr int MAX_LABEL_CHARS = 10;
/* The swatches of a longer ramp are narrower. */
constexpr int MAX_WIDE_SWATCHES = 7;

/* The widgets of one ramp. */
typedef struct
{
  GtkWidget *label, *box;
  GtkWidget *swatches[ORR_MAX_RAMP_TONES];
} RampLine;

typedef struct
{
  OrrRampModel *model;
  const OrrParam *param;
  OrrToneEditor *tone_editor;
  GtkWidget *grid, *content, *reset_button;
  RampLine lines[ORR_MAX_RAMPS]; /* for each of the model's ramps; created on demand */
  /* The selection, which survives a change of the ramps. */
  OrrRampMaterial material;
  int number, tone_index;
} RampsRow;

/* Returns the selected tone, after selecting the first one in use if it is gone; or nullptr. */
static const OrrRampTone *
ensure_selection (RampsRow *self)
{
  const OrrRampSet *set = &self->model->ramps;
  const OrrNamedRamp *selected = orr_ramp_set_find (set, self->material, self->number);

  if (selected && selected->tones[self->tone_index].is_used)
    return &selected->tones[self->tone_index];
  for (const OrrNamedRamp *ramp = set->ramps; ramp < set->ramps + set->n_ramps; ramp++)
    for (int i = 0; i < ramp->n_tones; i++)
      if (ramp->tones[i].is_used)
        {
          self->material = ramp->material;
          self->number = ramp->number;
          self->tone_index = i;
          return &ramp->tones[i];
        }
  return nullptr;
}

static void update_ramps (RampsRow *self);

static void
on_swatch_clicked (RampsRow *self, GtkWidget *swatch)
{
  for (int line = 0; line < self->model->ramps.n_ramps; line++)
    for (int i = 0; i < ORR_MAX_RAMP_TONES; i++)
      if (self->lines[line].swatches[i] == swatch)
        {
          self->material = self->model->ramps.ramps[line].material;
          self->number = self->model->ramps.ramps[line].number;
          self->tone_index = i;
        }
  update_ramps (self);
}

static void
create_line (RampsRow *self, int index)
{
  RampLine *line = &self->lines[index];

  line->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                              "max-width-chars", MAX_LABEL_CHARS, "no-show-all", TRUE, nullptr);
  line->box = g_object_new (GTK_TYPE_BOX, "no-show-all", TRUE, nullptr);
  gtk_grid_attach (GTK_GRID (self->grid), line->label, 0, index, 1, 1);
  gtk_grid_attach (GTK_GRID (self->grid), line->box, 1, index, 1, 1);
  for (int i = 0; i < ORR_MAX_RAMP_TONES; i++)
    {
      orr_box_add (line->box, line->swatches[i] = orr_swatch_new (), false);
      orr_connect_swapped (line->swatches[i], "clicked", on_swatch_clicked, self);
    }
}

/* Shows RAMP in LINE. A tone that is tied to a palette entry is marked with its index. */
static void
update_line (const RampLine *line, const OrrNamedRamp *ramp, const OrrRampTone *selected)
{
  g_autofree char *label = orr_ramp_format_label (ramp), *name = orr_ramp_format_name (ramp);

  gtk_label_set_text (GTK_LABEL (line->label), label);
  orr_widget_set_tooltip (line->label, name);
  for (int i = 0; i < ORR_MAX_RAMP_TONES; i++)
    {
      const OrrRampTone *tone = &ramp->tones[i];

      if (i >= ramp->n_tones || !tone->is_used)
        {
          gtk_widget_hide (line->swatches[i]);
          continue;
        }

      g_autofree char *color = orr_tone_format_description (tone),
                      *entry = g_strdup_printf ("%d", tone->entry);
      g_autofree char *description = g_strdup_printf ("%s: %s", label, color);
      gtk_widget_set_size_request (line->swatches[i],
                                   SWATCH_WIDTH * MAX_WIDE_SWATCHES / MAX (ramp->n_tones, MAX_WIDE_SWATCHES),
                                   SWATCH_HEIGHT);
      orr_swatch_show (line->swatches[i], tone->color,
                       tone->source == ORR_TONE_ENTRY   ? entry
                       : tone->source == ORR_TONE_COLOR ? EXPLICIT_COLOR_MARK
                                                        : "",
                       tone == selected, description);
    }
}

static void
update_ramps (RampsRow *self)
{
  const OrrRampSet *set = &self->model->ramps;
  const OrrRampTone *selected = ensure_selection (self);

  for (int i = 0; i < ORR_MAX_RAMPS && (i < set->n_ramps || self->lines[i].box); i++)
    {
      bool is_visible = i < set->n_ramps && orr_ramp_is_used (&set->ramps[i]);

      if (!self->lines[i].box)
        create_line (self, i);
      if (is_visible)
        update_line (&self->lines[i], &set->ramps[i], selected);
      gtk_widget_set_visible (self->lines[i].label, is_visible);
      gtk_widget_set_visible (self->lines[i].box, is_visible);
    }
  orr_tone_editor_set_tone (self->tone_editor, selected);
  gtk_widget_set_child_visible (self->content, selected != nullptr);
}

static void
update_row_widgets (OrrRow *row)
{
  RampsRow *self = g_object_get_data (G_OBJECT (row->control), "orrery-ramps");
  bool is_active = orr_editor_is_sensitive (row->editor, row->param);

  gtk_widget_set_sensitive (self->reset_button, !orr_param_is_default (row->param, row->editor->args));
  gtk_label_set_text (GTK_LABEL (row->aux_widget),
                      is_active ? _ ("From light to shade") : _ ("Only in the toon and pixel styles"));
  update_ramps (self);
}

static void
pin_ramps (RampsRow *self)
{
  orr_ramp_model_pin_tones (self->model);
}

static void
reset_ramps (RampsRow *self)
{
  orr_editor_set_text (self->model->editor, self->param, "");
}

static GtkWidget *
add_small_button (GtkWidget *box, const char *label, const char *help)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  orr_widget_set_tooltip (button, help);
  orr_box_add (box, button, false);
  return button;
}

/* Returns the line above the ramps: a caption, stored in ROW's aux_widget, and the buttons for all ramps. */
static GtkWidget *
create_header (RampsRow *self, OrrRow *row)
{
  GtkWidget *header = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING / 2);

  row->aux_widget = orr_left_label_new (nullptr);
  g_object_set (row->aux_widget, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, nullptr);
  orr_box_add (header, row->aux_widget, true);
  orr_connect_swapped (add_small_button (header, _ ("Keep All"),
                                         _ ("Keep these colors when the seed or other settings change")),
                       "clicked", pin_ramps, self);
  self->reset_button = add_small_button (header, _ ("All Auto"), _ ("Make every color automatic again"));
  orr_connect_swapped (self->reset_button, "clicked", reset_ramps, self);
  return header;
}

void
orr_row_build_ramps (OrrRow *row)
{
  RampsRow *self = g_new0 (RampsRow, 1);
  GtkWidget *panel = gtk_box_new (GTK_ORIENTATION_VERTICAL, ORR_SPACING);

  row->control = row->labeled_control = gtk_box_new (GTK_ORIENTATION_VERTICAL, ORR_SPACING);
  row->update = update_row_widgets;
  g_object_set_data_full (G_OBJECT (row->control), "orrery-ramps", self, g_free);
  self->model = orr_editor_get_ramp_model (row->editor);
  self->param = row->param;
  self->tone_editor = orr_tone_editor_new (self->model, panel);
  self->content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, ORR_SPACING);
  self->grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", LINE_SPACING, "column-spacing", ORR_SPACING, nullptr);
  orr_box_add (self->content, self->grid, true);
  orr_box_add (self->content, panel, false);
  orr_box_add (row->control, create_header (self, row), false);
  orr_box_add (row->control, self->content, false);
  orr_connect_swapped (self->model, "changed", update_ramps, self);
}

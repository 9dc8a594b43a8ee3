#include "dialog/model/ramp-model.h"

#define MODEL_KEY "orrery-ramp-model"

G_DEFINE_FINAL_TYPE (OrrRampModel, orr_ramp_model, G_TYPE_OBJECT)

static void
orr_ramp_model_class_init (OrrRampModelClass *class)
{
  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, nullptr, nullptr, nullptr,
                G_TYPE_NONE, 0);
}

static void
orr_ramp_model_init ([[maybe_unused]] OrrRampModel *model)
{
}

OrrRampModel *
orr_editor_get_ramp_model (OrrEditor *editor)
{
  OrrRampModel *model = g_object_get_data (G_OBJECT (editor), MODEL_KEY);

  if (!model)
    {
      model = g_object_new (orr_ramp_model_get_type (), nullptr);
      model->editor = editor;
      g_object_set_data_full (G_OBJECT (editor), MODEL_KEY, model, g_object_unref);
    }
  return model;
}

void
orr_ramp_model_set_ramps (OrrRampModel *model, const OrrRampSet *ramps)
{
  model->ramps = ramps ? *ramps : (OrrRampSet){};
  g_signal_emit_by_name (model, "changed");
}

static const OrrParam *
find_param (const OrrEditor *editor, const char *name)
{
  return orr_effect_find_param (editor->call->effect, name);
}

/* Returns the config's "ramps". Invalid text gives an empty set, so that an edit replaces it. */
static OrrRampSet *
read_given_ramps (const OrrEditor *editor)
{
  g_autofree char *text = nullptr;

  g_object_get (editor->call->config, "ramps", &text, nullptr);

  OrrRampSet *given = orr_ramp_set_parse (text, nullptr);
  return given ? given : g_new0 (OrrRampSet, 1);
}

static bool
is_automatic (const OrrNamedRamp *ramp)
{
  for (int i = 0; i < ramp->n_tones; i++)
    if (ramp->tones[i].source != ORR_TONE_AUTOMATIC)
      return false;
  return true;
}

/* Sets the config's "ramps" to GIVEN, without the ramps that are automatic anyway. */
static void
write_given_ramps (OrrRampModel *model, OrrRampSet *given)
{
  for (int i = given->n_ramps - 1; i >= 0; i--)
    if (is_automatic (&given->ramps[i])
        && !(given->ramps[i].number > 0 && orr_ramp_set_find (given, given->ramps[i].material, 0)))
      orr_ramp_set_remove (given, &given->ramps[i]);

  g_autofree char *text = orr_ramp_set_format (given);
  orr_editor_set_text (model->editor, find_param (model->editor, "ramps"), text);
  g_signal_emit_by_name (model, "changed");
}

void
orr_ramp_model_set_tone (OrrRampModel *model, const OrrRampTone *tone, OrrRampTone value,
                         bool includes_equal_tones)
{
  g_autofree OrrRampSet *given = read_given_ramps (model->editor);
  OrrPackedColor old_color = tone->color;

  for (OrrNamedRamp *ramp = model->ramps.ramps; ramp < model->ramps.ramps + model->ramps.n_ramps; ramp++)
    for (OrrRampTone *other = ramp->tones; other < ramp->tones + ramp->n_tones; other++)
      if (other == tone || (includes_equal_tones && other->color == old_color))
        {
          /* An automatic color is unknown until the preview reports it. */
          if (value.source == ORR_TONE_AUTOMATIC)
            other->source = value.source;
          else
            *other = (OrrRampTone){ value.source, other->is_used, value.entry, value.color };
          *orr_ramp_set_ensure (given, ramp->material, ramp->number) = *ramp;
        }
  write_given_ramps (model, given);
}

void
orr_ramp_model_pin_tones (OrrRampModel *model)
{
  g_autofree OrrRampSet *given = read_given_ramps (model->editor);

  for (OrrNamedRamp *ramp = model->ramps.ramps; ramp < model->ramps.ramps + model->ramps.n_ramps; ramp++)
    {
      for (OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
        if (tone->source == ORR_TONE_AUTOMATIC)
          tone->source = tone->entry >= 0 ? ORR_TONE_ENTRY : ORR_TONE_COLOR;
      *orr_ramp_set_ensure (given, ramp->material, ramp->number) = *ramp;
    }
  write_given_ramps (model, given);
}

/* Makes each tone that names a palette entry automatic. */
static void
untie_tones (OrrRampModel *model)
{
  g_autofree OrrRampSet *given = read_given_ramps (model->editor);

  for (OrrNamedRamp *ramp = given->ramps; ramp < given->ramps + given->n_ramps; ramp++)
    for (OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
      if (tone->source == ORR_TONE_ENTRY)
        tone->source = ORR_TONE_AUTOMATIC;
  /* The reported entries are those of the old palette. */
  for (OrrNamedRamp *ramp = model->ramps.ramps; ramp < model->ramps.ramps + model->ramps.n_ramps; ramp++)
    for (OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
      *tone = (OrrRampTone){ tone->source == ORR_TONE_ENTRY ? ORR_TONE_AUTOMATIC : tone->source,
                             tone->is_used, -1, tone->color };
  write_given_ramps (model, given);
}

/* The number of entries of OLD_COLORS that NEW_COLORS, which is at least as long, changes. */
static guint
count_changed_entries (const GArray *old_colors, const GArray *new_colors)
{
  guint n_changed = 0;

  for (guint i = 0; i < old_colors->len; i++)
    n_changed += orr_color_pack (g_array_index (old_colors, OrrColor, i))
                 != orr_color_pack (g_array_index (new_colors, OrrColor, i));
  return n_changed;
}

void
orr_editor_adapt_ramps_to_palette (OrrEditor *editor)
{
  g_autoptr (OrrArgs) args = editor->call->effect->describe_ramps && !editor->is_updating
                                 ? orr_call_read_args (editor->call, nullptr)
                                 : nullptr;

  if (!args)
    return;

  const GArray *old_colors = orr_style_get_ramp_palette (&editor->args->style),
               *new_colors = orr_style_get_ramp_palette (&args->style);
  if (!old_colors)
    return;

  bool is_comparable = new_colors && new_colors->len >= old_colors->len;
  guint n_changed = is_comparable ? count_changed_entries (old_colors, new_colors) : G_MAXUINT;
  if (n_changed > (old_colors->len + 1) / 2)
    untie_tones (orr_editor_get_ramp_model (editor));
  else if (n_changed > 0)
    orr_ramp_model_pin_tones (orr_editor_get_ramp_model (editor));
}

void
orr_editor_set_palette (OrrEditor *editor, const GArray *colors)
{
  g_autoptr (OrrArgs) args = orr_args_new (editor->call->effect);

  orr_param_set_colors (find_param (editor, "palette"), args, (const OrrColor *) colors->data, colors->len);
  args->style.palette_source = ORR_PALETTE_SOURCE_ARGUMENT;
  orr_editor_copy_value (editor, find_param (editor, "palette"), args);
  orr_editor_copy_value (editor, find_param (editor, "palette-source"), args);
  orr_editor_copy_value (editor, find_param (editor, "palette-file"), args);
  orr_editor_adapt_ramps_to_palette (editor);
}

void
orr_ramp_model_set_entry (OrrRampModel *model, int entry, OrrPackedColor color)
{
  g_autoptr (GArray) colors = g_array_copy (model->editor->args->style.palette);

  g_array_index (colors, OrrColor, entry) = orr_color_unpack (color);
  for (OrrNamedRamp *ramp = model->ramps.ramps; ramp < model->ramps.ramps + model->ramps.n_ramps; ramp++)
    for (OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
      if (tone->entry == entry)
        tone->color = color;
  orr_editor_set_palette (model->editor, colors);
}

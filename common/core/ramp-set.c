/* Finds, inserts and removes the ramps of an OrrRampSet. The text form is in ramp-text.c. */
#include "core/ramp-set.h"

/* The index of the first ramp that does not sort before MATERIAL and NUMBER. */
static int
find_lower_bound (const OrrRampSet *set, OrrRampMaterial material, int number)
{
  int index = 0;

  while (index < set->n_ramps
         && (set->ramps[index].material != material ? set->ramps[index].material < material
                                                    : set->ramps[index].number < number))
    index++;
  return index;
}

OrrNamedRamp *
orr_ramp_set_find (const OrrRampSet *set, OrrRampMaterial material, int number)
{
  int index = find_lower_bound (set, material, number);
  const OrrNamedRamp *ramp = set->ramps + index;

  return index < set->n_ramps && ramp->material == material && ramp->number == number ? (OrrNamedRamp *) ramp
                                                                                      : nullptr;
}

OrrNamedRamp *
orr_ramp_set_ensure (OrrRampSet *set, OrrRampMaterial material, int number)
{
  int index = find_lower_bound (set, material, number);
  OrrNamedRamp *ramp = set->ramps + index;

  if (!orr_ramp_set_find (set, material, number))
    {
      memmove (ramp + 1, ramp, (set->n_ramps++ - index) * sizeof *ramp);
      *ramp = (OrrNamedRamp){ material, number };
    }
  return ramp;
}

void
orr_ramp_set_remove (OrrRampSet *set, OrrNamedRamp *ramp)
{
  set->n_ramps--;
  memmove (ramp, ramp + 1, (set->ramps + set->n_ramps - ramp) * sizeof *ramp);
}

bool
orr_ramp_is_used (const OrrNamedRamp *ramp)
{
  for (int i = 0; i < ramp->n_tones; i++)
    if (ramp->tones[i].is_used)
      return true;
  return false;
}

void
orr_ramp_set_make_explicit (OrrRampSet *set)
{
  for (int index = set->n_ramps - 1; index >= 0; index--)
    {
      OrrNamedRamp *ramp = &set->ramps[index];

      for (OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
        tone->source = !tone->is_used     ? ORR_TONE_NEIGHBOR
                       : tone->entry >= 0 ? ORR_TONE_ENTRY
                                          : ORR_TONE_COLOR;
      if (!orr_ramp_is_used (ramp))
        orr_ramp_set_remove (set, ramp);
    }
}

bool
orr_ramp_set_check_entries (const OrrRampSet *set, const GArray *palette, GError **error)
{
  for (const OrrNamedRamp *ramp = set->ramps; ramp < set->ramps + set->n_ramps; ramp++)
    for (const OrrRampTone *tone = ramp->tones; tone < ramp->tones + ramp->n_tones; tone++)
      {
        if (tone->source != ORR_TONE_ENTRY || (palette && tone->entry < (int) palette->len))
          continue;

        g_autofree char *name = orr_ramp_format_name (ramp);
        if (palette)
          g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                       _ ("“%s” in “ramps” uses palette entry %d. Use an entry from 0 to %u."), name,
                       tone->entry, palette->len - 1);
        else
          g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                       _ ("“%s” in “ramps” uses palette entry %d, but there is no palette. Give “palette” or "
                          "“palette-file”, or write the color as #rrggbb."),
                       name, tone->entry);
        return false;
      }
  return true;
}

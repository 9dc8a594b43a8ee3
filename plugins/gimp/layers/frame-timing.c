#include "layers/frame-timing.h"
#include "base/names.h"
#include "base/parasite-text.h"
#include "core/dispatch.h"
#include "io/presets/preset.h"

#define DURATION_PARASITE "orrery-duration"
#define PLAYBACK_PARASITE "orrery-playback"
/* The unit of a GIF's frame delays. */
constexpr int GIF_TICK_MS = 10;

/* The start of FRAME, rounded to whole ms, if each frame lasts DURATION ms. */
static int
get_start_time (double duration, int frame)
{
  return (int) lround (duration * frame);
}

/* The value nearest to DELAY, in ms, that GIMP's GIF export rounds to the right number of ticks for FRAME, if
 * each frame lasts DURATION ms. */
static int
clamp_to_gif_ticks (int delay, double duration, int frame)
{
  int half_tick = GIF_TICK_MS / 2;
  int n_ticks = (get_start_time (duration, frame + 1) + half_tick) / GIF_TICK_MS
                - (get_start_time (duration, frame) + half_tick) / GIF_TICK_MS;

  /* A GIF frame lasts at least one tick, so no choice of shorter delays gives the right total. */
  if (duration < GIF_TICK_MS)
    return delay;
  return CLAMP (delay, n_ticks * GIF_TICK_MS - half_tick, n_ticks * GIF_TICK_MS + half_tick - 1);
}

void
orr_distribute_delays (double duration, int n_frames, int *delays)
{
  int elapsed = 0;

  for (int i = 0; i < n_frames; i++)
    {
      delays[i] = clamp_to_gif_ticks (get_start_time (duration, i + 1) - elapsed, duration, i);
      elapsed += delays[i];
    }

  /* Clamping the last frames leaves an error, which the frames before them absorb. */
  int remainder = get_start_time (duration, n_frames) - elapsed;
  for (int i = n_frames - 1; i >= 0 && remainder != 0; i--)
    {
      int adjusted = clamp_to_gif_ticks (delays[i] + remainder, duration, i);

      remainder -= adjusted - delays[i];
      delays[i] = adjusted;
    }
}

bool
orr_layer_set_exact_duration (GimpLayer *layer, int delay, double duration)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (delay == duration)
    return true;

  g_autofree char *text = g_strdup_printf ("%d %s", delay, g_ascii_dtostr (number, sizeof number, duration));
  return orr_item_set_parasite_text (GIMP_ITEM (layer), DURATION_PARASITE, text);
}

/* Reads the values of orr_layer_set_exact_duration(). Returns false if they are missing or inconsistent. */
static bool
read_exact_duration (GimpLayer *layer, double *delay, double *duration)
{
  g_autofree char *text = orr_item_get_parasite_text (GIMP_ITEM (layer), DURATION_PARASITE);
  char *end;

  if (!text)
    return false;
  *delay = g_ascii_strtod (text, &end);
  *duration = g_ascii_strtod (end, nullptr);
  return *duration >= 1 && fabs (*duration - *delay) < GIF_TICK_MS;
}

/* The recipe of IMAGE, which is the stored settings of the effect that generated it; or nullptr if there is
 * no readable one. */
static OrrPreset *
read_recipe (GimpImage *image)
{
  g_auto (GStrv) names = gimp_image_get_parasite_list (image);

  for (const OrrEffect *const *effect = orr_get_kernels ()->effects; names && *effect; effect++)
    {
      g_autofree char *name = orr_build_recipe_parasite_name (*effect);
      g_autofree char *text = g_strv_contains ((const char *const *) names, name)
                                  ? orr_image_get_parasite_text (image, name)
                                  : nullptr;

      if (text)
        return orr_preset_parse (*effect, text, strlen (text), ORR_PRESET_GENERATED, name, nullptr);
    }
  return nullptr;
}

/* Replaces each of DURATIONS that is the rounded frame time of the image's recipe by the exact one. Version
 * 1.0 gave every frame the same rounded delay, and stored the rate only in the recipe. */
static void
restore_from_recipe (GimpImage *image, int n_layers, double *durations)
{
  g_autoptr (OrrPreset) recipe = image ? read_recipe (image) : nullptr;
  double fps = recipe ? recipe->overrides->values->fps : 0;

  for (int i = 0; fps > 0 && i < n_layers; i++)
    if (durations[i] > 0 && durations[i] == round (1000 / fps))
      durations[i] = 1000 / fps;
}

void
orr_layers_restore_exact_durations (GimpLayer **layers, int n_layers, double *durations)
{
  g_autofree double *restored = g_memdup2 (durations, n_layers * sizeof *durations);
  bool has_parasite = false, is_edited = false, is_uniform = true;

  for (int i = 0; i < n_layers; i++)
    {
      double delay, duration;

      is_uniform &= durations[i] == durations[0];
      if (!read_exact_duration (layers[i], &delay, &duration))
        continue;
      has_parasite = true;
      if (delay == durations[i])
        restored[i] = duration;
      else
        is_edited = true;
    }
  if (!has_parasite && n_layers > 0)
    restore_from_recipe (gimp_item_get_image (GIMP_ITEM (layers[0])), n_layers, durations);
  /* If the user edited all names to one duration, it also applies to the layers whose name already had it. */
  else if (has_parasite && !(is_edited && is_uniform))
    memcpy (durations, restored, n_layers * sizeof *durations);
}

bool
orr_image_set_plays_once (GimpImage *image)
{
  return orr_image_set_parasite_text (image, PLAYBACK_PARASITE, "once");
}

OrrPlayback
orr_image_get_playback (GimpImage *image)
{
  g_autofree char *mode = orr_image_get_parasite_text (image, PLAYBACK_PARASITE);
  g_autoptr (OrrPreset) recipe = mode ? nullptr : read_recipe (image); /* for version 1.0 */

  return g_strcmp0 (mode, "once") == 0 || (recipe && recipe->overrides->values->ramp) ? ORR_PLAYBACK_ONCE
                                                                                      : ORR_PLAYBACK_LOOP;
}

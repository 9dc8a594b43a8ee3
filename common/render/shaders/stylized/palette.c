/* Builds the palette. A step is the set of colors for one range of frames; there are several only while the
 * terraform amount varies. Ramps are defined in ramps.h. */
#include "render/shaders/stylized/palette.h"
#include "core/hash.h"
#include "render/shaders/stylized/palette-fit.h"
#include "render/shaders/stylized/ramp-names.h"

/* With few colors, more steps would only repeat them. */
constexpr int MAX_LIMITED_STEPS = 8;
/* The number of steps whose entries fit in one call of orr_quantize_colors(). */
constexpr int MAX_QUANTIZED_STEPS = ORR_MAX_QUANTIZER_ENTRIES / PALETTE_SIZE;
constexpr float MIN_MERGE_COST = 7e-5f;

/* Returns the index of the frame that represents STEP. N_STEPS are spaced evenly from the first frame to the
 * last. */
static int
get_step_frame (const OrrScene *scene, int step, int n_steps)
{
  return n_steps > 1 ? step * (scene->n_frames - 1) / (n_steps - 1) : 0;
}

/* Returns at most MAX_COLORS OrrColor that represent the ramps at N_STEPS frames of the loop. */
static GArray *
choose_colors (const OrrScene *scene, const OrrMapAnalysis *analysis, int n_steps, int max_colors)
{
  GArray *colors = g_array_new (false, false, sizeof (OrrColor));
  OrrQuantizerEntry used[ORR_MAX_QUANTIZER_ENTRIES], entries[PALETTE_SIZE];
  int n_used = 0;

  for (int step = 0; step < n_steps; step++)
    {
      orr_design_ramps (entries, scene, analysis, get_step_frame (scene, step, n_steps));
      for (int i = 0; i < PALETTE_SIZE; i++)
        if (entries[i].weight > 0)
          used[n_used++] = entries[i];
    }
  orr_quantize_colors (used, n_used, max_colors, MIN_MERGE_COST);
  for (int i = 0; i < n_used; i++)
    if (used[i].representative == i)
      g_array_append_val (colors, used[i].color);
  return colors;
}

/* Sets the colors of STEP from ENTRIES, which it fits to the palette of STYLE. Without one, it takes the
 * nearest of QUANTIZED, unless that is nullptr. */
static void
set_step_colors (OrrPalette *palette, int step, OrrQuantizerEntry entries[PALETTE_SIZE],
                 const OrrStyleArgs *style, const GArray *quantized)
{
  if (orr_style_get_ramp_palette (style))
    orr_fit_ramps (entries, palette, orr_style_get_ramp_palette (style));
  for (int i = 0; i < PALETTE_SIZE; i++)
    {
      bool is_used = entries[i].weight > 0;
      OrrColor color = is_used ? orr_palette_find_nearest (quantized, entries[i].color) : (OrrColor){};
      float alpha = style->style == ORR_STYLE_PIXEL ? is_used : entries[i].color.a;

      palette->colors[step][i] = rgba_to_bytes ((VRgba){ rgb_splat (color), v_splat (alpha) })[0];
    }
}

static void
set_index_colors (OrrPalette *palette)
{
  for (guint32 i = 0; i < PALETTE_SIZE; i++)
    palette->index_colors[i] = i | orr_hash (0, i) << 8 | ~ORR_PACKED_COLOR_MASK;
}

void
orr_palette_init (OrrPalette *palette, const OrrScene *scene, const OrrMapAnalysis *analysis, int max_colors)
{
  bool is_pixel_style = scene->style.style == ORR_STYLE_PIXEL,
       has_user_palette = orr_style_get_ramp_palette (&scene->style) != nullptr;
  int max_steps = is_pixel_style || has_user_palette ? MAX_LIMITED_STEPS : ORR_MAX_PALETTE_STEPS;
  g_autoptr (GArray) quantized = nullptr;
  OrrQuantizerEntry entries[PALETTE_SIZE];

  palette->n_steps = scene->body.is_terraforming ? MIN (scene->n_frames, max_steps) : 1;
  if (is_pixel_style && !has_user_palette)
    quantized = choose_colors (scene, analysis, MIN (palette->n_steps, MAX_QUANTIZED_STEPS), max_colors);
  for (int step = 0; step < palette->n_steps; step++)
    {
      orr_design_ramps (entries, scene, analysis, get_step_frame (scene, step, palette->n_steps));
      if (step == 0)
        orr_name_surface_ramps (palette, entries, &scene->body, analysis);
      set_step_colors (palette, step, entries, &scene->style, quantized);
    }
  set_index_colors (palette);
}

void
orr_palette_init_for_volume (OrrPalette *palette, const OrrScene *scene)
{
  const OrrVolume *volume = scene->body.volume;
  OrrQuantizerEntry entries[PALETTE_SIZE] = {};

  for (int i = 0; i < volume->tones.n_tones; i++)
    entries[ORR_VOLUME_TONES_INDEX + i] = (OrrQuantizerEntry){ orr_tone_ramp_get (&volume->tones, i), 1 };
  entries[ORR_VOLUME_ACCENT_INDEX] = (OrrQuantizerEntry){ volume->accent_color, 1 };
  entries[PALETTE_INDEX (RAMP_OUTLINE, 0)] =
      (OrrQuantizerEntry){ orr_get_outline_color (&scene->style, orr_tone_ramp_get (&volume->tones, 0)),
                           scene->style.outline };
  palette->n_steps = 1;
  orr_name_volume_ramps (palette, entries);
  set_step_colors (palette, 0, entries, &scene->style, nullptr);
  set_index_colors (palette);
}

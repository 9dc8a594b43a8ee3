#include "render/recolor/ramp-overrides.h"
#include "render/recolor/frame-scan.h"
#include "render/shaders/stylized/palette.h"

/* The pixels of each palette index. Antialiased pixels are not counted. */
typedef struct
{
  const guint32 *index_colors;
  int min_run_length; /* of equal pixels in a row, to be counted */
  int counts[PALETTE_SIZE];
} IndexHistogram;

/* An OrrPixelVisitor for ORR_OUTPUT_PALETTE_INDICES. DATA is an IndexHistogram. */
static void
count_indices (const guint32 *pixels, int n_pixels, gpointer data)
{
  IndexHistogram *histogram = data;
  int counts[PALETTE_SIZE] = {};

  for (int start = 0, end = 0; start < n_pixels; start = end)
    {
      guint32 pixel = pixels[start], index = pixel & 255;

      while (end < n_pixels && pixels[end] == pixel)
        end++;
      if (index < PALETTE_SIZE && pixel == histogram->index_colors[index]
          && end - start >= histogram->min_run_length)
        counts[index] += end - start;
    }
  for (int i = 0; i < PALETTE_SIZE; i++)
    g_atomic_int_add (&histogram->counts[i], counts[i]);
}

static IndexHistogram
measure_histogram (const OrrShader *shader, int n_frames, GCancellable *cancellable)
{
  /* A single toon pixel can be a blend that rounds to an index color, but not to the tone's own. */
  IndexHistogram histogram = { shader->palette->index_colors,
                               shader->scene->style.style == ORR_STYLE_TOON ? 2 : 1 };

  orr_scan_frames (shader, ORR_OUTPUT_PALETTE_INDICES, n_frames, count_indices, &histogram, cancellable);
  return histogram;
}

/* The ramp of GIVEN that applies to RAMP: its own, or else that for all biomes of its material; or nullptr.
 */
static const OrrNamedRamp *
find_override (const OrrRampSet *given, const OrrNamedRamp *ramp)
{
  const OrrNamedRamp *own = orr_ramp_set_find (given, ramp->material, ramp->number);

  return own ? own : orr_ramp_set_find (given, ramp->material, 0);
}

/* Sets AREAS to the pixels in HISTOGRAM of each tone, summed over the ramps of PALETTE to which OVERRIDE, a
 * ramp of GIVEN, applies. */
static void
sum_tone_areas (int areas[ORR_MAX_RAMP_TONES], const OrrPalette *palette, const IndexHistogram *histogram,
                const OrrRampSet *given, const OrrNamedRamp *override)
{
  for (const OrrNamedRamp *ramp = palette->ramps.ramps; ramp < palette->ramps.ramps + palette->ramps.n_ramps;
       ramp++)
    for (int i = 0; i < ramp->n_tones && find_override (given, ramp) == override; i++)
      areas[i] += histogram->counts[orr_palette_get_indices (palette, ramp)[i]];
}

/* Fills N_TONES of TONES from OVERRIDE. A longer one is sampled evenly. A shorter one goes to the tones with
 * the largest AREAS, so that each of its colors is visible, and the rest become ORR_TONE_NEIGHBOR. */
static void
distribute_tones (OrrRampTone *tones, int n_tones, const OrrNamedRamp *override, const int *areas)
{
  for (int i = 0, n_assigned = 0; i < n_tones; i++)
    {
      int rank = 0;

      /* Among equal areas, the tone nearer to the middle of the ramp comes first. */
      for (int other = 0; other < n_tones; other++)
        rank += areas[other] != areas[i] ? areas[other] > areas[i]
                                         : ABS (4 * other - 2 * n_tones + 1) < ABS (4 * i - 2 * n_tones + 1);
      if (override->n_tones > n_tones)
        tones[i] =
            override->tones[n_tones > 1 ? (i * (override->n_tones - 1) + (n_tones - 1) / 2) / (n_tones - 1)
                                        : override->n_tones / 2];
      else
        tones[i] =
            rank < override->n_tones ? override->tones[n_assigned++] : (OrrRampTone){ ORR_TONE_NEIGHBOR };
    }
}

/* Returns the nearest of TONES to INDEX that is not ORR_TONE_NEIGHBOR, preferring the darker one; or else an
 * automatic tone. */
static OrrRampTone
resolve_neighbor (const OrrRampTone *tones, int n_tones, int index)
{
  for (int distance = 0; distance < n_tones; distance++)
    for (int other = index + distance; other >= index - distance; other -= MAX (2 * distance, 1))
      if (other >= 0 && other < n_tones && tones[other].source != ORR_TONE_NEIGHBOR)
        return tones[other];
  return (OrrRampTone){ ORR_TONE_AUTOMATIC };
}

/* Sets the reported TONE, whose palette index is INDEX, from GIVEN. An explicit color replaces that of every
 * step of PALETTE, but keeps its alpha. */
static void
set_tone (OrrPalette *palette, int index, OrrRampTone *tone, OrrRampTone given, const GArray *user_palette)
{
  *tone = given;
  if (given.source == ORR_TONE_ENTRY)
    tone->color = orr_color_pack (g_array_index (user_palette, OrrColor, given.entry));
  else if (given.source == ORR_TONE_COLOR)
    tone->entry = -1;
  else
    {
      tone->color = palette->colors[palette->n_steps - 1][index] & ORR_PACKED_COLOR_MASK;
      tone->entry = orr_color_list_find (user_palette, tone->color);
      return;
    }
  for (int step = 0; step < palette->n_steps; step++)
    palette->colors[step][index] = (palette->colors[step][index] & ~ORR_PACKED_COLOR_MASK) | tone->color;
}

/* Whether a ramp of GIVEN has fewer tones than a ramp of PALETTE to which it applies. */
static bool
has_short_override (const OrrPalette *palette, const OrrRampSet *given)
{
  for (int i = 0; i < palette->ramps.n_ramps; i++)
    {
      const OrrNamedRamp *ramp = &palette->ramps.ramps[i], *override = find_override (given, ramp);

      if (override && override->n_tones < ramp->n_tones)
        return true;
    }
  return false;
}

void
orr_shader_apply_ramps (OrrShader *shader, const OrrRampSet *given)
{
  OrrPalette *palette = shader->palette;
  /* Only the first frame is measured, so that its colors do not depend on the frame count. */
  IndexHistogram histogram =
      has_short_override (palette, given) ? measure_histogram (shader, 1, nullptr) : (IndexHistogram){};

  for (OrrNamedRamp *ramp = palette->ramps.ramps; ramp < palette->ramps.ramps + palette->ramps.n_ramps;
       ramp++)
    {
      const OrrNamedRamp *override = find_override (given, ramp);
      OrrRampTone tones[ORR_MAX_RAMP_TONES] = {};
      int areas[ORR_MAX_RAMP_TONES] = {};

      if (override)
        {
          sum_tone_areas (areas, palette, &histogram, given, override);
          distribute_tones (tones, ramp->n_tones, override, areas);
        }
      for (int i = 0; i < ramp->n_tones; i++)
        set_tone (palette, orr_palette_get_indices (palette, ramp)[i], &ramp->tones[i],
                  resolve_neighbor (tones, ramp->n_tones, i),
                  orr_style_get_ramp_palette (&shader->scene->style));
    }
}

OrrRampSet *
orr_shader_describe_ramps (const OrrShader *shader, GCancellable *cancellable)
{
  OrrRampSet *set = g_memdup2 (&shader->palette->ramps, sizeof *set);
  IndexHistogram histogram = measure_histogram (shader, shader->scene->n_frames, cancellable);

  for (OrrNamedRamp *ramp = set->ramps; ramp < set->ramps + set->n_ramps; ramp++)
    for (int i = 0; i < ramp->n_tones; i++)
      ramp->tones[i].is_used = histogram.counts[orr_palette_get_indices (shader->palette, ramp)[i]] > 0;
  return set;
}

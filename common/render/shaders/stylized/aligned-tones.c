#include "render/shaders/stylized/aligned-tones.h"

/* Of Oklab lightness. Finer steps, as in weak light, are not worth aligning. */
constexpr float MIN_STEP = 0.04f;
constexpr float MAX_STEP = 0.16f;   /* a larger one is halved, or else pale regions would all merge */
constexpr float NIGHT_STEP = 0.05f; /* down to level −1 */
constexpr float MIN_SNOW_LIGHTNESS = 0.89f;
constexpr float MAX_LIGHTNESS = 0.975f;
/* Colors of one level merge below this distance in Oklab's a-b plane. Hues are less distinct at night. */
constexpr float MERGE_DISTANCE = 0.042f;
constexpr float NIGHT_MERGE_DISTANCE = 0.06f;

/* A rarer color that has this much more chroma is an accent, such as a storm, and does not merge. */
constexpr float ACCENT_CHROMA = 0.02f;

/* A palette entry on its level. */
typedef struct
{
  OrrQuantizerEntry *entry;
  OrrOklab color;
  int level; /* 0 is the dominant ramp's TONE_NIGHT */
} AlignedTone;

static int
compare_by_descending_weight (const void *first, const void *second)
{
  const OrrQuantizerEntry *a = ((const AlignedTone *) first)->entry,
                          *b = ((const AlignedTone *) second)->entry;

  return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight) : (a > b) - (a < b);
}

/* Returns the tones of the surface ramp in ENTRIES that has the largest weight. */
static const OrrQuantizerEntry *
find_dominant_ramp (const OrrQuantizerEntry *entries)
{
  const OrrQuantizerEntry *dominant = &entries[PALETTE_INDEX (RAMP_FIRST_REGION, 0)];

  for (const OrrQuantizerEntry *ramp = dominant; ramp < entries + PALETTE_SIZE; ramp += TONES_PER_RAMP)
    if (ramp[TONE_BASE].weight > dominant[TONE_BASE].weight)
      dominant = ramp;
  return dominant;
}

/* Gives each of TONES the color of the first earlier one that is similar. */
static void
merge_similar_tones (AlignedTone *tones, int n_tones)
{
  for (AlignedTone *tone = tones; tone < tones + n_tones; tone++)
    for (const AlignedTone *other = tones; other < tone; other++)
      if (other->level == tone->level
          && (tone->level <= 0
              || hypotf (tone->color.a, tone->color.b)
                     < hypotf (other->color.a, other->color.b) + ACCENT_CHROMA)
          && hypotf (other->color.a - tone->color.a, other->color.b - tone->color.b)
                 < (tone->level <= 0 ? NIGHT_MERGE_DISTANCE : MERGE_DISTANCE))
        {
          tone->color = other->color;
          break;
        }
}

void
orr_align_ramp_lightness (OrrQuantizerEntry entries[PALETTE_SIZE])
{
  const OrrQuantizerEntry *dominant = find_dominant_ramp (entries);
  float night = orr_oklab_from_color (dominant[TONE_NIGHT].color).l,
        step = (orr_oklab_from_color (dominant[TONE_BASE].color).l - night) / (TONE_BASE - TONE_NIGHT);
  int n_subdivisions = step > MAX_STEP ? 2 : 1;
  float dark_threshold = night + (TONE_BASE - TONE_NIGHT - 0.5f / n_subdivisions) * step;
  AlignedTone tones[PALETTE_SIZE];
  int n_tones = 0;

  if (step < MIN_STEP)
    return;
  step /= n_subdivisions;
  for (int i = 0; i < PALETTE_SIZE; i++)
    {
      PaletteRamp ramp = i / TONES_PER_RAMP;
      LitTone tone = i % TONES_PER_RAMP;

      if (entries[i].weight == 0 || (ramp < RAMP_CLOUD && ramp != RAMP_ATMOSPHERE))
        continue;

      OrrOklab color = orr_oklab_from_color (entries[i].color);
      int level = MAX (lroundf ((color.l - night) / step), 0);

      /* The highlight stays a step above the base, and the deep shadow below every night tone. */
      if (tone > TONE_BASE)
        level = MAX (level, tones[n_tones - 1].level + 1);
      else if (tone == TONE_DEEP_SHADOW)
        level = -1;
      /* Dark regions remain visible on the night side. */
      else if (tone == TONE_NIGHT && ramp >= RAMP_FIRST_REGION)
        level =
            orr_oklab_from_color (entries[PALETTE_INDEX (ramp, TONE_BASE)].color).l < dark_threshold ? -1 : 0;
      color.l = MIN (night + (level < 0 ? -MIN (NIGHT_STEP, step) : step * level), MAX_LIGHTNESS);
      /* Highlights, clouds and snow would look dull on a lower level. */
      if (tone > TONE_BASE
          || (tone == TONE_BASE
              && (ramp == RAMP_CLOUD || orr_oklab_from_color (entries[i].color).l > MIN_SNOW_LIGHTNESS)))
        color.l = orr_oklab_from_color (entries[i].color).l;
      tones[n_tones++] = (AlignedTone){ &entries[i], color, level };
    }
  qsort (tones, n_tones, sizeof *tones, compare_by_descending_weight);
  merge_similar_tones (tones, n_tones);
  for (int i = 0; i < n_tones; i++)
    tones[i].entry->color = orr_oklab_to_color (tones[i].color);
}

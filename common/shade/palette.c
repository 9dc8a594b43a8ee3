#include "shade/palette.h"

/* The cost of using one palette entry for two consecutive tones, as a squared Oklab distance: about the
 * distance between adjacent tones. */
constexpr float REPEAT_COST = 0.012f;

/* The colors of orr_tone_ramp_snap(). */
typedef struct
{
  OrrOklab entries[ORR_MAX_COLORS], targets[MAX_LANES];
} SnapColors;

void
orr_find_cheapest_entries (int *path, int n_tones, int n_entries, float costs[][ORR_MAX_COLORS],
                           OrrTransitionCost get_transition_cost, gconstpointer data)
{
  guint8 predecessors[MAX_LANES][ORR_MAX_COLORS] = {};
  int best = 0;

  for (int tone = 1; tone < n_tones; tone++)
    for (int entry = 0; entry < n_entries; entry++)
      {
        float min_cost = G_MAXFLOAT;

        for (int from = 0; from < n_entries; from++)
          {
            /* A transition cost is not negative, so most predecessors need no call. */
            float sum = costs[tone - 1][from];
            if (sum < min_cost && (sum += get_transition_cost (tone, from, entry, data)) < min_cost)
              {
                min_cost = sum;
                predecessors[tone][entry] = from;
              }
          }
        costs[tone][entry] += min_cost;
      }
  for (int entry = 1; n_tones > 0 && entry < n_entries; entry++)
    if (costs[n_tones - 1][entry] < costs[n_tones - 1][best])
      best = entry;
  for (int tone = n_tones - 1; tone >= 0; best = predecessors[tone--][best])
    path[tone] = best;
}

/* An OrrTransitionCost for SnapColors. It penalizes a repeated entry, and a lightness change in the wrong
 * direction. */
static float
get_snap_transition_cost (int tone, int from, int to, gconstpointer data)
{
  const SnapColors *colors = data;
  float lightness_step = colors->targets[tone].l - colors->targets[tone - 1].l;

  if (lightness_step == 0)
    return 0;
  if (from == to)
    return REPEAT_COST;
  return (colors->entries[to].l - colors->entries[from].l) * lightness_step > 0 ? 0 : 2 * REPEAT_COST;
}

void
orr_tone_ramp_snap (OrrToneRamp *ramp, const GArray *palette)
{
  int n_entries = palette ? MIN (palette->len, ORR_MAX_COLORS) : 0, path[MAX_LANES];
  SnapColors colors;
  float costs[MAX_LANES][ORR_MAX_COLORS];

  if (n_entries == 0)
    return;
  for (int entry = 0; entry < n_entries; entry++)
    colors.entries[entry] = orr_oklab_from_color (g_array_index (palette, OrrColor, entry));
  for (int i = 0; i < ramp->n_tones; i++)
    {
      colors.targets[i] = orr_oklab_from_color (orr_tone_ramp_get (ramp, i));
      for (int entry = 0; entry < n_entries; entry++)
        costs[i][entry] = orr_oklab_distance_squared (colors.targets[i], colors.entries[entry]);
    }
  orr_find_cheapest_entries (path, ramp->n_tones, n_entries, costs, get_snap_transition_cost, &colors);
  for (int i = 0; i < ramp->n_tones; i++)
    orr_tone_ramp_set (ramp, i, g_array_index (palette, OrrColor, path[i]));
}

OrrColor
orr_palette_find_nearest (const GArray *palette, OrrColor color)
{
  OrrToneRamp single_tone = { .n_tones = 1 };

  orr_tone_ramp_set (&single_tone, 0, color);
  orr_tone_ramp_snap (&single_tone, palette);
  return orr_tone_ramp_get (&single_tone, 0);
}

#include "render/shaders/stylized/ring-bands.h"

constexpr float MIN_BAND_FRACTION = 0.085f; /* of the rings' width */

/* The mean between the radii START and END of the profile whose prefix sums are SUMS. */
static float
get_profile_mean (const OrrRings *rings, const float *sums, float start, float end)
{
  return filter_ring_profile (rings, sums, v_splat ((start + end) / 2), v_splat (end - start))[0];
}

static float
get_mean_brightness (const OrrRings *rings, float start, float end)
{
  return get_profile_mean (rings, rings->brightness_sums, start, end);
}

/* Sets the gap of BANDS, which must still be a single band, to the most transparent interval of WIDTH radii
 * that is centered 50 to 75 % of the way outwards. */
static void
find_gap (OrrRingBands *bands, const OrrRings *rings, float width)
{
  float min_opacity = G_MAXFLOAT;

  for (int percent = 50; percent <= 75; percent++)
    {
      float start = orr_mix (bands->edges[0], bands->edges[1], percent / 100.f) - width / 2;
      float opacity = get_profile_mean (rings, rings->opacity_sums, start, start + width);

      if (opacity < min_opacity)
        {
          min_opacity = opacity;
          bands->gap_start = start;
          bands->gap_end = start + width;
        }
    }
}

/* Splits one band at the radius that most reduces the variance of brightness within bands. Both parts are at
 * least MIN_WIDTH wide. Returns false if no band is wide enough to split. */
static bool
split_band (OrrRingBands *bands, const OrrRings *rings, float min_width)
{
  float max_gain = -1, best_radius = 0, step = (rings->outer_radius - rings->inner_radius) / 48;
  int best_band = 0;

  for (int band = 0; band < bands->n_bands; band++)
    for (int i = 0; bands->edges[band] + i * step + 2 * min_width <= bands->edges[band + 1]; i++)
      {
        float start = bands->edges[band], end = bands->edges[band + 1], radius = start + min_width + i * step;
        float contrast =
            get_mean_brightness (rings, start, radius) - get_mean_brightness (rings, radius, end);
        float gain = contrast * contrast * (radius - start) * (end - radius) / (end - start);

        if (gain > max_gain)
          {
            max_gain = gain;
            best_radius = radius;
            best_band = band;
          }
      }
  if (max_gain < 0)
    return false;
  memmove (&bands->edges[best_band + 2], &bands->edges[best_band + 1],
           (bands->n_bands++ - best_band) * sizeof (float));
  bands->edges[best_band + 1] = best_radius;
  return true;
}

/* Sets the tone_offsets of BANDS. Adjacent bands differ by one tone, so that every edge is visible. */
static void
choose_tones (OrrRingBands *bands, const OrrRings *rings)
{
  const float *edges = bands->edges;

  bands->tone_offsets[0] = bands->n_bands > 1 ? -1 : 0;
  for (int i = 1; i < bands->n_bands; i++)
    {
      bool is_brighter = get_mean_brightness (rings, edges[i], edges[i + 1])
                         > get_mean_brightness (rings, edges[i - 1], edges[i]);

      bands->tone_offsets[i] = bands->tone_offsets[i - 1] != 0 ? 0 : is_brighter ? 1 : -1;
    }
}

void
orr_ring_bands_init (OrrRingBands *bands, OrrRings *rings, float outer_radius, float min_width)
{
  float width = outer_radius - rings->inner_radius;

  min_width = MAX (min_width, MIN_BAND_FRACTION * width);
  *bands = (OrrRingBands){ 1, { rings->inner_radius, outer_radius } };
  if (width > 4 * min_width)
    find_gap (bands, rings, 0.8f * min_width);
  while (bands->n_bands < ORR_MAX_RING_BANDS && split_band (bands, rings, min_width))
    ;
  choose_tones (bands, rings);
  for (int bin = 0; bin <= ORR_N_RING_BINS; bin++)
    {
      float radius = orr_mix (rings->inner_radius, rings->outer_radius, (bin + 0.5f) / ORR_N_RING_BINS);

      rings->opacity_sums[bin + 1] =
          rings->opacity_sums[bin]
          + (radius < outer_radius && (radius < bands->gap_start || radius > bands->gap_end));
    }
}

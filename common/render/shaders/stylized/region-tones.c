#include "render/shaders/stylized/region-tones.h"

constexpr float MIN_DEVIATION = 0.01f; /* of Oklab lightness */

/* Offsets of the light level, in tones (the brightness steps of LitTone). */
constexpr float LAND_NOISE_RANGE = 1.5f;
constexpr float CRATERED_NOISE_RANGE = 1;
constexpr float MIN_NOISE_RANGE = 0.6f; /* on water, and on a shape that is irregular anyway */
constexpr float GRANULE_RANGE = 1.7f;
constexpr float EMISSIVE_BIAS = 0.25f; /* for each standard deviation of lightness */
constexpr float CELL_BIAS = 0.8f;      /* likewise, where cells dominate */
constexpr float SPOT_BIAS = 0.5f;      /* for each one by which a region is much darker than the rest */
constexpr float BELT_BIAS = 0.25f;     /* like EMISSIVE_BIAS */
constexpr float DEPRESSION_BIAS = -1;
constexpr float IRREGULAR_BIAS = -0.25f; /* more shade reveals more of the shape */

/* Returns 0..1: how far the cells and spots of an emissive surface, by their contrast, dominate its granules.
 */
static float
get_cell_dominance (const OrrMapAnalysis *analysis)
{
  return analysis->uses_biomes ? CLAMP ((analysis->lightness_deviation - 0.085f) / 0.033f, 0, 1) : 0;
}

/* Returns the offset of REGION's light level, in tones.  The
 * regions of an emissive surface have the same colors, so only this distinguishes them. Others share one
 * level, or else the bands of light would break into shards at their borders. */
static float
get_tone_bias (const OrrScene *scene, const OrrMapAnalysis *analysis, int region)
{
  float deviation = orr_oklab_from_color (analysis->regions[region].color).l - analysis->mean_color.l;
  float score = deviation / MAX (analysis->lightness_deviation, MIN_DEVIATION);

  if (!scene->body.material.is_lit)
    return CLAMP (orr_mix (EMISSIVE_BIAS, CELL_BIAS, get_cell_dominance (analysis)) * score
                      + SPOT_BIAS * MIN (score + 1.5f, 0),
                  -2.5f, 1);
  /* Light belts reach further into the shade than dark ones, which interlocks the bands of light. */
  if (scene->style.style == ORR_STYLE_PIXEL && scene->body.material.params.pattern == ORR_PATTERN_BELTS
      && scene->sun.params.strength > 0)
    return BELT_BIAS * CLAMP (score, -1, 1);
  if (analysis->highland_region < 0 || scene->sun.params.strength == 0)
    return 0;
  if (region == analysis->depression_region)
    return DEPRESSION_BIAS;
  return orr_shape_is_sphere (&scene->body.shape) ? 0 : IRREGULAR_BIAS;
}

/* Returns the lightest tone that diffuse light gives REGION. Crater floors stay in shade. */
static LitTone
get_max_tone (const OrrScene *scene, const OrrMapAnalysis *analysis, int region)
{
  if (analysis->highland_region >= 0 && region == analysis->depression_region
      && scene->sun.params.strength > 0)
    return TONE_SHADE;
  return TONE_LIGHT;
}

/* Returns the range, in tones, of the noise in a region's light level. IS_LEVEL is true on water and panels.
 */
static float
get_noise_range (const OrrScene *scene, const OrrMapAnalysis *analysis, bool is_level)
{
  if (!scene->body.material.is_lit)
    return orr_mix (GRANULE_RANGE, MIN_NOISE_RANGE, get_cell_dominance (analysis));
  if (is_level || !orr_shape_is_sphere (&scene->body.shape))
    return MIN_NOISE_RANGE;
  return analysis->highland_region >= 0 ? CRATERED_NOISE_RANGE : LAND_NOISE_RANGE;
}

void
orr_region_tones_init (OrrRegionTones *tones, const OrrScene *scene, const OrrMapAnalysis *analysis)
{
  bool hides_relief = scene->body.material.params.pattern == ORR_PATTERN_PANELS;

  for (int i = 0; i < analysis->n_regions; i++)
    {
      bool is_glossy = analysis->regions[i].specular > ORR_GLOSSY_THRESHOLD,
           is_sunken = analysis->sunken_regions >> i & 1;
      bool is_level = hides_relief || analysis->regions[i].specular > ORR_OPEN_WATER_THRESHOLD;

      tones->is_glossy[i] = is_glossy;
      tones->noise_range[i] = get_noise_range (scene, analysis, is_level);
      tones->bias[i] = get_tone_bias (scene, analysis, i);
      tones->max_tone[i] = get_max_tone (scene, analysis, i);
      /* A crater or a sea has its shadow inside, and its highlight on the far rim. */
      tones->lit_slope_shift[i] = analysis->sunken_regions ? !is_sunken : !is_level;
      tones->shaded_slope_shift[i] = analysis->sunken_regions ? -is_sunken : -!is_level;
    }
}

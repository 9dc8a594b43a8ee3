#include "render/shaders/stylized/palette-fit.h"

/* The cost of each error, per squared Oklab unit unless noted. They were tuned on palettes of 4 to 32 colors.
 */
constexpr float HUE_COST = 0.07f;       /* for a quarter turn */
constexpr float STEP_COST = 0.3f;       /* of the change of lightness between adjacent tones */
constexpr float JUMP_COST = 0.15f;      /* of the change of hue and chroma between adjacent tones */
constexpr float REPEAT_COST = 0.002f;   /* for adjacent tones with one entry */
constexpr float INVERSION_COST = 0.05f; /* for adjacent tones in the wrong order of lightness */
constexpr float SHARING_COST = 0.005f;  /* for an entry that another material has in the same light */
constexpr float SPLIT_COST = 10;        /* for no step of lightness at PaletteFit.split_tone */

/* The costs that depend on the material. Chroma is compared by its square root, so that a dull color stays
 * dull. */
typedef struct
{
  float lightness, less_chroma, more_chroma;
} MaterialCosts;

static const MaterialCosts matte_costs = { 0.45f, 0.3f, 0.6f };
/* Water is recognized by its saturation, and a light source also by its brightness. */
static const MaterialCosts water_costs = { 0.45f, 1, 0.1f };
static const MaterialCosts emissive_costs = { 1.6f, 0.7f, 0.15f };

/* Hue counts in full from this circular variance of the palette's hues on. */
constexpr float FULL_HUE_VARIANCE = 0.25f;
/* In radians of Oklab: sky blue, and how far below it teal extends. */
constexpr float WATER_HUE = 4.2f;
constexpr float TEAL_RANGE = 1.3f;
/* A color with this chroma has a definite hue. */
constexpr float DEFINITE_CHROMA = 0.05f;
/* The lightness range of the automatic ramps. */
constexpr float MIN_LIGHTNESS = 0.2f;
constexpr float MAX_LIGHTNESS = 0.95f;

/* The state of the fit of all ramps. */
typedef struct
{
  int n_entries;
  OrrOklab entries[ORR_MAX_COLORS];
  float min_lightness, max_lightness; /* the part of MIN_LIGHTNESS..MAX_LIGHTNESS that the entries span */
  float hue_weight;                   /* 0..1; near 0 for shades of one color, where only lightness matters */
  /* By tone of a lit ramp, and by entry: a bit mask of the materials that already use it. */
  guint32 materials[TONES_PER_RAMP][ORR_MAX_COLORS];
  OrrOklab targets[ORR_MAX_RAMP_TONES]; /* of the current ramp */
  int split_tone;                       /* the tone that must differ from the previous one; 0 for none */
} PaletteFit;

static float
get_chroma (OrrOklab color)
{
  return sqrtf (color.a * color.a + color.b * color.b);
}

static float
square (float x)
{
  return x * x;
}

/* The cost of drawing TARGET's hue and chroma with ENTRY. The hue error is an angle, since a distance would
 * let a dull color take any hue: a dark brown is nearer to a dark green than to a red. */
static float
get_hue_cost (OrrOklab target, OrrOklab entry, const MaterialCosts *costs)
{
  float target_chroma = get_chroma (target), chroma = get_chroma (entry);
  float cosine = (target.a * entry.a + target.b * entry.b) / MAX (target_chroma * chroma, 1e-8f);
  float excess = sqrtf (chroma) - sqrtf (target_chroma);

  return HUE_COST * (1 - cosine) * MIN (target_chroma / DEFINITE_CHROMA, 1)
             * MIN (chroma / DEFINITE_CHROMA, 1)
         + square (excess) * (excess < 0 ? costs->less_chroma : costs->more_chroma);
}

/* An OrrTransitionCost. It preserves the steps of lightness, which make a sphere look round, even where the
 * whole ramp has to become lighter or darker to keep its hue. */
static float
get_transition_cost (int tone, int from, int to, gconstpointer data)
{
  const PaletteFit *fit = data;
  OrrOklab a = fit->entries[from], b = fit->entries[to];
  float expected_step = fit->targets[tone].l - fit->targets[tone - 1].l, step = b.l - a.l;

  if (tone == fit->split_tone && step * expected_step <= 0)
    return SPLIT_COST;
  return STEP_COST * square (step - expected_step)
         + fit->hue_weight * JUMP_COST * (square (b.a - a.a) + square (b.b - a.b))
         + (from == to                  ? REPEAT_COST
            : step * expected_step <= 0 ? INVERSION_COST
                                        : 0);
}

/* Whether RAMP covers an area of the body, and so must differ from the other materials that do. */
static bool
is_area_ramp (const OrrNamedRamp *ramp)
{
  return ramp->material <= ORR_RAMP_CLOUD;
}

static const MaterialCosts *
get_material_costs (OrrRampMaterial material)
{
  if (material == ORR_RAMP_SURFACE || material == ORR_RAMP_GLOW || material == ORR_RAMP_LIGHTS
      || material == ORR_RAMP_GAS)
    return &emissive_costs;
  return material == ORR_RAMP_SEA ? &water_costs : &matte_costs;
}

/* Turns a teal towards blue. A short palette has no teal, and its nearest hue would be the land's green. */
static OrrOklab
bias_towards_blue (OrrOklab color)
{
  float hue = atan2f (color.b, color.a), chroma = get_chroma (color);
  float distance = remainderf (WATER_HUE - hue, 2 * G_PI);

  if (distance < 0 || distance > TEAL_RANGE)
    return color;
  return (OrrOklab){ color.l, chroma * cosf (hue + distance / 2), chroma * sinf (hue + distance / 2) };
}

/* Replaces the colors of RAMP, whose tones are at INDICES of ENTRIES, by those of USER_PALETTE. */
static void
fit_ramp (PaletteFit *fit, const OrrNamedRamp *ramp, const guint8 *indices, OrrQuantizerEntry *entries,
          const GArray *user_palette)
{
  float costs[ORR_MAX_RAMP_TONES][ORR_MAX_COLORS], max_weight = 0;
  guint32 material_bit = is_area_ramp (ramp) ? 1u << ramp->material : 0;
  const MaterialCosts *material_costs = get_material_costs (ramp->material);
  int path[ORR_MAX_RAMP_TONES];

  for (int i = 0; i < ramp->n_tones; i++)
    max_weight = MAX (max_weight, entries[indices[i]].weight);
  for (int i = 0; i < ramp->n_tones; i++)
    {
      OrrOklab *target = &fit->targets[i];
      float importance = MAX (entries[indices[i]].weight / max_weight, 0.4f);
      const guint32 *materials = fit->materials[indices[i] % TONES_PER_RAMP];

      *target = orr_oklab_from_color (entries[indices[i]].color);
      if (ramp->material == ORR_RAMP_SEA)
        *target = bias_towards_blue (*target);
      target->l = orr_mix (fit->min_lightness, fit->max_lightness,
                           (target->l - MIN_LIGHTNESS) / (MAX_LIGHTNESS - MIN_LIGHTNESS));
      for (int entry = 0; entry < fit->n_entries; entry++)
        costs[i][entry] = importance
                          * (material_costs->lightness * square (fit->entries[entry].l - target->l)
                             + fit->hue_weight * get_hue_cost (*target, fit->entries[entry], material_costs)
                             + (material_bit && (materials[entry] & ~material_bit) ? SHARING_COST : 0));
    }
  fit->split_tone = 0;
  orr_find_cheapest_entries (path, ramp->n_tones, fit->n_entries, costs, get_transition_cost, fit);
  /* A body in a single color would be a flat disc, so its night side takes another entry, whatever the hue.
   */
  if (is_area_ramp (ramp) && ramp->n_tones > TONE_BASE && path[0] == path[ramp->n_tones - 1])
    {
      fit->split_tone = ramp->n_tones - TONE_SHADE;
      orr_find_cheapest_entries (path, ramp->n_tones, fit->n_entries, costs, get_transition_cost, fit);
    }
  for (int i = 0; i < ramp->n_tones; i++)
    {
      OrrColor color = g_array_index (user_palette, OrrColor, path[i]);
      int tone = indices[i] % TONES_PER_RAMP;

      color.a = entries[indices[i]].color.a;
      entries[indices[i]].color = color;
      /* The materials share their night colors. */
      fit->materials[tone][path[i]] |= tone >= TONE_SHADE ? material_bit : 0;
    }
}

/* The circular variance of the hues of FIT's entries, weighted by chroma: 0 if they have one hue, up to 1. */
static float
get_hue_variance (const PaletteFit *fit)
{
  OrrOklab sum = {};
  float total_chroma = 0;

  for (int i = 0; i < fit->n_entries; i++)
    {
      sum.a += fit->entries[i].a;
      sum.b += fit->entries[i].b;
      total_chroma += get_chroma (fit->entries[i]);
    }
  return MAX (total_chroma - get_chroma (sum), 0) / MAX (total_chroma, DEFINITE_CHROMA);
}

void
orr_fit_ramps (OrrQuantizerEntry entries[PALETTE_SIZE], const OrrPalette *palette, const GArray *user_palette)
{
  PaletteFit fit = { MIN (user_palette->len, ORR_MAX_COLORS), .min_lightness = 1 };

  for (int i = 0; i < fit.n_entries; i++)
    {
      fit.entries[i] = orr_oklab_from_color (g_array_index (user_palette, OrrColor, i));
      fit.min_lightness = MIN (fit.min_lightness, MAX (fit.entries[i].l, MIN_LIGHTNESS));
      fit.max_lightness = MAX (fit.max_lightness, MIN (fit.entries[i].l, MAX_LIGHTNESS));
    }
  fit.hue_weight = MIN (get_hue_variance (&fit) / FULL_HUE_VARIANCE, 1);
  for (int i = 0; i < palette->ramps.n_ramps; i++)
    fit_ramp (&fit, &palette->ramps.ramps[i], orr_palette_get_indices (palette, &palette->ramps.ramps[i]),
              entries, user_palette);
}

/* Draws a world's values from the ranges of its variant. Each draw is a hash of a seed and a variable's name,
 * so a line that is added to a .world file changes no other value. */
#include "effects/planet/variants/variant.h"
#include "shade/oklab.h"
#include "world/world.h"

constexpr guint32 KEY_SCHEME = 0x5c4e; /* hashed with the color seed and the type's id */

/* The color scheme that PARAMS select, or nullptr if no scheme of VARIANT has a weight. */
static const OrrColorScheme *
select_scheme (const OrrVariant *variant, const OrrWorldParams *params)
{
  const OrrColorScheme *schemes = (const OrrColorScheme *) variant->schemes->data;
  double total_weight = 0;

  for (guint i = 0; i < variant->schemes->len; i++)
    total_weight += schemes[i].weight;

  double position =
      total_weight
      * orr_get_selection_position (params->color_seed, KEY_SCHEME + orr_world_classes[params->type]->id);
  for (guint i = 0; i < variant->schemes->len; i++)
    if ((position -= schemes[i].weight) < 0)
      return &schemes[i];
  return nullptr;
}

/* Interpolates in Oklab, but keeps the interpolated chroma, so that distant hues do not mix to gray. */
static OrrColor
interpolate_color (OrrColor first, OrrColor second, float weight)
{
  OrrOklab a = orr_oklab_from_color (first), b = orr_oklab_from_color (second);
  OrrOklab mixed = { orr_mix (a.l, b.l, weight), orr_mix (a.a, b.a, weight), orr_mix (a.b, b.b, weight) };
  float chroma = orr_mix (sqrtf (a.a * a.a + a.b * a.b), sqrtf (b.a * b.a + b.b * b.b), weight);
  float gain = chroma / MAX (sqrtf (mixed.a * mixed.a + mixed.b * mixed.b), 1e-4f);

  return orr_oklab_to_color ((OrrOklab){ mixed.l, mixed.a * gain, mixed.b * gain });
}

/* Draws a value of RANGE with SEED into the struct TARGET. A member of OrrWorldParams is set only if it is
 * auto. */
static void
apply_range (const OrrVariantRange *range, guint32 seed, gpointer target)
{
  const OrrParam *param = &range->key.param;
  double position = (double) orr_hash_unit (orr_hash (seed, range->variable)) * (range->n_stops - 1);
  int index = (int) position, next = MIN (index + 1, range->n_stops - 1);
  double number = range->numbers[index] + (range->numbers[next] - range->numbers[index]) * (position - index);

  if (range->key.target == ORR_RANGE_WORLD && !orr_param_is_default (param, target))
    return;
  if (range->key.target == ORR_RANGE_TUNING)
    ORR_PARAM_VALUE (float, param, target) = (float) number;
  else if (param->type == ORR_PARAM_COLOR)
    ORR_PARAM_VALUE (OrrColor, param, target) =
        range->n_stops == 1
            ? range->colors[0]
            : interpolate_color (range->colors[index], range->colors[next], (float) (position - index));
  else if (param->type == ORR_PARAM_DOUBLE) /* rounded to the precision that a dialog shows */
    ORR_PARAM_VALUE (double, param, target) = range->n_stops == 1 ? number : round (number * 100) / 100;
  else
    ORR_PARAM_VALUE (int, param, target) = (int) round (number);
}

/* Applies those of RANGES that set APPEARANCE; or, if that is nullptr, those that set PARAMS. */
static void
apply_ranges (const GArray *ranges, int seed, OrrWorldParams *params, OrrAppearance *appearance)
{
  for (guint i = 0; i < ranges->len; i++)
    {
      const OrrVariantRange *range = &g_array_index (ranges, OrrVariantRange, i);

      if ((range->key.target == ORR_RANGE_APPEARANCE) == (appearance != nullptr))
        apply_range (range, orr_hash (seed, orr_world_classes[params->type]->id),
                     appearance ? (gpointer) appearance : params);
    }
}

OrrAppearance
orr_variant_resolve (const OrrVariant *variant, OrrWorldParams *params)
{
  const OrrColorScheme *scheme = select_scheme (variant, params);

  orr_world_set_generator (params, variant->generator);
  apply_ranges (variant->ranges, params->seed, params, nullptr);
  if (scheme)
    apply_ranges (scheme->ranges, params->color_seed, params, nullptr);

  OrrAppearance appearance = orr_world_resolve (params);
  apply_ranges (variant->ranges, params->seed, params, &appearance);
  if (scheme)
    apply_ranges (scheme->ranges, params->color_seed, params, &appearance);
  return appearance;
}

#include "scene/sky/parallax.h"

/* Limits on the spatial repetition of a layer's pattern within a tile. Up to ORR_N_STAR_RANKS repeats are
 * allowed even if the period is below MIN_PERIOD. */
constexpr int MAX_REPEATS = 16;
constexpr int MIN_PERIOD = 32; /* px */

/* Each layer is at most this fast relative to the next nearer one, so that they stay distinguishable. */
constexpr double MAX_SPEED_RATIO = 0.8;

/* The costs of moving 1 px every few frames, of any other uneven steps, and of each spatial repeat. Step
 * regularity outweighs the other terms of get_cost(). */
constexpr int COST_EQUAL_INTERVALS = 100;
constexpr int COST_IRREGULAR_STEPS = 200;
constexpr double COST_PER_REPEAT = 0.15;

/* The cost of uneven whole-pixel steps along one axis, on which the tile is LENGTH px long and the nearest
 * layer moves DRIFT tiles per loop. It is infinite if SPEED would make the pattern's period too short. */
static double
get_step_cost (const OrrParallaxSpec *spec, OrrLayerSpeed speed, int drift, int length)
{
  /* The step is distance / duration px per frame. */
  int distance = ABS (drift) * length * speed.numerator, duration = spec->n_frames * speed.denominator;

  if (distance == 0)
    return 0;
  if (speed.denominator > MAX (ORR_N_STAR_RANKS, length / MIN_PERIOD))
    return INFINITY;
  if (distance % duration == 0)
    return 0;
  return duration % distance == 0 ? COST_EQUAL_INTERVALS : COST_IRREGULAR_STEPS;
}

/* Adds the costs of uneven steps, of deviating from the speed 1 / (LAYER_INDEX + 1), and of repetition. */
static double
get_cost (const OrrParallaxSpec *spec, OrrLayerSpeed speed, int layer_index)
{
  double relative_to_nominal = (layer_index + 1.0) * speed.numerator / speed.denominator;

  return get_step_cost (spec, speed, spec->drift_x, spec->width)
         + get_step_cost (spec, speed, spec->drift_y, spec->height)
         + MAX (relative_to_nominal, 1 / relative_to_nominal) + COST_PER_REPEAT * speed.denominator;
}

/* Speeds for some or all layers, and their total cost. */
typedef struct
{
  OrrLayerSpeed speeds[ORR_N_STAR_RANKS];
  double cost;
} ParallaxSolution;

/* Branch and bound over the layers from LAYER_INDEX on. PARTIAL holds the nearer layers' speeds. Replaces
 * *BEST by each complete solution of a lower cost. */
static void
search_speeds (const OrrParallaxSpec *spec, ParallaxSolution partial, int layer_index, ParallaxSolution *best)
{
  if (layer_index == spec->n_layers)
    {
      *best = partial;
      return;
    }

  g_assert (layer_index < (int) G_N_ELEMENTS (partial.speeds));

  OrrLayerSpeed nearer = partial.speeds[layer_index - 1];
  for (int denominator = 2; denominator <= MAX_REPEATS; denominator++)
    for (int numerator = 1;
         numerator * nearer.denominator <= MAX_SPEED_RATIO * nearer.numerator * denominator; numerator++)
      {
        ParallaxSolution extended = partial;

        extended.speeds[layer_index] = (OrrLayerSpeed){ numerator, denominator };
        extended.cost += get_cost (spec, extended.speeds[layer_index], layer_index);
        if (extended.cost < best->cost)
          search_speeds (spec, extended, layer_index + 1, best);
      }
}

void
orr_parallax_choose_speeds (const OrrParallaxSpec *spec, OrrLayerSpeed *speeds)
{
  ParallaxSolution nominal = { .cost = 0 }, best;

  for (int i = 0; i < spec->n_layers; i++)
    nominal.speeds[i] = (OrrLayerSpeed){ 1, spec->n_frames > 1 ? i + 1 : 1 };
  best = nominal;
  if (spec->snaps_to_pixels && spec->n_frames > 1)
    {
      best.cost = INFINITY;
      search_speeds (spec, nominal, 1, &best);
    }
  memcpy (speeds, best.speeds, spec->n_layers * sizeof *speeds);
}

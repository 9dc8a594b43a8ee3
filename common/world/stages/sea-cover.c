/* Colors the sea by its depth and its plankton, and freezes it (sea-cover.h). */
#include "world/stages/sea-cover.h"
#include "shade/worley.h"
#include "world/antialias.h"

constexpr int N_GYRE_LAYERS = 4;
constexpr float FLOE_FREQUENCY = 9; /* of the largest floes, per radian */
constexpr float FRAGMENT_FREQUENCY = 31;

/* The OrrFieldFunc for OrrBiomeWorld.currents. DATA is an array of N_GYRE_LAYERS OrrStorms. */
static void
sample_currents (gconstpointer data, V3 direction, VFloat *values)
{
  const OrrStorms *gyres = data;
  V3 origin = direction;

  for (int i = 0; i < N_GYRE_LAYERS; i++)
    origin = v_storms_sample (&gyres[i], origin).origin;

  values[0] = origin.x;
  values[1] = origin.y;
  values[2] = origin.z;
}

bool
orr_sea_prepare_currents (OrrBiomeWorld *world, GError **error)
{
  guint32 seed = orr_hash (world->terrain.world.params.seed, ORR_KEY_CURRENTS);
  OrrStorms gyres[N_GYRE_LAYERS];

  if (world->options.blooms <= 0)
    return true;
  for (int i = 0; i < N_GYRE_LAYERS; i++)
    orr_storms_init (&gyres[i], seed + i, 0, 0);
  world->currents = orr_fields_new_smooth (3, 3, sample_currents, gyres, error);
  return world->currents;
}

void
orr_sea_row_init (OrrSeaRow *sea_row, const OrrBiomeWorld *world, const OrrRowGeometry *geometry)
{
  guint32 seed = world->terrain.world.params.seed;

  sea_row->world = world;
  sea_row->geometry = *geometry;
  sea_row->filaments = orr_fractal_limit_octaves (
      orr_fractal_new_keyed (seed, ORR_KEY_GENERATOR, 2.6f, 6, 0.74f), 3.2f * geometry->spacing);
  if (world->currents)
    orr_field_interpolate_rows (world->currents, 3, geometry->width, geometry->y, sea_row->currents);
}

/* Noise of about −1..1 that the currents have drawn into filaments. */
VECTOR VFloat
sample_filaments (const OrrSeaRow *sea_row, const VFieldTaps *taps)
{
  V3 origin = v3_field_sample (sea_row->currents, taps);

  return v_sample_fractal (&sea_row->filaments, (V3){ origin.x * 0.7f, origin.y * 1.4f, origin.z * 0.7f });
}

/* The fraction of the sea floor that is visible through the water. Shelves are wide on some coasts and absent
 * on others, and only warm water has bright banks and reefs. */
VECTOR VFloat
get_floor_visibility (const OrrBiomeOptions *options, const VTerrainSample *terrain, VFloat filaments)
{
  VFloat width =
      v_clamp (0.4f + options->reefs * 0.25f + terrain->soil + terrain->population * 0.6f, 0.1f, 1);
  VFloat depth = -terrain->coast_level / (options->shelf_depth * width);
  VFloat coral = v_smoothstep (0.45f, 0.85f, terrain->temperature)
                 * v_saturate (options->reefs * 0.9f + terrain->soil * 1.2f);
  /* A barrier reef encloses a lagoon with sandbars. */
  VFloat reef =
      v_square (v_max_zero (1 - v_abs (depth - 0.5f) * 11)) * v_saturate (0.4f + terrain->patch_noise);
  VFloat lagoon = v_smoothstep (0.56f, 0.46f, depth)
                  * v_saturate (0.5f - depth * 0.55f + terrain->detail_noise * 0.3f + filaments * 0.25f);
  VFloat sediment = v_square (v_linearstep (1, 0, depth + filaments * 0.35f)) * 0.2f;

  return v_saturate (v_smoothstep (1.1f, 0.5f, depth) * width * 0.14f + sediment * (0.4f + width)
                     + (lagoon + reef * 0.5f) * coral);
}

/* The coverage of the floes of one Worley lattice. More cells hold a floe, and the leads between the floes
 * narrow, as CONCENTRATION rises from 0 to 1. */
VECTOR VFloat
sample_floes (const OrrSeaRow *sea_row, V3 p, float frequency, VFloat concentration)
{
  VWorley cells = v_sample_worley (v3_scale_uniform (p, frequency),
                                   orr_hash (sea_row->world->terrain.world.params.seed, ORR_KEY_FLOES));
  VFloat margin = cells.f2_minus_f1
                  - (1 - concentration) * (0.04f + cells.f1 * cells.f1 * 0.3f + cells.edge_value * 0.06f);
  float texel_size = frequency * sea_row->geometry.spacing;
  VFloat coverage =
      v_saturate (margin * (1 / (0.01f + texel_size * 1.2f)) + v_linearstep (0.6f, 1, concentration))
      * v_saturate ((concentration * 1.5f - cells.cell_value) * 12);

  return v_mix (concentration * concentration, coverage,
                v_splat (orr_get_detail_weight (&sea_row->geometry, frequency)));
}

/* The coverage of sea ice, which forms at a lower temperature than snow, and breaks up at its edge. */
VECTOR VFloat
get_ice_coverage (const OrrSeaRow *sea_row, const VTerrainSample *terrain, VFloat filaments)
{
  float floes = sea_row->world->options.floes;
  VFloat freezing_margin = -0.03f - terrain->temperature + terrain->patch_noise * 0.035f
                           + terrain->soil * 0.08f + v_linearstep (-0.2f, 0, terrain->coast_level) * 0.06f;

  if (floes <= 0)
    return v_smoothstep (-0.012f, 0.03f, freezing_margin + terrain->detail_noise * 0.025f)
           * (1 - v_square (v_saturate (terrain->crest)) * v_linearstep (0.25f, 0, freezing_margin) * 0.8f);

  VFloat concentration =
      v_saturate ((freezing_margin - terrain->patch_noise * 0.025f + 0.05f)
                  * (1 + filaments * 0.25f + terrain->population * 0.6f) * (1 / (0.1f + floes)));
  VInt is_broken = (concentration > 0) & (concentration < 1);
  if (!v_any (is_broken))
    return concentration;

  V3 p = v3_add (terrain->direction, (V3){ terrain->soil * 0.03f + filaments * 0.005f,
                                           terrain->population * 0.07f, terrain->patch_noise * 0.003f });
  VFloat large = sample_floes (sea_row, p, FLOE_FREQUENCY, concentration),
         small = sample_floes (sea_row, p, FRAGMENT_FREQUENCY,
                               v_sqrt (concentration) * 0.7f * v_saturate (0.8f + filaments));
  return v_select (is_broken, large + (1 - large) * small * 0.8f, concentration);
}

VSurfaceCover
v_sample_sea_cover (const OrrSeaRow *sea_row, const VTerrainSample *terrain, const VFieldTaps *taps,
                    VFloat eddies)
{
  const OrrBiomeWorld *world = sea_row->world;
  const OrrBiomeOptions *options = &world->options;
  const OrrColor *colors = world->colors;
  VFloat filaments = world->currents ? sample_filaments (sea_row, taps) : eddies,
         shallowness = v_linearstep (-0.7f, 0, terrain->coast_level);
  VFloat nutrients =
      v_saturate (options->reefs * 0.15f + v_linearstep (0.75f, 0.2f, terrain->temperature) * 0.3f
                  + shallowness * shallowness * 0.25f + terrain->population * 0.3f);
  VFloat bloom_level = filaments + shallowness * 0.3f + options->blooms * 0.9f - 0.95f;
  /* Plankton is densest along the fronts between water masses. */
  VFloat front = v_square (v_max_zero (1 - v_abs (bloom_level - 0.1f) * 3.5f));
  VFloat bloom =
      (v_square (v_linearstep (-0.9f, 1, bloom_level)) * 0.8f + front * 0.25f) * MIN (options->blooms * 4, 1);
  VFloat floor_visibility = get_floor_visibility (options, terrain, filaments);
  VRgb color =
      rgb_scale_uniform (colors[COLOR_DEEP_SEA], 0.76f + 0.14f * shallowness + 0.1f * options->reefs);
  VSurfaceCover cover = {
    .biome = select_biome (v_splat (BIOME_SEA), BIOME_SHALLOWS,
                           (terrain->coast_level > options->shelf_depth * -0.55f) | (bloom > 0.3f)),
    .ice = get_ice_coverage (sea_row, terrain, filaments),
    .water = v_splat (1),
    .emission = front * bloom * options->bioluminescence,
  };

  color = mix_gamma2 (color, colors[COLOR_SHELF], nutrients * v_square (0.55f + filaments * 0.35f));
  cover.color = orr_world_has_gradient (&world->terrain.world.params)
                    ? color_ramp_sample_gamma2 (&world->ramp, 0.49f * v_square (shallowness))
                    : mix_gamma2 (color, colors[COLOR_LAGOON], v_max (floor_visibility, bloom));
  return cover;
}

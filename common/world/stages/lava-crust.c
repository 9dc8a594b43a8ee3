/* Draws the crust of lava-crust.h. Its cracks are the borders of Worley cells at four scales. */
#include "world/stages/lava-crust.h"
#include "shade/worley.h"

constexpr float SEA_INFLUENCE = 0.55f;   /* the shore level above which the sea has no effect */
constexpr float FAULT_INFLUENCE = 1.25f; /* the same for the faults */

/* The cells of the crust, from coarse to fine. */
typedef struct
{
  VWorley plates, floes, shards, fragments;
} VLavaCrust;

/* The mean values of Worley cells, which replace those that are not sampled. */
VECTOR VWorley
get_mean_cells (void)
{
  return (VWorley){ v_splat (0.5f), v_splat (0.2f), v_splat (0.5f), v_splat (0.5f) };
}

/* Adds one scale of cracks to SAMPLE: the borders of Worley cells with FREQUENCY cells per radian. Their
 * width grows with OPENING, about 0..1, and HEAT is their maximum heat. RELIEF scales the heights and tones
 * of the cells. Returns the cells, or mean values if TEXELS cannot resolve them. */
VECTOR VWorley
add_cracks (VLavaSample *sample, const VLavaTexels *texels, float frequency, guint32 seed, VFloat opening,
            float heat, VFloat relief)
{
  float detail = orr_get_detail_weight (texels->geometry, frequency * 1.5f);

  if (detail == 0)
    return get_mean_cells ();

  VWorley cells = v_sample_worley (v3_scale_uniform (texels->warped, frequency), seed);
  VFloat openness = v_saturate (
      opening + 0.55f * (cells.edge_value - 0.5f) * v_linearstep (0.2f, 0.08f, cells.f2_minus_f1));
  VFloat core = v_get_line_coverage (cells.f2_minus_f1, 0.005f + 0.034f * openness * openness,
                                     texels->geometry->spacing * frequency * 1.3f);
  VFloat halo = v_square (v_linearstep (0.3f, 0, cells.f2_minus_f1));
  VFloat interior = v_smoothstep (0, 0.2f, cells.f2_minus_f1);

  sample->heat =
      v_max (sample->heat, (v_sqrt (core) * 0.7f + halo * 0.3f) * v_sqrt (openness) * (heat * detail));
  sample->irradiance += v_square (v_square (v_linearstep (0.55f, 0, cells.f2_minus_f1))) * openness * openness
                        * (0.22f * heat * heat * detail);
  sample->height +=
      (interior * (0.25f + 0.6f * cells.cell_value) - 0.4f) * relief * (detail * 0.5f / sqrtf (frequency));
  sample->rock_position += (cells.cell_value - 0.5f) * interior * relief * (0.2f * detail);
  return cells;
}

/* Adds four scales of cracks to SAMPLE, and returns their cells. Each scale opens most near the cracks of the
 * previous one, where the strain is high, and near the shore. */
VECTOR VLavaCrust
add_plates (VLavaSample *sample, const OrrLavaCrustOptions *options, const VLavaTexels *texels,
            const VLavaCrustState *state)
{
  float frequency = options->plate_frequency;
  VFloat shore_proximity = v_linearstep (0.3f, -0.05f, state->shore_level),
         relief = v_saturate (state->crack_heat * 1.5f);
  VWorley plates =
      add_cracks (sample, texels, frequency, options->seed + 1,
                  0.62f + 0.6f * state->strain + 0.3f * shore_proximity + 0.12f * texels->detail_noise, 1.14f,
                  v_max (relief, v_splat (options->plate_relief)));

  /* Solidified crust far from the sea shows only the largest plates. */
  if (!v_any ((state->crack_heat > 0)
              | (state->shore_level < (options->faults > 0 ? FAULT_INFLUENCE : SEA_INFLUENCE))))
    {
      sample->heat = sample->irradiance = v_splat (0);
      return (VLavaCrust){ plates, get_mean_cells (), get_mean_cells (), get_mean_cells () };
    }

  VFloat fragmentation = v_min (v_max (v_linearstep (0.3f, 0, plates.f2_minus_f1) * 0.75f, shore_proximity)
                                    + state->strain * 0.8f,
                                v_splat (1.1f));
  VWorley floes =
      add_cracks (sample, texels, frequency * 3.7f, options->seed + 2, fragmentation + 0.05f, 0.8f, relief);
  VWorley shards = add_cracks (sample, texels, frequency * 12, options->seed + 3,
                               fragmentation - floes.f2_minus_f1, 0.68f, relief);
  VWorley fragments = add_cracks (sample, texels, frequency * 40, options->seed + 4,
                                  fragmentation - 0.35f - shards.f2_minus_f1, 0.55f, relief);

  /* The lava's surface cools in patches even inside a crack. */
  sample->heat *=
      (1.08f - 0.2f * v_smoothstep (0, 0.3f, fragments.f2_minus_f1) * (1.3f - fragments.cell_value)
       + 0.09f * texels->detail_noise)
      * state->crack_heat;
  sample->irradiance *= v_square (state->crack_heat);
  return (VLavaCrust){ plates, floes, shards, fragments };
}

/* Adds tilted fault blocks along the shore to SAMPLE, with glowing fissures between the nearest ones. The
 * faults are offset at the borders of CRUST's cells. */
VECTOR void
add_faults (VLavaSample *sample, const VLavaCrust *crust, const VLavaTexels *texels, VFloat shore_level,
            float strength)
{
  constexpr float frequency = 5.5f; /* blocks per unit of SHORE_LEVEL */
  VFloat phase = v_fract (shore_level * frequency + 0.12f * texels->detail_noise
                          + 1.3f * v_min (crust->floes.f2_minus_f1, v_splat (0.4f)) * crust->floes.cell_value
                          + 2 * v_min (crust->plates.f2_minus_f1, v_splat (0.5f)));
  VFloat weight = v_smoothstep (FAULT_INFLUENCE, 0.1f, shore_level) * strength,
         distance = v_min (phase, 1 - phase);
  VFloat block = v_min (phase * 4, (1 - phase) * (4 / 3.f));
  VFloat fissure = v_get_line_coverage (distance, 0.005f + 0.06f * weight * weight,
                                        texels->geometry->spacing * frequency * 3);

  sample->height += weight * (0.2f * block + 0.12f);
  sample->rock_position += weight * (0.36f * block - 0.2f);
  sample->heat = v_max (sample->heat, v_sqrt (fissure) * weight * weight
                                          * v_saturate (0.7f + 0.6f * texels->detail_noise) * 0.85f);
}

/* Adds the sea to SAMPLE where SHORE_LEVEL is negative, with pieces of CRUST along the shore. */
VECTOR void
add_sea (VLavaSample *sample, const OrrLavaCrustOptions *options, const VLavaCrust *crust,
         const VLavaTexels *texels, VFloat shore_level)
{
  float edge_width = 0.008f + texels->geometry->spacing;
  VFloat floe_height =
      v_min (crust->floes.f2_minus_f1, v_splat (0.35f)) * (0.25f + 0.6f * crust->floes.cell_value)
      + 0.1f * crust->shards.f2_minus_f1;
  VFloat depth = 0.1f - shore_level - floe_height - 0.02f * texels->detail_noise;

  /* Rafts are whole cells, which are fewer and farther apart in deep melt. */
  if (options->rafts > 0)
    {
      VFloat excess = crust->floes.cell_value - 0.35f + shore_level * (0.5f / options->rafts);

      depth = v_min (depth, 0.6f
                                    * (0.05f - 0.12f * v_min (shore_level, v_splat (0))
                                       - 0.025f * texels->detail_noise
                                       - v_select_or_zero (excess > 0, crust->floes.f2_minus_f1))
                                + v_select_or_zero (excess <= 0, crust->floes.f2_minus_f1));
    }
  sample->heat = v_max (sample->heat,
                        (0.36f + 0.15f * texels->detail_noise) * v_square (v_linearstep (-0.05f, 0, depth)));
  /* Rock near the melt is fresh, and so dark. */
  sample->rock_position *= 1 - 0.55f * v_linearstep (-0.3f, -0.02f, depth);
  sample->height = v_mix (sample->height, v_splat (LAVA_MELT_HEIGHT), v_smoothstep (-0.12f, 0.02f, depth));
  sample->irradiance += 0.2f * v_square (v_linearstep (-0.12f, 0, depth));
  v_lava_add_melt (sample, v_smoothstep (-edge_width, edge_width, depth),
                   0.5f + 0.3f * options->temperature + 0.15f * v_linearstep (0, -1.2f, shore_level)
                       + 0.16f * v_square (v_linearstep (0.07f, 0, depth))
                       + 0.14f * options->faults * v_linearstep (-0.05f, -0.25f, shore_level));
}

VFloat
v_lava_add_crust (VLavaSample *sample, const OrrLavaCrustOptions *options, const VLavaTexels *texels,
                  const VLavaCrustState *state)
{
  VLavaCrust crust = add_plates (sample, options, texels, state);

  if (options->faults > 0)
    add_faults (sample, &crust, texels, state->shore_level, options->faults);
  add_sea (sample, options, &crust, texels, state->shore_level);
  return crust.plates.cell_value;
}

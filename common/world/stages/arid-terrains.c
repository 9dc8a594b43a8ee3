/* Dunes, wind streaks, strata and playas (arid-terrains.h). */
#include "world/stages/arid-terrains.h"
#include "shade/worley.h"
#include "world/antialias.h"

constexpr float DUNE_FREQUENCY = 16;         /* of the largest dunes, in crests per radian */
constexpr float BIOME_DUNE_FREQUENCY = 3.3f; /* of the dunes in the biome map */
constexpr float BELT_FREQUENCY = 4;          /* of the belts of dark and bright sand */
constexpr float WINDWARD_FRACTION = 0.68f;   /* of a dune's width; the rest is its steep slip face */
constexpr float POLYGON_FREQUENCY = 17;      /* of a playa's crust, in cells per radian */

/* The stream function of the prevailing wind, which blows along its contour lines. */
VECTOR VFloat
get_wind_stream (const VProvinceSample *sample)
{
  return sample->direction.y * 0.85f + sample->direction.x * 0.45f + sample->warp.x * 0.2f
         + sample->smooth_depth * 0.6f;
}

/* The height, −½..½, of dunes along the contour lines of STREAM, with FREQUENCY crests per radian. The phase
 * is offset by the angle of a 2D noise, so crests fork where that noise is zero (phasor noise). */
VECTOR VFloat
sample_dunes (const VProvinceSample *sample, VFloat stream, float frequency, guint32 seed)
{
  float weight = orr_get_detail_weight (sample->geometry, frequency * 1.2f);

  if (weight == 0)
    return v_splat (0);

  V3 p = v3_scale_uniform (sample->direction, frequency * 0.19f);
  VFloat real = v_sample_noise (p, seed) + 0.12f,
         imaginary = v_sample_noise ((V3){ p.z + 0.4f, p.x, p.y }, seed + 1);
  VFloat phase = v_fract (stream * frequency + v_atan2 (imaginary, real) + sample->bumps * 0.12f);
  VFloat profile = v_min (phase * (1 / WINDWARD_FRACTION), (1 - phase) * (1 / (1 - WINDWARD_FRACTION)));

  return (profile * (0.4f + 0.6f * profile) - 0.4f)
         * v_linearstep (0, 0.03f, real * real + imaginary * imaginary) * weight;
}

/* The phase, in turns, of the parallel, sinuous dunes of the biome map. */
VECTOR VFloat
get_regular_dune_phase (const VProvinceSample *sample)
{
  V3 p = sample->direction;

  return (0.8f * p.y + 0.5f * p.x + 0.05f * sample->warp.x) * BIOME_DUNE_FREQUENCY
         + 0.2f * v_sin (1.9f * (p.x - 0.6f * p.y) + 0.6f * p.z + 0.2f * sample->warp.y);
}

void
v_add_dunes (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat sand = v_smoothstep (0, 0.06f, sample->rough_depth) * amount;
  VFloat stream = get_wind_stream (sample);
  /* Sand is deep enough for the largest dunes only in some regions. */
  VFloat supply = v_smoothstep (-0.6f, 0.1f, sample->warp.y + sample->mottling * 0.4f);
  VFloat belts =
      v_min (sample_dunes (sample, stream, BELT_FREQUENCY, sample->seed + 4) * 3 - 0.15f, v_splat (0.3f))
      * sand;
  VFloat large = sample_dunes (sample, stream, DUNE_FREQUENCY, sample->seed) * supply * sand;
  VFloat small =
      sample_dunes (sample, stream + sample->warp.z * 0.12f, DUNE_FREQUENCY * 2.7f, sample->seed + 2)
      * (1 - 0.6f * supply) * sand;

  landscape->height += large * 0.17f + small * 0.045f;
  /* The belts are wide enough for a small sprite. */
  landscape->tone += belts * 0.3f;
  landscape->is_dune = sand > 0.5f * amount;
  landscape->is_slip_face = landscape->is_dune & (v_fract (get_regular_dune_phase (sample)) > 0.55f);
  landscape->shading += large * 0.22f + small * 0.12f - belts * 0.22f;
}

void
v_add_wind_streaks (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  VFloat stream = get_wind_stream (sample);
  VFloat streaks = v_provinces_sample_streaks (sample, stream + sample->bumps * 0.003f, 5, 5.5f);
  /* The highland is the source of the dark sand, and bright sand drifts across it. */
  VFloat dark_sand =
      v_smoothstep (0, 1.1f, streaks * 0.8f + 0.65f - sample->smooth_depth * 7 + sample->grain * 0.1f)
      * sample->lowland;
  VFloat drifts = v_smoothstep (0.1f, -0.7f, streaks * 0.6f + sample->gullies * 0.7f + sample->rise * 0.45f)
                  * (1 - sample->lowland);

  landscape->shading += (drifts * 0.5f - dark_sand * 0.42f - streaks * 0.055f) * amount;
  landscape->stain +=
      v_smoothstep (-0.1f, 0.75f, sample->warp.z * 0.9f + sample->mottling * 0.3f - streaks * 0.3f)
      * sample->lowland * (0.8f * amount);
}

/* A sample of a stack of layers. */
typedef struct
{
  VFloat offset; /* of the terraced surface from the even slope, in layers */
  VFloat tone;   /* −½..½ */
  VFloat accent; /* 0..1 */
  VFloat cliff;  /* 0..1: on the step between two layers */
} VLayerSample;

/* Samples the stack at POSITION, in layers. FREQUENCY is the number of layers per radian of the map; they
 * fade to their average as it approaches the resolution of GEOMETRY. */
VECTOR VLayerSample
sample_layers (const OrrRowGeometry *geometry, VFloat position, float frequency, guint32 seed)
{
  float weight = orr_get_detail_weight (geometry, frequency * 0.6f),
        cliff_half_width = CLAMP (frequency * geometry->spacing * 1.6f, 0.13f, 0.5f);
  VInt index = v_floor_int (position);
  VFloat fraction = position - v_to_float (index),
         step = v_smoothstep (0.5f - cliff_half_width, 0.5f + cliff_half_width, fraction);
  /* Dark and bright layers alternate, so that adjacent ones always differ. */
  VFloat sign = v_to_float (index & 1) * 2 - 1;
  VUint lower = v_hash (v_splat_uint (seed), index), upper = v_hash (v_splat_uint (seed), index + 1);
  VFloat tone = v_mix ((0.5f + v_from_byte (lower, 0)) * sign, (0.5f + v_from_byte (upper, 0)) * -sign, step)
                * (1 / 3.f);
  VFloat accent = v_mix (v_linearstep (0.55f, 0.8f, v_from_byte (lower, 1)),
                         v_linearstep (0.55f, 0.8f, v_from_byte (upper, 1)), step);

  return (VLayerSample){ (step - fraction) * weight, tone * weight, 0.3f + (accent - 0.3f) * weight,
                         step * (1 - step) * (4 * weight) };
}

void
v_add_strata (VLandscape *landscape, const VProvinceSample *sample, const OrrStrata *strata)
{
  constexpr float beds_per_layer = 3.3f;
  float frequency = strata->n_layers / strata->slope_width;
  /* The layers are slightly folded, so that a few of them also crop out on the plateau. */
  VFloat folding =
      sample->warp.y * 2 + sample->mottling * 0.6f + sample->bumps * 0.08f + sample->gullies * 0.15f;
  VFloat position = sample->rise * (strata->n_layers + folding), slope = v_linearstep (1, 0.9f, sample->rise);
  VLayerSample layers = sample_layers (sample->geometry, position, frequency, sample->seed),
               beds = sample_layers (sample->geometry, position * beds_per_layer, frequency * beds_per_layer,
                                     sample->seed + 1);
  VFloat exposure = (1 - sample->lowland) * (0.45f + 0.55f * slope) * strata->contrast;

  landscape->height += (layers.offset + beds.offset * (0.45f / beds_per_layer)) * (0.3f + 0.7f * slope)
                       * (strata->slope_height / strata->n_layers);
  landscape->tone += layers.tone * exposure * slope * 0.6f;
  landscape->shading += layers.tone * exposure * (1 - slope) * 0.6f;
  landscape->shading += beds.tone * exposure * 0.32f - layers.cliff * (0.04f + 0.22f * slope);
  landscape->accent += layers.accent * exposure * slope * 0.55f;
  landscape->stain += beds.accent * exposure * 0.2f;
}

void
v_add_playas (VLandscape *landscape, const VProvinceSample *sample, float amount)
{
  if (!v_any (sample->lowland > 0))
    return;

  VFloat weight = sample->lowland * amount;
  VFloat shore_distance = sample->rough_depth * 0.4f + sample->depth * 0.6f;
  VFloat mud =
      v_smoothstep (0.045f, -0.02f, shore_distance + sample->mottling * 0.04f + sample->grain * 0.014f);
  VLayerSample shorelines = sample_layers (sample->geometry, shore_distance * 70, 70, sample->seed + 2);
  VWorley polygons =
      v_sample_worley (v3_scale_uniform (sample->direction, POLYGON_FREQUENCY), sample->seed + 3);
  VFloat seams = v_get_line_coverage (polygons.f2_minus_f1 + sample->grain * 0.02f, v_splat (0.03f),
                                      sample->geometry->spacing * POLYGON_FREQUENCY * 1.5f)
                 * v_smoothstep (0.02f, 0.07f, shore_distance)
                 * orr_get_detail_weight (sample->geometry, POLYGON_FREQUENCY);

  landscape->tone -= mud * weight * 0.5f;
  landscape->shading +=
      (shorelines.tone * v_saturate (0.3f + sample->mottling) * 0.25f - seams * 0.09f) * weight;
  landscape->height += seams * weight * 0.008f;
}

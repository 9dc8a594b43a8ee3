/* Samples a terrain's field planes (world/field.h), and adds per-texel noise. terrain.h describes the members
 * of a sample. */
#include "world/antialias.h"
#include "world/stages/gullies.h"
#include "world/stages/terrain.h"

constexpr float LAPSE_RATE = 0.8f; /* the temperature drop from elevation 0 to 1 */

/* Like orr_fractal_limit_octaves(), but omits a last octave whose weight is too small to be worth its cost.
 */
static OrrFractal
limit_octaves (OrrFractal fractal, float spacing)
{
  const float min_weight = 0.3f;

  fractal = orr_fractal_limit_octaves (fractal, spacing);

  float n_whole = floorf (fractal.octaves);
  fractal.octaves = n_whole + MAX (fractal.octaves - n_whole - min_weight, 0) / (1 - min_weight);
  return fractal;
}

bool
orr_terrain_begin_row (OrrTerrainRow *terrain_row, const OrrTerrain *terrain, int width, int y,
                       OrrMapSet requested_maps, const OrrMapRow *row)
{
  const OrrWorldParams *params = &terrain->world.params;

  if (requested_maps & ORR_MAP_CLOUDS)
    orr_weather_fill_row (&terrain->weather, width, y, row);
  if (!(requested_maps & ~ORR_MAP_CLOUDS))
    return false;
  terrain_row->geometry = orr_get_row_geometry (width, y);
  terrain_row->rivers = (OrrRiverRow){ row->glow[0], row->glow[1], row->glow[2] };
  terrain_row->is_eroded = terrain->land_options.erosion > 0;
  terrain_row->drowning = terrain->land_options.drowning;
  terrain_row->valley_weight = orr_get_detail_weight (&terrain_row->geometry, 14);

  /* Eroded terrain takes its coarsest valleys from the field planes, and its finest ridges from the gullies.
   */
  float spacing = terrain_row->geometry.spacing,
        ridge_spacing = spacing * (terrain_row->is_eroded ? 1.55f : 1.3f);
  terrain_row->ridged_noise =
      limit_octaves (orr_fractal_new_keyed (params->seed, ORR_KEY_RIDGES, 17, 8, 0.62f), ridge_spacing);
  terrain_row->gullies = limit_octaves (
      orr_fractal_new_keyed (params->seed, ORR_KEY_GULLIES, terrain_row->is_eroded ? 46 : 17, 6, 0.7f),
      1.3f * spacing);
  terrain_row->patch_noise =
      limit_octaves (orr_fractal_new_keyed (params->seed, ORR_KEY_PATCH_NOISE, 23, 8, 0.82f), 1.2f * spacing);
  terrain_row->roughness = params->roughness;
  terrain_row->has_smooth_sea = false;
  orr_field_interpolate_rows (terrain->land, N_LAND_FIELDS, width, y, terrain_row->land);
  orr_field_interpolate_rows (terrain->climate, N_CLIMATE_FIELDS, width, y, terrain_row->climate);
  orr_rivers_rasterize_row (&terrain->rivers, &terrain_row->geometry, &terrain_row->rivers);
  return true;
}

/* Sums the octaves of FRACTAL twice: with its gain into SAMPLE->patch_noise, and with a lower gain into the
 * return value, which perturbs the coastline. */
VECTOR VFloat
add_patch_noise (const OrrFractal *fractal, VTerrainSample *sample)
{
  V3 p = v3_scale_uniform (sample->direction, fractal->frequency);
  VFloat coast_noise = {};
  float amplitude = 1, coast_amplitude = 1;

  for (int octave = 0; octave < fractal->octaves; octave++, p = v3_get_next_octave_position (p))
    {
      VFloat noise = v_sample_noise (p, fractal->seed + octave) * MIN (fractal->octaves - octave, 1);

      coast_noise += noise * coast_amplitude;
      sample->patch_noise += noise * amplitude;
      coast_amplitude *= 0.62f;
      amplitude *= fractal->gain;
    }
  return coast_noise;
}

/* Adds a ridged multifractal to SAMPLE->crest, and plain noise to SAMPLE->detail_noise. Each octave is
 * weighted and warped by the previous one, so that small ridges form on the slopes of large ones. The ridges
 * tend to follow the contour lines of FOLD. */
VECTOR void
add_ridged_noise (const OrrFractal *fractal, VTerrainSample *sample, VFloat fold)
{
  const float mean_ridge = 0.42f;
  V3 p = v3_scale_uniform (sample->direction, fractal->frequency);
  /* A radial offset by FOLD stretches the noise along FOLD's contours, like strata along a range. */
  VFloat radial_offset = fold;
  VFloat weight = v_splat (1);
  float amplitude = 1, detail_amplitude = 0.5f;

  for (int octave = 0; octave < fractal->octaves; octave++)
    {
      float fade = MIN (fractal->octaves - octave, 1);
      VFloat noise = v_sample_noise (v3_scale (p, 1 + radial_offset), fractal->seed + octave),
             ridge = v_square (v_max_zero (1 - v_abs (noise) * 1.35f));

      sample->crest += (ridge - mean_ridge) * weight * (amplitude * fade * (octave ? 1 : 0.7f));
      sample->detail_noise += noise * (detail_amplitude * fade);
      weight = v_mix (weight, 0.35f + ridge, v_splat (0.7f));
      radial_offset *= 0.72f;
      amplitude *= octave < 3 ? fractal->gain : 0.53f;
      detail_amplitude *= octave < 3 ? 1 : 0.88f;
      p = v3_get_next_octave_position ((V3){ p.x + noise * 0.12f, p.y - noise * 0.1f, p.z });
    }
}

/* The crest of eroded terrain with the gradient UPHILL, at column X. Sets SAMPLE->slope. */
VECTOR VFloat
get_eroded_crest (const OrrTerrainRow *terrain_row, int x, V3 uphill, VTerrainSample *sample)
{
  VFloat steepness = v_select_or_zero (sample->land > 0, v_sqrt (v3_dot (uphill, uphill)));
  /* The distance from the streams gives V-shaped valleys and sharp divides at any map size. */
  VFloat crest = (0.22f - v_load (terrain_row->rivers.proximity + x)) * (terrain_row->valley_weight * 0.9f)
                 + (0.35f - sample->valley) * 0.4f;

  sample->slope = steepness / (0.8f + steepness);

  /* Plains have no gullies. Gentle slopes steer them as firmly as steep ones. */
  VFloat depth = v_linearstep (0.42f, 0.65f, sample->slope + sample->ranges * 0.7f)
                 * (0.17f + sample->slope * 0.3f + sample->ranges * 0.35f);
  if (v_any (depth > 0))
    crest += v_sample_gullies (&terrain_row->gullies, sample->direction,
                               v3_scale (uphill, 1.6f / (0.15f + steepness)))
             * depth;
  return crest;
}

/* Replaces most of SAMPLE->crest with erosion noise (gullies.h): on all eroded land, and otherwise in
 * mountain ranges. SAMPLE is at column X, with the field taps TAPS. */
VECTOR void
add_gullies (const OrrTerrainRow *terrain_row, int x, const VFieldTaps *taps, VTerrainSample *sample)
{
  VFloat weight = v_select_or_zero (
      sample->land > 0, terrain_row->is_eroded ? v_splat (1) : v_linearstep (0.1f, 0.35f, sample->ranges));

  if (!v_any (weight > 0))
    return;

  V3 p = sample->direction,
     east = v3_scale_uniform ((V3){ p.z, v_splat (0), -p.x }, 1 / terrain_row->geometry.cos_latitude);
  V3 uphill =
      v3_add (v3_scale (east, v_field_sample (&terrain_row->land[LAND_UPHILL_EAST], taps)),
              v3_scale (v3_cross (p, east), v_field_sample (&terrain_row->land[LAND_UPHILL_NORTH], taps)));

  if (terrain_row->is_eroded)
    sample->crest += (get_eroded_crest (terrain_row, x, uphill, sample) - sample->crest * 0.5f) * weight;
  else
    sample->crest +=
        (v_sample_gullies (&terrain_row->gullies, p, uphill) * 0.7f + 0.08f - sample->crest * 0.65f) * weight;
}

/* Sets the elevation and the river masks of SAMPLE, which is at column X. Also flattens an uneroded crest
 * near rivers, and lowers its temperature by the lapse rate. */
VECTOR void
compute_elevation (const OrrTerrainRow *terrain_row, int x, const VFieldTaps *taps, VTerrainSample *sample)
{
  const float bank_fraction =
      (RIVER_BANK_RADIUS - MAX_RIVER_WIDTH / 2) / (RIVER_VALLEY_RADIUS - MAX_RIVER_WIDTH / 2);
  VFloat proximity = v_load (terrain_row->rivers.proximity + x);
  VFloat river_proximity =
      v_ease (terrain_row->is_eroded ? v_linearstep (1 - bank_fraction, 1, proximity) : proximity);
  VFloat ridge_amplitude =
      (terrain_row->is_eroded
           ? 0.003f + sample->slope * 0.045f + sample->ranges * (0.03f + sample->ranges * 0.06f)
           : 0.008f + v_max_zero (-sample->soil) * 0.02f + sample->ranges * (0.06f + sample->ranges * 0.11f))
      * (0.4f + 0.6f * v_linearstep (-0.15f, 0.1f, sample->temperature)) * (1 - 0.6f * sample->valley)
      * (0.2f + 1.6f * terrain_row->roughness);
  VFloat elevation =
      v_max_zero (v_field_sample (&terrain_row->land[LAND_ELEVATION], taps)
                  + ridge_amplitude * (sample->crest + (terrain_row->is_eroded ? 0.7f : 0.35f)));
  VFloat coastal_slope = v_linearstep (0, 0.1f, sample->coast_level);

  /* The elevation falls to 0 at every coast, but a river keeps its own elevation until it reaches the sea. */
  sample->elevation =
      v_mix (elevation * coastal_slope,
             v_select_or_zero (sample->coast_level > 0, v_load (terrain_row->rivers.elevation + x)),
             river_proximity);
  if (!terrain_row->is_eroded)
    sample->crest *= 1 - river_proximity;
  sample->river_proximity = river_proximity;
  sample->river = v_load (terrain_row->rivers.coverage + x);
  sample->temperature -= sample->elevation * LAPSE_RATE;
}

VTerrainSample
v_terrain_sample (const OrrTerrainRow *terrain_row, int x, float freezing_temperature)
{
  VFieldTaps taps = v_field_get_taps (terrain_row->geometry.width, x);
  VTerrainSample sample = {
    .direction = v_get_texel_directions (&terrain_row->geometry, x),
    .coast_level = v_field_sample (&terrain_row->land[LAND_COAST_LEVEL], &taps),
    .temperature = v_field_sample (&terrain_row->climate[CLIMATE_TEMPERATURE], &taps),
    .precipitation = v_field_sample (&terrain_row->climate[CLIMATE_PRECIPITATION], &taps),
    .soil = v_field_sample (&terrain_row->climate[CLIMATE_SOIL], &taps),
    .population = v_field_sample (&terrain_row->climate[CLIMATE_POPULATION], &taps),
  };
  VFloat near_land = v_linearstep (OPEN_SEA_LEVEL, OPEN_SEA_LEVEL * 0.7f, sample.coast_level);
  VFloat detail_weight = v_max (
      near_land, v_linearstep (freezing_temperature, freezing_temperature - 0.05f, sample.temperature));

  if (!v_any (detail_weight > 0))
    return sample;

  VFloat coast_noise = add_patch_noise (&terrain_row->patch_noise, &sample);
  VFloat coast_amplitude =
      (0.022f + 0.09f * v_square (v_field_sample (&terrain_row->land[LAND_JAGGEDNESS], &taps)))
      * (0.2f + 1.6f * terrain_row->roughness);
  sample.ranges = v_field_sample (&terrain_row->land[LAND_RANGES], &taps) * near_land;

  VFloat ridge_weight = terrain_row->has_smooth_sea ? near_land : detail_weight;
  if (v_any (ridge_weight > 0))
    add_ridged_noise (&terrain_row->ridged_noise, &sample, sample.ranges * 0.07f + sample.soil * 0.07f);
  sample.patch_noise *= detail_weight;
  sample.detail_noise *= ridge_weight;
  sample.crest *= ridge_weight;
  sample.valley = v_field_sample (&terrain_row->land[LAND_VALLEY], &taps) * near_land;

  sample.coast_level += (coast_noise + sample.crest * 0.6f) * coast_amplitude * near_land;
  /* The sea enters the valleys. */
  sample.coast_level -= v_square (v_load (terrain_row->rivers.proximity + x)) * sample.valley
                        * (terrain_row->drowning * terrain_row->valley_weight * 0.2f);
  sample.land =
      v_saturate (0.5f
                  + sample.coast_level
                        / ((0.8f + 70 * coast_amplitude) * MIN (terrain_row->geometry.spacing, 0.02f)))
      * near_land;
  add_gullies (terrain_row, x, &taps, &sample);
  compute_elevation (terrain_row, x, &taps, &sample);
  return sample;
}

#include "world/stages/airless-features.h"
#include "shade/worley.h"
#include "world/antialias.h"

constexpr float RING_EXTENT = 4.2f; /* the radius of the outermost ring, in units of the innermost */

/* Adds a bright central plain, and broken concentric scarps around it. */
VECTOR void
add_basin_rings (VAirlessSample *sample, const OrrAirlessFeatures *features, const OrrRowGeometry *geometry,
                 V3 p, VFloat broad_noise, VFloat detail_noise)
{
  VFloat distance = v_cap_get_coords (&features->basin, p).distance * (1 + 0.05f * broad_noise);
  VFloat weight = v_smoothstep (RING_EXTENT, 2, distance) * features->basin_rings;

  if (!v_any (weight > 0))
    return;

  VFloat phase = v_sqrt (distance) * 5.5f + 0.035f * detail_noise;
  VFloat continuity = v_smoothstep (
      -0.3f, 0.2f, v_sample_noise (v3_scale (p, 2.2f + v_floor (phase) * 0.37f), features->seed));
  VFloat scarp = v_square (0.5f - 0.5f * v_cos (phase)) * continuity * v_smoothstep (0.8f, 1.2f, distance)
                 * weight * orr_get_detail_weight (geometry, 2 / features->basin.radius);
  VFloat plain = v_smoothstep (1.35f, 0.6f, distance + 0.2f * detail_noise) * weight;

  sample->height += 0.075f * scarp - 0.05f * plain;
  sample->brightness += 0.27f * scarp + 0.42f * plain;
  sample->is_trough |= plain > 0.5f;
}

/* Adds grabens: flat-floored troughs, where noise that is stretched along the fault planes is low. */
VECTOR void
add_faults (VAirlessSample *sample, const OrrAirlessFeatures *features, const OrrRowGeometry *geometry, V3 p,
            VFloat broad_noise, VFloat detail_noise)
{
  float frequency = features->fault_frequency;
  VFloat offset = v3_dot_uniform (p, features->fault_normal) + 0.035f * broad_noise + 0.004f * detail_noise;
  VFloat belt =
      v_smoothstep (1.3f * features->fault_belt_width, 0.4f * features->fault_belt_width, v_abs (offset));

  if (!v_any (belt > 0))
    return;

  V3 stretched =
      v3_add (v3_scale_uniform (p, 0.9f), v3_scale (v3_splat (features->fault_normal), offset * frequency));
  float amount = features->faults * orr_get_detail_weight (geometry, frequency);
  VFloat level = v_sample_noise (stretched, features->seed + 1) * 0.9f + 0.5f - 0.55f * belt;
  VFloat trough = v_smoothstep (0.12f, -0.22f, level) * v_min (belt * 4, v_splat (1)) * amount;

  sample->height -= trough * (1.4f / MAX (frequency, 5));
  sample->brightness += 0.9f * trough * (amount - trough) - 0.2f * trough;
  sample->is_trough |= trough > (frequency < 10 ? 0.5f : 2);
}

/* Adds angular blocks of three sizes. Smaller ones fill the gaps between larger ones. */
VECTOR void
add_rubble (VAirlessSample *sample, const OrrAirlessFeatures *features, const OrrRowGeometry *geometry, V3 p,
            VFloat broad_noise, VFloat detail_noise)
{
  VFloat uncovered = v_splat (features->rubble);
  V3 position = v3_add (p, v3_scale (p, 0.012f * detail_noise));

  for (int octave = 0; octave < 3; octave++)
    {
      float frequency = octave == 0 ? 4.2f : octave == 1 ? 10 : 25;
      float detail = orr_get_detail_weight (geometry, 1.5f * frequency);

      if (detail == 0)
        break;

      VWorley cells = v_sample_worley (v3_scale_uniform (position, frequency), features->seed + 2 + octave);
      VFloat is_present = v_saturate ((0.3f + 0.22f * octave + 0.3f * broad_noise - cells.cell_value) * 12);
      VFloat block = v_smoothstep (0.02f, 0.3f, cells.f2_minus_f1) * is_present * uncovered * detail;
      VFloat gap = v_smoothstep (0.14f, 0, cells.f2_minus_f1) * is_present * uncovered * detail;
      VFloat tone = cells.cell_value * 17 - v_floor (cells.cell_value * 17);

      sample->height += block * (1.1f - cells.f1) * (1.1f / frequency);
      sample->brightness += block * (0.36f * tone - 0.08f) - 0.16f * gap;
      if (octave == 0)
        sample->is_trough |= block > 0.3f;
      uncovered -= 0.85f * block;
    }
}

VAirlessSample
v_airless_features_sample (const OrrAirlessFeatures *features, const OrrRowGeometry *geometry, V3 p,
                           VFloat broad_noise, VFloat detail_noise, VFloat crater_height)
{
  VAirlessSample sample = {};

  if (features->basin_rings > 0)
    add_basin_rings (&sample, features, geometry, p, broad_noise, detail_noise);
  if (features->faults > 0)
    add_faults (&sample, features, geometry, p, broad_noise, detail_noise);
  if (features->rubble > 0)
    add_rubble (&sample, features, geometry, p, broad_noise, detail_noise);
  if (features->dark_fraction > 0)
    {
      /* The edge of a small deposit has a small range of cosines, so its noise is scaled down with it. */
      float edge_width = 0.9f * sqrtf (features->dark_fraction);
      VFloat level =
          (v3_dot_uniform (p, features->dark_center) - (1 - 2 * features->dark_fraction)) / edge_width;

      sample.darkness = v_smoothstep (
          -0.3f, 0.4f, level + 0.3f * broad_noise + 0.22f * detail_noise - 1.5f * crater_height);
    }
  return sample;
}

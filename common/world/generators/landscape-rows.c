/* Generates the map rows of the arid and ice-shell generators (landscape.h). */
#include "world/generators/landscape.h"
#include "world/stages/arid-terrains.h"
#include "world/stages/icy-terrains.h"

constexpr float LOWLAND_HEIGHT = 0.25f;
constexpr float MAX_EMISSION = 0.45f; /* of the fractures */

/* All features at a vector of texels, from which the maps are computed. */
typedef struct
{
  VProvinceSample provinces;
  VLandscape surface;
  VFractureSample fractures;
  VFloat resurfacing;  /* 0..1: the ground is younger than most craters */
  VFloat submersion;   /* the distance from the shore into a lake, in radians; negative on land */
  VFloat water, frost; /* coverage */
} VLandscapeTexels;

/* The two provinces, without landforms. */
VECTOR VLandscape
get_base_surface (const float *tunings, const VProvinceSample *sample)
{
  VFloat highland = 1 - sample->lowland;
  VFloat ridges = (sample->gullies + sample->crest * (0.8f - 0.6f * tunings[TUNING_EROSION]))
                  * v_smoothstep (0, -0.04f, sample->rough_depth) * (0.4f + sample->ranges)
                  * tunings[TUNING_MOUNTAINS];
  VFloat mottling = sample->mottling + sample->bumps * 0.14f;
  VFloat walls =
      sample->rise * (1 - sample->rise) * v_saturate (0.35f + sample->warp.z - sample->mottling * 0.6f);
  VFloat outcrops = v_smoothstep (0.3f, 0.7f,
                                  v_max (sample->ranges * 0.95f, walls * 2.2f) + sample->gullies * 0.36f
                                      + sample->crest * 0.14f + sample->grain * 0.12f)
                    * tunings[TUNING_OUTCROPS];
  VFloat highland_tone =
      tunings[TUNING_HIGHLAND_TONE] + mottling * (0.5f * tunings[TUNING_MOTTLING])
      + v_smoothstep (1, 0.55f, sample->rise - sample->gullies * 0.25f) * tunings[TUNING_SLOPE_TONE];
  VFloat fringe = v_bell (v_square ((sample->rough_depth + 0.03f + mottling * 0.05f) * 7));
  VFloat spill = v_smoothstep (-0.2f, 0.06f,
                               sample->rough_depth + sample->warp.x * 0.25f + sample->grain * 0.05f
                                   + mottling * 0.06f - ridges * 0.2f)
                 * v_linearstep (-0.4f, -0.1f, sample->depth) * tunings[TUNING_SPILL];

  return (VLandscape){
    .tone = v_mix (highland_tone * (1 - outcrops), tunings[TUNING_LOWLAND_TONE] + mottling * 0.1f,
                   v_max (sample->lowland, spill)),
    .shading =
        sample->grain * (0.035f + 0.02f * highland) - ridges * 0.1f - sample->gullies * highland * 0.08f,
    .accent = v_smoothstep (-0.7f, 0.8f, mottling + sample->grain * 0.3f)
                  * v_smoothstep (0, 0.04f, sample->rough_depth) * tunings[TUNING_LOWLAND_ACCENT]
              + fringe * tunings[TUNING_BORDER_ACCENT],
    .height = LOWLAND_HEIGHT + sample->rise * tunings[TUNING_SLOPE_HEIGHT] + ridges * 0.17f
              + sample->ranges * (0.4f * tunings[TUNING_MOUNTAINS])
              + sample->bumps * (0.008f + 0.008f * highland),
  };
}

/* Adds to SURFACE each landform whose tuning is not 0. */
VECTOR void
add_landforms (VLandscape *surface, const LandscapeWorld *landscape, const VProvinceSample *sample)
{
  static const struct
  {
    int tuning;
    void (*add) (VLandscape *, const VProvinceSample *, float amount);
  } stages[] = {
    { TUNING_DUNES, v_add_dunes },           { TUNING_WIND_STREAKS, v_add_wind_streaks },
    { TUNING_PLAYAS, v_add_playas },         { TUNING_CHAOS, v_add_chaos },
    { TUNING_DIMPLES, v_add_dimples },       { TUNING_CONVECTION_CELLS, v_add_convection_cells },
    { TUNING_FLOW_LINES, v_add_flow_lines }, { TUNING_GEYSER_FANS, v_add_geyser_fans },
  };
  const float *tunings = landscape->world.params.tunings;

  if (tunings[TUNING_STRATA] >= 1)
    v_add_strata (surface, sample,
                  &(OrrStrata){ roundf (tunings[TUNING_STRATA]), tunings[TUNING_SLOPE_WIDTH],
                                tunings[TUNING_SLOPE_HEIGHT], tunings[TUNING_STRATA_CONTRAST] });
  if (tunings[TUNING_GROOVES] > 0)
    v_add_groove_lanes (surface, sample, &landscape->lineae, tunings[TUNING_GROOVES]);
  for (gsize i = 0; i < G_N_ELEMENTS (stages); i++)
    if (tunings[stages[i].tuning] > 0)
      stages[i].add (surface, sample, tunings[stages[i].tuning]);
  if (tunings[TUNING_LINEAE] > 0)
    v_add_lineae (surface, sample, &landscape->lineae,
                  (1 - v_smoothstep (0, 0.06f, sample->rough_depth) * 0.6f) * tunings[TUNING_LINEAE]);
}

/* Adds the fractures to SURFACE, and returns their visible cracks and stain. Plains of soft ice erase them.
 */
VECTOR VFractureSample
add_fractures (VLandscape *surface, const LandscapeWorld *landscape, const VProvinceSample *sample)
{
  const float *tunings = landscape->world.params.tunings;
  V3 warp =
      v3_add (v3_scale_uniform (sample->warp, 0.06f),
              v3_scale_uniform ((V3){ sample->mottling, sample->bumps * 0.3f, -sample->mottling }, 0.007f));
  VFractureSample fractures =
      v_fractures_sample (&landscape->fractures, v3_add (sample->direction, warp), sample->geometry->spacing);
  VFloat exposure =
      1
      - sample->lowland
            * MAX (MIN (2 * tunings[TUNING_CONVECTION_CELLS], 1), tunings[TUNING_GEYSER_FANS] * 0.8f);
  VFloat stain = exposure * tunings[TUNING_FRACTURE_STAIN];

  surface->stain += v_min (fractures.stain, v_splat (1)) * stain * 0.9f;
  surface->stain +=
      (fractures.stain * sample->grain * 0.5f + fractures.crack * 0.2f - fractures.ridge * 0.15f) * stain;
  surface->shading += (fractures.ridge * 0.1f - fractures.crack * 0.15f) * exposure;
  surface->height += fractures.height * exposure * (8 + sample->grain * 2);
  return (VFractureSample){ .crack = fractures.crack * exposure, .stain = fractures.stain * stain };
}

/* Adds to SURFACE an equatorial belt of dark deposits, which collect in CRATERS and leave their rims bare.
 * EXTENT is in 0..1. */
VECTOR void
add_deposits (VLandscape *surface, const VProvinceSample *sample, const VCraterSample *craters, float extent)
{
  if (extent == 0)
    return;

  VFloat excess = extent * 0.6f - v_abs (sample->direction.y + 0.2f + sample->warp.y * 0.2f)
                  - sample->mottling * 0.36f + sample->bumps * 0.09f + sample->grain * 0.05f
                  - craters->height * 0.6f - craters->rim * 0.06f;

  surface->tone -= v_smoothstep (-0.4f, 0.1f, excess) * (1 - sample->lowland) * 0.3f;
  surface->accent += v_smoothstep (-0.1f, 0.14f, excess) * (1 - sample->lowland)
                     * (0.88f + sample->grain * 0.11f + sample->crest * 0.08f - craters->rim * 0.2f);
}

/* Adds CRATERS to SURFACE. Even the youngest is erased where RESURFACING is 1. */
VECTOR void
add_craters (VLandscape *surface, const float *tunings, const VCraterSample *craters, VFloat resurfacing)
{
  VFloat visibility = 1 - resurfacing;
  float ejecta_contrast = tunings[TUNING_RAYED_CRATERS] > 0 ? 0.7f : 0.2f;

  surface->height += craters->height * visibility * 0.6f;
  surface->shading += (craters->brightness * ejecta_contrast - craters->floor * 0.04f) * visibility;
  surface->stain -= craters->brightness * surface->accent * 0.7f;
}

/* The coverage, 0..1, of the polar frost. On ice it is a thin veil with a diffuse edge. */
VECTOR VFloat
get_frost_coverage (const OrrWorldParams *params, const VProvinceSample *sample, VFloat height)
{
  VFloat excess = fabsf (sample->geometry->sin_latitude) - 0.55f - 0.8f * (float) params->temperature
                  + sample->mottling * 0.07f + sample->grain * 0.025f + (height - LOWLAND_HEIGHT) * 0.15f;

  return is_icy (params) ? v_smoothstep (-0.2f, 0.25f, excess) * 0.6f : v_smoothstep (-0.02f, 0.02f, excess);
}

/* Covers SURFACE as the moisture requires: ice with patches of snow, and the lowest dry ground with the
 * accent color, which depicts vegetation or brine. */
VECTOR void
add_moisture (VLandscape *surface, const LandscapeWorld *landscape, const VProvinceSample *sample)
{
  const OrrWorldParams *params = &landscape->world.params;

  if (is_icy (params))
    surface->tone += ((float) params->moisture - 0.5f) * (0.3f + sample->mottling * 0.2f);
  else
    {
      VFloat excess =
          sample->rough_depth + sample->grain * 0.006f + sample->bumps * 0.004f - landscape->wet_depth;

      surface->accent = v_max (surface->accent, v_smoothstep (-0.006f, 0.006f, excess) * 0.34f
                                                    + v_smoothstep (-0.045f, 0.04f, excess) * 0.66f);
      surface->shading +=
          v_smoothstep (-0.01f, 0.02f, excess) * (sample->mottling * 0.14f + sample->grain * 0.05f)
          - v_smoothstep (0.015f, 0.08f, excess) * 0.25f;
    }
}

/* Samples all features at column X. CAP_INDEX indexes the craters for the row. */
VECTOR VLandscapeTexels
sample_landscape (const LandscapeWorld *landscape, const OrrProvinceRow *province_row,
                  const OrrCapRowIndex *cap_index, int x)
{
  const float *tunings = landscape->world.params.tunings;
  VLandscapeTexels texels = { .provinces = v_provinces_sample (province_row, x) };
  const VProvinceSample *sample = &texels.provinces;

  /* Grooves are nearly as old as the highland. */
  texels.resurfacing =
      v_smoothstep (-0.04f, 0.01f, sample->rough_depth) * (1 - 0.7f * tunings[TUNING_GROOVES]);

  VCraterSample craters =
      v_craters_sample (&landscape->craters, cap_index, x, sample->direction, texels.resurfacing);

  texels.surface = get_base_surface (tunings, sample);
  add_landforms (&texels.surface, landscape, sample);
  texels.fractures = add_fractures (&texels.surface, landscape, sample);
  add_deposits (&texels.surface, sample, &craters, tunings[TUNING_DEPOSITS]);
  add_craters (&texels.surface, tunings, &craters, texels.resurfacing);
  add_moisture (&texels.surface, landscape, sample);
  texels.frost = get_frost_coverage (&landscape->world.params, sample, texels.surface.height);
  texels.submersion = sample->rough_depth - landscape->water_depth;
  texels.water = v_saturate (0.5f + texels.submersion * (0.5f / sample->geometry->spacing));
  return texels;
}

/* The surface color, in gamma 2. */
VECTOR VRgb
compute_color (const LandscapeWorld *landscape, const VLandscapeTexels *texels)
{
  const VLandscape *surface = &texels->surface;
  VRgb ground = color_ramp_sample_gamma2 (&landscape->ramp, surface->tone + surface->shading);
  VRgb accent = rgb_scale_uniform (landscape->accent, v_max_zero (1 + surface->shading * 1.1f));
  VRgb water =
      rgb_scale_uniform (landscape->water, 0.8f + 0.7f * v_linearstep (0.03f, 0, texels->submersion));

  ground = rgb_mix (ground, accent, v_saturate (surface->accent + surface->stain));
  return mix_gamma2 (rgb_mix (ground, water, texels->water), landscape->frost, texels->frost);
}

/* The biome index. IS_IN_CRATER marks the lanes that are inside the crater mask. */
VECTOR VFloat
get_biome (const LandscapeWorld *landscape, const VLandscapeTexels *texels, VInt is_in_crater)
{
  VFloat tone_index = (texels->surface.tone - landscape->first_tone) / landscape->tone_step;
  VFloat biome = select_biome (v_clamp (v_floor (tone_index + 0.5f), 0, N_TONES - 1), BIOME_ACCENT,
                               texels->surface.accent > 0.4f);

  /* Stripes are drawn narrower than their stain, or else they would merge. */
  float min_stain = landscape->world.params.tunings[TUNING_STRIPES] > 0 ? 0.33f : 0.14f;

  biome = select_biome (biome, BIOME_DEPRESSION, is_in_crater & (texels->resurfacing < 0.5f));
  if (landscape->has_dune_relief)
    {
      float sand_index = (landscape->world.params.tunings[TUNING_LOWLAND_TONE] - landscape->first_tone)
                         / landscape->tone_step;

      biome =
          select_biome (biome, CLAMP ((int) (sand_index + 0.5f), 0, N_TONES - 1), texels->surface.is_dune);
      biome = select_biome (biome, BIOME_DEPRESSION, texels->surface.is_slip_face);
    }
  if (landscape->has_canyons)
    biome = select_biome (biome, BIOME_DEPRESSION, texels->provinces.rise < 0.75f);
  if (is_icy (&landscape->world.params))
    biome = select_biome (biome, BIOME_FRACTURE, texels->fractures.stain > min_stain);
  biome = select_biome (biome, BIOME_WATER, texels->water > 0.5f);
  return select_biome (biome, BIOME_FROST, texels->frost > 0.5f);
}

void
orr_landscape_fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps,
                        const OrrMapRow *row)
{
  const LandscapeWorld *landscape = (const LandscapeWorld *) world;
  OrrProvinceRow province_row;
  OrrCapRowIndex cap_index, mask_index;

  if ((requested_maps & ORR_MAP_CLOUDS) && landscape->dust_storm.fields)
    orr_dust_storm_fill_row (&landscape->dust_storm, width, y, row);
  else if (requested_maps & ORR_MAP_CLOUDS)
    orr_weather_fill_row (&landscape->weather, width, y, row);
  if (!(requested_maps & ~ORR_MAP_CLOUDS))
    return;
  orr_province_row_init (&province_row, &landscape->provinces, width, y);
  orr_cap_row_index_init (&cap_index, landscape->craters.caps, landscape->craters.n_large_craters, width, y);
  orr_cap_row_index_init (&mask_index, landscape->crater_mask.caps, landscape->crater_mask.n_caps, width, y);
  ORR_EACH_COLUMN (x, row, width)
    {
      VLandscapeTexels texels = sample_landscape (landscape, &province_row, &cap_index, x);
      VInt is_in_crater =
          v_crater_mask_contains (&landscape->crater_mask, &mask_index, x, texels.provinces.direction);

      rgb_store_planes (row->surface, x, gamma2_to_linear (compute_color (landscape, &texels)));
      rgb_store_planes (
          row->glow, x,
          rgb_scale_uniform (landscape->glow, v_square (texels.fractures.crack) * MAX_EMISSION));
      v_store (row->height + x,
               v_saturate (v_mix (texels.surface.height, v_splat (LOWLAND_HEIGHT), texels.water)));
      v_store (row->specular + x, texels.water * (1 - texels.frost));
      v_store (row->biome + x, get_biome (landscape, &texels, is_in_crater));
    }
}

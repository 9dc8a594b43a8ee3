/* Colors a gas giant's advected texels: bands, ovals, polar hoods, high clouds and thermal emission. Only
 * banded-world.c includes this file. vortices.h defines tones. */
#pragma once

#include "shade/noise.h"
#include "world/field.h"
#include "world/stages/banded-world.h"

constexpr int N_BAND_BIOMES = 4; /* the number of levels to which the biome map quantizes the tone */

/* The first N_BAND_BIOMES biomes are the bands, from dark to light. */
enum : int
{
  BIOME_STORM = N_BAND_BIOMES,
  BIOME_POLE,
  BIOME_CIRRUS
};

/* An OrrBandSample for each lane. */
typedef struct
{
  VFloat tone, hue_bias, turbulence, jet;
} VBandSample;

static_assert (sizeof (OrrBandSample) == 4 * sizeof (float), "sample_bands() gathers four words");

/* Interpolates the band profile linearly at LATITUDE_TURNS, which is −¼ at the south pole and ¼ at the north
 * pole. */
VECTOR VBandSample
sample_bands (const OrrBandedWorld *giant, VFloat latitude_turns)
{
  VFloat position = v_clamp ((latitude_turns * 2 + 0.5f) * PROFILE_SIZE - 0.5f, 0, PROFILE_SIZE - 1.01f),
         t = v_fract (position);
  VQuad below = v_gather_quad (giant->belts.profile, v_truncate (position) * 4),
        above = v_gather_quad (giant->belts.profile + 1, v_truncate (position) * 4);

#define INTERPOLATE(i) v_mix ((VFloat) below.word[i], (VFloat) above.word[i], t)
  return (VBandSample) { INTERPOLATE (0), INTERPOLATE (1), INTERPOLATE (2), INTERPOLATE (3) };
#undef INTERPOLATE
}

/* What is known about a vector of texels besides their fully advected direction. */
typedef struct
{
  V3 upper_position; /* of the high clouds, which only the small eddies advect */
  VOvalSample ovals;
  VFloat color_noise;    /* about −1..1 */
  VFloat cirrus_density; /* positive where there is cirrus */
} VBandTexel;

/* The cloud textures, limited to the resolution of a map. */
typedef struct
{
  OrrFractal streaks, cumulus, mottling, cirrus;
} BandFractals;

/* SPACING is the angle between the map's rows. */
static inline BandFractals
get_band_fractals (const OrrBandedWorld *giant, float spacing)
{
  const float *tunings = giant->world.params.tunings;
  /* Stirring compresses the textures that it advects. */
  float advected_spacing = spacing * (1 + 3.4f * tunings[TUNING_STIRRING]);

  return (BandFractals) {
    orr_fractal_limit_octaves ((OrrFractal) { giant->seed + 20, 6, 4, 0.75f }, advected_spacing * 2.5f),
    orr_fractal_limit_octaves ((OrrFractal) { giant->seed + 30, 60, 5, 0.85f }, spacing * 1.5f),
    orr_fractal_limit_octaves (
        (OrrFractal) { giant->seed + 40, 1.3f, tunings[TUNING_MOTTLING] > 0 ? 3 : 0, 0.65f },
        advected_spacing * 4),
    orr_fractal_limit_octaves ((OrrFractal) { giant->seed + 50, 17, 4, 0.65f }, spacing * 1.5f),
  };
}

/* The density, 0..1, at P of a storm with a round head and a tail that thins out eastwards. WIDTH scales its
 * extent. */
VECTOR VFloat
get_outbreak_density (const OrrBandedWorld *giant, V3 p, float width)
{
  constexpr float HEAD_RADIUS = 0.033f; /* turns */
  VFloat east = v_fract (v_atan2 (p.x, p.z) - giant->outbreak_longitude + 0.1f) - 0.1f;
  VFloat north =
      v_asin (p.y) - giant->outbreak_latitude + 0.005f * v_sin (east * 11) * v_saturate (east * 10);

  return v_bell ((v_square (north) + v_square (0.7f * v_max_zero (-east)))
                 / v_square (HEAD_RADIUS * width * (1 - 0.6f * v_max_zero (east))))
         * v_linearstep (0.9f, -0.1f, east) * giant->world.params.tunings[TUNING_OUTBREAK];
}

/* The opacity of the cirrus at TEXEL. */
VECTOR VFloat
get_cirrus_opacity (const BandFractals *fractals, const VBandTexel *texel)
{
  constexpr float MIN_DENSITY = -0.3f;
  V3 p = texel->upper_position;

  if (!v_any (texel->cirrus_density > MIN_DENSITY))
    return v_splat (0);

  /* The wind shear slants the filaments. */
  V3 sheared = v3_rotate_east (p, 0.6f * v_abs (p.y));
  VFloat filaments = v_sample_fractal (&fractals->cirrus, (V3) { sheared.x * 0.2f, p.y, sheared.z * 0.2f });
  return v_square (v_linearstep (-0.25f, 0.75f, texel->cirrus_density + 0.42f * filaments))
         * v_linearstep (MIN_DENSITY, 0, texel->cirrus_density);
}

/* A polar hood: its opacity, and a tone offset for its dark collar and its central eye. */
typedef struct
{
  VFloat opacity, tone_offset;
} VHoodSample;

/* Samples the hood at P. *LATITUDE, that of the bands in turns, is displaced by the wave that makes the
 * outline a hexagon. */
VECTOR VHoodSample
sample_hood (const float *tunings, V3 p, VFloat *latitude)
{
  float hexagon = tunings[TUNING_HEXAGON], edge_width = orr_mix (0.3f, 0.05f, hexagon);
  VFloat colatitude = 0.25f - v_abs (v_asin (p.y)),
         distance = colatitude * (360 / MAX (tunings[TUNING_HOOD], 1));
  VFloat wave =
      0.055f * hexagon * v_cos (6 * v_atan2 (p.x, p.z)) * v_bell (v_square ((distance - 1.1f) * 1.1f));

  *latitude -= v_flip_sign (colatitude * wave, *latitude);
  distance *= 1 + wave;
  return (VHoodSample) {
    v_smoothstep (1 + edge_width, 1 - edge_width, distance),
    -0.13f * v_bell (v_square ((distance - 1 - 0.7f * edge_width) / (1.2f * edge_width + 0.04f)))
        + (0.15f - 0.55f * hexagon) * v_smoothstep (0.2f, 0.06f, distance)
  };
}

/* Writes the maps at column X of ROW. P is the fully advected direction of TEXEL. */
VECTOR void
store_band_texels (const OrrBandedWorld *giant, const BandFractals *fractals, V3 p, const VBandTexel *texel,
                   OrrMapSet requested_maps, const OrrMapRow *row, int x)
{
  const float *tunings = giant->world.params.tunings;
  float roughness = giant->world.params.roughness, contrast = tunings[TUNING_BAND_CONTRAST],
        mean_tone = tunings[TUNING_BAND_TONE];
  VOvalSample ovals = texel->ovals;
  VFloat color_noise = texel->color_noise, latitude = v_asin (p.y),
         polar = v_smoothstep (0.125f, 0.21f, v_abs (latitude) + 0.012f * color_noise);
  VHoodSample hood =
      tunings[TUNING_HOOD] > 0 ? sample_hood (tunings, texel->upper_position, &latitude) : (VHoodSample) {};
  VBandSample band = sample_bands (giant, latitude + 0.002f * color_noise);
  VFloat streak_scale = (0.02f + 0.28f * roughness) * (1 + 2 * v_square (v_square (p.y * p.y)));
  /* The jets stretch the clouds along the lines of latitude. */
  V3 sheared = v3_rotate_east (p, band.jet * 0.12f + tunings[TUNING_CHEVRONS] * v_sqrt (p.y * p.y + 0.01f));
  VFloat streak =
      v_sample_fractal (&fractals->streaks, (V3) { sheared.x * streak_scale, p.y * 0.7f + latitude * 2,
                                                   sheared.z * streak_scale });
  VFloat cumulus_noise =
      v_sample_fractal (&fractals->cumulus, (V3) { texel->upper_position.x * 0.6f, texel->upper_position.y,
                                                   texel->upper_position.z * 0.6f });
  VFloat mottling = tunings[TUNING_MOTTLING]
                    * v_sample_fractal (&fractals->mottling, (V3) { sheared.x, p.y * 2, sheared.z });
  VFloat band_tone = mean_tone + (band.tone + 0.06f * color_noise - MEAN_BAND_TONE) * contrast + mottling;
  VFloat tone =
      v_mix (v_mix (band_tone, v_splat (tunings[TUNING_HOOD_TONE]), 0.75f * hood.opacity) + hood.tone_offset,
             ovals.tone, ovals.coverage * tunings[TUNING_OVAL_OPACITY])
      + ovals.rim_offset * (1 + 1.5f * streak);
  VFloat detail = (streak * (0.13f + 0.15f * roughness) + cumulus_noise * (0.01f + 0.07f * roughness))
                  * (0.55f + band.turbulence) * tunings[TUNING_STREAKS];
  VFloat high_cloud = tunings[TUNING_CIRRUS] > 0 ? get_cirrus_opacity (fractals, texel) : v_splat (0);

  if (tunings[TUNING_OUTBREAK] > 0)
    {
      VFloat density = get_outbreak_density (giant, p, 1);

      tone -= 0.3f * get_outbreak_density (giant, p, 1.7f);
      high_cloud =
          v_max (high_cloud,
                 0.9f * v_linearstep (0.03f, 1.1f, density * (1 + 1.1f * streak + 0.4f * cumulus_noise)));
    }

  VRgb color = color_ramp_sample (&giant->ramp, tone + detail);
  VFloat hue_bias = (band.hue_bias + 0.9f * color_noise - 0.7f * streak) * (1 - ovals.coverage),
         lightness = v_max_zero (1 + 3 * detail);
  VFloat accent_weight = 0.4f * v_smoothstep (0, 1.3f, hue_bias) * v_linearstep (0.9f, 0.45f, tone)
                         * (1 - polar) * MIN (roughness * 1.6f, 1);

  color = rgb_mix (color, rgb_scale_uniform (giant->haze_color, lightness * (0.6f + 2.2f * tone * tone)),
                   0.5f * tunings[TUNING_BLUE_HAZE] * v_smoothstep (0.1f, -1.5f, hue_bias));
  color = rgb_mix (color, rgb_scale_uniform (giant->haze_color, lightness * lightness * (0.4f + tone)),
                   polar * 0.85f * tunings[TUNING_BLUE_HAZE] * (1 - 0.7f * ovals.coverage));
  color = rgb_mix (color, rgb_scale_uniform (giant->storm_color, lightness * (1 + 2 * hood.tone_offset)),
                   v_saturate (ovals.redness * (1 - 0.55f * streak) + accent_weight
                               + hood.opacity * tunings[TUNING_HOOD_ACCENT]));
  /* High cloud follows the ramp, because a linear mix of blue and white looks pink. */
  if (v_any (high_cloud > 0))
    color =
        rgb_select (high_cloud > 0,
                    rgb_mix (color,
                             color_ramp_sample (&giant->ramp, v_mix (v_max (tone + detail, v_splat (0.5f)),
                                                                     v_splat (1.05f), high_cloud)),
                             v_saturate (4 * high_cloud)),
                    color);
  rgb_store_planes (row->surface, x, rgb_saturate (color));
  if (requested_maps & ORR_MAP_GLOW)
    {
      VFloat heat = tunings[TUNING_HEAT] + tunings[TUNING_GAP_HEAT] * (mean_tone - tone - detail);

      rgb_store_planes (
          row->glow, x,
          color_ramp_sample (&giant->heat_ramp,
                             heat * (1 - tunings[TUNING_EQUATOR_HEAT] * p.y * p.y) * (1 - high_cloud)));
    }

  /* The levels follow the contrast, so that faint bands remain separate biomes. */
  VFloat level = MEAN_BAND_TONE
                 + (v_select (ovals.coverage > 0.5f, ovals.tone, tone + 0.4f * detail) - mean_tone)
                       / MIN (contrast + tunings[TUNING_MOTTLING] / 2, 1);
  VFloat biome = v_floor (v_clamp (level * N_BAND_BIOMES, 0, N_BAND_BIOMES - 1));
  biome = select_biome (biome, BIOME_POLE,
                        ((tunings[TUNING_HOOD] > 0 ? hood.opacity : polar) > 0.6f) & (ovals.coverage < 0.5f));
  biome = select_biome (biome, BIOME_STORM, ovals.redness > 0.4f);
  v_store (row->biome + x, select_biome (biome, BIOME_CIRRUS, high_cloud > 0.3f));
}

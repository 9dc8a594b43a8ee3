/* Draws the volcanoes and the pits of lava-vents.h. */
#include "world/stages/lava-vents.h"
#include "shade/worley.h"
#include "simd/geometry.h"
#include "world/sphere-math.h"
#include "world/stages/separated-caps.h"

/* The radii of the deposits around a patera with a plume ring and around any other pit, in units of their
 * own. */
constexpr float PATERA_EXTENT = 3.5f;
constexpr float CRATER_EXTENT = 2.3f;
constexpr int MAX_PLACEMENT_ATTEMPTS = 8;

void
orr_lava_distribute_volcanoes (OrrSphericalCap *caps, int n_volcanoes, OrrRandom *random, float size,
                               float spacing)
{
  for (int i = 0; i < n_volcanoes; i++)
    caps[i] = orr_cap_new_separated (random, 0.95f, orr_random_range (random, 0.11f, 0.22f) * size,
                                     LAVA_VOLCANO_EXTENT + 1, caps, i, 1 + spacing * MAX_PLACEMENT_ATTEMPTS);
}

void
v_lava_add_volcano (VLavaSample *sample, const OrrSphericalCap *cap, const VLavaTexels *texels,
                    float eruption, guint32 seed)
{
  VTangentCoords coords = v_cap_get_coords (cap, texels->warped);
  VFloat noise = texels->detail_noise, distance = coords.distance * (1 + 0.07f * noise),
         slope = v_linearstep (LAVA_VOLCANO_EXTENT, 0.17f, distance);

  if (!v_any (slope > 0))
    return;

  VFloat gullies = v_cap_sample_streaks (coords, 1.9f, seed) + (0.1f - 0.03f * eruption) * noise,
         vent = v_smoothstep (0.2f, 0.15f, distance);
  VFloat cone = slope * slope * slope, coverage = v_smoothstep (0.25f, 0.65f, slope);
  /* Lava overflows the low side of the rim, and follows the gullies there. */
  VFloat overflow =
      v_smoothstep (0.15f, 0.85f,
                    slope + 0.6f * v_cap_sample_streaks (coords, 0.55f, seed + 1) + 0.2f * eruption)
      * v_linearstep (0, 0.3f, slope);
  VFloat flows =
      v_sqrt (v_get_line_coverage (gullies * distance, 0.003f + (0.02f + 0.03f * eruption) * overflow,
                                   texels->geometry->spacing / cap->radius))
      * overflow * v_smoothstep (0.2f, 0.33f, distance);

  sample->height = v_mix (sample->height, 0.36f + 0.03f * noise, coverage * 0.85f)
                   + (cone * (1 + 0.3f * v_abs (gullies) * v_min (distance * 2, v_splat (1))) - 0.3f * vent)
                         * MIN (cap->radius * 2.7f, 0.62f)
                   + eruption * coverage * v_abs (gullies) * v_min (distance, v_splat (1)) * 0.2f;
  sample->heat =
      v_max (sample->heat * (1 - coverage), v_max (flows * (0.48f + 0.4f * slope + 0.12f * noise),
                                                   vent * (1.04f - 2.4f * distance + 0.22f * noise)));
  sample->irradiance = sample->irradiance * (1 - coverage) + 0.45f * cone * overflow;
  sample->rock_position +=
      coverage * (0.35f * v_abs (gullies) + 0.05f - 0.3f * cone + eruption * (0.4f * v_abs (gullies) - 0.4f));
  sample->deposit *= 1 - coverage;
  sample->melt *= 1 - coverage;
}

/* Whether pit INDEX is a patera with a plume ring. */
static bool
has_plume_ring (const OrrLavaPitOptions *options, int index)
{
  return options->impact < 1 && index % 3 == 0 && index < 24;
}

/* The radius of the deposits around pit INDEX, in units of its own. */
static float
get_pit_extent (const OrrLavaPitOptions *options, int index)
{
  return has_plume_ring (options, index) ? PATERA_EXTENT : CRATER_EXTENT;
}

/* Whether CAP is clear of the first N_PITS pits. */
static bool
is_pit_separated (const OrrLavaPits *pits, int n_pits, const OrrSphericalCap *cap)
{
  for (int i = 0; i < n_pits; i++)
    if (orr_vec3_dot (cap->center, pits->caps[i].center)
        > 1 - 0.9f * (cap->radius + pits->caps[i].radius) * (cap->radius + pits->caps[i].radius))
      return false;
  return true;
}

void
orr_lava_pits_init (OrrLavaPits *pits, OrrLavaPitOptions options)
{
  OrrRandom random = { options.seed, 0 };
  float latitude = orr_random_range (&random, -0.4f, 0.5f),
        longitude = orr_random_range (&random, -0.5f, 0.6f);

  pits->options = options;
  pits->caps[0] = orr_cap_new (latitude, longitude, options.max_radius, get_pit_extent (&options, 0));
  for (int i = 1; i < options.n_pits; i++)
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++)
      {
        pits->caps[i] = orr_cap_new_random (
            &random, 0.97f, options.max_radius * powf (1 + i * orr_mix (0.25f, 0.9f, options.impact), -0.6f),
            get_pit_extent (&options, i));
        if (is_pit_separated (pits, i, &pits->caps[i]))
          break;
      }
}

/* Composites pit INDEX over SAMPLE. */
VECTOR void
add_pit (VLavaSample *sample, const OrrLavaPits *pits, int index, const VLavaTexels *texels)
{
  const OrrSphericalCap *cap = &pits->caps[index];
  VTangentCoords coords = v_cap_get_coords (cap, texels->direction);
  float extent = MIN (get_pit_extent (&pits->options, index), 1.4f / cap->radius);
  VFloat fade = v_smoothstep (extent, 0.8f * extent, coords.distance);

  if (!v_any (fade > 0))
    return;

  guint32 seed = orr_hash (pits->options.seed, index);
  float impact = pits->options.impact, texel_size = texels->geometry->spacing / cap->radius,
        recency = index == 0 ? 1 : orr_hash_unit (seed), has_ring = has_plume_ring (&pits->options, index);
  VFloat noise = texels->detail_noise,
         lobes = v_sample_noise ((V3){ coords.east * 0.6f, coords.north * 0.6f, v_splat (0.3f) }, seed),
         streaks = v_cap_sample_streaks (coords, 3, seed + 1) + 0.1f * noise;
  VFloat distance = v_select (fade > 0,
                              coords.distance * (1 + orr_mix (0.4f, 0.13f, impact) * lobes)
                                  + noise * MIN (0.012f / cap->radius, 0.3f),
                              v_splat (PATERA_EXTENT));
  VFloat floor = v_smoothstep (1 + texel_size, 1 - texel_size, distance) * fade, outside = (1 - floor) * fade;
  VFloat apron = v_square (v_linearstep (2.3f, 1, distance - 0.35f * streaks)) * outside,
         rim = v_square (v_linearstep (1.9f, 1.15f, distance)) * v_smoothstep (0.95f, 1.15f, distance);
  VFloat ring =
      v_bell (v_square ((coords.distance - 2.5f + 0.16f * streaks + 0.3f * lobes) * 1.5f)) * outside;
  VFloat rays =
      v_get_line_coverage (streaks * distance, 0.07f * apron + 0.015f * fade + 1e-4f, texel_size * 4)
      * outside;

  sample->rock_position += (1 - impact) * -0.55f * apron - 0.2f * impact * apron;
  sample->deposit = v_max (sample->deposit * (1 - apron),
                           ring * (1 + 0.15f * noise + 0.3f * streaks) * (has_ring * (1 - impact))
                               + v_saturate (streaks * 1.5f + 0.3f) * v_smoothstep (1.2f, 1.7f, distance)
                                     * outside * (0.5f * impact * recency));
  sample->height =
      v_mix (sample->height + rim * (0.85f + 0.3f * streaks) * (impact * MIN (cap->radius * 2, 0.3f)),
             v_splat (LAVA_MELT_HEIGHT), v_smoothstep (1.15f, 0.95f, distance));
  sample->heat = v_max (sample->heat,
                        v_sqrt (rays) * (0.45f + 0.4f * apron)
                            * (impact * sqrtf (recency) * v_linearstep (0.3f, 0.1f, v_splat (cap->radius))));
  sample->irradiance += apron * apron * (0.25f * recency);
  /* A patera's skin breaks against its wall, and a crater's melt is hottest at its center. */
  v_lava_add_melt (
      sample, floor,
      0.24f + 0.3f * pits->options.temperature + 0.2f * recency
          + (1 - impact) * 0.27f * v_smoothstep (0.75f, 1, distance)
          + impact
                * (0.32f * v_bell (v_square (distance * 1.35f)) + 0.22f * v_smoothstep (0.85f, 1, distance)));
}

/* Adds dormant vents that are too small for the list of pits to SAMPLE: dark spots in pale haloes. */
VECTOR void
add_spots (VLavaSample *sample, const VLavaTexels *texels, guint32 seed, float strength)
{
  for (int frequency = 6; frequency < 30; frequency *= 2)
    {
      VDisc disc = v_sample_disc (texels->warped, frequency, 0.36f, orr_hash (seed, frequency));
      VFloat distance =
          disc.normalized_distance * (1 + 0.6f * v_clamp (texels->detail_noise, -0.6f, 1)) + 0.1f;
      VFloat weight = v_linearstep (0.45f, 0.75f, v_get_disc_random (disc, 1))
                      * v_linearstep (1, 0.7f, disc.normalized_distance)
                      * (strength * orr_get_detail_weight (texels->geometry, frequency * 3));

      sample->rock_position -= weight * 0.6f * v_smoothstep (0.55f, 0.3f, distance);
      sample->deposit +=
          weight * 0.4f * v_smoothstep (0.35f, 0.55f, distance) * v_linearstep (1.1f, 0.5f, distance);
    }
}

void
v_lava_add_pits (VLavaSample *sample, const OrrLavaPits *pits, const OrrCapRowIndex *cap_index,
                 const VLavaTexels *texels)
{
  if (pits->options.n_pits > 0 && pits->options.impact < 1)
    add_spots (sample, texels, pits->options.seed, 1 - pits->options.impact);
  ORR_EACH_CAP (i, cap_index, texels->x)
    add_pit (sample, pits, i, texels);
}

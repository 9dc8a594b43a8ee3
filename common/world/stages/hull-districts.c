/* Distributes and draws the districts of hull-districts.h. */
#include "world/stages/hull-districts.h"
#include "shade/noise.h"
#include "simd/geometry.h"
#include "world/sphere-math.h"
#include "world/stages/separated-caps.h"

constexpr float CITY_EXTENT = 0.56f; /* radians from a city's center to the end of its lights */
constexpr int N_CITY_RINGS = 6;

/* Aims the arteries of district INDEX at its nearest neighbors. */
static void
aim_arteries (OrrHullDistricts *districts, int index)
{
  const OrrSphericalCap *cap = &districts->caps[index];
  float previous_cosine = 2;

  for (int i = 0; i < HULL_N_ARTERIES; i++)
    {
      float nearest_cosine = -1;

      for (int j = 0; j < districts->options.n_districts; j++)
        {
          OrrVec3 target = districts->caps[j].center;
          float cosine = orr_vec3_dot (cap->center, target);

          if (j == index || cosine >= previous_cosine || cosine <= nearest_cosine)
            continue;

          float azimuth = atan2f (orr_vec3_dot (target, cap->north), orr_vec3_dot (target, cap->east));
          districts->arteries[index][i] =
              (OrrHullArtery){ cosf (azimuth), sinf (azimuth), sqrtf (MAX (2 - 2 * cosine, 0)) };
          nearest_cosine = cosine;
        }
      previous_cosine = nearest_cosine;
    }
}

void
orr_hull_districts_init (OrrHullDistricts *districts, OrrHullDistrictOptions options)
{
  OrrRandom random = { options.seed, 0 };

  districts->options = options;
  for (int i = 0; i < options.n_districts; i++)
    {
      float radius = 0.43f * powf (1 + 0.45f * i, -0.55f);

      districts->caps[i] =
          orr_cap_new_separated (&random, 1, radius, CITY_EXTENT / radius, districts->caps, i, 5);
    }
  for (int i = 0; i < options.n_districts; i++)
    aim_arteries (districts, i);
}

/* The member at OFFSET bytes of the cap of each lane's district, INDEX. */
VECTOR V3
gather_cap_vector (const OrrHullDistricts *districts, VInt index, gsize offset)
{
  return v3_from_quad (v_gather_quad ((const char *) districts->caps + offset,
                                      index * (int) (sizeof (OrrSphericalCap) / sizeof (float))));
}

/* Adds the lights of city INDEX to SAMPLE: rings, spokes and arteries. Returns its population density. */
VECTOR VFloat
add_city (VHullSample *sample, const OrrHullDistricts *districts, int index)
{
  const OrrSphericalCap *cap = &districts->caps[index];
  guint32 seed = orr_hash (districts->options.seed, index);
  float radius = cap->radius, texel_size = sample->texel_size, n_spokes = 6 + 2 * (seed % 5);
  VTangentCoords coords = v_cap_get_coords (cap, sample->direction);
  VFloat distance = coords.distance * radius, fade = v_linearstep (CITY_EXTENT, 0.8f * CITY_EXTENT, distance),
         light = {};

  for (int i = 0; i < HULL_N_ARTERIES; i++)
    {
      const OrrHullArtery *artery = &districts->arteries[index][i];
      VFloat along = (coords.east * artery->east + coords.north * artery->north) * radius;
      VFloat across = v_abs (coords.north * artery->east - coords.east * artery->north) * radius
                      + v_max_zero (0.2f * radius - along) + v_max_zero (distance - artery->length);

      if (!v_any (across < 0.03f + 2 * texel_size))
        continue;
      light = v_max (light, v_get_line_coverage (across, v_splat (0.002f), texel_size) * 0.75f * fade);
      sample->halo = v_max (sample->halo, v_square (v_linearstep (0.03f, 0, across)) * 0.5f * fade);
      if (i < 2)
        sample->circuit_distance =
            v_select ((coords.distance > 0.7f) & (across < 0.03f + 2 * texel_size) & (fade > 0),
                      v_min (sample->circuit_distance, across), sample->circuit_distance);
    }
  if (v_any (coords.distance < 1.3f))
    {
      VFloat azimuth = v_atan2 (coords.north, coords.east) + orr_hash_unit (seed),
             sector = v_fract (azimuth) * n_spokes;
      /* The rings are denser near the center. Each is lit in some sectors only. */
      VFloat ring = v_floor (v_sqrt (coords.distance) * N_CITY_RINGS + 0.5f);
      VFloat ring_distance = distance - v_square (ring * (1.f / N_CITY_RINGS)) * radius;
      VUint ring_hash = v_hash (v_splat_uint (seed), v_truncate (ring));
      VFloat arc = v_smoothstep (0.05f, 0.5f,
                                 v_hash_unit (v_hash (ring_hash, v_truncate (sector))) + 0.7f
                                     - coords.distance * 0.75f);
      VFloat spoke_distance =
          (0.5f - v_abs (v_fract (sector) - 0.5f)) * distance * (2 * (float) G_PI / n_spokes);
      VFloat rings =
          v_get_line_coverage (ring_distance, 0.0012f + 0.011f * radius * v_square (v_hash_unit (ring_hash)),
                               texel_size)
          * arc;

      light = v_max (light, v_max (rings * v_linearstep (1.2f, 1.05f, coords.distance),
                                   v_get_line_coverage (spoke_distance, v_splat (0.0012f), texel_size)
                                       * v_linearstep (1.3f, 0.4f, coords.distance) * 0.8f));
      light += 0.7f * v_bell (v_square (coords.distance * 7));
      sample->halo += 1.6f * v_square (v_linearstep (1.2f, 0, coords.distance));
      sample->circuit_distance = v_select (coords.distance < 1.3f,
                                           v_min (sample->circuit_distance, v_abs (distance - 0.7f * radius)),
                                           sample->circuit_distance);
    }
  sample->light =
      v_max (sample->light, light * (districts->options.cities * (1 + MIN (30 * texel_size, 0.5f))));
  return v_bell (v_square (coords.distance * 0.8f));
}

/* Adds the cities to SAMPLE, in a sprawl whose density varies. */
VECTOR void
add_cities (VHullSample *sample, const OrrHullDistricts *districts, const OrrCapRowIndex *cap_index, int x)
{
  OrrFractal fractal = orr_fractal_limit_octaves ((OrrFractal){ districts->options.seed, 3, 4, 0.65f },
                                                  sample->texel_size * 2);
  VFloat sprawl = v_sample_fractal (&fractal, sample->direction), density = {};

  ORR_EACH_CAP (i, cap_index, x)
    density = v_max (density, add_city (sample, districts, i));
  sample->panel_input.lit_fraction *= 0.1f + 0.8f * v_smoothstep (-0.3f, 0.5f, sprawl) + 0.7f * density;
  sample->light *= v_clamp (0.9f + 0.5f * sprawl, 0.4f, 1.2f);
  sample->halo += 0.5f * v_square (v_smoothstep (-0.1f, 0.7f, sprawl));
  sample->tone += 0.13f * sprawl + 0.1f * density;
}

void
v_hull_add_districts (VHullSample *sample, const OrrHullDistricts *districts, const OrrCapRowIndex *cap_index,
                      int x)
{
  const OrrHullDistrictOptions *options = &districts->options;

  if (options->n_districts < 2)
    return;

  V3 p = sample->direction;
  VFloat first_cosine = v_splat (-2), second_cosine = first_cosine;
  VInt first = {}, second = {};
  for (int i = 0; i < options->n_districts; i++)
    {
      VFloat cosine = v3_dot_uniform (p, districts->caps[i].center);
      VInt is_first = cosine > first_cosine;

      second = v_select_int (is_first, first, v_select_int (cosine > second_cosine, v_splat_int (i), second));
      first = v_select_int (is_first, v_splat_int (i), first);
      second_cosine = v_max (second_cosine, v_min (first_cosine, cosine));
      first_cosine = v_max (first_cosine, cosine);
    }

  V3 separation = v3_subtract (gather_cap_vector (districts, first, offsetof (OrrSphericalCap, center)),
                               gather_cap_vector (districts, second, offsetof (OrrSphericalCap, center)));
  VFloat border_distance = (first_cosine - second_cosine) / v_sqrt (v3_dot (separation, separation) + 1e-9f);
  VFloat east = v3_dot (p, gather_cap_vector (districts, first, offsetof (OrrSphericalCap, east))),
         north = v3_dot (p, gather_cap_vector (districts, first, offsetof (OrrSphericalCap, north)));
  VUint hash = v_hash (v_splat_uint (options->seed), first);
  VFloat angle = v_from_byte (hash, 0), interior = v_saturate (border_distance * (0.7f / sample->texel_size));

  v_hull_set_grid (sample, east * v_cos (angle) + north * v_sin (angle),
                   north * v_cos (angle) - east * v_sin (angle), hash);
  sample->panel_input.ring_width *= 0.7f + 0.6f * v_from_byte (hash, 1);
  sample->tone += (v_from_byte (hash, 2) - 0.5f) * interior * (options->cities > 0 ? 0.1f : 0.25f);
  if (options->cities > 0)
    {
      sample->panel_input.polar_angle = v_sqrt (v_max_zero (2 - 2 * first_cosine));
      sample->panel_input.azimuth = v_atan2 (north, east);
      add_cities (sample, districts, cap_index, x);
      return;
    }

  /* The hash of a border is symmetric in its two districts. */
  VFloat canal_width =
      v_max_zero (v_hash_unit (v_hash (v_splat_uint (options->seed), (first + 1) * (second + 1))) + 0.1f)
      * (0.02f * options->molten);
  VFloat canal = v_hull_get_coverage (sample, border_distance - canal_width)
                 * v_saturate (canal_width * (2 / sample->texel_size));
  v_hull_add_channel (sample, v_max_zero (border_distance - canal_width), 0.008f, v_splat (0));
  sample->melt =
      canal * (1 - 0.6f * v_square (v_saturate (border_distance / (canal_width + sample->texel_size))));
  sample->halo += v_square (v_square (v_linearstep (0.13f, 0, border_distance))) * canal_width * 85;
}

void
v_hull_add_vats (VHullSample *sample, const VPanelSample *panels, float amount)
{
  constexpr float grille_frequency = 45; /* bars per radian */
  VFloat bars = v_smoothstep (0.15f, 0.35f,
                              v_abs (v_fract (sample->panel_input.polar_angle * grille_frequency) - 0.5f));
  VInt is_vat =
      (panels->region_value < 0.3f * amount * sample->panel_input.lit_fraction) & (sample->shadow == 0);
  VFloat pool = v_select_or_zero (is_vat, v_hull_get_coverage (sample, 0.012f - panels->region_inset))
                * (1 - sample->channel);

  /* The bars fade to their mean before they alias. */
  bars = v_mix (v_splat (0.5f), bars, v_splat (CLAMP (2 - 4 * grille_frequency * sample->texel_size, 0, 1)));
  sample->melt =
      v_max (sample->melt, pool * (0.95f - 0.7f * bars)
                               * (0.6f + 0.4f * v_linearstep (0.01f, 0.035f, panels->region_inset)));
  sample->halo += v_select_or_zero (is_vat, v_linearstep (0, 0.015f, panels->region_inset));
  sample->height -= 0.1f * pool;
}

/* Draws city lights as points on N_SCALES lattices of increasing frequency, whose occupancy follows the
 * population density. */
#include "world/stages/cities.h"

constexpr int N_SCALES = 5;
constexpr float CITIES_PER_RADIAN = 24.f; /* the frequency of the coarsest lattice */
constexpr float LACUNARITY = 2.3f;        /* the frequency ratio of consecutive lattices */
/* Scales the occupancy of the three finest lattices. At a higher value, their lights merge into a continuous
 * glow. */
constexpr float VILLAGE_OCCUPANCY = 0.35f;
constexpr float MIN_DENSITY = 0.02f;  /* below which the land is uninhabited, and no lattice is sampled */
constexpr float TOWN_RADIUS = 0.26f;  /* in lattice cells */
constexpr float BELL_VOLUME = 0.957f; /* the integral of v_bell() over the unit ball */

/* The density, 0..1, which is highest on low ground with a mild climate, near a coast or a river. It is not
 * masked by the land's coverage. A POPULATION above 1 also settles hostile climates. */
VECTOR VFloat
get_population_density (const VTerrainSample *terrain, float population)
{
  VFloat habitability = v_smoothstep (0.12f, 0.45f, terrain->temperature)
                        * v_smoothstep (0.05f, 0.4f, terrain->precipitation + terrain->valley * 0.4f)
                        * v_linearstep (1.35f, 0.7f, terrain->precipitation);
  VFloat water_access = 0.2f + v_linearstep (0.16f, 0, terrain->coast_level) * 0.5f
                        + v_square (terrain->valley) * 0.8f + terrain->river_proximity * 0.2f;

  habitability = v_max (habitability, v_splat ((population - 1) * 0.1f));
  return v_saturate (habitability * water_access * v_linearstep (0.3f, 0.05f, terrain->elevation)
                     * v_max_zero (0.8f + terrain->population * 1.6f + terrain->patch_noise * 0.55f
                                   + terrain->detail_noise * 0.5f));
}

/* The brightness at P of a cubic lattice in which about the fraction OCCUPANCY of the cells holds a spherical
 * light. P and TEXEL_SIZE are in cells. As TEXEL_SIZE approaches 1, the result fades to its mean, so that a
 * region is equally bright at every map size. */
VECTOR VFloat
sample_towns (V3 p, guint32 seed, float texel_size, VFloat occupancy)
{
  float radius = MIN (sqrtf (TOWN_RADIUS * TOWN_RADIUS + texel_size * texel_size * 0.49f), 0.5f);
  float shrinkage = TOWN_RADIUS / radius, attenuation = shrinkage * shrinkage * shrinkage,
        jitter = 1 - 2 * radius * 0.7f;
  VFloat mean = occupancy * (BELL_VOLUME * TOWN_RADIUS * TOWN_RADIUS * TOWN_RADIUS);

  if (texel_size >= 1)
    return mean;

  VInt i = v_floor_int (p.x), j = v_floor_int (p.y), k = v_floor_int (p.z);
  VUint hash = v_hash (v_splat_uint (seed), (VInt) ((VUint) i * NOISE_PRIME_X + (VUint) j * NOISE_PRIME_Y
                                                    + (VUint) k * NOISE_PRIME_Z));
  V3 offset = { p.x - v_to_float (i) - 0.5f - (v_from_byte (hash, 0) - 0.5f) * jitter,
                p.y - v_to_float (j) - 0.5f - (v_from_byte (hash, 1) - 0.5f) * jitter,
                p.z - v_to_float (k) - 0.5f - (v_from_byte (hash, 2) - 0.5f) * jitter };
  VFloat brightness = v_saturate ((occupancy * 1.25f - v_from_byte (hash, 3)) * 3);

  return v_mix (v_bell (v3_dot (offset, offset) * (1 / (radius * radius))) * brightness * attenuation, mean,
                v_linearstep (0.7f, 1, v_splat (texel_size)));
}

VFloat
v_sample_city_lights (const VTerrainSample *terrain, float population, guint32 seed, float texel_angle)
{
  VFloat density = v_saturate (get_population_density (terrain, population) * population - MIN_DENSITY)
                   * terrain->land,
         light = {};
  V3 p = v3_scale_uniform (terrain->direction, CITIES_PER_RADIAN);
  float texel_size = texel_angle * CITIES_PER_RADIAN;

  if (!v_any (density > 0))
    return light;
  for (int scale = 0; scale < N_SCALES; scale++, texel_size *= LACUNARITY)
    {
      /* Rotate each lattice, so that its rows are not visible. */
      p = (V3){ p.y * 0.8f + p.z * 0.6f, p.x * -0.8f + p.y * 0.36f - p.z * 0.48f,
                p.x * -0.6f - p.y * 0.48f + p.z * 0.64f };
      /* The coarsest scale emits no light itself. It raises the density of the finer scales. */
      if (scale == 0)
        density = density * (0.8f + 5 * sample_towns (p, seed, texel_size, v_saturate (density * 2)));
      else
        light += sample_towns (p, seed + scale, texel_size,
                               v_saturate (density) * (scale == 1 ? 1 : VILLAGE_OCCUPANCY));
      p = v3_scale_uniform (p, LACUNARITY);
    }

  VFloat road_light = v_square (v_max_zero (terrain->crest)) * 0.2f;
  return 1 - v_exp (-(light * (4 + 6 * density) + density * (road_light * 0.5f + density * density * 0.02f)));
}

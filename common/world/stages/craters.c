/* Generates and samples impact craters (craters.h). Ejecta is the debris around a crater, and rays are its
 * long, bright streaks. */
#include "world/stages/craters.h"
#include "shade/worley.h"

/* The number of craters with a radius above r is proportional to r^−SIZE_EXPONENT. */
constexpr float SIZE_EXPONENT = 1.6f;
constexpr float EJECTA_EXTENT = 1.8f;       /* the extent of a large crater's ejecta, in crater radii */
constexpr float MAX_DEPTH = 0.42f;          /* in height map units */
constexpr float SMALL_EJECTA_EXTENT = 1.5f; /* the extent of a small crater's ejecta, in crater radii */
constexpr float RAY_EXTENT = 14.f;          /* the length of the rays, in crater radii */
constexpr float DISC_RADIUS = 0.4f;         /* the radius of a small crater's ejecta, in lattice cells */
constexpr float LACUNARITY = 1.21f;         /* the frequency ratio of consecutive lattices */
constexpr float RIM_HEIGHT = 0.3f;          /* a fraction of the depth */

/* Whether large crater INDEX is among the options.n_rayed youngest. */
static bool
has_rays (const OrrCraters *craters, int index)
{
  return index >= craters->n_large_craters - craters->options.n_rayed;
}

void
orr_craters_init (OrrCraters *craters, OrrCraterOptions options)
{
  options.min_radius = MAX (options.min_radius, 0.034f);
  craters->options = options;
  craters->n_large_craters = options.density * ORR_MAX_CAPS;
  for (int i = 0; i < craters->n_large_craters; i++)
    {
      /* Seeded by rank from the youngest, so that a higher density only adds older craters. */
      OrrRandom random = { orr_hash (options.seed, craters->n_large_craters - i) };
      float min_probability = powf (options.min_radius / options.max_radius, SIZE_EXPONENT);
      float radius =
          options.min_radius * powf (orr_random_range (&random, min_probability, 1), -1 / SIZE_EXPONENT);
      float recency = (i + 1.f) / craters->n_large_craters;

      if (has_rays (craters, i))
        radius = orr_random_range (&random, 0.03f, 0.075f);
      craters->caps[i] = has_rays (craters, i)
                             ? orr_cap_new_random (&random, 0.8f, radius, RAY_EXTENT)
                             : orr_cap_new_random (&random, 1, radius, EJECTA_EXTENT * 1.1f);

      float complexity = CLAMP (radius * 14 - 0.45f, 0, 1) * (1 - options.bowl_weight);
      float depth = powf (radius, orr_mix (0.55f, 0.62f, complexity)) * orr_mix (0.5f, 1.5f, recency);
      craters->shapes[i] = (OrrCraterShape){ recency, powf (recency, 8), complexity, MIN (depth, MAX_DEPTH) };
    }
}

void
orr_craters_add_giant (OrrCraters *craters, float latitude, float longitude, float radius)
{
  int n_without_rays = craters->n_large_craters - craters->options.n_rayed, index = n_without_rays * 9 / 10;

  if (n_without_rays <= 0)
    return;
  craters->caps[index] = orr_cap_new (latitude, longitude, radius, EJECTA_EXTENT * 1.1f);
  craters->shapes[index] =
      (OrrCraterShape){ 1, 0.5f, 0.7f - 0.5f * craters->options.bowl_weight, 1.25f * MAX_DEPTH };
}

/* The relative thickness of the ejecta at DISTANCE from the center: 1 up to the rim, falling to 0 at EXTENT.
 * Both are in crater radii. */
VECTOR VFloat
get_ejecta_thickness (VFloat distance, float extent)
{
  VFloat proximity = v_linearstep (extent, 1, distance);

  return proximity * proximity * proximity;
}

/* The minimum of A and B, rounded where they differ by less than SOFTNESS. */
VECTOR VFloat
smooth_min (VFloat a, VFloat b, VFloat softness)
{
  return v_min (a, b) - v_square (v_max_zero (softness - v_abs (a - b))) / (4 * softness);
}

/* The brightness at COORDS of a crater's rays, which extend to RAY_EXTENT, plus that of a halo out to about 4
 * crater radii. FINE_NOISE, about −1..1, roughens the rays. */
VECTOR VFloat
get_ray_brightness (VTangentCoords coords, guint32 seed, VFloat fine_noise)
{
  VFloat streaks =
      v_cap_sample_streaks (coords, 2.2f, seed) + 0.7f * v_cap_sample_streaks (coords, 7, seed + 1);
  VFloat proximity = v_linearstep (RAY_EXTENT, 1, coords.distance);

  return v_saturate (streaks * 0.7f + proximity * 0.5f - 0.3f + 0.3f * fine_noise) * proximity
             * v_linearstep (0.8f, 2.5f, coords.distance) * 0.8f
         + 0.55f * get_ejecta_thickness (coords.distance * (1 - 0.25f * streaks), 4);
}

/* Composites large crater INDEX over SAMPLE, at the direction P. OUTLINE_NOISE perturbs its radius, and
 * FINE_NOISE roughens its ejecta. SUPPRESSION is as for v_craters_sample(). */
VECTOR void
add_large_crater (VCraterSample *sample, const OrrCraters *craters, int index, V3 p, VFloat outline_noise,
                  VFloat fine_noise, VFloat suppression)
{
  const OrrSphericalCap *cap = &craters->caps[index];
  const OrrCraterShape *shape = &craters->shapes[index];
  float recency = shape->recency, ejecta_brightness = shape->ejecta_brightness,
        complexity = shape->complexity, radius = cap->radius;
  VTangentCoords coords = v_cap_get_coords (cap, p);
  VFloat visibility = 1 - suppression * CLAMP ((0.88f - recency) * 8, 0, 0.95f);
  VFloat distance = coords.distance * (1 + outline_noise * MIN (0.0045f / radius + 0.02f, 0.07f));

  if (!has_rays (craters, index) && !v_any (distance < EJECTA_EXTENT))
    return;

  VFloat slope = v_max_zero (distance - 0.58f * complexity) * (1 / (1 - 0.58f * complexity));
  VFloat wall = slope * slope * (1 + RIM_HEIGHT) - 1, peak = {};

  if (complexity > 0)
    {
      wall += complexity * 0.045f * v_sin (slope * 3 + outline_noise * 0.4f) * v_min (slope * 3, v_splat (1));
      peak = v_square (v_linearstep (0.26f, 0, coords.distance + 0.07f * outline_noise))
             * (complexity * recency);
    }

  VFloat ejecta = get_ejecta_thickness (distance, EJECTA_EXTENT),
         inside = v_smoothstep (1.25f, 0.7f, distance) * visibility;
  VFloat outside = ejecta * (RIM_HEIGHT + 0.06f * fine_noise);
  VFloat rim = v_square (v_max_zero (1 - v_abs (distance - 0.95f) * 3.2f)) * visibility;

  sample->height = sample->height * (1 - 0.8f * inside)
                   + (smooth_min (wall, outside, v_splat (orr_mix (0.7f, 0.15f, recency)))
                          * v_linearstep (EJECTA_EXTENT, 1.4f, distance)
                      + peak)
                         * shape->depth * visibility;
  sample->brightness = sample->brightness * (1 - inside)
                       + (rim * (0.1f + 0.35f * ejecta_brightness)
                          + ejecta * (1 - inside) * (0.25f * ejecta_brightness) + peak * 0.3f)
                             * visibility;
  sample->floor =
      v_mix (sample->floor * (1 - inside), v_splat (1), v_smoothstep (0.92f, 0.72f, distance) * visibility);
  sample->rim = v_max (sample->rim * (1 - inside), rim);
  if (has_rays (craters, index))
    sample->brightness +=
        get_ray_brightness (coords, craters->options.seed + 2 * index, fine_noise) * (1 - 0.5f * inside);
}

/* Adds the height and brightness of the crater that DISC, a sample of one lattice, represents. DENSITY is
 * about the probability that a disc has a crater, and SUPPRESSION lowers it by up to 80 %. A crater fades out
 * as its disc's radius approaches TEXEL_SIZE, in radians. */
VECTOR void
add_small_crater (VCraterSample *sample, VDisc disc, float density, float texel_size, VFloat suppression)
{
  VFloat presence = density * (1 - 0.8f * suppression) - v_get_disc_random (disc, 2);

  if (!v_any (presence > 0))
    return;

  VFloat recency = v_get_disc_random (disc, 1),
         distance = v_min (disc.normalized_distance * SMALL_EJECTA_EXTENT, v_splat (SMALL_EJECTA_EXTENT));
  VFloat visibility =
      v_saturate (presence * 12) * v_linearstep (1.1f * texel_size, 2.6f * texel_size, disc.radius);
  VFloat ejecta = v_square (v_linearstep (SMALL_EJECTA_EXTENT, 1, distance));
  VFloat profile = v_min (distance * distance * (1 + RIM_HEIGHT) - 1, ejecta * RIM_HEIGHT);
  VFloat ejecta_brightness = v_square (v_square (v_square (recency)));

  sample->height += profile * disc.radius * (1 + 3.6f * recency * recency) * visibility;
  sample->brightness += ejecta_brightness * ejecta_brightness
                        * v_linearstep (SMALL_EJECTA_EXTENT, 0.6f, distance) * visibility * 0.55f;
}

VCraterSample
v_craters_sample (const OrrCraters *craters, const OrrCapRowIndex *cap_index, int x, V3 p, VFloat suppression)
{
  const OrrCraterOptions *options = &craters->options;
  float texel_size = orr_get_texel_angle (cap_index->width);
  VCraterSample sample = {};

  if (craters->n_large_craters == 0)
    return sample;

  VFloat fine_noise = texel_size < 0.01f ? v_sample_noise (v3_scale_uniform (p, 47), options->seed)
                                               * MIN (2 - texel_size * 200, 1)
                                         : v_splat (0);
  VFloat outline_noise = v_sample_noise (v3_scale_uniform (p, 16), options->seed + 1) + 0.45f * fine_noise;
  ORR_EACH_CAP (i, cap_index, x)
    add_large_crater (&sample, craters, i, p, outline_noise, fine_noise, suppression);

  guint32 seed = options->seed;
  for (float frequency = DISC_RADIUS / (SMALL_EJECTA_EXTENT * options->min_radius);
       DISC_RADIUS / frequency > 1.5f * texel_size; frequency *= LACUNARITY)
    {
      seed = seed * ORR_HASH_STEP + 1;
      /* Rotate each lattice, so that the rows of different lattices do not align. */
      p = (V3){ 0.8f * p.y + 0.6f * p.z, 0.8f * p.z - 0.6f * p.y, p.x };
      add_small_crater (&sample, v_sample_disc (p, frequency, DISC_RADIUS, seed), options->density,
                        texel_size, suppression);
    }
  sample.brightness = v_saturate (sample.brightness);
  return sample;
}

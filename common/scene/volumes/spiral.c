#include "scene/volumes/spiral.h"
#include "scene/volumes/spiral-model.h"

constexpr int MAX_TEXTURE_SIZE = 3072;
constexpr int MAX_STYLIZED_TEXTURE_SIZE = 1024;

/* Returns the factor that a ring applies to the density of the disc: 1 without a ring. */
VECTOR VFloat
get_ring_mask (const OrrSpiralModel *model, const VSpiralSample *sample)
{
  return v_mix (v_splat (1), sample->ring, v_splat (model->tunings[ORR_GALAXY_RING]));
}

/* Returns the density of the arms, which a ring joins into a closed band. */
VECTOR VFloat
get_ring_arms (const OrrSpiralModel *model, const VSpiralSample *sample)
{
  return v_mix (sample->arms, (0.8f + 0.25f * sample->arms) * v_sqrt (sample->ring),
                v_splat (model->tunings[ORR_GALAXY_RING]));
}

/* Returns the density of a narrow lane of dust at the ring's radius, and a little beyond. */
VECTOR VFloat
get_dust_ring_density (const OrrSpiralModel *model, const VSpiralSample *sample)
{
  return v_square (sample->ring) * v_max_zero (1 + 0.9f * sample->filaments + 0.5f * sample->clumps)
         * model->tunings[ORR_GALAXY_DUST_RING];
}

/* A dust lane along each arm's inner edge, and filaments between the arms. */
VECTOR VFloat
get_dust_density (const OrrSpiralModel *model, const VSpiralSample *sample)
{
  const float *tunings = model->tunings;
  float disorder = MAX (tunings[ORR_GALAXY_FLOCCULENCE], tunings[ORR_GALAXY_IRREGULARITY]);
  VFloat lane = v_square (v_square (get_arm_density (sample->arm_phase + 0.15f)))
                * v_max_zero (0.55f + 1.1f * sample->filaments + 0.5f * sample->clumps)
                * (1 - 0.7f * disorder)
                * v_mix (v_splat (1), sample->star_formation, v_splat (tunings[ORR_GALAXY_BAR]));
  VFloat filaments =
      v_square (v_max_zero (1 - v_abs (sample->filaments) * 2.2f))
      * (0.38f + 0.25f * tunings[ORR_GALAXY_FLOCCULENCE] - 0.15f * tunings[ORR_GALAXY_IRREGULARITY])
      * v_max_zero (0.7f - sample->clumps);

  lane +=
      sample->bar_lanes * v_max_zero (0.55f + sample->clumps) * (tunings[ORR_GALAXY_BAR] * (1 - disorder));
  return (lane + filaments) * MIN (tunings[ORR_GALAXY_YOUNG_STARS] + 0.15f, 1)
             * v_smoothstep (0.02f, 0.14f, sample->radius) * v_smoothstep (0.95f, 0.35f, sample->radius)
             * get_ring_mask (model, sample)

         + 1.25f * get_dust_ring_density (model, sample) * v_smoothstep (1, 0.9f, sample->radius);
}

/* Returns the light of the old stars in the disc, the bar, the shells and the companion. */
VECTOR VFloat
get_old_star_light (const OrrSpiralModel *model, const VSpiralSample *sample)
{
  const float *tunings = model->tunings;
  VFloat disc = v_exp (sample->radius * -3.7f) * (0.45f + 0.45f * sample->arms)
                * get_ring_mask (model, sample)
                * (MIN (tunings[ORR_GALAXY_YOUNG_STARS], 1) * (1 - 0.6f * tunings[ORR_GALAXY_IRREGULARITY])
                   * (1 - 0.75f * tunings[ORR_GALAXY_BAR]));
  VFloat companion =
      (v_exp (sample->companion_distance * -14) * 1.4f + v_exp (sample->companion_distance * -60))
      * v_smoothstep (0.25f, 0.1f, sample->companion_distance);

  return (disc
          + sample->bar * (0.75f * tunings[ORR_GALAXY_BAR] * (1 - 0.5f * tunings[ORR_GALAXY_IRREGULARITY]))
          + sample->shells * (0.1f * tunings[ORR_GALAXY_SHELLS]))
             * v_smoothstep (1, 0.55f, sample->radius)
         + companion * tunings[ORR_GALAXY_COMPANION];
}

/* The OrrTexelFunc of OrrSpiralTextures.disc in the realistic style. DATA is an OrrSpiralModel. */
static VUint
generate_realistic_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrrSpiralModel *model = data;
  const float *tunings = model->tunings;
  VInt is_inside = v_square (2 * u - 1) + v_square (2 * v - 1) < 1;

  if (!v_any (is_inside))
    return v_splat_uint (0);

  VSpiralSample sample = orr_spiral_model_sample (model, u, v);
  VFloat arms = get_ring_arms (model, &sample), ring_mask = get_ring_mask (model, &sample);
  VFloat disc =
      sample.star_formation * v_smoothstep (1, 0.55f + 0.25f * tunings[ORR_GALAXY_RING], sample.radius);
  VFloat spurs = v_square (get_arm_density (2 * sample.arm_phase + 0.9f * sample.radius + 0.3f))
                 * v_smoothstep (0.3f, 0.65f, sample.radius) * (1 - 0.7f * tunings[ORR_GALAXY_BAR]);
  VFloat young_stars = (arms * arms * (0.35f + 0.5f * arms)
                        + (0.06f + spurs * 0.17f) * ring_mask * (1 - 0.6f * tunings[ORR_GALAXY_BAR])
                        + 0.5f * tunings[ORR_GALAXY_DUST_RING] * sample.ring)
                       * v_exp (sample.clumps * 0.7f) * disc * (1.05f - 0.7f * sample.radius)
                       * tunings[ORR_GALAXY_YOUNG_STARS];
  VFloat hii = v_max_zero (v_sample_fractal (&model->hii_regions, sample.position) + 0.5f * sample.clumps
                           - 1.3f + (0.87f + 0.1f * tunings[ORR_GALAXY_NEBULAE]) * arms)
               * disc * MIN (tunings[ORR_GALAXY_NEBULAE], 1.3f);

  /* Square roots keep faint light from banding at 8 bits. */
  return (VUint) is_inside
         & rgba_to_bytes (
             (VRgba){ { v_sqrt (get_old_star_light (model, &sample) * 0.8f), v_sqrt (young_stars * 0.6f),
                        get_dust_density (model, &sample) * (0.6f * model->dust) },
                      hii * (0.25f + 1.7f * hii) });
}

/* Returns the approximate distance inside the stylized disc's silhouette. ARMS is from get_ring_arms(). */
VECTOR VFloat
get_silhouette_distance (const OrrSpiralModel *model, const VSpiralSample *sample, VFloat arms)
{
  const float *tunings = model->tunings;
  float presence = MIN (2 * tunings[ORR_GALAXY_YOUNG_STARS], 1);
  VFloat disc =
      0.6f
      * (presence * v_min (0.5f + 0.4f * arms + 0.26f * sample->streaks * (1.1f - arms), v_splat (0.95f))
         - sample->radius);
  VFloat ring = 0.19f * (sample->ring * (1 + 0.5f * sample->streaks) - 0.33f);
  VFloat companion = 0.2f * tunings[ORR_GALAXY_COMPANION] - 0.05f - sample->companion_distance;

  disc = v_mix (disc, ring, v_splat (tunings[ORR_GALAXY_RING]));

  return v_max (v_max (disc, companion),
                0.15f * (sample->ring * MIN (2 * tunings[ORR_GALAXY_DUST_RING], 1) - 0.35f));
}

/* The OrrTexelFunc of OrrSpiralTextures.disc in the toon and pixel styles. DATA is an OrrSpiralModel. */
static VUint
generate_stylized_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrrSpiralModel *model = data;
  const float *tunings = model->tunings;
  VSpiralSample sample = orr_spiral_model_sample (model, u, v);
  VFloat arms = get_ring_arms (model, &sample);
  VFloat arm_level =
      v_mix (v_splat (0.2f),
             arms * arms * 0.46f + (sample.clumps * 0.1f + sample.streaks * 0.15f) * (0.5f + 0.7f * arms),
             v_splat (model->arm_contrast))
      * v_smoothstep (1.2f, 0.5f + 0.2f * tunings[ORR_GALAXY_RING], sample.radius)
      * v_smoothstep (0, 0.2f, sample.radius);
  VFloat level = (v_max_zero (1 - sample.radius) * 0.3f
                      * v_max (get_ring_mask (model, &sample), v_smoothstep (0.35f, 0.2f, sample.radius))
                  + arm_level)
                 * MIN (tunings[ORR_GALAXY_YOUNG_STARS], 1.1f);

  level = v_max (level, sample.bar * (0.8f * tunings[ORR_GALAXY_BAR]));
  level = v_max (level, tunings[ORR_GALAXY_COMPANION] * (1.02f - sample.companion_distance * 6));
  level += sample.shells * (0.2f * tunings[ORR_GALAXY_SHELLS]) * v_smoothstep (1, 0.9f, sample.radius);
  level += v_sqrt (sample.ring)
           * (0.3f * tunings[ORR_GALAXY_DUST_RING] * MIN (tunings[ORR_GALAXY_YOUNG_STARS], 1));
  return texture_2d_pack_rg16 (level, v_max (0.5f + get_silhouette_distance (model, &sample, arms),
                                             v_splat (ORR_MIN_SPIRAL_SILHOUETTE)));
}

/* The OrrTexelFunc of OrrSpiralTextures.gas. DATA is an OrrSpiralModel. */
static VUint
generate_stylized_gas_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrrSpiralModel *model = data;
  const float *tunings = model->tunings;
  VSpiralSample sample = orr_spiral_model_sample (model, u, v);
  VFloat bias = v_min (get_ring_arms (model, &sample), v_splat (1)) * sample.star_formation
                * v_smoothstep (0.85f, 0.6f + 0.15f * tunings[ORR_GALAXY_RING], sample.radius)
                * MIN (tunings[ORR_GALAXY_NEBULAE], 1 + 0.1f * tunings[ORR_GALAXY_NEBULAE]);
  VFloat hii = v_min (v_sample_fractal (&model->hii_regions, sample.position), v_splat (1)) - 1.47f + bias;
  VFloat lane = v_square (v_square (v_square (get_arm_density (sample.arm_phase + 0.27f))))
                * sample.star_formation * v_smoothstep (0.72f, 0.55f, sample.radius)
                * get_ring_mask (model, &sample)
                * (MIN (tunings[ORR_GALAXY_YOUNG_STARS], 1) * (1 - tunings[ORR_GALAXY_FLOCCULENCE]));

  return texture_2d_pack_rg16 (
      0.5f + 0.4f * hii,
      (lane * (0.9f * model->lane_contrast * (1 - tunings[ORR_GALAXY_IRREGULARITY]))
       + sample.ring * (1.15f * tunings[ORR_GALAXY_DUST_RING]) * (1 + 0.3f * sample.filaments)
       + 0.2f * v_max_zero (sample.filaments + 0.3f)
             * (1 - model->lane_contrast + tunings[ORR_GALAXY_IRREGULARITY]))
          * model->dust);
}

bool
orr_spiral_bake (OrrSpiralTextures *textures, const OrrWorldParams *world, OrrStyle style,
                 const OrrDiscView *view, GError **error)
{
  OrrSpiralModel model = orr_spiral_model_new (world, style, view->radius, view->sin_pitch);
  int size = model.is_stylized ? CLAMP (view->radius * 1.5f, 128, MAX_STYLIZED_TEXTURE_SIZE)
                               : CLAMP (view->radius * 2.6f, 32, MAX_TEXTURE_SIZE);

  if (!model.is_stylized)
    return orr_texture_2d_init (&textures->disc, size, size, generate_realistic_texel, &model, error);
  return orr_texture_2d_init (&textures->disc, size, size, generate_stylized_texel, &model, error)
         && orr_texture_2d_init (&textures->gas, size, size, generate_stylized_gas_texel, &model, error);
}

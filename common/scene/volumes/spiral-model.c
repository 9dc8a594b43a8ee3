#include "scene/volumes/spiral-model.h"

constexpr float COMPANION_ORBIT_RADIUS = 0.75f;
constexpr float RING_HALF_WIDTH = 0.13f;

OrrSpiralModel
orr_spiral_model_new (const OrrWorldParams *world, OrrStyle style, float radius, float sin_pitch)
{
  guint32 seed = world->seed;
  bool is_stylized = style != ORR_STYLE_REALISTIC;
  OrrRandom random = { orr_hash (seed, 1) };
  /* The toon and pixel styles show only features that are several pixels wide. */
  float sample_spacing =
      is_stylized ? MAX (2.2f / (radius * sqrtf (sin_pitch)), style == ORR_STYLE_TOON ? 0.1f : 0.05f)
                  : 0.7f / radius;
  OrrSpiralModel model = { is_stylized, world->tunings, world->generator->usage.arms ? world->arms : 2,
                           .roughness = 2 * world->roughness, .dust = 2 * world->cloud_cover };

  model.winding = orr_random_range (&random, 0.66f, 0.86f) / CLAMP (model.n_arms, 1.4f, 5)
                  * (is_stylized ? CLAMP (radius / 36, 0.8f, 1.25f) : 1) * (model.n_arms > 2 ? 1.15f : 1)
                  * MIN (model.tunings[ORR_GALAXY_WINDING],
                         is_stylized ? MAX (1.3f, radius * sin_pitch / 35) : G_MAXFLOAT);

  /* Pixels between adjacent arms along the minor axis, at half of the radius. */
  float arm_spacing = 0.5f * (float) G_LN2 * radius * sin_pitch / (model.winding * model.n_arms);
  model.arm_contrast = CLAMP (0.25f * arm_spacing - 0.3f, 0.25f, 1);
  model.lane_contrast = CLAMP (0.25f * arm_spacing - 1.25f, 0, 1);
  model.bar_radius = orr_mix (model.n_arms == 2 ? orr_random_range (&random, 0.08f, 0.26f) : 0.1f, 0.46f,
                              model.tunings[ORR_GALAXY_BAR]);
  model.arm_warp = orr_fractal_new_keyed (seed, 2, 1.6f, 2, 0.5f);
  model.clumps = orr_fractal_limit_octaves (orr_fractal_new_keyed (seed, 3, 4.5f, 7, 0.72f), sample_spacing);
  model.filaments = orr_fractal_limit_octaves (orr_fractal_new_keyed (seed, 4, 4, 6, 0.66f), sample_spacing);
  model.segments = orr_fractal_new_keyed (
      seed, 7, is_stylized ? CLAMP (radius * sin_pitch / 20, 1.3f, 2.4f) : 2.6f, is_stylized ? 1 : 2, 0.6f);
  model.streaks = orr_fractal_new_keyed (
      seed, 9, CLAMP (radius * sin_pitch / 9, 1, style == ORR_STYLE_TOON ? 2.6f : 4.5f), is_stylized, 0.5f);
  model.star_clouds = orr_fractal_new_keyed (seed, 8, 1.7f, 2, 0.6f);
  model.hii_regions = orr_fractal_new_keyed (seed, 5,
                                             (is_stylized ? MIN (radius / 7, 9) : MIN (radius / 5, 22))
                                                 / MAX (model.tunings[ORR_GALAXY_NEBULAE], 1),
                                             is_stylized ? 1 : CLAMP (log2f (radius / 32), 2, 4), 0.6f);
  return model;
}

/* Returns the angle, in turns, by which the arms are rotated at RADIUS. It is constant along the bar, and a
 * strong bar ends more abruptly. */
VECTOR VFloat
get_twist (const OrrSpiralModel *model, VFloat radius)
{
  VFloat ratio = v_square (v_square (radius / model->bar_radius));

  return (v_mix (v_log2 (ratio + 1) * 0.25f, v_log2 (ratio * ratio + 1) * 0.125f,
                 v_splat (model->tunings[ORR_GALAXY_BAR]))
          + log2f (model->bar_radius))
         * model->winding;
}

/* Returns X, Y rotated by TURNS, with the third coordinate Z. */
VECTOR V3
rotate_position (VFloat x, VFloat y, VFloat turns, VFloat z)
{
  VFloat cosine = v_cos (turns), sine = v_sin (turns);

  return (V3){ x * cosine - y * sine, x * sine + y * cosine, z };
}

/* Returns a position for noise that is elongated along the arms at every radius, more so for a smaller
 * RADIAL_SCALE. */
VECTOR V3
get_arm_cylinder (const VSpiralSample *sample, VFloat twist, float radial_scale)
{
  VFloat scale = 1 / (sample->radius * 0.75f + 0.25f);

  return rotate_position (sample->position.x * scale, sample->position.y * scale, twist,
                          sample->radius * radial_scale);
}

/* Blends SAMPLE's arms into short segments and star clouds, and distorts its radius to match. */
VECTOR void
fragment_arms (const OrrSpiralModel *model, VSpiralSample *sample, VFloat twist)
{
  float flocculence = model->tunings[ORR_GALAXY_FLOCCULENCE],
        irregularity = model->tunings[ORR_GALAXY_IRREGULARITY];
  V3 position = sample->position;

  if (flocculence > 0)
    {
      V3 cylinder = get_arm_cylinder (sample, twist, 1.1f);

      sample->arms =
          v_mix (sample->arms, v_smoothstep (-0.6f, 0.6f, v_sample_fractal (&model->segments, cylinder)),
                 v_splat (flocculence));
    }
  if (irregularity > 0)
    {
      VFloat clouds = v_sample_fractal (&model->star_clouds, position);
      V3 aligned = rotate_position (position.x, position.y, get_twist (model, v_splat (0)), position.z);

      sample->arms = v_mix (sample->arms, v_smoothstep (-0.6f, 0.7f, clouds + 0.4f - 0.7f * sample->radius),
                            v_splat (0.75f * irregularity));
      sample->radius *= 1
                        + irregularity
                              * (0.3f * v_smoothstep (0.3f, -0.6f, clouds)
                                 + 1.3f * v_square (aligned.y + 0.3f * v_square (aligned.x)));
      sample->star_formation = v_mix (sample->star_formation, v_splat (1), v_splat (irregularity));
    }
}

/* Returns the density of arcs with a sharp outer edge, which alternate between the two sides of the center.
 */
VECTOR VFloat
get_shell_density (VFloat radius, VFloat azimuth, VFloat warp)
{
  VFloat index = radius * 6.5f + warp * 0.2f, offset = v_fract (index);

  return v_square (offset) * v_smoothstep (1, 0.8f, offset)
         * v_smoothstep (-0.3f, 0.9f, v_cos (azimuth + v_floor (index) * 0.44f))
         * v_smoothstep (0.2f, 0.45f, radius);
}

VSpiralSample
orr_spiral_model_sample (const OrrSpiralModel *model, VFloat u, VFloat v)
{
  const float *tunings = model->tunings;
  VFloat x = 2 * u - 1, y = 2 * v - 1, radius = v_sqrt (x * x + y * y), azimuth = v_atan2 (y, x);
  VFloat twist = get_twist (model, radius);
  /* Noise with part of the twist is elongated along the arms, as differential rotation leaves it. */
  V3 position = { x, y, v_splat (0.3f) },
     sheared = rotate_position (x, y, twist * (0.42f * (1 - tunings[ORR_GALAXY_IRREGULARITY])),
                                radius * (1 - tunings[ORR_GALAXY_IRREGULARITY]));
  V3 bar = rotate_position (x / model->bar_radius, y / model->bar_radius, get_twist (model, v_splat (0)), x);
  V3 companion = rotate_position (x, y, get_twist (model, v_splat (COMPANION_ORBIT_RADIUS)), x);
  VFloat filaments = v_sample_fractal (&model->filaments, sheared);
  VFloat warp = v_sample_fractal (&model->arm_warp, position);
  /* A stylized arm tapers to a smooth tip. */
  VFloat phase_noise = (model->is_stylized ? warp * 0.08f + filaments * 0.05f * v_max_zero (0.8f - radius)
                                           : warp * 0.2f + filaments * 0.09f)
                       * model->roughness * (1 - 0.5f * tunings[ORR_GALAXY_BAR]);
  VFloat arm_phase = (azimuth + twist) * (float) model->n_arms + phase_noise * v_saturate (radius * 2.2f);
  VSpiralSample sample = {
    .position = position,
    .radius = radius,
    .arm_phase = arm_phase,
    .arms = get_arm_density (arm_phase),
    .clumps = v_sample_fractal (&model->clumps, model->is_stylized ? sheared : position) * model->roughness,
    .filaments = filaments,
    .star_formation =
        v_mix (v_smoothstep (0.06f, 0.34f, radius), v_smoothstep (0.65f, 1, radius / model->bar_radius),
               v_splat (tunings[ORR_GALAXY_BAR])),
    .ring = v_exp (-v_square ((radius + 0.035f * warp * model->roughness - tunings[ORR_GALAXY_RING_RADIUS])
                              / RING_HALF_WIDTH)),
    .bar = v_exp (-v_square (v_square (bar.x)) - v_square (bar.y * 4.4f)),
    .bar_lanes = v_exp (-v_square ((bar.y + bar.x / (v_abs (bar.x) + 0.1f) * (0.2f - 0.13f * v_abs (bar.x))
                                    + 0.05f * filaments)
                                   * 17)
                        - v_square (v_square (bar.x))),
    .shells = get_shell_density (radius, azimuth, warp * model->roughness),
    .companion_distance = v_sqrt (v_square (companion.x - COMPANION_ORBIT_RADIUS) + v_square (companion.y)),
  };

  /* The disc is smaller on the side away from the companion, which leaves one arm as a tidal bridge. */
  sample.radius *=
      1 + tunings[ORR_GALAXY_COMPANION] * 0.4f * v_smoothstep (0.15f, 0.9f, sample.companion_distance);
  sample.streaks = v_sample_fractal (&model->streaks, get_arm_cylinder (&sample, twist, 0.7f))
                   * (model->roughness * (1 - tunings[ORR_GALAXY_IRREGULARITY]));
  fragment_arms (model, &sample, twist);
  return sample;
}

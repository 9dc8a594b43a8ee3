/* The stylized shader's shading step: from the prefiltered textures to packed fragments. Each stage loops
 * over all frames of a batch (render/shader.h). See fragment.h for fragments and shapes, and ramps.h for
 * ramps and tones. */
#include "render/modulation.h"
#include "render/shaders/stylized/stylized-clouds.h"
#include "render/shaders/stylized/stylized-emitters.h"
#include "render/surface.h"

constexpr float SEABED_THRESHOLD = 0.43f;
constexpr float GLOW_LIMB_DARKENING = 1.8f; /* tones; gives a molten surface the form of a sphere */
/* Tones for each unit of orr_sample_waves(). */
constexpr float GLOW_WAVE_RANGE = 2.2f;
constexpr float BOILING_WAVE_RANGE = 1.1f;
/* The change of the light of melt for each unit of orr_sample_waves(), relative to its threshold. */
constexpr float MELT_LIGHT_WAVE_RANGE = 1.45f;
constexpr float BELT_DAYLIGHT_FADE = 1; /* tones that glowing belts lose for each tone of sunlight */

/* The two largest region weights. Each is a sort key: the weight × 8, plus 7 − the region's index. */
typedef struct
{
  VInt first, second;
} RegionRanking;

/* Returns RANKING updated with TEXEL, which holds the weights of four regions from FIRST_REGION on. */
VECTOR RegionRanking
rank_regions (RegionRanking ranking, FilteredTexel texel, int first_region)
{
  VUint even = (VUint) texel.even, odd = (VUint) texel.odd;
  VUint weights[4] = { even & 0xffff, odd & 0xffff, even >> 16, odd >> 16 };

  static_assert (ORR_MAX_REGIONS == 8);
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    {
      VInt key = (VInt) weights[i] * ORR_MAX_REGIONS + (ORR_MAX_REGIONS - 1 - first_region - i);

      ranking = (RegionRanking){ v_max_int (ranking.first, key),
                                 v_max_int (ranking.second, v_min_int (ranking.first, key)) };
    }
  return ranking;
}

/* Lightens slopes that face the sun, and darkens those that face away, by shifting TONES. RELIEF is a texel
 * of ORR_PREFILTERED_RELIEF_GLOW. */
VECTOR void
shade_slopes (IndexedFragment *tones, const StylizedBatch *self, VRgba relief, VInt region)
{
  const OrrStylizedShader *shader = get_stylized_shader (&self->parent);
  const CelLighting *lighting = &self->lighting;
  float gain = sqrtf (self->parent.scene->body.material.params.relief) / ORR_SLOPE_THRESHOLD,
        scale = 1.5f * shader->min_feature_size;
  VFloat sunward_slope =
      ((relief.rgb.r - 0.5f) * lighting->sun_east + (relief.rgb.g - 0.5f) * lighting->sun_north) * gain;
  VFloat twilight_distance = lighting->day_distance + 0.2f * shader->radius;

  fragment_shift_tone (tones, v_min ((-sunward_slope - 1.15f) * scale, twilight_distance),
                       v_truncate (v_lookup (shader->region_tones.lit_slope_shift, region)));
  fragment_shift_tone (tones, v_min ((sunward_slope - 1) * scale, twilight_distance),
                       v_truncate (v_lookup (shader->region_tones.shaded_slope_shift, region)));
}

/* Returns the noise in TEXEL, from ORR_PREFILTERED_RELIEF_GLOW: about ±½, and 0 on a line. */
VECTOR VFloat
decode_tone_noise (FilteredTexel texel)
{
  VFloat value = unpack_texel (texel).rgb.b;

  return v_select_or_zero (value < ORR_LINE_THRESHOLD,
                           v_max (0.5f - value * (0.5f / ORR_TONE_NOISE_CENTER), v_splat (-0.3f)));
}

/* Lightens TONES for the glint and the seabed's pattern, in the lanes of IS_WATER and the batch's frame
 * FRAME. */
VECTOR void
shade_water (IndexedFragment *tones, const StylizedBatch *self, int frame, VInt is_water)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrMaterial *material = &batch->scene->body.material;

  if (material->has_glint)
    fragment_shift_tone (tones, mask_distance (is_water, self->lighting.glint_distance),
                         v_max_int ((int) TONE_LIGHT - tones->index, v_splat_int (1)));
  if (material->has_seabed && v_any (is_water))
    fragment_shift_tone (tones,
                         mask_distance (is_water, (orr_sample_seabed (batch, frame) - SEABED_THRESHOLD)
                                                      * (4 * get_stylized_shader (batch)->min_feature_size)),
                         v_splat_int (1));
}

/* Sets each frame's body fragment to its region's lit tone. */
static void
shade_surface (StylizedBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrStylizedShader *shader = get_stylized_shader (batch);
  const OrrRegionTones *region_tones = &shader->region_tones;
  const OrrBody *body = &batch->scene->body;
  bool is_sunlit = body->material.is_lit && batch->scene->sun.params.strength > 0,
       has_two_textures = shader->n_regions > 4, is_boiling = surface_is_boiling (batch);
  bool has_cloud_shadows = body->has_clouds && is_sunlit && body->clouds.params.shadows > 0;
  FilteredTexel low_weights[ORR_MAX_BATCH_FRAMES], high_weights[ORR_MAX_BATCH_FRAMES];

  sample_surface (batch, ORR_PREFILTERED_REGIONS_0_3, low_weights);
  if (has_two_textures)
    sample_surface (batch, ORR_PREFILTERED_REGIONS_4_7, high_weights);
  for (int i = 0; i < batch->n_frames; i++)
    {
      RegionRanking ranking = rank_regions ((RegionRanking){}, low_weights[i], 0);

      if (has_two_textures)
        ranking = rank_regions (ranking, high_weights[i], 4);

      VInt region = ~ranking.first & (ORR_MAX_REGIONS - 1);
      VFloat tone_noise = is_boiling ? self->waves[i] * BOILING_WAVE_RANGE : v_splat (0);

      if (shader->has_tone_noise)
        tone_noise +=
            decode_tone_noise (self->relief_texels[i]) * v_lookup (region_tones->noise_range, region);

      IndexedFragment tones =
          quantize_light_level (self, v_lookup (region_tones->bias, region) + tone_noise,
                                self->lighting.dither, v_lookup (region_tones->max_tone, region));

      tones.ramp_distance = v_to_float (ranking.first - ranking.second)
                            * (1.5f * shader->min_feature_size / (65536 * ORR_MAX_REGIONS));
      shade_water (&tones, self, i, v_lookup (region_tones->is_glossy, region) > 0);
      if (body->material.has_relief && is_sunlit)
        shade_slopes (&tones, self, unpack_texel (self->relief_texels[i]), region);
      if (shader->has_lines)
        fragment_shift_tone (&tones,
                             (unpack_texel (self->relief_texels[i]).rgb.b - ORR_LINE_THRESHOLD)
                                 * (2 * shader->min_feature_size),
                             v_splat_int (-1));
      if (has_cloud_shadows)
        shade_cloud_shadows (&tones, self, i);
      self->body_fragments[i] =
          fragment_assign_ramp (tones, (int) RAMP_FIRST_REGION + region, TONE_DEEP_SHADOW, TONE_GLINT);
    }
}

/* The area in which INTENSITY exceeds 1, clipped by CLIP_DISTANCE, in the three tones from FIRST on.
 * TONE_OFFSET changes only the tones, so that thin lines stay unbroken. It can lower them to MIN_TONE. */
VECTOR FilledShape
create_emission_shape (const OrrStylizedShader *shader, EmissionTone first, int min_tone, VFloat intensity,
                       VFloat tone_offset, VFloat clip_distance)
{
  float scale = 2 * shader->min_feature_size;

  VFloat level = (intensity - 1.3f) * (1 / 0.62f) + 0.5f + tone_offset;

  return (FilledShape){ v_min ((intensity - 1) * scale, clip_distance),
                        fragment_from_level (RAMP_EMISSION, level + (float) first, v_splat (0), min_tone,
                                             first + 2, scale / 2) };
}

/* Returns the ground that melt lights, where INTENSITY exceeds 1. Its tone follows the sunlight, which keeps
 * the sphere's form. */
VECTOR FilledShape
create_melt_light_shape (const StylizedBatch *self, VFloat intensity)
{
  const OrrStylizedShader *shader = get_stylized_shader (&self->parent);

  return (FilledShape){ (intensity - 1) * (4 * shader->min_feature_size),
                        fragment_from_level (RAMP_EMISSION, self->lighting.level - (float) TONE_SHADE,
                                             self->lighting.dither, EMISSION_EMBER, EMISSION_EMBER + 1,
                                             shader->radius / TONES_PER_RADIUS) };
}

/* Draws the glow of the batch's frame FRAME over its body fragment. GAIN converts the glow field to an
 * intensity, and TONE_OFFSET is as in create_emission_shape(). */
VECTOR void
draw_glow (StylizedBatch *self, int frame, VFloat gain, VFloat tone_offset)
{
  const OrrStylizedShader *shader = get_stylized_shader (&self->parent);
  IndexedFragment *fragment = &self->body_fragments[frame];
  VRgba texel = unpack_texel (self->relief_texels[frame]);
  VFloat wave = glow_is_modulated (&self->parent) ? self->waves[frame] : v_splat (0);
  FilledShape glow = create_emission_shape (
      shader, EMISSION_GLOW, shader->has_glowing_belts ? EMISSION_EMBER + 1 : EMISSION_GLOW, texel.a * gain,
      tone_offset + wave * GLOW_WAVE_RANGE, v_splat (MAX_DISTANCE));

  if (!shader->has_melt)
    {
      *fragment = draw_shape (glow, *fragment);
      return;
    }

  VFloat light = texel.rgb.b * gain * (ORR_EMISSION_THRESHOLD / ORR_MELT_LIGHT_THRESHOLD)
                 * (1 + wave * MELT_LIGHT_WAVE_RANGE);

  *fragment = draw_shape (glow, draw_shape (create_melt_light_shape (self, light), *fragment));
  /* The glow and its light share a ramp, so their border is antialiased as a change of tone. */
  fragment->tone_distance = v_min (fragment->tone_distance, v_abs (glow.signed_distance));
}

/* Draws the glow, and on the night side the night map, over each frame's body fragment. */
static void
draw_emission (StylizedBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrStylizedShader *shader = get_stylized_shader (batch);
  const OrrMaterial *material = &batch->scene->body.material;
  VFloat day_distance = self->lighting.day_distance;
  VFloat tone_offset = -GLOW_LIMB_DARKENING * v_square (1 - batch->interaction.hit.normal.z)
                       * (float) batch->scene->sun.params.strength;
  float gain = sqrtf (get_emission_gain (batch)) / ORR_EMISSION_THRESHOLD;
  /* Daylight lowers the gain, which removes the dimmest glow first. */
  float daylight_threshold = material->params.glow_fade / shader->peak_glow;
  VFloat glow_gain = gain
                     * v_mix (v_splat (1), v_splat (MAX (1 - 0.75f * daylight_threshold, 0)),
                              v_saturate (day_distance * (8 * batch->scene->camera.pixel_size)));
  FilteredTexel texels[ORR_MAX_BATCH_FRAMES];

  if (shader->has_glowing_belts)
    tone_offset -= v_max_zero (self->lighting.level - (float) TONE_DUSK)
                   * (BELT_DAYLIGHT_FADE * (float) batch->scene->sun.params.strength);
  for (int i = 0; material->has_glow && i < batch->n_frames; i++)
    draw_glow (self, i, glow_gain, tone_offset);
  if (!material->has_night_emission)
    return;
  sample_surface (batch, ORR_PREFILTERED_NIGHT_CLOUD, texels);
  for (int i = 0; i < batch->n_frames; i++)
    self->body_fragments[i] =
        draw_shape (create_emission_shape (shader, EMISSION_NIGHT, EMISSION_NIGHT,
                                           unpack_texel (texels[i]).rgb.r * gain, v_splat (0), -day_distance),
                    self->body_fragments[i]);
}

/* Sets each frame's body fragment: the surface, then emission, then clouds. */
static void
shade_body (StylizedBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrStylizedShader *shader = get_stylized_shader (batch);
  const OrrBody *body = &batch->scene->body;

  if (body->material.has_relief || body->material.has_glow || shader->has_lines || shader->has_tone_noise)
    sample_surface (batch, ORR_PREFILTERED_RELIEF_GLOW, self->relief_texels);
  if (body->has_clouds)
    sample_clouds (batch, &self->lighting.cloud_shadow, self->shadow_texels);
  if (glow_is_modulated (batch) || surface_is_boiling (batch))
    orr_sample_waves (batch, shader->min_feature_size / shader->radius, self->waves);
  shade_surface (self);
  if (body->material.has_glow || body->material.has_night_emission)
    draw_emission (self);
  if (body->has_clouds)
    draw_clouds (self);
}

VECTOR bool
shows_corona (const StylizedBatch *self)
{
  return self->parent.scene->body.has_corona && self->parent.interaction.is_in_bounds
         && v_any (self->lighting.body_distance <= 0);
}

/* Draws every shape of the batch's frame FRAME, from back to front. */
VECTOR IndexedFragment
composite_shapes (const StylizedBatch *self, int frame)
{
  const OrrBody *body = &self->parent.scene->body;
  const OrrBodyState *state = &self->parent.frames[frame].body;
  const SurfaceInteraction *interaction = &self->parent.interaction;
  const CelLighting *lighting = &self->lighting;
  IndexedFragment fragment = lighting->halo;

  if (shows_corona (self))
    fragment = draw_shape (create_corona_shape (self, state), fragment);
  if (body->has_rings)
    fragment = draw_shape (lighting->far_rings, fragment);
  if (interaction->is_in_bounds)
    {
      IndexedFragment fill =
          interaction->hits_body ? draw_shape (lighting->limb, self->body_fragments[frame]) : fragment;

      fragment =
          draw_shape ((FilledShape){ lighting->body_distance, fill }, draw_shape (lighting->shell, fragment));
    }
  if (interaction->is_in_bounds && state->emitters.n_jets > 0
      && v_any (lighting->body_distance < JET_CLIP_DISTANCE))
    fragment = draw_shape (create_jet_shape (self, state), fragment);
  return body->has_rings ? draw_shape (lighting->near_rings, fragment) : fragment;
}

void
orr_shade_fragments (OrrShadingBatch *batch)
{
  StylizedBatch *self = (StylizedBatch *) batch;
  guint32 *fragments = batch->fragments;
  bool is_pixel_style = get_stylized_shader (batch)->is_pixel_style;

  if (batch->interaction.hits_body)
    shade_body (self);
  if (shows_corona (self))
    compute_corona_waves (self);
  for (int i = 0; i < batch->n_frames; i++)
    v_store_uint (fragments + i * ORR_FRAGMENT_PLANE_STRIDE,
                  pack_fragment (composite_shapes (self, i), is_pixel_style));
}

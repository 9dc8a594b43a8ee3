/* Computes mix (albedo · irradiance + emission, cloud radiance, cloud opacity) · transmittance + inscatter.
 * Each stage loops over all frames of a batch (render/shader.h), which keeps that stage's constants in
 * registers. */
#include "render/shaders/realistic/realistic.h"
#include "render/composite.h"
#include "render/shaders/realistic/corona.h"
#include "render/shaders/realistic/jets.h"
#include "render/shaders/realistic/lighting.h"
#include "render/shaders/realistic/tone-map.h"
#include "render/surface.h"

/* Wrap lighting: rough slopes are lit slightly past a right angle. */
constexpr float DIFFUSE_WRAP = 0.03f;

static const OrrColor lightning_color = { 0.9f, 1.1f, 1.7f };

/* The shader's working state. Its arrays have an element for each frame of the batch. */
typedef struct
{
  OrrShadingBatch parent;
  float jet_free_radius; /* the least orr_get_jet_free_radius() of the tile's frames */
  bool shows_rings;      /* in some lane */
  bool is_empty;         /* every lane is transparent, and the remaining fields are not set */
  LightingTerms lighting;
  VFloat cloud_shadow[ORR_MAX_BATCH_FRAMES]; /* the fraction of sunlight that clouds block */
  VRgba radiance[ORR_MAX_BATCH_FRAMES];      /* linear; premultiplied once the surface is shaded */
} RealisticBatch;

/* Sets each frame's cloud_shadow; 0 if no cloud casts one. */
static void
compute_cloud_shadows (RealisticBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  float strength = batch->scene->body.clouds.params.shadows;
  bool has_shadows = batch->scene->body.has_clouds && self->lighting.has_day && strength > 0;
  VFloat opacities[ORR_CLOUD_SAMPLE_COUNT];

  if (has_shadows)
    orr_sample_cloud_opacity (batch, &self->lighting.cloud_shadow, opacities);
  for (int i = 0; i < batch->n_frames; i++)
    self->cloud_shadow[i] = has_shadows ? opacities[i] * strength : v_splat (0);
}

/* The wrapped cosine between the sun and the normal that SLOPE perturbs. */
VECTOR VFloat
get_bump_mapped_cosine (const LightingTerms *lighting, VSlope slope)
{
  VFloat n_dot_l =
      lighting->n_dot_l - slope.east * lighting->east_dot_l - slope.north * lighting->north_dot_l;

  return v_max_zero (n_dot_l / v_sqrt (1 + slope.east * slope.east + slope.north * slope.north)
                     + DIFFUSE_WRAP);
}

/* Sets each frame's radiance to the surface's diffuse and specular reflection. */
static void
shade_surface (RealisticBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrMaterial *material = &batch->scene->body.material;
  const LightingTerms *lighting = &self->lighting;
  bool has_day = lighting->has_day, has_slopes = has_day && material->has_relief,
       has_specular = has_day && lighting->has_specular;
  float relief = material->params.relief;
  FilteredTexel albedo_texels[ORR_MAX_BATCH_FRAMES], slope_texels[ORR_MAX_BATCH_FRAMES];

  sample_reflectance (batch, albedo_texels);
  if (has_slopes)
    sample_surface (batch, ORR_TEXTURE_SLOPE_HEIGHT_BIOME, slope_texels);
  for (int i = 0; i < batch->n_frames; i++)
    {
      SurfaceReflectance surface = decode_reflectance (batch, i, albedo_texels[i]);
      VFloat sun_visibility = 1 - self->cloud_shadow[i];
      VRgb irradiance = lighting->ambient;

      if (has_day)
        {
          VFloat cosine =
              has_slopes ? get_bump_mapped_cosine (lighting,
                                                   decode_slopes (slope_texels[i], relief, surface.specular))
                         : v_max_zero (lighting->n_dot_l + DIFFUSE_WRAP);
          irradiance = rgb_add (irradiance, rgb_scale (lighting->sun_irradiance, cosine * sun_visibility));
        }

      VRgb diffuse = rgb_multiply (surface.albedo, irradiance);
      self->radiance[i].rgb =
          has_specular ? rgb_add (diffuse, rgb_scale (lighting->specular, surface.specular * sun_visibility))
                       : diffuse;
    }
}

/* Adds max (emission − DAYLIGHT_THRESHOLD, 0) × WEIGHT to each frame's radiance. SLOT holds the emission. */
static void
add_emission (RealisticBatch *self, OrrTextureSlot slot, VFloat daylight_threshold, VFloat weight)
{
  const OrrShadingBatch *batch = &self->parent;
  VFloat gain = weight * get_emission_gain (batch);
  VRgb emissions[ORR_MAX_BATCH_FRAMES];

  if (!orr_sample_emission (batch, slot, emissions))
    return;
  for (int i = 0; i < batch->n_frames; i++)
    {
      VRgb emission = emissions[i];
      VRgb visible = { v_max_zero (emission.r - daylight_threshold),
                       v_max_zero (emission.g - daylight_threshold),
                       v_max_zero (emission.b - daylight_threshold) };

      self->radiance[i].rgb = rgb_add (self->radiance[i].rgb, rgb_scale (visible, gain));
    }
}

/* Composites the lit clouds and their lightning over each frame's premultiplied radiance. */
static void
composite_clouds (RealisticBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const LightingTerms *lighting = &self->lighting;
  const VHit *hit = &batch->interaction.cloud_hit;
  VFloat self_shadowing =
      v_saturate (lighting->n_dot_l * 4) * (float) (0.5 * batch->scene->sun.params.strength);
  VFloat opacities[ORR_CLOUD_SAMPLE_COUNT];

  orr_sample_cloud_opacity (batch, &batch->interaction.cloud_footprint, opacities);
  for (int i = 0; i < batch->n_frames; i++)
    {
      const OrrEmitterState *emitters = &batch->frames[i].body.emitters;
      VFloat opacity = opacities[i], alpha = opacity * hit->coverage;
      VRgb cloud = rgb_scale (lighting->cloud_radiance,
                              alpha * (1 - self->cloud_shadow[i] * (1.1f - opacity) * self_shadowing));

      if (lighting->has_night && emitters->n_flashes > 0)
        cloud = rgb_add (cloud, rgb_scale_uniform (lightning_color,
                                                   orr_get_lightning_intensity (emitters, hit->normal)
                                                       * opacity * opacity * alpha * lighting->night_weight));
      self->radiance[i] = rgba_over ((VRgba){ cloud, alpha }, self->radiance[i]);
    }
}

/* Sets each frame's radiance to that of the surface and the clouds. */
static void
shade_body (RealisticBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrMaterial *material = &batch->scene->body.material;
  const LightingTerms *lighting = &self->lighting;
  float glow_fade = material->params.glow_fade;

  compute_cloud_shadows (self);
  shade_surface (self);
  if (material->has_glow && (lighting->has_night || material->maps->max_glow > glow_fade))
    add_emission (self, ORR_TEXTURE_EMISSION_CLOUD, (1 - lighting->night_weight) * glow_fade, v_splat (1));
  if (material->has_night_emission && lighting->has_night)
    add_emission (self, ORR_TEXTURE_NIGHT_EMISSION, v_splat (0), lighting->night_weight);
  for (int i = 0; i < batch->n_frames; i++)
    self->radiance[i] = rgba_premultiply ((VRgba){ self->radiance[i].rgb, batch->interaction.hit.coverage });
  if (batch->scene->body.has_clouds)
    composite_clouds (self);
}

/* The premultiplied radiance of glowing gas: more saturated where it is thin, and overexposed where it is
 * dense. */
VECTOR VRgba
get_emissive_color (OrrColor color, VFloat density)
{
  VFloat alpha = v_saturate (density);

  return rgba_premultiply (
      (VRgba){ rgb_multiply (rgb_mix (rgb_splat (color), rgb_gray (v_splat (1)), 0.35f + 0.65f * alpha),
                             rgb_scale_uniform (color, 1 + 2 * alpha * alpha * alpha)),
               alpha });
}

/* Applies scattering, and then the halo disc or the corona, to each frame's radiance. */
static void
composite_atmosphere (RealisticBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const OrrScene *scene = batch->scene;
  const VHit *hit = &batch->interaction.hit;
  VRgb transmittance = self->lighting.transmittance;
  VRgba inscatter = self->lighting.inscatter;
  int n_frames = batch->n_frames;

  for (VRgba *radiance = self->radiance; radiance < self->radiance + n_frames; radiance++)
    *radiance = (VRgba){ rgb_add (rgb_multiply (radiance->rgb, transmittance), inscatter.rgb),
                         radiance->a + (1 - radiance->a) * inscatter.a };
  for (int i = 0; self->lighting.has_halo_disc && i < n_frames; i++)
    self->radiance[i] = rgba_over (self->radiance[i], self->lighting.halo_disc);
  for (int i = 0; scene->body.has_corona && i < n_frames; i++)
    {
      const OrrBodyState *state = &batch->frames[i].body;

      if (v_any ((self->radiance[i].a < 1) & (get_corona_altitude (state, hit) < 1)))
        self->radiance[i] =
            rgba_over (self->radiance[i], get_emissive_color (state->atmosphere.color,
                                                              evaluate_corona_density (scene, state, hit)));
    }
}

/* Composites the plumes or flares over each frame's radiance. */
static void
composite_jets (RealisticBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  const SurfaceInteraction *interaction = &batch->interaction;

  if (!v_any (v_square (interaction->x) + v_square (interaction->y)
              >= self->jet_free_radius * self->jet_free_radius))
    return;
  for (int i = 0; i < batch->n_frames; i++)
    {
      VFloat opacity = orr_evaluate_jet_opacity (batch->scene, &batch->frames[i].body, interaction);

      if (!v_any (opacity != 0))
        continue;

      VRgba jets = get_emissive_color (batch->scene->body.emitters.jet_color, opacity);
      self->radiance[i] = rgba_over ((VRgba){ rgb_scale (jets.rgb, self->lighting.jet_irradiance), jets.a },
                                     self->radiance[i]);
    }
}

static void
begin_tile (OrrShadingBatch *batch)
{
  RealisticBatch *self = (RealisticBatch *) batch;

  self->jet_free_radius = INFINITY;
  for (int i = 0; i < batch->n_frames; i++)
    self->jet_free_radius = fminf (self->jet_free_radius, orr_get_jet_free_radius (&batch->frames[i].body));
}

/* False only if no ray of BATCH's span meets the body, its atmosphere or its jets. */
static inline bool
may_show_body (const OrrShadingBatch *batch)
{
  const SurfaceInteraction *interaction = &batch->interaction;

  return interaction->hits_body || (interaction->is_in_bounds && batch->scene->body.outer_radius > 1);
}

static void
compute_lighting (OrrShadingBatch *batch)
{
  RealisticBatch *self = (RealisticBatch *) batch;

  self->shows_rings = batch->scene->body.has_rings && v_any (batch->interaction.ring.opacity > 0);
  self->is_empty = !may_show_body (batch) && !self->shows_rings && !batch->scene->environment;
  if (!self->is_empty)
    orr_compute_lighting_terms (&self->lighting, batch->scene, batch->frames, &batch->interaction);
}

static void
shade (OrrShadingBatch *batch)
{
  RealisticBatch *self = (RealisticBatch *) batch;

  if (self->is_empty)
    return;
  if (batch->interaction.hits_body)
    shade_body (self);
  else
    memset (self->radiance, 0, batch->n_frames * sizeof *self->radiance);
  if (batch->interaction.is_in_bounds)
    {
      composite_atmosphere (self);
      composite_jets (self);
    }
  for (int i = 0; self->shows_rings && i < batch->n_frames; i++)
    self->radiance[i] = composite_rings (&batch->interaction.ring, self->radiance[i], self->lighting.rings);
}

/* Composites each frame's radiance over the sky, which makes it opaque. */
static void
composite_environment (RealisticBatch *self)
{
  for (int i = 0; i < self->parent.n_frames; i++)
    {
      VRgba *radiance = &self->radiance[i];

      if (v_any (radiance->a < 1))
        radiance->rgb = rgb_add (
            radiance->rgb, rgb_scale (sample_environment (&self->parent, i), v_max_zero (1 - radiance->a)));
      radiance->a = v_splat (1);
    }
}

static void
resolve (OrrShadingBatch *batch)
{
  RealisticBatch *self = (RealisticBatch *) batch;

  if (self->is_empty)
    {
      store_transparent (batch);
      return;
    }
  if (batch->scene->environment)
    composite_environment (self);
  store_tone_mapped (batch, self->radiance);
}

static const OrrShaderClass realistic_class = {
  .batch_size = sizeof (RealisticBatch),
  .begin_tile = begin_tile,
  .compute_lighting = compute_lighting,
  .shade = shade,
  .resolve = resolve,
};

OrrShader *
orr_realistic_shader_new (const OrrScene *scene)
{
  return g_memdup2 (&(OrrShader){ &realistic_class, scene }, sizeof (OrrShader));
}

#include "render/shaders/realistic/lighting.h"
#include "render/visibility.h"

/* Maps hold a photograph's colors, so a surface under a high sun is slightly brighter than its albedo. */
constexpr float EXPOSURE = 1.26f;
constexpr float CLOUD_EXPOSURE = 1.25f;

/* filter_inscatter() fades out between these distances from the limb, in filter radii. */
constexpr float HALO_FILTER_FULL = 1.5f;
constexpr float HALO_FILTER_END = 2.5f;
constexpr int N_HALO_SAMPLES = 8;
/* The tone curve reaches white near this radiance. */
constexpr float MAX_HALO_RADIANCE = 1.28f;

static const OrrColor night_ambient_color = { 0.55f, 0.78f, 1.4f };
/* The specular lobe's tail and peak. Plain white over deep blue would look mauve. */
static const OrrColor specular_tail_color = { 0.6f, 0.95f, 0.95f }, specular_peak_color = { 1, 0.96f, 0.78f };

/* The atmosphere's effect on one view ray. */
typedef struct
{
  VRgb inscatter, transmittance;
} AerialPerspective;

/* The sunlight that reaches POSITION through the rings and the atmosphere. */
VECTOR VRgb
get_incident_sunlight (const OrrScene *scene, const OrrFrameState *frame, V3 position, VFloat n_dot_l)
{
  const OrrAtmosphere *atmosphere = &frame->body.atmosphere;
  VRgb light = rgb_scale_uniform (scene->sun.irradiance, v_splat (scene->sun.params.strength));

  if (scene->body.has_scattering)
    light = rgb_multiply (
        light, get_sun_transmittance (atmosphere,
                                      0.5f * v_max_zero (get_air_mass (atmosphere, n_dot_l + 0.03f) - 1.5f)));
  if (scene->body.has_rings)
    light = rgb_scale (
        light, get_visibility_past_rings (&scene->body.rings, frame, position, scene->camera.pixel_size));
  return light;
}

/* Returns the sum of the night's ambient light, skylight (which lasts into twilight), and white light of 1 −
 * the sun's strength. */
VECTOR VRgb
compute_ambient (const OrrScene *scene, const OrrFrameState *frame, VFloat n_dot_l)
{
  const OrrLightParams *sun = &scene->sun.params;
  float night_level = sun->ambient * sun->ambient * sun->strength;
  VFloat skylight = v_square (v_linearstep (-0.28f, 0.3f, n_dot_l))
                    * (float) (0.09 * MIN (scene->body.atmosphere.density, 1.5) * sun->strength);

  return rgb_add (rgb_add (rgb_scale_uniform (night_ambient_color, v_splat (night_level)),
                           rgb_scale_uniform (frame->body.atmosphere.color, skylight)),
                  rgb_gray (v_splat (1 - sun->strength)));
}

/* Returns the specular reflectance of a sea with waves: a narrow peak inside a broad lobe, with a Fresnel
 * gain at grazing angles. NORMAL and SUN are view-space unit vectors, and GLINT scales the result. */
VECTOR VFloat
evaluate_specular_lobe (V3 normal, OrrVec3 sun, double glint)
{
  float length = sqrtf (MAX (2 + 2 * sun.z, 1e-6f)), grazing = 1 - length / 2;
  VFloat deviation =
      1 - v3_dot_uniform (normal, (OrrVec3){ sun.x / length, sun.y / length, (sun.z + 1) / length });
  VFloat lobe = v_square (v_square (v_max_zero (1 - deviation * 7))), peak = 1 / (1 + deviation * 420);

  return lobe * (0.035f + 0.6f * peak) * (float) (glint * (1 + 5 * grazing * grazing));
}

/* The BRDF's factor on Lambert's cosine law, with the exposure. */
VECTOR VFloat
evaluate_diffuse_brdf (OrrBrdf brdf, VFloat n_dot_l, VFloat n_dot_v)
{
  if (brdf == ORR_BRDF_REGOLITH)
    return 0.45f + 1.15f / (v_max_zero (n_dot_l) + n_dot_v + 0.12f);
  if (brdf == ORR_BRDF_GAS)
    return (0.62f + 0.62f * v_sqrt (n_dot_v)) * v_smoothstep (-0.25f, 0.3f, n_dot_l);
  return v_splat (EXPOSURE);
}

/* Sets the members of TERMS from sun_irradiance to has_specular, for a body that is not emissive. */
VECTOR void
light_surface (LightingTerms *terms, const OrrScene *scene, const OrrFrameState *frame,
               const SurfaceInteraction *interaction)
{
  const OrrMaterial *material = &scene->body.material;
  const VHit *hit = &interaction->hit;
  double strength = scene->sun.params.strength;
  VFloat n_dot_l = v3_dot_uniform (hit->normal, frame->sun_direction);
  /* Slopes may face a low sun, but not one below the horizon. */
  VRgb sunlight = rgb_scale (get_incident_sunlight (scene, frame, hit->position, n_dot_l),
                             v_smoothstep (-0.06f, 0.1f, n_dot_l));

  terms->sun_irradiance =
      rgb_scale (sunlight, evaluate_diffuse_brdf (material->params.brdf, n_dot_l, hit->normal.z));
  terms->n_dot_l = n_dot_l;
  terms->east_dot_l = v3_dot_uniform (interaction->east, frame->sun_direction);
  terms->north_dot_l = v3_dot_uniform (interaction->north, frame->sun_direction);
  terms->ambient = compute_ambient (scene, frame, n_dot_l);
  terms->night_weight = v_smoothstep (0.14f, -0.08f, n_dot_l) * (float) strength;
  terms->has_day = strength > 0 && v_any (n_dot_l > -0.06f);
  terms->has_night = v_any (terms->night_weight > 0);
  if (material->has_glint)
    {
      VFloat lobe = evaluate_specular_lobe (hit->normal, frame->sun_direction, material->params.glint)
                    * frame->body.terraform_amount;
      VRgb color =
          rgb_mix (rgb_splat (specular_tail_color), rgb_splat (specular_peak_color), v_saturate (lobe * 3));

      terms->specular = rgb_multiply (rgb_scale (color, lobe), sunlight);
      terms->has_specular = v_any (lobe > 0);
    }
}

/* Sets TERMS' ambient light to an emissive body's limb darkening, towards the corona's color, and its night
 * weight to 0. */
VECTOR void
light_emissive_surface (LightingTerms *terms, const OrrScene *scene, const OrrFrameState *frame,
                        const SurfaceInteraction *interaction)
{
  VFloat limb = 1 - interaction->hit.normal.z;
  VRgb darkened =
      rgb_mix (rgb_gray (v_splat (1.6f)), rgb_scale_uniform (frame->body.atmosphere.color, v_splat (0.95f)),
               limb * (1.4f - 0.45f * limb));

  terms->ambient = rgb_mix (rgb_gray (v_splat (1)), darkened, v_splat (scene->sun.params.strength));
  terms->night_weight = v_splat (0);
}

/* Sets TERMS' cloud_radiance and, by day, cloud_shadow. The surface's terms must already be set. */
VECTOR void
light_clouds (LightingTerms *terms, const OrrScene *scene, const OrrFrameState *frame,
              const SurfaceInteraction *interaction)
{
  const OrrCloudLayer *clouds = &scene->body.clouds;
  /* The sun sets later at the clouds' altitude. */
  VFloat n_dot_l = v3_dot_uniform (interaction->cloud_hit.normal, frame->sun_direction) + 0.04f,
         diffuse = v_max_zero (n_dot_l);
  VRgb direct =
      rgb_scale (get_incident_sunlight (scene, frame, interaction->hit.position, n_dot_l),
                 diffuse * (1.6f - 0.6f * diffuse) * v_smoothstep (-0.1f, 0.14f, n_dot_l) * CLOUD_EXPOSURE);
  VRgb unlit = rgb_gray (v_splat (1 - scene->sun.params.strength));

  /* With the full ambient light, white clouds would outshine the night side's surface. */
  terms->cloud_radiance = rgb_multiply (rgb_splat (clouds->albedo),
                                        rgb_add (direct, rgb_mix (unlit, terms->ambient, v_splat (0.55f))));
  if (terms->has_day)
    footprint_init_cloud_shadow (
        &terms->cloud_shadow, interaction, scene, frame,
        (float) (clouds->params.height / 100) / v_max (terms->n_dot_l, v_splat (0.35f)), 1);
}

/* Returns the atmosphere's effect along HIT's rays. SUN_VISIBILITY is the fraction of sunlight that passes
 * the rings. */
VECTOR AerialPerspective
compute_aerial_perspective (const OrrScene *scene, const OrrFrameState *frame, const VHit *hit,
                            VFloat sun_visibility)
{
  AtmosphereSample sample = sample_atmosphere (&frame->body.atmosphere, hit);
  VRgb sunlit = rgb_multiply (compute_inscatter (&frame->body.atmosphere, &sample,
                                                 v3_dot_uniform (hit->normal, frame->sun_direction),
                                                 frame->sun_direction.z),
                              rgb_splat (scene->sun.irradiance));

  return (AerialPerspective){ rgb_mix (rgb_scale (sample.scattering, v_splat (0.7f)),
                                       rgb_scale (sunlit, sun_visibility),
                                       v_splat (scene->sun.params.strength)),
                              sample.transmittance };
}

/* Inscatter peaks at the limb in a line that can be thinner than a pixel, so point samples alias. This
 * integrates it across the limb with a tent filter. Samples are clamped first, or else an overexposed line
 * would alias again in the tone curve. */
static VRgb
filter_inscatter (const OrrScene *scene, const OrrFrameState *frame, const VHit *hit, VFloat sun_visibility)
{
  V3 outward = v3_normalize ((V3){ hit->normal.x, hit->normal.y, v_splat (0) });
  float radius = scene->camera.filter_radius;
  VRgb sum = {};

  for (int i = 0; i < N_HALO_SAMPLES; i++)
    {
      float offset = (2 * i + 1.f) / N_HALO_SAMPLES - 1;
      VHit sample = { .silhouette_distance = hit->silhouette_distance + offset * radius };
      VFloat distance = v_saturate (1 + sample.silhouette_distance);

      sample.normal = (V3){ outward.x * distance, outward.y * distance, v_sqrt (1 - distance * distance) };

      VRgb inscatter = compute_aerial_perspective (scene, frame, &sample, sun_visibility).inscatter;
      sum = rgb_add (sum,
                     rgb_scale (rgb_saturate (rgb_scale (inscatter, v_splat (1 / MAX_HALO_RADIANCE))),
                                v_splat ((1 - fabsf (offset)) * (2 * MAX_HALO_RADIANCE / N_HALO_SAMPLES))));
    }
  /* The frame extends only half a pixel beyond the atmosphere. */
  return rgb_scale (sum, v_saturate ((frame->body.atmosphere.height + 0.499f * scene->camera.pixel_size
                                      - hit->silhouette_distance)
                                     * (1 / radius)));
}

/* Like compute_aerial_perspective(), with the rings' shadow, and with the inscatter antialiased near the
 * limb. */
VECTOR AerialPerspective
compute_filtered_aerial_perspective (const OrrScene *scene, const OrrFrameState *frame, const VHit *hit)
{
  const OrrCamera *camera = &scene->camera;
  VFloat sun_visibility =
      scene->body.has_rings
          ? get_visibility_past_rings (&scene->body.rings, frame, hit->position, camera->pixel_size)
          : v_splat (1);
  VFloat filter_weight =
      v_linearstep (HALO_FILTER_END * camera->filter_radius, HALO_FILTER_FULL * camera->filter_radius,
                    v_abs (hit->silhouette_distance));
  AerialPerspective result = compute_aerial_perspective (scene, frame, hit, sun_visibility);

  if (v_any (filter_weight > 0))
    result.inscatter = rgb_select (
        filter_weight > 0,
        rgb_mix (result.inscatter, filter_inscatter (scene, frame, hit, sun_visibility), filter_weight),
        result.inscatter);
  return result;
}

/* Sets the terms of everything around the surface: scattering, rim light, the halo disc and the jets. */
VECTOR void
light_atmosphere (LightingTerms *terms, const OrrScene *scene, const OrrFrameState *frame,
                  const SurfaceInteraction *interaction)
{
  const OrrMaterial *material = &scene->body.material;
  const VHit *hit = &interaction->hit;
  double strength = material->is_lit ? scene->sun.params.strength : 0;
  AerialPerspective aerial = { .transmittance = rgb_gray (v_splat (1)) };

  if (scene->body.has_scattering)
    aerial = compute_filtered_aerial_perspective (scene, frame, hit);

  VFloat limb = v_square (1 - hit->normal.z);
  VFloat rim = limb * limb * (0.25f + limb) * hit->coverage * (float) (0.3 * material->params.rim * strength);
  terms->transmittance = aerial.transmittance;
  terms->inscatter = (VRgba){ rgb_add (aerial.inscatter, rgb_scale_uniform (material->rim_color, rim)),
                              v_min (rgb_max_channel (aerial.inscatter), v_splat (1)) };
  terms->has_halo_disc = scene->body.has_halo_disc && v_any (hit->coverage < 1);
  if (terms->has_halo_disc)
    terms->halo_disc = shade_halo_disc (
        &frame->body.atmosphere, hit,
        v_sqrt (interaction->x * interaction->x + interaction->y * interaction->y), scene->camera.pixel_size);
  if (scene->body.emitters.params.plumes == 0)
    return;

  /* On a surface that glows by day the jets are eruptions, which are emissive. Otherwise the sun lights them.
   */
  bool jets_are_emissive = material->has_glow && material->params.glow_fade == 0;
  terms->jet_irradiance =
      v_mix (v_splat (1),
             0.12f + 0.88f * v_smoothstep (-0.5f, 0.1f, v3_dot_uniform (hit->normal, frame->sun_direction)),
             v_splat (jets_are_emissive ? 0 : strength));
}

/* Returns the rings' premultiplied radiance at HIT. On the side that faces away from the sun, thin rings
 * transmit light and dense ones are dark. */
VECTOR VRgba
shade_rings (const OrrScene *scene, const OrrFrameState *frame, const RingHit *hit)
{
  const OrrLightParams *sun = &scene->sun.params;
  OrrVec3 pole = frame->body.basis.y;
  float n_dot_l = orr_vec3_dot (frame->sun_direction, pole) * copysignf (1, pole.z);
  VFloat scattering = v_mix (0.85f - 0.5f * hit->opacity, v_splat (0.75f + 0.45f * fabsf (n_dot_l)),
                             v_smoothstep (-0.1f, 0.05f, v_splat (n_dot_l)));
  VFloat intensity =
      scattering * get_visibility_past_body (hit->position, frame->sun_direction, scene->camera.pixel_size)
      + (float) (sun->ambient * sun->ambient);
  VRgb irradiance = rgb_mix (rgb_gray (v_splat (1)), rgb_scale_uniform (scene->sun.irradiance, intensity),
                             v_splat (scene->body.material.is_lit ? sun->strength : 0));

  return rgba_premultiply (
      (VRgba){ rgb_multiply (get_ring_albedo (&scene->body.rings, hit), irradiance), hit->opacity });
}

void
orr_compute_lighting_terms (LightingTerms *terms, const OrrScene *scene, const OrrFrameState *frame,
                            const SurfaceInteraction *interaction)
{
  terms->has_day = terms->has_night = terms->has_specular = false;
  if (scene->body.has_rings)
    terms->rings = shade_rings (scene, frame, &interaction->ring);
  if (interaction->is_in_bounds)
    light_atmosphere (terms, scene, frame, interaction);
  if (!interaction->hits_body)
    return;
  if (scene->body.material.is_lit)
    light_surface (terms, scene, frame, interaction);
  else
    light_emissive_surface (terms, scene, frame, interaction);
  if (scene->body.has_clouds)
    light_clouds (terms, scene, frame, interaction);
}

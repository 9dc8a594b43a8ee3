/* Single scattering in an exponential atmosphere. It has Earth's optical depth but several times its relative
 * height, so that the halo is visible at a sprite's size. Path lengths use Chapman's approximation. */
#pragma once

#include "scene/shapes/hit.h"
#include "simd/color.h"
#include "world/appearance.h"

/* The atmosphere in one frame; lengths are in body radii. The halo disc and corona models
 * (world/appearance.h) use only its color and height. */
typedef struct
{
  OrrColor optical_depth; /* at the zenith, per channel */
  OrrColor color;         /* linear; alpha is a halo disc's opacity */
  float height;           /* radii above the surface at which it ends */
  float scale_height;     /* radii over which its density falls by a factor of e */
} OrrAtmosphere;

/* The part of a view ray's scattering that does not depend on the sun. */
typedef struct
{
  VRgb scattering;    /* the fraction of sunlight that is scattered towards the viewer */
  VRgb transmittance; /* 1 − scattering; both are scaled for contrast, unlike get_transmittance() */
  VFloat limb_weight; /* 1 at and beyond the limb, falling quickly inside it */
  VFloat density;     /* at the ray's lowest point, relative to the surface's */
} AtmosphereSample;

/* Returns the height above the surface, in body radii, at a terraform amount of 1 (see
 * orr_atmosphere_new()). */
float orr_atmosphere_get_height (const OrrAtmosphereParams *params) PER_ISA (orr_atmosphere_get_height);
/* As TERRAFORM_AMOUNT falls from 1 to 0, the atmosphere thins and turns brown. */
OrrAtmosphere orr_atmosphere_new (const OrrAtmosphereParams *params, float terraform_amount)
    PER_ISA (orr_atmosphere_new);

/* Returns the optical path length from the surface to space, relative to the vertical path. COS_ZENITH is the
 * cosine of the path's angle from the vertical; a negative value counts as horizontal. */
VECTOR VFloat
get_air_mass (const OrrAtmosphere *atmosphere, VFloat cos_zenith)
{
  float horizon_air_mass = sqrtf ((float) G_PI / (2 * atmosphere->scale_height));

  return horizon_air_mass / ((horizon_air_mass - 1) * v_max_zero (cos_zenith) + 1);
}

/* Returns the fraction of light that passes through AIR_MASS vertical paths. */
VECTOR VRgb
get_transmittance (const OrrAtmosphere *atmosphere, VFloat air_mass)
{
  return (VRgb) { v_exp (air_mass * -atmosphere->optical_depth.r),
                  v_exp (air_mass * -atmosphere->optical_depth.g),
                  v_exp (air_mass * -atmosphere->optical_depth.b) };
}

/* Like get_transmittance(), with ozone's absorption of green on long paths, without which too much green
 * would remain at low sun angles. */
VECTOR VRgb
get_sun_transmittance (const OrrAtmosphere *atmosphere, VFloat air_mass)
{
  VRgb t = get_transmittance (atmosphere, air_mass);

  return (VRgb) { t.r, v_min (t.g, v_mix (t.g, 0.35f * t.r + 0.65f * t.b, v_saturate (1.4f - 1.5f * t.b))),
                  t.b };
}

/* Returns the scattering along the view rays of HIT, of which it reads only normal.z and
 * silhouette_distance. */
VECTOR AtmosphereSample
sample_atmosphere (const OrrAtmosphere *atmosphere, const VHit *hit)
{
  VFloat altitude = v_max_zero (hit->silhouette_distance),
         density = v_exp (altitude * (-1 / atmosphere->scale_height));
  VFloat air_mass = get_air_mass (atmosphere, hit->normal.z) * density
                    * (1 - v_square (v_saturate (altitude * (1 / atmosphere->height))));
  VRgb transmittance = get_transmittance (atmosphere, air_mass);
  VFloat limb = 1 - hit->normal.z;
  /* Physical aerial perspective would reduce the contrast at the center of the disc. */
  VFloat aerial_perspective_scale = 0.13f + 0.87f * limb * limb * (0.45f + 0.55f * limb);
  VRgb scattering = rgb_scale ((VRgb) { 1 - transmittance.r, 1 - transmittance.g, 1 - transmittance.b },
                               aerial_perspective_scale);

  return (AtmosphereSample) { scattering,
                              { 1 - scattering.r, 1 - scattering.g, 1 - scattering.b },
                              v_square (v_square (v_square (limb))),
                              density };
}

/* Returns the radiance that white sunlight adds along SAMPLE's ray. N_DOT_L is the cosine between the hit's
 * normal and the sun direction, and V_DOT_L is the sun direction's view-space z. */
VECTOR VRgb
compute_inscatter (const OrrAtmosphere *atmosphere, const AtmosphereSample *sample, VFloat n_dot_l,
                   float v_dot_l)
{
  float backlight = MAX (-v_dot_l, 0), forward_lobe = backlight * backlight * backlight * backlight;
  VFloat day_weight = v_square (v_linearstep (-0.32f, 0.45f, n_dot_l));
  /* Forward scattering matters only on the long paths at the limb. */
  VFloat intensity = day_weight * (1.1f + 7 * forward_lobe * sample->limb_weight);
  VRgb sunlight =
      get_sun_transmittance (atmosphere, get_air_mass (atmosphere, n_dot_l + 0.1f - 0.1f * forward_lobe)
                                             * sample->density * (0.22f + 0.5f * forward_lobe));

  return rgb_scale (rgb_multiply (sample->scattering, sunlight), intensity);
}

/* The premultiplied color of ORR_ATMOSPHERE_HALO_DISC, at CENTER_DISTANCE radii from the body's center. Its
 * opacity falls from 0.95 to 0.45 of color.a as HIT's silhouette_distance grows, and its edge is antialiased
 * over PIXEL_SIZE radii. It is transparent where the body covers the pixel. */
VECTOR VRgba
shade_halo_disc (const OrrAtmosphere *atmosphere, const VHit *hit, VFloat center_distance, float pixel_size)
{
  VFloat coverage = v_select_or_zero (
      hit->coverage < 1, v_saturate ((1 + atmosphere->height - center_distance) * (1 / pixel_size)));
  VFloat alpha = coverage
                 * v_mix (v_splat (0.95f), v_splat (0.45f),
                          v_sqrt (v_saturate (hit->silhouette_distance * (1 / atmosphere->height))))
                 * atmosphere->color.a;

  return (VRgba) { rgb_scale_uniform (atmosphere->color, alpha), alpha };
}

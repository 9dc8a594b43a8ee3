#include "scene/atmosphere.h"

/* Each model's height above the surface, in body radii, at a density of 1. */
static const float default_heights[] = {
  [ORR_ATMOSPHERE_SCATTERING] = 0.06f,
  [ORR_ATMOSPHERE_HALO_DISC] = 0.16f,
  [ORR_ATMOSPHERE_CORONA] = 0.5f,
};

/* The atmosphere's height divided by its scale height. */
constexpr float N_SCALE_HEIGHTS = 4;
/* Earth's zenith optical depth for blue light: the Rayleigh coefficient 33.1 × 10⁻³ per km, times a scale
 * height of 8 km. */
constexpr float EARTH_OPTICAL_DEPTH = 0.265f;
/* Wavelength-independent scattering, which keeps a saturated color from tinting the limb. */
constexpr float AEROSOL_FRACTION = 0.02f;
/* Approximates multiple scattering, which turns a thin blue atmosphere from violet to azure. */
constexpr float GREEN_GAIN = 1.12f;

/* The atmosphere's sRGB color at a terraform amount of 0. */
static const OrrColor barren_color = ORR_RGB (0xb98d5c);

float
orr_atmosphere_get_height (const OrrAtmosphereParams *params)
{
  return default_heights[params->model] * sqrtf (params->density);
}

OrrAtmosphere
orr_atmosphere_new (const OrrAtmosphereParams *params, float terraform_amount)
{
  OrrColor color = orr_color_to_linear (orr_color_mix (barren_color, params->color, terraform_amount));
  float height = MAX (orr_atmosphere_get_height (params) * orr_mix (0.3f, 1, terraform_amount), 1e-4f);
  float depth = EARTH_OPTICAL_DEPTH * params->density * orr_mix (0.25f, 1, terraform_amount);

  color.a = MIN (2 * params->density, 1);
  return (OrrAtmosphere){
    { depth * (color.r + AEROSOL_FRACTION), depth * (color.g * GREEN_GAIN + AEROSOL_FRACTION),
      depth * (color.b + AEROSOL_FRACTION) },
    color,
    height,
    height / N_SCALE_HEIGHTS,
  };
}

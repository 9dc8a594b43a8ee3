#include "scene/volumes/accretion-disc.h"
#include "shade/tile-noise.h"
#include "world/generators/black-hole.h"

constexpr float INNER_RADIUS = 2.4f;
constexpr float MIN_OUTER_RADIUS = 4;
/* Exceeds the distance by which lensing moves the outer edge outwards. */
constexpr float LENSING_MARGIN = 0.85f;
/* The far side's outer radius, as a fraction of the way from the inner to the outer edge. */
constexpr float FAR_SIDE_WIDTH = 0.4545f;
constexpr float SPIRAL_WINDING = 0.42f; /* turns that a spiral streak makes while its radius doubles */

/* An OrrTexelFunc for OrrAccretionDisc.gas. DATA is three OrrTileNoise: the bands, the streaks and their
 * radial warp. */
static VUint
generate_gas_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrrTileNoise *noises = data;

  v += v_sample_tile_noise (&noises[2], u, v) * 0.025f;
  return texture_2d_pack_rg16 (0.5f + 0.35f * v_sample_tile_noise (&noises[0], u, v),
                               0.5f + 0.25f * v_sample_tile_noise (&noises[1], u, v));
}

/* Generates DISC's gas texture, and sets its n_bands and streak_width. */
static bool
bake_gas (OrrAccretionDisc *disc, guint32 seed, GError **error)
{
  bool is_stylized = disc->volume->style != ORR_STYLE_REALISTIC;
  float disc_pixels = (disc->outer_radius - INNER_RADIUS) / disc->pixel_size;
  int n_bands = is_stylized ? CLAMP (disc_pixels / 4, 3, 8) : CLAMP (disc_pixels / 4, 2, 6);
  int height = CLAMP (disc_pixels * 2, 128, 1024);
  OrrTileNoise noises[] = {
    { orr_hash (seed, 1), is_stylized ? 5 : 4, n_bands, is_stylized ? 1 : 2, 0.6f },
    { orr_hash (seed, 2), 5, 20, is_stylized ? 1 : orr_get_octave_count (20, disc_pixels, 2.5f, 4), 0.7f },
    { orr_hash (seed, 3), 7, 3, is_stylized ? 1 : 3, 0.45f },
  };

  disc->n_bands = n_bands;
  disc->streak_width = 1 / (20 * exp2f (noises[1].octaves - 1));
  return orr_texture_2d_init (&disc->gas, 2 * height, height, generate_gas_texel, noises, error);
}

bool
orr_accretion_disc_init (OrrAccretionDisc *disc, const OrrVolume *volume, const OrrVolumeParams *params,
                         float pixel_size, GError **error)
{
  const float *tunings = params->world->tunings;
  float view_radius = tunings[ORR_BLACK_HOLE_VIEW_RADIUS];

  disc->volume = volume;
  disc->pixel_size = pixel_size;
  disc->outer_radius =
      MAX ((view_radius - LENSING_MARGIN) * tunings[ORR_BLACK_HOLE_DISC_SIZE], MIN_OUTER_RADIUS);
  disc->extent = CLAMP ((disc->outer_radius - 8) / 4, 0, 1);
  disc->far_outer_radius =
      orr_mix (INNER_RADIUS, disc->outer_radius, orr_mix (FAR_SIDE_WIDTH, 0.9f, disc->extent));
  disc->heat = 0.8f + 0.2f * params->appearance->material.glow;
  disc->turbulence = 2 * params->world->roughness;
  disc->spiral = tunings[ORR_BLACK_HOLE_SPIRAL];
  disc->n_arms = roundf (tunings[ORR_BLACK_HOLE_SPIRAL_ARMS]);
  return orr_geodesics_build_table (&disc->geodesics, view_radius, error)
         && bake_gas (disc, params->world->seed, error);
}

void
orr_accretion_disc_clear (OrrAccretionDisc *disc)
{
  orr_texture_2d_clear (&disc->geodesics.texture);
  orr_texture_2d_clear (&disc->gas);
}

VDiscImage
orr_accretion_disc_trace (const OrrAccretionDisc *disc, VFloat x, VFloat y, int order)
{
  const OrrDiscView *view = &disc->volume->view;
  bool is_realistic = disc->volume->style == ORR_STYLE_REALISTIC;
  VFloat half_pixel = v_splat (disc->pixel_size / 2);
  VPlaneCrossing crossing = orr_geodesics_find_crossing (&disc->geodesics, view, x, y, order);
  VPlaneCrossing offset_x = orr_geodesics_find_crossing (&disc->geodesics, view,
                                                         x + v_flip_sign (half_pixel, x), y, order),
                 offset_y = orr_geodesics_find_crossing (&disc->geodesics, view, x,
                                                         y + v_flip_sign (half_pixel, y), order);
  VFloat gradient =
      2 * v_get_gradient_magnitude (crossing.inverse_radius, offset_x.inverse_radius, offset_y.inverse_radius)
      + 1e-6f;
  VFloat far_weight = v_square (v_max_zero (-v_cos (crossing.azimuth)))
                      * (order ? 0 : powf (view->cos_pitch, 8) * (is_realistic ? 0.55f : 1));
  VFloat outer_radius = disc->outer_radius + (disc->far_outer_radius - disc->outer_radius) * far_weight;
  VFloat radius = 1 / v_clamp (crossing.inverse_radius, 1 / (disc->outer_radius + 0.5f), 1 / INNER_RADIUS);
  VDiscImage image = { .radial_position = (radius - INNER_RADIUS) / (outer_radius - INNER_RADIUS),
                       .azimuth = crossing.azimuth + (float) view->longitude,
                       .log_radius = v_log2 (radius) };
  VFloat inward = v_saturate (1 - image.radial_position), extra_orbits = 1.999f * inward * v_sqrt (inward),
         layer_blend = v_smoothstep (0.2f, 0.8f, v_fract (extra_orbits));
  /* Doppler beaming: gas that approaches the viewer is brighter. */
  VFloat radial_velocity =
      x / radius * v_sqrt (0.5f / (radius - 1)) * (view->cos_pitch * (view->spin < 0 ? 1 : -1));

  image.filter_width = gradient * radius * radius / (outer_radius - INNER_RADIUS);
  image.inner_distance = (1 / INNER_RADIUS - crossing.inverse_radius) / gradient;
  image.outer_distance = v_clamp ((crossing.inverse_radius - 1 / outer_radius) / gradient, -3, ORR_MAX_SIZE);
  image.temperature =
      (0.15f
       + 0.8f * inward * v_mix (0.6f + 0.4f * inward, 0.25f + 0.8f * inward * inward, v_splat (disc->extent)))
      * (1 + 0.5f * radial_velocity) * (order ? 0.92f : 1) * disc->heat;
  image.n_orbits = v_floor (extra_orbits) + 1;
  image.layer_weights[0] = v_cos (layer_blend * 0.25f);
  image.layer_weights[1] = v_sin (layer_blend * 0.25f);
  image.streak_visibility =
      is_realistic ? v_saturate (0.8f * disc->streak_width / image.filter_width) : v_splat (0);
  image.is_visible = v_min (image.inner_distance, image.outer_distance) > -3;
  return image;
}

/* Returns the density's deviation at U, V of the gas texture, without the detail that would alias in IMAGE.
 */
VECTOR VFloat
sample_gas_layer (const OrrAccretionDisc *disc, const VDiscImage *image, VFloat u, VFloat v)
{
  VFloatPair gas = texture_2d_sample_rg16 (&disc->gas, u, v);

  return ((gas.first - 0.5f) * v_saturate (1.6f - 1.3f * disc->n_bands * image->filter_width) * 2.86f
          + (gas.second - 0.5f) * image->streak_visibility * 2.6f)
         * disc->turbulence;
}

/* The density's deviation of trailing arms, which rotate with the rim while their gas flows inwards. */
VECTOR VFloat
sample_spiral_gas (const OrrAccretionDisc *disc, const VDiscImage *image, const OrrDiscRotation *rotation)
{
  VFloat angle = image->azimuth - rotation->turns
                 + image->log_radius * (disc->volume->view.spin < 0 ? -SPIRAL_WINDING : SPIRAL_WINDING);

  return sample_gas_layer (disc, image, image->log_radius * 0.25f + angle + rotation->phase, angle * 2)
             * 0.75f
         + v_cos (angle * (float) disc->n_arms) * (0.35f + 0.75f * image->radial_position)
               * v_saturate (1.5f - 4 * image->filter_width);
}

/* The density's deviation, about −1..1. Each layer makes a whole number of orbits, which closes the loop. */
VECTOR VFloat
sample_gas (const OrrAccretionDisc *disc, const VDiscImage *image, const OrrDiscRotation *rotation)
{
  VFloat sum = {};

  if (!v_any (image->is_visible))
    return sum;
  for (int layer = 0; layer < 2 && disc->spiral < 1; layer++)
    {
      VFloat n_orbits = image->n_orbits + (float) layer;
      VFloat v = image->radial_position * 0.9f + n_orbits * 0.29f;

      sum +=
          sample_gas_layer (disc, image, image->azimuth + n_orbits * (0.37f - rotation->turns) + v * 0.45f, v)
          * image->layer_weights[layer];
    }
  if (disc->spiral > 0)
    sum = v_mix (sum, sample_spiral_gas (disc, image, rotation), v_splat (disc->spiral));
  return v_select_or_zero (image->is_visible, sum);
}

VRgba
orr_accretion_disc_shade (const OrrAccretionDisc *disc, const VDiscImage *image,
                          const OrrDiscRotation *rotation)
{
  if (!v_any (image->is_visible))
    return (VRgba){};

  VFloat gas = sample_gas (disc, image, rotation),
         temperature = image->temperature * (1 + (0.3f + 0.12f * disc->spiral) * gas) + 0.07f * gas,
         thickness = v_exp (gas * 0.95f - disc->spiral * image->radial_position * 0.9f);
  VFloat density = v_ease (v_saturate ((1 - image->radial_position) * 1.9f * thickness))
                   * v_saturate (image->radial_position * 9 * thickness + image->filter_width * 3);

  density = v_max (density, v_saturate (image->filter_width - 0.3f));
  /* Thin gas takes a darker, more saturated tone, since a pale one would fade through gray. */
  temperature *= 0.5f + 0.5f * density;

  return rgba_premultiply (
      (VRgba){ tone_ramp_interpolate (&disc->volume->tones, (0.12f + temperature) * (MAX_LANES - 1)),
               v_get_coverage (v_min (image->inner_distance, image->outer_distance)) * density
                   * (1.5f - 0.5f * density) });
}

VStylizedDiscImage
orr_accretion_disc_stylize (const OrrAccretionDisc *disc, const VDiscImage *image,
                            const OrrDiscRotation *rotation)
{
  VFloat gas = sample_gas (disc, image, rotation);
  VFloat level = (image->temperature * 0.9f + 0.09f + gas * 0.38f) * (disc->volume->tones.n_tones - 1.f);
  /* Thin gas erodes the outer edge, most deeply between spiral arms. */
  VFloat erosion =
      v_max_zero (0.05f - 0.16f * gas
                  + disc->spiral
                        * (0.1f - 0.12f * gas
                           + 0.26f * v_smoothstep (0.6f, 1, image->radial_position) * disc->spiral))
      / (image->filter_width + 0.03f * (1 - disc->spiral))
      * v_linearstep (0.5f - 0.4f * disc->spiral, 0.9f - 0.4f * disc->spiral, image->radial_position);
  VFloat outer_distance = image->outer_distance - v_select_or_zero (image->is_visible, erosion);

  /* In the pixel style the darkest tones would appear only as isolated pixels along that edge. */
  return (VStylizedDiscImage){ v_max (level, v_splat (disc->volume->style == ORR_STYLE_PIXEL ? 1 : 0)),
                               outer_distance,
                               v_max (v_min (outer_distance, image->inner_distance), v_splat (-3)) };
}

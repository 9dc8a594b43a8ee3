/* A galaxy: a baked disc of old stars, young arms, dust and H II regions, with a spheroidal bulge
 * and envelope, and resolved stars. Lengths are in the disc's radii. */
#include "world/generators/galaxy.h"
#include "scene/sky/stars.h"
#include "scene/volumes/spheroid.h"
#include "scene/volumes/spiral.h"
#include "scene/volumes/volume.h"
#include "world/color-ramp.h"

constexpr float MIN_SIN_PITCH = 0.13f;
constexpr float MIN_STYLIZED_SIN_PITCH = 0.2f; /* these styles have no anisotropic filter */
constexpr int MAX_TAPS = 7;
constexpr int N_STAR_GRIDS = 3;
constexpr int N_STYLIZED_TONES = 8;

typedef struct
{
  OrrVolume parent;
  OrrSpiralTextures textures;
  int n_taps;       /* of the anisotropic filter */
  float handedness; /* −1 mirrors the textures, so that the arms trail in either direction of spin */
  float bulge_radius, bulge_brightness, envelope, halo_brightness;
  float bulge_thickness, envelope_thickness; /* the ratios of the polar to the equatorial radius */
  OrrColor old_star_color, young_star_color, halo_color, hii_color;
  OrrStarGrid star_grids[N_STAR_GRIDS];
} Galaxy;

/* The light that is emitted on either side of the disc's dust. */
typedef struct
{
  VFloat in_front, behind;
} VSplitLight;

/* Sets GALAXY's component colors, and its stylized ramp and accent color, from WORLD's colors. */
static void
init_colors (Galaxy *galaxy, const OrrWorldParams *world)
{
  OrrColor low = orr_world_sample_color (world, 0), middle = orr_world_sample_color (world, 0.5f),
           high = orr_world_sample_color (world, 1);
  OrrColor stops[N_STYLIZED_TONES] = { orr_color_shade (low, -0.6f),
                                       orr_color_shade (low, -0.15f),
                                       orr_world_sample_color (world, 0.17f),
                                       orr_world_sample_color (world, 0.38f),
                                       orr_color_mix (middle, orr_color_shade (middle, 0.6f), 0.5f),
                                       orr_color_shade (orr_world_sample_color (world, 0.7f), 0.4f),
                                       high,
                                       orr_color_shade (high, 0.95f) };

  galaxy->halo_color = orr_color_mix (low, middle, 0.3f * world->tunings[ORR_GALAXY_ENVELOPE]);
  galaxy->young_star_color = middle;
  galaxy->old_star_color = high;
  galaxy->hii_color = world->glow_color;
  galaxy->parent.tones = orr_tone_ramp_from_stops (stops, N_STYLIZED_TONES, N_STYLIZED_TONES);
  galaxy->parent.accent_color = orr_color_shade (world->glow_color, 0.12f);
}

/* Sets the sizes and the brightnesses of GALAXY's bulge, envelope and halo. */
static void
init_spheroids (Galaxy *galaxy, const OrrWorldParams *world, float glow)
{
  const float *tunings = world->tunings;
  float bulge_size = tunings[ORR_GALAXY_BULGE_SIZE];

  /* A small bulge fades out instead of shrinking to a point. */
  galaxy->bulge_radius =
      orr_mix (0.11f, 0.17f, orr_hash_unit (orr_hash (world->seed, 6))) * MAX (bulge_size, 0.5f);
  galaxy->bulge_brightness = glow * MIN (2 * bulge_size, 1);
  galaxy->bulge_thickness = tunings[ORR_GALAXY_BULGE_THICKNESS];
  galaxy->envelope = tunings[ORR_GALAXY_ENVELOPE] * (0.5f + 0.5f * glow);
  galaxy->envelope_thickness = tunings[ORR_GALAXY_ENVELOPE_THICKNESS];
  galaxy->halo_brightness = (0.5f * glow + galaxy->envelope) * (1 - 0.6f * tunings[ORR_GALAXY_RING]);
}

static bool
init_galaxy (OrrVolume *volume, const OrrVolumeParams *params, GError **error)
{
  Galaxy *galaxy = (Galaxy *) volume;
  const OrrWorldParams *world = params->world;
  bool is_stylized = volume->style != ORR_STYLE_REALISTIC;
  OrrDiscView view = volume->view =
      orr_volume_create_view (params, is_stylized ? MIN_STYLIZED_SIN_PITCH : MIN_SIN_PITCH);
  OrrStarParams stars = { .amount = 2 * ORR_STAR_AMOUNT_PER_GRID,
                          .brightness = is_stylized ? 1.25 : 1,
                          .size = MAX (1, is_stylized ? view.radius / 200 : sqrt (view.radius / 800)),
                          .color = !is_stylized,
                          .spikes = 0.8 };
  float tile_size = 2 * view.radius * view.sin_pitch;

  galaxy->n_taps = MIN (roundf (0.9f / view.sin_pitch), MAX_TAPS);
  galaxy->handedness = view.spin < 0 ? -1 : 1;
  init_spheroids (galaxy, world, params->appearance->material.glow);
  init_colors (galaxy, world);
  for (int i = 0; i < N_STAR_GRIDS; i++)
    galaxy->star_grids[i] = orr_star_grid_new (is_stylized ? i + 2 : i, world->seed, tile_size, tile_size,
                                               &stars, &(OrrStyleArgs){ volume->style });
  return orr_spiral_bake (&galaxy->textures, world, volume->style, &view, error);
}

static void
clear_galaxy (OrrVolume *volume)
{
  Galaxy *galaxy = (Galaxy *) volume;

  orr_texture_2d_clear (&galaxy->textures.disc);
  orr_texture_2d_clear (&galaxy->textures.gas);
}

/* The texture coordinates of X, Y in the disc's plane. */
VECTOR VFloatPair
get_disc_uv (const Galaxy *galaxy, const OrrDiscRotation *rotation, VFloat x, VFloat y)
{
  return (VFloatPair){
    v_clamp (0.5f + (x * rotation->cos_angle + y * rotation->sin_angle) * 0.5f, 0, 1),
    v_clamp (0.5f + (y * rotation->cos_angle - x * rotation->sin_angle) * (0.5f * galaxy->handedness), 0, 1)
  };
}

/* Filters the realistic texture anisotropically, along the foreshortened axis, at X, Y in the disc's
 * plane. */
VECTOR VRgba
sample_disc (const Galaxy *galaxy, const OrrDiscRotation *rotation, VFloat x, VFloat y)
{
  float tap_spacing = 1 / (galaxy->parent.view.radius * galaxy->parent.view.sin_pitch * galaxy->n_taps);
  VRgba mean = {};

  for (int i = 0; i < galaxy->n_taps; i++)
    {
      VFloatPair uv = get_disc_uv (galaxy, rotation, x, y + (i - (galaxy->n_taps - 1) / 2.f) * tap_spacing);
      mean = rgba_mix (mean, texture_2d_sample_rgba8 (&galaxy->textures.disc, uv.first, uv.second),
                       v_splat (1.f / (i + 1)));
    }
  return mean;
}

/* Transforms STAR's offsets from texture space to the screen, so that it is round in any orientation. */
VECTOR VStar
project_star (const Galaxy *galaxy, const OrrDiscRotation *rotation, VStar star)
{
  const OrrDiscView *view = &galaxy->parent.view;
  VFloat x = star.right, y = star.down * galaxy->handedness;
  VFloat major = (x * rotation->cos_angle - y * rotation->sin_angle) / view->sin_pitch,
         minor = (x * rotation->sin_angle + y * rotation->cos_angle) * view->y_sign;

  return (VStar){ star.hash, star.exists, major * view->cos_tilt + minor * view->sin_tilt,
                  major * view->sin_tilt - minor * view->cos_tilt };
}

/* The premultiplied light of the individual stars that lie wholly inside the disc. */
VECTOR VRgba
shade_resolved_stars (const Galaxy *galaxy, const OrrDiscRotation *rotation, VFloat x, VFloat y)
{
  VFloatPair uv = get_disc_uv (galaxy, rotation, x, y);
  float radius = galaxy->parent.view.radius * galaxy->parent.view.sin_pitch;
  VRgba light = {};

  for (int i = 0; i < N_STAR_GRIDS; i++)
    {
      const OrrStarGrid *grid = &galaxy->star_grids[i];
      VStar star = find_nearest_star (grid, uv.first, uv.second);
      float max_radius = MAX (radius - grid->influence_radius, 0);

      star.exists &= v_square ((2 * uv.first - 1) * radius - star.right)
                         + v_square ((2 * uv.second - 1) * radius - star.down)
                     < max_radius * max_radius;
      light = composite_star (grid, project_star (galaxy, rotation, star), 0, light);
    }
  return light;
}

/* Returns the light of the bulge and the stellar envelope, in units of the old stars' color. */
VECTOR VSplitLight
compute_spheroid_light (const Galaxy *galaxy, VDiscCoords coords)
{
  const OrrDiscView *view = &galaxy->parent.view;
  VSpheroidRay bulge = trace_spheroid (view, coords, galaxy->bulge_thickness),
               envelope = trace_spheroid (view, coords, galaxy->envelope_thickness);
  VFloat distance = bulge.distance / galaxy->bulge_radius;
  VFloat bulge_light = (2.7f * v_exp (distance * -1.05f) + 5 * v_exp (distance * -4.5f))
                       * v_square (v_max_zero (1 - v_square (bulge.distance * 1.1f)))
                       * galaxy->bulge_brightness;
  VFloat envelope_light = v_exp (envelope.distance * -3.3f)
                          * v_ease (v_saturate (1.7f - 1.7f * envelope.distance)) * (3.2f * galaxy->envelope);
  VFloat behind = bulge_light * get_fraction_behind_disc (bulge, galaxy->bulge_radius)
                  + envelope_light * get_fraction_behind_disc (envelope, 0.2f);

  return (VSplitLight){ bulge_light + envelope_light - behind, behind };
}

/* Returns the optical depth of the dust whose face-on depth is DUST. An inclined ray crosses more of it. */
VECTOR VFloat
get_slant_depth (const Galaxy *galaxy, VFloat dust)
{
  return dust * (0.8f + 0.22f / galaxy->parent.view.sin_pitch);
}

/* Implements OrrVolumeClass.evaluate_color: sums the disc, the spheroids and a diffuse halo, attenuated by
 * dust, and adds the resolved stars. */
static void
evaluate_color (const OrrVolume *volume, const OrrVolumeSpan *span, VRgba *colors)
{
  const Galaxy *galaxy = (const Galaxy *) volume;
  const OrrDiscView *view = &volume->view;
  VDiscCoords coords = get_disc_coords (view, span->x, span->y);
  VFloat x = coords.x, y = coords.y / view->sin_pitch;
  VSplitLight spheroids = compute_spheroid_light (galaxy, coords);
  VFloat halo = v_square (v_max_zero (1 - trace_spheroid (view, coords, galaxy->envelope_thickness).distance))
                * galaxy->halo_brightness;
  VRgb old_color = rgb_multiply (rgb_splat (galaxy->old_star_color), rgb_splat (galaxy->old_star_color));
  VRgb young_color =
      rgb_multiply (rgb_splat (galaxy->young_star_color),
                    rgb_splat (orr_color_mix (galaxy->young_star_color, (OrrColor){ 1, 1, 1 }, 0.6f)));
  VInt is_in_disc = x * x + y * y < 1;

  for (int i = 0; i < span->n_frames; i++)
    {
      if (i > 0 && !v_any (is_in_disc))
        {
          colors[i] = colors[0];
          continue;
        }

      VRgba disc = rgba_select (is_in_disc, sample_disc (galaxy, &span->rotations[i], x, y), (VRgba){});
      /* An H II region replaces part of the arm's light, so that it keeps its hue. */
      VFloat dust = get_slant_depth (galaxy, disc.rgb.b), arms = v_square (disc.rgb.g) * (1 - 0.85f * disc.a);
      /* Dust absorbs blue the most. */
      VRgb transmittance = { 1 / v_square (1 + dust * 0.95f), 1 / v_square (1 + dust * 1.45f),
                             1 / v_square (1 + dust * 1.9f) };
      VRgb light = rgb_add (rgb_add (rgb_scale (old_color, v_square (disc.rgb.r) * 3 + spheroids.behind),
                                     rgb_scale (young_color, arms * 6.4f)),
                            rgb_scale_uniform (galaxy->halo_color, halo + disc.rgb.g * 0.65f));

      light =
          rgb_add (rgb_add (rgb_multiply (light, transmittance), rgb_scale (old_color, spheroids.in_front)),
                   rgb_scale_uniform (galaxy->hii_color, disc.a * 2.2f));
      VRgb stars = rgb_scale (
          shade_resolved_stars (galaxy, &span->rotations[i], x, y).rgb,
          v_min (disc.rgb.g * 4.5f + (spheroids.behind + spheroids.in_front) * 2.5f, v_splat (1.15f)));
      colors[i] = rgba_from_emission (
          rgb_screen (rgb_expose (light), stars),
          1 - v_exp (-1.6f * rgb_max_channel (light) - dust * v_min (disc.rgb.g * 6, v_splat (2))));
    }
}

/* Implements OrrVolumeClass.evaluate_fields. The accent color draws the H II regions, and the highlight the
 * resolved stars. */
static void
evaluate_fields (const OrrVolume *volume, const OrrVolumeSpan *span, VToneFields *fields)
{
  const Galaxy *galaxy = (const Galaxy *) volume;
  const OrrDiscView *view = &volume->view;
  VDiscCoords coords = get_disc_coords (view, span->x, span->y);
  VFloat x = coords.x, y = coords.y / view->sin_pitch;
  VSpheroidRay bulge = trace_spheroid (view, coords, galaxy->bulge_thickness),
               envelope = trace_spheroid (view, coords, galaxy->envelope_thickness);
  /* A faint envelope would fill the gaps between the arms, which define the silhouette. */
  float envelope_radius = CLAMP (1.3f * galaxy->envelope - 0.3f, 0, 0.82f);
  VFloat spheroid_level = 0.68f * MIN (galaxy->bulge_brightness, 2)
                              / (1 + 1.1f * v_square (bulge.distance / galaxy->bulge_radius))
                          + 0.5f * v_max_zero (1.1f * envelope_radius - envelope.distance);
  VFloat spheroid_distance =
      v_max (1.3f * galaxy->bulge_radius - bulge.distance, envelope_radius - envelope.distance);
  VFloat obscured_fraction = get_fraction_behind_disc (bulge, galaxy->bulge_radius);
  /* Nearly edge-on, the disc's own stars hide the dust of the far side. */
  VFloat disc_obscured_fraction =
      v_mix (v_splat (1), obscured_fraction, v_splat (powf (view->cos_pitch, 12)));
  VInt is_in_disc = x * x + y * y < 1;

  for (int i = 0; i < span->n_frames; i++)
    {
      VFloat level = {}, silhouette = v_splat (ORR_MIN_SPIRAL_SILHOUETTE), hii = {}, dust = {}, stars = {};

      if (v_any (is_in_disc))
        {
          VFloatPair uv = get_disc_uv (galaxy, &span->rotations[i], x, y);
          VFloatPair texel = texture_2d_sample_rg16 (&galaxy->textures.disc, uv.first, uv.second),
                     gas = texture_2d_sample_rg16 (&galaxy->textures.gas, uv.first, uv.second);

          level = v_select_or_zero (is_in_disc, texel.first);
          silhouette = v_select (is_in_disc, texel.second, silhouette);
          hii = v_select_or_zero (is_in_disc, gas.first);
          dust = v_select_or_zero (is_in_disc, gas.second);
          stars = v_select_or_zero (is_in_disc, shade_resolved_stars (galaxy, &span->rotations[i], x, y).a);
        }
      fields[i] = (VToneFields){
        .level =
            (level * (1 - dust * disc_obscured_fraction) + spheroid_level * (1 - dust * obscured_fraction))
            * N_STYLIZED_TONES,
        .silhouette_distance = v_max (silhouette - 0.5f, spheroid_distance) * view->radius,
        .accent = hii - 0.5f,
        .highlight_distance = stars - 0.5f,
      };
    }
}

const OrrVolumeClass orr_galaxy_volume_class = { sizeof (Galaxy), init_galaxy, clear_galaxy, evaluate_color,
                                                 evaluate_fields };

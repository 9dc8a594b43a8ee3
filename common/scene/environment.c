#include "scene/environment.h"
#include "scene/sky/nebula.h"
#include "scene/sky/stars.h"
#include "texture/map-seam.h"

constexpr float RADIANS_PER_TURN = (float) (2 * G_PI);
constexpr int MAX_MAP_WIDTH = 8192;
constexpr float SUN_RADIUS = 0.026f; /* of the frame's shorter side */
constexpr float GLARE_RADIUS = 30;   /* in sun radii */
/* The sky is a background, so its nebulae are fainter than a starfield's. */
constexpr double NEBULA_GAIN = 0.35;

struct OrrEnvironment
{
  float center_x, center_y, focal_length; /* px */
  /* The height of the repeating star and nebula tile, in turns: the Mercator range that is ever in view. */
  float tile_height;
  OrrTexture2D map; /* the user's equirectangular sky map; unallocated if there is none */
  OrrNebula nebula;
  OrrStarGrid star_grids[ORR_MAX_STAR_GRIDS];
  int n_star_grids;
  float sun_radius; /* px */
  OrrColor sun_color;
  OrrToneRamp sun_tones; /* for the toon and pixel styles */
  OrrStyle style;
  float dither;
};

/* Builds ENVIRONMENT's star grids and nebula, for a tile that wraps once around the vertical axis. Requires
 * focal_length and tile_height to be set. */
static bool
generate_sky (OrrEnvironment *environment, double brightness, const OrrCameraParams *camera,
              const OrrStyleArgs *style, guint32 seed, GError **error)
{
  float width = RADIANS_PER_TURN * environment->focal_length, height = environment->tile_height * width;
  float longer_side = MAX (camera->width, camera->height);
  OrrStarParams stars = { .amount = brightness,
                          .brightness = 0.9,
                          .size = MAX (1, sqrt (longer_side / 1024)),
                          .color = 1,
                          .spikes = 0.7 };
  OrrNebulaParams nebula = { .amount = 0.6 * (brightness * NEBULA_GAIN),
                             .feature_size = 0.5 * longer_side,
                             .sky = ORR_RGB (ORR_SKY_COLOR) };

  environment->n_star_grids = orr_get_star_grid_count (&stars);
  for (int i = 0; i < environment->n_star_grids; i++)
    environment->star_grids[i] = orr_star_grid_new (i, seed, width, height, &stars, style);
  orr_nebula_choose_colors (seed, &nebula.color, &nebula.second_color);
  return orr_nebula_prepare (&environment->nebula, seed, width, height, &nebula, style, error);
}

/* Stores MAP in environment->map, with its seam repaired, at a resolution that suits the focal length. */
static bool
load_sky_map (OrrEnvironment *environment, OrrBuffer *map, GError **error)
{
  g_autoptr (OrrBuffer) seamless = orr_map_repair_seam (map, error);
  int width = MIN (RADIANS_PER_TURN * environment->focal_length * 1.25f, MAX_MAP_WIDTH);

  return seamless && orr_texture_2d_init_from_buffer (&environment->map, seamless, width, width / 2, error);
}

/* The stylized sun's tones, from dark red to white, multiplied by TINT. */
static OrrToneRamp
create_sun_tones (OrrColor tint, const OrrStyleArgs *style)
{
  OrrColor stops[] = { ORR_RGB (0x481c38), ORR_RGB (0xe06838), ORR_RGB (0xffd070), ORR_RGB (0xffffff) };

  for (gsize i = 0; i < G_N_ELEMENTS (stops); i++)
    stops[i] = (OrrColor){ stops[i].r * tint.r, stops[i].g * tint.g, stops[i].b * tint.b, 1 };

  OrrToneRamp tones = orr_tone_ramp_from_stops (stops, G_N_ELEMENTS (stops), G_N_ELEMENTS (stops));
  orr_tone_ramp_snap (&tones, orr_style_get_palette (style));
  return tones;
}

OrrEnvironment *
orr_environment_new (const OrrEnvironmentParams *params, const OrrCamera *camera, const OrrLight *sun,
                     double sun_size, const OrrStyleArgs *style, guint32 seed, GError **error)
{
  OrrEnvironment *environment = g_new (OrrEnvironment, 1);
  int width = camera->params.width, height = camera->params.height;
  float focal_length = MAX (width, height) / 2.0 / tan (orr_radians (camera->params.field_of_view) / 2);

  *environment = (OrrEnvironment){
    .center_x = width / 2.f,
    .center_y = height / 2.f,
    .focal_length = focal_length,
    .tile_height = 2 * asinhf (height / 2.f / focal_length) / RADIANS_PER_TURN,
    .sun_radius = MAX (SUN_RADIUS * MIN (width, height), 2) * sun_size,
    .sun_color = sun->params.color,
    .sun_tones = create_sun_tones (sun->params.color, style),
    .style = style->style,
    .dither = style->dither,
  };

  if (params->map ? load_sky_map (environment, params->map, error)
                  : generate_sky (environment, params->brightness, &camera->params, style, seed, error))
    return environment;
  orr_environment_free (environment);
  return nullptr;
}

void
orr_environment_free (OrrEnvironment *environment)
{
  orr_texture_2d_clear (&environment->map);
  orr_texture_2d_clear (&environment->nebula.gas);
  g_free (environment);
}

/* For the focal length f, a pixel at x = f tan λ, y = f sinh m / cos λ looks at longitude λ and Mercator
 * height m. That projection is conformal, and the Jacobian removes the lens's stretch, so that stars are
 * round in the corners too. */
OrrEnvironmentRays
orr_environment_generate_rays (const OrrEnvironment *environment, int x, int y)
{
  float focal_length = environment->focal_length;
  VFloat right = (v_get_pixel_centers (x) - environment->center_x) / focal_length,
         down = v_splat ((y + 0.5f - environment->center_y) / focal_length);
  VFloat secant = v_sqrt (1 + right * right), sinh_m = down / secant, cosh_m = v_sqrt (1 + sinh_m * sinh_m);
  VFloat v;

  if (environment->map.words)
    {
      float margin = 0.5f / environment->map.height;
      v = v_clamp (0.5f + 2 * v_atan2 (down, secant), margin, 1 - margin);
    }
  else
    v = 0.5f
        + v_flip_sign (v_log2 (v_abs (sinh_m) + cosh_m), sinh_m) * ((float) G_LN2 / RADIANS_PER_TURN)
              / environment->tile_height;
  return (OrrEnvironmentRays){
    x, y, v_atan2 (right, v_splat (1)), v, secant * secant, down * right, cosh_m * secant
  };
}

/* The sRGB-encoded nebula and stars at the horizontal texture coordinate U. */
VECTOR VRgb
sample_generated_sky (const OrrEnvironment *environment, const OrrEnvironmentRays *rays, VFloat u)
{
  VRgba sky = { nebula_sample (&environment->nebula, u, rays->v, rays->x, rays->y), v_splat (1) };

  for (int i = 0; i < environment->n_star_grids; i++)
    {
      VStar star = find_nearest_star (&environment->star_grids[i], u, rays->v);

      star.down = star.down * rays->dy_dv + star.right * rays->dy_du;
      star.right *= rays->dx_du;
      sky = composite_star (&environment->star_grids[i], star, 0, sky);
    }
  return sky.rgb;
}

/* Returns SKY with the realistic sun's disc and glare added. X, Y and DISTANCE are measured from the sun's
 * center, in sun radii. */
VECTOR VRgb
add_glare (const OrrEnvironment *environment, VFloat x, VFloat y, VFloat distance, VRgb sky)
{
  VFloat window = v_square (v_max_zero (1 - distance * (1 / GLARE_RADIUS))), angle = v_atan2 (y, x);
  VFloat spikes =
      v_square (v_square (v_square (v_cos (3 * angle + 0.1f)))) * (0.6f + 0.25f * v_sin (2 * angle))
      + 0.12f * v_sin (17 * angle) * v_sin (7 * angle);
  VFloat falloff = 1 / (0.2f + distance);
  VFloat intensity = (falloff * falloff * falloff * 4 + falloff * (0.85f + 0.55f * spikes)) * window * 1.2f;
  OrrColor tint = environment->sun_color;

  /* Faint glare is warmer than the disc. */
  return rgb_screen (
      sky, rgb_expose (rgb_scale_uniform (
               (OrrColor){ 0.1f + tint.r, 0.1f + 0.8f * tint.g, 0.1f + 0.62f * tint.b }, intensity)));
}

/* Returns SKY with the toon or pixel sun added: a disc inside three concentric bands. DISTANCE is from the
 * sun's center, in sun radii. */
VECTOR VRgb
add_stylized_sun (const OrrEnvironment *environment, const OrrEnvironmentRays *rays, VFloat distance,
                  VRgb sky)
{
  VFloat level = 16 / (distance + 1) - 3.8f,
         gradient = 16 / environment->sun_radius / v_square (distance + 1);

  level = v_quantize_level (environment->style, level, gradient,
                            v_get_dither_offsets (rays->x, rays->y, environment->dither));
  return rgb_mix (sky, tone_ramp_interpolate (&environment->sun_tones, level), v_saturate (level + 1));
}

/* Returns the sRGB-encoded SKY with the sun added. DIRECTION points to the sun in view space, and its z must
 * be negative. */
VECTOR VRgb
add_sun (const OrrEnvironment *environment, const OrrEnvironmentRays *rays, OrrVec3 direction, VRgb sky)
{
  float projection_scale = environment->focal_length / -direction.z,
        inverse_radius = 1 / environment->sun_radius;
  float sun_x = environment->center_x + direction.x * projection_scale,
        sun_y = environment->center_y - direction.y * projection_scale;

  if (environment->style == ORR_STYLE_PIXEL)
    {
      sun_x = roundf (sun_x);
      sun_y = roundf (sun_y);
    }

  VFloat x = (v_get_pixel_centers (rays->x) - sun_x) * inverse_radius,
         y = v_splat ((rays->y + 0.5f - sun_y) * inverse_radius);
  VFloat distance = v_sqrt (x * x + y * y);
  VInt is_near = distance < GLARE_RADIUS;

  if (!v_any (is_near))
    return sky;
  return rgb_select (is_near,
                     environment->style == ORR_STYLE_REALISTIC
                         ? add_glare (environment, x, y, distance, sky)
                         : add_stylized_sun (environment, rays, distance, sky),
                     sky);
}

VRgb
orr_environment_get_radiance (const OrrEnvironment *environment, const OrrEnvironmentRays *rays,
                              float camera_yaw, OrrVec3 sun_direction)
{
  constexpr float min_depth = 0.01f;
  VFloat u = rays->longitude + (0.5f - (camera_yaw - floorf (camera_yaw)));
  VRgb sky = environment->map.words ? texture_2d_sample_rgba8 (&environment->map, u, rays->v).rgb
                                    : sample_generated_sky (environment, rays, u);

  if (sun_direction.z < -min_depth && environment->sun_radius > 0)
    sky = add_sun (environment, rays, sun_direction, sky);
  return rgb_decode (sky, ORR_U8);
}

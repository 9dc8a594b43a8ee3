/* A black hole: composites its shadow and photon ring with the accretion disc, the jets and the torus.
 * Lengths are in Schwarzschild radii. */
#include "world/generators/black-hole.h"
#include "scene/volumes/accretion-disc.h"
#include "scene/volumes/glare.h"
#include "scene/volumes/polar-jets.h"
#include "scene/volumes/tone-fields.h"
#include "scene/volumes/torus.h"
#include "shade/emission.h"
#include "world/color-ramp.h"

constexpr float SHADOW_RADIUS = ORR_CRITICAL_IMPACT_PARAMETER;
constexpr int N_STYLIZED_TONES = 8;

typedef struct
{
  OrrVolume parent;
  float view_radius; /* encloses all that is drawn */
  float glow;        /* scales the glare */
  OrrColor glare_color, jet_color;
  OrrAccretionDisc disc;
  OrrPolarJets jets;
  OrrTorus torus;
  OrrTexture2D glare; /* for the realistic style */
} BlackHole;

/* What the rays of a vector of pixels cross. It is the same in every frame. */
typedef struct
{
  VFloat x, impact_parameter;
  VDiscImage primary, secondary;
  VJetRay jets;
  VTorusRay torus;
} BlackHoleRay;

static BlackHoleRay
trace_rays (const BlackHole *hole, VDiscCoords coords)
{
  VFloat x = coords.x * hole->view_radius, y = coords.y * hole->view_radius;

  return (BlackHoleRay){ x,
                         v_sqrt (x * x + y * y),
                         orr_accretion_disc_trace (&hole->disc, x, y, 0),
                         orr_accretion_disc_trace (&hole->disc, x, y, 1),
                         trace_polar_jets (&hole->jets, coords),
                         orr_torus_trace (&hole->torus, coords) };
}

/* The OrrIntensityFunc of the glare. DATA is a BlackHole. */
static VFloat
compute_mean_intensity (gconstpointer data, VDiscCoords coords)
{
  const BlackHole *hole = data;
  BlackHoleRay ray = trace_rays (hole, coords);
  VFloat disc = v_max (
      v_select_or_zero (ray.primary.is_visible & (ray.primary.radial_position < 1), ray.primary.temperature),
      v_select_or_zero (ray.secondary.is_visible & (ray.secondary.radial_position < 1),
                        ray.secondary.temperature));

  disc = v_select_or_zero (ray.impact_parameter > SHADOW_RADIUS, disc);
  return disc * (0.5f + disc) * v_exp (-ray.torus.front.optical_depth)
         + ray.torus.back.temperature * (1 - v_exp (-ray.torus.back.optical_depth));
}

static bool
init_black_hole (OrrVolume *volume, const OrrVolumeParams *params, GError **error)
{
  BlackHole *hole = (BlackHole *) volume;
  const OrrWorldParams *world = params->world;
  bool is_stylized = volume->style != ORR_STYLE_REALISTIC;
  OrrColor low = orr_world_sample_color (world, 0), high = orr_world_sample_color (world, 1);
  OrrColor stops[] = { orr_color_shade (low, -0.55f),         low,
                       orr_world_sample_color (world, 0.25f), orr_world_sample_color (world, 0.5f),
                       orr_world_sample_color (world, 0.75f), high,
                       orr_color_shade (high, 0.95f) };

  /* The near side of the disc stays a few pixels thick. */
  volume->view =
      orr_volume_create_view (params, CLAMP ((is_stylized ? 8 : 7) / params->camera->diameter, 0.06, 0.5));
  volume->tones =
      orr_tone_ramp_from_stops (stops, G_N_ELEMENTS (stops), is_stylized ? N_STYLIZED_TONES : MAX_LANES);
  volume->accent_color = (OrrColor) ORR_RGB (0x06030c);
  hole->view_radius = world->tunings[ORR_BLACK_HOLE_VIEW_RADIUS] * (is_stylized ? 0.985f : 1);
  /* Less glare keeps the gaps between spiral arms dark. */
  hole->glow = params->appearance->material.glow * (1 - 0.45f * world->tunings[ORR_BLACK_HOLE_SPIRAL]);
  hole->jet_color = world->glow_color;
  /* Jets take the glow color, which may contrast with the disc, so the glare then takes the disc's. */
  hole->glare_color =
      world->tunings[ORR_BLACK_HOLE_JETS] > 0 ? orr_world_sample_color (world, 0.4f) : world->glow_color;
  hole->jets = (OrrPolarJets){ world->tunings[ORR_BLACK_HOLE_JETS], SHADOW_RADIUS / hole->view_radius,
                               &volume->view, &hole->disc.gas };
  return orr_accretion_disc_init (&hole->disc, volume, params, hole->view_radius / volume->view.radius, error)
         && orr_torus_init (&hole->torus, volume, world, error)
         && (is_stylized || orr_glare_bake (&hole->glare, compute_mean_intensity, hole, error));
}

static void
clear_black_hole (OrrVolume *volume)
{
  BlackHole *hole = (BlackHole *) volume;

  orr_accretion_disc_clear (&hole->disc);
  orr_texture_2d_clear (&hole->torus.clouds);
  orr_texture_2d_clear (&hole->glare);
}

/* Composites a torus's LAYER over BOTTOM. BOTTOM and the result are premultiplied. */
VECTOR VRgba
composite_torus (const BlackHole *hole, const VTorusLayer *layer, const OrrDiscRotation *rotation,
                 VRgba bottom)
{
  if (!v_any (layer->optical_depth > 0))
    return bottom;

  VTorusSample dust = sample_torus (&hole->torus, layer, rotation);
  return rgba_over_color (bottom,
                          tone_ramp_interpolate (&hole->parent.tones, dust.temperature * (MAX_LANES - 1)),
                          v_select_or_zero (dust.optical_depth > 0, 1 - v_exp (-dust.optical_depth)));
}

/* Adds light of INTENSITY in the jet color, which saturates to white, to the premultiplied BOTTOM. */
VECTOR VRgba
add_jet_light (const BlackHole *hole, VFloat intensity, VRgba bottom)
{
  if (!v_any (intensity > 0))
    return bottom;

  VRgb light = rgb_expose (rgb_add (rgb_scale_uniform (hole->jet_color, intensity * 1.7f),
                                    rgb_gray (intensity * intensity * 0.5f)));
  return rgba_select (intensity > 0, rgba_over ((VRgba){ light, rgb_max_channel (light) }, bottom), bottom);
}

/* Implements OrrVolumeClass.evaluate_color: composites the layers from back to front, and adds the glare. */
static void
evaluate_color (const OrrVolume *volume, const OrrVolumeSpan *span, VRgba *colors)
{
  const BlackHole *hole = (const BlackHole *) volume;
  VDiscCoords coords = get_disc_coords (&volume->view, span->x, span->y);
  BlackHoleRay ray = trace_rays (hole, coords);
  VFloat shadow = v_get_coverage ((SHADOW_RADIUS - ray.impact_parameter) / hole->disc.pixel_size);
  /* Most of the shadow stays black, which makes it readable at any size. */
  VFloat glare = sample_glare (&hole->glare, coords) * hole->glow
                 * v_square (v_square (v_saturate (ray.impact_parameter * (0.78f / SHADOW_RADIUS))));
  VRgb glare_light = rgb_expose (
      rgb_add (rgb_scale_uniform (hole->glare_color, glare * 2.3f), rgb_gray (glare * glare * 0.8f)));
  /* The photon ring stands for all higher-order images. */
  float ring_width = MAX (0.035f, 0.8f * hole->disc.pixel_size);
  VFloat photon_ring = v_exp (-v_square ((ray.impact_parameter - SHADOW_RADIUS - 0.02f) / ring_width))
                       * (0.75f + ray.x * (volume->view.spin < 0 ? 0.08f : -0.08f) * volume->view.cos_pitch);
  VRgb ring_color = tone_ramp_lookup (&volume->tones, v_splat_int (MAX_LANES - 2));
  /* Infalling gas fills the plunging region between the photon ring and the disc. */
  VFloat infall = v_square (v_linearstep (1.6f * SHADOW_RADIUS, SHADOW_RADIUS, ray.impact_parameter));
  VRgba background = rgba_over_color (
      (VRgba){ .a = shadow }, tone_ramp_interpolate (&volume->tones, 0.5f + 5 * infall * infall * infall),
      v_saturate (infall * 2.6f) * (1 - shadow));

  photon_ring = v_select_or_zero (photon_ring > 1e-4f, photon_ring);
  for (int i = 0; i < span->n_frames; i++)
    {
      const OrrDiscRotation *rotation = &span->rotations[i];
      VFloat jet = sample_polar_jets (&hole->jets, &ray.jets, rotation->phase);
      VRgba color = composite_torus (hole, &ray.torus.back, rotation, (VRgba){});

      color = rgba_over (background,
                         add_jet_light (hole, v_select_or_zero (~ray.jets.is_approaching, jet), color));
      if (v_any (ray.secondary.is_visible))
        color = rgba_over (orr_accretion_disc_shade (&hole->disc, &ray.secondary, rotation), color);
      color = rgba_over_color (color, ring_color, photon_ring);
      if (v_any (ray.primary.is_visible))
        color = rgba_over (orr_accretion_disc_shade (&hole->disc, &ray.primary, rotation), color);
      color = composite_torus (hole, &ray.torus.front, rotation, color);
      /* At full strength, the glare would erase the contrast of the opaque gas. */
      color.rgb = rgb_screen (color.rgb, rgb_scale (glare_light, 1 - 0.72f * color.a));
      color = add_jet_light (hole, v_select_or_zero (ray.jets.is_approaching, jet), color);
      colors[i] = rgba_from_emission (color.rgb, color.a);
    }
}

/* Returns the signed distance to the stylized photon ring's edge, in pixels and positive inside; only ±1 in
 * the pixel style. SHADOW_DISTANCE is the same measure for the shadow. */
VECTOR VFloat
get_photon_ring_distance (const BlackHole *hole, const OrrVolumeSpan *span, VFloat shadow_distance)
{
  const OrrDiscView *view = &hole->parent.view;
  VFloat right = v_get_pixel_centers (span->x) - view->center_x,
         down = v_splat (span->y + 0.5f - view->center_y);
  float diameter = 2 * roundf (SHADOW_RADIUS / hole->disc.pixel_size - view->center_x) + 2 * view->center_x;

  if (hole->parent.style == ORR_STYLE_TOON)
    return v_min (shadow_distance + MAX (0.1f / hole->disc.pixel_size, 1) - 1, 1 - shadow_distance);
  return v_select (v_is_in_pixel_disc (right, down, diameter)
                       & ~v_is_in_pixel_disc_interior (right, down, diameter),
                   v_splat (1), v_splat (-1));
}

/* Returns the fields of a torus's LAYER over BOTTOM. */
VECTOR VToneFields
overlay_torus (const BlackHole *hole, const VTorusLayer *layer, const OrrDiscRotation *rotation,
               VToneFields bottom)
{
  VTorusSample dust = sample_torus (&hole->torus, layer, rotation);
  /* Near the tube's surface, the optical depth grows with the 2.5th power of the distance. */
  VFloat distance = (v_sqrt (v_sqrt (dust.optical_depth)) - 0.95f)
                    * MAX (0.2f * hole->torus.minor_radius * hole->parent.view.radius, 2.5f);

  return overlay_tone_fields (hole->parent.style, bottom, dust.temperature * N_STYLIZED_TONES, distance);
}

/* Returns the fields of the jets, where MASK is set, over BOTTOM. INTENSITY is from sample_polar_jets(). */
VECTOR VToneFields
overlay_jet (const BlackHole *hole, const VJetRay *ray, VFloat intensity, VInt mask, VToneFields bottom)
{
  VFloat distance = (intensity - 0.42f) * v_max (ray->half_width * hole->parent.view.radius, v_splat (3));

  return overlay_tone_fields (hole->parent.style, bottom, 2 + 3.6f * intensity,
                              v_select (mask, distance, v_splat (-3)));
}

/* Returns the fields of the shadow, the photon ring and both images of the disc. RING_DISTANCE is from
 * get_photon_ring_distance(). */
VECTOR VToneFields
get_disc_fields (const BlackHole *hole, const BlackHoleRay *ray, const OrrDiscRotation *rotation,
                 VFloat shadow_distance, VFloat ring_distance)
{
  OrrStyle style = hole->parent.style;
  VStylizedDiscImage primary = orr_accretion_disc_stylize (&hole->disc, &ray->primary, rotation),
                     secondary = orr_accretion_disc_stylize (&hole->disc, &ray->secondary, rotation);
  /* The plunging region has the darkest tone. */
  VFloat background_level =
      secondary.level
      * v_get_style_coverage (style, v_min (secondary.signed_distance, -0.5f - shadow_distance));
  /* Where nothing lies behind the primary image, its level continues past its outer edge. */
  VInt has_no_background = (secondary.outer_distance < -1) & (ray->primary.inner_distance > 1);

  return (VToneFields){
    .level = v_mix (
        background_level, primary.level,
        v_select (has_no_background, v_splat (1), v_get_style_coverage (style, primary.signed_distance))),
    .silhouette_distance = v_max (primary.outer_distance, secondary.outer_distance),
    .accent = v_min (-primary.signed_distance, shadow_distance),
    .highlight_distance = v_min (ring_distance, -primary.signed_distance),
  };
}

/* Implements OrrVolumeClass.evaluate_fields. The accent color draws the shadow, and the highlight the photon
 * ring. */
static void
evaluate_fields (const OrrVolume *volume, const OrrVolumeSpan *span, VToneFields *fields)
{
  const BlackHole *hole = (const BlackHole *) volume;
  BlackHoleRay ray = trace_rays (hole, get_disc_coords (&volume->view, span->x, span->y));
  VFloat shadow_distance = (SHADOW_RADIUS - ray.impact_parameter) / hole->disc.pixel_size;
  VFloat ring_distance = get_photon_ring_distance (hole, span, shadow_distance);
  bool has_torus = hole->torus.minor_radius > 0, has_jets = hole->jets.width > 0;

  for (int i = 0; i < span->n_frames; i++)
    {
      const OrrDiscRotation *rotation = &span->rotations[i];
      VToneFields disc = get_disc_fields (hole, &ray, rotation, shadow_distance, ring_distance);
      VToneFields result = get_empty_tone_fields ();
      VFloat jet = sample_polar_jets (&hole->jets, &ray.jets, rotation->phase);

      if (has_torus)
        result = overlay_torus (hole, &ray.torus.back, rotation, result);
      if (has_jets)
        result = overlay_jet (hole, &ray.jets, jet, ~ray.jets.is_approaching, result);
      result = overlay_tone_fields (volume->style, result, disc.level, disc.silhouette_distance);
      result.accent = disc.accent;
      result.highlight_distance = disc.highlight_distance;
      if (has_torus)
        result = overlay_torus (hole, &ray.torus.front, rotation, result);
      fields[i] = has_jets ? overlay_jet (hole, &ray.jets, jet, ray.jets.is_approaching, result) : result;
    }
}

const OrrVolumeClass orr_black_hole_volume_class = { sizeof (BlackHole), init_black_hole, clear_black_hole,
                                                     evaluate_color, evaluate_fields };

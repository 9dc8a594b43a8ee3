/* Composites the parts of an OrrComet (comet.h), as colors or as tone fields. */
#include "scene/volumes/comet.h"
#include "scene/volumes/tone-fields.h"
#include "shade/emission.h"

/* A vector of pixels. It is the same in every frame. */
typedef struct
{
  VDiscCoords body;     /* in radii of the nucleus */
  VFloat edge_distance; /* from the sprite's border, a square with rounded corners; negative outside */
  VFloat coma_distance; /* from the nucleus, in radii of the head */
  VTailRay main_tail, ion_tail;
  VCometJetRay jets;
  bool may_hit_nucleus;
} CometRay;

static CometRay
trace_rays (const OrrComet *comet, const OrrVolumeSpan *span)
{
  const OrrDiscView *view = &comet->parent.view;
  VDiscCoords coords = get_disc_coords (view, span->x, span->y);
  VFloat right = coords.x * view->cos_tilt + coords.y * view->sin_tilt,
         up = coords.y * view->cos_tilt - coords.x * view->sin_tilt;
  VDiscCoords local = { coords.x - comet->nucleus_x, coords.y - comet->nucleus_y };
  VDiscCoords body = { local.x / comet->nucleus_radius, local.y / comet->nucleus_radius };
  VFloat distance = v_sqrt (v_square (local.x) + v_square (local.y));
  VFloat corner_distance =
      v_sqrt (v_square (v_max_zero (v_abs (right) - 0.6f)) + v_square (v_max_zero (v_abs (up) - 0.6f)));

  VTailRay ion_tail = trace_tail (&comet->ion_tail, local);

  ion_tail.is_visible &= v_splat (comet->ion_density) > 0;
  return (CometRay){ body,
                     0.4f - corner_distance,
                     distance / comet->main_tail.head_radius,
                     trace_tail (&comet->main_tail, local),
                     ion_tail,
                     trace_comet_jets (&comet->jets, body),
                     v_any (distance < comet->nucleus_radius + 2 / view->radius) };
}

/* Returns the distance in pixels inside the nearest particle of debris. */
VECTOR VFloat
sample_debris (const OrrComet *comet, const CometRay *ray, float phase)
{
  float radius = comet->parent.view.radius;
  VFloat distance = get_debris_distance (
      &comet->main_tail, &ray->main_tail, comet->seed, comet->debris_density, CLAMP (radius / 10, 1.5f, 16),
      MAX (comet->parent.style == ORR_STYLE_TOON ? 0.012f : 0.004f, 0.7f / radius), 1 / radius, phase);

  return v_min (distance, ray->edge_distance - 0.06f) * radius;
}

/* Returns the optical depth of TAIL, before dilution by its spread. STREAMERS, 0..1, separates it into
 * filaments. */
VECTOR VFloat
get_tail_depth (const OrrComet *comet, const OrrCometTail *tail, const VTailRay *ray, float streamers,
                float phase)
{
  if (!v_any (ray->is_visible))
    return v_splat (0);

  VTailSample sample = sample_tail (tail, &comet->streaks, ray, phase);
  VFloat noise =
      (sample.coarse_noise * (0.6f + 0.9f * streamers) + sample.fine_noise * (0.45f + 0.9f * streamers))
      * comet->turbulence;
  VFloat profile = v_square (v_max_zero (1 - sample.squared_distance * 0.5f));

  return v_select_or_zero (
      ray->is_visible,
      profile * v_exp (noise - sample.squared_distance * (0.9f + streamers) - 1.3f * ray->length_fraction)
          * v_smoothstep (1, 0.45f, ray->length_fraction * (1 + 0.2f * sample.squared_distance)));
}

/* Returns the premultiplied color of gas or dust of optical DEPTH, which is brighter where it is denser. */
VECTOR VRgba
shade_gas (const OrrComet *comet, VFloat depth)
{
  VFloat alpha = 1 - v_exp (-1.9f * depth);

  return rgba_premultiply ((VRgba){
      tone_ramp_interpolate (&comet->parent.tones, depth / (depth + 1.4f) * (N_GAS_TONES + 0.7f)), alpha });
}

/* Returns the light of ionized gas of optical DEPTH, which saturates to white. */
VECTOR VRgb
shade_ions (const OrrComet *comet, VFloat depth)
{
  return rgb_expose (
      rgb_add (rgb_scale_uniform (comet->parent.accent_color, depth), rgb_gray (depth * depth * 0.08f)));
}

/* Composites the realistic nucleus over the premultiplied BOTTOM. */
VECTOR VRgba
composite_nucleus (const OrrComet *comet, VNucleusHit hit, VRgba bottom)
{
  if (!v_any (hit.signed_distance > -0.5f))
    return bottom;

  VRgb coma_color = tone_ramp_lookup (&comet->parent.tones, v_splat_int (N_GAS_TONES / 2));
  VRgb light = rgb_add (rgb_gray (hit.sunlight * (0.9f + 1.7f * hit.sunlight) + 0.02f),
                        rgb_scale (coma_color, 0.08f + 0.6f * v_square (hit.ambient_light)));
  VRgb color = rgb_multiply (rgb_scale_uniform (comet->rock_color, 0.4f + 1.2f * hit.albedo),
                             (VRgb){ v_sqrt (light.r), v_sqrt (light.g), v_sqrt (light.b) });

  return rgba_over_color (bottom, rgb_saturate (color), v_get_coverage (hit.signed_distance));
}

void
orr_comet_evaluate_color (const OrrVolume *volume, const OrrVolumeSpan *span, VRgba *colors)
{
  const OrrComet *comet = (const OrrComet *) volume;
  CometRay ray = trace_rays (comet, span);
  VFloat window = v_smoothstep (0, 0.3f, ray.edge_distance);
  VFloat coma = v_square (v_max_zero (1 - ray.coma_distance * (0.27f + 0.65f * comet->main_tail.head_radius)))
                * v_exp (ray.coma_distance * -1.5f) * comet->glow * window;
  VFloat dilution =
      v_sqrt (comet->main_tail.head_radius / ray.main_tail.half_width) * (3 * comet->tail_density) * window;
  VFloat ion_scale =
      v_smoothstep (-0.02f, 0.25f, ray.ion_tail.length_fraction) * (2.9f * comet->ion_density) * window;
  VRgb coma_light = shade_ions (comet, coma * 1.6f);
  /* Part of the coma lies in front of the nucleus. */
  VFloat coma_transmittance =
      v_exp (-coma * comet->tail_density * (0.15f + 1.6f * v_square (ray.coma_distance)));
  VRgb haze_color = tone_ramp_lookup (&volume->tones, v_splat_int (N_GAS_TONES - 2));
  bool is_static = !v_any (ray.main_tail.is_visible | ray.ion_tail.is_visible | ray.jets.is_visible)
                   && !ray.may_hit_nucleus;

  for (int i = 0; i < span->n_frames; i++)
    {
      if (i > 0 && is_static)
        {
          colors[i] = colors[0];
          continue;
        }

      float phase = span->rotations[i].phase;
      OrrBasis basis = orr_nucleus_get_basis (&comet->nucleus, &span->rotations[i]);
      VCometJetSample jets = sample_comet_jets (&comet->jets, &comet->streaks, &ray.jets, &basis, phase);
      VFloat debris = v_get_coverage (sample_debris (comet, &ray, phase));

      VRgba color = shade_gas (
          comet, get_tail_depth (comet, &comet->main_tail, &ray.main_tail, comet->streamers, phase) * dilution
                     + coma * 3 * comet->tail_density + (jets.behind * 2.4f + debris * 2) * window);

      color.rgb = rgb_screen (color.rgb, coma_light);
      if (v_any (ray.ion_tail.is_visible))
        color.rgb = rgb_screen (
            color.rgb, shade_ions (comet, get_tail_depth (comet, &comet->ion_tail, &ray.ion_tail, 0.7f, phase)
                                              * ion_scale));
      color.a = v_max (color.a, rgb_max_channel (color.rgb));
      if (ray.may_hit_nucleus)
        color = composite_nucleus (
            comet, orr_nucleus_intersect (&comet->nucleus, &basis, ray.body.x, ray.body.y), color);
      color =
          rgba_over_color (color, haze_color, 1 - coma_transmittance / (1 + 1.3f * jets.in_front * window));
      colors[i] = rgba_unpremultiply (color);
    }
}

/* Returns a field that is 1 at the nucleus and 0 on the outline of the stylized TAIL, which ends in tongues.
 * THINNESS, 0..1, erodes it to separate streaks. */
VECTOR VFloat
get_tail_field (const OrrComet *comet, const OrrCometTail *tail, const VTailRay *ray, VFloat edge_distance,
                float streamers, float thinness, float phase)
{
  if (!v_any (ray->is_visible))
    return v_splat (-1);

  VTailSample sample = sample_tail (tail, &comet->streaks, ray, phase);
  VFloat noise =
      (sample.coarse_noise * 0.55f + sample.fine_noise * (0.3f + 0.4f * streamers)) * comet->turbulence;
  VFloat progress =
      ray->length_fraction
      + v_square (v_linearstep (0.3f, 0, edge_distance)) * v_saturate (ray->length_fraction * 3) * 0.7f;
  VFloat field = 1 - sample.squared_distance * (1 - 0.3f * progress) - progress * 1.1f
                 + noise * (0.3f + 0.4f * progress + 0.5f * thinness)
                 - 0.55f * thinness * v_saturate (ray->length_fraction * 6 + 0.8f);

  return v_select (
      ray->is_visible,
      v_clamp (v_min (field, v_min (edge_distance - 0.01f, 1 - ray->length_fraction) * 8), -1, 2),
      v_splat (-1));
}

/* Returns the fields of the nucleus over those of the GAS. */
VECTOR VToneFields
overlay_nucleus (const OrrComet *comet, VNucleusHit hit, VToneFields gas)
{
  OrrStyle style = comet->parent.style;
  float radius = comet->nucleus_radius * comet->parent.view.radius;
  float contour_width = style == ORR_STYLE_TOON ? 0.6f + 0.025f * radius : radius > 12;
  VFloat coverage = v_get_style_coverage (style, hit.signed_distance);
  VFloat level = v_clamp (v_sqrt (hit.sunlight) * 2.8f + (hit.albedo - 0.5f) * 4 + 0.4f * hit.ambient_light,
                          0, N_ROCK_TONES - 1)
                 * v_get_style_coverage (style, hit.signed_distance - contour_width);
  VToneFields result = overlay_tone_fields (style, gas, level, hit.signed_distance);

  /* The edge fades through the darker tones of the gas, since the rock's lighter ones would form a dotted
   * fringe. */
  result.level =
      v_select (coverage > 0.7f, level, v_mix (gas.level, v_splat (N_ROCK_TONES), coverage / 0.7f));
  return result;
}

void
orr_comet_evaluate_fields (const OrrVolume *volume, const OrrVolumeSpan *span, VToneFields *fields)
{
  const OrrComet *comet = (const OrrComet *) volume;
  CometRay ray = trace_rays (comet, span);
  float radius = volume->view.radius, head_pixels = MAX (comet->main_tail.head_radius * radius, 4);
  VFloat coma = v_max_zero (1 - v_square (ray.coma_distance * 0.7f)) * MIN (comet->glow, 2);
  VFloat shock_width = 0.55f * v_smoothstep (0.1f, 1, ray.main_tail.sunward_offset)
                       * MIN (0.2f / comet->main_tail.head_radius, 1);
  float contrast = (N_GAS_TONES - 1.2f) * sqrtf (MAX (comet->tail_density, 0.7f));

  for (int i = 0; i < span->n_frames; i++)
    {
      float phase = span->rotations[i].phase;
      OrrBasis basis = orr_nucleus_get_basis (&comet->nucleus, &span->rotations[i]);
      VCometJetSample jets = sample_comet_jets (&comet->jets, &comet->streaks, &ray.jets, &basis, phase);
      VFloat tail = get_tail_field (comet, &comet->main_tail, &ray.main_tail, ray.edge_distance,
                                    comet->streamers, MAX (1 - comet->tail_density, 0), phase);
      VFloat ions =
          get_tail_field (comet, &comet->ion_tail, &ray.ion_tail, ray.edge_distance, 0.6f, 0.2f, phase);
      /* The bow shock is a crescent before the head. */
      VFloat shock = v_min (tail + shock_width, (ray.edge_distance - 0.01f) * 8);
      VFloat jet = (jets.behind + jets.in_front) * v_linearstep (0.02f, 0.15f, ray.edge_distance);
      VFloat gas_level = v_clamp (v_max_zero (tail) * contrast + coma + jet * 4, 0, N_GAS_TONES - 1);
      VToneFields result = {
        .level = N_ROCK_TONES + gas_level,
        .silhouette_distance = v_max (v_max (shock, ions * 0.6f), jet * 2 - 0.6f) * (0.6f * head_pixels)
                               * (1 + 2 * ray.main_tail.length_fraction),
        /* The ion tail and the bow shock lie behind the main tail and the jets. */
        .accent =
            v_min (v_max (ions, v_select (shock_width > 0, shock, v_splat (-1))) - v_min (tail, v_splat (0)),
                   v_min (-tail, 0.6f - jet * 2))
            * head_pixels,
        .highlight_distance = sample_debris (comet, &ray, phase),
      };
      /* The densest streaks of the ion tail are highlights. */
      result.highlight_distance =
          v_max (result.highlight_distance,
                 v_min (ions - 0.42f, -tail) * MAX (2 * comet->ion_tail.head_radius * radius, 3));

      VNucleusHit hit = ray.may_hit_nucleus
                            ? orr_nucleus_intersect (&comet->nucleus, &basis, ray.body.x, ray.body.y)
                            : (VNucleusHit){ v_splat (OUTSIDE_DISTANCE) };

      fields[i] = overlay_nucleus (comet, hit, result);
    }
}

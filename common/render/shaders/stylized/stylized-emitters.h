/* The toon and pixel styles' corona, flares and plumes. At a few pixels across the realistic ones are only
 * noise, so these are simple signed distance fields, positive inside. A jet is a flare or a plume. */
#pragma once

#include "render/shaders/stylized/stylized-private.h"
#include "shade/noise.h"

/* Pixels; a lower jet would be a speck, and is not drawn. */
constexpr float MIN_FLARE_HEIGHT = 4.5f;
constexpr float MIN_PLUME_HEIGHT = 6;
/* Pixels; lower plumes are drawn as flames with a wide base, since a billowing head would look detached. */
constexpr float MIN_BILLOWING_HEIGHT = 15;
/* Pixels inside the body's silhouette beyond which jets have no effect. */
constexpr float JET_CLIP_DISTANCE = 2;
/* A jet shrinks to nothing as its origin's view-space z reaches this magnitude. */
constexpr float MAX_JET_DEPTH = 0.42f;

/* Sets the corona_waves of SELF's lighting, which all frames share. The phase lags with altitude, so that the
 * waves travel outwards. */
static inline void
compute_corona_waves (StylizedBatch *self)
{
  const OrrShadingBatch *batch = &self->parent;
  float radius = get_stylized_shader (batch)->radius, frequency = MIN (1.9f, 0.06f * radius + 0.3f);
  V3 position =
      v3_scale_uniform ((V3) { batch->interaction.hit.normal.x, batch->interaction.hit.normal.y }, frequency);
  VFloat lag = self->lighting.body_distance * (-0.15f / (batch->frames->body.atmosphere.height * radius));
  VFloat first = v_sample_noise (position, batch->scene->body.seed),
         second = v_sample_noise (position, batch->scene->body.seed + 1);

  self->lighting.corona_waves[0] = first * v_cos (lag) - second * v_sin (lag);
  self->lighting.corona_waves[1] = first * v_sin (lag) + second * v_cos (lag);
}

/* Returns the corona in the frame of STATE: concentric bands that dim outwards, with a slowly moving, wavy
 * edge. */
VECTOR FilledShape
create_corona_shape (const StylizedBatch *self, const OrrBodyState *state)
{
  const CelLighting *lighting = &self->lighting;
  float height = state->atmosphere.height * get_stylized_shader (&self->parent)->radius;
  VFloat altitude = -lighting->body_distance * (1 / height), phase = v_splat (state->animation_phase);
  /* Not the lighting's dither, which is scaled in the spans that hit the body. */
  VFloat dither =
      v_get_dither_offsets (self->parent.x, self->parent.y, get_stylized_shader (&self->parent)->dither);
  VFloat noise = lighting->corona_waves[0] * v_cos (phase) + lighting->corona_waves[1] * v_sin (phase);
  VFloat t = altitude / (0.74f + 0.3f * noise * v_saturate (2 * altitude)); /* 1 at the edge */
  VFloat level = N_CORONA_TONES - 0.5f - N_CORONA_TONES * t * (1.45f - 0.45f * v_min (t, v_splat (1)));

  return (FilledShape) { v_min ((1 - t - 0.4f * dither) * (0.6f * height), lighting->bounds_distance),
                         fragment_from_level (RAMP_HALO, level, dither * v_saturate (3 * t - 0.5f), 0,
                                              N_CORONA_TONES - 1, 0.15f * height) };
}

/* Returns the signed distance to a flare: three sheared triangles with a traveling wave. X is along the limb
 * and Y away from it, both from the flare's base. X, Y and HEIGHT are in pixels. */
VECTOR VFloat
get_flare_distance (VFloat x, VFloat y, float height, guint32 seed, float animation_phase)
{
  static const struct
  {
    float x, height, half_width;
  } triangles[] = { { 0, 0.92f, 0.27f }, { -0.42f, 0.62f, 0.25f }, { 0.42f, 0.45f, 0.27f } };
  VFloat t = y * (1 / height), distance = v_splat (-MAX_DISTANCE);
  VFloat sheared_x = (seed & 256 ? x : -x)
                     - y * (0.45f * t + 0.2f * v_sin (1.4f * t - 2 * animation_phase + orr_hash_unit (seed)));

  for (gsize i = 0; i < G_N_ELEMENTS (triangles); i++)
    distance =
        v_max (distance, triangles[i].half_width * height * (1 - v_max_zero (t) * (1 / triangles[i].height))
                             - v_abs (sheared_x - triangles[i].x * height));
  /* Dilated, so that a small sprite keeps the tips. */
  return distance + 0.25f;
}

/* Like get_flare_distance(), for a prominence: a leaning arch that is thicker at its feet. */
VECTOR VFloat
get_arch_distance (VFloat x, VFloat y, float height, guint32 seed)
{
  VFloat sheared_x = (seed & 256 ? x : -x) - 0.2f * y;

  return 0.45f + 0.05f * height + 0.1f * v_max_zero (0.7f * height - y)
         - v_abs (v_sqrt (v_square (sheared_x) + v_square (0.85f * y)) - 0.6f * height);
}

/* Like get_flare_distance(), for a plume: a column that flares upwards and leans, under a billowing head. */
VECTOR VFloat
get_plume_distance (VFloat x, VFloat y, float height, guint32 seed)
{
  /* In plume heights. */
  static const struct
  {
    float x, y, radius;
  } lobes[] = {
    { 0.16f, 0.68f, 0.32f }, { -0.3f, 0.6f, 0.23f }, { 0.62f, 0.62f, 0.25f }, { 0.98f, 0.54f, 0.14f }
  };
  VFloat u = (seed & 256 ? x : -x) * (1 / height), v = y * (1 / height);
  VFloat distance = v_min (0.13f + 2.4f * v_square (v - 0.18f) - v_abs (u - 0.3f * v * v), 0.55f - v);

  distance = v_min (distance, 0.45f - v_abs (u));
  for (gsize i = 0; i < G_N_ELEMENTS (lobes); i++)
    distance =
        v_max (distance, lobes[i].radius - v_sqrt (v_square (u - lobes[i].x) + v_square (v - lobes[i].y)));
  /* Dilated, so that a small sprite keeps the column. */
  return distance * height + 0.35f;
}

/* The union of two thirds of STATE's jets. They grow as they approach the limb, and the body occludes their
 * bases. */
VECTOR FilledShape
create_jet_shape (const StylizedBatch *self, const OrrBodyState *state)
{
  const CelLighting *lighting = &self->lighting;
  const SurfaceInteraction *interaction = &self->parent.interaction;
  const OrrEmitters *emitters = &self->parent.scene->body.emitters;
  float radius = get_stylized_shader (&self->parent)->radius;
  bool is_billowing = !emitters->jets_are_flares && emitters->max_jet_height * radius >= MIN_BILLOWING_HEIGHT;
  VFloat distance = v_splat (-MAX_DISTANCE), level = {};

  for (const OrrEmitter *jet = state->emitters.jets; jet < state->emitters.jets + state->emitters.n_jets;
       jet++)
    {
      float depth = jet->origin.z / MAX_JET_DEPTH;
      float height = (emitters->jets_are_flares ? jet->size : emitters->max_jet_height) * radius
                     * (1 - depth * depth * depth * depth);

      if (height < (emitters->jets_are_flares ? MIN_FLARE_HEIGHT : MIN_PLUME_HEIGHT) || jet->seed % 3 == 0)
        continue;

      float scale = radius / sqrtf (1 - jet->origin.z * jet->origin.z);
      VFloat x = (interaction->x * jet->origin.y - interaction->y * jet->origin.x) * scale,
             y = (interaction->x * jet->origin.x + interaction->y * jet->origin.y) * scale
                 - jet->surface_radius * radius;
      VInt is_near = (y > -height) & (v_abs (x) < 1.5f * height + 3);

      if (!v_any (is_near))
        continue;

      if (!emitters->jets_are_flares)
        y = -lighting->body_distance;

      VFloat jet_distance =
          mask_distance (is_near, is_billowing ? get_plume_distance (x, y, height, jet->seed)
                                  : emitters->jets_are_flares && jet->seed % 3 == 1
                                      ? get_arch_distance (x, y, height, jet->seed)
                                      : get_flare_distance (x, y, height, jet->seed, state->animation_phase));

      level = v_select (
          jet_distance > distance,
          2.5f
              - (emitters->jets_are_flares
                     ? 3.2f * y
                     : (is_billowing ? 1.9f : 2.8f) * v_sqrt ((is_billowing ? 1.4f : 2) * x * x + y * y))
                    * (1 / height),
          level);
      distance = v_max (distance, jet_distance);
    }
  return (FilledShape) {
    mask_distance (lighting->body_distance < JET_CLIP_DISTANCE,
                   v_min (v_min (distance, -lighting->body_distance), lighting->bounds_distance)),
    fragment_from_level (RAMP_ACCENT, level, v_splat (0), 0, 2, 0.3f * emitters->max_jet_height * radius)
  };
}

/* The pattern inside the orb's liquid. It has three flow layers: moving copies of one noise texture at
 * different depths, each of which domain-warps the next. orb.h defines the plan. */
#include "effects/orb/orb.h"
#include "shade/tile-noise.h"

constexpr int FLOW_NOISE_PERIODS = 4;     /* noise periods across the texture, in the first octave */
constexpr int MAX_FLOW_NOISE_SIZE = 2048; /* texels */
constexpr float FLOW_NOISE_RANGE = 1.6f;  /* the maximum absolute value that the texture stores */

/* The flow layers, from back to front. */
static const struct
{
  float limb_compression; /* how much the pattern is compressed toward the limb */
  float twist;            /* the rotation of the center relative to the limb */
  float scale;            /* texture sizes per liquid radius */
  float turns;            /* rotation per loop */
  float right, up;        /* translation per loop, in texture sizes */
} flow_layers[ORB_N_FLOW_LAYERS] = {
  { 0.35f, -1.1f, 0.30f, 0.05f, 0.10f, 0.03f },
  { 0.7f, 1.9f, 0.46f, -0.16f, 0, 0.08f },
  { 1.1f, 0.6f, 0.72f, 0.02f, -0.26f, -0.07f },
};

/* The noise fields of OrbPlan.flow_noise: a domain warp, and one field for each channel. */
typedef struct
{
  OrrTileNoise warp_u, warp_v, fine, coarse;
} OrbNoiseFields;

/* Returns the packed fine and coarse noise at U, V. DATA is an OrbNoiseFields. */
static VUint
compute_noise_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrbNoiseFields *noise = data;

  /* Several small warp steps curl the pattern without discontinuities. */
  for (int step = 0; step < 3; step++)
    {
      VFloat next_u = u + v_sample_tile_noise (&noise->warp_u, u, v) * 0.06f;
      v += v_sample_tile_noise (&noise->warp_v, next_u, v) * 0.06f;
      u = next_u;
    }
  return texture_2d_pack_rg16 (0.5f + v_sample_tile_noise (&noise->fine, u, v) * (0.5f / FLOW_NOISE_RANGE),
                               0.5f + v_sample_tile_noise (&noise->coarse, u, v) * (0.5f / FLOW_NOISE_RANGE));
}

bool
orb_prepare_swirl (OrbPlan *plan, GError **error)
{
  static const float max_octaves[] = { [ORR_STYLE_REALISTIC] = 6,
                                       [ORR_STYLE_TOON] = 1.3f,
                                       [ORR_STYLE_PIXEL] = 2 };
  const OrbArgs *args = orb_get_args (plan);
  guint32 seed = args->parent.seed;
  float tile_size = plan->liquid_diameter * 1.3f * args->swirl_size; /* approximate, in px */
  int size = CLAMP (tile_size * 0.75f, 64, MAX_FLOW_NOISE_SIZE);
  float octaves =
      orr_get_octave_count (FLOW_NOISE_PERIODS, tile_size, plan->style ? 14 : 7, max_octaves[plan->style]);
  OrbNoiseFields noise = {
    .warp_u = { orr_hash (seed, 1), FLOW_NOISE_PERIODS, FLOW_NOISE_PERIODS, MIN (octaves, 2), 0.35f },
    .warp_v = { orr_hash (seed, 2), FLOW_NOISE_PERIODS, FLOW_NOISE_PERIODS, MIN (octaves, 2), 0.35f },
    .fine = { orr_hash (seed, 3), FLOW_NOISE_PERIODS, FLOW_NOISE_PERIODS, octaves, 0.55f },
    .coarse = { orr_hash (seed, 4), FLOW_NOISE_PERIODS, FLOW_NOISE_PERIODS, MIN (octaves, 4), 0.35f },
  };

  if (args->texture
      && !orr_texture_2d_init_from_buffer (&plan->texture, args->texture,
                                           MIN (plan->liquid_diameter * 2, 2 * MAX_FLOW_NOISE_SIZE),
                                           MIN (plan->liquid_diameter, MAX_FLOW_NOISE_SIZE), error))
    return false;
  return orr_texture_2d_init (&plan->flow_noise, size, size, compute_noise_texel, &noise, error);
}

/* A layer's motion is not periodic, so two copies, half a loop apart, are cross-faded. The squares of their
 * weights sum to 1, which keeps the contrast constant. */
void
orb_animate_swirl (const OrbPlan *plan, OrbFrameState *state)
{
  const OrbArgs *args = orb_get_args (plan);
  OrrRandom random = { orr_hash (args->parent.seed, 5) };

  for (int i = 0; i < ORB_N_FLOW_LAYERS; i++)
    for (int copy = 0; copy < 2; copy++)
      {
        float cycle_phase = fmodf ((args->speed > 0 ? state->phase : 0) + copy / 2.f + i / 6.f, 1),
              displacement = (cycle_phase - 0.5f) * args->speed;
        float angle = 2 * G_PI * flow_layers[i].turns * displacement,
              scale = flow_layers[i].scale / args->swirl_size;
        float u = orr_random_range (&random, 0, 1), v = orr_random_range (&random, 0, 1);

        state->flow_transforms[i][copy] =
            (OrbFlowTransform){ cosf (angle) * scale, sinf (angle) * scale,
                                u + flow_layers[i].right * displacement, v - flow_layers[i].up * displacement,
                                sinf (G_PI * cycle_phase) };
      }
}

/* Returns the fine (first) and coarse (second) noise of the flow layer LAYER at POSITION on the front
 * hemisphere, displaced by WARP. Both are about -1..1. */
VECTOR VFloatPair
sample_flow_layer (const OrbPlan *plan, const OrbFrameState *state, int layer, const V3 *position,
                   VFloatPair warp)
{
  VFloat compression = 1 / (1 + flow_layers[layer].limb_compression * position->z);
  /* A rotation by 2 * atan (half_tangent), in rational form. */
  VFloat half_tangent =
      (position->z * position->z - 0.5f)
      * (flow_layers[layer].twist * (plan->style ? MIN (plan->liquid_diameter / 100, 1.1f) : 0.55f));
  VFloat scaled_cos = (1 - half_tangent * half_tangent) * compression / (1 + half_tangent * half_tangent),
         scaled_sin = 2 * half_tangent * compression / (1 + half_tangent * half_tangent);
  VFloat x = position->x * scaled_cos - position->y * scaled_sin + warp.first,
         y = position->x * scaled_sin + position->y * scaled_cos + warp.second;
  VFloatPair sum = {};

  for (int copy = 0; copy < 2; copy++)
    {
      const OrbFlowTransform *transform = &state->flow_transforms[layer][copy];
      VFloatPair texel =
          texture_2d_sample_rg16 (&plan->flow_noise, x * transform->cos - y * transform->sin + transform->u,
                                  x * transform->sin + y * transform->cos + transform->v);

      sum.first += (texel.first - 0.5f) * (2 * FLOW_NOISE_RANGE * transform->weight);
      sum.second += (texel.second - 0.5f) * (2 * FLOW_NOISE_RANGE * transform->weight);
    }
  return sum;
}

/* The texture rotates with the front hemisphere, and shows through mirrored from the back. A texture with an
 * aspect ratio below 3:2 repeats twice around the sphere. */
VRgb
orb_sample_texture (const OrbPlan *plan, const OrbFrameState *state, const V3 *position)
{
  const OrbArgs *args = orb_get_args (plan);
  OrrRect rect = args->texture->pixels.rect;
  VFloatPair warp = sample_flow_layer (plan, state, 0, position, (VFloatPair){});
  VFloat u = v_atan2 (position->x, position->z) * (2 * rect.width < 3 * rect.height ? 2.f : 1.f)
             + warp.second * (0.03f * (float) args->swirl);
  VFloat v = 0.5f - 2 * v_asin (v_clamp (position->y, -1, 1)) + warp.first * (0.02f * (float) args->swirl);
  float rotation = state->phase * ceil (args->speed), margin = 0.5f / plan->texture.height;

  v = v_clamp (v, margin, 1 - margin);
  return rgb_mix (texture_2d_sample_rgba8 (&plan->texture, 0.5f + u - rotation, v).rgb,
                  texture_2d_sample_rgba8 (&plan->texture, -1.4f * u - rotation, v).rgb,
                  v_splat (0.18f * args->swirl));
}

/* Modulates the inner glow by the texture's luma, or else by the flow layers. Veins are the bright lines
 * along the zero crossings of a layer's coarse noise. */
VFloat
orb_sample_brightness (const OrbPlan *plan, const OrbFrameState *state, const V3 *position)
{
  const OrbArgs *args = orb_get_args (plan);
  float swirl = args->swirl, glow = args->glow;
  VFloat center_glow =
      v_square (v_max_zero (1 - 0.95f * (v_square (position->x - 0.04f) + v_square (position->y + 0.2f))));
  /* Light from above is focused on the lower back wall. */
  VFloat caustic = v_square (v_max_zero (0.35f * position->x - 0.94f * position->y))
                   * v_square (v_max_zero (1 - v_square (position->z * 2.2f - 1)));
  VFloat brightness =
      (plan->style ? 0.17f : 0.09f) + 0.24f * position->z + glow * (0.25f * center_glow + 0.17f * caustic);

  if (plan->texture.words)
    return brightness
           * (0.45f + 1.3f * rgb_dot (orb_sample_texture (plan, state, position), 0.3f, 0.59f, 0.11f));

  VFloatPair back = sample_flow_layer (plan, state, 0, position, (VFloatPair){});
  VFloatPair middle =
      sample_flow_layer (plan, state, 1, position, (VFloatPair){ back.second * 0.14f, back.first * 0.05f });
  VFloat vein_sharpness = v_splat (plan->style ? 5 : 11);
  VFloat veins = 1 / (1 + v_square (middle.second * vein_sharpness)) * v_saturate (0.6f + 1.1f * back.second);

  brightness *= 1
                + swirl
                      * (plan->style ? 0.12f * back.first + 0.42f * middle.first
                                     : 0.3f * back.first + 0.34f * middle.first);
  brightness += veins * (float) args->veins * (0.1f + 0.5f * brightness) * (plan->style ? 0.55f : 1);
  if (plan->style)
    return brightness;

  /* The front layer darkens the glow behind it, which is the depth cue. */
  VFloatPair front = sample_flow_layer (plan, state, 2, position,
                                        (VFloatPair){ middle.second * 0.06f, back.second * -0.08f });
  VFloat front_veins =
      v_square (1 / (1 + v_square (front.second * 12))) * v_saturate (0.3f - 1.4f * middle.second);
  return brightness * (1 - MIN (swirl, 1.5f) * (0.36f * v_smoothstep (-0.15f, 0.7f, front.first) - 0.08f))
         + front_veins * (0.25f * (float) args->veins) * position->z;
}

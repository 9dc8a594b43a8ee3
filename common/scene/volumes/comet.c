/* Builds an OrrComet (comet.h) from the world's parameters. */
#include "scene/volumes/comet.h"
#include "shade/tile-noise.h"
#include "world/color-ramp.h"

constexpr float MIN_TAIL_LENGTH = 0.5f;

/* An OrrTexelFunc for OrrComet.streaks. DATA is two OrrTileNoise: the coarse and the fine streaks. */
static VUint
generate_streak_texel (gconstpointer data, VFloat u, VFloat v)
{
  const OrrTileNoise *noises = data;

  return texture_2d_pack_rg16 (0.5f + 0.25f * v_sample_tile_noise (&noises[0], u, v),
                               0.5f + 0.25f * v_sample_tile_noise (&noises[1], u, v));
}

static bool
bake_streaks (OrrComet *comet, GError **error)
{
  bool is_stylized = comet->parent.style != ORR_STYLE_REALISTIC;
  float radius = comet->parent.view.radius;
  OrrTileNoise noises[] = {
    { orr_hash (comet->seed, 1), is_stylized ? CLAMP (radius / 4, 6, 12) : 10, 3, is_stylized ? 1 : 2, 0.5f },
    { orr_hash (comet->seed, 2), CLAMP (radius / (is_stylized ? 3 : 1.5f), 7, is_stylized ? 20 : 28), 3,
      is_stylized ? 1 : orr_get_octave_count (28, radius, 2, 4), 0.6f },
  };
  int width = CLAMP (radius * 3, 256, 2048);

  return orr_texture_2d_init (&comet->streaks, width, width / 4, generate_streak_texel, noises, error);
}

/* Sets COMET's ramp, and the colors of its ion tail and its nucleus. */
static void
init_colors (OrrComet *comet, const OrrWorldParams *world)
{
  static const float rock_shades[N_ROCK_TONES] = { -0.85f, -0.5f, -0.1f, 0.35f };
  OrrColor high = orr_world_sample_color (world, 1);
  OrrColor stops[N_ROCK_TONES + N_GAS_TONES];
  int first_stop = comet->parent.style == ORR_STYLE_REALISTIC ? N_ROCK_TONES : 0;
  int n_stops = N_ROCK_TONES + N_GAS_TONES - first_stop;

  for (int i = 0; i < N_ROCK_TONES; i++)
    stops[i] = orr_color_shade (world->accent_color, rock_shades[i]);
  for (int i = 0; i < N_GAS_TONES - 1; i++)
    stops[N_ROCK_TONES + i] = orr_world_sample_color (world, i / (N_GAS_TONES - 2.f));
  stops[N_ROCK_TONES + N_GAS_TONES - 1] = orr_color_shade (high, 0.95f);
  comet->parent.tones = orr_tone_ramp_from_stops (stops + first_stop, n_stops, n_stops);
  comet->parent.accent_color = world->glow_color;
  comet->rock_color = world->accent_color;
}

/* Shortens TAIL until its axis ends inside the sprite's square. */
static void
fit_tail (const OrrComet *comet, OrrCometTail *tail)
{
  const OrrDiscView *view = &comet->parent.view;

  for (; tail->length > MIN_TAIL_LENGTH; tail->length *= 0.98f)
    {
      float x = comet->nucleus_x + tail->length * (tail->slope + tail->bend * tail->length),
            y = comet->nucleus_y + tail->length;

      if (MAX (fabsf (x * view->cos_tilt + y * view->sin_tilt),
               fabsf (y * view->cos_tilt - x * view->sin_tilt))
          < 1.06f)
        return;
    }
}

/* Positions COMET's nucleus and shapes its tails, so that they span the sprite's square along the tilt. */
static void
init_layout (OrrComet *comet, const float *tunings)
{
  const OrrDiscView *view = &comet->parent.view;
  float diagonal_scale = 1 / MAX (fabsf (view->cos_tilt), fabsf (view->sin_tilt));
  /* The dust lags towards the bottom of the frame. */
  float curvature = tunings[ORR_COMET_TAIL_CURVATURE] * (view->sin_tilt < 0 ? -1 : 1);
  float head_radius = tunings[ORR_COMET_COMA_RADIUS];

  /* A nucleus of a few pixels is the smallest that reads as a solid. */
  comet->nucleus_radius = MAX (tunings[ORR_COMET_NUCLEUS_RADIUS], MIN (3 / view->radius, 0.2f));
  head_radius = MAX (head_radius, MIN (1.5f * comet->nucleus_radius, 0.7f * comet->nucleus_radius + 0.15f));
  comet->nucleus_y = -(0.8f - 0.95f * head_radius) * diagonal_scale;
  comet->nucleus_x = 0.05f * curvature;

  /* A stylized ion tail has one color, so it tapers instead of fading. */
  float ion_spread = comet->parent.style == ORR_STYLE_REALISTIC ? 0.05f : 0.02f;
  float length = 0.98f * diagonal_scale - comet->nucleus_y, width = MAX (sqrtf (comet->ion_density), 0.1f);
  comet->main_tail = (OrrCometTail){ length,
                                     head_radius,
                                     tunings[ORR_COMET_TAIL_SPREAD],
                                     -0.3f * curvature,
                                     0.72f * curvature / length,
                                     0.02f + 0.08f * comet->streamers * comet->streamers,
                                     0.3f,
                                     -0.5f * curvature,
                                     1 };
  comet->ion_tail =
      (OrrCometTail){ length, 0.075f * width, ion_spread * width, -0.4f * curvature, 0, 0.07f, 0.16f, 0, 2 };
  fit_tail (comet, &comet->main_tail);
  fit_tail (comet, &comet->ion_tail);
}

static bool
init_comet (OrrVolume *volume, const OrrVolumeParams *params, GError **error)
{
  OrrComet *comet = (OrrComet *) volume;
  const OrrWorldParams *world = params->world;

  volume->view = orr_volume_create_view (params, 0);
  /* The pitch turns only the nucleus. */
  volume->view.y_sign = 1;
  comet->seed = world->seed;
  comet->tail_density = world->tunings[ORR_COMET_TAIL_DENSITY];
  comet->ion_density = world->tunings[ORR_COMET_ION_TAIL];
  comet->debris_density = world->tunings[ORR_COMET_DEBRIS];
  comet->streamers = world->tunings[ORR_COMET_STREAMERS];
  comet->glow = params->appearance->material.glow;
  comet->turbulence = 2 * world->roughness;
  init_colors (comet, world);
  init_layout (comet, world->tunings);
  comet->jets = orr_comet_jets_new (world);
  return bake_streaks (comet, error)
         && orr_nucleus_init (&comet->nucleus, params, comet->nucleus_radius * volume->view.radius, error);
}

static void
clear_comet (OrrVolume *volume)
{
  OrrComet *comet = (OrrComet *) volume;

  orr_texture_2d_clear (&comet->streaks);
  orr_nucleus_clear (&comet->nucleus);
}

const OrrVolumeClass orr_comet_volume_class = { sizeof (OrrComet), init_comet, clear_comet,
                                                orr_comet_evaluate_color, orr_comet_evaluate_fields };

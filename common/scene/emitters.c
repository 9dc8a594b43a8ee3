#include "scene/emitters.h"

/* Hashed with the seed, so that jets and flashes have independent random sequences. */
constexpr guint32 JET_SALT = 0x4a455453;
constexpr guint32 FLASH_SALT = 0x464c4153;
constexpr int N_FLASH_INTERVALS = 48; /* per loop; a flash lasts for one */
constexpr int N_STORMS = 40;          /* fixed locations at which lightning can flash */
constexpr int N_PLUMES = 7;
constexpr int N_FLARES = ORR_MAX_JETS;
/* The maximum heights of jets, in body radii, when OrrEmitterParams.plumes is 1. */
constexpr float PLUME_HEIGHT = 0.18f;
constexpr float FLARE_HEIGHT = 0.44f;

float
orr_emitters_get_max_height (const OrrAppearance *appearance)
{
  return (appearance->material.brdf == ORR_BRDF_EMISSIVE ? FLARE_HEIGHT : PLUME_HEIGHT)
         * sqrtf (appearance->emitters.plumes);
}

OrrEmitters
orr_emitters_new (const OrrAppearance *appearance, guint32 seed)
{
  return (OrrEmitters){
    .params = appearance->emitters,
    .seed = seed,
    .jets_are_flares = appearance->material.brdf == ORR_BRDF_EMISSIVE,
    .has_lightning = appearance->emitters.lightning > 0 && appearance->clouds.density > 0,
    .max_jet_height = orr_emitters_get_max_height (appearance),
    .jet_color = orr_color_to_linear (appearance->emitters.plume_color),
  };
}

/* Returns a random point on the body within ±MAX_LATITUDE degrees, as a view-space unit vector.
 * FACING_LONGITUDE is the meridian that faces the viewer, in turns. */
static OrrVec3
choose_origin (OrrRandom *random, const OrrBasis *basis, double facing_longitude, float max_latitude)
{
  float longitude = orr_random_range (random, 0, 360),
        latitude = orr_random_range (random, -max_latitude, max_latitude);

  return orr_basis_to_view (basis, orr_vec3_from_lon_lat (longitude - 360 * facing_longitude, latitude));
}

/* Appends to STATE the jets near the limb. Their locations on the body depend only on the seed, and their
 * size and strength oscillate with ANIMATION_PHASE. */
static void
spawn_jets (OrrEmitterState *state, const OrrEmitters *emitters, const OrrBasis *basis,
            double facing_longitude, float animation_phase)
{
  OrrRandom random = { orr_hash (emitters->seed, JET_SALT) };

  for (int i = 0; i < (emitters->jets_are_flares ? N_FLARES : N_PLUMES); i++)
    {
      OrrEmitter jet = { choose_origin (&random, basis, facing_longitude, 72), .surface_radius = 1 };
      float pulse =
          0.5f + 0.5f * sinf (2 * G_PI * (animation_phase * (1 + i % 3) + orr_random_range (&random, 0, 1)));

      jet.size = emitters->max_jet_height * orr_random_range (&random, 0.65f, 1) * orr_mix (0.7f, 1, pulse);
      jet.seed = orr_random_bits (&random);
      /* Jets are drawn in profile only, so they fade out away from the limb. */
      jet.strength = orr_mix (0.8f, 1, pulse) * CLAMP ((0.6f - fabsf (jet.origin.z)) * 4, 0, 1)
                     * MIN (2 * emitters->params.plumes, 1);
      if (jet.strength > 0)
        state->jets[state->n_jets++] = jet;
    }
}

/* Appends to STATE a flash for each storm that is active at ANIMATION_PHASE and on the visible hemisphere, up
 * to ORR_MAX_FLASHES. */
static void
spawn_flashes (OrrEmitterState *state, const OrrEmitters *emitters, const OrrBasis *basis,
               double facing_longitude, float animation_phase)
{
  OrrRandom random = { orr_hash (emitters->seed, FLASH_SALT) };
  /* The offset keeps common frame counts off the intervals' boundaries, where rounding would decide. */
  float time = fmodf (animation_phase * N_FLASH_INTERVALS + 0.137f, N_FLASH_INTERVALS),
        decay = 1 - 0.8f * (time - floorf (time));

  for (int storm = 0; storm < N_STORMS && state->n_flashes < ORR_MAX_FLASHES; storm++)
    {
      guint32 seed = orr_random_bits (&random);
      OrrRandom storm_random = { seed }, interval_random = { orr_hash (~seed, (int) time) };

      if (orr_random_range (&interval_random, 0, 1) >= 0.16f * emitters->params.lightning)
        continue;

      OrrEmitter flash = { choose_origin (&storm_random, basis, facing_longitude, 50) };
      flash.size = orr_random_range (&interval_random, 0.04f, 0.1f);
      flash.strength = decay * orr_random_range (&interval_random, 0.4f, 1);
      if (flash.origin.z > 0)
        state->flashes[state->n_flashes++] = flash;
    }
}

void
orr_emitter_state_init (OrrEmitterState *state, const OrrEmitters *emitters, const OrrBasis *basis,
                        double facing_longitude, float animation_phase)
{
  state->n_jets = state->n_flashes = 0;
  if (emitters->params.plumes > 0)
    spawn_jets (state, emitters, basis, facing_longitude, animation_phase);
  if (emitters->has_lightning)
    spawn_flashes (state, emitters, basis, facing_longitude, animation_phase);
}

VFloat
orr_get_lightning_intensity (const OrrEmitterState *state, V3 normal)
{
  VFloat intensity = {};

  for (const OrrEmitter *flash = state->flashes; flash < state->flashes + state->n_flashes; flash++)
    {
      VFloat falloff = v_square (
          v_max_zero (1 - (1 - v3_dot_uniform (normal, flash->origin)) * (2 / (flash->size * flash->size))));
      intensity += falloff * (0.25f + falloff * falloff * falloff) * flash->strength;
    }
  return intensity;
}

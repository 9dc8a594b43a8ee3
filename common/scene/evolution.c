#include "scene/evolution.h"

/* The motion of one kind of shell at an amount of 1. Speeds are in degrees per loop. */
typedef struct
{
  float wind_speed, uniform_fraction, jet_frequency; /* as in ZonalFlow */
  float max_meander;       /* degrees; an amount above 1 does not raise it, since bands would wobble */
  float transition;        /* as in OrrAdvection */
  float swirl_rate;        /* radians per loop */
  float swirl_extent;      /* the radius that turns, in radii of the storm's core */
  float min_anchored_size; /* the core radius, in radians, from which a storm stays in place */
  OrrMapSet map;           /* selects the world's rotors */
} ShellMotion;

static const ShellMotion band_motion = {
  .wind_speed = 36,
  .uniform_fraction = 0.45f,
  .jet_frequency = 7,
  .max_meander = 4.6f,
  .transition = 0.25f,
  .swirl_rate = 2.6f,
  .swirl_extent = 1.35f,
  .min_anchored_size = 0.07f,
  .map = ORR_MAP_SURFACE,
};
static const ShellMotion cloud_motion = {
  .wind_speed = 9,
  .uniform_fraction = 0.8f,
  .jet_frequency = 4,
  .transition = 0.36f,
  .swirl_rate = 1.5f,
  .swirl_extent = 1,
  .map = ORR_MAP_CLOUDS,
};

/* The roughness at which bands start to meander, and that at which they do so fully. */
constexpr float CALM_ROUGHNESS = 0.12f;
constexpr float TURBULENT_ROUGHNESS = 0.56f;

/* A storm turns only below this latitude, in turns, where the map is not too distorted. */
constexpr float MAX_SWIRL_LATITUDE = 0.235f;

/* The cycles per loop and the amplitudes of the two waves in the wave texture. */
static const int wave_frequencies[] = { 2, 3 };
static const float wave_amplitudes[] = { 0.3f, 0.22f };
/* Factors on those amplitudes. Melt gets MELT_CHANGE divided by its mean stored glow, so thin cracks surge
 * strongly and a magma ocean gently. */
constexpr float LIGHT_PULSE_GAIN = 0.5f;
constexpr float MELT_CHANGE = 0.175f;
constexpr float MIN_MELT_GAIN = 0.4f;
constexpr float MAX_MELT_GAIN = 1.35f;
constexpr float WEAK_CHANNEL_SENSITIVITY = 1.6f;
constexpr float PEAK_CHANNEL_SENSITIVITY = 0.85f;
/* The share of the waves' variance that dimming all glow takes back, which keeps the disc's contrast. */
constexpr float VARIANCE_COMPENSATION = 0.5f;

/* Appends to ADVECTION the rotors of WORLD that MOTION selects. MAX_DISPLACEMENT is in turns. */
static void
add_swirls (OrrAdvection *advection, const OrrWorld *world, const ShellMotion *motion, float amount,
            float max_displacement)
{
  for (const OrrRotor *rotor = world->rotors;
       rotor < world->rotors + world->n_rotors && advection->n_swirls < ORR_MAX_SWIRLS; rotor++)
    {
      double longitude = rotor->cap.longitude / (2 * G_PI) + 0.5;
      float latitude = rotor->cap.latitude / (2 * G_PI);
      float half_height = fminf (rotor->cap.radius * motion->swirl_extent / (2 * G_PI),
                                 MAX_SWIRL_LATITUDE - fabsf (latitude));

      if (rotor->map != motion->map || half_height <= 0)
        continue;
      advection->swirls[advection->n_swirls++] = (OrrSwirl){
        .longitude = orr_turns_to_fixed (longitude),
        .latitude = latitude,
        .half_width = fminf (half_height * rotor->aspect_ratio / cosf (rotor->cap.latitude), 0.25f),
        .half_height = half_height,
        .rate = rotor->direction * motion->swirl_rate * amount,
        /* A shorter distance than the displacement would fold the texture, and show the storm twice. */
        .calm_width =
            rotor->cap.radius >= motion->min_anchored_size ? fminf (1.2f * max_displacement, 0.3f) : 0,
      };
    }
}

/* Returns the amplitude in turns for MOTION. It follows WORLD's roughness, so that straight bands and streaks
 * do not wobble. It is 0 if WORLD is nullptr. */
static float
get_meander_amplitude (const ShellMotion *motion, const OrrWorld *world)
{
  float strength =
      world ? (world->params.roughness - CALM_ROUGHNESS) / (TURBULENT_ROUGHNESS - CALM_ROUGHNESS) : 0;

  return motion->max_meander / 360 * CLAMP (strength, 0, 1);
}

/* Returns the advection of a shell with FLOW, which it takes over if that is cross-faded. The shell gets
 * MOTION times AMOUNT, which may be 0. WORLD has the shell's storms, or is nullptr. */
static OrrAdvection
create_advection (ZonalFlow *flow, const ShellMotion *motion, float amount, const OrrWorld *world,
                  guint32 seed)
{
  OrrAdvection advection = {
    .is_enabled = amount > 0 || flow->is_cross_faded,
    .winds = { { copysignf (motion->wind_speed * amount / 360, flow->max_drift), motion->uniform_fraction,
                 motion->jet_frequency },
               flow->is_cross_faded ? *flow : (ZonalFlow){} },
    .meander_amplitude = get_meander_amplitude (motion, world) * fminf (amount, 1),
    .transition = motion->transition,
    .seed_phase = orr_hash_unit (orr_hash (seed, motion->map)),
  };

  flow->is_cross_faded = false;
  if (world && amount > 0)
    add_swirls (&advection, world, motion, amount,
                fabsf (advection.winds[0].max_drift) + fabsf (advection.winds[1].max_drift));
  return advection;
}

/* As with a black body, the weak channels of COLOR respond more to a change of temperature. */
static OrrColor
get_thermal_sensitivity (OrrColor color)
{
  float peak = fmaxf (fmaxf (color.r, color.g), fmaxf (color.b, 1e-3f));

  return (OrrColor){ orr_mix (WEAK_CHANNEL_SENSITIVITY, PEAK_CHANNEL_SENSITIVITY, color.r / peak),
                     orr_mix (WEAK_CHANNEL_SENSITIVITY, PEAK_CHANNEL_SENSITIVITY, color.g / peak),
                     orr_mix (WEAK_CHANNEL_SENSITIVITY, PEAK_CHANNEL_SENSITIVITY, color.b / peak), 1 };
}

/* Returns the mean square root of WORLD's glow, over the channels and the brightest of four hemispheres. It
 * is measured at a fixed size, so that all sizes and styles agree. */
static float
measure_mean_glow (const OrrWorld *world)
{
  constexpr int width = 256;
  constexpr int n_rows = 24;
  float planes[ORR_N_ROW_PLANES][width];
  OrrMapRow row = { { planes[0], planes[1], planes[2] }, planes[3], planes[4], planes[5],
                    { planes[6], planes[7], planes[8] }, planes[9] };
  double quadrant_sums[4] = {}, max_sum = 0;

  for (int i = 0; i < n_rows; i++)
    {
      /* Each row stands for an equal area. */
      orr_world_generate_row (world, width, acos (1 - (2 * i + 1.) / n_rows) * (width / (2 * G_PI)),
                              ORR_MAP_GLOW, &row);
      for (int c = 0; c < 3; c++)
        for (int x = 0; x < width; x++)
          quadrant_sums[4 * x / width] += sqrtf (CLAMP (row.glow[c][x], 0, 1));
    }
  for (int i = 0; i < 4; i++)
    max_sum = fmax (max_sum, quadrant_sums[i] + quadrant_sums[(i + 1) % 4]);
  return 2 * max_sum / (3 * width * n_rows);
}

/* Sets EVOLUTION's wave_gain and glow_sensitivity for the glow of MATERIAL. */
static void
adapt_waves_to_glow (OrrEvolution *evolution, const OrrMaterial *material)
{
  const OrrWorld *world = material->maps->world;

  if (evolution->params.glow == ORR_GLOW_PULSES)
    evolution->wave_gain *= LIGHT_PULSE_GAIN;
  else if (world && !(material->user_maps & ORR_MAP_GLOW))
    {
      float gain = MELT_CHANGE / (measure_mean_glow (world) * sqrtf (material->params.glow) + 1e-6f);

      evolution->wave_gain *= CLAMP (gain, MIN_MELT_GAIN, MAX_MELT_GAIN);
      evolution->glow_sensitivity = get_thermal_sensitivity (world->params.glow_color);
    }
}

bool
orr_evolution_init (OrrEvolution *evolution, const OrrEvolutionParams *params, OrrMaterial *material,
                    OrrCloudLayer *clouds, GError **error)
{
  const OrrWorld *world = material->maps->world;
  /* The seed is inactive unless something is generated. */
  guint32 seed = world ? world->params.seed : 0;
  bool has_clouds = material->maps->available & ORR_MAP_CLOUDS;

  *evolution = (OrrEvolution){
    .params = *params,
    .surface_advection = create_advection (&material->flow, &band_motion,
                                           params->surface == ORR_SURFACE_FLOWS ? params->amount : 0,
                                           material->user_maps & ORR_MAP_SURFACE ? nullptr : world, seed),
    .cloud_advection = has_clouds
                           ? create_advection (&clouds->flow, &cloud_motion, params->amount,
                                               material->user_maps & ORR_MAP_CLOUDS ? nullptr : world, seed)
                           : (OrrAdvection){},
    .has_modulated_glow = material->has_glow && params->glow != ORR_GLOW_STEADY,
    .is_boiling = params->surface == ORR_SURFACE_BOILS,
    .wave_gain = params->amount,
    .glow_sensitivity = { 1, 1, 1, 1 },
  };
  if (evolution->has_modulated_glow)
    adapt_waves_to_glow (evolution, material);
  if (has_clouds
      && !orr_alpha_plane_init (&evolution->cloud_opacity, material->textures, ORR_TEXTURE_EMISSION_CLOUD,
                                error))
    return false;
  if (evolution->is_boiling && !orr_granule_map_init (&evolution->granules, material->textures, error))
    return false;
  return !(evolution->has_modulated_glow || evolution->is_boiling)
         || orr_bake_waves (&evolution->waves, seed, error);
}

void
orr_evolution_clear (OrrEvolution *evolution)
{
  orr_alpha_plane_clear (&evolution->cloud_opacity);
  orr_texture_set_clear (&evolution->waves);
  orr_texture_set_clear (&evolution->granules.textures);
}

/* Sets WEIGHTS to replace the map's own granules, field 0, by each other field in turn. The fields are
 * independent, so weights of unit length keep the contrast. None is negative, which would invert the cells.
 */
static void
compute_granule_weights (float weights[ORR_N_MODULATION_FIELDS], double amount, double phase)
{
  double n_cycles = ceil (amount), strength = amount / n_cycles, squared_length = 0;

  for (int k = 0; k < ORR_N_MODULATION_FIELDS; k++)
    {
      double offset = phase * n_cycles - (double) k / ORR_N_MODULATION_FIELDS;
      double distance = fabs (offset - round (offset)) * ORR_N_MODULATION_FIELDS;

      weights[k] = (k == 0) + strength * ((distance < 1 ? cos (distance * G_PI / 2) : 0) - (k == 0));
      squared_length += weights[k] * weights[k];
    }
  for (int k = 0; k < ORR_N_MODULATION_FIELDS; k++)
    weights[k] = weights[k] / sqrt (squared_length) - (k == 0);
}

void
orr_evolution_state_init (OrrEvolutionState *state, const OrrEvolution *evolution, double phase)
{
  double variance = 0;

  if (!evolution->is_boiling && !evolution->has_modulated_glow)
    return;
  compute_granule_weights (state->granule_weights, evolution->params.amount, phase);
  for (int k = 0; k < ORR_N_MODULATION_FIELDS / 2; k++)
    {
      double angle = 2 * G_PI * wave_frequencies[k] * phase,
             amplitude = wave_amplitudes[k] * evolution->wave_gain;

      state->wave_weights[2 * k] = amplitude * (cos (angle) - 1);
      state->wave_weights[2 * k + 1] = amplitude * sin (angle);
      variance += amplitude * amplitude * (1 - cos (angle));
    }
  state->glow_scale = 1 / sqrt (1 + VARIANCE_COMPENSATION * variance);
}

/* Generates the band profile and the vortices of a gas giant. belts.h defines tones, ovals and curls.
 * Latitudes and longitudes are in radians. */
#include "world/stages/belts.h"
#include "simd/geometry.h"

constexpr int MAX_OVALS = 48;
constexpr int MAX_PLACEMENT_ATTEMPTS = 12;
constexpr float MIN_OVAL_TONE = 0.01f;   /* a tone of 0 would identify a curl */
constexpr guint32 KEY_CALM = 0xca13;     /* hashed with a boundary's seed, to select the calm boundaries */
constexpr float CALM_TURBULENCE = 0.15f; /* scales the turbulence of a calm boundary */
constexpr float EQUATOR_TONE = 0.82f;
constexpr float EQUATOR_HUE_BIAS = 0.3f;

/* The latitude of element INDEX of OrrBelts.profile. */
static float
get_profile_latitude (int index)
{
  return (float) G_PI * ((index + 0.5f) / PROFILE_SIZE - 0.5f);
}

static float
gaussian (float x)
{
  return expf (-x * x);
}

/* Appends VORTEX, with a footprint of RADIUS body radii. Does nothing if BELTS is full, or for a curl without
 * rotation. */
static void
add_vortex (OrrBelts *belts, float latitude, float longitude, float radius, OrrVortex vortex)
{
  if (belts->n_vortices == ORR_MAX_CAPS || (vortex.tone == 0 && vortex.turns == 0))
    return;
  belts->caps[belts->n_vortices] = orr_cap_new (
      latitude, longitude, radius, (vortex.tone > 0 ? OVAL_INFLUENCE_FACTOR * 1.15f : 1.1f) + 0.04f / radius);
  belts->vortices[belts->n_vortices++] = vortex;
}

/* Adds a row of curls around the planet at LATITUDE, where two bands shear past each other. RADIUS and TURNS
 * are their typical size and rotation. */
static void
add_curls (OrrBelts *belts, guint32 seed, float latitude, float radius, float turns)
{
  OrrRandom random = { seed, 0 };
  float spacing = 1.7f * radius / cosf (latitude), start = orr_random_range (&random, 0, 2 * G_PI);

  for (float longitude_offset = 0; longitude_offset < 2 * G_PI - spacing;
       longitude_offset += spacing * orr_random_range (&random, 0.7f, 1.7f))
    {
      float size = orr_random_range (&random, 0.65f, 1.3f),
            latitude_offset = orr_random_range (&random, -0.25f, 0.25f);

      add_vortex (
          belts, latitude + latitude_offset * radius, start + longitude_offset, radius * size,
          (OrrVortex){ .aspect_ratio = 1.5f, .turns = turns * orr_random_range (&random, 0.35f, 1.2f) });
    }
}

/* Adds alternating light zones and dark belts to the profile, from the equator to one pole. Each boundary
 * gets a jet stream and, if it is turbulent, curls. HEMISPHERE is 1 for north and −1 for south. */
static void
add_bands (OrrBelts *belts, const OrrWorldParams *params, OrrRandom *random, float hemisphere)
{
  float mean_width = orr_mix (0.36f, 0.07f, sqrtf (params->bands)), boundary = 0, tone = EQUATOR_TONE,
        hue_bias = EQUATOR_HUE_BIAS;

  for (int band = 0; boundary < 1.5f; band++)
    {
      bool is_belt = band % 2 == 0;

      boundary +=
          mean_width * orr_random_range (random, 0.45f, 1.6f) * (band ? 1.25f - 0.5f * boundary : 0.6f);

      float contrast = orr_random_range (random, 0.35f, 1) * (1.1f - 0.5f * boundary)
                       * MIN (0.22f + 1.3f * params->roughness, 1);
      float next_tone = 0.66f + (is_belt ? -0.58f : 0.4f) * contrast - 0.16f * boundary;
      float next_hue_bias = orr_random_range (random, -1, 1) + (is_belt ? 0.3f : -0.2f);
      float softness =
                mean_width * orr_random_range (random, 0.12f, 0.4f) * params->tunings[TUNING_BAND_SOFTNESS],
            turbulence = orr_random_range (random, 0.2f, 0.75f);
      guint32 curl_seed = orr_random_bits (random);
      if (orr_hash_unit (orr_hash (curl_seed, KEY_CALM)) < params->tunings[TUNING_CALM_BORDERS])
        turbulence *= CALM_TURBULENCE;
      if (turbulence > 0.33f && boundary < 1.3f)
        add_curls (belts, curl_seed, hemisphere * boundary, CLAMP (mean_width * 0.75f, 0.085f, 0.17f),
                   (is_belt ? hemisphere : -hemisphere) * (0.4f + turbulence) * 2.3f * params->roughness
                       * params->roughness * params->tunings[TUNING_CURLS]);
      for (int i = 0; i < PROFILE_SIZE; i++)
        {
          OrrBandSample *sample = &belts->profile[i];
          float distance = get_profile_latitude (i) * hemisphere - boundary,
                scaled_distance = distance / (0.4f * mean_width);
          float step = CLAMP (0.5f + 0.5f * distance / softness, 0, 1);

          step *= step * (3 - 2 * step);
          sample->tone += (next_tone - tone) * step;
          sample->hue_bias += (next_hue_bias - hue_bias) * step;
          if (fabsf (scaled_distance) < 4)
            {
              sample->turbulence += turbulence * gaussian (scaled_distance - (is_belt ? 0.5f : -0.5f));
              sample->jet += (is_belt ? 1 : -1) * mean_width * gaussian (scaled_distance);
            }
        }
      tone = next_tone;
      hue_bias = next_hue_bias;
    }
}

/* Whether the direction P is farther than DISTANCE, in units of an oval's semi-axes, plus MARGIN, in body
 * radii, from each of the first N_OVALS ovals. */
static bool
is_clear_of_ovals (const OrrBelts *belts, int n_ovals, OrrVec3 p, float distance, float margin)
{
  for (int i = 0; i < n_ovals; i++)
    {
      const OrrSphericalCap *cap = &belts->caps[i];

      if (orr_vec3_dot (p, cap->center) > 0
          && get_vortex_coords (cap, &belts->vortices[i], v3_splat (p)).distance[0]
                 < distance + margin / cap->radius)
        return false;
    }
  return true;
}

bool
orr_belts_is_oval_undistorted (const OrrBelts *belts, int index)
{
  return is_clear_of_ovals (belts, index, belts->caps[index].center, 1.8f, belts->caps[index].radius);
}

/* Returns a small oval at LATITUDE. KIND, 0..1, selects a red, a white or a dark one. */
static OrrVortex
create_small_oval (const OrrWorldParams *params, float latitude, float kind)
{
  float contrast = params->tunings[TUNING_OVAL_CONTRAST],
        tone = MEAN_BAND_TONE + (kind < 0.75f ? 0.38f : -0.48f) * MIN (0.3f + params->storms, 1);

  return (OrrVortex){ 1.75f - 0.55f * fabsf (latitude), copysignf (1.4f, latitude),
                      MAX (orr_belts_adjust_tone (params, tone, contrast), MIN_OVAL_TONE),
                      kind < 0.1f ? 0.7f * contrast : 0, (tone > 0.9f ? -0.16f : 0.2f) * contrast };
}

/* Adds one large oval storm, then small ones in groups of six that share a latitude. Adds none if
 * PARAMS->storms is 0. */
static void
add_ovals (OrrBelts *belts, const OrrWorldParams *params, guint32 seed)
{
  const float *tunings = params->tunings;
  OrrRandom random = { seed, 0 };
  float amount = params->storms, hemisphere = orr_random_range (&random, 0, 1) < 0.55f ? -1 : 1;
  float latitude = hemisphere * orr_random_range (&random, 0.2f, 0.58f),
        longitude = orr_random_range (&random, -0.75f, 0.35f);

  if (amount > 0)
    add_vortex (belts, latitude, longitude, (0.04f + 0.25f * amount) * tunings[TUNING_SPOT_SIZE],
                (OrrVortex){ 1.55f, hemisphere * 2.2f * tunings[TUNING_SPOT_TWIST], tunings[TUNING_SPOT_TONE],
                             CLAMP (amount * 5 - 1.3f, 0, 1), 0.2f * tunings[TUNING_OVAL_CONTRAST] });
  for (int i = 0; i < (int) (amount * MAX_OVALS * tunings[TUNING_OVAL_CHAINS]); i++)
    {
      if (i % 6 == 0)
        latitude = orr_random_range (&random, 0.55f, 1.3f) * (i % 12 ? -hemisphere : hemisphere);
      longitude += orr_random_range (&random, 0.5f, 1.3f);

      float size = orr_random_range (&random, 0, 1), kind = orr_random_range (&random, 0, 1);
      add_vortex (belts, latitude + orr_random_range (&random, -0.03f, 0.03f), longitude,
                  0.025f + 0.055f * size * size, create_small_oval (params, latitude, kind));
    }
}

/* Adds ovals of decreasing size at all latitudes, where they do not touch earlier ones. */
static void
add_scattered_ovals (OrrBelts *belts, const OrrWorldParams *params, guint32 seed)
{
  OrrRandom random = { seed, 0 };
  int n_ovals = (int) (params->storms * params->tunings[TUNING_SCATTERED_OVALS]);

  for (int i = 0; i < n_ovals; i++)
    for (int attempt = 0; attempt < MAX_PLACEMENT_ATTEMPTS; attempt++)
      {
        OrrSphericalCap cap = orr_cap_new_random (&random, 0.97f, 0.25f / sqrtf (1 + 0.25f * i), 1);

        if (is_clear_of_ovals (belts, belts->n_vortices, cap.center, 1.8f, 1.3f * cap.radius))
          {
            add_vortex (belts, cap.latitude, cap.longitude, cap.radius,
                        create_small_oval (params, cap.latitude, orr_random_range (&random, -0.2f, 1)));
            break;
          }
      }
}

/* Adds N_CURLS curls at all latitudes, with up to RADIUS and TURNS, in both directions. */
static void
add_scattered_curls (OrrBelts *belts, guint32 seed, int n_curls, float radius, float turns)
{
  OrrRandom random = { seed, 0 };

  for (int i = 0; i < n_curls; i++)
    {
      /* The curls form a golden-angle spiral, which covers the sphere evenly. */
      float latitude = asinf (2 * (i + orr_random_range (&random, 0, 1)) / n_curls - 1),
            longitude = 2.4f * i + orr_random_range (&random, -0.4f, 0.4f),
            size = orr_random_range (&random, 0.55f, 1), strength = orr_random_range (&random, 0.4f, 1);

      add_vortex (
          belts, latitude, longitude, radius * size,
          (OrrVortex){ .aspect_ratio = 1.35f,
                       .turns = orr_random_bits (&random) & 1 ? turns * strength : -turns * strength });
    }
}

/* Adds a curl at one pole, and a ring of five to eight around it. HEMISPHERE is 1 for north and −1 for south,
 * and ROUGHNESS scales the rotation. */
static void
add_polar_cyclones (OrrBelts *belts, guint32 seed, float hemisphere, float roughness)
{
  OrrVortex cyclone = { .aspect_ratio = 1, .turns = hemisphere * 1.7f * roughness };
  int n_cyclones = 5 + seed % 4;

  add_vortex (belts, hemisphere * (float) G_PI / 2, 0, 0.17f, cyclone);
  for (int i = 0; i < n_cyclones; i++)
    add_vortex (belts, hemisphere * (1.3f + 0.06f * orr_hash_unit (orr_hash (seed, i))),
                2 * (float) G_PI * i / n_cyclones, 0.17f, cyclone);
}

void
orr_belts_init (OrrBelts *belts, const OrrWorldParams *params, guint32 seed)
{
  add_ovals (belts, params, seed);
  add_scattered_ovals (belts, params, seed + 3);
  belts->n_ovals = belts->n_vortices;
  add_scattered_curls (belts, seed + 4, (int) params->tunings[TUNING_CYCLONES], 0.3f, 1.15f);
  add_polar_cyclones (belts, seed, 1, params->roughness);
  add_polar_cyclones (belts, seed + 1, -1, params->roughness);
  /* Turbulence increases towards the poles, where it replaces the bands. */
  for (int i = 0; i < PROFILE_SIZE; i++)
    belts->profile[i] =
        (OrrBandSample){ EQUATOR_TONE, EQUATOR_HUE_BIAS,
                         0.2f + 0.6f * CLAMP (fabsf (get_profile_latitude (i)) * 2.5f - 2, 0, 1), 0 };
  add_bands (belts, params, &(OrrRandom){ seed + 1, 0 }, 1);
  add_bands (belts, params, &(OrrRandom){ seed + 2, 0 }, -1);
  /* Points are traced backwards, so the last curls stir the bands without distorting the earlier vortices. */
  if (params->tunings[TUNING_STIRRING] > 0)
    {
      add_scattered_curls (belts, seed + 5, 44, 0.55f, 0.75f * params->tunings[TUNING_STIRRING]);
      add_scattered_curls (belts, seed + 6, 14, 1, 0.8f * params->tunings[TUNING_STIRRING]);
    }
}

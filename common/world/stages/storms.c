/* Positions and samples the vortices of a cloud layer (storms.h). */
#include "world/stages/storms.h"

constexpr float FRONT_INFLUENCE_FACTOR = 2.2f; /* the extent of a cyclone's front, in storm radii */

constexpr float MIN_GIANT_SCALE = 2;
constexpr float SUNLIT_LONGITUDE = -0.2f; /* radians */
/* In storm radii squared: replaces the distance beyond the influence, where a storm must add exactly 0. */
constexpr float FAR_DISTANCE_SQUARED = 9;

/* Returns storm INDEX of N_STORMS of one KIND. They alternate between the hemispheres, at jittered, evenly
 * spaced longitudes from FIRST_LONGITUDE, in radians. */
static OrrStorm
create_storm (OrrRandom *random, OrrStormKind kind, int index, int n_storms, float first_longitude)
{
  bool is_cyclone = kind == ORR_STORM_CYCLONE;
  float hemisphere = index % 2 ? -1 : 1;
  float latitude =
      is_cyclone ? orr_random_range (random, 0.6f, 1.12f) : orr_random_range (random, 0.26f, 0.42f);
  float longitude =
      first_longitude + (index + orr_random_range (random, -0.6f, 0.6f)) * 2 * (float) G_PI / n_storms;
  float radius =
      is_cyclone ? orr_random_range (random, 0.26f, 0.44f) : orr_random_range (random, 0.14f, 0.2f);
  /* Most cyclones are open waves, and they contract as they occlude. */
  float age = orr_random_range (random, 0, 1), maturity = is_cyclone ? age * age * age : 0;
  OrrStorm storm = { .kind = kind,
                     .cap = orr_cap_new (hemisphere * latitude, longitude, radius * (1 - 0.3f * maturity), 1),
                     .maturity = maturity };
  OrrVec3 north = storm.cap.north;

  storm.cap.north = (OrrVec3){ north.x * hemisphere, north.y * hemisphere, north.z * hemisphere };

  storm.twist = hemisphere * (is_cyclone ? 0.1f + 0.7f * maturity : orr_random_range (random, 0.7f, 0.95f));
  storm.slant = orr_random_range (random, 0.5f, 1.6f);
  return storm;
}

static OrrStorm
create_eddy (OrrRandom *random)
{
  float radius = orr_random_range (random, 0.2f, 0.55f);
  OrrStorm eddy = { ORR_STORM_EDDY, orr_cap_new_random (random, 1, radius, 1), 0, 0 };

  /* Eddies are weaker in the tropics. */
  eddy.twist = orr_random_range (random, -0.3f, 0.3f) * (0.4f + fabsf (eddy.cap.center.y));
  return eddy;
}

void
orr_storms_init (OrrStorms *storms, guint32 seed, int n_cyclones, int n_hurricanes)
{
  OrrRandom random = { seed, 0 };
  OrrStorm *next = storms->storms;
  float longitude = orr_random_range (&random, 0, 2 * (float) G_PI);

  n_cyclones = MIN (n_cyclones, MAX_CYCLONES);
  n_hurricanes = MIN (n_hurricanes, MAX_HURRICANES);
  for (int i = 0; i < n_hurricanes; i++)
    *next++ = create_storm (&random, ORR_STORM_HURRICANE, i + (seed & 1), n_hurricanes, longitude);
  for (int i = 0; i < n_cyclones; i++)
    *next++ = create_storm (&random, ORR_STORM_CYCLONE, i, n_cyclones, longitude);
  for (int i = 0; i < N_EDDIES; i++)
    *next++ = create_eddy (&random);
  storms->n_storms = next - storms->storms;
}

/* The longitude near LONGITUDE at which the plane CLOUD_BIAS is highest at LATITUDE, all in radians. */
static float
find_most_humid_longitude (const float *cloud_bias, float latitude, float longitude)
{
  static const float offsets[] = { 0.2f, -0.2f, 0.4f, -0.4f, 0.6f, -0.6f };
  float best = longitude;

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++)
    if (orr_field_get_cell (cloud_bias, latitude, longitude + offsets[i])
        > orr_field_get_cell (cloud_bias, latitude, best) + 0.05f)
      best = longitude + offsets[i];
  return best;
}

void
orr_storms_adjust_hurricanes (OrrStorms *storms, float scale, bool is_first_polar, const float *cloud_bias)
{
  /* Giant hurricanes define a world, so the first one faces the sun and the camera in the first frame. */
  float rotation = scale > MIN_GIANT_SCALE ? SUNLIT_LONGITUDE - storms->storms[0].cap.longitude : 0;

  for (int i = 0; i < storms->n_storms && storms->storms[i].kind == ORR_STORM_HURRICANE; i++)
    {
      OrrStorm *storm = &storms->storms[i];
      bool is_polar = is_first_polar && i == 0;

      /* A larger storm is farther from the equator, which its arms do not cross. */
      float latitude = is_polar ? (float) G_PI_2 : storm->cap.latitude * sqrtf (scale);
      float longitude = storm->cap.longitude + rotation;

      if (cloud_bias)
        longitude = find_most_humid_longitude (cloud_bias, latitude, longitude);
      storm->cap = orr_cap_new (latitude, longitude, storm->cap.radius * scale, 1);
      storm->twist = (is_polar ? fabsf (storm->twist) : storm->twist) * sqrtf (scale);
    }
}

/* Adds a cyclone's front to SAMPLE: a cloud band from the center towards the equator and the west, which the
 * vortex curls into a comma. EAST and POLEWARD are the offset from the center in storm radii, and FALLOFF is
 * 1 at the center and 0 at the limit of the storm's influence. */
VECTOR void
add_front (VStormSample *sample, const OrrStorm *storm, VFloat east, VFloat poleward, VFloat falloff)
{
  VFloat equatorward = v_max_zero (-poleward),
         front_distance = east - 0.35f * equatorward + equatorward * equatorward * storm->slant;
  VFloat extent = v_smoothstep (0.3f, -0.05f, poleward) * falloff;
  VFloat band = v_bell (v_square (front_distance * (2.6f + equatorward)));
  VFloat head = v_bell ((v_square (east - 0.15f) + v_square (poleward - 0.25f)) * 2.5f);

  sample->cloud += (band * 1.25f - v_bell (v_square ((front_distance + 0.42f) * 3)) * 0.75f) * extent
                   + head * (0.15f + 0.45f * storm->maturity);
  sample->convection += v_bell (v_square ((front_distance + 0.9f) * 1.3f)) * extent;
}

/* Adds a hurricane's arms, eyewall and clear eye to SAMPLE. The arms are a straight band, which the vortex
 * curls into a spiral. EAST and DISTANCE_SQUARED are in storm radii, and FALLOFF is as for add_front(). */
VECTOR void
add_hurricane (VStormSample *sample, VFloat east, VFloat distance_squared, VFloat falloff)
{
  VFloat arms = v_bell (east * east * 7), eyewall = v_bell (distance_squared * 7),
         eye = v_bell (distance_squared * 170);

  sample->cloud += (arms * 1.45f - 0.25f) * falloff + eyewall * 1.3f - eye * 5;
  sample->convection += falloff;
}

VStormSample
v_storms_sample (const OrrStorms *storms, V3 direction)
{
  VStormSample sample = { direction, {}, {} };

  for (const OrrStorm *storm = storms->storms; storm < storms->storms + storms->n_storms; storm++)
    {
      float influence_factor = storm->kind == ORR_STORM_CYCLONE ? FRONT_INFLUENCE_FACTOR : 1,
            influence_radius = storm->cap.radius * influence_factor;
      VFloat chord_squared = v_max_zero (2 - 2 * v3_dot_uniform (sample.origin, storm->cap.center));
      VInt is_near = chord_squared < influence_radius * influence_radius;

      if (!v_any (is_near))
        continue;

      float inverse_radius = 1 / storm->cap.radius;
      VFloat distance_squared = v_select (is_near, chord_squared * (inverse_radius * inverse_radius),
                                          v_splat (FAR_DISTANCE_SQUARED));
      VFloat falloff = v_max_zero (1 - distance_squared * (1 / (influence_factor * influence_factor)));
      VFloat rotation_weight = storm->kind == ORR_STORM_EDDY
                                   ? v_bell (distance_squared)
                                   : v_bell (distance_squared) / (1 + 7 * distance_squared);
      V3 rotated = v3_rotate (sample.origin, v3_splat (storm->cap.center), rotation_weight * -storm->twist);
      VInt is_inside = distance_squared < 1;
      sample.origin = (V3){ v_select (is_inside, rotated.x, sample.origin.x),
                            v_select (is_inside, rotated.y, sample.origin.y),
                            v_select (is_inside, rotated.z, sample.origin.z) };

      VFloat east = v3_dot_uniform (sample.origin, storm->cap.east) * inverse_radius;
      if (storm->kind == ORR_STORM_CYCLONE)
        add_front (&sample, storm, east, v3_dot_uniform (sample.origin, storm->cap.north) * inverse_radius,
                   falloff);
      else if (storm->kind == ORR_STORM_HURRICANE)
        add_hurricane (&sample, east, distance_squared, falloff);
    }
  return sample;
}

/* Distributes and draws the hubs and trenches of hull-hubs.h. */
#include "world/stages/hull-hubs.h"
#include "simd/geometry.h"

/* The structure inside a hub. */
typedef enum : int
{
  HUB_WHEEL,   /* rings and spokes in a dish */
  HUB_SHAFT,   /* terraces that descend to a bright core */
  HUB_TURBINE, /* curved vanes around a dome */
  HUB_DOCK,    /* a polygonal platform, with a ring of bays */
  N_HUB_MOTIFS
} HubMotif;

constexpr int N_HUB_RINGS = 4; /* the rings of plates inside a hub */
constexpr int MAX_HUB_ATTEMPTS = 200;
constexpr float HUB_INFLUENCE_FACTOR = 1.35f; /* in hub radii; see orr_cap_new() */

/* A vector of texels in the polar coordinates of one hub. */
typedef struct
{
  float radius, channel_width; /* of the hub, in radians */
  float n_sectors;
  VFloat distance;       /* from the center, in radians */
  VFloat azimuth;        /* turns */
  VFloat spoke_distance; /* radians to the center line of the nearest sector, signed */
  VFloat inside;         /* the coverage of the hub */
} VHubTexels;

/* Whether the influence radius of HUB is at least 0.12 radians clear of that of every existing hub. */
static bool
is_hub_separated (const OrrHullHubs *hubs, const OrrSphericalCap *hub)
{
  for (int i = 0; i < hubs->n_hubs; i++)
    if (orr_vec3_dot (hub->center, hubs->caps[i].center)
        > cosf (hub->influence_radius + hubs->caps[i].influence_radius + 0.12f))
      return false;
  return true;
}

/* Adds a hub at each pole, a large one near longitude 0, and smaller ones by rejection sampling. */
static void
add_hubs (OrrHullHubs *hubs, OrrRandom *random)
{
  float latitude = orr_random_range (random, -0.35f, 0.6f),
        longitude = orr_random_range (random, -0.7f, 0.6f);
  float radius = orr_random_range (random, 0.2f, 0.4f) * hubs->options.main_scale;

  /* The main hub lies beside the canyon, or between the two. */
  if (hubs->options.canyon_width > 0)
    latitude = hubs->options.canyon_offset > 0 ? 0 : hubs->options.canyon_width + radius + 0.08f;
  hubs->caps[hubs->n_hubs++] = orr_cap_new (G_PI / 2, 0, 0.19f, HUB_INFLUENCE_FACTOR);
  hubs->caps[hubs->n_hubs++] = orr_cap_new (-G_PI / 2, 0, 0.19f, HUB_INFLUENCE_FACTOR);
  hubs->caps[hubs->n_hubs++] = orr_cap_new (latitude, longitude, radius, HUB_INFLUENCE_FACTOR);
  hubs->n_hubs = MIN (hubs->n_hubs, hubs->options.max_hubs);
  for (int attempt = 0; attempt < MAX_HUB_ATTEMPTS && hubs->n_hubs < hubs->options.max_hubs; attempt++)
    {
      OrrSphericalCap hub = orr_cap_new_random (
          random, 0.9f, orr_random_range (random, 0.07f, hubs->n_hubs < 9 ? 0.26f : 0.12f),
          HUB_INFLUENCE_FACTOR);

      if (is_hub_separated (hubs, &hub))
        hubs->caps[hubs->n_hubs++] = hub;
    }
}

/* Appends a trench between the unit vectors A and B. HALF_WIDTH is as in OrrHullTrench. */
static void
add_trench (OrrHullHubs *hubs, OrrVec3 a, OrrVec3 b, float half_width)
{
  OrrVec3 midpoint = orr_vec3_normalize ((OrrVec3){ a.x + b.x, a.y + b.y, a.z + b.z });

  hubs->trenches[hubs->n_trenches++] = (OrrHullTrench){
    orr_vec3_normalize ((OrrVec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x }),
    midpoint, orr_vec3_dot (a, midpoint), half_width
  };
}

/* Adds a trench along the equator for two seeds in three, and connects each hub to the two nearest earlier
 * hubs, if they are within about 75°. */
static void
add_trenches (OrrHullHubs *hubs)
{
  if (hubs->options.seed % 3 && hubs->options.canyon_width == 0)
    hubs->trenches[hubs->n_trenches++] = (OrrHullTrench){ { 0, 1, 0 }, { 0, 1, 0 }, -1, 0.026f };
  for (int i = 2; i < hubs->n_hubs; i++)
    for (int link = 0, previous_nearest = -1; link < 2; link++)
      {
        OrrVec3 from = hubs->caps[i].center;
        int nearest = previous_nearest == 0;

        for (int j = 0; j < i; j++)
          if (j != previous_nearest
              && orr_vec3_dot (from, hubs->caps[j].center) > orr_vec3_dot (from, hubs->caps[nearest].center))
            nearest = j;
        if (orr_vec3_dot (from, hubs->caps[nearest].center) > 0.25f)
          add_trench (hubs, from, hubs->caps[nearest].center, 0.004f + 0.05f * hubs->caps[i].radius);
        previous_nearest = nearest;
      }
}

void
orr_hull_hubs_init (OrrHullHubs *hubs, OrrHullHubOptions options, OrrRandom *random)
{
  hubs->options = options;
  add_hubs (hubs, random);
  if (options.trench_light > 0)
    add_trenches (hubs);
}

VECTOR void
draw_wheel (VHullSample *sample, const VHubTexels *hub, guint32 seed)
{
  float radius = hub->radius, width = hub->channel_width;
  VFloat one = v_splat (1),
         arcs = v_smoothstep (0, 2 * sample->texel_size, v_abs (hub->spoke_distance) - 0.08f * radius);

  sample->height -= v_max_zero (1 - v_square (hub->distance / radius)) * radius * 1.3f;
  v_hull_add_channel (sample, hub->distance - radius * (seed & 64 ? 0.5f : 0.75f), width * 0.7f, arcs);
  v_hull_add_channel (sample, hub->distance - radius * 0.25f, width * 0.6f, one);
  v_hull_add_channel (
      sample, v_max (v_abs (hub->spoke_distance), v_abs (hub->distance - 0.62f * radius) - 0.37f * radius),
      width * 0.5f, one * 0.6f);
  v_hull_add_channel (sample, v_max_zero (hub->distance - radius * 0.09f), width * 1.7f, one * 1.4f);
}

VECTOR void
draw_shaft (VHullSample *sample, const VHubTexels *hub)
{
  VFloat depth = v_max_zero (1 - hub->distance / hub->radius),
         rib = v_hull_get_coverage (sample, v_abs (hub->spoke_distance) - 0.03f * hub->radius)
               * v_smoothstep (0.8f, 0.7f, depth) * hub->inside;

  for (int i = 1; i <= 4; i++)
    {
      VFloat terrace =
          v_hull_get_coverage (sample, hub->distance - hub->radius * (1 - 0.17f * i)) * (1 - rib);

      sample->height -= terrace * hub->radius * 0.45f;
      sample->shadow += (1 - sample->shadow) * 0.45f * terrace;
      sample->halo += terrace * v_linearstep (0.17f * (i + 1), 0.17f * i, depth) * (0.5f * i);
    }
  sample->tone += 0.25f * rib;
  sample->light += v_square (v_linearstep (0.45f, 0.95f, depth)) * 1.3f * (1 - rib);
}

VECTOR void
draw_turbine (VHullSample *sample, const VHubTexels *hub)
{
  VFloat position = hub->distance / hub->radius;
  VFloat phase = v_fract ((hub->azimuth + 0.16f * position) * (hub->n_sectors + 9));
  VFloat vanes =
      v_hull_get_coverage (sample, v_abs (hub->distance - 0.58f * hub->radius) - 0.27f * hub->radius);
  VFloat gap = v_get_line_coverage (v_min (phase, 1 - phase) * hub->distance
                                        * (2 * (float) G_PI / (hub->n_sectors + 9)),
                                    v_splat (hub->channel_width * 0.3f), sample->texel_size);
  VFloat slope = v_min (phase * 1.2f, 6 - 6 * phase) - 0.5f;

  sample->tone += 0.4f * slope * vanes;
  sample->height +=
      hub->radius * (vanes * (0.4f * slope - 0.5f) + 0.6f * v_max_zero (1 - v_square (position * 3.5f)));
  sample->light += gap * vanes * v_saturate (1.3f - 1.3f * position);
  v_hull_add_channel (sample, hub->distance - 0.3f * hub->radius, hub->channel_width * 0.8f, v_splat (1));
}

VECTOR void
draw_dock (VHullSample *sample, const VHubTexels *hub, guint32 seed)
{
  float n_sides = seed & 64 ? 6 : 8;
  VFloat side_angle = (v_fract (hub->azimuth * n_sides) - 0.5f) / n_sides;
  VFloat apothem = hub->distance * v_cos (side_angle), along = v_abs (hub->distance * v_sin (side_angle));
  VFloat platform = v_hull_get_coverage (sample, apothem - 0.55f * hub->radius);
  VFloat bay =
      v_hull_get_coverage (sample, v_max (v_abs (apothem - 0.74f * hub->radius) - 0.09f * hub->radius,
                                          along - 0.13f * hub->radius));

  sample->height += hub->radius * (0.5f * platform - 0.5f * hub->inside);
  sample->tone += 0.3f * platform - 0.1f * hub->inside;
  sample->shadow *= 1 - platform;
  sample->light += bay * v_linearstep (0.9f * hub->radius, 0.55f * hub->radius, apothem) * 0.7f;
  v_hull_add_channel (sample, apothem - 0.22f * hub->radius, hub->channel_width * 0.7f, v_splat (1));
}

/* Fills a hub with molten metal, under gantries that meet at its center. */
VECTOR void
draw_crucible (VHullSample *sample, const VHubTexels *hub)
{
  VFloat pool =
      v_hull_get_coverage (sample, v_abs (hub->distance - 0.45f * hub->radius) - 0.27f * hub->radius);

  pool *= v_hull_get_coverage (sample, 0.03f * hub->radius - v_abs (hub->spoke_distance));
  sample->melt += pool * (1 - 0.65f * v_smoothstep (0.3f * hub->radius, 0.75f * hub->radius, hub->distance));
  sample->height -= pool * hub->radius;
  sample->halo += 1.5f * v_square (v_linearstep (1.3f * hub->radius, 0.6f * hub->radius, hub->distance));
}

/* Adds hub INDEX to SAMPLE. It erases the structures inside it, and has plating in its own polar coordinates.
 */
VECTOR void
draw_hub (VHullSample *sample, const OrrHullHubs *hubs, int index)
{
  const OrrSphericalCap *cap = &hubs->caps[index];
  guint32 seed = orr_hash (hubs->options.seed, index);
  VTangentCoords coords = v_cap_get_coords (cap, sample->direction);
  VInt is_inside = coords.distance < 1;
  VHubTexels hub = { cap->radius, 0.004f + 0.025f * cap->radius, 3 + seed % 6, coords.distance * cap->radius,
                     v_atan2 (coords.north, coords.east) };
  VPanelInput *panel_input = &sample->panel_input;
  VFloat one = v_splat (1);

  hub.spoke_distance =
      (v_fract (hub.azimuth * hub.n_sectors) - 0.5f) * (2 * (float) G_PI / hub.n_sectors) * hub.distance;
  hub.inside = v_hull_get_coverage (sample, hub.distance - hub.radius);
  VFloat *erased[] = { &sample->channel, &sample->light,  &sample->tone,
                       &sample->height,  &sample->accent, &sample->melt };
  for (guint i = 0; i < G_N_ELEMENTS (erased); i++)
    *erased[i] = v_select_or_zero (~is_inside, *erased[i]);
  sample->halo *= v_smoothstep (0.8f, 1, coords.distance);
  sample->shadow = v_select (is_inside, one * 0.2f, sample->shadow);
  sample->circuit_distance =
      v_min (v_select (is_inside, one, sample->circuit_distance),
             v_min (v_abs (hub.distance - hub.radius),
                    hub.distance - 0.2f * hub.radius + (hub.radius < 0.12f ? 1.f : 0)));
  panel_input->polar_angle = v_select (is_inside, hub.distance, panel_input->polar_angle);
  panel_input->azimuth = v_select (is_inside, hub.azimuth, panel_input->azimuth);
  panel_input->ring_width = v_select (is_inside, v_splat (hub.radius / N_HUB_RINGS), panel_input->ring_width);
  panel_input->seed =
      (VUint) v_select_int (is_inside, v_splat_int (seed + hubs->options.seed), (VInt) panel_input->seed);
  v_hull_add_channel (sample, hub.distance - hub.radius, hub.channel_width,
                      one * MAX (hubs->options.trench_light, 0.1f));

  HubMotif motif = (seed >> 8) % N_HUB_MOTIFS;
  if (orr_hash_unit (seed << 12) < hubs->options.molten)
    draw_crucible (sample, &hub);
  else if (motif == HUB_SHAFT)
    draw_shaft (sample, &hub);
  else if (motif == HUB_TURBINE)
    draw_turbine (sample, &hub);
  else if (motif == HUB_DOCK)
    draw_dock (sample, &hub, seed);
  else
    draw_wheel (sample, &hub, seed);
}

/* Adds a canyon to SAMPLE where the sine of the latitude is ±OFFSET. It exposes dense, lit machinery between
 * two painted rims, and narrow grooves run parallel to it. HALF_WIDTH is in radians. */
VECTOR void
draw_canyon (VHullSample *sample, float half_width, float offset)
{
  VFloat distance = v_abs (v_abs (sample->direction.y) - offset),
         azimuth = v_atan2 (sample->direction.x, sample->direction.z);
  /* Notches widen the canyon at regular intervals. */
  VFloat notch = v_smoothstep (0.2f, 0.13f, v_abs (v_fract (azimuth * 9) - 0.5f)),
         wall_distance = distance - half_width * (1 + 0.5f * notch),
         inside = v_hull_get_coverage (sample, wall_distance);
  VFloat bridge = v_hull_get_coverage (sample, (v_abs (v_fract (azimuth * 9 + 0.5f) - 0.5f) - 0.035f)
                                                   * (2 * (float) G_PI / 9));
  VPanelInput *panel_input = &sample->panel_input;

  panel_input->ring_width = v_select (wall_distance < 0, v_splat (0.05f), panel_input->ring_width);
  panel_input->lit_fraction *= 1 + 7 * inside * (1 - bridge);
  sample->accent = v_max (sample->accent * (1 - inside),
                          v_hull_get_coverage (sample, v_abs (wall_distance - 0.05f) - 0.022f));
  inside *= 1 - bridge;
  sample->height -= 0.5f * inside;
  sample->shadow = v_max (sample->shadow, inside * (0.85f + 0.12f * v_linearstep (-0.03f, 0, wall_distance)));
  sample->light +=
      v_get_line_coverage (distance, v_splat (0.06f * half_width), sample->texel_size) * inside * 1.2f;
  sample->halo += 2.5f * v_square (v_linearstep (half_width, 0, distance)) * inside;
  sample->circuit_distance = v_min (sample->circuit_distance, distance);
  v_hull_add_channel (sample, v_abs (distance - 0.62f) - 0.22f, 0.007f, v_splat (0));
}

void
v_hull_add_hubs (VHullSample *sample, const OrrHullHubs *hubs, const OrrCapRowIndex *cap_index, int x)
{
  if (hubs->options.canyon_width > 0)
    draw_canyon (sample, hubs->options.canyon_width * (1 - 0.8f * hubs->options.canyon_offset),
                 hubs->options.canyon_offset);
  for (int i = 0; i < hubs->n_trenches; i++)
    {
      const OrrHullTrench *trench = &hubs->trenches[i];
      float reach = 3.5f * trench->half_width + sample->texel_size;
      VFloat distance = v_abs (v3_dot_uniform (sample->direction, trench->normal));

      if (!v_any (distance < reach + HULL_CIRCUIT_HALF_WIDTH))
        continue;
      distance +=
          9 * v_max_zero (trench->cos_half_length - v3_dot_uniform (sample->direction, trench->center));
      if (i < 2.2f * hubs->options.activity * hubs->n_trenches)
        sample->circuit_distance = v_min (sample->circuit_distance, distance);
      if (v_any (distance < reach))
        v_hull_add_channel (sample, distance, trench->half_width, v_splat (hubs->options.trench_light));
    }
  ORR_EACH_CAP (i, cap_index, x)
    draw_hub (sample, hubs, i);
}

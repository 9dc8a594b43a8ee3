#include "render/shaders/stylized/cumulus.h"
#include "render/shaders/stylized/prefilter.h"
#include "shade/oklab.h"

constexpr guint32 CUMULUS_SALT = 0x43554d55;
constexpr int N_SITES = 320;
constexpr float MAX_SIN_LATITUDE = 0.9f; /* nearer to a pole, a cloud would not follow its parallel */

/* The radius of a cloud's largest lobe: in body radii, and at least a multiple of the minimum feature size.
 */
constexpr float LOBE_RADIUS = 0.125f;
constexpr float MIN_LOBE_FEATURES = 6;
/* The fraction of the sphere that the clouds cover is this times the mean opacity, up to the maximum. */
constexpr float AREA_PER_OPACITY = 1.1f;
constexpr float MIN_AREA_FRACTION = 0.035f; /* less would be one or two stray clouds */
/* A sparse sky is exaggerated to this times the square root of its area, if its clouds are white. */
constexpr float SPARSE_AREA_GAIN = 0.45f;
constexpr float MAX_AREA_FRACTION = 0.9f;

/* In radii. A smaller sprite neither exaggerates nor spreads its clouds, since their edges would flicker. */
constexpr float MAX_SPREAD_FEATURE_SIZE = 0.032f;

constexpr int MAX_SPIRALS = 2;
constexpr float MAX_SPIRAL_RADIUS = 0.36f;
/* The smallest storm that is drawn as a spiral, in body radii and in minimum feature sizes. */
constexpr float MIN_SPIRAL_RADIUS = 0.2f;
constexpr float MIN_SPIRAL_FEATURES = 10;

constexpr float WIND_SCALE = 0.4f; /* of the realistic style's speeds */

/* A candidate position of a cloud. Angles are in radians. */
typedef struct
{
  float latitude, longitude;
  float opacity; /* the cloud map's mean around it */
  guint32 seed;
} CloudSite;

/* Returns the mean of the cloud map in TEXTURES over about 0.4 × 0.2 radians around SITE. */
static float
measure_site_opacity (const OrrTextureSet *textures, const CloudSite *site)
{
  float texels_per_radian = textures->width / (2 * (float) G_PI);
  int sum = 0;

  for (int j = -2; j <= 2; j++)
    for (int i = -4; i <= 4; i++)
      {
        int x = (site->longitude + 3 * (float) G_PI + 0.05f * i) * texels_per_radian,
            y = ((float) G_PI_2 - site->latitude + 0.05f * j) * texels_per_radian;

        sum += textures->texels[ORR_TEXTURE_EMISSION_CLOUD][y * textures->stride + x % textures->width] >> 24;
      }
  return sum / (5 * 9 * 255.f);
}

static int
compare_by_descending_opacity (const void *first, const void *second)
{
  const CloudSite *a = first, *b = second;

  return a->opacity != b->opacity ? (a->opacity < b->opacity) - (a->opacity > b->opacity)
                                  : (a->seed > b->seed) - (a->seed < b->seed);
}

/* Fills SITES with random positions on BODY, the cloudiest first. */
static void
choose_sites (CloudSite sites[N_SITES], const OrrBody *body)
{
  OrrRandom random = { orr_hash (body->seed, CUMULUS_SALT) };

  for (CloudSite *site = sites; site < sites + N_SITES; site++)
    {
      site->latitude = asinf (orr_random_range (&random, -MAX_SIN_LATITUDE, MAX_SIN_LATITUDE));
      site->longitude = orr_random_range (&random, -G_PI, G_PI);
      site->seed = orr_random_bits (&random);
      /* Polar clouds are mostly seen edge-on, where their shapes are illegible. */
      site->opacity =
          measure_site_opacity (&body->material.maps->textures, site) * powf (cosf (site->latitude), 2);
    }
  qsort (sites, N_SITES, sizeof *sites, compare_by_descending_opacity);
}

/* Returns a cap that encloses EXTENT times RADIUS, and the margin in which LAYER's field falls to 0. */
static OrrSphericalCap
create_cloud_cap (const OrrCumulusLayer *layer, float latitude, float longitude, float radius, float extent)
{
  return orr_cap_new (latitude, longitude, radius,
                      extent
                          + ORR_CLOUD_THRESHOLD * ORR_CLOUD_FIELD_RANGE * layer->min_feature_size / radius);
}

/* Returns a cloud at SITE whose largest lobe has about LOBE_RADIUS: a thin bar that trails to one side, a row
 * of lobes that shrink away from a peak, and smaller lobes below their gaps. */
static OrrCumulusCloud
create_cumulus (const OrrCumulusLayer *layer, const CloudSite *site, float lobe_radius)
{
  OrrRandom random = { site->seed };
  float radius = lobe_radius * orr_random_range (&random, 0.7f, 1.25f);
  int n_puffs = 3 + orr_random_bits (&random) % 2;
  float half_length = 0.58f * n_puffs, side = orr_random_bits (&random) % 2 ? -1 : 1;
  int peak_index = side > 0 ? 1 : n_puffs - 2;
  /* Thinner bars would break up in a small sprite. */
  float bar_radius = MAX (0.24f, 1.1f * layer->min_feature_size / radius);
  OrrCumulusCloud cloud = {
    create_cloud_cap (layer, site->latitude, site->longitude, radius, 1.1f * half_length + 1),
    { { 0.35f * side, bar_radius - 0.72f, bar_radius, 1.1f * half_length } },
    .n_lobes = 1,
    .half_width = (half_length + 0.5f) * radius,
    .half_height = radius,
    .underside_height = 0.4f,
  };

  for (int i = 0; i < n_puffs; i++)
    {
      float position = (2 * i + 1.f) / n_puffs - 1;
      bool is_peak = i == peak_index;
      float puff_radius =
          is_peak ? 0.88f : orr_random_range (&random, 0.52f, 0.68f) - 0.1f * (abs (i - peak_index) - 1);

      cloud.lobes[cloud.n_lobes++] =
          (OrrCloudLobe){ 1.1f * position * half_length, (is_peak ? 1.35f : 1.3f) * puff_radius - 0.85f,
                          puff_radius };
      if (i > 0)
        cloud.lobes[cloud.n_lobes++] = (OrrCloudLobe){ (position - 1.f / n_puffs) * half_length, -0.45f,
                                                       orr_random_range (&random, 0.4f, 0.52f) };
    }

  return cloud;
}

/* Returns two arms of lobes that spiral out of ROTOR's eye and taper, within its radius. */
static OrrCumulusCloud
create_spiral (const OrrCumulusLayer *layer, const OrrRotor *rotor)
{
  float radius = MIN (rotor->cap.radius, MAX_SPIRAL_RADIUS);
  OrrCumulusCloud cloud = { create_cloud_cap (layer, rotor->cap.latitude, rotor->cap.longitude, radius, 1.1f),
                            .n_lobes = ORR_MAX_CLOUD_LOBES, .half_width = 1.2f * radius,
                            .half_height = 1.2f * radius, .underside_height = 0.09f };

  for (int i = 0; i < cloud.n_lobes; i++)
    {
      float t = (float) (i - i % 2) / (cloud.n_lobes - 2), distance = 0.27f + 0.66f * t * (0.5f + 0.5f * t);
      float angle = (float) G_PI * (i % 2 - rotor->direction * 1.2f * t * (1.4f - 0.4f * t));

      cloud.lobes[i] = (OrrCloudLobe){ distance * cosf (angle), distance * sinf (angle),
                                       0.16f + 0.2f * t - 0.27f * t * t };
    }
  return cloud;
}

/* Whether CLOUD's ellipse overlaps that of one in LAYER, after both are scaled by SPACING. */
static bool
overlaps_other_cloud (const OrrCumulusLayer *layer, const OrrCumulusCloud *cloud, float spacing)
{
  for (const OrrCumulusCloud *other = layer->clouds; other < layer->clouds + layer->n_clouds; other++)
    {
      float east = remainderf (cloud->cap.longitude - other->cap.longitude, 2 * (float) G_PI)
                   * cosf ((cloud->cap.latitude + other->cap.latitude) / 2);

      if (hypotf (east / (cloud->half_width + other->half_width),
                  (cloud->cap.latitude - other->cap.latitude) / (cloud->half_height + other->half_height))
          < spacing)
        return true;
    }
  return false;
}

/* Adds CLOUD to LAYER unless it overlaps another at SPACING. Returns the fraction of the sphere that it adds.
 */
static float
add_cloud (OrrCumulusLayer *layer, OrrCumulusCloud cloud, float spacing)
{
  if (layer->n_clouds == ORR_MAX_CUMULUS_CLOUDS || overlaps_other_cloud (layer, &cloud, spacing))
    return 0;
  layer->clouds[layer->n_clouds++] = cloud;
  return 0.2f * cloud.half_width * cloud.half_height;
}

void
orr_cumulus_layer_init (OrrCumulusLayer *layer, const OrrBody *body, float mean_opacity,
                        float min_feature_size)
{
  /* The first pass spreads clouds over every side. They overlap only if they do not fit otherwise. */
  static const float spacings[] = { 2, 1.2f, 0.8f, 0.45f };
  const OrrWorld *world = body->material.maps->world;
  /* Dark clouds are smoke, which reads as holes in the surface if there is much of it. */
  float lightness = orr_oklab_from_color (body->clouds.params.color).l;
  float remaining_area = MIN (
      AREA_PER_OPACITY * MIN (lightness, 1) * mean_opacity * body->clouds.params.density, MAX_AREA_FRACTION);
  float lobe_radius = CLAMP (MIN_LOBE_FEATURES * min_feature_size, LOBE_RADIUS, 0.19f)
                      * CLAMP (0.8f + remaining_area, 0.9f, 1.5f);
  bool is_small = min_feature_size > MAX_SPREAD_FEATURE_SIZE;
  CloudSite sites[N_SITES];

  layer->n_clouds = layer->n_spirals = 0;
  layer->min_feature_size = min_feature_size;
  if (!is_small)
    remaining_area = MAX (remaining_area, SPARSE_AREA_GAIN * lightness * sqrtf (remaining_area));
  if (remaining_area < MIN_AREA_FRACTION)
    return;
  for (int i = 0; world && i < world->n_rotors && layer->n_clouds < MAX_SPIRALS; i++)
    {
      const OrrRotor *rotor = &world->rotors[i];

      if (rotor->map == ORR_MAP_CLOUDS && remaining_area > 0.4f * rotor->cap.radius * rotor->cap.radius
          && MIN (rotor->cap.radius, MAX_SPIRAL_RADIUS)
                 >= MAX (MIN_SPIRAL_RADIUS, MIN_SPIRAL_FEATURES * min_feature_size))
        remaining_area -= add_cloud (layer, create_spiral (layer, rotor), 1);
    }
  layer->n_spirals = layer->n_clouds;
  choose_sites (sites, body);
  for (gsize pass = is_small; pass < G_N_ELEMENTS (spacings); pass++)
    for (int i = 0; i < N_SITES && remaining_area > 0; i++)
      remaining_area -= add_cloud (layer, create_cumulus (layer, &sites[i], lobe_radius), spacings[pass]);
}

void
orr_cumulus_layer_adapt_advection (const OrrCumulusLayer *layer, OrrAdvection *advection)
{
  int n_swirls = 0;

  advection->winds[0].max_drift *= WIND_SCALE;
  advection->winds[0].uniform_fraction = 1;
  for (int i = 0; i < advection->n_swirls; i++)
    for (const OrrCumulusCloud *spiral = layer->clouds; spiral < layer->clouds + layer->n_spirals; spiral++)
      if (advection->swirls[i].longitude == orr_turns_to_fixed (spiral->cap.longitude / (2 * G_PI) + 0.5))
        {
          advection->swirls[n_swirls] = advection->swirls[i];
          advection->swirls[n_swirls++].rate *= WIND_SCALE;
          break;
        }
  advection->n_swirls = n_swirls;
  advection->meander_amplitude = 0;
  /* The wind alone is not worth the cost, since the clouds swell and shrink anyway. */
  advection->is_enabled &= n_swirls > 0 || advection->winds[1].max_drift != 0;
}

/* Returns the signed distance from COORDS to CLOUD's lobes, moved north by LIFT. All are in cap radii. */
VECTOR VFloat
get_lobe_distance (const OrrCumulusCloud *cloud, VTangentCoords coords, float lift)
{
  VFloat distance = v_splat (-G_MAXFLOAT);

  for (const OrrCloudLobe *lobe = cloud->lobes; lobe < cloud->lobes + cloud->n_lobes; lobe++)
    distance = v_max (
        distance, lobe->radius
                      - v_sqrt (v_square (v_max_zero (v_abs (coords.east - lobe->east) - lobe->half_length))
                                + v_square (coords.north - (lobe->north + lift))));
  return distance;
}

/* Draws LAYER's clouds from back to front, or if IS_TOPS, their parts above the shaded undersides. */
VECTOR void
draw_cloud_row (const OrrCumulusLayer *layer, bool is_tops, float latitude, float *row, int width)
{
  float cos_latitude = cosf (latitude), sin_latitude = sinf (latitude);

  for (int i = layer->n_clouds - 1; i >= 0; i--)
    {
      const OrrCumulusCloud *cloud = &layer->clouds[i];
      float gain = cloud->cap.radius / (ORR_CLOUD_FIELD_RANGE * layer->min_feature_size),
            min_cosine = cosf (cloud->cap.influence_radius);

      if (fabsf (latitude - cloud->cap.latitude) > cloud->cap.influence_radius)
        continue;
      for (int x = 0; x < width; x += LANES)
        {
          V3 direction = v_get_row_directions (width, x, cos_latitude, sin_latitude);
          VInt is_near = v3_dot_uniform (direction, cloud->cap.center) > min_cosine;

          if (!v_any (is_near))
            continue;

          VTangentCoords coords = v_cap_get_coords (&cloud->cap, direction);
          VFloat previous = v_load (row + x), distance = get_lobe_distance (cloud, coords, 0) * gain;
          /* A cloud hides the tops of those behind it. */
          VFloat value = is_tops
                             ? v_max (v_min (previous, ORR_CLOUD_THRESHOLD - distance),
                                      ORR_CLOUD_THRESHOLD
                                          + get_lobe_distance (cloud, coords, cloud->underside_height) * gain)
                             : v_max (previous, ORR_CLOUD_THRESHOLD + distance);

          v_store (row + x, v_select (is_near, value, previous));
        }
    }
}

void
orr_draw_cumulus_row (gconstpointer layer, float latitude, float *row, int width, float *)
{
  draw_cloud_row (layer, false, latitude, row, width);
}

void
orr_draw_cumulus_tops_row (gconstpointer layer, float latitude, float *row, int width, float *)
{
  draw_cloud_row (layer, true, latitude, row, width);
}

/* Grows channel networks (channels.h) as rapidly exploring random trees: each new segment extends the node
 * that is nearest to a random target. */
#include "world/stages/channels.h"
#include "shade/noise.h"
#include "world/field.h"

constexpr int N_NODES = ORR_MAX_CAPS;
constexpr int N_OUTLETS = 9;             /* the roots of the trees */
constexpr int N_OUTLET_CANDIDATES = 12;  /* each outlet is the deepest of this many random points */
constexpr float SEGMENT_LENGTH = 0.135f; /* radians */
constexpr float BANK_EXTENT = 0.13f;     /* how far beyond its bank a channel raises the depth, in radians */
constexpr float MEANDER_AMPLITUDE = 0.034f; /* radians */

/* Negative, so that a channel fades out before it reaches its source. */
constexpr float SOURCE_HALF_WIDTH = -0.028f;

/* The nodes of all trees. Each has a segment that leads to its parent, whose index is lower. */
typedef struct
{
  OrrSphericalCap caps[N_NODES]; /* centered on the nodes; they enclose the segments' influence */
  int parents[N_NODES];          /* an outlet is its own parent */
  float half_widths[N_NODES];
} ChannelNetwork;

static float
get_dot_product (OrrVec3 a, OrrVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Returns the random point, of N_OUTLET_CANDIDATES, at which DEPTH is highest. */
static OrrSphericalCap
choose_outlet (const float *depth, OrrRandom *random)
{
  OrrSphericalCap outlet = {};
  float max_depth = -G_MAXFLOAT;

  for (int i = 0; i < N_OUTLET_CANDIDATES; i++)
    {
      OrrSphericalCap cap = orr_cap_new_random (random, 0.9f, 1, 1);
      int x = (int) (cap.longitude / FIELD_SPACING + FIELD_WIDTH / 2.f) & (FIELD_WIDTH - 1),
          y = (int) (FIELD_HEIGHT / 2.f - cap.latitude / FIELD_SPACING);

      if (depth[y * FIELD_WIDTH + x] > max_depth)
        {
          max_depth = depth[y * FIELD_WIDTH + x];
          outlet = cap;
        }
    }
  return outlet;
}

/* Adds node INDEX to NETWORK, one segment from the nearest earlier node towards TARGET. */
static void
extend_network (ChannelNetwork *network, int index, OrrVec3 target)
{
  float max_cosine = -2;

  for (int i = 0; i < index; i++)
    {
      float cosine = get_dot_product (network->caps[i].center, target);

      if (cosine > max_cosine)
        {
          max_cosine = cosine;
          network->parents[index] = i;
        }
    }

  OrrVec3 from = network->caps[network->parents[index]].center;
  float step = SEGMENT_LENGTH / sqrtf (MAX (1 - max_cosine * max_cosine, 1e-4f)),
        scale = 1 - step * max_cosine;
  OrrVec3 to = { from.x * scale + target.x * step, from.y * scale + target.y * step,
                 from.z * scale + target.z * step };

  network->caps[index] =
      orr_cap_new (atan2f (to.y, sqrtf (to.x * to.x + to.z * to.z)), atan2f (to.x, to.z), 1, 1);
}

/* Sets each node's half-width from the number of nodes upstream, and its cap's influence radius. */
static void
assign_widths (ChannelNetwork *network, float max_half_width)
{
  int upstream_counts[N_NODES] = {}, max_count = 1;

  for (int i = N_NODES - 1; i >= N_OUTLETS; i--)
    {
      upstream_counts[network->parents[i]] += upstream_counts[i] + 1;
      max_count = MAX (max_count, upstream_counts[network->parents[i]]);
    }
  for (int i = 0; i < N_NODES; i++)
    {

      network->half_widths[i] =
          orr_mix (SOURCE_HALF_WIDTH, max_half_width, powf ((float) upstream_counts[i] / max_count, 0.27f));
      network->caps[i].influence_radius =
          SEGMENT_LENGTH + max_half_width + BANK_EXTENT + 2 * MEANDER_AMPLITUDE;
    }
}

/* The signed distance at P from the bank of the segment of node INDEX: positive in the channel. */
VECTOR VFloat
get_bank_distance (const ChannelNetwork *network, int index, V3 p)
{
  int parent = network->parents[index];
  V3 start = v3_splat (network->caps[index].center), offset = v3_subtract (p, start),
     segment = v3_subtract (v3_splat (network->caps[parent].center), start);
  VFloat along = v_saturate (v3_dot (offset, segment) * (1 / (SEGMENT_LENGTH * SEGMENT_LENGTH)));
  V3 across = v3_subtract (offset, v3_scale (segment, along));
  /* A tributary widens only a little where it joins a large channel. */
  float start_width = network->half_widths[index],
        end_width = MIN (network->half_widths[parent], start_width + 0.3f * SEGMENT_LENGTH);

  return start_width + (end_width - start_width) * along - v_sqrt (v3_dot (across, across));
}

void
orr_channels_carve (float *depth, guint32 seed, float max_half_width)
{
  OrrRandom random = { seed };
  OrrFractal meanders = { orr_random_bits (&random), 6, 1, 0 };
  ChannelNetwork network;
  OrrCapRowIndex cap_index;

  for (int i = 0; i < N_OUTLETS; i++)
    {
      network.caps[i] = choose_outlet (depth, &random);
      network.parents[i] = i;
    }
  for (int i = N_OUTLETS; i < N_NODES; i++)
    extend_network (&network, i, orr_cap_new_random (&random, 1, 1, 1).center);
  assign_widths (&network, max_half_width);
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      OrrRowGeometry geometry = orr_get_row_geometry (FIELD_WIDTH, y);

      orr_cap_row_index_init (&cap_index, network.caps, N_NODES, FIELD_WIDTH, y);
      for (int x = 0; x < FIELD_WIDTH; x += LANES)
        {
          V3 direction = v_get_texel_directions (&geometry, x);
          V3 p = v3_normalize (v3_add (
              direction, v3_scale_uniform (v3_sample_fractal (&meanders, direction), MEANDER_AMPLITUDE)));
          VFloat distance = v_splat (-BANK_EXTENT);
          float *cells = depth + y * FIELD_WIDTH + x;

          ORR_EACH_CAP (i, &cap_index, x)
            distance = v_max (distance, get_bank_distance (&network, i, p));
          v_store (cells, v_max (v_load (cells), distance));
        }
    }
}

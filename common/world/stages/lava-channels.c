/* Grows and draws the channels of lava-channels.h. Lengths are in radians. */
#include "world/stages/lava-channels.h"
#include "shade/noise.h"
#include "simd/geometry.h"
#include "world/field.h"

constexpr float SEGMENT_LENGTH = 0.065f;
constexpr float MIN_SEPARATION = 0.046f; /* between the ends of any two segments */
constexpr float BRANCH_PROBABILITY = 0.6f;
constexpr float MEANDER_AMPLITUDE = 0.02f;
constexpr int MAX_SHORE_ATTEMPTS = 3000;
constexpr int SLOPE_RADIUS = 8; /* the field cells over which the uphill direction is measured */
constexpr float MAX_WIDTH = 0.032f;
constexpr float APRON_WIDTH = 0.045f; /* of the solidified lava beside a channel */

/* A × A_WEIGHT + B × B_WEIGHT, normalized. */
static OrrVec3
combine_directions (OrrVec3 a, float a_weight, OrrVec3 b, float b_weight)
{
  return orr_vec3_normalize ((OrrVec3){ a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                                        a.z * a_weight + b.z * b_weight });
}

/* A cap of the given RADIUS around the unit vector CENTER. */
static OrrSphericalCap
create_cap_at (OrrVec3 center, float radius)
{
  return orr_cap_new (asinf (CLAMP (center.y, -1, 1)), atan2f (center.x, center.z), radius, 1);
}

/* Starts a channel of at most LENGTH, at OFFSET from the center of ORIGIN. AZIMUTH is its direction, from
 * east towards north. */
static void
add_root (OrrLavaChannels *channels, const OrrSphericalCap *origin, float azimuth, float offset, float length)
{
  OrrVec3 tangent = combine_directions (origin->east, cosf (azimuth), origin->north, sinf (azimuth)),
          start = combine_directions (origin->center, cosf (offset), tangent, sinf (offset)),
          heading = combine_directions (origin->center, -sinf (offset), tangent, cosf (offset));

  if (channels->n_segments < LAVA_MAX_SEGMENTS)
    channels->segments[channels->n_segments++] =
        (OrrLavaSegment){ start, combine_directions (start, 1, heading, SEGMENT_LENGTH), heading,
                          .remaining_length = length, .parent = -1 };
}

void
orr_lava_channels_add_radial_roots (OrrLavaChannels *channels, OrrRandom *random,
                                    const OrrSphericalCap *origin, int n_roots, float offset, float length)
{
  float first_azimuth = orr_random_range (random, 0, 2 * G_PI);

  for (int i = 0; i < n_roots; i++)
    {
      float azimuth = first_azimuth + (i + orr_random_range (random, 0, 0.7f)) * 2 * (float) G_PI / n_roots;

      add_root (channels, origin, azimuth, offset, length * orr_random_range (random, 0.45f, 1));
    }
}

void
orr_lava_channels_add_shore_roots (OrrLavaChannels *channels, OrrRandom *random, const float *elevations,
                                   float sea_level, int n_roots, float length)
{
  for (int attempt = 0; attempt < MAX_SHORE_ATTEMPTS && n_roots > 0; attempt++)
    {
      int x = SLOPE_RADIUS + orr_random_bits (random) % (FIELD_WIDTH - 2 * SLOPE_RADIUS);
      int y = 2 * SLOPE_RADIUS + orr_random_bits (random) % (FIELD_HEIGHT - 4 * SLOPE_RADIUS);
      const float *cell = elevations + y * FIELD_WIDTH + x;

      if (fabsf (*cell - sea_level + 0.03f) > 0.04f)
        continue;

      OrrSphericalCap origin =
          orr_cap_new (orr_get_row_latitude (FIELD_WIDTH, y), x * FIELD_SPACING - (float) G_PI, 1, 1);
      float north_rise = cell[-SLOPE_RADIUS * FIELD_WIDTH] - cell[SLOPE_RADIUS * FIELD_WIDTH];
      add_root (channels, &origin,
                atan2f (north_rise * origin.north.y, cell[SLOPE_RADIUS] - cell[-SLOPE_RADIUS]), 0,
                length * orr_random_range (random, 0.3f, 1));
      n_roots--;
    }
}

/* Appends a child to segment PARENT, TURN radians from its heading, unless it would end near another
 * segment's end. LENGTH_FACTOR scales the remaining length. Returns whether it did. */
static bool
try_add_child (OrrLavaChannels *channels, int parent, float turn, float length_factor)
{
  const OrrLavaSegment *from = &channels->segments[parent];
  OrrVec3 a = from->end, b = combine_directions (from->heading, 1, a, -orr_vec3_dot (from->heading, a));
  OrrVec3 side = { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
  OrrVec3 step = combine_directions (b, cosf (turn), side, sinf (turn)),
          end = combine_directions (a, 1, step, SEGMENT_LENGTH);

  if (channels->n_segments == LAVA_MAX_SEGMENTS)
    return false;
  for (int i = channels->n_segments - 1; i >= 0; i--)
    if (orr_vec3_dot (end, channels->segments[i].end) > 1 - MIN_SEPARATION * MIN_SEPARATION / 2)
      return false;
  channels->segments[channels->n_segments++] =
      (OrrLavaSegment){ a, end, combine_directions (b, 1, step, 0.7f),
                        .remaining_length = from->remaining_length * length_factor - SEGMENT_LENGTH,
                        .parent = parent };
  return true;
}

void
orr_lava_channels_grow (OrrLavaChannels *channels, guint32 seed, float width_factor)
{
  OrrRandom random = { seed, 0 };

  channels->seed = seed;
  /* Breadth first, so that all trees compete for space and for segments. */
  for (int i = 0; i < channels->n_segments; i++)
    {
      float turn = orr_random_range (&random, -0.55f, 0.55f), branch = orr_random_range (&random, 0, 1);

      if (channels->segments[i].remaining_length <= 0)
        continue;
      if (!try_add_child (channels, i, turn, 1))
        try_add_child (channels, i, -turn, 1);
      if (branch < BRANCH_PROBABILITY)
        try_add_child (channels, i, turn - copysignf (0.95f, turn), 0.25f + branch);
    }
  g_assert (channels->n_segments >= 0 && channels->n_segments <= LAVA_MAX_SEGMENTS);
  /* Children follow their parents, so this order completes each count before it is read. */
  for (int i = channels->n_segments - 1; i >= 0; i--)
    {
      OrrLavaSegment *segment = &channels->segments[i];

      segment->start_width =
          MIN (width_factor * 0.0014f * powf (segment->n_descendants + 1, 0.6f), MAX_WIDTH);
      channels->bounds[i] =
          create_cap_at (combine_directions (segment->start, 1, segment->end, 1),
                         SEGMENT_LENGTH / 2 + MEANDER_AMPLITUDE + APRON_WIDTH + 1.5f * segment->start_width);
      if (segment->parent >= 0)
        {
          OrrLavaSegment *parent = &channels->segments[segment->parent];

          parent->n_descendants += segment->n_descendants + 1;
          parent->end_width = MAX (parent->end_width, segment->start_width);
        }
    }
}

void
orr_lava_channel_index_init (OrrLavaChannelIndex *index, const OrrLavaChannels *channels,
                             const OrrRowGeometry *geometry)
{
  for (int bank = 0; bank < LAVA_N_CHANNEL_BANKS; bank++)
    orr_cap_row_index_init (&index->banks[bank], channels->bounds + bank * ORR_MAX_CAPS,
                            CLAMP (channels->n_segments - bank * ORR_MAX_CAPS, 0, ORR_MAX_CAPS),
                            geometry->width, geometry->y);
}

void
v_lava_add_channels (VLavaSample *sample, const OrrLavaChannels *channels, const OrrLavaChannelIndex *index,
                     const VLavaTexels *texels, float temperature)
{
  bool has_segments = false;

  for (int bank = 0; bank < LAVA_N_CHANNEL_BANKS; bank++)
    for (int word = 0; word < index->banks[bank].n_words; word++)
      has_segments |=
          index->banks[bank].bits[word][orr_cap_get_sector (texels->geometry->width, texels->x)] != 0;
  if (!has_segments)
    return;

  float texel_size = texels->geometry->spacing;
  VFloat noise = texels->detail_noise, width_scale = 1 + 0.6f * v_clamp (noise, -0.8f, 0.8f);
  V3 meander = v3_sample_fractal (&(OrrFractal){ channels->seed, 12, 1, 0 }, texels->direction);
  V3 p = v3_normalize (v3_add (texels->direction, v3_scale_uniform (meander, 0.75f * MEANDER_AMPLITUDE)));
  VFloat bank_distance = v_splat (APRON_WIDTH), width = v_splat (0), apron = v_splat (0);

  for (int bank = 0; bank < LAVA_N_CHANNEL_BANKS; bank++)
    ORR_EACH_CAP (i, &index->banks[bank], texels->x)
      {
        const OrrLavaSegment *segment = &channels->segments[bank * ORR_MAX_CAPS + i];
        V3 offset = v3_subtract (p, v3_splat (segment->start)),
           step = v3_subtract (v3_splat (segment->end), v3_splat (segment->start));
        VFloat t = v_saturate (v3_dot (offset, step) * (1 / (SEGMENT_LENGTH * SEGMENT_LENGTH)));
        V3 normal = v3_subtract (offset, v3_scale (step, t));
        VFloat local_width =
                   (segment->start_width + (segment->end_width - segment->start_width) * t) * width_scale,
               distance = v_sqrt (v3_dot (normal, normal)) - local_width;

        width = v_select (distance < bank_distance, local_width, width);
        bank_distance = v_min (distance, bank_distance);
        apron = v_max (apron, 1 - distance / v_min (0.012f + 4 * local_width, v_splat (APRON_WIDTH)));
      }

  /* The box-filtered coverage, which fades a channel that is narrower than a texel. */
  VFloat coverage = v_saturate (v_min (0.5f - bank_distance * (1 / texel_size), width * (2 / texel_size)))
                    * v_linearstep (APRON_WIDTH, 0.5f * APRON_WIDTH, bank_distance);
  VFloat size = v_linearstep (0, 0.012f, width), center = v_saturate (-bank_distance / (width + 1e-5f));
  VFloat basalt = v_smoothstep (0.2f, 0.55f, apron * (1 + noise));

  apron = v_saturate (apron);
  sample->rock_position = v_mix (sample->rock_position, 0.14f + 0.14f * noise, 0.8f * basalt);
  sample->deposit *= 1 - basalt;
  sample->height -= 0.07f * apron * apron * (1 - sample->melt);
  sample->irradiance += 0.3f * apron * apron * apron;
  v_lava_add_melt (sample, coverage * (1 - sample->melt),
                   0.56f + 0.2f * temperature + 0.06f * size + (0.1f + 0.15f * size) * center);
}

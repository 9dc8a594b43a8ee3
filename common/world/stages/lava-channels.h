/* Branching channels of lava: trees of short segments that grow from given roots and never cross. */
#pragma once

#include "world/caps.h"
#include "world/stages/lava-surface.h"

constexpr int LAVA_N_CHANNEL_BANKS = 3; /* an OrrCapRowIndex covers one bank of ORR_MAX_CAPS segments */
constexpr int LAVA_MAX_SEGMENTS = LAVA_N_CHANNEL_BANKS * ORR_MAX_CAPS;

/* A straight part of a channel. */
typedef struct
{
  OrrVec3 start, end;
  OrrVec3 heading;              /* the unit tangent in which the channel tends to continue */
  float start_width, end_width; /* from the center line to the bank, in radians */
  float remaining_length;       /* radians that the channel may grow beyond the end */
  int parent;                   /* the index of the previous segment, or −1 at a root */
  int n_descendants;
} OrrLavaSegment;

/* The channels of a world. Zero-initialize it, add the roots, and then grow them. */
typedef struct
{
  OrrLavaSegment segments[LAVA_MAX_SEGMENTS];
  OrrSphericalCap bounds[LAVA_MAX_SEGMENTS];
  int n_segments;
  guint32 seed;
} OrrLavaChannels;

/* The segments that may overlap each part of a map row. */
typedef struct
{
  OrrCapRowIndex banks[LAVA_N_CHANNEL_BANKS];
} OrrLavaChannelIndex;

/* Starts N_ROOTS channels of at most LENGTH that lead away from the center of ORIGIN, at the distance OFFSET
 * from it. Both are in radians. Roots that exceed LAVA_MAX_SEGMENTS are dropped. */
void orr_lava_channels_add_radial_roots (OrrLavaChannels *channels, OrrRandom *random,
                                         const OrrSphericalCap *origin, int n_roots, float offset,
                                         float length) PER_ISA (orr_lava_channels_add_radial_roots);

/* Starts up to N_ROOTS channels of at most LENGTH that lead uphill, from random points at which the field
 * plane (world/field.h) ELEVATIONS is just below SEA_LEVEL. */
void orr_lava_channels_add_shore_roots (OrrLavaChannels *channels, OrrRandom *random, const float *elevations,
                                        float sea_level, int n_roots, float length)
    PER_ISA (orr_lava_channels_add_shore_roots);

/* Extends the roots into trees. A segment's width grows with the number of its descendants, times
 * WIDTH_FACTOR, which is at most 2. */
void orr_lava_channels_grow (OrrLavaChannels *channels, guint32 seed, float width_factor)
    PER_ISA (orr_lava_channels_grow);

void orr_lava_channel_index_init (OrrLavaChannelIndex *index, const OrrLavaChannels *channels,
                                  const OrrRowGeometry *geometry) PER_ISA (orr_lava_channel_index_init);

/* Composites CHANNELS over SAMPLE. TEMPERATURE is 0..1. */
void v_lava_add_channels (VLavaSample *sample, const OrrLavaChannels *channels,
                          const OrrLavaChannelIndex *index, const VLavaTexels *texels, float temperature)
    PER_ISA (v_lava_add_channels);

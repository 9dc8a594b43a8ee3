/* Spherical caps: the circular footprints of features such as craters and storms on the unit sphere, and an
 * index of the caps that overlap each part of a map row (map-row.h). */
#pragma once

#include "world/map-row.h"

constexpr int ORR_MAX_CAPS = 512;
static_assert (ORR_MAX_CAPS % 64 == 0, "OrrCapRowIndex stores whole 64-bit words");
constexpr int ORR_N_CAP_SECTORS = 64;

/* Radians between the rows of an equirectangular map that is WIDTH texels wide. */
static inline float
orr_get_texel_angle (int width)
{
  return 2 * (float) G_PI / width;
}

/* A circular region of the unit sphere, with a tangent frame at its center. */
typedef struct
{
  OrrVec3 center, east, north; /* an orthonormal basis */
  float latitude, longitude;   /* of the center, in radians */
  float radius;                /* in body radii; the unit of VTangentCoords */
  float influence_radius; /* the angle from the center beyond which the feature has no effect; below π/2 */
} OrrSphericalCap;

/* A cap centered at LATITUDE and LONGITUDE, in radians. Its influence_radius corresponds to a chord length of
 * INFLUENCE_FACTOR × RADIUS, limited to 1.4. */
OrrSphericalCap orr_cap_new (float latitude, float longitude, float radius, float influence_factor)
    PER_ISA (orr_cap_new);
/* Like orr_cap_new(), with a center that is uniformly distributed over the latitudes whose sine is within
 * ±MAX_SIN_LATITUDE. Draws twice from RANDOM. */
OrrSphericalCap orr_cap_new_random (OrrRandom *random, float max_sin_latitude, float radius,
                                    float influence_factor) PER_ISA (orr_cap_new_random);

/* A position relative to a cap's center, in units of the cap's radius. */
typedef struct
{
  VFloat east, north, distance; /* distance is the chord length */
} VTangentCoords;

/* Projects the unit vector P onto the tangent frame of CAP. East and north are also small near the antipode,
 * so test the distance. */
VECTOR VTangentCoords
v_cap_get_coords (const OrrSphericalCap *cap, V3 p)
{
  V3 offset = v3_scale_uniform (v3_subtract (p, v3_splat (cap->center)), 1 / cap->radius);

  return (VTangentCoords) { v3_dot_uniform (offset, cap->east), v3_dot_uniform (offset, cap->north),
                            v_sqrt (v3_dot (offset, offset)) };
}

/* Noise of about −1..1 that forms about 6 × FREQUENCY radial streaks around the origin of COORDS. */
VFloat v_cap_sample_streaks (VTangentCoords coords, float frequency, guint32 seed)
    PER_ISA (v_cap_sample_streaks);

/* Divides one map row into sectors (ranges of columns), and holds for each a bit set of the caps that may
 * overlap it. */
typedef struct
{
  int width;                                          /* of the map, in texels */
  int n_words;                                        /* the 64-bit words that each bit set uses */
  guint64 bits[ORR_MAX_CAPS / 64][ORR_N_CAP_SECTORS]; /* cap i is bit i % 64 of bits[i / 64][sector] */
} OrrCapRowIndex;

/* Indexes CAPS for row Y of a map that is WIDTH texels wide. N_CAPS is at most ORR_MAX_CAPS. */
void orr_cap_row_index_init (OrrCapRowIndex *cap_index, const OrrSphericalCap *caps, int n_caps, int width,
                             int y) PER_ISA (orr_cap_row_index_init);

/* The sector of column X. Sectors consist of whole blocks of MAX_LANES texels, so that every instruction
 * set visits the same caps. */
static inline int
orr_cap_get_sector (int width, int x)
{
  return x / MAX_LANES * MAX_LANES * ORR_N_CAP_SECTORS / width;
}

/* Declares INDEX and iterates it, in ascending order, over the caps in CAP_INDEX that may overlap the LANES
 * texels from column X on. These are nested loops, so “break” does not end the iteration. */
#define ORR_EACH_CAP(index, cap_index, x)                                                                    \
  for (int word_ = 0, sector_ = orr_cap_get_sector ((cap_index)->width, x), index;                           \
       word_ < (cap_index)->n_words; word_++)                                                                \
    for (guint64 bits_ = (cap_index)->bits[word_][sector_];                                                  \
         bits_ && (index = 64 * word_ + __builtin_ctzll (bits_), true); bits_ &= bits_ - 1)

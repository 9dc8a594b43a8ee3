/* Impact craters of every size. Large craters are stored in a list, oldest first, and each erases the older
 * ones under it. Small craters are hashed from cubic lattices of increasing frequency, down to the resolution
 * of the map. */
#pragma once

#include "world/caps.h"

/* The distribution of craters. */
typedef struct
{
  guint32 seed;
  float density;     /* 0..1: 0 is no craters, and 1 is ORR_MAX_CAPS large ones and the most small ones */
  float max_radius;  /* of the large craters, in radians; typically 0.2 */
  float min_radius;  /* divides large from small craters; typically 0.04, and raised to at least 0.034 */
  float bowl_weight; /* 0: large craters are shallow, with a flat floor and a peak; 1: all are bowls */
  int n_rayed;       /* the number of youngest craters that have ejecta rays */
} OrrCraterOptions;

/* The profile of one large crater. */
typedef struct
{
  float recency;           /* the rank by age: near 0 for the oldest crater, and 1 for the youngest */
  float ejecta_brightness; /* recency⁸, so that only the youngest have bright rims and ejecta */
  float complexity;        /* 0 is a bowl; 1 has terraced walls, a flat floor and a central peak */
  float depth;             /* in height map units */
} OrrCraterShape;

/* The large craters, and the options that determine the small ones. */
typedef struct
{
  OrrCraterOptions options;
  int n_large_craters;
  OrrSphericalCap caps[ORR_MAX_CAPS];
  OrrCraterShape shapes[ORR_MAX_CAPS];
} OrrCraters;

/* The combined effect of all craters at a vector of texels. */
typedef struct
{
  VFloat height;     /* an offset for the height map: about −0.4..0.15 */
  VFloat brightness; /* 0..1: the added albedo of rims, ejecta and rays */
  VFloat floor;      /* 0..1: inside a large crater */
  VFloat rim;        /* 0..1: on a large crater's rim */
} VCraterSample;

/* Generates the large craters at random positions, with a power-law size distribution. */
void orr_craters_init (OrrCraters *craters, OrrCraterOptions options) PER_ISA (orr_craters_init);

/* Replaces a young large crater by one of RADIUS, which may exceed options.max_radius, at LATITUDE and
 * LONGITUDE in radians. Does nothing if there are no large craters without rays. */
void orr_craters_add_giant (OrrCraters *craters, float latitude, float longitude, float radius)
    PER_ISA (orr_craters_add_giant);

/* Samples the large and small craters at P, the direction at column X. CAP_INDEX indexes CRATERS->caps for
 * the row. SUPPRESSION, 0..1, fades out all but the youngest large craters and removes most small ones, as a
 * cover of lava, sand or ice does. */
VCraterSample v_craters_sample (const OrrCraters *craters, const OrrCapRowIndex *cap_index, int x, V3 p,
                                VFloat suppression) PER_ISA (v_craters_sample);

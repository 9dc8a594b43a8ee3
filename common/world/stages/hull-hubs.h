/* Hubs, which are circular structures on a hull (hull.h), and the trenches that connect them. */
#pragma once

#include "world/stages/hull.h"

constexpr int HULL_MAX_HUBS = 24;

/* An arc of a great circle. */
typedef struct
{
  OrrVec3 normal;        /* of the circle's plane */
  OrrVec3 center;        /* the arc's midpoint; irrelevant if cos_half_length is −1, a full circle */
  float cos_half_length; /* the cosine of the angle from center to either end */
  float half_width;      /* from the center line to the edge, in radians */
} OrrHullTrench;

/* The number and the appearance of the hubs. */
typedef struct
{
  guint32 seed;
  int max_hubs;     /* at most HULL_MAX_HUBS: the first two are at the poles, and the third is the main hub */
  float main_scale; /* scales the radius of the main hub */
  float trench_light;  /* scales the lights of the trenches between hubs; 0 omits those trenches */
  float canyon_width;  /* radians from the center of a canyon to its walls, or 0 for none */
  float canyon_offset; /* the sine of the latitude of two narrower canyons; 0 gives one on the equator */
  float molten;        /* 0..1: the fraction of the hubs that hold molten metal */
  float activity;      /* 0..1 */
} OrrHullHubOptions;

/* The hubs and trenches of a world. */
typedef struct
{
  OrrHullHubOptions options;
  OrrSphericalCap caps[HULL_MAX_HUBS];
  OrrHullTrench trenches[2 * HULL_MAX_HUBS + 1];
  int n_hubs, n_trenches;
} OrrHullHubs;

/* Distributes the hubs with RANDOM, and connects them. HUBS is zeroed. */
void orr_hull_hubs_init (OrrHullHubs *hubs, OrrHullHubOptions options, OrrRandom *random)
    PER_ISA (orr_hull_hubs_init);

/* Adds the canyon, the trenches and the hubs to SAMPLE, at column X. CAP_INDEX indexes HUBS->caps for the
 * row. */
void v_hull_add_hubs (VHullSample *sample, const OrrHullHubs *hubs, const OrrCapRowIndex *cap_index, int x)
    PER_ISA (v_hull_add_hubs);

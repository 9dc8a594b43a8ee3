/* Divides a surface into two provinces, lowland and highland, and adds per-texel noise. The landform stages
 * (arid-terrains.h, icy-terrains.h) fill each province. It is a cheaper base than terrain.h, for worlds
 * without a climate. */
#pragma once

#include "shade/noise.h"
#include "world/caps.h"
#include "world/field.h"

constexpr float NOISE_MEAN_MAGNITUDE = 0.27f; /* of v_sample_noise() */

/* The indices of the field planes (world/field.h). VProvinceSample describes them. */
enum : int
{
  PROVINCE_DEPTH,
  PROVINCE_MOTTLING,
  PROVINCE_RANGES,
  PROVINCE_WARP_X,
  PROVINCE_WARP_Y,
  PROVINCE_WARP_Z,
  PROVINCE_SMOOTH_DEPTH,
  PROVINCE_UPHILL_EAST, /* the direction in which the gullies run, of length about 1 on slopes */
  PROVINCE_UPHILL_NORTH,
  N_PROVINCE_FIELDS
};

/* The layout of the provinces. */
typedef struct
{
  guint32 seed;
  float lowland_fraction; /* of the surface, without the channels */
  float size;             /* 0 gives many small regions, and 1 a few large ones */
  float roughness;        /* 0..1: scales the per-texel noise */
  float elongation;       /* 0..1: stretches the regions into parallel ranges */
  float basin_weight;     /* 0..1: concentrates the lowland in one basin */
  float basin_latitude;   /* radians */
  float channel_width;    /* the half-width of the widest channel (channels.h) in radians; 0 for none */
  float ranges_weight;    /* 0..1: how strongly the mountain ranges steer the gullies */
  float erosion;          /* 0..1: the depth of the gullies in the highland's slopes */
  float slope_width;      /* the distance from the lowland to the top of those slopes, in radians */
} OrrProvinceOptions;

/* The prepared provinces. */
typedef struct
{
  OrrProvinceOptions options;
  OrrSphericalCap basin; /* only its center and tangent frame are meaningful */
  float *fields;         /* N_PROVINCE_FIELDS planes, to free with orr_free() */
} OrrProvinces;

/* Computes the field planes. Fails when out of memory. */
[[nodiscard]] bool orr_provinces_prepare (OrrProvinces *provinces, OrrProvinceOptions options, GError **error)
    PER_ISA (orr_provinces_prepare);

/* The state that v_provinces_sample() needs for one map row. */
typedef struct
{
  const OrrProvinceOptions *options;
  OrrRowGeometry geometry;
  OrrFractal detail, gullies;
  OrrFieldRow fields[N_PROVINCE_FIELDS];
} OrrProvinceRow;

/* Initializes PROVINCE_ROW for row Y of a map that is WIDTH texels wide. */
void orr_province_row_init (OrrProvinceRow *province_row, const OrrProvinces *provinces, int width, int y)
    PER_ISA (orr_province_row_init);

/* The provinces at a vector of texels. Each noise is about −1..1. */
typedef struct
{
  const OrrRowGeometry *geometry;
  guint32 seed;
  V3 direction;
  V3 warp;               /* three smooth noises */
  VFloat depth;          /* about the distance into the lowland in radians; negative in the highland */
  VFloat smooth_depth;   /* the depth, blurred over about 0.2 radians */
  VFloat rough_depth;    /* the depth plus per-texel noise and gullies: 0 on the visible border */
  VFloat lowland;        /* coverage, 0..1 */
  VFloat rise;           /* 0 in the lowland, increasing linearly to 1 at the top of the slopes */
  VFloat ranges;         /* 1 along the crests of mountain ranges, and 0 on plains and in the lowland */
  VFloat mottling;       /* noise with features of 0.04 to 0.6 radians */
  VFloat bumps;          /* per-texel noise in which the coarse octaves dominate, for heights and outlines */
  VFloat grain;          /* per-texel noise in which the fine octaves dominate, for colors */
  VFloat crest, gullies; /* ridged noise, and erosion noise (gullies.h) */
} VProvinceSample;

/* Samples the LANES texels from column X on. */
VProvinceSample v_provinces_sample (const OrrProvinceRow *province_row, int x) PER_ISA (v_provinces_sample);

/* The tangent vector at SAMPLE that has the components EAST and NORTH. */
VECTOR V3
v_provinces_get_tangent (const VProvinceSample *sample, VFloat east, VFloat north)
{
  V3 p = sample->direction,
     east_axis = v3_scale_uniform ((V3) { p.z, {}, -p.x }, 1 / sample->geometry->cos_latitude);

  return v3_add (v3_scale (east_axis, east), v3_scale (v3_cross (p, east_axis), north));
}

/* The surface that the landform stages modify in turn. The biome map ignores shading and stain, so they hold
 * the detail that the toon and pixel styles should discard. */
typedef struct
{
  VFloat tone, shading; /* their sum is the position on the color ramp */
  VFloat accent, stain; /* their sum is the weight of the accent color */
  VFloat height;
  VInt is_dune, is_slip_face; /* for the biome map, whose dunes are wide and regular */
} VLandscape;

/* Noise of about −1..1 that is stretched along the contour lines of STREAM, whose gradient has a length of
 * about 1. Its first octave has FREQUENCY streaks per radian, each ASPECT_RATIO times as long as wide. */
VFloat v_provinces_sample_streaks (const VProvinceSample *sample, VFloat stream, float frequency,
                                   float aspect_ratio) PER_ISA (v_provinces_sample_streaks);

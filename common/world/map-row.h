/* One row of a world's maps, and its geometry. Maps are equirectangular, twice as wide as high, and
 * generated a row at a time so that no map needs to be stored whole. +y is north, +z is longitude 0 (the
 * center of the map), and +x is 90° east. */
#pragma once

#include "simd/color.h"

/* A bit set of maps. OrrMapRow describes their contents. */
typedef enum : unsigned
{
  ORR_MAP_SURFACE = 1 << 0,
  ORR_MAP_HEIGHT = 1 << 1,
  ORR_MAP_SPECULAR = 1 << 2,
  ORR_MAP_CLOUDS = 1 << 3,
  ORR_MAP_GLOW = 1 << 4,
  ORR_MAP_BIOME = 1 << 5,
} OrrMapSet;

/* The output buffers for one row of each map. Each plane (one channel's array) holds values in 0..1, and its
 * length is the map's width rounded up to MAX_LANES. */
typedef struct
{
  float *surface[3]; /* linear albedo */
  float *height;     /* of the visible surface, so a sea is level */
  float *specular;   /* 1 on open water */
  float *clouds;     /* coverage */
  float *glow[3];    /* emission, in linear light */
  float *biome;      /* an integer: an index into OrrWorld.biomes */
  /* A range of columns that the camera never sees, which may be left unwritten. It wraps around the width. */
  int first_hidden, n_hidden;
} OrrMapRow;

constexpr int ORR_N_ROW_PLANES = 10;
static_assert (offsetof (OrrMapRow, first_hidden) == ORR_N_ROW_PLANES * sizeof (float *));

/* Whether the N_COLUMNS columns from X on all lie in ROW's hidden range. WIDTH is the map's width. */
static inline bool
orr_map_row_is_hidden (const OrrMapRow *row, int width, int x, int n_columns)
{
  return (x < row->first_hidden ? x + width : x) + n_columns <= row->first_hidden + row->n_hidden;
}

/* Declares X and iterates it from 0 to WIDTH in steps of LANES, skipping vectors whose columns are all hidden
 * in ROW. */
#define ORR_EACH_COLUMN(x, row, width)                                                                       \
  for (int x = 0; x < (width); x += LANES)                                                                   \
    if (!orr_map_row_is_hidden (row, width, x, LANES))

/* Stores COLOR at column X of a red, a green and a blue plane. */
VECTOR void
rgb_store_planes (float *const planes[3], int x, VRgb color)
{
  v_store (planes[0] + x, color.r);
  v_store (planes[1] + x, color.g);
  v_store (planes[2] + x, color.b);
}

/* A value for the biome plane: NEW_BIOME in the lanes where MASK is set, and BIOME in the others. */
VECTOR VFloat
select_biome (VFloat biome, int new_biome, VInt mask)
{
  return v_select (mask, v_splat (new_biome), biome);
}

/* The distance between heights 0 and 1 at a relief of 1, in body radii. */
constexpr float ORR_HEIGHT_RANGE = 0.04f;

/* The latitude in radians of the center of row Y, in a map that is WIDTH texels wide. Row 0 is
 * northernmost. */
static inline float
orr_get_row_latitude (int width, int y)
{
  return (float) G_PI * (0.5f - (y + 0.5f) * 2 / width);
}

/* The unit directions of the LANES texel centers from column X on, at the given latitude of a map that is
 * WIDTH texels wide. */
VECTOR V3
v_get_row_directions (int width, int x, float cos_latitude, float sin_latitude)
{
  VFloat longitude = v_get_pixel_centers (x) * (1.f / width) - 0.5f;

  return (V3) { v_sin (longitude) * cos_latitude, v_splat (sin_latitude), v_cos (longitude) * cos_latitude };
}

/* The values that all texels of one map row share. */
typedef struct
{
  int width, y;
  float latitude; /* radians */
  float cos_latitude, sin_latitude;
  float spacing; /* radians between rows */
} OrrRowGeometry;

static inline OrrRowGeometry
orr_get_row_geometry (int width, int y)
{
  float latitude = orr_get_row_latitude (width, y);

  return (OrrRowGeometry) { width, y, latitude, cosf (latitude), sinf (latitude), 2 * (float) G_PI / width };
}

/* Like v_get_row_directions(), for the row that GEOMETRY describes. */
VECTOR V3
v_get_texel_directions (const OrrRowGeometry *geometry, int x)
{
  return v_get_row_directions (geometry->width, x, geometry->cos_latitude, geometry->sin_latitude);
}

/* The height gradient: rise over run towards the east and the north. */
typedef struct
{
  VFloat east, north;
} VSlope;

/* Texels narrow towards the poles, where the difference of adjacent heights would be mostly rounding error.
 * This is the distance in columns at which two heights are at least a tenth of a row's spacing apart. */
static inline int
orr_get_slope_stride (float cos_latitude)
{
  return (int) ceilf (0.1f / cos_latitude);
}

/* The gradient at a relief of 1, from central differences of height in a map that is WIDTH texels wide.
 * EAST_DIFFERENCE spans orr_get_slope_stride() columns on each side, and NORTH_DIFFERENCE one row on each
 * side. */
VECTOR VSlope
v_compute_slopes (VFloat east_difference, VFloat north_difference, int width, float cos_latitude)
{
  float scale = ORR_HEIGHT_RANGE * width / (4 * (float) G_PI);

  return (VSlope) { east_difference * (scale / (cos_latitude * orr_get_slope_stride (cos_latitude))),
                    north_difference * scale };
}

/* Loads LANES values from column X of ROW, which repeats every WIDTH columns. X is between −WIDTH and 2
 * WIDTH. */
VECTOR VFloat
v_load_wrapped (const float *row, int x, int width)
{
  if (x >= 0 && x + LANES <= width)
    return v_load (row + x);

  VInt column = v_iota (x);
  return v_gather (row, column + ((column < 0) & width) - ((column >= width) & width));
}

/* The slopes from column X of row Y. HEIGHTS are rows Y − 1, Y and Y + 1. A row beyond a pole is not read:
 * row Y, shifted by half the WIDTH, replaces it. */
VECTOR VSlope
v_compute_row_slopes (float *const heights[3], int x, int y, int width, float cos_latitude)
{
  int stride = orr_get_slope_stride (cos_latitude);
  VFloat north = y > 0 ? v_load (heights[0] + x) : v_load_wrapped (heights[1], x + width / 2, width);
  VFloat south =
      y < width / 2 - 1 ? v_load (heights[2] + x) : v_load_wrapped (heights[1], x + width / 2, width);

  return v_compute_slopes (v_load_wrapped (heights[1], x + stride, width)
                               - v_load_wrapped (heights[1], x - stride, width),
                           north - south, width, cos_latitude);
}

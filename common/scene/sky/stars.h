/* Star fields as jittered grids with at most one star per cell: fine grids for the many faint stars, and
 * coarse grids for the few bright ones. Colors are premultiplied and sRGB-encoded, since game engines
 * composite sprites in that space. */
#pragma once

#include "shade/cel-shading.h"
#include "shade/emission.h"
#include "texture/pixel-sampler.h"

constexpr int ORR_N_STAR_RANKS = 4; /* brightness classes; rank 0 is the faintest */
constexpr int ORR_MAX_STAR_AMOUNT = 4;
/* A grid with most cells occupied would be visible as a pattern, so a greater amount uses several grids per
 * rank. */
constexpr double ORR_STAR_AMOUNT_PER_GRID = 1.4;
constexpr int ORR_MAX_STAR_GRIDS = 3 * ORR_N_STAR_RANKS;

/* The appearance of a star field. */
typedef struct
{
  double amount;     /* scales the number of stars: 1 is the default, up to ORR_MAX_STAR_AMOUNT */
  double brightness; /* 1 is the default */
  double size;       /* 1 is the smallest size that moves without flicker */
  double color;      /* saturation: 0 is white, and 1 is as photographed */
  double spikes;     /* scales the diffraction spikes */
  double twinkle;    /* the amplitude of the variation in brightness */
} OrrStarParams;

/* One tileable grid of stars of the same rank. */
typedef struct
{
  guint32 seed;
  int rank;
  int columns, rows;             /* cells per tile */
  float cell_width, cell_height; /* px */
  float influence_radius;        /* px; a star's light is 0 beyond this radius, which stays inside its cell */
  float row_shift;               /* the horizontal offset between consecutive rows, in tiles */
  float occupancy;               /* the probability that a cell has a star */
  OrrStarParams params;
  OrrStyle style;
  OrrToneRamp bright, dim; /* indexed by temperature; only the pixel style uses DIM */
} OrrStarGrid;

/* Returns the number of grids that params->amount needs, a multiple of ORR_N_STAR_RANKS. */
static inline int
orr_get_star_grid_count (const OrrStarParams *params)
{
  return ORR_N_STAR_RANKS * (int) ceil (MIN (params->amount, ORR_MAX_STAR_AMOUNT) / ORR_STAR_AMOUNT_PER_GRID);
}

/* Returns the rank of the grid at INDEX. Grids are ordered from faint to bright. */
static inline int
orr_get_star_grid_rank (const OrrStarParams *params, int index)
{
  return index * ORR_N_STAR_RANKS / orr_get_star_grid_count (params);
}

/* Returns the grid at INDEX, for a tile of WIDTH × HEIGHT pixels. */
OrrStarGrid orr_star_grid_new (int index, guint32 seed, float width, float height,
                               const OrrStarParams *params, const OrrStyleArgs *style)
    PER_ISA (orr_star_grid_new);

/* The star in the cell of each lane's pixel. */
typedef struct
{
  VUint hash;
  VInt exists;        /* a mask: 0 where the cell is empty */
  VFloat right, down; /* the offset from the star to the pixel, in tile pixels */
} VStar;

/* Returns the star of the cell that contains U, V, in tiles. */
VECTOR VStar
find_nearest_star (const OrrStarGrid *grid, VFloat u, VFloat v)
{
  VFloat y = v_fract (v) * (float) grid->rows;
  VInt row = v_truncate (y);
  /* Each row is shifted by the golden ratio of a cell, so that the empty margins of the cells do not
   * align. */
  VFloat x = v_fract (u + v_to_float (row) * grid->row_shift) * (float) grid->columns;
  VInt column = v_truncate (x);
  VUint hash = ((VUint) column + ((VUint) row << 16)) * ORR_HASH_STEP + grid->seed;

  ORR_HASH_MIX (hash);
  return (VStar) { hash, v_hash_unit (hash) < grid->occupancy,
                   (x - v_to_float (column)) * grid->cell_width - grid->influence_radius
                       - v_from_byte (hash, 0) * (grid->cell_width - 2 * grid->influence_radius),
                   (y - v_to_float (row)) * grid->cell_height - grid->influence_radius
                       - v_from_byte (hash, 1) * (grid->cell_height - 2 * grid->influence_radius) };
}

/* Returns the color of STAR at the pixel, in the grid's style; black where there is no star. PHASE is the
 * twinkle phase, in turns. */
VRgb compute_star_emission (const OrrStarGrid *grid, const VStar *star, float phase)
    PER_ISA (compute_star_emission);

/* Composites STAR over SKY. The offsets of STAR must be in screen pixels. PHASE is the twinkle phase, in
 * turns. */
VECTOR VRgba
composite_star (const OrrStarGrid *grid, VStar star, float phase, VRgba sky)
{
  star.exists &=
      v_square (star.right) + v_square (star.down) < grid->influence_radius * grid->influence_radius;
  if (!v_any (star.exists))
    return sky;

  VRgb emission = compute_star_emission (grid, &star, phase);
  VFloat alpha = rgb_max_channel (emission);
  return rgba_over ((VRgba) { emission, grid->style == ORR_STYLE_PIXEL
                                            ? v_select_or_zero (alpha > 0, v_splat (1))
                                            : alpha },
                    sky);
}

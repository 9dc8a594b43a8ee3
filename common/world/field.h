/* Fields: smooth scalar functions of direction, cached on an equirectangular grid of a fixed size. A plane is
 * the array of one field's values, and a cell is one element. Sampling a field costs a tenth of an octave of
 * noise, and gives the same values at every map size. */
#pragma once

#include "world/map-row.h"
#include "world/sphere-math.h"

constexpr int FIELD_WIDTH = 512;
constexpr int FIELD_HEIGHT = FIELD_WIDTH / 2;
constexpr int FIELD_CELLS = FIELD_WIDTH * FIELD_HEIGHT;
constexpr int FIELD_MAX_PLANES = 16;

/* Radians between adjacent cells. The grid resolves noise up to a frequency of about 0.3 / FIELD_SPACING. */
constexpr float FIELD_SPACING = 2 * (float) G_PI / FIELD_WIDTH;

/* Computes VALUES[i], the value of plane i, for a vector of unit directions. */
typedef void (*OrrFieldFunc) (gconstpointer data, V3 direction, VFloat *values);

/* Allocates N_PLANES consecutive planes of FIELD_CELLS floats in row-major order, and computes the first
 * N_COMPUTED_PLANES with FUNC on the thread pool. Free with orr_free(). Returns nullptr when out of
 * memory. */
[[nodiscard]] float *orr_fields_new (int n_planes, int n_computed_planes, OrrFieldFunc func,
                                     gconstpointer data, GError **error) PER_ISA (orr_fields_new);

/* Like orr_fields_new() at a third of the cost, for noise up to a frequency of about 10: calls FUNC for every
 * second row and column, and interpolates the others with cubic polynomials. */
[[nodiscard]] float *orr_fields_new_smooth (int n_planes, int n_computed_planes, OrrFieldFunc func,
                                            gconstpointer data, GError **error)
    PER_ISA (orr_fields_new_smooth);

/* Recomputes the first N_OUTPUTS of PLANES in place on the thread pool. On entry to FUNC, its VALUES hold the
 * first N_INPUTS planes. */
void orr_fields_update (float *planes, int n_inputs, int n_outputs, OrrFieldFunc func, gconstpointer data)
    PER_ISA (orr_fields_update);

/* Fills the planes EAST and NORTH with SCALE × the gradient of PLANE per radian, by central differences. */
void orr_field_compute_gradient (const float *plane, float scale, float *east, float *north)
    PER_ISA (orr_field_compute_gradient);

/* The area-weighted quantile, estimated from a histogram: PLANE is below the result on FRACTION of the
 * sphere. For a FRACTION of 0 or 1, the result lies outside the range of PLANE. */
float orr_field_get_quantile (const float *plane, float fraction) PER_ISA (orr_field_get_quantile);

/* Blurs PLANE in place with a radius of about 2^N_PASSES cells, which is the same angle at every latitude.
 * Overwrites SCRATCH, which is another plane. */
void orr_field_blur (float *plane, float *scratch, int n_passes) PER_ISA (orr_field_blur);

/* Loads LANES cells from column X of ROW, which is a row of a plane. X wraps around FIELD_WIDTH. */
VECTOR VFloat
v_field_load_wrapped (const float *row, int x)
{
  x &= FIELD_WIDTH - 1;
  return x + LANES <= FIELD_WIDTH ? v_load (row + x) : v_gather (row, v_iota (x) & (FIELD_WIDTH - 1));
}

/* A plane interpolated at the latitude of one map row, with wrapped cells as padding at both ends. */
typedef struct
{
  float cells[FIELD_WIDTH + 4 * MAX_LANES];
} OrrFieldRow;

/* Fills FIELD_ROWS[i] by interpolating plane i vertically, for row Y of a map that is WIDTH texels wide. */
void orr_field_interpolate_rows (const float *planes, int n_planes, int width, int y, OrrFieldRow *field_rows)
    PER_ISA (orr_field_interpolate_rows);

/* The horizontal filter taps of a vector of texels, which apply to any OrrFieldRow. */
typedef struct
{
  VFloat weights[4];
  VInt index; /* of each lane's first tap, relative to first_cell */
  int first_cell;
  bool is_contiguous; /* every index is below MAX_LANES, so a permutation can replace the gather */
} VFieldTaps;

/* Initializes the four weights of a cubic B-spline, at the fraction T between the two middle taps. Its
 * derivative is continuous, so relief shading shows no grid lines. */
#define FIELD_WEIGHTS(t)                                                                                     \
  { (1 - t) * (1 - t) * (1 - t) * (1 / 6.f), 2 / 3.f + t * t * (0.5f * t - 1),                               \
    1 / 6.f + 0.5f * t * (1 + t * (1 - t)), t * t * t * (1 / 6.f) }

/* The taps for the LANES texels from column X of a map that is WIDTH texels wide. */
VECTOR VFieldTaps
v_field_get_taps (int width, int x)
{
  /* An OrrFieldRow starts two cells west of the antimeridian. */
  VFloat position =
      v_min (v_get_pixel_centers (x) * ((float) FIELD_WIDTH / width) + 0.5f, v_splat (FIELD_WIDTH + 1));
  VInt cell = v_truncate (position);
  VFloat t = position - v_to_float (cell);

  return (VFieldTaps) { FIELD_WEIGHTS (t), cell - cell[0], cell[0], width > FIELD_WIDTH };
}

/* The field's values at the texels that TAPS was computed for, by B-spline interpolation of FIELD_ROW. */
VECTOR VFloat
v_field_sample (const OrrFieldRow *field_row, const VFieldTaps *taps)
{
  const float *cells = field_row->cells + taps->first_cell;
  VQuad quad;

  if (LANES > 4 && taps->is_contiguous)
    quad =
        (VQuad) { { (VUint) v_lookup (cells, taps->index), (VUint) v_lookup (cells + 1, taps->index),
                    (VUint) v_lookup (cells + 2, taps->index), (VUint) v_lookup (cells + 3, taps->index) } };
  else
    quad = v_gather_quad (cells, taps->index);
  return (VFloat) quad.word[0] * taps->weights[0] + (VFloat) quad.word[1] * taps->weights[1]
         + (VFloat) quad.word[2] * taps->weights[2] + (VFloat) quad.word[3] * taps->weights[3];
}

/* The value of PLANE's cell at LATITUDE and LONGITUDE, in radians. LONGITUDE wraps around. */
static inline float
orr_field_get_cell (const float *plane, float latitude, float longitude)
{
  int x = (int) floorf (longitude / FIELD_SPACING) + FIELD_WIDTH / 2,
      y = (int) (FIELD_HEIGHT / 2.f - latitude / FIELD_SPACING);

  return plane[CLAMP (y, 0, FIELD_HEIGHT - 1) * FIELD_WIDTH + (x & (FIELD_WIDTH - 1))];
}

/* The sea level that floods FRACTION of the sphere, if PLANE is the terrain's height. For a FRACTION of 0 it
 * is −9, which is so far below every value that no shore is drawn either. */
static inline float
orr_field_get_flood_level (const float *plane, double fraction)
{
  return fraction > 0 ? orr_field_get_quantile (plane, fraction) : -9;
}

/* Samples three consecutive FIELD_ROWS as the components of a vector. */
VECTOR V3
v3_field_sample (const OrrFieldRow *field_rows, const VFieldTaps *taps)
{
  return (V3) { v_field_sample (&field_rows[0], taps), v_field_sample (&field_rows[1], taps),
                v_field_sample (&field_rows[2], taps) };
}

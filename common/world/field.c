/* Computes, blurs and interpolates fields: functions of direction that are stored as planes of cells
 * (field.h). */
#include "world/field.h"
#include "core/thread-pool.h"

constexpr int ROWS_PER_TASK = 8;
constexpr int QUANTILE_BINS = 2048;
constexpr int QUANTILE_STEP = 2; /* the stride in rows and columns at which the histogram samples a plane */

/* The arguments of orr_fields_update(), for its tasks. */
typedef struct
{
  float *planes;
  int n_inputs, n_outputs;
  OrrFieldFunc func;
  gconstpointer data;
} FieldJob;

/* A thread pool task that computes ROWS_PER_TASK rows of each computed plane. DATA is a FieldJob. */
static void
compute_field_rows (int task_index, gpointer data)
{
  const FieldJob *job = data;

  for (int y = task_index * ROWS_PER_TASK; y < (task_index + 1) * ROWS_PER_TASK; y++)
    {
      OrrRowGeometry geometry = orr_get_row_geometry (FIELD_WIDTH, y);

      for (int x = 0; x < FIELD_WIDTH; x += LANES)
        {
          VFloat values[FIELD_MAX_PLANES];

          for (int i = 0; i < job->n_inputs; i++)
            values[i] = v_load (job->planes + i * FIELD_CELLS + y * FIELD_WIDTH + x);
          job->func (job->data, v_get_texel_directions (&geometry, x), values);
          for (int i = 0; i < job->n_outputs; i++)
            v_store (job->planes + i * FIELD_CELLS + y * FIELD_WIDTH + x, values[i]);
        }
    }
}

void
orr_fields_update (float *planes, int n_inputs, int n_outputs, OrrFieldFunc func, gconstpointer data)
{
  orr_parallel_for (FIELD_HEIGHT / ROWS_PER_TASK, compute_field_rows,
                    &(FieldJob){ planes, n_inputs, n_outputs, func, data });
}

float *
orr_fields_new (int n_planes, int n_computed_planes, OrrFieldFunc func, gconstpointer data, GError **error)
{
  float *planes = orr_alloc (sizeof (float) * FIELD_CELLS * n_planes, error);

  if (planes)
    orr_fields_update (planes, 0, n_computed_planes, func, data);
  return planes;
}

/* The cubic through four samples, halfway between the middle two. They are STRIDE floats apart from FIRST. */
VECTOR VFloat
interpolate_midpoint (const float *first, gsize stride)
{
  return (v_load (first + stride) + v_load (first + 2 * stride)) * (9 / 16.f)
         - (v_load (first) + v_load (first + 3 * stride)) * (1 / 16.f);
}

/* Whether row Y of a smooth field is interpolated from the two even rows on each side. */
static bool
is_interpolated_row (int y)
{
  return y % 2 == 1 && y >= 3 && y + 3 < FIELD_HEIGHT;
}

/* Computes the even columns of row Y of JOB's planes, and interpolates the odd ones. */
static void
compute_smooth_row (const FieldJob *job, int y)
{
  constexpr int N_SAMPLES = FIELD_WIDTH / 2;
  OrrRowGeometry geometry = orr_get_row_geometry (FIELD_WIDTH, y);
  float samples[FIELD_MAX_PLANES][1 + N_SAMPLES + 2]; /* with wrapped samples at both ends */

  for (int x = 0; x < N_SAMPLES; x += LANES)
    {
      V3 direction = v_get_row_directions (N_SAMPLES, x, geometry.cos_latitude, geometry.sin_latitude);
      VFloat values[FIELD_MAX_PLANES];

      /* The center of an even column is half a cell west of that of a pair of columns. */
      job->func (job->data, v3_rotate_east (direction, v_splat (-0.5f / FIELD_WIDTH)), values);
      for (int i = 0; i < job->n_outputs; i++)
        v_store (samples[i] + 1 + x, values[i]);
    }
  for (int i = 0; i < job->n_outputs; i++)
    {
      float *row = job->planes + i * FIELD_CELLS + y * FIELD_WIDTH;

      samples[i][0] = samples[i][N_SAMPLES];
      memcpy (samples[i] + 1 + N_SAMPLES, samples[i] + 1, 2 * sizeof (float));
      for (int x = 0; x < N_SAMPLES; x += LANES)
        {
          VUint even = v_load_uint (samples[i] + 1 + x),
                odd = (VUint) interpolate_midpoint (samples[i] + x, 1);

          v_store_uint (row + 2 * x, v_zip_low (even, odd));
          v_store_uint (row + 2 * x + LANES, v_zip_high (even, odd));
        }
    }
}

/* The first of two thread pool tasks that each cover ROWS_PER_TASK rows. DATA is a FieldJob. */
static void
compute_smooth_rows (int task_index, gpointer data)
{
  for (int y = task_index * ROWS_PER_TASK; y < (task_index + 1) * ROWS_PER_TASK; y++)
    if (!is_interpolated_row (y))
      compute_smooth_row (data, y);
}

/* The second task, which fills the rows that compute_smooth_rows() skips. */
static void
interpolate_smooth_rows (int task_index, gpointer data)
{
  const FieldJob *job = data;

  for (int i = 0; i < job->n_outputs; i++)
    for (int y = task_index * ROWS_PER_TASK; y < (task_index + 1) * ROWS_PER_TASK; y++)
      for (int x = 0; is_interpolated_row (y) && x < FIELD_WIDTH; x += LANES)
        {
          float *cell = job->planes + i * FIELD_CELLS + y * FIELD_WIDTH + x;

          v_store (cell, interpolate_midpoint (cell - 3 * FIELD_WIDTH, 2 * FIELD_WIDTH));
        }
}

float *
orr_fields_new_smooth (int n_planes, int n_computed_planes, OrrFieldFunc func, gconstpointer data,
                       GError **error)
{
  FieldJob job = { orr_alloc (sizeof (float) * FIELD_CELLS * n_planes, error), 0, n_computed_planes, func,
                   data };

  if (!job.planes)
    return nullptr;
  orr_parallel_for (FIELD_HEIGHT / ROWS_PER_TASK, compute_smooth_rows, &job);
  orr_parallel_for (FIELD_HEIGHT / ROWS_PER_TASK, interpolate_smooth_rows, &job);
  return job.planes;
}

void
orr_field_compute_gradient (const float *plane, float scale, float *east, float *north)
{
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      const float *row = plane + y * FIELD_WIDTH;
      const float *above = row - (y > 0) * FIELD_WIDTH, *below = row + (y < FIELD_HEIGHT - 1) * FIELD_WIDTH;
      float north_scale = scale / (2 * FIELD_SPACING),
            east_scale = north_scale / cosf (orr_get_row_latitude (FIELD_WIDTH, y));

      for (int x = 0; x < FIELD_WIDTH; x += LANES)
        {
          v_store (east + y * FIELD_WIDTH + x,
                   (v_field_load_wrapped (row, x + 1) - v_field_load_wrapped (row, x - 1)) * east_scale);
          v_store (north + y * FIELD_WIDTH + x, (v_load (above + x) - v_load (below + x)) * north_scale);
        }
    }
}

float
orr_field_get_quantile (const float *plane, float fraction)
{
  float histogram[QUANTILE_BINS + 1] = {}, min = plane[0], max = plane[0], total_area = 0;

  for (int y = 0; y < FIELD_HEIGHT; y += QUANTILE_STEP)
    for (int x = 0; x < FIELD_WIDTH; x += QUANTILE_STEP)
      {
        min = MIN (min, plane[y * FIELD_WIDTH + x]);
        max = MAX (max, plane[y * FIELD_WIDTH + x]);
      }

  float range = MAX (max - min, 1e-6f), bins_per_unit = QUANTILE_BINS / range;
  if (fraction <= 0 || fraction >= 1)
    return fraction <= 0 ? min - range / 4 : max + range / 4;
  for (int y = 0; y < FIELD_HEIGHT; y += QUANTILE_STEP)
    {
      float area = cosf (orr_get_row_latitude (FIELD_WIDTH, y));

      for (int x = 0; x < FIELD_WIDTH; x += QUANTILE_STEP)
        histogram[(int) ((plane[y * FIELD_WIDTH + x] - min) * bins_per_unit)] += area;
      total_area += area * FIELD_WIDTH / QUANTILE_STEP;
    }

  int bin = 0;
  for (float remaining_area = fraction * total_area; bin < QUANTILE_BINS && remaining_area > histogram[bin];
       bin++)
    remaining_area -= histogram[bin];
  return min + (bin + 0.5f) / bins_per_unit;
}

/* Returns a mask such that mask ^ x is the index of cell (x, Y). A row beyond a pole is reflected, and
 * shifted by half the width. */
static int
get_row_mask (int y)
{
  int reflected_y = y < 0 ? -1 - y : y >= FIELD_HEIGHT ? 2 * FIELD_HEIGHT - 1 - y : y;

  return reflected_y * FIELD_WIDTH + (reflected_y == y ? 0 : FIELD_WIDTH / 2);
}

void
orr_field_blur (float *plane, float *scratch, int n_passes)
{
  for (int offset = 1; offset < 1 << n_passes; offset *= 2)
    {
      for (int y = 0; y < FIELD_HEIGHT; y++)
        {
          const float *row = plane + y * FIELD_WIDTH;
          int column_offset =
              MIN (offset / cosf (orr_get_row_latitude (FIELD_WIDTH, y)) + 0.5f, FIELD_WIDTH / 4.f);

          for (int x = 0; x < FIELD_WIDTH; x += LANES)
            v_store (scratch + y * FIELD_WIDTH + x, (v_field_load_wrapped (row, x - column_offset)
                                                     + v_field_load_wrapped (row, x + column_offset))
                                                            * 0.25f
                                                        + v_load (row + x) * 0.5f);
        }
      for (int y = 0; y < FIELD_HEIGHT; y++)
        for (int x = 0, above = get_row_mask (y - offset), below = get_row_mask (y + offset); x < FIELD_WIDTH;
             x += LANES)
          v_store (plane + y * FIELD_WIDTH + x,
                   (v_load (scratch + (above ^ x)) + v_load (scratch + (below ^ x))) * 0.25f
                       + v_load (scratch + y * FIELD_WIDTH + x) * 0.5f);
    }
}

void
orr_field_interpolate_rows (const float *planes, int n_planes, int width, int y, OrrFieldRow *field_rows)
{
  float position = (y + 0.5f) * FIELD_WIDTH / width - 0.5f, t = position - floorf (position),
        weights[4] = FIELD_WEIGHTS (t);
  int masks[4];

  for (int tap = 0; tap < 4; tap++)
    masks[tap] = get_row_mask ((int) floorf (position) - 1 + tap);
  for (int i = 0; i < n_planes; i++, planes += FIELD_CELLS)
    {
      float *cells = field_rows[i].cells;

      for (int x = 0; x < FIELD_WIDTH; x += LANES)
        {
          VFloat sum = {};

          for (int tap = 0; tap < 4; tap++)
            sum += v_load (planes + (masks[tap] ^ x)) * weights[tap];
          v_store (cells + 2 + x, sum);
        }
      memcpy (cells, cells + FIELD_WIDTH, 2 * sizeof (float));
      memcpy (cells + 2 + FIELD_WIDTH, cells + 2, 2 * MAX_LANES * sizeof (float));
    }
}

#include "render/shaders/stylized/watershed.h"
#include "core/thread-pool.h"

constexpr int MAX_GRID_WIDTH = 256;
constexpr int N_LEVELS = 1024;

/* An orr_parallel_for() task: initializes row Y of DATA, a OrrWatershed. */
static void
sample_grid_row (int y, gpointer data)
{
  const OrrWatershed *grid = data;
  int source_width = grid->field->textures->width;
  float scale = (float) source_width / grid->width, cell_size = orr_get_texel_angle (grid->width);
  float area = cell_size * cell_size * cosf (orr_get_row_latitude (grid->width, y));
  g_autofree float *row = g_malloc0 (4 * source_width * sizeof *row + ORR_ALLOC_PADDING);

  orr_blurred_field_evaluate_row (grid->field, (y + 0.5f) * scale - 0.5f, row, row + source_width);
  for (int x = 0; x < grid->width; x++)
    grid->cells[y * grid->width + x] = (OrrWatershedCell){ row[(int) ((x + 0.5f) * scale)], -1, area };
}

void
orr_watershed_init (OrrWatershed *grid, const OrrBlurredField *field)
{
  int width = MIN (field->textures->width, MAX_GRID_WIDTH);

  *grid = (OrrWatershed){ field, g_new (OrrWatershedCell, width * (width / 2)), width };
  orr_parallel_for (width / 2, sample_grid_row, grid);
}

/* Replaces each of VALUES, in a grid of WIDTH columns, by the negated maximum within RADIUS cells. Applied
 * twice, this is a morphological closing. SCRATCH holds a grid and two rows. */
static void
dilate_and_negate (float *values, int width, int radius, float *scratch)
{
  float *wrapped_row = scratch + width * (width / 2);

  for (int y = 0; y < width / 2; y++)
    {
      int column_radius = MIN (lroundf (radius / cosf (orr_get_row_latitude (width, y))), width / 8);

      for (int x = 0; x < width + 2 * column_radius; x++)
        wrapped_row[x] = values[y * width + (x + width - column_radius) % width];
      for (int x = 0; x < width; x += LANES)
        {
          VFloat maximum = v_load (wrapped_row + x);

          for (int i = 1; i <= 2 * column_radius; i++)
            maximum = v_max (maximum, v_load (wrapped_row + x + i));
          v_store (scratch + y * width + x, maximum);
        }
    }
  for (int y = 0; y < width / 2; y++)
    for (int x = 0; x < width; x += LANES)
      {
        VFloat maximum = v_load (scratch + y * width + x);

        for (int row = MAX (y - radius, 0); row <= MIN (y + radius, width / 2 - 1); row++)
          maximum = v_max (maximum, v_load (scratch + row * width + x));
        v_store (values + y * width + x, -maximum);
      }
}

float
orr_watershed_extract_valleys (OrrWatershed *grid, float radius)
{
  int n_cells = grid->width * (grid->width / 2),
      cell_radius = MAX (lroundf (radius / orr_get_texel_angle (grid->width)), 1);
  float sum = 0;
  g_autofree float *closing = g_new (float, 2 * (n_cells + grid->width));

  for (int i = 0; i < n_cells; i++)
    closing[i] = grid->cells[i].value;
  for (int pass = 0; pass < 2; pass++)
    dilate_and_negate (closing, grid->width, cell_radius, closing + n_cells);
  for (int i = 0; i < n_cells; i++)
    sum += grid->cells[i].value = closing[i] - grid->cells[i].value;
  return sum / n_cells;
}

static int
find_basin (OrrWatershedCell *cells, int index)
{
  while (cells[index].parent != index)
    index = cells[index].parent = cells[cells[index].parent].parent;
  return index;
}

/* Adds the cell INDEX to the basin of its lowest flooded neighbor, and merges that with the other adjacent
 * basins if either is below MIN_AREA. */
static void
flood_cell (const OrrWatershed *grid, int index, float min_area)
{
  OrrWatershedCell *cells = grid->cells;
  int neighbors[N_GRID_DIRECTIONS], n_neighbors = 0, lowest = index;

  for (GridDirection direction = 0; direction < N_GRID_DIRECTIONS; direction++)
    {
      int neighbor = orr_get_grid_neighbor (grid->width, index, direction);

      if (cells[neighbor].parent < 0)
        continue;
      neighbors[n_neighbors++] = neighbor;
      if (lowest == index || cells[neighbor].value < cells[lowest].value)
        lowest = neighbor;
    }
  if (n_neighbors == 0)
    {
      cells[index].parent = index;
      return;
    }

  int basin = cells[index].parent = find_basin (cells, lowest);
  cells[basin].area += cells[index].area;
  for (int i = 0; i < n_neighbors; i++)
    {
      int other = find_basin (cells, neighbors[i]);

      if (other != basin && MIN (cells[other].area, cells[basin].area) < min_area)
        {
          cells[other].parent = basin;
          cells[basin].area += cells[other].area;
        }
    }
}

void
orr_watershed_flood (OrrWatershed *grid, float min_area)
{
  int n_cells = grid->width * (grid->width / 2), heads[N_LEVELS];
  g_autofree int *next = g_new (int, n_cells);

  /* A bucket sort, since cells are flooded in the order of their values. */
  memset (heads, -1, sizeof heads);
  for (int i = 0; i < n_cells; i++)
    {
      int level = sqrtf (CLAMP (grid->cells[i].value, 0, 1)) * (N_LEVELS - 1);

      next[i] = heads[level];
      heads[level] = i;
    }
  for (int level = 0; level < N_LEVELS; level++)
    for (int i = heads[level]; i >= 0; i = next[i])
      flood_cell (grid, i, min_area);
  for (int i = 0; i < n_cells; i++)
    grid->cells[i].parent = find_basin (grid->cells, i);
}

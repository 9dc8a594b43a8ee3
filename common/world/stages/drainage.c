/* A priority flood (Barnes, Lehman and Mulla, 2014): cells are visited from the sea in order of elevation,
 * and each drains into its receiver, the cell from which it was reached. */
#include "world/stages/drainage.h"

constexpr int N_LEVELS = 2048; /* a level is a quantized elevation, and has one bucket in the queue */
constexpr int NONE = -1;       /* in place of a cell index */
constexpr int LEVELS_PER_ELEVATION = 3000;
constexpr int LEVEL_JITTER = 14; /* prevents rivers on smooth slopes from following the grid's axes */
constexpr float MAX_RUNOFF = 1.08f;
constexpr float MIN_DROP = 4e-5f;    /* in elevation, from a cell to its receiver */
constexpr float VALLEY_DEPTH = 0.6f; /* a fraction of the elevation */

/* A bucket priority queue of cells, with a linked list for each quantized elevation. */
typedef struct
{
  gint32 heads[N_LEVELS];
  gint32 *next;  /* for each cell, its successor in the list; before it is queued, its level */
  int min_level; /* all buckets below this level are empty */
} DrainageQueue;

/* Queues CELL at the level that QUEUE->next[CELL] holds, and overwrites that element with the link. */
static inline void
push_cell (DrainageQueue *queue, int cell)
{
  int level = queue->next[cell];

  queue->next[cell] = queue->heads[level];
  queue->heads[level] = cell;
  queue->min_level = MIN (queue->min_level, level);
}

/* Removes and returns a cell of the lowest level, or NONE if QUEUE is empty. */
static inline int
pop_lowest_cell (DrainageQueue *queue)
{
  while (queue->min_level < N_LEVELS && queue->heads[queue->min_level] == NONE)
    queue->min_level++;
  if (queue->min_level >= N_LEVELS)
    return NONE;

  int cell = queue->heads[queue->min_level];
  queue->heads[queue->min_level] = queue->next[cell];
  return cell;
}

/* Makes CELL the receiver of its unvisited neighbors, appends them to DRAINAGE->order, and queues them. */
static inline void
enqueue_neighbors (OrrDrainage *drainage, DrainageQueue *queue, int cell)
{
  int x = cell % FIELD_WIDTH, y = cell / FIELD_WIDTH;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, FIELD_HEIGHT - 1); row++)
    for (int column = x - 1; column <= x + 1; column++)
      {
        int neighbor = row * FIELD_WIDTH + (column & (FIELD_WIDTH - 1));

        if (drainage->receiver[neighbor] != NONE)
          continue;
        drainage->receiver[neighbor] = cell;
        drainage->order[drainage->n_land_cells++] = neighbor;
        push_cell (queue, neighbor);
      }
}

/* Fills DRAINAGE's receiver and order by flooding LAND from the sea cells that border it. Overwrites
 * DRAINAGE->flow, which serves as the queue's storage. */
static void
compute_receivers (OrrDrainage *drainage, const float *land, float jitter, guint32 seed)
{
  const float *coast_level = land + LAND_COAST_LEVEL * FIELD_CELLS,
              *elevation = land + LAND_ELEVATION * FIELD_CELLS;
  DrainageQueue queue = { .next = (gint32 *) drainage->flow };

  memset (queue.heads, NONE, sizeof queue.heads);
  for (int cell = 0; cell < FIELD_CELLS; cell += LANES)
    {
      VInt cells = v_iota (cell);
      VFloat base_level = v_load (elevation + cell) * LEVELS_PER_ELEVATION;
      VFloat level =
          base_level
          + v_hash_unit (v_hash (v_splat_uint (seed), cells)) * (LEVEL_JITTER + base_level * jitter);

      v_store_uint (queue.next + cell, (VUint) v_truncate (v_clamp (level, 0, N_LEVELS - 1)));
      v_store_uint (drainage->receiver + cell, (VUint) (cells | (v_load (coast_level + cell) > 0)));
    }
  for (int y = 1; y < FIELD_HEIGHT - 1; y++)
    for (int x = 0; x < FIELD_WIDTH; x += LANES)
      {
        const float *row = coast_level + y * FIELD_WIDTH;
        VFloat max_neighbor =
            v_max (v_max (v_load (row + x - FIELD_WIDTH), v_load (row + x + FIELD_WIDTH)),
                   v_max (v_field_load_wrapped (row, x - 1), v_field_load_wrapped (row, x + 1)));
        VInt is_offshore = (max_neighbor > 0) & (v_load (row + x) <= 0);

        for (int lane = 0; v_any (is_offshore) && lane < LANES; lane++)
          if (is_offshore[lane])
            enqueue_neighbors (drainage, &queue, y * FIELD_WIDTH + x + lane);
      }
  for (int cell; (cell = pop_lowest_cell (&queue)) != NONE;)
    enqueue_neighbors (drainage, &queue, cell);
}

/* Sets each cell's flow to its own runoff plus that of all cells upstream. PRECIPITATION may be nullptr. */
static void
accumulate_flow (OrrDrainage *drainage, const float *precipitation, float min_runoff)
{
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      float area = orr_get_row_geometry (FIELD_WIDTH, y).cos_latitude;

      for (int cell = y * FIELD_WIDTH; cell < (y + 1) * FIELD_WIDTH; cell += LANES)
        v_store (
            drainage->flow + cell,
            area
                * (precipitation
                       ? min_runoff + v_saturate (v_load (precipitation + cell)) * (MAX_RUNOFF - min_runoff)
                       : v_splat (0.5f)));
    }
  for (int i = drainage->n_land_cells - 1; i >= 0; i--)
    drainage->flow[drainage->receiver[drainage->order[i]]] += drainage->flow[drainage->order[i]];
}

/* Sets LAND_VALLEY from each cell's flow and lowers LAND_ELEVATION accordingly. */
static void
carve_valleys (const OrrDrainage *drainage, float *land)
{
  float *elevation = land + LAND_ELEVATION * FIELD_CELLS;

  for (int cell = 0; cell < FIELD_CELLS; cell += LANES)
    {
      VFloat valley = v_saturate (v_log2 (1 + v_load (drainage->flow + cell)) * 0.15f - 0.06f);

      v_store (land + LAND_VALLEY * FIELD_CELLS + cell, valley);
      v_store (elevation + cell, v_load (elevation + cell) * (1 - VALLEY_DEPTH * valley));
    }
}

void
orr_drainage_fill_depressions (const OrrDrainage *drainage, float *elevation)
{
  for (int i = 0; i < drainage->n_land_cells; i++)
    {
      int cell = drainage->order[i];

      elevation[cell] = MAX (elevation[cell], elevation[drainage->receiver[cell]] + MIN_DROP);
    }
}

bool
orr_drainage_route (OrrDrainage *drainage, const float *land, const float *precipitation,
                    OrrRoutingOptions options, guint32 seed, GError **error)
{
  *drainage = (OrrDrainage){ .order = orr_alloc (3 * sizeof (gint32) * FIELD_CELLS, error) };
  if (!drainage->order)
    return false;
  drainage->receiver = drainage->order + FIELD_CELLS;
  drainage->flow = (float *) (drainage->receiver + FIELD_CELLS);
  compute_receivers (drainage, land, options.jitter, seed);
  accumulate_flow (drainage, precipitation, options.min_runoff);
  return true;
}

bool
orr_drainage_init (OrrDrainage *drainage, float *land, const float *precipitation, guint32 seed,
                   GError **error)
{
  if (!orr_drainage_route (drainage, land, precipitation, (OrrRoutingOptions){ .min_runoff = 0.08f }, seed,
                           error))
    return false;
  carve_valleys (drainage, land);
  orr_drainage_fill_depressions (drainage, land + LAND_ELEVATION * FIELD_CELLS);
  return true;
}

void
orr_drainage_clear (OrrDrainage *drainage)
{
  g_clear_pointer (&drainage->order, orr_free);
}

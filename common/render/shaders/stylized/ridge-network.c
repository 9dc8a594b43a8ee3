#include "render/shaders/stylized/ridge-network.h"
#include "simd/geometry.h"

constexpr int N_STRENGTH_BINS = 512;
constexpr float VERTEX_SPACING = 0.62f; /* cells; the mean over directions and latitudes */
constexpr int N_SPUR_PASSES = 3;        /* each shortens every loose end by a link */
constexpr int N_SMOOTHING_PASSES = 4;
/* Cells that smoothing may move a vertex by, plus the length of a link. */
constexpr float MAX_LINK_DISTANCE = 2.5f;
/* Fractions of the typical strength: a line has its minimum width at the first, and has ended at the second.
 */
constexpr float WEAK_STRENGTH = 0.3f;
constexpr float MIN_STRENGTH = 0.14f;
constexpr float MAX_WIDTH_RATIO = 1.6f; /* to the typical width */

/* Links NETWORK's vertices along the borders between GRID's basins, and sets the linked ones' other members.
 */
static void
link_vertices (OrrRidgeNetwork *network, const OrrWatershed *grid)
{
  int width = grid->width;

  for (int i = 0; i < width * (width / 2 - 1); i++)
    {
      int east = orr_get_grid_neighbor (width, i, GRID_EAST);
      /* Clockwise from the north-east, so that each link lies between two consecutive cells. */
      int corners[N_GRID_DIRECTIONS] = { east, east + width, i + width, i }, y = i / width;
      OrrRidgeVertex *vertex = &network->vertices[i];

      for (GridDirection direction = 0; direction < N_GRID_DIRECTIONS; direction++)
        {
          vertex->links |= (grid->cells[corners[direction]].parent
                            != grid->cells[corners[(direction + 1) % N_GRID_DIRECTIONS]].parent)
                           << direction;
          vertex->strength = MAX (vertex->strength, grid->cells[corners[direction]].value);
        }
      if (y == width / 2 - 2)
        vertex->links &= ~(1 << GRID_SOUTH);
      if (vertex->links)
        vertex->position =
            orr_vec3_from_lon_lat ((i % width + 1) * 360. / width - 180, 90 - (y + 1) * 360. / width);
    }
}

/* Replaces each linked vertex's position and strength by the mean over itself and its neighbors. */
static void
smooth_vertices (OrrRidgeNetwork *network)
{
  for (int i = 0; i < network->width * (network->width / 2); i++)
    {
      OrrRidgeVertex *vertex = &network->vertices[i], sum = *vertex;
      int count = 1;

      if (!vertex->links)
        continue;
      for (GridDirection direction = 0; direction < N_GRID_DIRECTIONS; direction++)
        if (vertex->links >> direction & 1)
          {
            const OrrRidgeVertex *other =
                &network->vertices[orr_get_grid_neighbor (network->width, i, direction)];

            sum.position = (OrrVec3){ sum.position.x + other->position.x, sum.position.y + other->position.y,
                                      sum.position.z + other->position.z };
            sum.strength += other->strength;
            count++;
          }
      vertex->position = orr_vec3_normalize (sum.position);
      vertex->strength = sum.strength / count;
    }
}

/* Sets NETWORK's typical_strength and ridge_fraction. */
static void
measure_ridges (OrrRidgeNetwork *network)
{
  const OrrRidgeVertex *end = network->vertices + network->width * (network->width / 2);
  float sum = 0, squared_sum = 0;
  int n_linked = 0, n_strong = 0;

  for (const OrrRidgeVertex *vertex = network->vertices; vertex < end; vertex++)
    if (vertex->links)
      {
        sum += vertex->strength;
        squared_sum += vertex->strength * vertex->strength;
        n_linked++;
      }
  network->typical_strength = MAX (squared_sum / MAX (sum, 1e-6f), 1e-3f);
  for (const OrrRidgeVertex *vertex = network->vertices; vertex < end; vertex++)
    n_strong += vertex->links && vertex->strength > WEAK_STRENGTH * network->typical_strength;
  network->ridge_fraction = (float) n_strong / MAX (n_linked, 1);
}

void
orr_ridge_network_init (OrrRidgeNetwork *network, OrrWatershed *grid, float min_basin_area)
{
  *network = (OrrRidgeNetwork){ g_new0 (OrrRidgeVertex, grid->width * (grid->width / 2)), grid->width };
  orr_watershed_flood (grid, min_basin_area);
  link_vertices (network, grid);
  for (int pass = 0; pass < N_SMOOTHING_PASSES; pass++)
    smooth_vertices (network);
  measure_ridges (network);
}

static int
count_links (const OrrRidgeVertex *vertex)
{
  return __builtin_popcount (vertex->links);
}

/* Disconnects the vertex INDEX from its neighbors. */
static void
unlink_vertex (OrrRidgeNetwork *network, int index)
{
  for (GridDirection direction = 0; direction < N_GRID_DIRECTIONS; direction++)
    if (network->vertices[index].links >> direction & 1)
      network->vertices[orr_get_grid_neighbor (network->width, index, direction)].links &=
          ~(1 << (direction + 2) % N_GRID_DIRECTIONS);
  network->vertices[index].links = 0;
}

/* Fills QUEUE with the vertices that are connected to START, marks them in IS_VISITED, and returns their
 * number. */
static int
collect_component (const OrrRidgeNetwork *network, int start, int *queue, bool *is_visited)
{
  int n_queued = 1;

  queue[0] = start;
  is_visited[start] = true;
  for (int i = 0; i < n_queued; i++)
    for (GridDirection direction = 0; direction < N_GRID_DIRECTIONS; direction++)
      {
        int neighbor = orr_get_grid_neighbor (network->width, queue[i], direction);

        if ((network->vertices[queue[i]].links >> direction & 1) && !is_visited[neighbor])
          is_visited[queue[n_queued++] = neighbor] = true;
      }
  return n_queued;
}

/* Returns the chord, in radii, from the last to the farthest of the N_INDICES vertices in INDICES. */
static float
measure_extent (const OrrRidgeNetwork *network, const int *indices, int n_indices)
{
  OrrVec3 origin = network->vertices[indices[n_indices - 1]].position;
  float min_cosine = 1;

  for (int i = 0; i < n_indices; i++)
    min_cosine = MIN (min_cosine, orr_vec3_dot (origin, network->vertices[indices[i]].position));
  return sqrtf (2 - 2 * min_cosine);
}

void
orr_ridge_network_prune (OrrRidgeNetwork *network, float min_strength, float min_extent)
{
  int n_vertices = network->width * (network->width / 2);
  g_autofree int *component = g_new (int, n_vertices);
  g_autofree bool *is_visited = g_new0 (bool, n_vertices);

  for (int i = 0; i < n_vertices; i++)
    if (network->vertices[i].links && network->vertices[i].strength < min_strength)
      unlink_vertex (network, i);
  for (int pass = 0; pass < N_SPUR_PASSES; pass++)
    {
      int n_ends = 0;

      for (int i = 0; i < n_vertices; i++)
        if (count_links (&network->vertices[i]) == 1)
          component[n_ends++] = i;
      for (int i = 0; i < n_ends; i++)
        unlink_vertex (network, component[i]);
    }
  for (int i = 0; i < n_vertices; i++)
    if (network->vertices[i].links && !is_visited[i])
      {
        int size = collect_component (network, i, component, is_visited);

        if (measure_extent (network, component, size) < min_extent)
          for (int j = 0; j < size; j++)
            network->vertices[component[j]].links = 0;
      }
  for (int i = 0; i < n_vertices; i++)
    if (count_links (&network->vertices[i]) == 1)
      network->vertices[i].strength = 0;
  smooth_vertices (network);
  measure_ridges (network);
}

float
orr_ridge_network_find_threshold (const OrrRidgeNetwork *network, float length)
{
  int histogram[N_STRENGTH_BINS] = {}, bin = N_STRENGTH_BINS;

  for (int i = 0; i < network->width * (network->width / 2); i++)
    if (network->vertices[i].links)
      histogram[(int) (CLAMP (network->vertices[i].strength, 0, 1) * (N_STRENGTH_BINS - 1))]++;
  while (bin > 0 && length > 0)
    length -= histogram[--bin] * VERTEX_SPACING * orr_get_texel_angle (network->width);
  return (float) bin / (N_STRENGTH_BINS - 1);
}

void
orr_ridge_network_clear (OrrRidgeNetwork *network)
{
  g_clear_pointer (&network->vertices, g_free);
}

void
orr_ridge_network_set_widths (OrrRidgeNetwork *network, float min_half_width, float typical_half_width,
                              float falloff, float edge_value)
{
  network->edge_value = edge_value;
  network->falloff = falloff;
  network->max_half_width = MAX_WIDTH_RATIO * typical_half_width;
  for (int i = 0; i < network->width * (network->width / 2); i++)
    {
      float strength = network->vertices[i].strength / network->typical_strength;
      float half_width = strength < WEAK_STRENGTH
                             ? min_half_width * (strength - MIN_STRENGTH) / (WEAK_STRENGTH - MIN_STRENGTH)
                             : orr_mix (min_half_width, typical_half_width,
                                        (strength - WEAK_STRENGTH) / (1 - WEAK_STRENGTH));

      network->vertices[i].half_width = MIN (half_width, network->max_half_width);
    }
}

/* The unit directions of a row's texels. */
typedef struct
{
  const float *x, *z;
  float y;
} RowDirections;

/* Raises the LANES values of ROW from column X on to the field of the line from START to END. */
VECTOR void
draw_link (const OrrRidgeNetwork *network, const OrrRidgeVertex *start, const OrrRidgeVertex *end,
           const RowDirections *directions, int x, float *row)
{
  V3 origin = v3_splat (start->position), axis = v3_subtract (v3_splat (end->position), origin);
  V3 offset = v3_subtract (
      (V3){ v_load (directions->x + x), v_splat (directions->y), v_load (directions->z + x) }, origin);
  VFloat t = v_saturate (v3_dot (offset, axis) / (v3_dot (axis, axis) + 1e-12f));

  offset = v3_subtract (offset, v3_scale (axis, t));

  VFloat distance =
      start->half_width + (end->half_width - start->half_width) * t - v_sqrt (v3_dot (offset, offset));
  v_store (row + x, v_max (v_load (row + x),
                           network->edge_value + distance * (network->edge_value / network->falloff)));
}

void
orr_draw_ridge_row (gconstpointer data, float latitude, float *row, int width, float *scratch)
{
  const OrrRidgeNetwork *network = data;
  float cell_size = orr_get_texel_angle (network->width), cos_latitude = cosf (latitude);
  float reach = network->max_half_width + network->falloff + MAX_LINK_DISTANCE * cell_size;
  float center_row = ((float) G_PI_2 - latitude) / cell_size - 1;
  int first_row = MAX (ceilf (center_row - reach / cell_size), 0),
      last_row = MIN ((int) (center_row + reach / cell_size), network->width / 2 - 2);
  int column_extent =
      MIN ((int) (reach / (orr_get_texel_angle (width) * MAX (cos_latitude, 1e-3f))), width / 2);
  RowDirections directions = { scratch, scratch + width, sinf (latitude) };

  for (int x = 0; x < width; x += LANES)
    {
      V3 direction = v_get_row_directions (width, x, cos_latitude, directions.y);

      v_store (scratch + x, direction.x);
      v_store (scratch + width + x, direction.z);
    }
  for (int i = first_row * network->width; i < (last_row + 1) * network->width; i++)
    for (GridDirection direction = GRID_EAST; direction <= GRID_SOUTH; direction++)
      if (network->vertices[i].links >> direction & 1)
        {
          const OrrRidgeVertex *start = &network->vertices[i],
                               *end =
                                   &network->vertices[orr_get_grid_neighbor (network->width, i, direction)];
          int center = width + (i % network->width + 1) * width / network->width;

          if (MAX (start->half_width, end->half_width) <= 0
              || fabsf (start->position.y - directions.y)
                     > MAX (start->half_width, end->half_width) + network->falloff + cell_size)
            continue;
          /* Whole blocks of MAX_LANES, so that every instruction set draws the same columns. */
          for (int x = (center - column_extent) / MAX_LANES * MAX_LANES;
               x < ((center + column_extent) / MAX_LANES + 1) * MAX_LANES; x += LANES)
            draw_link (network, start, end, &directions, x % width, row);
        }
}

#include "render/hit-buffer.h"

constexpr int PIXELS_PER_CELL = ORR_CELL_SIZE * ORR_CELL_SIZE;
/* In body radii. Across a wider cell, the shortest waves of an ellipsoid are not linear. */
constexpr float MAX_CELL_WIDTH = 0.02f;
/* The distances from the silhouette, in pixels, that all nodes of an interpolated cell exceed. A corner of
 * the silhouette can pass between two nodes outside it. */
constexpr float MIN_INTERIOR_DISTANCE = 1.5f;
constexpr float MIN_EXTERIOR_DISTANCE = 3;
/* On a smooth surface, a chord is perpendicular to the mean of its ends' normals. This is the largest
 * component along that mean, in pixels; more indicates an occluding contour between the ends. */
constexpr float MAX_CHORD_ERROR = 0.15f;
/* The looser limits within which an interpolated depth is close enough for OrrShapeClass.refine_hit. */
constexpr float MAX_REFINED_CHORD_ERROR = 0.4f;
constexpr float MAX_REFINED_NORMAL_CHANGE = 0.32f;
/* The largest distance from a pixel's center to the nearest node is 2.12 pixels. */
constexpr float MAX_NODE_DISTANCE = 2.5f;

typedef enum : int
{
  CELL_TRACED,
  CELL_INTERIOR, /* interpolated, inside the silhouette */
  CELL_REFINED,  /* like CELL_INTERIOR, but too curved for interpolation alone */
  CELL_EXTERIOR, /* interpolated, outside the silhouette */
  CELL_FAR,      /* beyond the margin of OrrShapeClass.intersect */
} CellKind;

/* The rows of nodes above and below a row of cells. */
typedef struct
{
  const OrrNodeRow *upper, *lower;
} CellRow;

bool
orr_hit_buffer_supports_scene (const OrrScene *scene)
{
  return !scene->body.volume && !orr_shape_is_sphere (&scene->body.shape)
         && ORR_CELL_SIZE * scene->camera.pixel_size <= MAX_CELL_WIDTH;
}

/* The first pixel of the cell that contains the pixel COORDINATE, which may be negative. */
static inline int
align_to_cell (int coordinate)
{
  return coordinate & -ORR_CELL_SIZE;
}

void
orr_hit_buffer_init (OrrHitBuffer *buffer, const OrrScene *scene, const OrrBodyState *state, int x,
                     int n_columns)
{
  buffer->scene = scene;
  buffer->shape = &state->shape;
  buffer->x = align_to_cell (x);
  buffer->n_cells = orr_divide_up (x + n_columns - buffer->x, ORR_CELL_SIZE);
  buffer->is_filled = false;
  /* The last vector of a row reads beyond its cells and nodes. */
  for (int plane = 0; plane < ORR_N_HIT_PLANES; plane++)
    for (int row = 0; row < ORR_CELL_SIZE; row++)
      v_store (buffer->planes[plane][row] + buffer->n_cells * ORR_CELL_SIZE,
               v_splat (plane == ORR_HIT_SILHOUETTE_DISTANCE ? ORR_FAR_DISTANCE : 1));
  for (int plane = 0; plane < ORR_N_NODE_PLANES; plane++)
    for (int row = 0; row < 2; row++)
      v_store (buffer->node_rows[row].planes[plane] + buffer->n_cells + 1, v_splat (0));
}

VECTOR V3
unpack_normal (const VFloat *values)
{
  return (V3){ values[ORR_HIT_NORMAL_X], values[ORR_HIT_NORMAL_Y], values[ORR_HIT_NORMAL_Z] };
}

/* Sets the first ORR_N_HIT_PLANES of VALUES from HIT. */
VECTOR void
pack_hit (const VHit *hit, VFloat *values)
{
  values[ORR_HIT_DEPTH] = hit->position.z;
  values[ORR_HIT_NORMAL_X] = hit->normal.x;
  values[ORR_HIT_NORMAL_Y] = hit->normal.y;
  values[ORR_HIT_NORMAL_Z] = hit->normal.z;
  values[ORR_HIT_SILHOUETTE_DISTANCE] = hit->silhouette_distance;
}

/* The inverse of pack_hit(), for BUFFER's view rays through X, Y. */
VECTOR VHit
unpack_hit (const OrrHitBuffer *buffer, const VFloat *values, VFloat x, VFloat y)
{
  VFloat distance = values[ORR_HIT_SILHOUETTE_DISTANCE];

  return (VHit){ { x, y, values[ORR_HIT_DEPTH] },
                 unpack_normal (values),
                 distance,
                 v_get_silhouette_coverage (distance, buffer->scene->camera.pixel_size) };
}

/* Traces the view rays through X, Y, and sets the first ORR_N_HIT_PLANES of VALUES. MARGIN is that of
 * OrrShapeClass.intersect. */
VECTOR void
trace_rays (const OrrHitBuffer *buffer, VFloat x, VFloat y, float margin, VFloat *values)
{
  VHit hit;

  buffer->shape->klass->intersect (buffer->shape, x, y, buffer->scene->camera.pixel_size, margin, &hit);
  pack_hit (&hit, values);
}

/* The silhouette distance of nodes, in body radii, beyond which no pixel between them is within the body's
 * margin. */
static inline float
get_far_node_distance (const OrrScene *scene)
{
  return orr_body_get_margin (&scene->body) + MAX_NODE_DISTANCE * scene->camera.pixel_size;
}

/* The nodes at the upper edge of the pixel row Y. */
static inline OrrNodeRow *
get_node_row (OrrHitBuffer *buffer, int y)
{
  return &buffer->node_rows[y / ORR_CELL_SIZE & 1];
}

/* Traces the nodes at the upper edge of the pixel row Y. */
static void
trace_nodes (OrrHitBuffer *buffer, int y)
{
  const OrrCamera *camera = &buffer->scene->camera;
  OrrNodeRow *nodes = get_node_row (buffer, y);
  VFloat view_y = camera_to_view_y (camera, v_splat (y));

  for (int i = 0; i <= buffer->n_cells; i += LANES)
    {
      VFloat view_x = camera_to_view_x (camera, v_to_float (buffer->x + v_iota (i) * ORR_CELL_SIZE));
      VFloat values[ORR_N_NODE_PLANES];

      trace_rays (buffer, view_x, view_y, get_far_node_distance (buffer->scene), values);
      values[ORR_NODE_PLANE_OFFSET] = values[ORR_HIT_NORMAL_X] * view_x + values[ORR_HIT_NORMAL_Y] * view_y
                                      + values[ORR_HIT_NORMAL_Z] * values[ORR_HIT_DEPTH];
#pragma GCC unroll 6
      for (int plane = 0; plane < ORR_N_NODE_PLANES; plane++)
        v_store (nodes->planes[plane] + i, values[plane]);
    }
}

/* Returns the CellKind of the LANES cells of ROW from index FIRST on. */
VECTOR VInt
classify_cells (const OrrHitBuffer *buffer, CellRow row, int first)
{
  float pixel_size = buffer->scene->camera.pixel_size, cell_width = ORR_CELL_SIZE * pixel_size;
  VFloat min_distance = v_splat (INFINITY), max_distance = -min_distance, normal_change = {},
         chord_error = {};

  /* The diagonals, from the upper left node and from the upper right one. */
  for (int side = 0; side < 2; side++)
    {
      VFloat start[ORR_N_HIT_PLANES], end[ORR_N_HIT_PLANES];

#pragma GCC unroll 5
      for (int plane = 0; plane < ORR_N_HIT_PLANES; plane++)
        {
          start[plane] = v_load (row.upper->planes[plane] + first + side);
          end[plane] = v_load (row.lower->planes[plane] + first + 1 - side);
        }

      V3 start_normal = unpack_normal (start), end_normal = unpack_normal (end);
      V3 change = v3_subtract (end_normal, start_normal);
      V3 chord = { v_splat (side ? -cell_width : cell_width), v_splat (-cell_width),
                   end[ORR_HIT_DEPTH] - start[ORR_HIT_DEPTH] };

      normal_change = v_max (normal_change, v3_dot (change, change));
      chord_error = v_max (chord_error, 0.5f * v_abs (v3_dot (chord, v3_add (start_normal, end_normal))));
      min_distance =
          v_min (min_distance, v_min (start[ORR_HIT_SILHOUETTE_DISTANCE], end[ORR_HIT_SILHOUETTE_DISTANCE]));
      max_distance =
          v_max (max_distance, v_max (start[ORR_HIT_SILHOUETTE_DISTANCE], end[ORR_HIT_SILHOUETTE_DISTANCE]));
    }

  VInt is_smooth = normal_change < v_square (v_splat (buffer->shape->klass->max_normal_change));
  VInt is_inside = max_distance < -MIN_INTERIOR_DISTANCE * pixel_size;
  VInt is_interior = is_inside & is_smooth & (chord_error < MAX_CHORD_ERROR * pixel_size);
  VInt is_refined =
      is_inside & ~is_interior & (normal_change < MAX_REFINED_NORMAL_CHANGE * MAX_REFINED_NORMAL_CHANGE)
      & (chord_error < MAX_REFINED_CHORD_ERROR * pixel_size) & -(buffer->shape->klass->refine_hit != nullptr);
  VInt is_exterior =
      is_smooth & (min_distance > MIN_EXTERIOR_DISTANCE * pixel_size) & (max_distance < ORR_FAR_DISTANCE);

  return v_select_int (min_distance > get_far_node_distance (buffer->scene), v_splat_int (CELL_FAR),
                       (is_interior & (int) CELL_INTERIOR) | (is_refined & (int) CELL_REFINED)
                           | (is_exterior & (int) CELL_EXTERIOR));
}

/* Corrects the bilinear interpolants VALUES, at the view rays through X, Y, for the surface's curvature. The
 * depth makes the weighted sum of the chord errors from the hit to the nodes 0, which is exact on a sphere.
 */
VECTOR void
correct_depth (VFloat values[ORR_N_NODE_PLANES], VFloat x, VFloat y)
{
  VFloat tangent_depth =
      (values[ORR_NODE_PLANE_OFFSET] - values[ORR_HIT_NORMAL_X] * x - values[ORR_HIT_NORMAL_Y] * y)
      / v_max (values[ORR_HIT_NORMAL_Z], v_splat (1e-3f));

  values[ORR_HIT_DEPTH] = 0.5f * (values[ORR_HIT_DEPTH] + tangent_depth);
}

/* Sets VALUES to the bilinear interpolants in the cell at INDEX of ROW. U and V are the position in the cell,
 * 0..1. */
VECTOR void
interpolate_nodes (CellRow row, int index, VFloat u, VFloat v, VFloat values[ORR_N_NODE_PLANES])
{
#pragma GCC unroll 6
  for (int plane = 0; plane < ORR_N_NODE_PLANES; plane++)
    {
      const float *upper = row.upper->planes[plane] + index, *lower = row.lower->planes[plane] + index;

      values[plane] = v_mix (v_mix (v_splat (upper[0]), v_splat (upper[1]), u),
                             v_mix (v_splat (lower[0]), v_splat (lower[1]), u), v);
    }

  /* One Newton step normalizes a vector that is almost of unit length. */
  V3 normal = unpack_normal (values);
  VFloat scale = 1.5f - 0.5f * v3_dot (normal, normal);

#pragma GCC unroll 3
  for (int plane = ORR_HIT_NORMAL_X; plane <= ORR_HIT_NORMAL_Z; plane++)
    values[plane] *= scale;
  values[ORR_NODE_PLANE_OFFSET] *= scale;
}

/* Fills the pixels of the cell at INDEX of ROW. A vector holds one or more of the cell's rows. */
VECTOR void
fill_cell (OrrHitBuffer *restrict buffer, CellRow row, int index, CellKind kind)
{
  const OrrCamera *camera = &buffer->scene->camera;
  VFloat column = v_to_float (v_iota (0) % ORR_CELL_SIZE) + 0.5f;
  VFloat x = camera_to_view_x (camera, column + (float) (buffer->x + index * ORR_CELL_SIZE));
  constexpr int ROWS_PER_VECTOR = LANES / ORR_CELL_SIZE;
  VFloat values[PIXELS_PER_CELL / LANES][ORR_N_NODE_PLANES];

#pragma GCC unroll 4
  for (int i = 0; i < PIXELS_PER_CELL / LANES; i++)
    {
      VFloat line = v_to_float (v_iota (0) / ORR_CELL_SIZE + i * ROWS_PER_VECTOR) + 0.5f;
      VFloat y = camera_to_view_y (camera, line + (float) buffer->y);

      if (kind == CELL_TRACED)
        trace_rays (buffer, x, y, orr_body_get_margin (&buffer->scene->body), values[i]);
      else if (kind == CELL_FAR)
#pragma GCC unroll 5
        for (int plane = 0; plane < ORR_N_HIT_PLANES; plane++)
          values[i][plane] =
              v_splat (plane == ORR_HIT_SILHOUETTE_DISTANCE ? ORR_FAR_DISTANCE : plane == ORR_HIT_NORMAL_Z);
      else
        interpolate_nodes (row, index, column * (1.f / ORR_CELL_SIZE), line * (1.f / ORR_CELL_SIZE),
                           values[i]);
      if (kind == CELL_INTERIOR || kind == CELL_REFINED)
        correct_depth (values[i], x, y);
      if (kind == CELL_REFINED)
        {
          VHit hit = unpack_hit (buffer, values[i], x, y);

          buffer->shape->klass->refine_hit (buffer->shape, &hit);
          pack_hit (&hit, values[i]);
        }
    }
#pragma GCC unroll 5
  for (int plane = 0; plane < ORR_N_HIT_PLANES; plane++)
#pragma GCC unroll 4
    for (int line = 0; line < ORR_CELL_SIZE; line++)
      memcpy (buffer->planes[plane][line] + index * ORR_CELL_SIZE,
              (const float *) &values[line / ROWS_PER_VECTOR][plane] + line % ROWS_PER_VECTOR * ORR_CELL_SIZE,
              ORR_CELL_SIZE * sizeof (float));
}

/* Fills BUFFER with the cells whose first pixel row is Y. */
[[gnu::noinline]] static void
fill_cells (OrrHitBuffer *buffer, int y)
{
  CellRow row = { get_node_row (buffer, y), get_node_row (buffer, y + ORR_CELL_SIZE) };
  CellKind kinds[ORR_NODE_STRIDE];

  if (!buffer->is_filled || y != buffer->y + ORR_CELL_SIZE)
    trace_nodes (buffer, y);
  trace_nodes (buffer, y + ORR_CELL_SIZE);
  buffer->y = y;
  buffer->is_filled = true;
  for (int i = 0; i < buffer->n_cells; i += LANES)
    v_store_uint (kinds + i, (VUint) classify_cells (buffer, row, i));
  /* A constant kind specializes fill_cell() for the most frequent ones. */
  for (int i = 0; i < buffer->n_cells; i++)
    if (kinds[i] == CELL_INTERIOR)
      fill_cell (buffer, row, i, CELL_INTERIOR);
    else if (kinds[i] == CELL_FAR)
      fill_cell (buffer, row, i, CELL_FAR);
    else
      fill_cell (buffer, row, i, kinds[i]);
}

void
orr_hit_buffer_read (OrrHitBuffer *buffer, int x, int y, VHit *hit)
{
  const OrrCamera *camera = &buffer->scene->camera;
  VFloat values[ORR_N_HIT_PLANES];

  if (!buffer->is_filled || align_to_cell (y) != buffer->y)
    fill_cells (buffer, align_to_cell (y));
#pragma GCC unroll 5
  for (int plane = 0; plane < ORR_N_HIT_PLANES; plane++)
    values[plane] = v_load (buffer->planes[plane][y - buffer->y] + x - buffer->x);
  *hit = unpack_hit (buffer, values, camera_get_ray_x (camera, x), camera_get_ray_y (camera, y));
}

/* Builds and rasterizes river segments (rivers.h). Positions and lengths are in cells of the field grid
 * (world/field.h). A cell's receiver is the neighbor that it drains into (drainage.h). */
#include "world/stages/rivers.h"

constexpr int N_EDGES = 6;       /* in the polyline of one segment */
constexpr int N_POLAR_ROWS = 20; /* rows without rivers at each pole: frozen, and with too narrow cells */
constexpr float MIN_FLOW = 10.f; /* the OrrDrainage.flow above which a cell has a river */
constexpr float WIDTH_PER_ROOT_FLOW = 0.017f; /* multiplies sqrt (flow − MIN_FLOW) */
constexpr float MIN_VALLEY_FLOW = 3.f;        /* above this, a cell has a dry valley */
constexpr float NODE_JITTER = 0.8f;           /* the range of the random offset of a cell's center */
constexpr float MEANDER_AMPLITUDE = 0.2f;     /* a fraction of a segment's length */

/* A position in the field grid: x increases eastward, and y southward. */
typedef struct
{
  float x, y;
} RiverPoint;

/* A river segment from one cell to the next. */
struct OrrRiverSegment
{
  RiverPoint points[N_EDGES + 1];
  RiverPoint min, max;   /* the bounding box */
  float elevation, drop; /* the elevation at the start, and its decrease to the end */
  float width;
  float
      taper[2]; /* added to the distance at the start and the end, so that a dry valley narrows to its head */
};

static RiverPoint
interpolate_points (RiverPoint a, RiverPoint b, float t)
{
  return (RiverPoint){ orr_mix (a.x, b.x, t), orr_mix (a.y, b.y, t) };
}

/* The jittered center of CELL, with x unwrapped to within FIELD_WIDTH / 2 of REFERENCE_X. */
static RiverPoint
get_node_position (int cell, int reference_x, guint32 seed)
{
  guint32 hash = orr_hash (seed, cell);
  int x = reference_x + ((cell - reference_x + FIELD_WIDTH / 2) & (FIELD_WIDTH - 1)) - FIELD_WIDTH / 2,
      y = cell / FIELD_WIDTH;

  return (RiverPoint){ x + 0.5f + (orr_hash_unit (hash) - 0.5f) * NODE_JITTER,
                       y + 0.5f + (orr_hash_unit (hash << 16) - 0.5f) * NODE_JITTER };
}

/* An element of OrrRiverSegment.taper, for a cell with FLOW. */
static float
get_taper (float flow)
{
  float dryness = MAX (MIN_FLOW / flow - 1, 0) / (MIN_FLOW / MIN_VALLEY_FLOW - 1);

  return dryness * RIVER_VALLEY_RADIUS * 0.6f;
}

/* The segment that leaves CELL: a quadratic Bézier curve with random meanders. It runs from halfway between
 * CELL and its receiver to halfway between that and the next receiver, so that streams join without corners.
 * ELEVATIONS is the LAND_ELEVATION plane. */
static OrrRiverSegment
build_segment (const OrrDrainage *drainage, const float *elevations, int cell, guint32 seed)
{
  int receiver = drainage->receiver[cell], second_receiver = drainage->receiver[receiver],
      x = cell % FIELD_WIDTH;
  RiverPoint control = get_node_position (receiver, x, seed),
             start = interpolate_points (get_node_position (cell, x, seed), control, 0.5f),
             end = interpolate_points (control, get_node_position (second_receiver, x, seed), 0.5f);
  OrrRiverSegment segment = {
    .min = start,
    .max = start,
    .elevation = (elevations[cell] + elevations[receiver]) / 2,
    .drop = (elevations[cell] - elevations[second_receiver]) / 2,
    .width = MIN (WIDTH_PER_ROOT_FLOW * sqrtf (MAX (drainage->flow[cell] - MIN_FLOW, 0)), MAX_RIVER_WIDTH),
    .taper = { get_taper (drainage->flow[cell]), get_taper (drainage->flow[receiver]) },
  };
  /* Seeded by the receiver, so that streams that drain into the same cell meander identically. */
  OrrRandom random = { orr_hash (seed + 1, receiver), 0 };

  for (int i = 0; i <= N_EDGES; i++)
    {
      float t = (float) i / N_EDGES,
            meander = orr_random_range (&random, -MEANDER_AMPLITUDE, MEANDER_AMPLITUDE) * 4 * t * (1 - t);
      RiverPoint point = interpolate_points (interpolate_points (start, control, t),
                                             interpolate_points (control, end, t), t);

      segment.points[i] = point =
          (RiverPoint){ point.x + (end.y - start.y) * meander, point.y - (end.x - start.x) * meander };
      segment.min = (RiverPoint){ MIN (segment.min.x, point.x), MIN (segment.min.y, point.y) };
      segment.max = (RiverPoint){ MAX (segment.max.x, point.x), MAX (segment.max.y, point.y) };
    }
  return segment;
}

/* Whether CELL has more than MIN_CELL_FLOW, and drains into another cell. */
static bool
is_river (const OrrDrainage *drainage, int cell, float min_cell_flow)
{
  return drainage->flow[cell] > min_cell_flow && drainage->receiver[cell] != cell
         && drainage->receiver[cell] >= 0;
}

bool
orr_rivers_init (OrrRivers *rivers, const OrrDrainage *drainage, const float *land, guint32 seed,
                 GError **error)
{
  float min_flow = rivers->has_valleys ? MIN_VALLEY_FLOW : MIN_FLOW;
  int n_segments = 0;

  for (int i = 0; i < drainage->n_land_cells; i++)
    n_segments += is_river (drainage, drainage->order[i], min_flow);
  if (!(rivers->segments = orr_alloc (n_segments * sizeof (OrrRiverSegment), error)))
    return false;
  n_segments = 0;
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      rivers->row_starts[y] = n_segments;
      for (int cell = y * FIELD_WIDTH;
           y >= N_POLAR_ROWS && y < FIELD_HEIGHT - N_POLAR_ROWS && cell < (y + 1) * FIELD_WIDTH; cell++)
        if (is_river (drainage, cell, min_flow))
          rivers->segments[n_segments++] =
              build_segment (drainage, land + LAND_ELEVATION * FIELD_CELLS, cell, seed);
    }
  rivers->row_starts[FIELD_HEIGHT] = n_segments;
  return true;
}

void
orr_rivers_clear (OrrRivers *rivers)
{
  g_clear_pointer (&rivers->segments, orr_free);
}

/* The nearest point of a segment: its distance, and its position from 0 at the start to 1 at the end. */
typedef struct
{
  VFloat distance, position;
} VSegmentProjection;

/* Finds the point of SEGMENT that is nearest to (X, Y). COS_LATITUDE scales the horizontal distances. Uses
 * every STRIDE-th vertex of the polyline; STRIDE must divide N_EDGES. */
VECTOR VSegmentProjection
project_onto_segment (const OrrRiverSegment *segment, VFloat x, float y, float cos_latitude, int stride)
{
  VSegmentProjection nearest = { v_splat (G_MAXFLOAT), {} };

  for (int i = 0; i < N_EDGES; i += stride)
    {
      RiverPoint from = segment->points[i], to = segment->points[i + stride],
                 step = { (to.x - from.x) * cos_latitude, to.y - from.y };
      VFloat east = (x - from.x) * cos_latitude;
      VFloat t = v_saturate ((east * step.x + (y - from.y) * step.y)
                             * (1 / (step.x * step.x + step.y * step.y + 1e-9f)));
      VFloat distance_squared = v_square (east - t * step.x) + v_square (y - from.y - t * step.y);

      nearest.position = v_select (distance_squared < nearest.distance,
                                   (t * (float) stride + (float) i) * (1.f / N_EDGES), nearest.position);
      nearest.distance = v_min (distance_squared, nearest.distance);
    }
  nearest.distance = v_sqrt (nearest.distance);
  return nearest;
}

/* The STRIDE for project_onto_segment() at TEXEL_SIZE. A dry valley is too wide to show the meanders. */
static int
get_vertex_stride (const OrrRiverSegment *segment, float texel_size)
{
  if (texel_size > 0.7f || (segment->width == 0 && texel_size > 0.1f))
    return N_EDGES;
  return texel_size > 0.28f ? 3 : texel_size > 0.2f ? 2 : 1;
}

/* Merges SEGMENT into ROW: the coverage and proximity by maximum, and the elevation where SEGMENT is the
 * nearest. WRAP_OFFSET is 0, or ± the map's width for the part of SEGMENT that crosses the antimeridian. The
 * proximity falls to 0 at RADIUS. */
static void
rasterize_segment (const OrrRiverSegment *segment, const OrrRowGeometry *geometry, int wrap_offset,
                   float radius, const OrrRiverRow *row)
{
  float texel_size = (float) FIELD_WIDTH / geometry->width,
        margin = (radius - segment->taper[1]) / geometry->cos_latitude;
  int left = MAX ((int) ((segment->min.x - margin) / texel_size) + wrap_offset - 1, 0),
      right = MIN ((int) ((segment->max.x + margin) / texel_size) + wrap_offset + 1, geometry->width);
  /* A river narrower than a texel is drawn one texel wide, with reduced opacity. */
  float blur = MIN (texel_size, RIVER_BANK_RADIUS), half_width = (MAX (segment->width, blur) + blur) / 2,
        opacity = MIN (segment->width / texel_size, 1);

  int stride = get_vertex_stride (segment, texel_size);

  for (int x = left - left % LANES; x < right; x += LANES)
    {
      VSegmentProjection nearest =
          project_onto_segment (segment, v_get_pixel_centers (x - wrap_offset) * texel_size,
                                (geometry->y + 0.5f) * texel_size, geometry->cos_latitude, stride);
      VFloat proximity = v_linearstep (radius, MAX_RIVER_WIDTH / 2,
                                       nearest.distance + segment->taper[0]
                                           + (segment->taper[1] - segment->taper[0]) * nearest.position),
             previous_proximity = v_load (row->proximity + x);
      VFloat elevation = segment->elevation - segment->drop * nearest.position,
             previous_elevation = v_load (row->elevation + x);

      v_store (row->coverage + x,
               v_max (v_load (row->coverage + x),
                      v_saturate ((half_width - nearest.distance) * (1 / blur)) * opacity));
      /* At a confluence, use the lower elevation. Otherwise a steep tributary would raise the main river. */
      v_store (row->elevation + x,
               v_select (proximity > previous_proximity, elevation,
                         v_select (proximity == previous_proximity, v_min (elevation, previous_elevation),
                                   previous_elevation)));
      v_store (row->proximity + x, v_max (proximity, previous_proximity));
    }
}

void
orr_rivers_rasterize_row (const OrrRivers *rivers, const OrrRowGeometry *geometry, const OrrRiverRow *row)
{
  float radius = rivers->has_valleys ? RIVER_VALLEY_RADIUS : RIVER_BANK_RADIUS;
  int max_row_distance = rivers->has_valleys ? 4 : 3;
  float y = (geometry->y + 0.5f) * FIELD_WIDTH / geometry->width, margin = radius / geometry->cos_latitude;
  int first = rivers->row_starts[MAX ((int) y - max_row_distance, 0)],
      end = rivers->row_starts[MIN ((int) y + max_row_distance + 1, FIELD_HEIGHT)];
  gsize n_bytes = orr_round_up (geometry->width, MAX_LANES) * sizeof (float);

  memset (row->coverage, 0, n_bytes);
  memset (row->proximity, 0, n_bytes);
  memset (row->elevation, 0, n_bytes);
  for (const OrrRiverSegment *segment = rivers->segments + first; segment < rivers->segments + end; segment++)
    {
      if (MAX (segment->min.y - y, y - segment->max.y) > radius - segment->taper[1])
        continue;
      rasterize_segment (segment, geometry, 0, radius, row);
      if (segment->min.x < margin)
        rasterize_segment (segment, geometry, geometry->width, radius, row);
      if (segment->max.x > FIELD_WIDTH - margin)
        rasterize_segment (segment, geometry, -geometry->width, radius, row);
    }
}

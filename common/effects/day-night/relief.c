/* Resamples a height map to a grid, and computes its diffuse shading and cast shadows. */
#include "effects/day-night/relief.h"
#include "shade/filter.h"

constexpr int MAX_CELLS = 1920;         /* along the longer side */
constexpr int MAX_SHADOW_LENGTH = 512;  /* cells */
constexpr float PENUMBRA_LENGTH = 2.5f; /* cells over which a shadow's end fades */
constexpr float MAX_SLOPE = 2.f;        /* a discontinuity is an outline, and must not be lit as a wall */

bool
orr_relief_init (OrrRelief *relief, const OrrBuffer *map, int width, int height, float max_height,
                 GError **error)
{
  int cell_size = relief->cell_size = orr_divide_up (MAX (width, height), MAX_CELLS);
  OrrRect cells = { 0, 0, orr_divide_up (width, cell_size), orr_divide_up (height, cell_size) };
  OrrStretchSampler stretch = orr_stretch_sampler_new (map, width, height, true);
  int stride = orr_round_up (cells.width, MAX_LANES);
  VFloat minimum = v_splat (G_MAXFLOAT), maximum = v_splat (0);

  stretch.scale_x *= cell_size;
  stretch.scale_y *= cell_size;
  relief->heights = (OrrPlane){ cells, stride, orr_alloc (sizeof (float) * stride * cells.height, error) };
  if (!relief->heights.data)
    return false;
  ORR_EACH_SPAN (cells, x, y, n_pixels)
    {
      VFloat value =
          v_decode_map_value (stretch_load (&stretch, x, y, n_pixels), 0) * (max_height / cell_size);

      v_store (plane_get_address (&relief->heights, x, y), value);
      value = v_select (v_iota (0) < n_pixels, value, v_splat (value[0]));
      minimum = v_min (minimum, value);
      maximum = v_max (maximum, value);
    }
  for (int lane_pair = 0; lane_pair < LANES * LANES; lane_pair++)
    relief->height_range =
        MAX (relief->height_range, maximum[lane_pair / LANES] - minimum[lane_pair % LANES]);
  return true;
}

/* A vector of heights from the cell X, Y on. Coordinates are clamped to the grid. */
VECTOR VFloat
load_heights (const OrrPlane *heights, int x, int y)
{
  const float *row = plane_get_address (heights, 0, CLAMP (y, 0, heights->rect.height - 1));

  if (x >= 0 && x + LANES <= heights->rect.width)
    return v_load (row + x);
  return v_gather (row, v_clamp_int (v_iota (x), 0, heights->rect.width - 1));
}

/* The offset from a cell to a point on its ray toward the sun. That point lies between four cells. */
typedef struct
{
  int x, y; /* the offset's integer part, in cells */
  float fraction_x, fraction_y;
  float rise;            /* the height that the ray gains, in cells */
  OrrRect kernel_extent; /* the bounding box of the offsets that are read */
} ReliefRayStep;

/* A step of DISTANCE cells, measured horizontally, in the direction SUN. */
static ReliefRayStep
make_ray_step (OrrVec3 sun, float distance)
{
  float horizontal_length = sqrtf (sun.x * sun.x + sun.y * sun.y), x = distance * sun.x / horizontal_length,
        y = -distance * sun.y / horizontal_length;
  ReliefRayStep step = { floorf (x), floorf (y), x - floorf (x), y - floorf (y),
                         distance * sun.z / horizontal_length };

  step.kernel_extent = orr_extent_include_offset (
      orr_extent_include_offset (ORR_POINT_EXTENT, step.x, step.y), step.x + 1, step.y + 1);
  return step;
}

/* Returns the height up to which the terrain at the offset STEP shadows the cells from X, Y on: the heights
 * in PLANE, interpolated at that offset, minus the ray's rise. */
VECTOR VFloat
sample_occluder_height (const OrrPlane *plane, const ReliefRayStep *step, int x, int y)
{
  const float *above = plane_get_address (plane, x + step->x, y + step->y), *below = above + plane->stride;
  VFloat fraction_x = v_splat (step->fraction_x);

  return v_mix (v_mix (v_load (above), v_load (above + 1), fraction_x),
                v_mix (v_load (below), v_load (below + 1), fraction_x), v_splat (step->fraction_y))
         - step->rise;
}

/* Returns the height up to which each of CELLS is in shadow, which is at least the cell's own height. Each
 * iteration doubles the ray length: the maximum along 2N cells is the larger of the maxima along N cells that
 * start at the cell and N cells nearer to the sun. */
static OrrPlane
compute_shadow_heights (const OrrRelief *relief, OrrRect cells, OrrVec3 sun)
{
  ReliefRayStep steps[32];
  int n_steps = 0;

  for (int distance = 1;
       distance < MAX_SHADOW_LENGTH && make_ray_step (sun, distance).rise < relief->height_range;
       distance *= 2)
    {
      steps[n_steps] = make_ray_step (sun, distance);
      cells = orr_rect_dilate (cells, steps[n_steps++].kernel_extent);
    }

  OrrPlane shadow_heights = orr_plane_new (cells);
  ORR_EACH_SPAN (cells, x, y, n_pixels)
    v_store (plane_get_address (&shadow_heights, x, y), load_heights (&relief->heights, x, y));
  while (n_steps > 0)
    {
      const ReliefRayStep step = steps[--n_steps];
      const OrrPlane input = orr_plane_shrink (&shadow_heights, step.kernel_extent), output = shadow_heights;

      ORR_EACH_SPAN (output.rect, x, y, n_pixels)
        v_store (plane_get_address (&output, x, y), v_max (v_load (plane_get_address (&input, x, y)),
                                                           sample_occluder_height (&input, &step, x, y)));
    }
  return shadow_heights;
}

/* The surface normal, from central differences. */
VECTOR V3
compute_normal (const OrrPlane *heights, int x, int y)
{
  VFloat left = load_heights (heights, x - 1, y), right = load_heights (heights, x + 1, y);
  VFloat up = load_heights (heights, x, y - 1), down = load_heights (heights, x, y + 1);

  return v3_normalize ((V3){ v_clamp ((left - right) * 0.5f, -MAX_SLOPE, MAX_SLOPE),
                             v_clamp ((down - up) * 0.5f, -MAX_SLOPE, MAX_SLOPE), v_splat (1) });
}

OrrPlane
orr_relief_compute_sunlight (const OrrRelief *relief, OrrRect rect, OrrVec3 sun, bool shade_slopes,
                             float shadow_opacity)
{
  int cell_size = relief->cell_size, left = rect.x / cell_size, top = rect.y / cell_size;
  OrrRect cells = orr_rect_grow ((OrrRect){ left, top, orr_divide_up (rect.x + rect.width, cell_size) - left,
                                            orr_divide_up (rect.y + rect.height, cell_size) - top },
                                 cell_size > 1, cell_size > 1);
  OrrPlane sunlight =
      shadow_opacity > 0 ? compute_shadow_heights (relief, cells, sun) : orr_plane_new (cells);
  float inverse_penumbra_height = 1 / make_ray_step (sun, PENUMBRA_LENGTH).rise;

  ORR_EACH_SPAN (cells, x, y, n_pixels)
    {
      VFloat factor =
          shade_slopes ? compute_diffuse (compute_normal (&relief->heights, x, y), sun) : v_splat (1);

      if (shadow_opacity > 0)
        factor *= 1
                  - shadow_opacity
                        * v_ease (v_saturate ((v_load (plane_get_address (&sunlight, x, y))
                                               - load_heights (&relief->heights, x, y))
                                              * inverse_penumbra_height));
      v_store (plane_get_address (&sunlight, x, y), factor);
    }
  return sunlight;
}

/* Fluvial erosion (erosion.h). Channels are incised by one implicit step of the stream power law,
 * dh/dt = −K √A S (Braun and Willett, 2013), and their walls then retreat to a constant slope. A cell's
 * incision is the fraction of its elevation that erosion removes. */
#include "world/stages/erosion.h"

constexpr float ERODIBILITY = 1.2f;     /* K × the time step, in cells per √flow */
constexpr float MIN_CHANNEL_FLOW = 3.f; /* the OrrDrainage.flow below which a cell is a hillslope */
constexpr float MAX_INCISION = 0.85f;
constexpr float WALL_SLOPE = 0.23f;   /* the decrease of the incision per cell of distance from a channel */
constexpr int N_WALL_PASSES = 4;      /* even, and enough for MAX_INCISION / WALL_SLOPE cells */
constexpr float UPHILL_SCALE = 0.55f; /* converts the gradient of the elevation to LAND_UPHILL_EAST's unit */

/* Deserts keep the valleys of wetter ages. */
constexpr OrrRoutingOptions ROUTING = { .jitter = 0.5f, .min_runoff = 0.6f };

/* Fills INCISION for the channels. Overwrites BED, a plane, with the elevation of their beds. */
static void
incise_channels (const OrrDrainage *drainage, const float *elevation, float *incision, float *bed)
{
  for (int cell = 0; cell < FIELD_CELLS; cell += LANES)
    {
      VFloat power = v_sqrt (v_max_zero (v_load (drainage->flow + cell) - MIN_CHANNEL_FLOW)) * ERODIBILITY;

      v_store (incision + cell, power / (1 + power));
      v_store (bed + cell, v_load (elevation + cell));
    }
  /* The implicit step moves a cell towards its receiver, whose new elevation is already known. */
  for (int i = 0; i < drainage->n_land_cells; i++)
    {
      int cell = drainage->order[i];

      bed[cell] += MIN (bed[drainage->receiver[cell]] - bed[cell], 0) * incision[cell];
    }
  for (int cell = 0; cell < FIELD_CELLS; cell += LANES)
    {
      VFloat stream_incision = 1 - (v_load (bed + cell) + 1e-4f) / (v_load (elevation + cell) + 1e-4f);
      /* On a plain the stream power is near 0, but a river still widens its floodplain. */
      VFloat floodplain = v_log2 (v_load (drainage->flow + cell) * (1 / MIN_CHANNEL_FLOW)) * 0.125f;

      v_store (incision + cell,
               v_select_or_zero (v_load (elevation + cell) > 0,
                                 v_clamp (stream_incision * 0.55f + floodplain, 0, MAX_INCISION)));
    }
}

/* One pass of a chamfer distance transform from SOURCE to TARGET, which widens each valley by a cell. */
static void
widen_valleys (const float *source, float *target)
{
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      const float *row = source + y * FIELD_WIDTH;
      const float *above = row - (y > 0) * FIELD_WIDTH, *below = row + (y < FIELD_HEIGHT - 1) * FIELD_WIDTH;
      float width = orr_get_row_geometry (FIELD_WIDTH, y).cos_latitude, diagonal = sqrtf (1 + width * width);

      for (int x = 0; x < FIELD_WIDTH; x += LANES)
        {
          VFloat horizontal = v_max (v_field_load_wrapped (row, x - 1), v_field_load_wrapped (row, x + 1));
          VFloat vertical = v_max (v_load (above + x), v_load (below + x));
          VFloat corners =
              v_max (v_max (v_field_load_wrapped (above, x - 1), v_field_load_wrapped (above, x + 1)),
                     v_max (v_field_load_wrapped (below, x - 1), v_field_load_wrapped (below, x + 1)));

          v_store (target + y * FIELD_WIDTH + x,
                   v_max (v_max (v_load (row + x), horizontal - WALL_SLOPE * width),
                          v_max (vertical - WALL_SLOPE, corners - WALL_SLOPE * diagonal)));
        }
    }
}

/* Lowers LAND's elevation by the incision in LAND_VALLEY, and floods the lowest valleys. */
static void
apply_incision (float *land, const OrrContinentOptions *options)
{
  for (int y = 0; y < FIELD_HEIGHT; y++)
    {
      /* Near the poles, cells are so narrow that valleys would be radial streaks. */
      float weight = CLAMP (orr_get_row_geometry (FIELD_WIDTH, y).cos_latitude * 4 - 0.4f, 0, 1);

      for (float *cell = land + y * FIELD_WIDTH; cell < land + (y + 1) * FIELD_WIDTH; cell += LANES)
        {
          VFloat incision = v_load (cell + LAND_VALLEY * FIELD_CELLS) * weight + 0.25f * (1 - weight),
                 coast_level = v_load (cell + LAND_COAST_LEVEL * FIELD_CELLS);
          VFloat elevation = v_load (cell + LAND_ELEVATION * FIELD_CELLS) * (1 - incision * options->erosion);
          VFloat drowned_level = (elevation * 1.5f + 0.3f - incision * options->drowning * 0.9f) * 0.3f;

          v_store (cell + LAND_VALLEY * FIELD_CELLS, incision);
          v_store (cell + LAND_ELEVATION * FIELD_CELLS, elevation);
          if (options->drowning > 0)
            v_store (cell + LAND_COAST_LEVEL * FIELD_CELLS, v_min (coast_level, drowned_level));
        }
    }
}

bool
orr_erode_land (OrrDrainage *drainage, float *land, const float *precipitation,
                const OrrContinentOptions *options, guint32 seed, GError **error)
{
  float *elevation = land + LAND_ELEVATION * FIELD_CELLS, *incision = land + LAND_VALLEY * FIELD_CELLS,
        *scratch = land + LAND_UPHILL_EAST * FIELD_CELLS;

  if (!orr_drainage_route (drainage, land, precipitation, ROUTING, seed, error))
    return false;
  incise_channels (drainage, elevation, incision, scratch);
  for (int pass = 0; pass < N_WALL_PASSES; pass += 2)
    {
      widen_valleys (incision, scratch);
      widen_valleys (scratch, incision);
    }
  apply_incision (land, options);
  orr_drainage_fill_depressions (drainage, elevation);
  orr_field_compute_gradient (elevation, UPHILL_SCALE, scratch, land + LAND_UPHILL_NORTH * FIELD_CELLS);
  return true;
}

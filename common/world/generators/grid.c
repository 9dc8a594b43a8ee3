/* A graticule on a checkerboard, for checking a projection. The equator is red and the prime meridian green.
 * OrrWorldClass (world/world-class.h) describes the resolve, prepare and fill_row functions. */
#include "world/gamma2-color.h"
#include "world/generators/generator.h"

/* The values of the biome map. */
enum : int
{
  BIOME_LIGHT,
  BIOME_DARK,
  BIOME_LINE,
  BIOME_EQUATOR,
  BIOME_MERIDIAN,
  N_BIOMES
};

constexpr int N_COLUMNS = 24; /* checkerboard cells around the equator */
constexpr float CELL_ANGLE = 2 * (float) G_PI / N_COLUMNS;
constexpr float LINE_WIDTH = 0.007f; /* radians */
constexpr float AXIS_WIDTH = 0.022f; /* of the equator and the prime meridian */

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  orr_resolve_color (&params->low_color, (OrrColor) ORR_RGB (0x1c2438));
  orr_resolve_color (&params->mid_color, (OrrColor) ORR_RGB (0x8fb8de));
  orr_resolve_color (&params->high_color, (OrrColor) ORR_RGB (0xf2efe6));
  appearance->pitch = 20;
  appearance->material.pattern = ORR_PATTERN_DIAGRAM;
}

static bool
prepare (OrrWorld *world, GError **)
{
  orr_world_add_ramp_biomes (world, (const float[]){ 1, 0.5f, 0 }, BIOME_EQUATOR);
  world->biomes[BIOME_EQUATOR].color = (OrrColor) ORR_RGB (0xd83a34);
  world->biomes[BIOME_MERIDIAN].color = (OrrColor) ORR_RGB (0x1f9e55);
  world->n_biomes = N_BIOMES;
  return true;
}

/* The fraction of a texel that a stripe of WIDTH covers, at OFFSET from its center line. All arguments
 * have the same unit. */
VECTOR VFloat
get_stripe_coverage (VFloat offset, float width, float texel_size)
{
  VFloat distance = v_abs (offset);

  return v_max_zero (v_min (distance + texel_size / 2, v_splat (width / 2))
                     - v_max (distance - texel_size / 2, v_splat (-width / 2)))
         * (1 / texel_size);
}

/* A square wave of ±1 that changes sign at each integer POSITION, filtered over TEXEL_SIZE, which has the
 * same unit. */
VECTOR VFloat
sample_square_wave (VFloat position, float texel_size)
{
  return v_clamp ((1 - v_abs (v_fract (position * 0.5f + 0.25f) * 4 - 2)) / texel_size, -1, 1);
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet, const OrrMapRow *row)
{
  float texel_size = (float) N_COLUMNS / width,
        cos_latitude = MAX (orr_get_row_geometry (width, y).cos_latitude, 1e-4f);
  float line_width = LINE_WIDTH / CELL_ANGLE, axis_width = AXIS_WIDTH / CELL_ANGLE;
  VFloat south = v_splat ((y + 0.5f) * texel_size - N_COLUMNS / 4.f);
  OrrColor colors[N_BIOMES];

  for (int i = 0; i < N_BIOMES; i++)
    colors[i] = orr_color_to_linear (world->biomes[i].color);
  ORR_EACH_COLUMN (x, row, width)
    {
      VFloat east = v_get_pixel_centers (x) * texel_size - N_COLUMNS / 2.f, biome = v_splat (BIOME_LIGHT);
      VFloat parallels = get_stripe_coverage (south - v_floor (south + 0.5f), line_width, texel_size),
             meridians = get_stripe_coverage (east - v_floor (east + 0.5f),
                                              MIN (line_width / cos_latitude, 1), texel_size);
      VFloat coverages[N_BIOMES] = {
        [BIOME_DARK] =
            0.5f - 0.5f * sample_square_wave (east, texel_size) * sample_square_wave (south, texel_size),
        [BIOME_LINE] = v_max (parallels, meridians),
        [BIOME_EQUATOR] = get_stripe_coverage (south, axis_width, texel_size),
        [BIOME_MERIDIAN] = get_stripe_coverage (east, MIN (axis_width / cos_latitude, 1), texel_size),
      };
      VRgb color = rgb_splat (colors[BIOME_LIGHT]);

      for (int i = BIOME_DARK; i < N_BIOMES; i++)
        {
          color = mix_gamma2 (color, colors[i], coverages[i]);
          biome = select_biome (biome, i, coverages[i] > 0.4f);
        }
      rgb_store_planes (row->surface, x, color);
      v_store (row->biome + x, biome);
    }
}

const OrrWorldClass orr_grid_class = {
  .name = "grid",
  .label = N_ ("Grid"),
  .id = 14,
  .maps = ORR_MAP_SURFACE | ORR_MAP_BIOME,
  .usage = { ORR_COLOR_USAGE (ORR_MAP_SURFACE) },
  .instance_size = sizeof (OrrWorld),
  .resolve = resolve,
  .prepare = prepare,
  .fill_row = fill_row,
};

/* The Planet Maps effect: exports a world's equirectangular maps. Outputs are rendered one after another, so
 * prepare() generates the world once and stores it in the plan (core/effect.h), as three 32-bit words per
 * texel. */
#include "core/thread-pool.h"
#include "effects/planet/migration.h"
#include "effects/planet/world-params.h"
#include "effects/registry.h"

enum : int
{
  OUTPUT_SURFACE,
  OUTPUT_HEIGHT,
  OUTPUT_NORMAL,
  OUTPUT_SPECULAR,
  OUTPUT_CLOUDS,
  OUTPUT_GLOW,
  OUTPUT_BIOME,
  N_OUTPUTS
};

constexpr int ROWS_PER_TASK = 8;

typedef struct
{
  OrrWorldArgs world;
  int width;
  OrrVolumeModel volume; /* set by resolve() */
} PlanetMapsArgs;

typedef struct
{
  OrrPlan parent;
  OrrWorld *world;
  gsize stride;                            /* texels per row of the three planes */
  guint32 *surface_specular, *glow_clouds; /* 8 bits per channel: sRGB, then the gray map */
  guint32 *height_biome;                   /* height in the low 16 bits, and the biome index in the high 16 */
} PlanetMapsPlan;

/* The state that the tasks of generate_maps() share. */
typedef struct
{
  const PlanetMapsPlan *plan;
  GCancellable *cancellable;
  gint is_out_of_memory;
} PlanetMapsJob;

static const OrrOutput outputs[N_OUTPUTS] = {
  [OUTPUT_SURFACE] = { "surface", false }, [OUTPUT_HEIGHT] = { "height", true },
  [OUTPUT_NORMAL] = { "normal", true },    [OUTPUT_SPECULAR] = { "specular", true },
  [OUTPUT_CLOUDS] = { "clouds", true },    [OUTPUT_GLOW] = { "glow", false },
  [OUTPUT_BIOME] = { "biome", true },
};

static const OrrParam params[] = {
  { "width", N_ ("Width"), N_ ("The width of each map, which is half as high"),
    ORR_INT (PlanetMapsArgs, width, 2048, 16, ORR_MAX_MAP_SIZE), ORR_SLIDER (64, 4096), .unit = N_ ("px"),
    .flags = ORR_PARAM_LENGTH },
  ORR_PRESET_PARAM,
  { nullptr },
};

static void
resolve (OrrArgs *args)
{
  ((PlanetMapsArgs *) args)->volume = orr_world_args_resolve ((OrrWorldArgs *) args).volume;
}

/* Encodes the vector at column X of three LINEAR planes as 8-bit sRGB, with 0 in the top byte. */
VECTOR VUint
pack_color (float *const linear[3], int x)
{
  VRgb color = { v_load (linear[0] + x), v_load (linear[1] + x), v_load (linear[2] + x) };

  return rgba_to_bytes ((VRgba){ rgb_encode (color, ORR_U8), v_splat (0) });
}

/* Stores ROW as row Y of the plan's planes. Maps that the world lacks are 0. */
static void
pack_row (const PlanetMapsPlan *plan, int y, const OrrMapRow *row)
{
  OrrMapSet maps = plan->world->maps;
  VUint zero = {};

  for (int x = 0; x < plan->parent.width; x += LANES)
    {
      gsize offset = y * plan->stride + x;
      VUint surface = maps & ORR_MAP_SURFACE ? pack_color (row->surface, x) : zero;
      VUint glow = maps & ORR_MAP_GLOW ? pack_color (row->glow, x) : zero;
      VUint specular = maps & ORR_MAP_SPECULAR ? v_quantize (v_load (row->specular + x), 255) : zero;
      VUint clouds = maps & ORR_MAP_CLOUDS ? v_quantize (v_load (row->clouds + x), 255) : zero;
      VUint height = maps & ORR_MAP_HEIGHT ? v_quantize (v_load (row->height + x), 65535) : zero;
      VUint biome = maps & ORR_MAP_BIOME ? (VUint) v_round (v_load (row->biome + x)) : zero;

      v_store_uint (plan->surface_specular + offset, surface | specular << 24);
      v_store_uint (plan->glow_clouds + offset, glow | clouds << 24);
      v_store_uint (plan->height_biome + offset, height | biome << 16);
    }
}

/* An orr_parallel_for() task: generates and packs ROWS_PER_TASK rows. DATA is a PlanetMapsJob. */
static void
generate_rows (int task_index, gpointer data)
{
  PlanetMapsJob *job = data;
  const PlanetMapsPlan *plan = job->plan;
  const OrrWorld *world = plan->world;
  gsize stride = plan->stride;
  orr_autofree float *planes = orr_alloc (ORR_N_ROW_PLANES * stride * sizeof (float), nullptr);

  if (!planes)
    {
      g_atomic_int_set (&job->is_out_of_memory, true);
      return;
    }

  OrrMapRow row = { { planes, planes + stride, planes + 2 * stride },
                    planes + 3 * stride,
                    planes + 4 * stride,
                    planes + 5 * stride,
                    { planes + 6 * stride, planes + 7 * stride, planes + 8 * stride },
                    planes + 9 * stride };
  int end = MIN ((task_index + 1) * ROWS_PER_TASK, plan->parent.height);
  for (int y = task_index * ROWS_PER_TASK; y < end && !g_cancellable_is_cancelled (job->cancellable); y++)
    {
      orr_world_generate_row (world, plan->parent.width, y, world->maps, &row);
      pack_row (plan, y, &row);
    }
}

/* Allocates PLAN's three planes and fills them on the thread pool. Fails when out of memory or cancelled. */
static bool
generate_maps (PlanetMapsPlan *plan, GCancellable *cancellable, GError **error)
{
  PlanetMapsJob job = { plan, cancellable, false };

  plan->stride = orr_round_up (plan->parent.width, MAX_LANES);

  gsize n_texels = plan->stride * plan->parent.height;
  if (!(plan->surface_specular = orr_alloc (3 * n_texels * sizeof (guint32), error)))
    return false;
  plan->glow_clouds = plan->surface_specular + n_texels;
  plan->height_biome = plan->glow_clouds + n_texels;
  orr_parallel_for (orr_divide_up (plan->parent.height, ROWS_PER_TASK), generate_rows, &job);
  if (!job.is_out_of_memory)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  g_set_error (error, ORR_ERROR, ORR_ERROR_MEMORY,
               _ ("There is not enough memory for these maps. Use a smaller width."));
  return false;
}

/* The measure hook: sets the height, depth and outputs, and fails for a world without a surface. */
static bool
measure (OrrPlan *parent, const OrrContext *, GError **error)
{
  const PlanetMapsArgs *args = (const PlanetMapsArgs *) parent->args;

  if (!orr_world_args_check_variant (&args->world, error))
    return false;
  if (args->volume != ORR_VOLUME_NONE)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_ARGUMENT,
                   _ ("Black holes, galaxies and comets have no surface to map. Choose another type."));
      return false;
    }
  parent->height = parent->width / 2;
  parent->depth = ORR_U16;
  parent->n_outputs = N_OUTPUTS;
  memcpy (parent->outputs, outputs, sizeof outputs);
  return true;
}

static bool
prepare (OrrPlan *parent, const OrrContext *context, GError **error)
{
  PlanetMapsPlan *plan = (PlanetMapsPlan *) parent;

  return (plan->world = orr_world_new (&((const OrrWorldArgs *) parent->args)->params, error))
         && generate_maps (plan, context->cancellable, error);
}

static void
clear (OrrPlan *parent)
{
  PlanetMapsPlan *plan = (PlanetMapsPlan *) parent;

  g_clear_pointer (&plan->world, orr_world_unref);
  orr_free (plan->surface_specular);
}

/* Returns LANES heights, 0..1, from column X of row Y. X wraps, and may be outside the row by less than the
 * width. A row beyond a pole is the polar row at the opposite longitude. */
VECTOR VFloat
load_heights (const PlanetMapsPlan *plan, int x, int y)
{
  int width = plan->parent.width;
  const guint32 *row = plan->height_biome + CLAMP (y, 0, plan->parent.height - 1) * plan->stride;

  if (y < 0 || y >= plan->parent.height)
    x += width / 2;
  if (x >= 0 && x + LANES <= width)
    return v_from_u16 (v_load_uint (row + x), 0);
  return v_from_u16 (v_gather_uint (row, (v_iota (x) + width) % width), 0);
}

/* Tangent-space normals, encoded as 0..1. Red points east and green north. */
VECTOR VRgb
compute_normals (const PlanetMapsPlan *plan, int x, int y, float cos_latitude)
{
  int stride = orr_get_slope_stride (cos_latitude);
  VSlope slope = v_compute_slopes (load_heights (plan, x + stride, y) - load_heights (plan, x - stride, y),
                                   load_heights (plan, x, y - 1) - load_heights (plan, x, y + 1),
                                   plan->parent.width, cos_latitude);
  V3 normal = v3_normalize ((V3){ -slope.east, -slope.north, v_splat (1) });

  return (VRgb){ normal.x * 0.5f + 0.5f, normal.y * 0.5f + 0.5f, normal.z * 0.5f + 0.5f };
}

/* Returns WORLD's color for each lane's BIOME index. */
VECTOR VRgb
get_biome_colors (const OrrWorld *world, VInt biome)
{
  VRgb color = rgb_gray (v_splat (0));

  for (int i = 0; i < world->n_biomes; i++)
    color = rgb_select (biome == i, rgb_splat (world->biomes[i].color), color);
  return color;
}

/* Returns the colors of LANES texels from X, Y on, in the map OUTPUT (an OUTPUT_* value). COS_LATITUDE is
 * that of row Y. */
VECTOR VRgb
load_output (const PlanetMapsPlan *plan, int output, int x, int y, float cos_latitude)
{
  const OrrWorld *world = plan->world;
  gsize offset = y * plan->stride + x;

  switch (output)
    {
    case OUTPUT_SURFACE:
      return rgba_from_bytes (v_load_uint (plan->surface_specular + offset)).rgb;
    case OUTPUT_HEIGHT:
      return rgb_gray (v_from_u16 (v_load_uint (plan->height_biome + offset), 0));
    case OUTPUT_NORMAL:
      return compute_normals (plan, x, y, cos_latitude);
    case OUTPUT_SPECULAR:
      return rgb_gray (v_from_byte (v_load_uint (plan->surface_specular + offset), 3));
    case OUTPUT_CLOUDS:
      return rgb_gray (v_from_byte (v_load_uint (plan->glow_clouds + offset), 3));
    case OUTPUT_GLOW:
      return rgba_from_bytes (v_load_uint (plan->glow_clouds + offset)).rgb;
    default:
      return world->paint_biomes
                 ? world->paint_biomes (world, plan->parent.width, x, y)
                 : get_biome_colors (world, (VInt) (v_load_uint (plan->height_biome + offset) >> 16));
    }
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  OrrRect rect = tile->rect;

  for (OrrRect row = { rect.x, rect.y, rect.width, 1 }; row.y < rect.y + rect.height; row.y++)
    {
      float cos_latitude = cosf (orr_get_row_latitude (plan->width, row.y));

      ORR_EACH_SPAN (row, x, y, n_pixels)
        pixels_store (tile->targets, x, y, n_pixels,
                      (VRgba){ load_output ((const PlanetMapsPlan *) plan, tile->output, x, y, cos_latitude),
                               v_splat (1) });
    }
}

const OrrEffect orr_planet_maps_effect = {
  .name = "planet-maps",
  .label = N_ ("Planet Maps"),
  .blurb = N_ ("Make a world’s flat maps, one layer each"),
  .help = N_ ("Makes the surface, height, normal, specular, cloud, glow and biome maps of a world. Paint on "
              "them and give them to Planet, or wrap them around a sphere in an engine."),
  .kind = ORR_GENERATOR,
  .args_size = sizeof (PlanetMapsArgs),
  .plan_size = sizeof (PlanetMapsPlan),
  .tables = { orr_world_type_params, params, orr_world_params, orr_world_feature_params },
  .preset_parent = &orr_planet_effect,
  .resolve = resolve,
  .migrate_format_1 = orr_world_migrate_format_1,
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

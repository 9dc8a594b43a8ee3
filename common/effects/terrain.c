/* The Terrain effect: converts a small biome map, whose colors mark sand, plants, water and ice, to a
 * detailed ground texture with the biome painter (world/stages/biome-painter.h). */
#include "effects/planet/world-biome-params.h"
#include "effects/registry.h"
#include "world/stages/biome-painter.h"

/* The effect's arguments; params[] describes each. */
typedef struct
{
  OrrArgs parent;
  int width;
  OrrBiomePainterOptions painter_options;
  bool wrap;
} TerrainArgs;

/* The plan (core/effect.h): the data that prepare() derives from the arguments, for render(). */
typedef struct
{
  OrrPlan parent;
  OrrBuffer *map; /* a reference to the source, which the painter reads */
  OrrBiomePainter painter;
} TerrainPlan;

static bool
has_patterns (const OrrArgs *args)
{
  return ((const TerrainArgs *) args)->painter_options.patterns != nullptr;
}

static bool
lacks_patterns (const OrrArgs *args)
{
  return !has_patterns (args);
}

static const OrrParam params[] = {
  { "width", N_ ("Width"), N_ ("The width of the new image, which has the shape of the biome map"),
    ORR_INT (TerrainArgs, width, 1024, 1, ORR_MAX_MAP_SIZE), ORR_SLIDER (64, 4096), .unit = N_ ("px"),
    .flags = ORR_PARAM_LENGTH },
  ORR_BIOME_PARAMS (TerrainArgs, painter_options, "palette", 0, nullptr, 0, nullptr, nullptr, has_patterns,
                    nullptr),
  { "wrap", N_ ("Join the sides"), N_ ("Blend the left edge into the right, as a planet’s map needs"),
    ORR_BOOL (TerrainArgs, wrap, true) },
  { "seed", N_ ("Seed"), N_ ("Each number gives other dunes, woods and waves"),
    ORR_FIELD (SEED, OrrArgs, seed), ORR_RANGE (0, G_MININT32 + 1, G_MAXINT32),
    .is_sensitive = lacks_patterns },
  { nullptr },
};

/* Sets the size from "width" and the map's aspect ratio. Fails if the height exceeds ORR_MAX_MAP_SIZE. */
static bool
measure (OrrPlan *parent, const OrrContext *context, GError **error)
{
  const TerrainArgs *args = (const TerrainArgs *) parent->args;
  OrrRect map = context->source->pixels.rect;
  double height = round ((double) args->width * map.height / map.width);

  if (height > ORR_MAX_MAP_SIZE)
    {
      g_set_error (error, ORR_ERROR, ORR_ERROR_LIMIT,
                   _ ("The terrain would be %.0f pixels high, past the limit of %d. Use a smaller width or a "
                      "wider biome map."),
                   height, ORR_MAX_MAP_SIZE);
      return false;
    }
  parent->width = args->width;
  parent->height = MAX (height, 1);
  return true;
}

static bool
prepare (OrrPlan *parent, const OrrContext *context, GError **)
{
  /* Sand, plants and water. */
  static const OrrColor base_colors[] = { ORR_RGB (0xf2d082), ORR_RGB (0x62c040), ORR_RGB (0x2f96e0) };
  TerrainPlan *plan = (TerrainPlan *) parent;
  const TerrainArgs *args = (const TerrainArgs *) parent->args;

  plan->map = orr_buffer_ref (context->source);
  orr_biome_painter_init (&plan->painter, &args->painter_options, plan->map,
                          args->wrap ? ORR_WRAP_X : ORR_CLAMP, base_colors);
  return true;
}

static void
clear (OrrPlan *parent)
{
  g_clear_pointer (&((TerrainPlan *) parent)->map, orr_buffer_unref);
}

static void
render (const OrrPlan *plan, const OrrRenderTile *tile)
{
  const OrrBiomePainter *painter = &((const TerrainPlan *) plan)->painter;
  float texel_size = 2 * (float) G_PI / plan->width,
        map_pixels_per_pixel = (float) painter->map->rect.width / plan->width;
  float softness = painter->options.patterns ? 0 : MIN (texel_size * 25, 1);

  ORR_EACH_SPAN (tile->rect, x, y, n_pixels)
    {
      VFloat u = v_get_pixel_centers (x) * (1.f / plan->width), v = v_splat ((y + 0.5f) / plan->height),
             unused_trees;
      VBiomeValues weights = v_painter_sample_weights (painter, u, v);
      /* Sampled on a cylinder, the patterns have a uniform scale and wrap horizontally. */
      VBiomeValues patterns =
          painter->options.patterns
              ? v_painter_sample_patterns (painter, u, v, plan->width, plan->height)
              : v_painter_generate_patterns ((V3){ v_sin (u), v_splat ((y + 0.5f) * texel_size), v_cos (u) },
                                             weights, texel_size, plan->args->seed, &unused_trees);
      VRgb color = v_painter_blend_colors (
          painter, v_painter_sharpen_weights (painter, weights, 2.5f * map_pixels_per_pixel), patterns,
          softness);

      for (int i = 0; i < tile->n_frames; i++)
        pixels_store (&tile->targets[i], x, y, n_pixels, (VRgba){ color, v_splat (1) });
    }
}

const OrrEffect orr_terrain_effect = {
  .name = "terrain",
  .label = N_ ("Terrain"),
  .blurb = N_ ("Turn a small map of biomes into detailed ground"),
  .help = N_ ("Reads the layer as a biome map: red is sand, green is plants, blue is water and white is ice. "
              "Makes a new image in which each biome shows its pattern in its colors."),
  .kind = ORR_CONVERTER,
  .source_is_data = true,
  .args_size = sizeof (TerrainArgs),
  .plan_size = sizeof (TerrainPlan),
  .tables = { params },
  .measure = measure,
  .prepare = prepare,
  .clear = clear,
  .render = render,
};

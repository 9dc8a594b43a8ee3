/* An artificial world, covered in metal plates (world/stages/panels.h) and in the structures of the hull
 * stages (world/stages/hull.h). The generator “industrial” adds smog. OrrWorldClass (world/world-class.h)
 * describes the resolve, prepare and fill_row functions. */
#include "world/generators/generator.h"
#include "world/stages/hull-damage.h"
#include "world/stages/hull-districts.h"
#include "world/stages/hull-hubs.h"
#include "world/stages/hull-tiles.h"
#include "world/stages/smoke.h"

/* Keys that derive independent random sequences. */
enum : int
{
  KEY_PARAMS,
  KEY_LAYOUT
};

enum : int
{
  TUNING_HUBS,
  TUNING_MAIN_HUB_SIZE,
  TUNING_TRENCH_LIGHT,
  TUNING_CANYON,
  TUNING_TWIN_CANYONS,
  TUNING_DISTRICTS,
  TUNING_CITIES,
  TUNING_MOLTEN,
  TUNING_HEXAGONS,
  TUNING_TRIANGLES,
  TUNING_OPENINGS,
  TUNING_DAMAGE,
  TUNING_PLATE_SIZE,
  TUNING_PLATE_CONTRAST,
  TUNING_SEAM_LIGHT,
  TUNING_WINDOWS,
  TUNING_ACCENT_PLATES,
  N_TUNINGS
};

static const OrrTuning tunings[N_TUNINGS + 1] = {
  [TUNING_HUBS] = { "hubs", 24, 0, 24, "The maximum number of circular hubs" },
  [TUNING_MAIN_HUB_SIZE] = { "main-hub-size", 1, 0.5, 1.5, "Scales the radius of the largest hub" },
  [TUNING_TRENCH_LIGHT] = { "trench-light", 1, 0, 1,
                            "The lights of the trenches between hubs; 0 omits the trenches" },
  [TUNING_CANYON] = { "canyon", 0, 0, 0.2, "The half-width of an equatorial canyon, in radians" },
  [TUNING_TWIN_CANYONS] = { "twin-canyons", 0, 0, 1,
                            "Above 0.5, splits the canyon into a northern and a southern one" },
  [TUNING_DISTRICTS] = { "districts", 0, 0, 64,
                         "The number of districts, each with plating in its own orientation" },
  [TUNING_CITIES] = { "cities", 0, 0, 1, "Makes each district a radial city, with lit rings and arteries" },
  [TUNING_MOLTEN] = { "molten", 0, 0, 1,
                      "Fills the borders of districts, some plates and some hubs with molten metal" },
  [TUNING_HEXAGONS] = { "hexagons", 0, 0, 12,
                        "Covers the hull with hexagons: the number along each edge of an icosahedron" },
  [TUNING_TRIANGLES] = { "triangles", 0, 0, 12,
                         "Covers the hull with triangles: the number along each edge of an icosahedron" },
  [TUNING_OPENINGS] = { "openings", 0.3, 0, 1, "The fraction of the hexagons or triangles that are open" },
  [TUNING_DAMAGE] = { "damage", 0, 0, 1, "Breaches, corrosion and unpowered sectors" },
  [TUNING_PLATE_SIZE] = { "plate-size", 1, 0.1, 2, "Scales the plates" },
  [TUNING_PLATE_CONTRAST] = { "plate-contrast", 1, 0, 1.5,
                              "Scales the differences in tone and height between plates" },
  [TUNING_SEAM_LIGHT] = { "seam-light", 1, 0, 1.5, "Scales the lights in the seams between plates" },
  [TUNING_WINDOWS] = { "windows", 1, 0, 2, "Scales the number of small lights" },
  [TUNING_ACCENT_PLATES] = { "accent-plates", 0.06, 0, 1,
                             "The fraction of the large plates that have the accent color" },
};

/* The instance struct: the global features, which prepare() computes and fill_row() reads. */
typedef struct
{
  OrrWorld world;
  OrrHullPalette palette;
  OrrHullHubs hubs;
  OrrHullDistricts districts;
  OrrHullTiles tiles;
  OrrSmoke smog;
  float ring_width; /* of the rings of plates outside the hubs, in radians */
  guint32 seed;
} MachineWorld;

/* The low, middle and high colors of each color scheme. The seed selects one scheme. */
static const guint32 color_schemes[][3] = {
  { 0x171c26, 0x535e6e, 0xb4bfca }, { 0x1c1816, 0x5c524a, 0xb8aa98 }, { 0x1a1d22, 0x60666e, 0xd0d4d8 },
  { 0x121a18, 0x44544e, 0x9aaea2 }, { 0x181524, 0x4e4866, 0xa8a2c2 }, { 0x24160e, 0x7c5634, 0xd8b478 },
};
static const OrrColor scheme_glow_colors[G_N_ELEMENTS (color_schemes)] = {
  ORR_RGB (0x40d8ff), ORR_RGB (0xffa030), ORR_RGB (0xff4838),
  ORR_RGB (0x58ff88), ORR_RGB (0xff58d0), ORR_RGB (0x48f0e0),
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  OrrRandom random = orr_world_get_random (params, KEY_PARAMS);

  orr_resolve_random (&params->continent_size, &random, 0.35f, 0.7f);
  orr_resolve_random (&params->roughness, &random, 0.55f, 0.8f);
  orr_resolve_random (&params->activity, &random, 0.4f, 0.6f);
  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.7f);
  orr_resolve_color (&params->glow_color,
                     scheme_glow_colors[(guint32) params->seed % G_N_ELEMENTS (color_schemes)]);
  orr_resolve_color (&params->accent_color,
                     orr_color_quantize (orr_color_mix (params->mid_color, params->high_color, 0.3f)));
  appearance->material.glow = 1.5;
  appearance->material.relief = 1.6;
  appearance->material.glint = 0.5;
  appearance->material.pattern = ORR_PATTERN_PANELS;
  appearance->tilt = 14;
  appearance->pitch = 16;
}

static void
resolve_industrial (OrrWorldParams *params, OrrAppearance *appearance)
{
  resolve (params, appearance);
  orr_resolve_double (&params->cloud_cover, 0.15);
  appearance->clouds.density = 1;
  appearance->clouds.color = (OrrColor) ORR_RGB (0xc8c4c0);
  appearance->atmosphere.density = 0.4;
  appearance->atmosphere.color = (OrrColor) ORR_RGB (0x88a0c8);
}

static bool
prepare (OrrWorld *world, GError **error)
{
  MachineWorld *machine = (MachineWorld *) world;
  const OrrWorldParams *params = &world->params;
  const float *tuning = params->tunings;
  OrrRandom random = orr_world_get_random (params, KEY_LAYOUT);
  guint32 seed = machine->seed = orr_random_bits (&random);

  machine->ring_width = G_PI / 2 / orr_mix (9, 2, params->continent_size) * tuning[TUNING_PLATE_SIZE];
  machine->palette = (OrrHullPalette){ .intensity = MIN (params->activity * 3, 1),
                                       .plate_contrast = tuning[TUNING_PLATE_CONTRAST],
                                       .region_contrast = tuning[TUNING_PLATE_CONTRAST]
                                                          * orr_mix (0.6f, 1.2f, params->roughness),
                                       .seam_light = tuning[TUNING_SEAM_LIGHT],
                                       .accent_fraction = tuning[TUNING_ACCENT_PLATES],
                                       .seed = seed + 1 };
  orr_hull_palette_init_colors (&machine->palette, world);
  orr_hull_hubs_init (&machine->hubs,
                      (OrrHullHubOptions){ seed, roundf (tuning[TUNING_HUBS]), tuning[TUNING_MAIN_HUB_SIZE],
                                           tuning[TUNING_TRENCH_LIGHT], tuning[TUNING_CANYON],
                                           tuning[TUNING_TWIN_CANYONS] > 0.5f ? 0.58f : 0,
                                           tuning[TUNING_MOLTEN], params->activity },
                      &random);
  orr_hull_districts_init (&machine->districts,
                           (OrrHullDistrictOptions){ seed + 2, roundf (tuning[TUNING_DISTRICTS]),
                                                     tuning[TUNING_CITIES], tuning[TUNING_MOLTEN] });
  orr_hull_tiles_init (&machine->tiles,
                       (OrrHullTileOptions){ seed + 3, roundf (tuning[TUNING_HEXAGONS]),
                                             roundf (tuning[TUNING_TRIANGLES]), tuning[TUNING_OPENINGS] });
  return !(world->maps & ORR_MAP_CLOUDS)
         || orr_smoke_prepare (&machine->smog, (OrrSmokeOptions){ seed + 4, params->cloud_cover, 0.3f },
                               error);
}

static void
clear (OrrWorld *world)
{
  orr_smoke_clear (&((MachineWorld *) world)->smog);
}

static void
fill_row (const OrrWorld *world, int width, int y, OrrMapSet requested_maps, const OrrMapRow *row)
{
  const MachineWorld *machine = (const MachineWorld *) world;
  const float *tuning = world->params.tunings;
  float lit_fraction = world->params.activity * tuning[TUNING_WINDOWS];
  OrrRowGeometry geometry = orr_get_row_geometry (width, y);
  OrrCapRowIndex hub_index, district_index;

  if (requested_maps & ORR_MAP_CLOUDS)
    orr_smoke_fill_row (&machine->smog, width, y, row);
  if (requested_maps == ORR_MAP_CLOUDS)
    return;
  orr_cap_row_index_init (&hub_index, machine->hubs.caps, machine->hubs.n_hubs, width, y);
  orr_cap_row_index_init (&district_index, machine->districts.caps, machine->districts.options.n_districts,
                          width, y);
  ORR_EACH_COLUMN (x, row, width)
    {
      V3 p = v_get_texel_directions (&geometry, x);
      VFloat light_density =
          v_saturate (0.55f + 1.1f * v_sample_noise (v3_scale_uniform (p, 1.5f), machine->seed));
      VHullSample sample = { p,
                             geometry.spacing,
                             { v_splat ((float) G_PI / 2 - fabsf (geometry.latitude)),
                               v_get_pixel_centers (x) * (1.f / width), v_splat (machine->ring_width),
                               lit_fraction * (0.25f + 1.3f * light_density),
                               v_splat_uint (machine->seed + (geometry.latitude > 0)) },
                             .tone = 0.12f * (0.5f - light_density),
                             .circuit_distance = v_splat (1) };

      v_hull_add_districts (&sample, &machine->districts, &district_index, x);
      v_hull_add_tiles (&sample, &machine->tiles);
      v_hull_add_hubs (&sample, &machine->hubs, &hub_index, x);

      VPanelSample panels = v_panels_sample (&sample.panel_input, world->params.roughness, geometry.spacing);
      if (tuning[TUNING_MOLTEN] > 0)
        v_hull_add_vats (&sample, &panels, tuning[TUNING_MOLTEN]);
      if (tuning[TUNING_DAMAGE] > 0)
        v_hull_add_damage (&sample, &panels, tuning[TUNING_DAMAGE], machine->seed + 5);
      v_hull_store_texels (&machine->palette, &sample, &panels, row, x);
    }
}

constexpr OrrMapSet HULL_MAPS =
    ORR_MAP_SURFACE | ORR_MAP_HEIGHT | ORR_MAP_SPECULAR | ORR_MAP_GLOW | ORR_MAP_BIOME;

#define HULL_USAGE                                                                                           \
  .seed = ORR_USED_ALWAYS, .continent_size = ORR_MAP_SURFACE, .roughness = ORR_MAP_SURFACE,                  \
  .activity = ORR_MAP_SURFACE, .accent_color = ORR_MAP_SURFACE, ORR_COLOR_USAGE (ORR_MAP_SURFACE)

const OrrWorldClass orr_machine_class = {
  .name = "machine",
  .label = N_ ("Machine"),
  .id = 5,
  .maps = HULL_MAPS,
  .usage = { HULL_USAGE, .glow_color = ORR_MAP_GLOW },
  .tunings = tunings,
  .instance_size = sizeof (MachineWorld),
  .resolve = resolve,
  .prepare = prepare,
  .fill_row = fill_row,
};

const OrrWorldClass orr_industrial_class = {
  .name = "industrial",
  .id = 140,
  .maps = HULL_MAPS | ORR_MAP_CLOUDS,
  .usage = { HULL_USAGE, .glow_color = ORR_MAP_GLOW, .cloud_cover = ORR_MAP_CLOUDS },
  .tunings = tunings,
  .instance_size = sizeof (MachineWorld),
  .resolve = resolve_industrial,
  .prepare = prepare,
  .clear = clear,
  .fill_row = fill_row,
};

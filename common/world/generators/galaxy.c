/* The world type of a galaxy. It is rendered as a volume and has no maps, so its OrrWorldClass
 * (world/world-class.h) only chooses the automatic parameters and the orientation. */
#include "world/generators/galaxy.h"
#include "world/generators/generator.h"

static const OrrTuning tunings[ORR_N_GALAXY_TUNINGS + 1] = {
  [ORR_GALAXY_WINDING] = { "winding", 1, 0.3, 3, "Scales how tightly the arms are wound" },
  [ORR_GALAXY_FLOCCULENCE] = { "flocculence", 0, 0, 1, "From continuous arms to many short segments" },
  [ORR_GALAXY_IRREGULARITY] = { "irregularity", 0, 0, 1, "From a symmetric disc to scattered star clouds" },
  [ORR_GALAXY_BAR] = { "bar", 0, 0, 1, "The length and the brightness of the central bar" },
  [ORR_GALAXY_RING] = { "ring", 0, 0, 1, "How much of the disc is concentrated in a ring" },
  [ORR_GALAXY_RING_RADIUS] = { "ring-radius", 0.68, 0.3, 0.8,
                               "The radius of ring and dust-ring, as a fraction of the disc’s" },
  [ORR_GALAXY_COMPANION] = { "companion", 0, 0, 1, "The brightness of a second galaxy at the end of an arm" },
  [ORR_GALAXY_YOUNG_STARS] = { "young-stars", 1, 0, 2, "The brightness of the arms" },
  [ORR_GALAXY_NEBULAE] = { "nebulae", 1, 0, 2, "The size of the H II regions, which have glow-color" },
  [ORR_GALAXY_SHELLS] = { "shells", 0, 0, 1, "The brightness of concentric arcs of old stars" },
  [ORR_GALAXY_DUST_RING] = { "dust-ring", 0, 0, 1, "The opacity of a ring of dust" },
  [ORR_GALAXY_BULGE_SIZE] = { "bulge-size", 1, 0, 3, "Scales the radius of the bulge" },
  [ORR_GALAXY_BULGE_THICKNESS] = { "bulge-thickness", 0.8, 0.3, 1,
                                   "The bulge’s polar over its equatorial radius" },
  [ORR_GALAXY_ENVELOPE] = { "envelope", 0.15, 0, 1,
                            "The brightness of the old stars that surround the disc" },
  [ORR_GALAXY_ENVELOPE_THICKNESS] = { "envelope-thickness", 0.3, 0.1, 1,
                                      "The envelope’s polar over its equatorial radius" },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const guint32 color_schemes[][3] = {
    { 0x3c3c98, 0x78a8f8, 0xffe0b0 }, { 0x4c3098, 0xb488f0, 0xffe0c0 }, { 0x28489c, 0x60bce8, 0xffe8b8 },
    { 0x403488, 0x9c98f0, 0xffd098 }, { 0x602c78, 0xe88898, 0xffecc0 },
  };
  static const int arm_counts[] = { 2, 3, 2, 4, 2, 2, 3 };
  OrrRandom random = { orr_hash (params->seed, params->generator->id) };
  float tilt = orr_random_range (&random, 15, 35);

  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.5f);
  orr_resolve_color (&params->glow_color, (OrrColor) ORR_RGB (0xff6c9c));
  orr_resolve_int (&params->arms, arm_counts[(guint32) params->seed % G_N_ELEMENTS (arm_counts)]);
  orr_resolve_double (&params->roughness, 0.5);
  orr_resolve_double (&params->cloud_cover, 0.5);
  appearance->tilt = round (params->seed & 1 ? tilt : -tilt);
  appearance->pitch = round (orr_random_range (&random, 34, 50));
  appearance->material.glow = 1;
  appearance->volume = ORR_VOLUME_SPIRAL_DISC;
}

static void
resolve_quiescent (OrrWorldParams *params, OrrAppearance *appearance)
{
  resolve (params, appearance);
  params->tunings[ORR_GALAXY_YOUNG_STARS] = params->tunings[ORR_GALAXY_NEBULAE] = 0;
}

const OrrWorldClass orr_galaxy_class = {
  .name = "galaxy",
  .label = N_ ("Galaxy"),
  .id = 12,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .roughness = ORR_MAP_SURFACE,
    .arms = ORR_MAP_SURFACE,
    .cloud_cover = ORR_MAP_CLOUDS,
    .glow_color = ORR_MAP_GLOW,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = tunings,
  .resolve = resolve,
};

/* A galaxy without star formation, which has neither arms nor H II regions. */
const OrrWorldClass orr_quiescent_galaxy_class = {
  .name = "quiescent-galaxy",
  .id = 180,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .roughness = ORR_MAP_SURFACE,
    .cloud_cover = ORR_MAP_CLOUDS,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = tunings,
  .resolve = resolve_quiescent,
};

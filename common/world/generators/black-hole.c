/* The world type of a black hole with an accretion disc. It is rendered as a volume and has no maps, so its
 * OrrWorldClass (world/world-class.h) only chooses the automatic colors and the orientation. */
#include "world/generators/black-hole.h"
#include "world/generators/generator.h"

static const OrrTuning tunings[ORR_N_BLACK_HOLE_TUNINGS + 1] = {
  [ORR_BLACK_HOLE_VIEW_RADIUS] = { "view-radius", 8.75, 7, 24,
                                   "The sprite’s radius in Schwarzschild radii; the shadow’s is 2.6" },
  [ORR_BLACK_HOLE_DISC_SIZE] = { "disc-size", 1, 0.3, 1,
                                 "The accretion disc’s radius over the largest that fits" },
  [ORR_BLACK_HOLE_SPIRAL] = { "spiral", 0, 0, 1, "From circular orbits to gas that spirals inwards" },
  [ORR_BLACK_HOLE_SPIRAL_ARMS] = { "spiral-arms", 3, 1, 6, "The number of arms that spiral forms, rounded" },
  [ORR_BLACK_HOLE_JETS] = { "jets", 0, 0, 2, "The width of the two polar jets; 0 is none" },
  [ORR_BLACK_HOLE_TORUS] = { "torus", 0, 0, 0.35,
                             "The minor radius of a torus of dust, over the sprite’s radius; 0 is none" },
};

static void
resolve (OrrWorldParams *params, OrrAppearance *appearance)
{
  static const guint32 color_schemes[][3] = {
    { 0x8c1c20, 0xf47a20, 0xffe6a0 }, { 0x2c2c9c, 0x3c9cf4, 0xd0f4ff }, { 0x842410, 0xeca040, 0xfff4d0 },
    { 0x50208c, 0xe04cb0, 0xffd8d0 }, { 0x7c1040, 0xf44834, 0xffd088 }, { 0x144868, 0x2cc4a8, 0xe8ffd0 },
  };
  OrrRandom random = { orr_hash (params->seed, params->generator->id) };
  float tilt = orr_random_range (&random, 10, 26);

  orr_world_resolve_colors (params, color_schemes, G_N_ELEMENTS (color_schemes), 0.4f);
  orr_resolve_color (&params->glow_color, orr_world_sample_color (params, 0.4f));
  orr_resolve_double (&params->roughness, 0.5);
  appearance->tilt = round (params->seed & 1 ? tilt : -tilt);
  appearance->pitch = round (orr_random_range (&random, 9, 14));
  appearance->material.glow = 1;
  appearance->volume = ORR_VOLUME_ACCRETION_DISC;
}

const OrrWorldClass orr_black_hole_class = {
  .name = "black-hole",
  .label = N_ ("Black hole"),
  .id = 11,
  .usage = {
    .seed = ORR_USED_ALWAYS,
    .roughness = ORR_MAP_SURFACE,
    .glow_color = ORR_MAP_GLOW | ORR_USED_UNLESS_STYLIZED,
    ORR_COLOR_USAGE (ORR_MAP_SURFACE),
  },
  .tunings = tunings,
  .resolve = resolve,
};
